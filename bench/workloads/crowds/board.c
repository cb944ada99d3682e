#include "workloads/crowds/board.h"

#include "engines/terrain.h"

/* Whether the cell is off the map, or has a solid pixel. */
static bool holds_wall(const hm_job *job, hm_picture map, struct place cell)
{
    int64_t side = job->cell, left = cell.x * side, top = cell.y * side;
    if (left < 0 || top < 0 || left >= map.width || top >= map.height)
        return true;
    for (int64_t y = top; y < top + side && y < map.height; y++)
        for (int64_t x = left; x < left + side && x < map.width; x++)
            if (map.pixels[y * map.width + x])
                return true;
    return false;
}

/* Of `count` cells in a row, marks those whose centres are within the clearance of a wall. This is
 * a dilation: each run of solid pixels blocks as far to its sides as the circle's chord there. */
static void block_near_walls(const hm_job *job, hm_picture map, struct place first, int32_t count,
                             uint8_t *blocked)
{
    const double side = job->cell, r = job->clearance;
    const double x = (first.x + 0.5) * side, y = (first.y + 0.5) * side;
    for (int32_t k = 0; job->outside == HM_SOLID && k < count; k++)
        blocked[k] |=
            lesser(lesser(x + k * side, map.width - x - k * side), lesser(y, map.height - y)) < r;
    for (int32_t j = (int32_t)greater(0, y - r); j < lesser(map.height, y + r); j++) {
        double dy = greater(0, greater(j - y, y - j - 1));
        /* Distances are whole half pixels, and this is the longest that is within the chord. */
        double reach = (ceil(2 * sqrt(r * r - dy * dy)) - 1) / 2;
        const uint8_t *row = map.pixels + j * map.width;
        const uint8_t *wall = row + (int32_t)greater(0, x - reach - 1);
        const uint8_t *end = row + (int32_t)lesser(map.width, x + count * side + reach);
        while (wall < end && (wall = memchr(wall, 1, (size_t)(end - wall)))) {
            int32_t k = (int32_t)ceil(greater(0, ((double)(wall - row) - reach - x) / side));
            while (wall < end && *wall)
                wall++;
            double last = lesser(count - 1, ((double)(wall - row) + reach - x) / side);
            if (k <= last)
                memset(&blocked[k], 1, (size_t)(last - k) + 1);
        }
    }
}

bool cell_is_free(const hm_job *job, hm_picture map, struct place cell)
{
    uint8_t blocked = holds_wall(job, map, cell);
    if (!blocked && job->clearance > 0)
        block_near_walls(job, map, cell, 1, &blocked);
    return !blocked;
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
    for (int32_t y = box.y; board->shrunk && y < box.y + box.height; y++) {
        uint8_t *row = &board->shrunk[board_cell(board, (struct place){box.x, y})];
        for (int32_t k = 0; k < box.width; k++)
            row[k] = holds_wall(board->job, board->map, (struct place){box.x + k, y});
        if (board->job->clearance > 0)
            block_near_walls(board->job, board->map, (struct place){box.x, y}, box.width, row);
    }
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
