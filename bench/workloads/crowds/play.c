#include "workloads/crowds/play.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "workloads/crowds/crowds.h"

/* Other trials share the starts, so the agents walk in a batch of the trial's own. */
bool play_open(struct trial *trial, struct error *error)
{
    const struct bench_case *work = &trial->result.work;
    const struct batch *starts = &trial->rows->rows;
    struct play *play = trial->own = allocate(1, sizeof *play);
    struct director_rules rules = {0};
    trial->batch = &play->crowd;
    if (!batch_create(&play->crowd, starts->kind, starts->count, error))
        return false;
    if (work->recorded) {
        play->trace = trace_of(work, trial->cache, error);
        play->ticks = play->trace ? play->trace->ticks : 0;
        return play->trace;
    }
    play->ticks = (uint32_t)(!case_has_goals(work) ? CROWD_ROUND
                             : work->horizon       ? work->horizon
                                                   : work->ticks);
    if (case_is_played(work) && !((play->layout = layout_of(work, trial->cache, error)) &&
                                  director_rules_of(work, trial->cache, &rules, error)))
        return false;
    return director_open(&play->director, rules, play->layout, starts, &trial->session.job, error);
}

void play_close(struct trial *trial)
{
    struct play *play = trial->own;
    director_close(&play->director);
    batch_free(&play->crowd);
    free(play);
}

void play_resize(struct trial *trial)
{
    const struct play *play = trial->own;
    bool is_played = case_is_played(&trial->result.work);
    uint32_t ticks = is_played ? play->ticks : (uint32_t)trial->result.work.ticks;
    trial->is_long = is_played && trial->result.work.phase == PHASE_RUN;
    trial->batch->count = trial->batch_size;
    trial->cycle = ticks && !is_played ? (CROWD_ROUND - 1) / ticks + 1 : 1;
    trial->items *= ticks ? ticks : 1;
    trial->calls_scored = (double)play->ticks / (ticks ? ticks : CROWD_ROUND);
}

static struct snapshot snapshot_of(const struct trial *trial, uint32_t tick)
{
    const struct play *play = trial->own;
    if (play->trace)
        return trace_at(play->trace, tick);
    return (struct snapshot){play->crowd.answer[0], play->crowd.answer[1], play->director.goal_x,
                             play->director.goal_y, play->director.targets};
}

/* Puts the targets where they are by now in the job, whose own memory holds them. */
static void show_targets(struct trial *trial)
{
    struct play *play = trial->own;
    const struct targets *targets = &play->director.targets;
    int32_t *x = trial->session.job_memory, *y = x + (trial->session.job.target_y - x);
    memcpy(x, targets->x, targets->count * sizeof *x);
    memcpy(y, targets->y, targets->count * sizeof *y);
    play->paths_lag = false;
}

/* An engine that keeps a crowd finds its first paths on its first tick. */
static bool start(struct trial *trial, struct error *error)
{
    struct play *play = trial->own;
    director_start(&play->director, &play->crowd);
    if (!play->director.rules.targets_run)
        return true;
    show_targets(trial);
    return trial->session.job.agents || session_rebuild(&trial->session, error);
}

static bool move_crowd(struct trial *trial, uint64_t first_tick, uint32_t ticks,
                       struct error *error)
{
    const struct director *director = &((struct play *)trial->own)->director;
    struct call call = {.count = trial->batch_size,
                        .first_tick = first_tick,
                        .ticks = ticks,
                        .goal_x = director->goal_x,
                        .goal_y = director->goal_y};
    return !ticks || session_answer(&trial->session, trial->batch, &call, error);
}

/* Brings the crowd to a tick: its start for 0, and else a step on from the tick before. `judge` may
 * be NULL. */
static bool go_to(struct trial *trial, uint32_t tick, struct judge *judge, struct error *error)
{
    struct play *play = trial->own;
    uint32_t replan = (uint32_t)trial->result.work.replan;
    trial->next = 0;
    if (play->trace) {
        memcpy(play->crowd.answer[0], trace_at(play->trace, tick).x, 4 * play->crowd.count);
        memcpy(play->crowd.answer[1], trace_at(play->trace, tick).y, 4 * play->crowd.count);
        memset(play->crowd.answer[2], HM_NO_DIRECTION, play->crowd.count);
    } else if (!tick) {
        if (!start(trial, error))
            return false;
    } else {
        play->paths_lag |=
            replan && director_move_targets(&play->director, play->layout->graph.cells, tick);
        if (replan && play->paths_lag && tick % replan == 0) {
            show_targets(trial);
            if (!session_rebuild(&trial->session, error))
                return false;
        }
        if (!move_crowd(trial, tick - 1, 1, error))
            return false;
    }
    struct snapshot crowd = snapshot_of(trial, tick);
    if (judge)
        judge_moves(judge, &crowd);
    if (tick)
        director_handle_arrivals(&play->director, &play->crowd);
    if (judge)
        judge_new_trips(judge, &crowd);
    return true;
}

bool play_step(struct trial *trial, struct error *error)
{
    if (case_is_played(&trial->result.work)) {
        for (uint32_t tick = 0; tick <= ((struct play *)trial->own)->ticks; tick++)
            if (!go_to(trial, tick, NULL, error))
                return false;
        return true;
    }
    size_t number = trial->next;
    uint32_t ticks = (uint32_t)trial->result.work.ticks;
    trial->next = number + 1 < trial->cycle ? number + 1 : 0;
    return (number || start(trial, error)) && move_crowd(trial, number * ticks, ticks, error);
}

bool play_before_judge(struct trial *trial, struct judge *judge, struct error *error)
{
    const struct play *play = trial->own;
    const struct layout *layout = layout_of(&trial->result.work, trial->cache, error);
    struct snapshot crowd = snapshot_of(trial, 0);
    *judge = (struct judge){0};
    if (!layout || !judge_open(judge, &layout->graph, trial->batch_size, play->ticks,
                               crowd.goal_x || crowd.targets.count, error))
        return false;
    for (uint32_t tick = 0; tick <= play->ticks; tick++)
        if (!go_to(trial, tick, judge, error))
            return false;
    return judge_finish(judge, &crowd.targets, error);
}

bool play_write_trace(struct trial *trial, FILE *file, struct error *error)
{
    const struct bench_case *work = &trial->result.work;
    const struct cell_map *cells = cell_map_of(work, trial->cache, error);
    const struct snapshot crowd = snapshot_of(trial, 0);
    uint32_t ticks =
        case_is_played(work) ? ((struct play *)trial->own)->ticks : (uint32_t)work->ticks;
    fputs(crowd.goal_x ? "tick,agent,x,y,goal_x,goal_y\n" : "tick,agent,x,y\n", file);
    for (uint32_t tick = 0; tick <= ticks && !ferror(file); tick++) {
        if (!cells || !go_to(trial, tick, NULL, error))
            return false;
        for (size_t agent = 0; agent < trial->batch_size; agent++) {
            fprintf(file, "%" PRIu32 ",%zu,%" PRId32 ",%" PRId32, tick, agent,
                    crowd.x[agent] + cells->left, crowd.y[agent] + cells->top);
            if (crowd.goal_x)
                fprintf(file, ",%" PRId32 ",%" PRId32, crowd.goal_x[agent] + cells->left,
                        crowd.goal_y[agent] + cells->top);
            fputc('\n', file);
        }
    }
    return true;
}
