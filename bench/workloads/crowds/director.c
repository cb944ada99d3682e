#include "workloads/crowds/director.h"

#include "workloads/kinds.h"

enum { STEPS_BETWEEN_TURNS = 16, TRIES_FOR_A_START = 64 };

/* The teams' places are different cells of the largest area. */
static bool draw_places(struct director *director, struct error *error)
{
    const struct cell_map *cells = director->cells;
    if (director->teams > cells->largest->size)
        return fail(error, "--goals %zu is more than the %u cells of the largest open area",
                    director->teams, cells->largest->size);
    director->places = arena_batch(&director->arena, &agents_kind, director->teams);
    return arena_check(&director->arena, error) &&
           draw_cells(cells->board, cells->largest, director->job->seed ^ 0x7465616d73, true,
                      &director->places, error);
}

bool director_open(struct director *director, struct error *error)
{
    const hm_job *job = director->job;
    size_t seekers = job->policy == HM_POLICY_SEEK || director->trips ? director->crowd.count : 0;
    TAKE(&director->arena, director->goal_x, seekers);
    TAKE(&director->arena, director->goal_y, seekers);
    TAKE(&director->arena, director->runners, director->replan ? job->targets : 0);
    if (!arena_check(&director->arena, error) || (director->teams && !draw_places(director, error)))
        return false;
    for (size_t k = 0; director->runners && k < job->targets; k++)
        director->runners[k].start = target_of(job, k);
    director_start(director);
    return true;
}

bool director_open_case(struct director *director, const struct bench_case *work,
                        const struct session *session, struct input_cache *cache,
                        struct error *error)
{
    const struct row_set *starts = input_cache_rows(cache, work, error);
    const struct roster *roster = starts ? roster_of(work, cache, error) : NULL;
    if (!roster)
        return false;
    *director = (struct director){.job = &session->job,
                                  .target_x = session->job_memory,
                                  .starts = starts->rows,
                                  .cells = cell_map_of(work, cache, error),
                                  .trips = roster->has_goals ? roster->items : NULL,
                                  .renews = roster_renews(roster, work),
                                  .teams = (size_t)work->goals,
                                  .replan = (uint32_t)work->replan};
    if (director->target_x)
        director->target_y = director->target_x + (session->job.target_y - session->job.target_x);
    director->crowd = arena_batch(&director->arena, &agents_kind, starts->rows.count);
    return director->cells && director_open(director, error);
}

/* It is not the cell that the agent is on, unless there is no other. */
static struct place draw_goal(struct director *director, size_t agent)
{
    uint32_t teams = (uint32_t)director->teams;
    struct place at = place_of(&director->crowd, agent), goal;
    const struct area *area = area_at(director->cells, at);
    do
        goal = teams ? place_of(&director->places, random_below(&director->random, teams))
                     : area_draw(&director->cells->board, area, &director->random);
    while (same_place(goal, at) && (teams ? teams : area->size) > 1);
    return goal;
}

static void renew_goals(struct director *director)
{
    const int32_t *x = director->crowd.answer[0], *y = director->crowd.answer[1];
    for (size_t agent = 0; director->goal_x && director->renews && agent < director->crowd.count;
         agent++)
        if (!((x[agent] ^ director->goal_x[agent]) | (y[agent] ^ director->goal_y[agent])))
            director_set_goal(director, agent, draw_goal(director, agent));
}

void director_start(struct director *director)
{
    batch_copy_answers(&director->crowd, &director->starts);
    director->random.state = ~director->job->seed;
    for (size_t k = 0; director->runners && k < director->job->targets; k++) {
        director_put_target(director, k, director->runners[k].start);
        director->runners[k].heading = 0;
    }
    for (size_t k = 0; director->goal_x && k < director->crowd.count; k++)
        director_set_goal(director, k,
                          director->trips ? director->trips[k].goal : draw_goal(director, k));
    renew_goals(director);
}

/* A target runs straight, and turns at a wall or now and then. Its draws are its own, so that it
 * takes the same way whatever the crowd does. */
static void move_target(struct director *director, const struct board *board, size_t target,
                        uint64_t tick)
{
    static const int clockwise[4] = {HM_RIGHT, HM_DOWN, HM_LEFT, HM_UP};
    struct random random = {director->job->seed + (tick << 16) + target};
    int *heading = &director->runners[target].heading;
    if (!random_below(&random, STEPS_BETWEEN_TURNS))
        *heading = (int)random_below(&random, 4);
    for (int turns = 0; turns < 4; turns++, *heading = (*heading + 1) % 4) {
        struct place to = next_to(target_of(director->job, target), clockwise[*heading]);
        if (board_is_free(board, to)) {
            director_put_target(director, target, to);
            return;
        }
    }
}

bool director_move_targets(struct director *director, const struct board *board, uint64_t tick)
{
    for (size_t k = 0; director->runners && tick % 2 == 0 && k < director->job->targets; k++)
        move_target(director, board, k, tick);
    return director->runners && tick % (director->replan > 1 ? director->replan : 2) == 0;
}

/* Puts a chaser on one of the crowd's starts, drawn from those in its area that it may stand on. It
 * stays if none is found. Its own start would flatter the arrivals, since those that start near the
 * target would make most of them. */
static void restart_chaser(struct director *director, size_t agent)
{
    const hm_job *job = director->job;
    size_t count = director->crowd.count;
    int32_t *x = director->crowd.answer[0], *y = director->crowd.answer[1];
    const struct area *area = area_at(director->cells, place_of(&director->crowd, agent));
    for (int tries = 0; tries < TRIES_FOR_A_START; tries++) {
        struct place start =
            place_of(&director->starts, random_below(&director->random, (uint32_t)count));
        if ((!area->size || area_at(director->cells, start) == area) &&
            !count_at(start, job->targets, job->target_x, job->target_y) &&
            !(job->exclusive && count_at(start, count, x, y))) {
            x[agent] = start.x;
            y[agent] = start.y;
            return;
        }
    }
}

void director_handle_arrivals(struct director *director)
{
    const int32_t *x = director->crowd.answer[0], *y = director->crowd.answer[1];
    renew_goals(director);
    for (size_t k = 0; director->runners && k < director->job->targets; k++) {
        struct place target = target_of(director->job, k);
        for (size_t agent = 0, left = count_at(target, director->crowd.count, x, y); left;
             agent++) {
            if (!((x[agent] ^ target.x) | (y[agent] ^ target.y))) {
                restart_chaser(director, agent);
                left--;
            }
        }
    }
}
