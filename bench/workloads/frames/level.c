/* What a game keeps whichever engine it uses: a byte map, the agents and the frame's craters. */
#include <math.h>

#include "engines/terrain.h"
#include "workloads/crowds/crowds.h"
#include "workloads/frames/game.h"

#define WORN_SHARE 0.05
#define DENSEST_PACKING 0.9 /* the share of an area that equal circles can cover */
enum { CRATER_TRIES = 64, ROWS_IN_A_BAND = 16 };

static bool open_map(struct game *game, struct input_cache *cache, struct error *error)
{
    const struct scene *scene = &game->scene;
    /* The first checks the units of the circles. The second may start further out, on a cell. */
    if (!input_cache_map(cache, &scene->walls, &game->original, error) ||
        !input_cache_map(cache, &scene->crowd, &game->original, error))
        return false;
    size_t area = picture_area(map_picture(game->original));
    game->map = *game->original;
    TAKE(&game->upkeep, game->craters, (size_t)scene->craters);
    if (scene->craters && TAKE(&game->upkeep, game->map.pixels, area))
        memcpy(game->map.pixels, game->original->pixels, area);
    return arena_check(&game->upkeep, error);
}

/* By bands of rows from the top, and from the left within a band. */
static int compare_starts(const void *left, const void *right)
{
    struct place a = ((const struct roster_row *)left)->at,
                 b = ((const struct roster_row *)right)->at;
    int bands = a.y / ROWS_IN_A_BAND - b.y / ROWS_IN_A_BAND;
    return bands ? bands : a.x != b.x ? a.x - b.x : a.y - b.y;
}

/* Each agent keeps its goal. */
static bool sort_agents(struct game *game, struct error *error)
{
    struct director *director = &game->director;
    size_t count = director->crowd.count;
    struct roster_row *trips = arena_take(&game->upkeep, count, sizeof *trips);
    director->starts = arena_batch(&game->upkeep, &agents_kind, count);
    if (!arena_check(&game->upkeep, error))
        return false;
    for (size_t k = 0; k < count; k++)
        trips[k] = (struct roster_row){place_of(&director->crowd, k),
                                       .goal = director->goal_x ? director_goal(director, k)
                                                                : (struct place){0}};
    qsort(trips, count, sizeof *trips, compare_starts);
    for (size_t k = 0; k < count; k++)
        put_agent(&director->starts, k, trips[k].at);
    director->trips = trips;
    director_start(director);
    return true;
}

/* A search must not end on a crowd that no game could have, so the bodies may need room. */
static bool make_circles(struct game *game, struct error *error)
{
    const struct scene *scene = &game->scene;
    struct batch *circles = &game->circles;
    double low = length_pixels(scene->walls.radius[0], game->map.frame.resolution);
    double high = length_pixels(scene->walls.radius[1], game->map.frame.resolution), area = 0;
    if (!(high <= HM_MAX_REACH))
        return fail(error, "--radius is %g pixels; the limit is %.0f", high, (double)HM_MAX_REACH);
    *circles = arena_batch(&game->columns, case_kind(&scene->walls), game->director.crowd.count);
    for (size_t c = 0; c < circles->kind->input_count; c++)
        TAKE(&game->columns, circles->input[c], circles->count);
    if (!arena_check(&game->columns, error))
        return false;
    level_centre_circles(game);
    for (size_t k = 0; k < circles->count; k++) {
        circles->input[2][k] = (float)random_between(&game->random, low, high);
        area += M_PI * pow(circles->input[2][k], 2);
    }
    double room = (double)(picture_area(map_picture(&game->map)) - game->map.solid);
    return !scene->needs_room || area <= DENSEST_PACKING * room ||
           fail(error, "%s has no room for so many bodies", game->map.name);
}

/* The director draws from the cells as they began, so no goal lies where a wall will come back. */
bool level_open(struct game *game, struct input_cache *cache, struct error *error)
{
    const struct scene *scene = &game->scene;
    struct session *step = &game->sessions[STAGE_STEP];
    game->random.state = ~scene->crowd.seed;
    if (!open_map(game, cache, error) ||
        !case_make_session(&scene->crowd, &game->map, step, error) ||
        !crowd_find_targets(step, &scene->crowd, cache, error) ||
        !director_open_case(&game->director, &scene->crowd, step, cache, error))
        return false;
    game->board = game->director.cells->board;
    if (scene->craters)
        board_create(&game->board, &step->job, map_picture(&game->map), &game->upkeep);
    TAKE(&game->upkeep, game->board.held, step->job.exclusive * board_cells(&game->board));
    game->before =
        arena_batch(&game->upkeep, &agents_kind, scene->soaks * game->director.crowd.count);
    return arena_check(&game->upkeep, error) && (!scene->sorted || sort_agents(game, error)) &&
           make_circles(game, error);
}

static void hold_cells(struct game *game, uint8_t value)
{
    const struct batch *crowd = &game->director.crowd;
    board_hold_all(&game->board, crowd->count, crowd->answer[0], crowd->answer[1], value);
}

/* If the agent's own start is held, it takes the next that is not; there are as many as agents. */
static void start_again(struct game *game, size_t agent)
{
    struct director *director = &game->director;
    size_t start = agent;
    board_hold(&game->board, place_of(&director->crowd, agent), 0);
    while (!board_hold(&game->board, place_of(&director->starts, start), 1))
        start = (start + 1) % director->starts.count;
    struct place place = place_of(&director->starts, start);
    put_agent(&director->crowd, agent, place);
    game->circles.input[0][agent] = ((float)place.x + 0.5f) * (float)game->scene.crowd.cell;
    game->circles.input[1][agent] = ((float)place.y + 0.5f) * (float)game->scene.crowd.cell;
    /* The director then draws another. With its old one, it might never arrive. */
    if (director->renews)
        director_set_goal(director, agent, place);
}

/* A body need only come next to a target's cell, since others may keep it from the cell itself. */
static void restart_bodies_at_targets(struct game *game)
{
    const hm_job *job = game->director.job;
    const struct batch *crowd = &game->director.crowd;
    for (size_t target = 0; target < job->targets; target++)
        for (size_t k = 0; k < crowd->count; k++)
            if (way_between(place_of(crowd, k), target_of(job, target)) >= 0)
                start_again(game, k);
}

static void edit_map(struct game *game, const hm_edit *edit)
{
    picture_edit(game->board.map, game->map.pixels, edit);
    board_follow(&game->board, edit_extent(edit, game->board.map));
}

/* On a wall, if one can be found, since a crater in the open would cost nothing. */
static hm_edit aim_crater(struct game *game)
{
    struct place at = {0};
    for (int tries = 0; tries < CRATER_TRIES; tries++) {
        at.x = (int32_t)random_below(&game->random, (uint32_t)game->map.width);
        at.y = (int32_t)random_below(&game->random, (uint32_t)game->map.height);
        if (!picture_is_free(game->board.map, at.x, at.y))
            break;
    }
    return (hm_edit){HM_EDIT_DISC, HM_FREE, .x = (float)at.x + 0.5f, (float)at.y + 0.5f,
                     (float)game->scene.crater_radius};
}

bool level_advance(struct game *game)
{
    const struct scene *scene = &game->scene;
    struct director *director = &game->director;
    size_t lifetime = (size_t)scene->lifetime;
    if (lifetime) {
        /* They take turns, so that every frame has agents of all ages. */
        hold_cells(game, 1);
        for (size_t k = game->frames % lifetime; k < director->crowd.count; k += lifetime)
            start_again(game, k);
        hold_cells(game, 0);
    }
    if (scene_has(scene, STAGE_MOVE) && director->runners)
        restart_bodies_at_targets(game);
    else if (scene_moves(scene))
        director_handle_arrivals(director);
    bool replans = director_move_targets(director, &game->board, game->frames + 1);
    if (scene->soaks)
        batch_copy_answers(&game->before, &director->crowd);
    for (int k = 0; k < scene->craters; k++)
        game->craters[k] = aim_crater(game);
    for (int k = 0; k < scene->craters; k++)
        edit_map(game, &game->craters[k]);
    game->dug += scene->craters * M_PI * pow(scene->crater_radius, 2);
    return replans || scene->craters;
}

void level_centre_circles(struct game *game)
{
    float side = (float)game->scene.crowd.cell;
    for (size_t axis = 0; axis < 2; axis++) {
        const int32_t *cell = game->director.crowd.answer[axis];
        float *centre = game->circles.input[axis];
        for (size_t k = 0, count = game->circles.count; k < count; k++)
            centre[k] = ((float)cell[k] + 0.5f) * side;
    }
}

bool level_is_worn(const struct game *game)
{
    return game->dug >= WORN_SHARE * (double)picture_area(game->board.map);
}

static bool is_buried(const struct game *game, const struct terrain *terrain, size_t agent)
{
    float *const *circle = game->circles.input;
    return scene_has(&game->scene, STAGE_MOVE)
               ? classic_circle(terrain, circle[0][agent], circle[1][agent], circle[2][agent])
               : !board_is_free(&game->board, place_of(&game->director.crowd, agent));
}

hm_edit level_restore(struct game *game)
{
    struct director *director = &game->director;
    hm_picture original = map_picture(game->original);
    hm_edit walls = {HM_EDIT_PICTURE, HM_SOLID, picture_box(original), .pixels = original.pixels,
                     original.width};
    edit_map(game, &walls);
    struct terrain terrain = terrain_of(original, (hm_fill)game->scene.move.outside);
    hold_cells(game, 1);
    for (size_t k = 0; k < director->crowd.count; k++)
        if (is_buried(game, &terrain, k))
            start_again(game, k);
    hold_cells(game, 0);
    for (size_t k = 0; director->runners && k < director->job->targets; k++)
        if (!board_is_free(&game->board, target_of(director->job, k)))
            director_put_target(director, k, director->runners[k].start);
    game->dug = 0;
    return walls;
}
