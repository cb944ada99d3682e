/* The "stress" member of a result file. */
#include "results/store.h"

static const struct member times_members[] = {
    {MEMBER(frame_times, "p50_ms", p50), .required = true},
    {MEMBER(frame_times, "p99_ms", p99), .required = true},
    {MEMBER(frame_times, "worst_ms", worst), .required = true},
};
static const struct record times_record = {MEMBERS(times_members)};

/* The members that the workload's metrics make: one for each figure, and "stages" for the times. */
static const struct record *metrics_record(void)
{
    static struct member times[STAGE_COUNT], members[FRAME_METRIC_COUNT - STAGE_COUNT + 1];
    static const struct record stages = {MEMBERS(times)}, record = {MEMBERS(members)};
    const struct metric *metrics = frames_workload.metrics;
    for (int k = 0; k < STAGE_COUNT; k++)
        times[k] = (struct member){MEMBER(stress_size, metrics[k].name, stages[k]),
                                   .record = &times_record};
    for (int k = STAGE_COUNT; k < FRAME_METRIC_COUNT; k++)
        members[k - STAGE_COUNT] =
            (struct member){MEMBER(stress_size, metrics[k].name, figures[k])};
    members[COUNT_OF(members) - 1] = (struct member){"stages", MEMBER_RECORD, .record = &stages};
    return &record;
}

static json_t *write_metrics(const void *size)
{
    return record_write(metrics_record(), size, json_object());
}

static bool read_metrics(json_t *object, void *size, struct error *error)
{
    return record_read(metrics_record(), object, size, error);
}

static const struct member size_members[] = {
    {MEMBER(stress_size, "agents", agents), .required = true, .least = 1},
    {MEMBER(stress_size, "frames", frames), .required = true},
    {MEMBER(stress_size, "map_width", map_width), .required = true},
    {MEMBER(stress_size, "map_height", map_height), .required = true},
    {MEMBER(stress_size, "frame", frame), .record = &times_record, .required = true},
    {.write = write_metrics, .read = read_metrics},
};
static const struct record size_record = {MEMBERS(size_members)};

static const struct member soak_members[] = {
    {MEMBER(stress_soak, "seconds", seconds), .required = true},
    {MEMBER(stress_soak, "checks", checks), .required = true},
    {MEMBER(stress_soak, "answers", answers), .required = true},
    {MEMBER(stress_soak, "heap_growth", heap_growth)},
    {MEMBER(stress_soak, "fault", fault), .always = true},
};
static const struct record soak_record = {MEMBERS(soak_members)};

static json_t *write_largest_fit(const void *series)
{
    const struct stress_size *fit = stress_largest_fit(series);
    return json_figure(fit ? fit->agents : 0);
}

static bool check_sizes(void *owner, struct error *error)
{
    const struct stress_series *series = owner;
    for (size_t k = 1; k < series->sizes.count; k++)
        if (series->sizes.items[k].agents <= series->sizes.items[k - 1].agents)
            return fail(error, "item %zu of \"sizes\": \"agents\" must rise from size to size",
                        k + 1);
    return series->sizes.count || fail(error, "\"sizes\" must be a list of at least one size");
}

static const struct member series_members[] = {
    {MEMBER(stress_series, "scene", scene), .required = true},
    {MEMBER(stress_series, "title", title), .required = true},
    {MEMBER(stress_series, "backend", backend), .required = true},
    {MEMBER(stress_series, "threads", threads), .required = true},
    {MEMBER(stress_series, "budget_ms", budget_ms), .required = true},
    {.key = "largest_fit", .write = write_largest_fit},
    {MEMBER(stress_series, "map_grows", map_grows)},
    {MEMBER(stress_series, "interrupted", interrupted)},
    {MEMBER(stress_series, "limit", limit), .always = true},
    {MEMBER(stress_series, "run", run), .required = true},
    {LIST(stress_series, "sizes", sizes), .record = &size_record, .required = true},
    {MEMBER(stress_series, "soak", soak), .record = &soak_record},
};
const struct record stress_series_record = {MEMBERS(series_members), .finish = check_sizes};
