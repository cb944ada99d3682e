#include "workloads/crowds/director.h"

#include <stdlib.h>

#include "workloads/crowds/crowds.h"
#include "workloads/crowds/roster.h"

enum { STEPS_BETWEEN_TURNS = 16, TRIES_FOR_A_START = 64 };

bool director_rules_of(const struct bench_case *work, struct input_cache *cache,
                       struct director_rules *rules, struct error *error)
{
    const struct roster *roster = work->input ? roster_of(work, cache, error) : NULL;
    const struct place *given = roster ? roster->goals.items : NULL;
    *rules = (struct director_rules){
        .seed = work->seed,
        .exclusive = case_conflicts(work) != HM_CONFLICTS_PASS,
        .seeks = case_seeks(work),
        .renews = work->arrival == ARRIVAL_AUTO ? !given : work->arrival == ARRIVAL_RENEW,
        .teams = (size_t)work->goals,
        .first_goals = given,
        .targets_run = work->policy == HM_POLICY_CHASE && work->replan};
    return roster || !work->input;
}

size_t director_most_goals(const struct director_rules *rules, const struct layout *layout,
                           size_t agents)
{
    size_t cells = picture_area(layout->graph.cells), most = 0;
    bool *is_goal = allocate(rules->first_goals ? cells : 1, sizeof *is_goal);
    for (size_t agent = 0; rules->first_goals && agent < agents; agent++) {
        struct place goal = rules->first_goals[agent];
        most += !is_goal[graph_cell(&layout->graph, goal.x, goal.y)];
        is_goal[graph_cell(&layout->graph, goal.x, goal.y)] = true;
    }
    free(is_goal);
    if (rules->renews || !rules->first_goals)
        most += rules->teams ? rules->teams : cells;
    return most < agents ? most : agents;
}

/* The teams' places are different cells of the largest area. */
static bool draw_places(struct director *director, struct error *error)
{
    const struct layout *layout = director->layout;
    struct random random = {director->rules.seed ^ 0x7465616d73};
    if (director->rules.teams > layout->areas.largest.size)
        return fail(error, "--goals %zu is more than the %u cells of the largest open area",
                    director->rules.teams, layout->areas.largest.size);
    director->places = allocate(director->rules.teams, sizeof *director->places);
    bool *taken = allocate(picture_area(layout->graph.cells), sizeof *taken);
    for (size_t count = 0; count < director->rules.teams;) {
        struct place place = director->places[count] =
            layout_draw(layout, layout->areas.largest, &random);
        count += !taken[graph_cell(&layout->graph, place.x, place.y)];
        taken[graph_cell(&layout->graph, place.x, place.y)] = true;
    }
    free(taken);
    return true;
}

bool director_open(struct director *director, struct director_rules rules,
                   const struct layout *layout, const struct batch *starts, const hm_job *job,
                   struct error *error)
{
    size_t count = job->targets;
    int32_t *x = allocate(2 * count + 1, sizeof *x);
    *director = (struct director){rules, layout, starts, .targets = {count, x, x + count},
                                  .runners = allocate(count + 1, sizeof *director->runners)};
    for (size_t k = 0; k < count; k++)
        director->runners[k].start = (struct place){job->target_x[k], job->target_y[k]};
    if (!rules.seeks)
        return true;
    director->goal_x = malloc((2 * starts->count + 1) * sizeof *director->goal_x);
    if (!director->goal_x)
        return fail_memory(error);
    director->goal_y = director->goal_x + starts->count;
    return !rules.teams || draw_places(director, error);
}

void director_close(struct director *director)
{
    free(director->goal_x);
    free(director->places);
    free(director->targets.x);
    free(director->runners);
}

/* It is not the cell that the agent is on, unless there is no other. */
static void draw_goal(struct director *director, size_t agent, struct place at)
{
    uint32_t teams = (uint32_t)director->rules.teams;
    struct area area = layout_area_at(director->layout, at);
    struct place goal;
    do
        goal = teams ? director->places[random_below(&director->random, teams)]
                     : layout_draw(director->layout, area, &director->random);
    while (goal.x == at.x && goal.y == at.y && (teams ? teams : area.size) > 1);
    director->goal_x[agent] = goal.x;
    director->goal_y[agent] = goal.y;
}

static void renew_goals(struct director *director, const struct batch *crowd)
{
    const int32_t *x = crowd->answer[0], *y = crowd->answer[1];
    for (size_t agent = 0; agent < crowd->count; agent++)
        if (!((x[agent] ^ director->goal_x[agent]) | (y[agent] ^ director->goal_y[agent])))
            draw_goal(director, agent, place_of(crowd, agent));
}

void director_start(struct director *director, struct batch *crowd)
{
    const struct director_rules *rules = &director->rules;
    batch_copy_answers(crowd, director->starts);
    director->random.state = ~rules->seed;
    for (size_t k = 0; k < director->targets.count; k++) {
        director->targets.x[k] = director->runners[k].start.x;
        director->targets.y[k] = director->runners[k].start.y;
        director->runners[k].heading = 0;
    }
    for (size_t agent = 0; rules->seeks && agent < crowd->count; agent++) {
        if (rules->first_goals) {
            director->goal_x[agent] = rules->first_goals[agent].x;
            director->goal_y[agent] = rules->first_goals[agent].y;
        } else {
            draw_goal(director, agent, place_of(crowd, agent));
        }
    }
    if (rules->seeks && rules->renews)
        renew_goals(director, crowd);
}

/* A target runs straight, and turns at a wall or now and then. Its draws are its own, so that it
 * takes the same way whatever the crowd does. */
static void move_target(struct director *director, hm_picture cells, size_t target, uint64_t tick)
{
    static const struct place steps[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    struct random random = {director->rules.seed + (tick << 16) + target};
    int *heading = &director->runners[target].heading;
    if (!random_below(&random, STEPS_BETWEEN_TURNS))
        *heading = (int)random_below(&random, 4);
    for (int turns = 0; turns < 4; turns++, *heading = (*heading + 1) % 4) {
        int32_t x = director->targets.x[target] + steps[*heading].x;
        int32_t y = director->targets.y[target] + steps[*heading].y;
        if (picture_is_free(cells, x, y)) {
            director->targets.x[target] = x;
            director->targets.y[target] = y;
            return;
        }
    }
}

bool director_move_targets(struct director *director, hm_picture cells, uint64_t tick)
{
    bool move = director->rules.targets_run && tick % 2 == 0;
    for (size_t k = 0; move && k < director->targets.count; k++)
        move_target(director, cells, k, tick);
    return move;
}

/* How many of some places are this one. The loop has no branch, so that it runs in vectors. */
static uint32_t count_at(struct place place, size_t count, const int32_t *x, const int32_t *y)
{
    uint32_t found = 0;
    for (size_t k = 0; k < count; k++)
        found += (x[k] == place.x) & (y[k] == place.y);
    return found;
}

/* Its own start would flatter the arrivals, since those that start near the target would make most
 * of them. */
void director_restart_agent(struct director *director, struct batch *crowd, size_t agent)
{
    const struct targets *targets = &director->targets;
    int32_t *x = crowd->answer[0], *y = crowd->answer[1];
    struct area area = layout_area_at(director->layout, place_of(crowd, agent));
    for (int tries = 0; tries < TRIES_FOR_A_START; tries++) {
        struct place start =
            place_of(director->starts, random_below(&director->random, (uint32_t)crowd->count));
        if ((!area.size || layout_area_at(director->layout, start).first == area.first) &&
            !count_at(start, targets->count, targets->x, targets->y) &&
            !(director->rules.exclusive && count_at(start, crowd->count, x, y))) {
            x[agent] = start.x;
            y[agent] = start.y;
            return;
        }
    }
}

void director_handle_arrivals(struct director *director, struct batch *crowd)
{
    const int32_t *x = crowd->answer[0], *y = crowd->answer[1];
    if (director->rules.seeks && director->rules.renews)
        renew_goals(director, crowd);
    for (size_t k = 0; director->rules.targets_run && k < director->targets.count; k++) {
        struct place target = {director->targets.x[k], director->targets.y[k]};
        for (size_t agent = 0; agent < crowd->count; agent++)
            if (!((x[agent] ^ target.x) | (y[agent] ^ target.y)))
                director_restart_agent(director, crowd, agent);
    }
}
