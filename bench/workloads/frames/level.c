#include "workloads/frames/level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engines/terrain.h"
#include "model/picture.h"

#define WORN_SHARE 0.05
enum { CRATER_TRIES = 64, STEPS_BETWEEN_TURNS = 16, ROWS_IN_A_BAND = 16 };

static bool copy_map(struct level *level, struct error *error)
{
    level->map = *level->original;
    if (!level->scene->craters)
        return true;
    level->craters = allocate((size_t)level->scene->craters, sizeof *level->craters);
    level->map.pixels = malloc(picture_area(map_picture(&level->map)));
    if (!level->map.pixels)
        return fail_memory(error);
    memcpy(level->map.pixels, level->original->pixels, picture_area(map_picture(&level->map)));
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

static bool place_targets(struct level *level, struct error *error)
{
    struct targets *targets = &level->targets;
    if (!crowd_targets(&level->scene->crowd, &level->cells, targets, error))
        return false;
    level->runners = allocate(targets->count, sizeof *level->runners);
    for (size_t k = 0; k < targets->count; k++)
        level->runners[k].start = (struct pixel){targets->x[k], targets->y[k]};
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
    /* The first checks the units of the circles. The second may start further out, on a cell. */
    if (!input_cache_map(cache, &scene->walls, &level->original, error) ||
        !input_cache_map(cache, &scene->crowd, &level->original, error))
        return false;
    const struct row_set *set = input_cache_rows(cache, &scene->crowd, error);
    if (!set)
        return false;
    size_t agents = set->rows.count;
    if (!copy_map(level, error) ||
        !cell_map_create(&level->cells, &level->map, &scene->crowd, error) ||
        !batch_create(&level->crowd, set->rows.kind, agents, error) ||
        !batch_create(&level->starts, set->rows.kind, agents, error) ||
        !batch_create(&level->circles, case_kind(&scene->walls), agents, error) ||
        !draw_radii(level, error))
        return false;
    if (scene->crowd.exclusive && !(level->held = calloc(picture_area(level->cells.picture), 1)))
        return fail_memory(error);
    batch_copy_answers(&level->starts, &set->rows);
    if (scene->sorted && !sort_starts(&level->starts, error))
        return false;
    batch_copy_answers(&level->crowd, &level->starts);
    level_centre_circles(level);
    return !scene_has(scene, STAGE_FLOW) || place_targets(level, error);
}

void level_close(struct level *level)
{
    if (level->craters)
        free(level->map.pixels);
    free(level->craters);
    free(level->runners);
    free(level->held);
    free(level->targets.x);
    batch_free(&level->circles);
    batch_free(&level->crowd);
    batch_free(&level->starts);
    free(level->cells.owned);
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
        int32_t x = level->targets.x[target] + steps[*heading].x;
        int32_t y = level->targets.y[target] + steps[*heading].y;
        if (picture_is_free(level->cells.picture, x, y)) {
            level->targets.x[target] = x;
            level->targets.y[target] = y;
            return;
        }
    }
}

static uint8_t *held_at(const struct level *level, const struct batch *agents, size_t k)
{
    const int32_t *x = agents->answer[0], *y = agents->answer[1];
    return &level->held[y[k] * level->cells.picture.width + x[k]];
}

static void hold_cells(struct level *level, uint8_t value)
{
    for (size_t k = 0; level->held && k < level->crowd.count; k++)
        *held_at(level, &level->crowd, k) = value;
}

/* If its own start is held, it takes the next that is not. There are as many starts as agents. */
static void start_again(struct level *level, size_t agent)
{
    size_t start = agent;
    if (level->held) {
        *held_at(level, &level->crowd, agent) = 0;
        while (*held_at(level, &level->starts, start))
            start = (start + 1) % level->starts.count;
        *held_at(level, &level->starts, start) = 1;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        int32_t cell = ((const int32_t *)level->starts.answer[axis])[start];
        ((int32_t *)level->crowd.answer[axis])[agent] = cell;
        level->circles.input[axis][agent] = ((float)cell + 0.5f) * (float)level->scene->crowd.cell;
    }
}

static void send_catchers_home(struct level *level, size_t target)
{
    const int32_t *x = level->crowd.answer[0], *y = level->crowd.answer[1];
    int32_t target_x = level->targets.x[target], target_y = level->targets.y[target];
    for (size_t k = 0; k < level->crowd.count; k++)
        if (abs(x[k] - target_x) <= 1 && abs(y[k] - target_y) <= 1)
            start_again(level, k);
}

static void edit_map(struct level *level, const hm_edit *edit)
{
    hm_picture map = map_picture(&level->map);
    picture_edit(map, level->map.pixels, edit);
    if (level->cells.owned)
        find_blocked_cells(map, level->cells.rule, edit_extent(edit, map), level->cells.owned);
}

/* On a wall, if one can be found, since a crater in the open would cost nothing. */
static hm_edit aim_crater(struct level *level)
{
    struct pixel at = {0};
    for (int tries = 0; tries < CRATER_TRIES; tries++) {
        at.x = (int32_t)random_below(&level->random, (uint32_t)level->map.width);
        at.y = (int32_t)random_below(&level->random, (uint32_t)level->map.height);
        if (!picture_is_free(map_picture(&level->map), at.x, at.y))
            break;
    }
    return (hm_edit){HM_EDIT_DISC, HM_FREE, .x = (float)at.x + 0.5f, (float)at.y + 0.5f,
                     (float)level->scene->crater_radius};
}

void level_advance(struct level *level, uint64_t frame)
{
    const struct scene *scene = level->scene;
    size_t lifetime = (size_t)scene->lifetime;
    hold_cells(level, 1);
    for (size_t target = 0; target < level->targets.count; target++) {
        send_catchers_home(level, target);
        move_target(level, target);
    }
    /* They take turns, so that every frame has agents of all ages. */
    if (lifetime)
        for (size_t k = frame % lifetime; k < level->crowd.count; k += lifetime)
            start_again(level, k);
    hold_cells(level, 0);
    for (int k = 0; k < scene->craters; k++)
        level->craters[k] = aim_crater(level);
    for (int k = 0; k < scene->craters; k++)
        edit_map(level, &level->craters[k]);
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

bool level_is_worn(const struct level *level)
{
    return level->dug >= WORN_SHARE * (double)picture_area(map_picture(&level->map));
}

static bool is_buried(const struct level *level, const struct terrain *terrain, size_t agent)
{
    const int32_t *x = level->crowd.answer[0], *y = level->crowd.answer[1];
    float *const *circle = level->circles.input;
    return scene_has(level->scene, STAGE_MOVE)
               ? classic_circle(terrain, circle[0][agent], circle[1][agent], circle[2][agent])
               : !picture_is_free(level->cells.picture, x[agent], y[agent]);
}

hm_edit level_restore(struct level *level)
{
    hm_picture original = map_picture(level->original);
    hm_edit walls = {HM_EDIT_PICTURE, HM_SOLID, picture_box(original), .pixels = original.pixels,
                     original.width};
    edit_map(level, &walls);
    struct terrain terrain = terrain_of(original, (hm_fill)level->scene->move.outside);
    hold_cells(level, 1);
    for (size_t k = 0; k < level->crowd.count; k++)
        if (is_buried(level, &terrain, k))
            start_again(level, k);
    hold_cells(level, 0);
    for (size_t k = 0; k < level->targets.count; k++) {
        if (picture_is_free(level->cells.picture, level->targets.x[k], level->targets.y[k]))
            continue;
        level->targets.x[k] = level->runners[k].start.x;
        level->targets.y[k] = level->runners[k].start.y;
    }
    level->dug = 0;
    return walls;
}
