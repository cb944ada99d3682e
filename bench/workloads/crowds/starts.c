#include "workloads/crowds/starts.h"

#include <math.h>

#include "workloads/common/pixel_sampler.h"
#include "workloads/crowds/crowds.h"

static bool make_cells(void *item, const void *work, struct input_cache *cache, struct error *error)
{
    struct cell_map *cells = item;
    const struct map *map;
    if (!input_cache_map(cache, work, &map, error))
        return false;
    cells->job = case_job(work, map->frame.resolution);
    if (!(cells->job.clearance <= HM_MAX_REACH))
        return fail(error, "--clearance is above the limit of %.0f pixels", (double)HM_MAX_REACH);
    if (!board_create(&cells->board, &cells->job, map_picture(map), &cells->arena))
        return fail_memory(error);
    for (size_t k = 0, count = board_cells(&cells->board); k < count; k++)
        cells->free_count += !cells->board.cells.pixels[k];
    cells->map_name = map->name;
    cells->first =
        (struct place){map->frame.left / cells->job.cell, map->frame.top / cells->job.cell};
    return true;
}

struct cell_map *cell_map_of(const struct bench_case *work, struct input_cache *cache,
                             struct error *error)
{
    static const struct cached_type type = {sizeof(struct cell_map), make_cells, arena_free};
    const char *key = textf("%d/%d/%d/%s", work->directions, work->corners, work->outside,
                            case_key(work, PART_MAP | PART_ROWS));
    struct cell_map *cells = input_cache_get(cache, &type, key, work, error);
    return cells && (!case_is_played(work) || cell_map_find_areas(cells, error)) ? cells : NULL;
}

bool cell_map_find(const struct cell_map *cells, const char *what, double x, double y,
                   struct place *place, struct error *error)
{
    hm_picture picture = cells->board.cells;
    if (x != floor(x) || y != floor(y))
        return fail(error, "%s at %g,%g is not on a whole cell", what, x, y);
    double column = x - cells->first.x, row = y - cells->first.y;
    if (column < 0 || row < 0 || column >= picture.width || row >= picture.height)
        return fail(error, "%s at %g,%g is outside the %d x %d cells of %s", what, x, y,
                    picture.width, picture.height, cells->map_name);
    *place = (struct place){(int32_t)column, (int32_t)row};
    return board_is_free(&cells->board, *place) ||
           fail(error, "%s at %g,%g is in %sa wall of %s", what, x, y,
                cells->job.clearance > 0 ? "or within --clearance of " : "", cells->map_name);
}

/* ---- Areas ---- */

/* Makes the area of the cells that are joined to `start`, at an offset. */
static const struct area *flood(struct cell_map *cells, int32_t start, uint32_t offset)
{
    const struct board *board = &cells->board;
    struct area *area = (struct area *)&cells->areas[offset];
    cells->offsets[area->cells[area->size++] = start] = offset;
    for (uint32_t next = 0; next < area->size; next++) {
        int32_t from = area->cells[next];
        for (unsigned moves = board_moves(board, board_place(board, from)); moves;
             moves &= moves - 1) {
            int32_t cell = from + board->offset[__builtin_ctz(moves)];
            if (!cells->offsets[cell])
                cells->offsets[area->cells[area->size++] = cell] = offset;
        }
    }
    return area;
}

bool cell_map_find_areas(struct cell_map *cells, struct error *error)
{
    if (cells->largest)
        return true;
    size_t count = board_cells(&cells->board);
    TAKE(&cells->arena, cells->offsets, count);
    TAKE(&cells->arena, cells->areas, count + count / 2 + 2); /* every second may start one */
    if (!arena_check(&cells->arena, error))
        return false;
    cells->largest = (const struct area *)cells->areas;
    for (uint32_t cell = 0, offset = 1; cell < count; cell++) {
        if (cells->board.cells.pixels[cell] || cells->offsets[cell])
            continue;
        const struct area *area = flood(cells, (int32_t)cell, offset);
        offset += 1 + area->size;
        if (area->size > cells->largest->size)
            cells->largest = area;
    }
    return true;
}

const struct area *area_at(const struct cell_map *cells, struct place place)
{
    const struct board *board = &cells->board;
    uint32_t offset = board_has(board, place) ? cells->offsets[board_cell(board, place)] : 0;
    return (const struct area *)&cells->areas[offset];
}

void cell_map_find_centre(const struct cell_map *cells, int32_t *x, int32_t *y)
{
    hm_picture picture = cells->board.cells;
    int64_t best = INT64_MAX;
    for (uint32_t k = 0; k < cells->largest->size; k++) {
        struct place place = board_place(&cells->board, cells->largest->cells[k]);
        int64_t dx = place.x - picture.width / 2, dy = place.y - picture.height / 2;
        if (dx * dx + dy * dy < best) {
            best = dx * dx + dy * dy;
            *x = place.x;
            *y = place.y;
        }
    }
}

/* ---- Starts and targets ---- */

bool draw_cells(struct board board, const struct area *area, uint64_t seed, bool distinct,
                struct batch *agents, struct error *error)
{
    SCOPED(pixel_sampler_free) struct pixel_sampler sampler;
    struct random random = {seed};
    if (!pixel_sampler_create(&sampler, board.cells, PLACEMENT_FREE, error))
        return false;
    board.held = distinct ? allocate(board_cells(&board), 1) : NULL;
    for (size_t agent = 0; agent < agents->count;) {
        struct place place;
        if (area)
            place = area_draw(&board, area, &random);
        else
            pixel_sampler_draw(&sampler, &random, &place.x, &place.y);
        if (board_hold(&board, place, 1))
            put_agent(agents, agent++, place);
    }
    free(board.held);
    return true;
}

static bool need_free_cell(const struct cell_map *cells, struct error *error)
{
    return cells->free_count || fail(error, "%s: no cell is free%s", cells->map_name,
                                     cells->job.clearance > 0 ? " with that --clearance" : "");
}

/* A crowd that is played starts in the largest area. */
bool crowd_draw(const struct bench_case *work, struct input_cache *cache, struct batch *crowd,
                struct error *error)
{
    const struct cell_map *cells = cell_map_of(work, cache, error);
    if (!cells)
        return false;
    bool exclusive = case_conflicts(work) != HM_CONFLICTS_PASS;
    const struct area *area = case_is_played(work) ? cells->largest : NULL;
    size_t room = area ? area->size : cells->free_count;
    if (exclusive && (size_t)work->agents > room)
        return fail(error, "%s: with %s, %d agents do not fit in %zu free cells%s", cells->map_name,
                    conflict_option(work), work->agents, room,
                    room < cells->free_count ? ", which are the largest open area" : "");
    return need_free_cell(cells, error) && batch_resize(crowd, (size_t)work->agents, error) &&
           draw_cells(cells->board, area, work->seed, exclusive, crowd, error);
}

/* The centre is the same for any directions. */
static bool find_centre(struct bench_case work, struct input_cache *cache, int32_t *x, int32_t *y,
                        struct error *error)
{
    work.directions = work.corners = 0;
    struct cell_map *cells = cell_map_of(&work, cache, error);
    if (!cells || !need_free_cell(cells, error) || !cell_map_find_areas(cells, error))
        return false;
    cell_map_find_centre(cells, x, y);
    return true;
}

bool crowd_find_targets(struct session *session, const struct bench_case *work,
                        struct input_cache *cache, struct error *error)
{
    hm_job *job = &session->job;
    if (!job->targets)
        return true;
    const char *cursor = work->targets;
    size_t room = cursor ? strlen(cursor) : 1;
    int32_t *x = session->job_memory = allocate(2 * room, sizeof *x), *y = x + room;
    job->target_x = x;
    job->target_y = y;
    if (!cursor)
        return find_centre(*work, cache, x, y, error);
    const struct cell_map *cells = cell_map_of(work, cache, error);
    for (job->targets = 0; field_next_cell(&cursor, x, y); job->targets++) {
        struct place place;
        if (!cells || !cell_map_find(cells, "the target", *x, *y, &place, error))
            return false;
        *x++ = place.x;
        *y++ = place.y;
    }
    return true;
}
