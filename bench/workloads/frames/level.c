#include "workloads/frames/level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engines/job.h"
#include "engines/terrain.h"
#include "model/picture.h"
#include "workloads/crowds/crowds.h"

#define WORN_SHARE 0.05
#define DENSEST_PACKING 0.9 /* the share of an area that equal circles can cover */
enum { CRATER_TRIES = 64, ROWS_IN_A_BAND = 16 };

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

/* The director draws from the cells as they began, so no goal lies where a wall will come back. */
static bool open_director(struct level *level, struct input_cache *cache, struct error *error)
{
    const struct bench_case *work = &level->scene->crowd;
    const struct layout *layout = NULL;
    struct director_rules rules;
    struct targets targets = {0};
    hm_job job = {0};
    bool opened =
        director_rules_of(work, cache, &rules, error) &&
        (!case_is_played(work) || (layout = layout_of(work, cache, error))) &&
        (work->policy != HM_POLICY_CHASE || crowd_targets(work, &level->cells, &targets, error));
    job_set_targets(&job, &targets);
    opened = opened && director_open(&level->director, rules, layout, &level->starts, &job, error);
    free(targets.x);
    if (opened)
        director_start(&level->director, &level->crowd);
    return opened;
}

struct trip {
    struct place start, goal;
};

/* By bands of rows from the top, and from the left within a band. */
static int compare_starts(const void *left, const void *right)
{
    struct place a = ((const struct trip *)left)->start, b = ((const struct trip *)right)->start;
    int bands = a.y / ROWS_IN_A_BAND - b.y / ROWS_IN_A_BAND;
    return bands ? bands : a.x != b.x ? a.x - b.x : a.y - b.y;
}

static void set_goal(struct director *director, size_t agent, struct place goal)
{
    director->goal_x[agent] = goal.x;
    director->goal_y[agent] = goal.y;
}

/* Each agent keeps its goal. */
static bool sort_agents(struct level *level, struct error *error)
{
    struct director *director = &level->director;
    size_t count = level->starts.count;
    struct trip *trips = calloc(count, sizeof *trips);
    if (!trips)
        return fail_memory(error);
    for (size_t k = 0; k < count; k++) {
        trips[k].start = place_of(&level->starts, k);
        if (director->rules.seeks)
            trips[k].goal = (struct place){director->goal_x[k], director->goal_y[k]};
    }
    qsort(trips, count, sizeof *trips, compare_starts);
    for (size_t k = 0; k < count; k++) {
        put_agent(&level->starts, k, trips[k].start);
        if (director->rules.seeks)
            set_goal(director, k, trips[k].goal);
    }
    free(trips);
    batch_copy_answers(&level->crowd, &level->starts);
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

/* A search must not end on a crowd that no game could have. */
static bool check_room(const struct level *level, struct error *error)
{
    double area = 0;
    for (size_t k = 0; k < level->circles.count; k++)
        area += M_PI * pow(level->circles.input[2][k], 2);
    return area <= DENSEST_PACKING *
                       (double)(picture_area(map_picture(&level->map)) - level->map.solid) ||
           fail(error, "%s has no room for so many bodies", level->map.name);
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
        (scene->audited && !batch_create(&level->before, set->rows.kind, agents, error)) ||
        !draw_radii(level, error) || (scene->needs_room && !check_room(level, error)))
        return false;
    if (case_conflicts(&scene->crowd) != HM_CONFLICTS_PASS &&
        !(level->held = calloc(picture_area(level->cells.picture), 1)))
        return fail_memory(error);
    batch_copy_answers(&level->starts, &set->rows);
    if (!open_director(level, cache, error) || (scene->sorted && !sort_agents(level, error)))
        return false;
    level_centre_circles(level);
    return true;
}

void level_close(struct level *level)
{
    if (level->craters)
        free(level->map.pixels);
    free(level->craters);
    free(level->held);
    director_close(&level->director);
    batch_free(&level->before);
    batch_free(&level->circles);
    batch_free(&level->crowd);
    batch_free(&level->starts);
    free(level->cells.owned);
    *level = (struct level){0};
}

static uint8_t *held_at(const struct level *level, const struct batch *agents, size_t k)
{
    struct place place = place_of(agents, k);
    return &level->held[place.y * level->cells.picture.width + place.x];
}

static void hold_cells(struct level *level, uint8_t value)
{
    for (size_t k = 0; level->held && k < level->crowd.count; k++)
        *held_at(level, &level->crowd, k) = value;
}

/* Unlike director_restart_agent(), it never leaves an agent where it is: if its own start is held,
 * it takes the next that is not, and there are as many starts as agents. */
static void start_again(struct level *level, size_t agent)
{
    size_t start = agent;
    if (level->held) {
        *held_at(level, &level->crowd, agent) = 0;
        while (*held_at(level, &level->starts, start))
            start = (start + 1) % level->starts.count;
        *held_at(level, &level->starts, start) = 1;
    }
    struct place place = place_of(&level->starts, start);
    put_agent(&level->crowd, agent, place);
    level->circles.input[0][agent] = ((float)place.x + 0.5f) * (float)level->scene->crowd.cell;
    level->circles.input[1][agent] = ((float)place.y + 0.5f) * (float)level->scene->crowd.cell;
    /* The director then draws another. With its old one, it might never arrive. */
    if (level->director.rules.seeks && level->director.rules.renews)
        set_goal(&level->director, agent, place);
}

/* A body need only come next to a target's cell, since others may keep it from the cell itself. */
static void restart_bodies_at_targets(struct level *level)
{
    const struct targets *targets = &level->director.targets;
    const int32_t *x = level->crowd.answer[0], *y = level->crowd.answer[1];
    for (size_t target = 0; target < targets->count; target++)
        for (size_t k = 0; k < level->crowd.count; k++)
            if (abs(x[k] - targets->x[target]) <= 1 && abs(y[k] - targets->y[target]) <= 1)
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
    struct place at = {0};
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
    if (lifetime) {
        /* They take turns, so that every frame has agents of all ages. */
        hold_cells(level, 1);
        for (size_t k = frame % lifetime; k < level->crowd.count; k += lifetime)
            start_again(level, k);
        hold_cells(level, 0);
    }
    if (scene_has(scene, STAGE_MOVE) && level->director.rules.targets_run)
        restart_bodies_at_targets(level);
    else if (scene_moves(scene))
        director_handle_arrivals(&level->director, &level->crowd);
    level->paths_lag |= director_move_targets(&level->director, level->cells.picture, frame + 1);
    if (scene->audited)
        batch_copy_answers(&level->before, &level->crowd);
    for (int k = 0; k < scene->craters; k++)
        level->craters[k] = aim_crater(level);
    for (int k = 0; k < scene->craters; k++)
        edit_map(level, &level->craters[k]);
    level->dug += scene->craters * M_PI * pow(scene->crater_radius, 2);
}

size_t level_count_arrivals(const struct level *level)
{
    const int32_t *x = level->crowd.answer[0], *y = level->crowd.answer[1];
    size_t count = 0;
    for (size_t k = 0; k < level->crowd.count; k++)
        count += (x[k] == level->director.goal_x[k]) & (y[k] == level->director.goal_y[k]);
    return count;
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
    struct targets *targets = &level->director.targets;
    for (size_t k = 0; k < targets->count; k++) {
        if (picture_is_free(level->cells.picture, targets->x[k], targets->y[k]))
            continue;
        targets->x[k] = level->director.runners[k].start.x;
        targets->y[k] = level->director.runners[k].start.y;
    }
    level->dug = 0;
    return walls;
}
