/* The "stress" member of a result file. */
#include <math.h>

#include "results/stress.h"

/* A double in a record. One that is not `needed` may be NaN, and is then left out. */
struct figure {
    const char *key;
    size_t offset;
    bool needed;
};

/* Each list ends with a NULL key. */
static const struct figure series_figures[] = {
    {"threads", offsetof(struct stress_series, threads), true},
    {"budget_ms", offsetof(struct stress_series, budget_ms), true},
    {0},
};

static const struct figure size_figures[] = {
    {"agents", offsetof(struct stress_size, agents), true},
    {"frames", offsetof(struct stress_size, frames), true},
    {"map_width", offsetof(struct stress_size, map_width), true},
    {"map_height", offsetof(struct stress_size, map_height), true},
    {"density", offsetof(struct stress_size, density), true},
    {"contacts", offsetof(struct stress_size, contacts), false},
    {"bytes", offsetof(struct stress_size, bytes), true},
    {0},
};

static const struct figure time_figures[] = {
    {"p50_ms", offsetof(struct frame_times, p50), true},
    {"p99_ms", offsetof(struct frame_times, p99), true},
    {"worst_ms", offsetof(struct frame_times, worst), true},
    {0},
};

static const struct figure soak_figures[] = {
    {"seconds", offsetof(struct stress_soak, seconds), true},
    {"checks", offsetof(struct stress_soak, checks), true},
    {"answers", offsetof(struct stress_soak, answers), true},
    {"heap_growth", offsetof(struct stress_soak, heap_growth), false},
    {0},
};

static json_t *with_figures(json_t *object, const struct figure *figures, const void *owner)
{
    for (; figures->key; figures++) {
        double value = *(const double *)((const char *)owner + figures->offset);
        if (!isnan(value))
            json_put(object, figures->key, json_figure(value));
    }
    return object;
}

static json_t *size_json(const struct stress_size *size)
{
    json_t *object = with_figures(or_exit(json_object()), size_figures, size);
    with_figures(json_put(object, "frame", json_object()), time_figures, &size->frame);
    json_t *stages = json_put(object, "stages", json_object());
    for (int s = 0; s < STAGE_COUNT; s++)
        if (!isnan(size->stages[s].p50))
            with_figures(json_put(stages, stage_name(s), json_object()), time_figures,
                         &size->stages[s]);
    return object;
}

static json_t *series_json(const struct stress_series *series)
{
    const struct stress_size *fit = stress_largest_fit(series);
    json_t *object = or_exit(json_object());
    json_put(object, "scene", json_text(series->scene));
    json_put(object, "title", json_text(series->title));
    json_put(object, "backend", json_text(series->backend));
    with_figures(object, series_figures, series);
    json_put(object, "largest_fit", json_figure(fit ? fit->agents : 0));
    json_put(object, "map_grows", json_boolean(series->map_grows));
    json_put(object, "interrupted", json_boolean(series->interrupted));
    json_put(object, "limit", json_text(series->limit));
    json_put(object, "run", json_integer((json_int_t)series->run));
    json_t *sizes = json_put(object, "sizes", json_array());
    for (size_t k = 0; k < series->sizes.count; k++)
        json_array_append_new(sizes, size_json(&series->sizes.items[k]));
    if (!isnan(series->soak.seconds))
        json_put(with_figures(json_put(object, "soak", json_object()), soak_figures, &series->soak),
                 "fault", json_text(series->soak.fault));
    return object;
}

void stress_results_put(const struct stress_results *stress, json_t *document)
{
    json_t *list = stress->count ? json_put(document, "stress", json_array()) : NULL;
    for (size_t k = 0; k < stress->count; k++)
        json_array_append_new(list, series_json(&stress->items[k]));
}

/* An absent object gives NaNs. */
static bool get_figures(const json_t *object, const struct figure *figures, void *owner,
                        struct error *error)
{
    for (; figures->key; figures++) {
        double value = json_get_figure(object, figures->key);
        bool expected = figures->needed ? object : json_object_get(object, figures->key);
        if (expected && !(value >= 0))
            return fail(error, "\"%s\" must be a number, 0 or more", figures->key);
        *(double *)((char *)owner + figures->offset) = value;
    }
    return true;
}

static bool get_size(struct stress_series *series, const json_t *object, struct error *error)
{
    struct stress_size size = {0};
    const json_t *frame = json_object_get(object, "frame");
    const json_t *stages = json_object_get(object, "stages");
    if (!frame)
        return fail(error, "\"frame\" must be an object of times");
    if (!get_figures(object, size_figures, &size, error) ||
        !get_figures(frame, time_figures, &size.frame, error))
        return false;
    for (int s = 0; s < STAGE_COUNT; s++)
        if (!get_figures(json_object_get(stages, stage_name(s)), time_figures, &size.stages[s],
                         error))
            return fail_in(error, "\"%s\"", stage_name(s));
    size_t count = series->sizes.count;
    if (size.agents < 1 || (count && size.agents <= series->sizes.items[count - 1].agents))
        return fail(error, "\"agents\" must be 1 or more, and rise from size to size");
    APPEND(&series->sizes, size);
    return true;
}

static bool get_series(struct stress_series *series, const json_t *object, size_t runs,
                       struct error *error)
{
    const json_t *sizes = json_object_get(object, "sizes"), *soak = json_object_get(object, "soak");
    double run = json_get_figure(object, "run");
    *series = (struct stress_series){
        .scene = json_get_text(object, "scene"),
        .title = json_get_text(object, "title"),
        .backend = json_get_text(object, "backend"),
        .map_grows = json_is_true(json_object_get(object, "map_grows")),
        .interrupted = json_is_true(json_object_get(object, "interrupted")),
        .limit = json_get_text(object, "limit"),
        .soak.fault = json_get_text(soak, "fault"),
    };
    if (!series->scene || !series->title || !series->backend)
        return fail(error, "\"scene\", \"title\" and \"backend\" must be texts");
    if (!(run >= 0 && run < (double)runs) || run != floor(run))
        return fail(error, "\"run\" must be the place of one of the runs");
    series->run = (size_t)run;
    if (!json_array_size(sizes))
        return fail(error, "\"sizes\" must be a list of at least one size");
    for (size_t k = 0; k < json_array_size(sizes); k++)
        if (!get_size(series, json_array_get(sizes, k), error))
            return fail_in(error, "size %zu", k + 1);
    return get_figures(object, series_figures, series, error) &&
           get_figures(soak, soak_figures, &series->soak, error);
}

bool stress_results_get(struct stress_results *stress, const json_t *document, size_t runs,
                        struct error *error)
{
    const json_t *list = json_object_get(document, "stress");
    if (list && !json_is_array(list))
        return fail(error, "\"stress\" must be a list");
    for (size_t k = 0; k < json_array_size(list); k++) {
        struct stress_series series;
        bool read = get_series(&series, json_array_get(list, k), runs, error);
        APPEND(stress, series);
        if (!read)
            return fail_in(error, "item %zu of \"stress\"", k + 1);
    }
    return true;
}
