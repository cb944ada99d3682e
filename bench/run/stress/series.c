#include "run/stress/series.h"

#include <math.h>

#include "run/stress/histogram.h"
#include "support/clock.h"
#include "support/interrupt.h"
#include "support/progress.h"
#include "support/words.h"

/* A size that has already missed the budget gets this long, and this many frames, for its median.
 */
#define SECONDS_WHEN_OVER 1.0
enum { FRAMES_WHEN_OVER = 5 };

/* A soak plays for this many times as long as its last check took, before the next. */
#define PLAY_TO_CHECK 9
enum { USUAL_SOAK_AGENTS = 10000 };

/* One size, as it is being measured. */
struct tally {
    const struct series_options *options;
    const char *label;
    struct trial trial;
    struct histogram frame, stages[STAGE_COUNT];
    uint64_t over_budget;
    double sums[FRAME_METRIC_COUNT];
};

static bool play_frame(struct tally *tally, struct error *error)
{
    struct trial *trial = &tally->trial;
    if (!trial_run(trial, 1, error))
        return false;
    double frame_ms = 0;
    for (size_t k = 0; k < FRAME_METRIC_COUNT; k++) {
        double figure = trial->result.score.figures[k];
        tally->sums[k] += figure;
        if (k < STAGE_COUNT && !isnan(figure)) {
            histogram_add(&tally->stages[k], figure / 1e3);
            frame_ms += figure;
        }
    }
    histogram_add(&tally->frame, frame_ms / 1e3);
    tally->over_budget += frame_ms > tally->options->budget_ms;
    return true;
}

static bool gives_up(const struct tally *tally, uint64_t misses_allowed, double start)
{
    return tally->over_budget > misses_allowed && tally->frame.count >= FRAMES_WHEN_OVER &&
           clock_seconds() - start > SECONDS_WHEN_OVER;
}

/* The frames before the load is steady count only if many of them miss the budget already. */
static bool play_frames(struct tally *tally, struct error *error)
{
    uint64_t frames = (uint64_t)tally->options->frames;
    double start = clock_seconds();
    while (!frames_are_steady(&tally->trial) && !interrupted()) {
        if (!play_frame(tally, error))
            return false;
        if (gives_up(tally, tally->frame.count / 10, start))
            return true;
    }
    *tally = (struct tally){tally->options, tally->label, .trial = tally->trial};
    start = clock_seconds();
    while (tally->frame.count < frames && !interrupted() && !gives_up(tally, frames / 100, start)) {
        progress_show((double)tally->frame.count / (double)frames, tally->label);
        if (!play_frame(tally, error))
            return false;
    }
    return true;
}

static bool soak_frames(struct tally *tally, struct stress_soak *soak, struct error *error)
{
    soak->heap_growth = NAN;
    bool played = true;
    double start = clock_seconds(), now = start, next_check = start;
    for (bool last = interrupted(); played && !last && !soak->fault;) {
        progress_show((now - start) / tally->options->soak_seconds, tally->label);
        played = play_frame(tally, error);
        now = clock_seconds();
        last = now - start >= tally->options->soak_seconds || interrupted();
        if (!played || (now < next_check && !last))
            continue;
        *soak = frames_audit(&tally->trial);
        next_check = now + (PLAY_TO_CHECK + 1) * (clock_seconds() - now);
    }
    soak->seconds = now - start;
    return played;
}

/* The memory is the last frame's, and any other figure the mean over the frames. */
static struct stress_size size_of(const struct tally *tally)
{
    const struct result *last = &tally->trial.result;
    struct stress_size size = {last->rows, (double)tally->frame.count, last->map_width,
                               last->map_height, .frame = histogram_times(&tally->frame)};
    for (size_t k = 0; k < STAGE_COUNT; k++)
        size.stages[k] = histogram_times(&tally->stages[k]);
    for (size_t k = STAGE_COUNT; k < FRAME_METRIC_COUNT; k++)
        size.figures[k] = frames_workload.metrics[k].unit == UNIT_BYTES
                              ? last->score.figures[k]
                              : tally->sums[k] / size.frames;
    return size;
}

static void insert_size(struct stress_series *series, struct stress_size size)
{
    APPEND(&series->sizes, size);
    struct stress_size *sizes = series->sizes.items;
    size_t at = series->sizes.count - 1;
    for (; at > 0 && sizes[at - 1].agents > size.agents; at--)
        sizes[at] = sizes[at - 1];
    sizes[at] = size;
}

static bool measure_size(const struct scene *scene, int agents,
                         const struct series_options *options, struct input_cache *cache,
                         struct stress_series *series, struct error *error)
{
    SCOPED(input_cache_clear) struct input_cache for_this_size = {0};
    SCOPED_BLOCK struct tally *tally = allocate(1, sizeof *tally);
    tally->options = options;
    tally->label = scene->crowd.input
                       ? stress_engine(series)
                       : internf("%s, %s agents", stress_engine(series), spell_count(agents));
    progress_show(0, tally->label);
    bool opened = frames_open(&tally->trial, scene, agents,
                              series->map_grows ? &for_this_size : cache, error);
    bool played = opened && (scene->soaks ? soak_frames(tally, &series->soak, error)
                                          : play_frames(tally, error));
    /* A soak that broke off has still measured something; a few frames of a search have not. */
    if (tally->frame.count && (played || scene->soaks))
        insert_size(series, size_of(tally));
    if (!played && (series->sizes.count || opened) && !scene->crowd.input)
        error_prefix(error, "with %s agents", spell_count(agents));
    trial_close(&tally->trial);
    progress_clear();
    return played;
}

static bool search(const struct scene *scene, const struct series_options *options,
                   struct input_cache *cache, struct stress_series *series, struct error *error)
{
    int most = scene_most_agents(scene);
    for (int agents; !interrupted() && (agents = (int)search_next(series, most));) {
        if (measure_size(scene, agents, options, cache, series, error))
            continue;
        /* A small map may not hold even the first crowd, but one that holds no agent is at fault.
         */
        if (!series->sizes.count && agents == 1)
            return false;
        series->limit = intern(error->message);
        most = series->sizes.count ? agents / 2 : (agents + 9) / 10;
    }
    if (!series->limit && series->sizes.count &&
        stress_largest_fit(series) == &series->sizes.items[series->sizes.count - 1] &&
        !interrupted())
        series->limit = series->map_grows && most < (int)BATCH_MAX_ROWS
                            ? intern("a larger crowd needs a map past the limit of its side")
                            : intern("a larger crowd is past the limit of agents");
    return true;
}

bool series_measure(const struct scene *scene, const struct series_options *options,
                    struct input_cache *cache, struct stress_series *series, struct error *error)
{
    *series = (struct stress_series){.scene = scene_name(scene),
                                     .title = scene_title(scene),
                                     .backend = scene_backend(scene),
                                     .threads = scene->crowd.threads,
                                     .budget_ms = options->budget_ms,
                                     .map_grows = scene_map_grows(scene),
                                     .soak.seconds = NAN};
    bool done = true;
    if (!scene->sizes.count)
        done = scene->soaks ? measure_size(scene, USUAL_SOAK_AGENTS, options, cache, series, error)
                            : search(scene, options, cache, series, error);
    for (size_t k = 0; done && k < scene->sizes.count && !interrupted(); k++)
        done = measure_size(scene, (int)scene->sizes.items[k], options, cache, series, error);
    series->interrupted = interrupted();
    return done;
}
