#include "workloads/crowds/starts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engines/job.h"
#include "workloads/common/pixel_sampler.h"
#include "workloads/crowds/crowds.h"
#include "workloads/crowds/roster.h"

bool cell_map_create(struct cell_map *cells, const struct map *map, const struct bench_case *work,
                     struct error *error)
{
    hm_job job = case_job(work, map->frame.resolution);
    int side = job.cell;
    if (!(job.clearance <= HM_MAX_REACH))
        return fail(error, "--clearance is above the limit of %.0f pixels", (double)HM_MAX_REACH);
    *cells = (struct cell_map){map_picture(map), cell_rule_of(&job), .map_name = map->name,
                               .left = map->frame.left / side, .top = map->frame.top / side};
    cells->free_count = picture_area(cells->picture) - map->solid;
    if (cells_are_pixels(cells->rule))
        return true;
    cells->picture.width = (map->width + side - 1) / side;
    cells->picture.height = (map->height + side - 1) / side;
    cells->picture.pixels = cells->owned = calloc(picture_area(cells->picture), 1);
    if (!cells->owned)
        return fail_memory(error);
    find_blocked_cells(map_picture(map), cells->rule, picture_box(map_picture(map)), cells->owned);
    cells->free_count = 0;
    for (size_t k = 0; k < picture_area(cells->picture); k++)
        cells->free_count += !cells->owned[k];
    return true;
}

static bool make_cells(void *cells, const void *work, struct input_cache *cache,
                       struct error *error)
{
    const struct map *map;
    return input_cache_map(cache, work, &map, error) && cell_map_create(cells, map, work, error);
}

static void release_cells(void *cells)
{
    free(((struct cell_map *)cells)->owned);
}

const char *cell_map_key(const struct bench_case *work)
{
    return textf("%d/%s", work->outside, case_key(work, PART_MAP | PART_ROWS));
}

const struct cell_map *cell_map_of(const struct bench_case *work, struct input_cache *cache,
                                   struct error *error)
{
    static const struct cached_type type = {sizeof(struct cell_map), make_cells, release_cells};
    return input_cache_get(cache, &type, cell_map_key(work), work, error);
}

bool cell_map_find(const struct cell_map *cells, const char *what, double x, double y,
                   struct place *place, struct error *error)
{
    hm_picture picture = cells->picture;
    if (x != floor(x) || y != floor(y))
        return fail(error, "%s at %g,%g is not on a whole cell", what, x, y);
    double column = x - cells->left, row = y - cells->top;
    if (column < 0 || row < 0 || column >= picture.width || row >= picture.height)
        return fail(error, "%s at %g,%g is outside the %d x %d cells of %s", what, x, y,
                    picture.width, picture.height, cells->map_name);
    *place = (struct place){(int32_t)column, (int32_t)row};
    if (!picture_is_free(picture, place->x, place->y))
        return fail(error, "%s at %g,%g is in %sa wall of %s", what, x, y,
                    cells->rule.clearance > 0 ? "or within --clearance of " : "", cells->map_name);
    return true;
}

bool layout_create(struct layout *layout, hm_picture cells, const hm_job *job, struct error *error)
{
    *layout = (struct layout){0};
    return (graph_create(&layout->graph, cells, job) &&
            areas_find(&layout->areas, &layout->graph)) ||
           fail_memory(error);
}

void layout_free(struct layout *layout)
{
    free(layout->graph.moves);
    areas_free(&layout->areas);
}

static bool make_layout(void *layout, const void *work, struct input_cache *cache,
                        struct error *error)
{
    const struct cell_map *cells = cell_map_of(work, cache, error);
    hm_job job = case_job(work, 1);
    return cells && layout_create(layout, cells->picture, &job, error);
}

static void release_layout(void *layout)
{
    layout_free(layout);
}

const struct layout *layout_of(const struct bench_case *work, struct input_cache *cache,
                               struct error *error)
{
    static const struct cached_type type = {sizeof(struct layout), make_layout, release_layout};
    const char *key = textf("%d/%d/%s", work->directions, work->corners, cell_map_key(work));
    return input_cache_get(cache, &type, key, work, error);
}

struct area layout_area_at(const struct layout *layout, struct place place)
{
    const struct areas *areas = &layout->areas;
    int32_t number = picture_is_free(layout->graph.cells, place.x, place.y)
                         ? areas->area_of[graph_cell(&layout->graph, place.x, place.y)]
                         : -1;
    return number < 0 ? (struct area){0} : areas->list.items[number];
}

static struct place area_place(const struct layout *layout, struct area area, uint32_t number)
{
    int32_t cell = layout->areas.cells[area.first + number], width = layout->graph.cells.width;
    return (struct place){cell % width, cell / width};
}

struct place layout_draw(const struct layout *layout, struct area area, struct random *random)
{
    return area_place(layout, area, random_below(random, area.size));
}

static bool need_free_cell(const struct cell_map *cells, struct error *error)
{
    return cells->free_count || fail(error, "%s: no cell is free%s", cells->map_name,
                                     cells->rule.clearance > 0 ? " with that --clearance" : "");
}

bool cell_map_find_centre(const struct cell_map *cells, int32_t *x, int32_t *y, struct error *error)
{
    struct layout layout = {0};
    bool found = need_free_cell(cells, error) &&
                 layout_create(&layout, cells->picture, &(hm_job){.directions = 4}, error);
    int64_t best = INT64_MAX;
    for (uint32_t k = 0; found && k < layout.areas.largest.size; k++) {
        struct place place = area_place(&layout, layout.areas.largest, k);
        int64_t dx = place.x - cells->picture.width / 2, dy = place.y - cells->picture.height / 2;
        if (dx * dx + dy * dy < best) {
            best = dx * dx + dy * dy;
            *x = place.x;
            *y = place.y;
        }
    }
    layout_free(&layout);
    return found;
}

bool crowd_targets(const struct bench_case *work, const struct cell_map *cells,
                   struct targets *targets, struct error *error)
{
    const char *cursor = work->targets;
    size_t room = cursor ? strlen(cursor) : 1;
    int32_t *x = allocate(2 * room, sizeof *x), *y = x + room;
    *targets = (struct targets){!cursor, x, y};
    if (!cursor)
        return cell_map_find_centre(cells, x, y, error);
    for (; field_next_cell(&cursor, x, y); x++, y++, targets->count++) {
        struct place place;
        if (!cell_map_find(cells, "the target", *x, *y, &place, error))
            return false;
        *x = place.x;
        *y = place.y;
    }
    return true;
}

/* From the largest area of `layout`, or if that is NULL, from all the free cells. */
static bool draw_agents(const struct bench_case *work, const struct cell_map *cells,
                        const struct layout *layout, struct batch *crowd, struct error *error)
{
    bool exclusive = case_conflicts(work) != HM_CONFLICTS_PASS;
    size_t room = layout ? layout->areas.largest.size : cells->free_count;
    if (exclusive && (size_t)work->agents > room)
        return fail(error, "%s: with %s, %d agents do not fit in %zu free cells%s", cells->map_name,
                    conflict_option(work), work->agents, room,
                    room < cells->free_count ? ", which are the largest open area" : "");
    struct pixel_sampler sampler;
    if (!need_free_cell(cells, error) || !batch_resize(crowd, (size_t)work->agents, error) ||
        !pixel_sampler_create(&sampler, cells->picture, PLACEMENT_FREE, error))
        return false;
    bool *held = allocate(exclusive ? picture_area(cells->picture) : 1, sizeof *held);
    struct random random = {work->seed};
    for (size_t agent = 0; agent < crowd->count;) {
        struct place place;
        if (layout)
            place = layout_draw(layout, layout->areas.largest, &random);
        else
            pixel_sampler_draw(&sampler, &random, &place.x, &place.y);
        bool *is_held = &held[exclusive ? place.y * cells->picture.width + place.x : 0];
        if (!*is_held)
            put_agent(crowd, agent++, place);
        *is_held = exclusive;
    }
    free(held);
    pixel_sampler_free(&sampler);
    return true;
}

bool crowd_place(const struct bench_case *work, struct input_cache *cache, struct batch *crowd,
                 struct error *error)
{
    if (work->input) {
        const struct roster *roster = roster_of(work, cache, error);
        if (!roster || !batch_resize(crowd, roster->starts.count, error))
            return false;
        for (size_t agent = 0; agent < crowd->count; agent++)
            put_agent(crowd, agent, roster->starts.items[agent]);
        return true;
    }
    const struct cell_map *cells = cell_map_of(work, cache, error);
    const struct layout *layout =
        cells && case_is_played(work) ? layout_of(work, cache, error) : NULL;
    return cells && (layout || !case_is_played(work)) &&
           draw_agents(work, cells, layout, crowd, error);
}
