#include "run/job.h"

#include <string.h>

#include "kinds/common/generate.h"
#include "run/crowd.h"
#include "run/recorded.h"
#include "support/corners.h"
#include "support/isolate.h"

_Static_assert(CORNERS_MAX == HM_MAX_CORNERS, "a job has room for any polygon that can be read");

/* In the world y is up, so a body's own y is flipped with it. */
static void set_footprint(hm_job *job, const struct bench_case *work, double resolution)
{
    struct corners corners;
    corners_parse(work->footprint, &corners, &(struct error){""});
    double across = corners.metres ? resolution : 1,
           down = work->units == UNITS_WORLD ? -across : across;
    job->footprint.count = (int32_t)corners.count;
    for (size_t k = 0; k < corners.count; k++) {
        job->footprint.x[k] = (float)(corners.x[k] / across);
        job->footprint.y[k] = (float)(corners.y[k] / down);
    }
}

static bool check_footprint(const struct bench_case *work, double resolution, struct error *error)
{
    hm_job job = case_job(work, resolution);
    const float *x = job.footprint.x, *y = job.footprint.y;
    float perimeter = 0;
    for (int32_t k = 0, count = job.footprint.count; k < count; k++) {
        if (fabsf(x[k]) > HM_MAX_SIDE || fabsf(y[k]) > HM_MAX_SIDE)
            return fail(error,
                        "--footprint: corner %d is beyond the limit of %d pixels from the origin",
                        k + 1, HM_MAX_SIDE);
        perimeter += hypotf(x[(k + 1) % count] - x[k], y[(k + 1) % count] - y[k]);
    }
    if (case_uses(work, SETTING_STEP) && perimeter > HM_MAX_MARCH * job.step)
        return fail(error, "--footprint: its outline has more samples than the limit of %d",
                    HM_MAX_MARCH);
    hm_polygon *polygon;
    hm_status status = hm_polygon_create((size_t)job.footprint.count, x, y, &polygon);
    hm_polygon_destroy(polygon);
    if (status == HM_NO_MEMORY)
        return fail_memory(error);
    return status == HM_OK ||
           fail(error,
                "--footprint: its edges cross or touch; give each corner once, in order around it");
}

static bool check_lengths(const struct bench_case *work, double resolution, struct error *error)
{
    double step = length_pixels(work->step, resolution);
    double reach = length_pixels(work->reach, resolution);
    double directions = case_uses(work, SETTING_SAMPLES) ? work->samples : 1;
    if (!(step >= HM_MIN_STEP && step <= HM_MAX_COORDINATE))
        return fail(error, "--step is %g pixels; the limits are 1/64 and 2^24", step);
    if (!((reach <= HM_MAX_REACH || isinf(work->reach.value)) && (float)reach > 0))
        return fail(error, "--reach is %g pixels; it must be above 0, up to the limit of %.0f",
                    reach, (double)HM_MAX_REACH);
    if (case_uses(work, SETTING_STEP) && case_uses(work, SETTING_REACH) &&
        directions * reach / step > HM_MAX_MARCH)
        return fail(error, "directions x reach / step is %.0f, above a march's limit of %d",
                    directions * reach / step, HM_MAX_MARCH);
    return !case_uses(work, SETTING_FOOTPRINT) || check_footprint(work, resolution, error);
}

static const hm_plugin *find_engine(const struct bench_case *work, struct error *error)
{
    if (work->plugin)
        return plugin_load(work->plugin, error);
    if (work->backend == BACKEND_PLAIN)
        return &plain_engine;
    if (work->recorded)
        return &recorded_engine;
    return case_is_library(work) ? &library_engine : &classic_engine;
}

bool case_check(const struct bench_case *work, struct error *error)
{
    if (!hm_backend_available(case_backend(work)))
        return fail(error,
                    "this CPU or build lacks the backend %s; `hitmask info` lists the others",
                    hm_backend_name(case_backend(work)));
    return find_engine(work, error) &&
           (work->step.metres || work->reach.metres || strchr(work->footprint, 'm') ||
            check_lengths(work, 0, error));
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
                  .policy = (hm_policy)work->policy,
                  .cell = work->cell,
                  .directions = work->directions ? 8 : 4,
                  .corners = (hm_corners)work->corners,
                  .exclusive = work->exclusive,
                  .seed = work->seed,
                  .backend = case_backend(work),
                  .index = case_uses(work, SETTING_INDEX) && work->index,
                  .beams = work->beams,
                  .fov = (float)(work->units == UNITS_WORLD ? -work->fov : work->fov),
                  .slides = work->slides,
                  .clearance = (float)length_pixels(work->clearance, resolution)};
    set_footprint(&job, work, resolution);
    return job;
}

const char *case_engine_name(const struct bench_case *work)
{
    hm_backend backend = case_backend(work);
    if (case_is_library(work))
        return hm_backend_name(backend == HM_BACKEND_AUTO ? hm_backend_best() : backend);
    const hm_plugin *engine = find_engine(work, &(struct error){""});
    return engine ? engine->name : work->plugin;
}

static struct session make_session(const struct bench_case *work, double resolution)
{
    return (struct session){.engine = find_engine(work, &(struct error){""}),
                            .kind = case_kind(work),
                            .job = case_job(work, resolution),
                            .name = intern(case_engine_name(work)),
                            .task = case_name(work),
                            .threads = work->threads};
}

static void ask_on_tiny_map(void *context)
{
    const struct bench_case *work = context;
    static const int32_t corner = 0;
    struct session probe = make_session(work, 1);
    probe.job.map = probe.job.sprite = generate_sprite();
    probe.job.targets = case_uses(work, SETTING_TARGET);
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
    static struct texts asked, declined, hung;
    const char *job = case_key(&work, PARTS_OF_WORK & ~(unsigned)PART_MAP);
    if (!texts_has(&hung, work.plugin) && texts_add_new(&asked, job)) {
        struct isolated_outcome outcome = isolate(ask_on_tiny_map, &work);
        if (json_is_true(json_array_get(outcome.reply, 0)))
            APPEND(&declined, job);
        if (outcome.ending == ISOLATED_HUNG)
            APPEND(&hung, work.plugin);
        json_decref(outcome.reply);
    }
    return texts_has(&declined, job);
}

static bool library_has_call(const struct bench_case *work)
{
    const struct kind *kind = case_kind(work);
    const bool has_ray_columns = kind->input_count == 4 && kind->inputs[2].role == COLUMN_DX;
    if (work->phase == PHASE_FACES)
        return work->method == HM_METHOD_EXACT && has_ray_columns;
    return work->phase != PHASE_SINGLES || kind->singles;
}

bool case_is_possible(const struct bench_case *work)
{
    if (work->phase == PHASE_REPAIR)
        return case_is_indexed(work);
    if (work->phase == PHASE_EDIT || case_calls_library(work))
        return case_is_library(work) && case_needs(work, NEEDS_MAP) && library_has_call(work);
    if (work->plugin)
        return !is_declined(*work);
    return work->phase != PHASE_BUILD || case_is_indexed(work) || case_uses(work, SETTING_TARGET);
}

bool case_make_session(const struct bench_case *work, const struct map *map,
                       struct session *session, struct error *error)
{
    double resolution = map ? map->frame.resolution : 0;
    if (!case_check(work, error) || !check_lengths(work, resolution, error))
        return false;
    *session = make_session(work, resolution);
    session->job.editable = case_edits(work) && engine_follows_edits(session->engine);
    if (map)
        session->job.map = map_picture(map);
    return true;
}

static bool aim(const struct bench_case *work, const struct map *map, struct session *session,
                struct error *error)
{
    struct cell_map cells;
    struct targets targets;
    if (!cell_map_create(&cells, map, work, error))
        return false;
    bool found = crowd_targets(work, &cells, &targets, error);
    cell_map_free(&cells);
    job_set_targets(&session->job, &targets);
    session->job_memory = targets.x;
    return found;
}

bool case_open_session(const struct bench_case *work, struct input_cache *cache,
                       struct session *session, struct error *error)
{
    const struct map *map;
    *session = (struct session){0};
    return case_check(work, error) && input_cache_map(cache, work, &map, error) &&
           case_make_session(work, map, session, error) &&
           (!case_uses(work, SETTING_SPRITE) ||
            input_cache_sprite(cache, work, &session->job.sprite, error)) &&
           (!case_uses(work, SETTING_TARGET) || aim(work, map, session, error)) &&
           (!work->recorded || recorded_read(work, map, session, error)) &&
           session_prepare(session, error);
}
