/* What is measured of a crowd. */
#include <stdlib.h>

#include "workloads/crowds/board.h"
#include "workloads/crowds/crowds.h"
#include "workloads/crowds/starts.h"

#define STALL_TICKS 100

static double count_agents(const struct result *row)
{
    return row->rows;
}

static double steps_per_second(const struct result *row)
{
    return row->work.phase == PHASE_RUN ? 1e9 / row->ns : (double)NAN;
}

/* clang-format off */
const struct metric crowd_metrics[CROWD_METRIC_COUNT] = {
    [AGENT_COUNT] = {"agents", UNIT_COUNT, .derive = count_agents},
    [STEPS_PER_SECOND] = {"steps_per_second", UNIT_MILLIONS, HIGHER_IS_BETTER, .derive = steps_per_second,
                          .title = "million agent steps a second", .heading = "M steps/s"},
    [VISITED] = {"visited", UNIT_SHARE, .title = "visited", .heading = "visited",
                 .meaning = "Visited is the share of free cells that a crowd reaches in 256 ticks."},
    [STALLED] = {"stalled", UNIT_SHARE, LOWER_IS_BETTER, ALWAYS_GATED, .title = "stalled", .heading = "stalled",
                 .meaning = "Stalled is the share of agents that are short of their goal after 1,000 ticks, and have come no nearer in the last 100."},
};
/* clang-format on */

static bool measure_visits(struct trial *trial, const struct cell_map *cells, struct error *error)
{
    size_t width = (size_t)cells->picture.width, height = (size_t)cells->picture.height;
    const int32_t *x = trial->batch->answer[0], *y = trial->batch->answer[1];
    uint8_t *seen = calloc(width, height);
    if (!seen)
        return fail_memory(error);
    uint64_t tick = 0;
    for (; tick <= CROWD_ROUND && crowd_go_to(trial, tick, error); tick++)
        for (size_t agent = 0, count = trial->batch_size; agent < count; agent++)
            if ((size_t)x[agent] < width && (size_t)y[agent] < height) /* a plug-in's may not be */
                seen[(size_t)y[agent] * width + (size_t)x[agent]] = 1;
    size_t visited = 0;
    for (size_t k = 0; k < width * height; k++)
        visited += seen[k];
    trial->result.score.figures[VISITED] = (double)visited / (double)cells->free_count;
    free(seen);
    return tick > CROWD_ROUND;
}

/* How near an agent has come to its goal, by the classic loops' shortest paths. */
struct approach {
    double least;  /* the shortest path that it has had left */
    uint64_t tick; /* when it first had that */
};

static void note_approaches(struct approach *approaches, const struct board *board, uint64_t tick,
                            const struct batch *crowd)
{
    const int32_t *x = crowd->answer[0], *y = crowd->answer[1];
    for (size_t agent = 0; agent < crowd->count; agent++) {
        double left = board_has(board, x[agent], y[agent])
                          ? board->lengths[y[agent] * board->width + x[agent]]
                          : (double)INFINITY;
        if (tick == 0 || left < approaches[agent].least)
            approaches[agent] = (struct approach){left, tick};
    }
}

static bool make_board(void *board, const void *job, struct input_cache *cache, struct error *error)
{
    (void)cache;
    return board_build(board, job, ((const hm_job *)job)->map) == HM_OK || fail_memory(error);
}

static void release_board(void *board)
{
    board_free(board);
}

static bool measure_stalls(struct trial *trial, struct error *error)
{
    static const struct cached_type type = {sizeof(struct board), make_board, release_board};
    struct bench_case any_size = trial->result.work;
    any_size.agents = default_case()->agents;
    const char *key = case_key(&any_size, PART_MAP | PART_ROWS | PART_QUESTION | PART_METHOD);
    const struct board *board =
        input_cache_get(trial->cache, &type, key, &trial->session.job, error);
    struct approach *approaches = board ? calloc(trial->batch_size, sizeof *approaches) : NULL;
    if (!approaches)
        return board && fail_memory(error);
    uint64_t tick = 0;
    for (; tick <= CROWD_HORIZON && crowd_go_to(trial, tick, error); tick++)
        note_approaches(approaches, board, tick, trial->batch);
    size_t stalled = 0;
    for (size_t agent = 0; agent < trial->batch_size; agent++)
        stalled +=
            approaches[agent].least > 0 && approaches[agent].tick <= CROWD_HORIZON - STALL_TICKS;
    trial->result.score.figures[STALLED] = (double)stalled / (double)trial->batch_size;
    free(approaches);
    return tick > CROWD_HORIZON;
}

bool crowd_score(struct trial *trial, double seconds, struct error *error)
{
    const struct cell_map *cells = cell_map_of(&trial->result.work, trial->cache, error);
    (void)seconds;
    return cells && trial_checksum(trial, &trial->result.checksum, error) &&
           measure_visits(trial, cells, error) &&
           (!trial->session.job.targets || measure_stalls(trial, error));
}
