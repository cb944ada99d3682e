/* Cuts out the cells around each agent, as a learning environment observes them. */
#include <string.h>

#include "crowd.h"

static void write_window(const hm_crowd *crowd, uint32_t agent, int32_t radius, uint8_t *walls,
                         uint8_t *others)
{
    const hm_grid *grid = crowd->grid;
    const int32_t side = 2 * radius + 1;
    const hm_box window = {crowd->x[agent] - radius, crowd->y[agent] - radius, side, side};
    const hm_box inside = box_clip(window, grid->width, grid->height);
    for (int32_t y = inside.y; y < box_bottom(inside); y++) {
        const ptrdiff_t start = (ptrdiff_t)(y - window.y) * side + (inside.x - window.x);
        const uint32_t first = cell_at(grid, inside.x, y), *holder = crowd->holder + first;
        for (int32_t i = 0; walls && i < inside.width; i++)
            walls[start + i] = crowd->ground[first + (uint32_t)i] == WALL;
        for (int32_t i = 0; others && i < inside.width; i++)
            others[start + i] = holder[i] != 0;
    }
    if (others)
        others[(ptrdiff_t)radius * side + radius] = crowd->options.conflicts == HM_CONFLICTS_PASS &&
                                                    crowd->holder[crowd->agents[agent].cell] > 1;
}

hm_status hm_crowd_windows(const hm_crowd *crowd, size_t count, const uint32_t *agent,
                           int32_t radius, uint8_t *walls, uint8_t *others)
{
    if (!crowd || radius < 0 || radius > HM_MAX_SIDE / 2)
        return HM_BAD_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (listed_agent(agent, i) >= crowd->count)
            return HM_BAD_ARGUMENT;
    if (crowd_is_stale(crowd))
        return HM_STALE;
    const size_t area = (size_t)(2 * radius + 1) * (size_t)(2 * radius + 1);
    if (walls)
        memset(walls, 1, count * area);
    if (others)
        memset(others, 0, count * area);
    for (size_t i = 0; i < count; i++)
        if (crowd->agents[listed_agent(agent, i)].cell != NO_CELL)
            write_window(crowd, listed_agent(agent, i), radius, walls ? walls + i * area : NULL,
                         others ? others + i * area : NULL);
    return HM_OK;
}
