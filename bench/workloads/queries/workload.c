/* Queries that are answered row by row: their set-up, and the workload that its parts make. */
#include <string.h>

#include "model/picture.h"
#include "support/corners.h"
#include "workloads/common/generate.h"
#include "workloads/kinds.h"
#include "workloads/queries/queries.h"

_Static_assert(CORNERS_MAX == HM_MAX_CORNERS, "a job has room for any polygon that can be read");

/* In the world y is up, so a body's own y is flipped with it. */
static void read_points(const char *text, const struct bench_case *work, double resolution,
                        hm_body_points *points)
{
    struct corners corners;
    corners_parse(text, &corners, &(struct error){""});
    double across = corners.metres ? resolution : 1,
           down = work->units == UNITS_WORLD ? -across : across;
    points->count = (int32_t)corners.count;
    for (size_t k = 0; k < corners.count; k++) {
        points->x[k] = (float)(corners.x[k] / across);
        points->y[k] = (float)(corners.y[k] / down);
    }
}

static bool check_extent(const hm_body_points *points, const char *what, struct error *error)
{
    for (int32_t k = 0; k < points->count; k++)
        if (fabsf(points->x[k]) > HM_MAX_SIDE || fabsf(points->y[k]) > HM_MAX_SIDE)
            return fail(error, "%s %d is beyond the limit of %d pixels from the origin", what,
                        k + 1, HM_MAX_SIDE);
    return true;
}

static bool check_footprint(const struct bench_case *work, double resolution, struct error *error)
{
    hm_job job = case_job(work, resolution);
    const float *x = job.footprint.x, *y = job.footprint.y;
    if (!check_extent(&job.footprint, "--footprint: corner", error) ||
        !check_extent(&job.points, "--points: point", error))
        return false;
    float perimeter = 0;
    for (int32_t k = 0, count = job.footprint.count; k < count; k++)
        perimeter += hypotf(x[(k + 1) % count] - x[k], y[(k + 1) % count] - y[k]);
    if (case_uses(work, &step_setting) && perimeter > HM_MAX_MARCH * job.step)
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
    if (resolution == 0 &&
        (work->step.metres || work->reach.metres || strchr(work->footprint, 'm') ||
         (work->points && strchr(work->points, 'm'))))
        return true;
    double step = length_pixels(work->step, resolution);
    double reach = length_pixels(work->reach, resolution);
    double directions = case_uses(work, &samples_setting) ? work->samples : 1;
    if (!(step >= HM_MIN_STEP && step <= HM_MAX_COORDINATE))
        return fail(error, "--step is %g pixels; the limits are 1/64 and 2^24", step);
    if (!((reach <= HM_MAX_REACH || isinf(work->reach.value)) && (float)reach > 0))
        return fail(error, "--reach is %g pixels; it must be above 0, up to the limit of %.0f",
                    reach, (double)HM_MAX_REACH);
    if (case_uses(work, &step_setting) && case_uses(work, &reach_setting) &&
        directions * reach / step > HM_MAX_MARCH)
        return fail(error, "directions x reach / step is %.0f, above a march's limit of %d",
                    directions * reach / step, HM_MAX_MARCH);
    return !case_needs(work, NEEDS_FOOTPRINT) || check_footprint(work, resolution, error);
}

static void fill_job(hm_job *job, const struct bench_case *work, double resolution)
{
    job->beams = work->beams;
    job->fov = (float)(work->units == UNITS_WORLD ? -work->fov : work->fov);
    job->slides = work->slides;
    job->climb = work->climb;
    if (case_needs(work, NEEDS_FOOTPRINT))
        read_points(work->footprint, work, resolution, &job->footprint);
    if (work->points)
        read_points(work->points, work, resolution, &job->points);
}

static bool add_platforms(struct session *session, struct bench_case work,
                          struct input_cache *cache, struct error *error)
{
    const struct map *map, *platforms;
    if (!input_cache_map(cache, &work, &map, error))
        return false;
    work.map = work.platforms;
    work.layer = work.platform_layer ? work.platform_layer : work.layer;
    work.where = work.platform_where ? work.platform_where : work.where;
    if (!input_cache_map(cache, &work, &platforms, error))
        return false;
    session->job.platforms = map_picture(platforms);
    return (platforms->width == map->width && platforms->height == map->height &&
            platforms->frame.left == map->frame.left && platforms->frame.top == map->frame.top) ||
           fail(error,
                "--platforms must cover the same pixels as the map: it has %d x %d from %d,%d, and "
                "the map %d x %d from %d,%d",
                platforms->width, platforms->height, platforms->frame.left, platforms->frame.top,
                map->width, map->height, map->frame.left, map->frame.top);
}

static bool add_pictures(struct session *session, const struct bench_case *work,
                         struct input_cache *cache, struct error *error)
{
    if (work->platforms)
        return add_platforms(session, *work, cache, error);
    const struct map *own = work->sprite ? input_cache_sprite(cache, work, error) : NULL;
    if (case_needs(work, NEEDS_SPRITE))
        session->job.sprite = own ? map_picture(own) : default_sprite();
    return own || !work->sprite;
}

static size_t count_batches(const struct bench_case *work, const struct map *map)
{
    const struct kind *kind = case_kind(work);
    size_t queries = (size_t)work->queries;
    /* Enough rows that a branch predictor cannot learn them, and that between them they touch
     * most of the cache lines of a map's index. */
    size_t rows = 4096;
    if (kind->needs & NEEDS_MAP) {
        size_t lines = (size_t)map->width * (size_t)map->height / 32;
        rows = lines < 1 << 16 ? 1 << 16 : lines > 1 << 22 ? 1 << 22 : lines;
    }
    hm_job job = case_job(work, 1);
    rows = (rows - 1) / kind_width(kind, &job) + 1; /* each of a row's answers is such a look-up */
    size_t batches = (rows + queries - 1) / queries;
    return batches < 1 << 16 ? batches : 1 << 16;
}

static bool make_rows(struct row_set *set, const struct bench_case *work, struct input_cache *cache,
                      struct error *error)
{
    const struct map *map;
    return input_cache_map(cache, work, &map, error) &&
           read_or_generate(set, work, map, count_batches(work, map), error);
}

/* Smaller batches follow on from each other, through all the rows. */
static void resize(struct trial *trial)
{
    trial->cycle = trial->batch->count / trial->batch_size;
}

const struct workload queries_workload = {
    .settings = query_settings,
    METRICS(query_metrics),
    .row_by_row = true,
    .check = check_lengths,
    .fill_job = fill_job,
    .complete_job = add_pictures,
    .make_rows = make_rows,
    .resize = resize,
    .step = trial_answer_next,
    .score = query_score,
    .score_for_advice = query_score_for_advice,
    .search = query_search,
    .checks = &query_checks,
    .ranking = query_ranking,
    .cost = &query_metrics[LOOKUPS],
    .aside = &query_metrics[MOVING_MISSED],
    .error_words = query_error_words,
    .remarks = query_remarks,
    .why_over = query_why_over,
    .illustrate = query_illustrate,
};
