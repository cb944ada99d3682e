#include "workloads/crowds/cells.h"

#include "engines/terrain.h"
#include "model/picture.h"

static bool lacks_clearance(hm_picture map, struct cell_rule rule, int32_t x, int32_t y)
{
    /* The whole map stands in for the box around its walls, which would take a search to find. */
    struct terrain terrain = {map.pixels,
                              map.width,
                              map.height,
                              rule.outside == HM_SOLID,
                              {0, 0, map.width - 1, map.height - 1}};
    return rule.clearance > 0 &&
           classic_circle(&terrain, (x + 0.5) * rule.side, (y + 0.5) * rule.side, rule.clearance);
}

bool cell_is_free(hm_picture map, struct cell_rule rule, int32_t x, int32_t y)
{
    int32_t side = rule.side;
    if (x < 0 || y < 0 || (int64_t)x * side >= map.width || (int64_t)y * side >= map.height)
        return false;
    for (int32_t j = y * side; j < (y + 1) * side && j < map.height; j++)
        for (int32_t i = x * side; i < (x + 1) * side && i < map.width; i++)
            if (map.pixels[j * map.width + i])
                return false;
    return !lacks_clearance(map, rule, x, y);
}

void find_blocked_cells(hm_picture map, struct cell_rule rule, hm_box changed, uint8_t *cells)
{
    int32_t side = rule.side, columns = (map.width - 1) / side + 1,
            margin = (int32_t)lesser(ceilf(rule.clearance), HM_MAX_SIDE);
    hm_edit around = {HM_EDIT_BOX,
                      .box = {changed.x - margin, changed.y - margin, changed.width + 2 * margin,
                              changed.height + 2 * margin}};
    hm_box box = edit_extent(&around, map);
    shrink_to_cells(map, side, box, cells);
    for (int32_t y = box.y / side; margin && y * side < box.y + box.height; y++)
        for (int32_t x = box.x / side; x * side < box.x + box.width; x++)
            cells[y * columns + x] = cells[y * columns + x] || lacks_clearance(map, rule, x, y);
}
