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

struct footprints {
    uint8_t *cells;
    size_t width, height;
};

static bool leave_footprints(void *context, uint64_t tick, const struct batch *crowd)
{
    const struct footprints *prints = context;
    const int32_t *x = crowd->answer[0], *y = crowd->answer[1];
    (void)tick;
    for (size_t agent = 0; agent < crowd->count; agent++) /* a plug-in's agents may be anywhere */
        if ((size_t)x[agent] < prints->width && (size_t)y[agent] < prints->height)
            prints->cells[(size_t)y[agent] * prints->width + (size_t)x[agent]] = 1;
    return true;
}

static bool measure_visits(struct trial *trial, const struct cell_map *cells, struct error *error)
{
    size_t area = picture_area(cells->picture), visited = 0;
    struct footprints prints = {calloc(area, 1), (size_t)cells->picture.width,
                                (size_t)cells->picture.height};
    if (!prints.cells)
        return fail_memory(error);
    bool walked = crowd_walk(trial, CROWD_ROUND, leave_footprints, &prints, error);
    for (size_t k = 0; k < area; k++)
        visited += prints.cells[k];
    trial->result.score.figures[VISITED] = (double)visited / (double)cells->free_count;
    free(prints.cells);
    return walked;
}

/* How near each agent has come to its goal, by the classic loops' shortest paths. */
struct approaches {
    const struct board *board;
    struct approach {
        double least;  /* the shortest path that it has had left */
        uint64_t tick; /* when it first had that */
    } * items;
};

static bool note_approaches(void *context, uint64_t tick, const struct batch *crowd)
{
    const struct approaches *approaches = context;
    const struct board *board = approaches->board;
    const int32_t *x = crowd->answer[0], *y = crowd->answer[1];
    for (size_t agent = 0; agent < crowd->count; agent++) {
        double left = board_has(board, x[agent], y[agent])
                          ? board->lengths[y[agent] * board->width + x[agent]]
                          : (double)INFINITY;
        if (tick == 0 || left < approaches->items[agent].least)
            approaches->items[agent] = (struct approach){left, tick};
    }
    return true;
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
    struct approaches approaches = {
        input_cache_get(trial->cache, &type, key, &trial->session.job, error),
        calloc(trial->batch_size, sizeof(struct approach))};
    bool walked = approaches.board && (approaches.items || fail_memory(error)) &&
                  crowd_walk(trial, CROWD_HORIZON, note_approaches, &approaches, error);
    size_t stalled = 0;
    for (size_t agent = 0; walked && agent < trial->batch_size; agent++)
        stalled += approaches.items[agent].least > 0 &&
                   approaches.items[agent].tick <= CROWD_HORIZON - STALL_TICKS;
    trial->result.score.figures[STALLED] = (double)stalled / (double)trial->batch_size;
    free(approaches.items);
    return walked;
}

bool crowd_score(struct trial *trial, double seconds, struct error *error)
{
    const struct cell_map *cells = cell_map_of(&trial->result.work, trial->cache, error);
    (void)seconds;
    return cells && trial_checksum(trial, &trial->result.checksum, error) &&
           measure_visits(trial, cells, error) &&
           (!trial->session.job.targets || measure_stalls(trial, error));
}
