/* What is measured of a crowd. */
#include <stdlib.h>

#include "workloads/crowds/crowds.h"
#include "workloads/crowds/starts.h"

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

bool crowd_score(struct trial *trial, double seconds, struct error *error)
{
    const struct cell_map *cells = cell_map_of(&trial->result.work, trial->cache, error);
    (void)seconds;
    return cells && trial_checksum(trial, &trial->result.checksum, error) &&
           measure_visits(trial, cells, error);
}
