#include "workloads/crowds/starts.h"

#include <math.h>

#include "workloads/common/pixel_sampler.h"
#include "workloads/crowds/crowds.h"

static const char *cells_key(const struct bench_case *work)
{
    return textf("%d/%d/%d/%s", work->directions, work->corners, work->outside,
                 case_key(work, PART_MAP | PART_ROWS));
}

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

const struct cell_map *cell_map_of(const struct bench_case *work, struct input_cache *cache,
                                   struct error *error)
{
    static const struct cached_type type = {sizeof(struct cell_map), make_cells, arena_free};
    return input_cache_get(cache, &type, cells_key(work), work, error);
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

/* Makes the area of the cells that are joined to `start`, at an offset in the block. */
static const struct area *flood(struct areas *areas, int32_t start, uint32_t offset)
{
    const struct board *board = areas->board;
    struct area *area = (struct area *)&areas->block[offset];
    areas->offsets[area->cells[area->size++] = start] = offset;
    for (uint32_t next = 0; next < area->size; next++) {
        int32_t from = area->cells[next];
        for (unsigned moves = board_moves(board, board_place(board, from)); moves;
             moves &= moves - 1) {
            int32_t cell = from + board->offset[__builtin_ctz(moves)];
            if (!areas->offsets[cell])
                areas->offsets[area->cells[area->size++] = cell] = offset;
        }
    }
    return area;
}

bool areas_find(struct areas *areas, const struct board *board, struct error *error)
{
    size_t cells = board_cells(board);
    *areas = (struct areas){.board = board};
    TAKE(&areas->arena, areas->offsets, cells);
    /* No more than every second cell starts an area. */
    areas->largest = (struct area *)TAKE(&areas->arena, areas->block, cells + cells / 2 + 2);
    if (!arena_check(&areas->arena, error))
        return false;
    for (uint32_t cell = 0, offset = 1; cell < cells; cell++) {
        if (board->cells.pixels[cell] || areas->offsets[cell])
            continue;
        const struct area *area = flood(areas, (int32_t)cell, offset);
        offset += 1 + area->size;
        if (area->size > areas->largest->size)
            areas->largest = area;
    }
    return true;
}

static bool make_areas(void *areas, const void *work, struct input_cache *cache,
                       struct error *error)
{
    const struct cell_map *cells = cell_map_of(work, cache, error);
    return cells && areas_find(areas, &cells->board, error);
}

const struct areas *areas_of(const struct bench_case *work, struct input_cache *cache,
                             struct error *error)
{
    static const struct cached_type type = {sizeof(struct areas), make_areas, arena_free};
    return input_cache_get(cache, &type, cells_key(work), work, error);
}

const struct area *area_at(const struct areas *areas, struct place place)
{
    const struct board *board = areas->board;
    uint32_t offset = board_has(board, place) ? areas->offsets[board_cell(board, place)] : 0;
    return (const struct area *)&areas->block[offset];
}

void areas_find_centre(const struct areas *areas, int32_t *x, int32_t *y)
{
    hm_picture cells = areas->board->cells;
    int64_t best = INT64_MAX;
    for (uint32_t k = 0; k < areas->largest->size; k++) {
        struct place place = board_place(areas->board, areas->largest->cells[k]);
        int64_t dx = place.x - cells.width / 2, dy = place.y - cells.height / 2;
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
    struct pixel_sampler sampler;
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
    pixel_sampler_free(&sampler);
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
    const struct areas *areas = NULL;
    if (!cells || (case_is_played(work) && !(areas = areas_of(work, cache, error))))
        return false;
    bool exclusive = case_conflicts(work) != HM_CONFLICTS_PASS;
    size_t room = areas ? areas->largest->size : cells->free_count;
    if (exclusive && (size_t)work->agents > room)
        return fail(error, "%s: with %s, %d agents do not fit in %zu free cells%s", cells->map_name,
                    conflict_option(work), work->agents, room,
                    room < cells->free_count ? ", which are the largest open area" : "");
    return need_free_cell(cells, error) && batch_resize(crowd, (size_t)work->agents, error) &&
           draw_cells(cells->board, areas ? areas->largest : NULL, work->seed, exclusive, crowd,
                      error);
}

/* The centre is the same for any directions. */
static bool find_centre(struct bench_case work, struct input_cache *cache, int32_t *x, int32_t *y,
                        struct error *error)
{
    work.directions = work.corners = 0;
    const struct areas *areas = areas_of(&work, cache, error);
    if (!areas || !need_free_cell(cell_map_of(&work, cache, error), error))
        return false;
    areas_find_centre(areas, x, y);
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
