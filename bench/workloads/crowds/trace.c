#include "workloads/crowds/trace.h"

#include <stdlib.h>

#include "workloads/crowds/roster.h"

static const char *const columns[] = {"tick", "agent", "x", "y", "goal_x", "goal_y"};

struct entry {
    int32_t tick, agent;
    struct place at, goal;
    uint32_t line;
};

struct reading {
    const struct cell_map *cells;
    struct rows *rows;
    struct entry *items;
    size_t count;
    bool is_shuffled;
};

static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    if (a->agent != b->agent)
        return a->agent < b->agent ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

/* A cell in a wall or off the map is for the judge to find. */
static bool add_entry(void *context, const double *values, struct error *error)
{
    struct reading *reading = context;
    const struct cell_map *cells = reading->cells;
    for (size_t c = 0; c < 4; c++)
        if (!(fabs(values[c]) <= 1e9) || values[c] != floor(values[c]))
            return fail(error, "column %s: %g is not a whole number within 1,000,000,000 of 0",
                        columns[c], values[c]);
    struct entry entry = {(int32_t)values[0],
                          (int32_t)values[1],
                          {(int32_t)values[2] - cells->left, (int32_t)values[3] - cells->top},
                          .line = (uint32_t)reading->rows->input.line};
    if (rows_have_goals(reading->rows, COUNT_OF(columns)) &&
        !cell_map_find(cells, "the goal", values[4], values[5], &entry.goal, error))
        return false;
    if (reading->count == BATCH_MAX_ANSWERS)
        return fail(error, "the trace is over the limit of %zu rows", BATCH_MAX_ANSWERS);
    reading->is_shuffled |=
        reading->count && compare_entries(&reading->items[reading->count - 1], &entry) > 0;
    return LIST_ADD(reading, entry) || fail_memory(error);
}

/* Fails unless the sorted entries have the agents of the first tick once at each tick. */
static bool check_entries(const struct reading *reading, size_t agents, struct error *error)
{
    const struct entry *entries = reading->items;
    const char *name = reading->rows->input.name;
    for (size_t k = 0; k < reading->count || k % agents; k++) {
        const struct entry *entry = k < reading->count ? &entries[k] : NULL;
        struct entry due = {entries[0].tick + (int32_t)(k / agents),
                            .agent = entries[k % agents].agent};
        if (k && entry && entry->tick == entry[-1].tick && entry->agent == entry[-1].agent)
            return fail(error, "%s:%u: agent %d has a second row for tick %d", name, entry->line,
                        entry->agent, entry->tick);
        if (entry && entry->tick == due.tick && entry->agent == due.agent)
            continue;
        if (entry && compare_entries(entry, &due) < 0)
            due = (struct entry){entries[0].tick, .agent = entry->agent};
        return fail(error, "%s:%u: agent %d has no row for tick %d; each needs one for every tick",
                    name, (entry ? entry : &entries[k - 1])->line, due.agent, due.tick);
    }
    return reading->count > agents || fail(error, "%s: the trace has only one tick", name);
}

static bool arrange(struct trace *trace, const struct reading *reading, struct error *error)
{
    size_t count = reading->count;
    bool has_goals = rows_have_goals(reading->rows, COUNT_OF(columns));
    if (reading->is_shuffled)
        qsort(reading->items, count, sizeof *reading->items, compare_entries);
    trace->first_tick = reading->items[0].tick;
    while (trace->agents < count && reading->items[trace->agents].tick == trace->first_tick)
        trace->agents++;
    if (!check_entries(reading, trace->agents, error))
        return false;
    trace->ticks = (uint32_t)(count / trace->agents - 1);
    trace->numbers = malloc(trace->agents * sizeof *trace->numbers);
    trace->x = malloc(4 * count * sizeof *trace->x);
    if (!trace->numbers || !trace->x)
        return fail_memory(error);
    trace->y = trace->x + count;
    trace->goal_x = has_goals ? trace->y + count : NULL;
    trace->goal_y = trace->y + 2 * count;
    for (size_t k = 0; k < count; k++) {
        const struct entry *entry = &reading->items[k];
        trace->numbers[k % trace->agents] = entry->agent;
        trace->x[k] = entry->at.x;
        trace->y[k] = entry->at.y;
        if (has_goals) {
            trace->goal_x[k] = entry->goal.x;
            trace->goal_y[k] = entry->goal.y;
        }
    }
    return true;
}

static bool read_trace(void *trace, const void *context, struct input_cache *cache,
                       struct error *error)
{
    struct reading reading = {.cells = cell_map_of(context, cache, error)};
    if (reading.cells)
        reading.rows = rows_open_with_goals(context, columns, COUNT_OF(columns), true, error);
    bool read = reading.rows && user_rows_take(reading.rows, add_entry, &reading, error) &&
                arrange(trace, &reading, error);
    rows_close(reading.rows);
    free(reading.items);
    return read;
}

static void release_trace(void *item)
{
    struct trace *trace = item;
    free(trace->numbers);
    free(trace->x);
}

const struct trace *trace_of(const struct bench_case *work, struct input_cache *cache,
                             struct error *error)
{
    static const struct cached_type type = {sizeof(struct trace), read_trace, release_trace};
    return input_cache_get(cache, &type, case_name(work), work, error);
}
