/* What is measured of a crowd. */
#include "support/words.h"
#include "workloads/crowds/crowds.h"
#include "workloads/crowds/play.h"

#define PICTURE_SIDE 360 /* dots */

static double count_agents(const struct result *row)
{
    return row->rows;
}

static double ms_per_tick(const struct result *row)
{
    return row->work.phase == PHASE_RUN ? row->ns * row->rows / 1e6 : (double)NAN;
}

/* A played crowd has none, since its time goes on paths too, and a step that stands earns nothing.
 */
static double steps_per_second(const struct result *row)
{
    return row->work.phase == PHASE_RUN && !case_is_played(&row->work) ? 1e9 / row->ns
                                                                       : (double)NAN;
}

/* clang-format off */
const struct metric crowd_metrics[CROWD_METRIC_COUNT] = {
    [AGENT_COUNT] = {"agents", UNIT_COUNT, .derive = count_agents},
    [STEPS_PER_SECOND] = {"steps_per_second", UNIT_NUMBER, HIGHER_IS_BETTER, .derive = steps_per_second},
    [MS_PER_TICK] = {"ms_per_tick", UNIT_MILLISECONDS, LOWER_IS_BETTER, .derive = ms_per_tick, .title = "ms a tick", .heading = "ms/tick",
                     .budget = &budget_ms_setting,
                     .meaning = "A tick's time is the mean. Where agents seek, or chase a target that runs, it includes finding their paths."},
    [ARRIVALS] = {"arrivals_per_tick", UNIT_NUMBER, HIGHER_IS_BETTER, ALWAYS_GATED, .title = "arrivals a tick", .heading = "arrivals/tick"},
    [DETOUR] = {"detour", UNIT_NUMBER, .title = "detour", .heading = "detour",
                .meaning = "Detour is the ticks that arrivals took, over their shortest paths' steps."},
    [STALLED] = {"stalled", UNIT_SHARE, LOWER_IS_BETTER, ALWAYS_GATED, .title = "stalled", .heading = "stalled",
                 .meaning = "Stalled is the share of agents that end short of their goal, and came no nearer in the last 100 ticks."},
    [STANDING] = {"standing", UNIT_SHARE, .title = "standing", .heading = "standing", .only_if_any = true,
                  .meaning = "Standing is the share of agents' ticks in which they had not arrived and did not move."},
    [VISITED] = {"visited", UNIT_SHARE, .title = "visited", .heading = "visited",
                 .meaning = "Visited is the share of free cells that a crowd with no goals reaches in 256 ticks."},
    [COLLISIONS] = {"collisions", UNIT_COUNT, .title = "collisions", .heading = "collisions",
                    .meaning = "Collisions count each time that two agents share a cell, change places or cross."},
    [UNREACHABLE] = {"unreachable", UNIT_COUNT, .heading = "unreachable", .only_if_any = true},
    [BREACHES] = {"breaches", UNIT_COUNT, .heading = "breaches", .only_if_any = true},
};
/* clang-format on */

static double share_visited(const struct judge *judge, const struct cell_map *cells)
{
    size_t visited = 0;
    for (size_t k = 0; k < board_cells(&cells->board); k++)
        visited += judge->visits[k] > 0;
    return (double)visited / (double)cells->free_count;
}

static void fill_figures(double *figures, const struct judge *judge, const struct cell_map *cells)
{
    double agents = (double)judge->count, ticks = judge->ticks;
    figures[COLLISIONS] = (double)judge->collisions;
    figures[BREACHES] = (double)judge->breach.count;
    figures[STANDING] = (double)judge->stays / agents / ticks;
    if (!judge->has_goals) {
        figures[VISITED] = judge->ticks == CROWD_ROUND ? share_visited(judge, cells) : (double)NAN;
        return;
    }
    figures[ARRIVALS] = (double)judge->arrivals / ticks;
    figures[DETOUR] = (double)judge->journey_ticks / (double)judge->journey_steps;
    figures[STALLED] = judge->ticks >= STALL_TICKS ? (double)judge->stalled / agents : (double)NAN;
    figures[UNREACHABLE] = (double)judge->unreachable;
}

static void warn_of_breach(const struct trial *trial, struct breach breach)
{
    const struct play *play = trial->own;
    const struct roster_row *rows = play->trace ? play->trace->items : NULL;
    struct place first = play->director.cells->first;
    warning("%s: on tick %lld, agent %lld goes from %d,%d to %d,%d, %s",
            rows ? input_name(trial->result.work.input) : trial->result.name,
            (long long)breach.tick + (rows ? rows->tick : 0),
            rows ? rows[breach.agent].agent : (long long)breach.agent, breach.from.x + first.x,
            breach.from.y + first.y, breach.to.x + first.x, breach.to.y + first.y, breach.what);
}

bool crowd_score(struct trial *trial, double seconds, struct error *error)
{
    struct result *row = &trial->result;
    SCOPED(judge_close) struct judge judge = {0};
    (void)seconds;
    if (!play_before_judge(trial, &judge, error))
        return false;
    fill_figures(row->score.figures, &judge, ((struct play *)trial->own)->director.cells);
    row->checksum = batch_checksum(trial->batch, 0);
    if (judge.breach.count)
        warn_of_breach(trial, judge.breach);
    /* The run that was judged is a played crowd's one step. */
    return case_is_played(&row->work) || trial_checksum(trial, &row->checksum, error);
}

const char *crowd_fault(const struct result *row)
{
    double breaches = row->score.figures[BREACHES];
    return breaches > 0 ? textf("%s move%s illegal or collide%s", spell_count(breaches),
                                breaches > 1 ? "s are" : " is", breaches > 1 ? "" : "s")
                        : NULL;
}

static void shade(struct raster *shades, struct place place, enum shade strength)
{
    uint8_t *dot = raster_at(shades, place.x, place.y);
    if (dot && *dot < strength)
        *dot = (uint8_t)strength;
}

/* Paths are shaded by their visits. With goals, a cell is shaded by the share of the ticks in which
 * an agent waited on it: 2%, 10% and 40%. */
static void draw(struct raster *shades, const struct judge *judge)
{
    const double visits[] = {1, 8, 64}, waits[] = {0.02, 0.1, 0.4};
    for (int32_t cell = 0; cell < (int32_t)board_cells(judge->board); cell++) {
        enum shade strength = SHADE_NONE;
        for (size_t k = 0; k < COUNT_OF(visits); k++)
            strength +=
                judge->visits[cell] >= (judge->has_goals ? waits[k] * judge->ticks : visits[k]);
        shade(shades, board_place(judge->board, cell), strength);
    }
    for (size_t agent = 0; agent < judge->count; agent++)
        if (judge->travellers[agent].is_stalled)
            shade(shades, judge->travellers[agent].at, SHADE_ALARM);
}

void crowd_illustrate(struct illustration *illustration, const struct map *map, struct trial *trial)
{
    SCOPED(judge_close) struct judge judge = {0};
    struct error error;
    (void)map;
    if (trial && play_before_judge(trial, &judge, &error)) {
        illustration->cell = trial->result.work.cell;
        illustration->shades = raster_create(picture_box(judge.board->cells), PICTURE_SIDE);
        draw(&illustration->shades, &judge);
    } else if (trial) {
        illustration->not_replayed = intern(error.message);
    }
}
