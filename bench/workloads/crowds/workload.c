/* Crowds: their jobs, and the workload that their parts make. */
#include "support/words.h"
#include "workloads/crowds/crowds.h"
#include "workloads/crowds/play.h"

void job_choose_kind(hm_job *job)
{
    job->exclusive = job->conflicts != HM_CONFLICTS_PASS;
    if (job->policy == HM_POLICY_SEEK || job->conflicts == HM_CONFLICTS_YIELD ||
        job->routes != HM_ROUTES_SHORTEST) {
        job->kind = agents_kind.other_job_name;
        job->agents = job->goals = 1;
    }
}

static void fill_job(hm_job *job, const struct bench_case *work, double resolution)
{
    job->policy = case_seeks(work) ? HM_POLICY_SEEK : (hm_policy)work->policy;
    job->cell = work->cell;
    job->directions = work->directions ? 8 : 4;
    job->corners = (hm_corners)work->corners;
    job->clearance = (float)length_pixels(work->clearance, resolution);
    job->targets = job->policy == HM_POLICY_CHASE;
    job->conflicts = case_conflicts(work);
    job->routes = (hm_routes)work->routes;
    job_choose_kind(job);
}

static bool check_memory(const hm_job *job, const struct bench_case *work, size_t cells,
                         struct error *error)
{
    uint64_t limit = usable_memory() / 2;
    uint64_t bytes = case_is_library(work) ? grid_crowd_memory(job)
                                           : (uint64_t)job->goals * cells * sizeof(uint32_t);
    return work->plugin || bytes <= limit ||
           fail(
               error,
               "%s: the paths to %s goals would take %s on %s, over the limit of %s, which is half "
               "the memory; share fewer with --goals N, or use larger cells",
               work->map, spell_count((double)job->goals), spell_bytes((double)bytes),
               case_engine_name(work), spell_bytes((double)limit));
}

bool crowd_size_job(struct session *session, const struct bench_case *work,
                    struct input_cache *cache, struct error *error)
{
    hm_job *job = &session->job;
    if (!job->agents && !job->exclusive && !case_calls_library(work))
        session->threads = work->threads;
    if (!job->agents)
        return true;
    const struct row_set *starts = input_cache_rows(cache, work, error);
    if (!starts)
        return false;
    job->agents = starts->rows.count;
    if (!case_seeks(work))
        return true;
    const struct cell_map *cells = cell_map_of(work, cache, error);
    const struct roster *roster = roster_of(work, cache, error);
    if (!cells || !roster)
        return false;
    job->goals = roster->goal_count;
    if (!roster->has_goals || roster_renews(roster, work))
        job->goals += work->goals ? (size_t)work->goals : board_cells(&cells->board);
    job->goals = job->goals < job->agents ? job->goals : job->agents;
    return check_memory(job, work, board_cells(&cells->board), error);
}

static bool complete_job(struct session *session, const struct bench_case *work,
                         struct input_cache *cache, struct error *error)
{
    return crowd_size_job(session, work, cache, error) &&
           crowd_find_targets(session, work, cache, error);
}

/* The rows are the agents' starts. */
static bool make_rows(struct row_set *set, const struct bench_case *work, struct input_cache *cache,
                      struct error *error)
{
    if (!work->input)
        return crowd_draw(work, cache, &set->rows, error);
    const struct roster *roster = roster_of(work, cache, error);
    if (!roster || !batch_resize(&set->rows, roster->agents, error))
        return false;
    for (size_t agent = 0; agent < roster->agents; agent++)
        put_agent(&set->rows, agent, roster->items[agent].at);
    return true;
}

static const struct metric *ranking(const struct result *row)
{
    (void)row;
    return &crowd_metrics[ARRIVALS];
}

const struct workload crowds_workload = {
    .settings = crowd_settings,
    METRICS(crowd_metrics),
    .settle = crowd_settle,
    .fill_job = fill_job,
    .complete_job = complete_job,
    .make_rows = make_rows,
    .open = play_open,
    .close = play_close,
    .resize = play_resize,
    .step = play_step,
    .write_trace = play_write_trace,
    .score = crowd_score,
    .fault = crowd_fault,
    .plan = crowd_plan,
    .checks = &crowd_checks,
    .ranking = ranking,
    .growth = &crowd_growth,
    .illustrate = crowd_illustrate,
};
