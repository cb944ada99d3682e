#include "workloads/crowds/play.h"

#include "workloads/crowds/crowds.h"

bool play_open(struct trial *trial, struct error *error)
{
    const struct bench_case *work = &trial->result.work;
    struct play *play = trial->own = allocate(1, sizeof *play);
    trial->batch = &play->director.crowd;
    play->ticks = (uint32_t)(!case_has_goals(work) ? CROWD_ROUND
                             : work->horizon       ? work->horizon
                                                   : work->ticks);
    play->trace = work->recorded ? roster_of(work, trial->cache, error) : NULL;
    if (play->trace)
        play->ticks = (uint32_t)(play->trace->count / play->trace->agents - 1);
    return director_open_case(&play->director, work, &trial->session, trial->cache, error);
}

void play_close(struct trial *trial)
{
    arena_free(trial->own);
    free(trial->own);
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

static void read_tick(struct play *play, uint32_t tick)
{
    const struct roster_row *rows = play->trace->items + tick * play->trace->agents;
    for (size_t agent = 0; agent < play->trace->agents; agent++) {
        put_agent(&play->director.crowd, agent, rows[agent].at);
        if (play->director.goal_x)
            director_set_goal(&play->director, agent, rows[agent].goal);
    }
}

/* Brings the crowd to a tick: its start for 0, and else a step on from the tick before. `judge` may
 * be NULL. */
static bool go_to(struct trial *trial, uint32_t tick, struct judge *judge, struct error *error)
{
    struct play *play = trial->own;
    struct director *director = &play->director;
    /* An engine that keeps a crowd finds its first paths on its first tick. */
    bool replans = director->replan && !trial->session.job.agents;
    trial->next = 0;
    if (play->trace)
        read_tick(play, tick);
    else if (!tick)
        director_start(director);
    else
        replans = director_move_targets(director, &director->cells->board, tick);
    if ((replans && !session_rebuild(&trial->session, error)) ||
        (tick && !play->trace && !move_crowd(trial, tick - 1, 1, error)))
        return false;
    if (judge)
        judge_moves(judge, &director->crowd);
    if (tick)
        director_handle_arrivals(director);
    if (judge)
        judge_new_journeys(judge, director);
    return true;
}

static bool play_through(struct trial *trial, struct judge *judge, struct error *error)
{
    for (uint32_t tick = 0; tick <= ((struct play *)trial->own)->ticks; tick++)
        if (!go_to(trial, tick, judge, error))
            return false;
    return true;
}

bool play_step(struct trial *trial, struct error *error)
{
    if (case_is_played(&trial->result.work))
        return play_through(trial, NULL, error);
    size_t number = trial->next;
    uint32_t ticks = (uint32_t)trial->result.work.ticks;
    trial->next = number + 1 < trial->cycle ? number + 1 : 0;
    if (!number)
        director_start(&((struct play *)trial->own)->director);
    return move_crowd(trial, number * ticks, ticks, error);
}

bool play_before_judge(struct trial *trial, struct judge *judge, struct error *error)
{
    const struct play *play = trial->own;
    const hm_job *job = &trial->session.job;
    return judge_open(judge, &play->director.cells->board, job, trial->batch_size, play->ticks,
                      play->director.goal_x || job->targets, error) &&
           play_through(trial, judge, error) && judge_finish(judge, error);
}

bool play_write_trace(struct trial *trial, FILE *file, struct error *error)
{
    const struct bench_case *work = &trial->result.work;
    const struct play *play = trial->own;
    const struct director *director = &play->director;
    struct place first = director->cells->first;
    uint32_t ticks = case_is_played(work) ? play->ticks : (uint32_t)work->ticks;
    fputs(director->goal_x ? "tick,agent,x,y,goal_x,goal_y\n" : "tick,agent,x,y\n", file);
    for (uint32_t tick = 0; tick <= ticks && !ferror(file); tick++) {
        if (!go_to(trial, tick, NULL, error))
            return false;
        for (size_t agent = 0; agent < trial->batch_size; agent++) {
            struct place at = place_of(&director->crowd, agent);
            fprintf(file, "%u,%zu,%d,%d", tick, agent, at.x + first.x, at.y + first.y);
            if (director->goal_x)
                fprintf(file, ",%d,%d", director->goal_x[agent] + first.x,
                        director->goal_y[agent] + first.y);
            fputc('\n', file);
        }
    }
    return true;
}
