#include "run/stress/level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "kinds/common/pixel_sampler.h"

#define WORN_SHARE 0.25
enum { CRATER_TRIES = 64, STEPS_BETWEEN_TURNS = 16, ROWS_IN_A_BAND = 16 };

static size_t pixel_count(const struct map *map)
{
    return (size_t)map->width * (size_t)map->height;
}

static bool copy_map(struct level *level, struct error *error)
{
    level->map = *level->original;
    if (!level->scene->craters)
        return true;
    level->craters = allocate((size_t)level->scene->craters, sizeof *level->craters);
    level->map.pixels = malloc(pixel_count(&level->map));
    if (!level->map.pixels)
        return fail_memory(error);
    memcpy(level->map.pixels, level->original->pixels, pixel_count(&level->map));
    return true;
}

/* By bands of rows from the top, and from the left within a band. */
static int compare_places(const void *left, const void *right)
{
    const struct pixel *a = left, *b = right;
    int bands = a->y / ROWS_IN_A_BAND - b->y / ROWS_IN_A_BAND;
    return bands ? bands : a->x != b->x ? a->x - b->x : a->y - b->y;
}

static bool sort_starts(struct batch *starts, struct error *error)
{
    int32_t *x = starts->answer[0], *y = starts->answer[1];
    struct pixel *places = malloc(starts->count * sizeof *places);
    if (!places)
        return fail_memory(error);
    for (size_t k = 0; k < starts->count; k++)
        places[k] = (struct pixel){x[k], y[k]};
    qsort(places, starts->count, sizeof *places, compare_places);
    for (size_t k = 0; k < starts->count; k++) {
        x[k] = places[k].x;
        y[k] = places[k].y;
    }
    free(places);
    return true;
}

static bool place_starts(struct level *level, const struct batch *placed, struct error *error)
{
    if (!batch_create(&level->starts, placed->kind, placed->count, error))
        return false;
    crowd_copy(&level->starts, placed);
    return !level->scene->sorted || sort_starts(&level->starts, error);
}

static bool place_targets(struct level *level, struct error *error)
{
    const char *cursor = level->scene->crowd.targets;
    size_t room = cursor ? strlen(cursor) : 1;
    int32_t *x = level->target_x = allocate(2 * room, sizeof *x), *y = level->target_y = x + room;
    level->runners = allocate(room, sizeof *level->runners);
    if (!cursor && !cell_map_find_centre(&level->cells, x, y, error))
        return false;
    size_t count = !cursor;
    while (cursor && field_next_cell(&cursor, &x[count], &y[count]))
        count++;
    for (size_t k = 0; k < count; k++) {
        if (!cell_map_check(&level->cells, "the target", x[k], y[k], error))
            return false;
        level->runners[k].start = (struct pixel){x[k], y[k]};
    }
    level->targets = count;
    return true;
}

static bool draw_radii(struct level *level, struct error *error)
{
    const struct length *range = level->scene->walls.radius;
    double low = length_pixels(range[0], level->map.frame.resolution);
    double high = length_pixels(range[1], level->map.frame.resolution);
    if (!(high <= HM_MAX_REACH))
        return fail(error, "--radius is %g pixels; the limit is %.0f", high, (double)HM_MAX_REACH);
    for (size_t k = 0; k < level->circles.count; k++)
        level->circles.input[2][k] = (float)random_between(&level->random, low, high);
    return true;
}

bool level_open(struct level *level, const struct scene *scene, struct input_cache *cache,
                struct error *error)
{
    *level = (struct level){.scene = scene, .random = {~scene->crowd.seed}};
    if (!input_cache_map(cache, &scene->walls, &level->original, error))
        return false;
    const struct workload *workload = input_cache_workload(cache, &scene->crowd, error);
    if (!workload)
        return false;
    size_t agents = workload->rows.count;
    if (!copy_map(level, error) ||
        !cell_map_create(&level->cells, &level->map, scene->crowd.cell, error) ||
        !batch_create(&level->crowd, workload->rows.kind, agents, error) ||
        !place_starts(level, &workload->rows, error) ||
        !batch_create(&level->circles, case_kind(&scene->walls), agents, error) ||
        !draw_radii(level, error))
        return false;
    crowd_copy(&level->crowd, &level->starts);
    level_centre_circles(level);
    return !scene_has(scene, STAGE_FLOW) || place_targets(level, error);
}

void level_close(struct level *level)
{
    if (level->craters)
        free(level->map.pixels);
    free(level->craters);
    free(level->runners);
    free(level->target_x);
    batch_free(&level->circles);
    batch_free(&level->crowd);
    batch_free(&level->starts);
    cell_map_free(&level->cells);
    *level = (struct level){0};
}

/* A target runs straight, and turns at a wall or now and then. */
static void move_target(struct level *level, size_t target)
{
    static const struct pixel steps[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    int *heading = &level->runners[target].heading;
    if (!random_below(&level->random, STEPS_BETWEEN_TURNS))
        *heading = (int)random_below(&level->random, 4);
    for (int turns = 0; turns < 4; turns++, *heading = (*heading + 1) % 4) {
        int32_t x = level->target_x[target] + steps[*heading].x;
        int32_t y = level->target_y[target] + steps[*heading].y;
        if (picture_is_free(level->cells.picture, x, y)) {
            level->target_x[target] = x;
            level->target_y[target] = y;
            return;
        }
    }
}

static void send_catchers_home(struct level *level, size_t target)
{
    int32_t *x = level->crowd.answer[0], *y = level->crowd.answer[1];
    const int32_t *start_x = level->starts.answer[0], *start_y = level->starts.answer[1];
    int32_t target_x = level->target_x[target], target_y = level->target_y[target];
    for (size_t k = 0; k < level->crowd.count; k++) {
        if (abs(x[k] - target_x) <= 1 && abs(y[k] - target_y) <= 1) {
            x[k] = start_x[k];
            y[k] = start_y[k];
        }
    }
}

/* On a wall, if one can be found, since a crater in the open would cost nothing. */
static struct pixel aim_crater(struct level *level)
{
    struct pixel at = {0};
    for (int tries = 0; tries < CRATER_TRIES; tries++) {
        at.x = (int32_t)random_below(&level->random, (uint32_t)level->map.width);
        at.y = (int32_t)random_below(&level->random, (uint32_t)level->map.height);
        if (!picture_is_free(map_picture(&level->map), at.x, at.y))
            break;
    }
    return at;
}

void level_advance(struct level *level)
{
    const struct scene *scene = level->scene;
    for (size_t target = 0; target < level->targets; target++) {
        /* Exclusive agents cannot pile up, and their starts may be held. */
        if (!scene->crowd.exclusive)
            send_catchers_home(level, target);
        move_target(level, target);
    }
    for (int k = 0; k < scene->craters; k++)
        level->craters[k] = aim_crater(level);
    level->dug += scene->craters * M_PI * pow(scene->crater_radius, 2);
}

void level_centre_circles(struct level *level)
{
    float side = (float)level->scene->crowd.cell;
    for (size_t axis = 0; axis < 2; axis++) {
        const int32_t *cell = level->crowd.answer[axis];
        float *centre = level->circles.input[axis];
        for (size_t k = 0, count = level->crowd.count; k < count; k++)
            centre[k] = ((float)cell[k] + 0.5f) * side;
    }
}

static int32_t within(int32_t value, int32_t size)
{
    return value < 0 ? 0 : value < size ? value : size - 1;
}

static bool cell_is_blocked(const struct map *map, int32_t column, int32_t row, int32_t side)
{
    int32_t left = column * side, right = within(left + side - 1, map->width);
    for (int32_t y = row * side; y <= within(row * side + side - 1, map->height); y++)
        if (memchr(map->pixels + y * map->width + left, 1, (size_t)right - (size_t)left + 1))
            return true;
    return false;
}

/* Works out again the cells under the pixels from `low` to `high`, both included. */
static void refresh_cells(struct level *level, struct pixel low, struct pixel high)
{
    const struct map *map = &level->map;
    int32_t side = level->scene->crowd.cell, width = level->cells.picture.width;
    if (!level->cells.owned)
        return;
    int32_t left = within(low.x, map->width) / side, right = within(high.x, map->width) / side;
    int32_t top = within(low.y, map->height) / side, bottom = within(high.y, map->height) / side;
    for (int32_t row = top; row <= bottom; row++)
        for (int32_t column = left; column <= right; column++)
            level->cells.owned[row * width + column] = cell_is_blocked(map, column, row, side);
}

static void dig_crater(struct level *level, struct pixel at, double radius)
{
    const struct map *map = &level->map;
    int32_t span = (int32_t)radius;
    for (int32_t y = within(at.y - span, map->height); y <= within(at.y + span, map->height); y++) {
        int32_t half = (int32_t)sqrt(radius * radius - (double)(y - at.y) * (y - at.y));
        int32_t left = within(at.x - half, map->width), right = within(at.x + half, map->width);
        memset(map->pixels + y * map->width + left, 0, (size_t)right - (size_t)left + 1);
    }
    refresh_cells(level, (struct pixel){at.x - span, at.y - span},
                  (struct pixel){at.x + span, at.y + span});
}

void level_dig(struct level *level)
{
    for (int k = 0; k < level->scene->craters; k++)
        dig_crater(level, level->craters[k], (float)level->scene->crater_radius);
}

bool level_is_worn(const struct level *level)
{
    return level->dug >= WORN_SHARE * (double)pixel_count(&level->map);
}

void level_restart(struct level *level)
{
    memcpy(level->map.pixels, level->original->pixels, pixel_count(&level->map));
    refresh_cells(level, (struct pixel){0, 0}, (struct pixel){level->map.width, level->map.height});
    crowd_copy(&level->crowd, &level->starts);
    level_centre_circles(level);
    for (size_t k = 0; k < level->targets; k++) {
        level->target_x[k] = level->runners[k].start.x;
        level->target_y[k] = level->runners[k].start.y;
    }
    level->dug = 0;
}
