/* Which of a grid's crowds are worth measuring, and at what sizes. */
#include "workloads/crowds/crowds.h"
#include "workloads/crowds/starts.h"

/* Played crowds get so many sizes, each half the last. The largest jams most maps. */
enum { SIZES = 5, MOST_AGENTS = 8000 };
#define MOST_DENSITY 0.9

/* On more cells than this, a goal for each agent takes too long to try unasked. */
enum { MOST_CELLS_FOR_OWN_GOALS = 1 << 17, TEAMS = 16 };

/* Where the user names no map and no size, played crowds get this map, which a few seconds can
 * fill. */
#define SMALL_MAP "maze:256"
#define SMALL_MAP_CELL 4

struct planning {
    struct cases cases;
    const struct grid *given;
    bool has_every_policy; /* so that there is no time for the scalar backend */
    struct input_cache cache;
};

static bool is_given(const struct planning *planning, const char *setting)
{
    return grid_has(planning->given, setting);
}

static bool has_rule(const struct planning *planning)
{
    return is_given(planning, "conflicts") || is_given(planning, "exclusive");
}

/* Unless the user asks for more, conflict rules are compared where crowds are played, routes where
 * they seek and yield, and directions where they are not played. */
static bool is_telling(const struct planning *planning, const struct bench_case *work)
{
    if (case_is_played(work) ? work->directions && !is_given(planning, "directions")
                             : work->conflicts != CONFLICTS_AUTO && !has_rule(planning))
        return false;
    return work->routes == HM_ROUTES_SHORTEST || is_given(planning, "routes") ||
           (case_seeks(work) && (has_rule(planning) || case_conflicts(work) == HM_CONFLICTS_YIELD));
}

/* Whether it is there only to be compared with what the user asked for. */
static bool is_extra(const struct planning *planning, const struct bench_case *work)
{
    bool is_usual_rule =
        case_conflicts(work) == (case_seeks(work) ? HM_CONFLICTS_YIELD : HM_CONFLICTS_PASS);
    return (case_seeks(work) && !is_given(planning, "policy")) ||
           (!is_usual_rule && !has_rule(planning)) ||
           (work->routes != HM_ROUTES_SHORTEST && !is_given(planning, "routes"));
}

/* Whether the map has room for its agents, and the memory for their goals. */
static bool fits(struct planning *planning, const struct bench_case *work)
{
    struct error error;
    const struct map *map;
    struct session session;
    return input_cache_rows(&planning->cache, work, &error) &&
           input_cache_map(&planning->cache, work, &map, &error) &&
           case_make_session(work, map, &session, &error) &&
           crowd_size_job(&session, work, &planning->cache, &error);
}

static void add_on_backend(struct planning *planning, struct bench_case work, int backend)
{
    work.backend = backend;
    if (case_settle(&work, &(struct error){""}) && (!case_seeks(&work) || fits(planning, &work)))
        cases_add(&planning->cases, &work);
}

/* Beside the library go the textbook's PIBT, and for a crowd that is not played, the classic loop.
 */
static void add_with_references(struct planning *planning, const struct bench_case *work)
{
    if (is_extra(planning, work) && !fits(planning, work))
        return;
    cases_add(&planning->cases, work);
    if (!case_is_library(work))
        return;
    if (case_seeks(work) && case_conflicts(work) == HM_CONFLICTS_YIELD)
        add_on_backend(planning, *work, BACKEND_PLAIN);
    if (!case_is_played(work) && !planning->has_every_policy)
        add_on_backend(planning, *work, BACKEND_OF(HM_BACKEND_SCALAR));
    if (!case_is_played(work))
        add_on_backend(planning, *work, BACKEND_CLASSIC);
}

static int to_two_digits(double number)
{
    double unit = pow(10, fmax(0, floor(log10(number)) - 1));
    return (int)(ceil(number / unit - 0.5) * unit);
}

/* A map that cannot be read is reported when its cases run. */
static void add_sizes(struct planning *planning, struct bench_case work)
{
    bool is_sized = is_given(planning, "agents") || work.input;
    if (work.input && !is_given(planning, "agents"))
        work.agents = 0;
    if (case_is_played(&work) && !is_sized && !is_given(planning, "map") && !work.targets &&
        !is_given(planning, "cell") && work.clearance.value == 0) {
        work.map = intern(SMALL_MAP);
        work.cell = SMALL_MAP_CELL;
    }
    bool crowds_map = case_is_played(&work) || case_conflicts(&work) != HM_CONFLICTS_PASS;
    struct error later;
    struct cell_map *cells = crowds_map ? cell_map_of(&work, &planning->cache, &later) : NULL;
    const struct area *area = cells && cell_map_find_areas(cells, &later) ? cells->largest : NULL;
    if (area && case_seeks(&work) && !is_given(planning, "goals") &&
        !(is_sized && is_given(planning, "policy")) &&
        board_cells(&cells->board) > MOST_CELLS_FOR_OWN_GOALS)
        work.goals = (int)fmin(TEAMS, area->size);
    if (!area || is_sized) {
        add_with_references(planning, &work);
        return;
    }
    double most = fmin(MOST_DENSITY * area->size, MOST_AGENTS);
    for (int halvings = SIZES; halvings-- > 0;) {
        work.agents = to_two_digits(fmax(1, ldexp(most, -halvings)));
        add_with_references(planning, &work);
    }
}

void crowd_plan(struct cases *cases, const struct grid *given)
{
    struct planning planning = {.given = given};
    struct cases crowds = {0};
    FOR_EACH (work, cases) {
        planning.has_every_policy |= case_seeks(work) && !is_given(&planning, "policy");
        if (case_workload(work) != &crowds_workload)
            cases_add(&planning.cases, work);
        else if (is_telling(&planning, work))
            APPEND(&crowds, *work);
    }
    if (!crowds.count) {
        cases_free(&planning.cases);
        return;
    }
    struct case_groups maps = cases_group(&crowds, PART_MAP);
    FOR_EACH (map, &maps) {
        FOR_EACH (place, map)
            add_sizes(&planning, crowds.items[*place]);
        input_cache_clear(&planning.cache);
    }
    cases_free(cases);
    *cases = planning.cases;
}
