#include "workloads/crowds/starts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engines/job.h"
#include "model/user_rows.h"
#include "workloads/common/pixel_sampler.h"
#include "workloads/kinds.h"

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

const struct cell_map *cell_map_of(const struct bench_case *work, struct input_cache *cache,
                                   struct error *error)
{
    static const struct cached_type type = {sizeof(struct cell_map), make_cells, release_cells};
    const char *key = textf("%d/%s", work->outside, case_key(work, PART_MAP | PART_ROWS));
    return input_cache_get(cache, &type, key, work, error);
}

/* Fails unless the user's (x, y) is a free cell. `what` is the subject of the message, as in "the
 * target". */
static bool cell_map_check(const struct cell_map *cells, const char *what, double x, double y,
                           struct error *error)
{
    hm_picture picture = cells->picture;
    if (x != floor(x) || y != floor(y))
        return fail(error, "%s at %g,%g is not on a whole cell", what, x, y);
    double column = x - cells->left, row = y - cells->top;
    if (column < 0 || row < 0 || column >= picture.width || row >= picture.height)
        return fail(error, "%s at %g,%g is outside the %d x %d cells of %s", what, x, y,
                    picture.width, picture.height, cells->map_name);
    if (!picture_is_free(picture, (int32_t)column, (int32_t)row))
        return fail(error, "%s at %g,%g is in %sa wall of %s", what, x, y,
                    cells->rule.clearance > 0 ? "or within --clearance of " : "", cells->map_name);
    return true;
}

/* Lists in `area` the cells that are joined to `start`, marks them in `seen`, and counts them. */
static size_t flood(hm_picture unseen, uint8_t *seen, int32_t start, int32_t *area)
{
    static const int32_t steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    size_t count = 0;
    seen[area[count++] = start] = 1;
    for (size_t next = 0; next < count; next++) {
        for (int k = 0; k < 4; k++) {
            int32_t x = area[next] % unseen.width + steps[k][0];
            int32_t y = area[next] / unseen.width + steps[k][1];
            if (picture_is_free(unseen, x, y))
                seen[area[count++] = y * unseen.width + x] = 1;
        }
    }
    return count;
}

static void find_most_central(hm_picture picture, const int32_t *area, size_t count, int32_t *x,
                              int32_t *y)
{
    int64_t best = INT64_MAX;
    for (size_t k = 0; k < count; k++) {
        int32_t column = area[k] % picture.width, row = area[k] / picture.width;
        int64_t dx = column - picture.width / 2, dy = row - picture.height / 2;
        if (dx * dx + dy * dy < best) {
            best = dx * dx + dy * dy;
            *x = column;
            *y = row;
        }
    }
}

static bool need_free_cell(const struct cell_map *cells, struct error *error)
{
    return cells->free_count || fail(error, "%s: no cell is free%s", cells->map_name,
                                     cells->rule.clearance > 0 ? " with that --clearance" : "");
}

bool cell_map_find_centre(const struct cell_map *cells, int32_t *x, int32_t *y, struct error *error)
{
    if (!need_free_cell(cells, error))
        return false;
    uint8_t *seen = malloc(picture_area(cells->picture));
    int32_t *area = malloc(cells->free_count * sizeof *area);
    bool allocated = seen && area;
    if (allocated) {
        hm_picture unseen = cells->picture;
        unseen.pixels = memcpy(seen, cells->picture.pixels, picture_area(cells->picture));
        for (size_t at = 0, largest = 0; at < picture_area(cells->picture); at++) {
            size_t count = seen[at] ? 0 : flood(unseen, seen, (int32_t)at, area);
            if (count > largest)
                find_most_central(unseen, area, largest = count, x, y);
        }
    }
    free(area);
    free(seen);
    return allocated || fail_memory(error);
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
        if (!cell_map_check(cells, "the target", *x, *y, error))
            return false;
        *x -= cells->left;
        *y -= cells->top;
    }
    return true;
}

/* A crowd as it is being placed. */
struct placing {
    const struct cell_map *cells;
    struct batch *crowd;
    uint8_t *held; /* a byte a cell for exclusive agents, else NULL */
};

static bool is_held(const struct placing *placing, int32_t x, int32_t y)
{
    return placing->held && placing->held[y * placing->cells->picture.width + x];
}

static bool add_agent(struct placing *placing, int32_t x, int32_t y, struct error *error)
{
    struct batch *crowd = placing->crowd;
    size_t agent = crowd->count;
    if (is_held(placing, x, y))
        return fail(error, "a second agent starts at %d,%d, which --exclusive forbids",
                    x + placing->cells->left, y + placing->cells->top);
    if (!batch_resize(crowd, agent + 1, error))
        return false;
    if (placing->held)
        placing->held[y * placing->cells->picture.width + x] = 1;
    ((int32_t *)crowd->answer[0])[agent] = x;
    ((int32_t *)crowd->answer[1])[agent] = y;
    ((uint8_t *)crowd->answer[2])[agent] = HM_NO_DIRECTION;
    return true;
}

static bool add_read_agent(void *context, const double *values, struct error *error)
{
    struct placing *placing = context;
    return cell_map_check(placing->cells, "the agent", values[0], values[1], error) &&
           add_agent(placing, (int32_t)values[0] - placing->cells->left,
                     (int32_t)values[1] - placing->cells->top, error);
}

static bool draw_agents(struct placing *placing, const struct bench_case *work, struct error *error)
{
    const struct cell_map *cells = placing->cells;
    if (work->exclusive && (size_t)work->agents > cells->free_count)
        return fail(error, "%s: %d exclusive agents do not fit in %zu free cells", cells->map_name,
                    work->agents, cells->free_count);
    struct pixel_sampler sampler;
    if (!need_free_cell(cells, error) ||
        !pixel_sampler_create(&sampler, cells->picture, PLACEMENT_FREE, error))
        return false;
    struct random random = {work->seed};
    bool added = true;
    while (added && placing->crowd->count < (size_t)work->agents) {
        int32_t x, y;
        pixel_sampler_draw(&sampler, &random, &x, &y);
        added = is_held(placing, x, y) || add_agent(placing, x, y, error);
    }
    pixel_sampler_free(&sampler);
    return added;
}

bool crowd_place(const struct bench_case *work, const struct cell_map *cells, struct batch *crowd,
                 struct error *error)
{
    struct placing placing = {cells, crowd,
                              work->exclusive ? calloc(picture_area(cells->picture), 1) : NULL};
    if (work->exclusive && !placing.held)
        return fail_memory(error);
    bool placed = work->input
                      ? user_rows_each(work, &point_kind, NULL, add_read_agent, &placing, error)
                      : draw_agents(&placing, work, error);
    free(placing.held);
    return placed;
}
