#include "engines/job.h"

#include "model/picture.h"
#include "support/isolate.h"

static bool check_limits(const struct bench_case *work, double resolution, struct error *error)
{
    return !case_workload(work)->check || case_workload(work)->check(work, resolution, error);
}

static const hm_plugin *find_engine(const struct bench_case *work, struct error *error)
{
    if (work->plugin)
        return plugin_load(work->plugin, error);
    if (work->backend == BACKEND_PLAIN && !case_kind(work)->plain_is_classic)
        return &plain_engine;
    if (work->recorded)
        return &recorded_engine;
    return case_is_library(work) ? library_engine_in((enum phase)work->phase) : &classic_engine;
}

bool case_check(const struct bench_case *work, struct error *error)
{
    if (!hm_backend_available(case_backend(work)))
        return fail(error,
                    "this CPU or build lacks the backend %s; `hitmask info` lists the others",
                    hm_backend_name(case_backend(work)));
    return find_engine(work, error) && check_limits(work, 0, error);
}

hm_job case_job(const struct bench_case *work, double resolution)
{
    const struct kind *kind = case_kind(work);
    hm_job job = {.size = sizeof(hm_job),
                  .kind = kind->name,
                  .shape = kind_shape(kind),
                  .outside = (hm_fill)work->outside,
                  .method = (hm_method)work->method,
                  .samples = work->samples,
                  .step = (float)length_pixels(work->step, resolution),
                  .reach = (float)length_pixels(work->reach, resolution),
                  .seed = work->seed,
                  .backend = case_backend(work),
                  .index = case_uses(work, &index_setting) && work->index};
    if (kind->workload->fill_job)
        kind->workload->fill_job(&job, work, resolution);
    return job;
}

const char *case_engine_name(const struct bench_case *work)
{
    hm_backend backend = case_backend(work);
    if (case_is_library(work))
        return hm_backend_name(backend == HM_BACKEND_AUTO ? hm_backend_best() : backend);
    if (work->backend == BACKEND_PLAIN)
        return plain_engine.name;
    const hm_plugin *engine = find_engine(work, &(struct error){""});
    return engine ? engine->name : work->plugin;
}

static struct session make_session(const struct bench_case *work, double resolution)
{
    bool is_shared = case_workload(work)->row_by_row && !case_calls_library(work);
    return (struct session){.engine = find_engine(work, &(struct error){""}),
                            .kind = case_kind(work),
                            .job = case_job(work, resolution),
                            .name = intern(case_engine_name(work)),
                            .task = case_name(work),
                            .threads = is_shared ? work->threads : 1};
}

static void ask_on_tiny_map(void *context)
{
    const struct bench_case *work = context;
    static const int32_t corner = 0;
    struct session probe = make_session(work, 1);
    probe.job.map = probe.job.sprite = default_sprite();
    probe.job.target_x = probe.job.target_y = &corner;
    isolated_suspect(0);
    if (probe.engine)
        session_prepare(&probe, &(struct error){""});
    session_close(&probe);
    isolated_clear();
    isolated_reply(json_pack("[b]", session_was_declined(&probe)));
}

/* A plug-in that crashes or hangs has not declined, so that the fault is reported with its case. */
static bool is_declined(struct bench_case work)
{
    static struct texts taken, declined, hung;
    const char *job = case_key(&work, PARTS_OF_WORK & ~(unsigned)PART_MAP);
    if (!texts_has(&hung, work.plugin) && !texts_has(&taken, job) && !texts_has(&declined, job)) {
        struct isolated_outcome outcome = isolate(ask_on_tiny_map, &work);
        struct texts *list = json_is_true(json_array_get(outcome.reply, 0)) ? &declined : &taken;
        APPEND_OWNED(list, job);
        if (outcome.hung)
            APPEND_OWNED(&hung, work.plugin);
        json_decref(outcome.reply);
    }
    return texts_has(&declined, job);
}

bool case_is_possible(const struct bench_case *work)
{
    if (work->phase == PHASE_REPAIR)
        return case_is_indexed(work);
    if (work->phase == PHASE_EDIT || case_calls_library(work))
        return case_is_library(work) && case_needs(work, NEEDS_MAP) &&
               (work->phase != PHASE_FACES ||
                (case_kind(work)->faces && work->method == HM_METHOD_EXACT)) &&
               (work->phase != PHASE_SINGLES || case_kind(work)->singles);
    if (work->plugin)
        return !is_declined(*work);
    return work->phase != PHASE_BUILD || case_is_indexed(work) || case_job(work, 1).targets;
}

bool case_make_session(const struct bench_case *work, const struct map *map,
                       struct session *session, struct error *error)
{
    double resolution = map ? map->frame.resolution : 0;
    if (!case_check(work, error) || !check_limits(work, resolution, error))
        return false;
    *session = make_session(work, resolution);
    session->job.editable = case_edits(work) && engine_follows_edits(session->engine);
    if (map)
        session->job.map = map_picture(map);
    return true;
}

bool case_open_session(const struct bench_case *work, struct input_cache *cache, void *shared,
                       struct session *session, struct error *error)
{
    const struct map *map;
    *session = (struct session){0};
    /* Such a case can come from a stored file, or with a plug-in of the gate's. */
    if (case_calls_library(work) && !case_is_possible(work)) {
        session->status = HM_UNSUPPORTED;
        return fail(error, "only the library has the phase %s, and only for some kinds",
                    case_text(work, &phase_setting));
    }
    if (!case_check(work, error) || !input_cache_map(cache, work, &map, error) ||
        !case_make_session(work, map, session, error))
        return false;
    session->job.shared = shared;
    return (!case_workload(work)->complete_job ||
            case_workload(work)->complete_job(session, work, cache, error)) &&
           (!work->recorded || !case_workload(work)->row_by_row ||
            recorded_read(work, map, session, error)) &&
           session_prepare(session, error);
}
