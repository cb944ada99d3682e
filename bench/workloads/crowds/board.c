#include "workloads/crowds/board.h"

#include "engines/terrain.h"

bool cell_is_free(const hm_job *job, hm_picture map, struct place cell)
{
    int64_t side = job->cell, left = cell.x * side, top = cell.y * side;
    if (left < 0 || top < 0 || left >= map.width || top >= map.height)
        return false;
    for (int64_t y = top; y < top + side && y < map.height; y++)
        for (int64_t x = left; x < left + side && x < map.width; x++)
            if (map.pixels[y * map.width + x])
                return false;
    /* The whole map stands in for the box around its walls, which would take a search to find. */
    struct terrain terrain = {map.pixels,
                              map.width,
                              map.height,
                              job->outside == HM_SOLID,
                              {0, 0, map.width - 1, map.height - 1}};
    return job->clearance == 0 || !classic_circle(&terrain, (cell.x + 0.5) * job->cell,
                                                  (cell.y + 0.5) * job->cell, job->clearance);
}

hm_box board_follow(struct board *board, hm_box changed)
{
    /* A cell's moves depend on its neighbours too. */
    int32_t side = board->job->cell;
    int32_t margin = (int32_t)lesser(ceilf(board->job->clearance / (float)side), HM_MAX_SIDE) + 1;
    hm_edit around = {HM_EDIT_BOX, .box = {changed.x / side - margin, changed.y / side - margin,
                                           changed.width / side + 2 * margin + 1,
                                           changed.height / side + 2 * margin + 1}};
    hm_box box = edit_extent(&around, board->cells);
    for (struct place at = {.y = box.y}; board->shrunk && at.y < box.y + box.height; at.y++)
        for (at.x = box.x; at.x < box.x + box.width; at.x++)
            board->shrunk[board_cell(board, at)] = !cell_is_free(board->job, board->map, at);
    return box;
}

bool board_create(struct board *board, const hm_job *job, hm_picture map, struct arena *arena)
{
    hm_picture cells = {(map.width - 1) / job->cell + 1, (map.height - 1) / job->cell + 1,
                        map.pixels};
    *board = (struct board){job, map, cells, .directions = job->directions,
                            .corners_block = job->corners == HM_CORNERS_BLOCK};
    for (int way = 0; way < STAY; way++)
        board->offset[way] = step_y[way] * cells.width + step_x[way];
    if (job->cell > 1 || job->clearance > 0)
        board->cells.pixels = TAKE(arena, board->shrunk, board_cells(board));
    board_follow(board, picture_box(map));
    return !arena->failed;
}

unsigned board_moves(const struct board *board, struct place from)
{
    unsigned moves = 0;
    if (board_is_free(board, from))
        for (int way = 0; way < board->directions; way++)
            moves |= (unsigned)board_allows(board, from, way) << way;
    return moves;
}

bool board_hold_all(const struct board *board, size_t count, const int32_t *x, const int32_t *y,
                    uint8_t value)
{
    bool changed = true;
    for (size_t i = 0; board->held && i < count; i++)
        changed &= board_hold(board, (struct place){x[i], y[i]}, value);
    return changed;
}
