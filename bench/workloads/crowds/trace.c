#include "workloads/crowds/trace.h"

#include "workloads/crowds/roster.h"

static const char *const columns[] = {"tick", "agent", "x", "y", "goal_x", "goal_y"};

struct reading {
    const struct cell_map *cells;
    struct rows *rows;
    struct trace *trace;
    bool is_shuffled;
};

static int compare_rows(const void *left, const void *right)
{
    const struct trace_row *a = left, *b = right;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    if (a->agent != b->agent)
        return a->agent < b->agent ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

/* A cell in a wall or off the map is for the judge to find. */
static bool add_row(void *context, const double *values, struct error *error)
{
    struct reading *reading = context;
    const struct cell_map *cells = reading->cells;
    struct trace *trace = reading->trace;
    for (size_t c = 0; c < 4; c++)
        if (!(fabs(values[c]) <= 1e9) || values[c] != floor(values[c]))
            return fail(error, "column %s: %g is not a whole number within 1,000,000,000 of 0",
                        columns[c], values[c]);
    struct trace_row row = {
        (int32_t)values[0],
        (int32_t)values[1],
        {(int32_t)values[2] - cells->first.x, (int32_t)values[3] - cells->first.y},
        .line = (uint32_t)reading->rows->input.line};
    if (trace->has_goals &&
        !cell_map_find(cells, "the goal", values[4], values[5], &row.goal, error))
        return false;
    if (trace->count == BATCH_MAX_ANSWERS)
        return fail(error, "the trace is over the limit of %zu rows", BATCH_MAX_ANSWERS);
    reading->is_shuffled |= trace->count && compare_rows(&trace->items[trace->count - 1], &row) > 0;
    return LIST_ADD(trace, row) || fail_memory(error);
}

/* Fails unless the sorted rows have the agents of the first tick once at each tick. */
static bool check_rows(const struct trace *trace, const char *name, struct error *error)
{
    const struct trace_row *rows = trace->items;
    size_t agents = trace->agents;
    for (size_t k = 0; k < trace->count || k % agents; k++) {
        const struct trace_row *row = k < trace->count ? &rows[k] : NULL;
        struct trace_row due = {rows[0].tick + (int32_t)(k / agents),
                                .agent = rows[k % agents].agent};
        if (k && row && row->tick == row[-1].tick && row->agent == row[-1].agent)
            return fail(error, "%s:%u: agent %d has a second row for tick %d", name, row->line,
                        row->agent, row->tick);
        if (row && row->tick == due.tick && row->agent == due.agent)
            continue;
        if (row && compare_rows(row, &due) < 0)
            due = (struct trace_row){rows[0].tick, .agent = row->agent};
        return fail(error, "%s:%u: agent %d has no row for tick %d; each needs one for every tick",
                    name, (row ? row : &rows[k - 1])->line, due.agent, due.tick);
    }
    return trace->count > agents || fail(error, "%s: the trace has only one tick", name);
}

static bool read_trace(void *item, const void *work, struct input_cache *cache, struct error *error)
{
    struct trace *trace = item;
    struct reading reading = {cell_map_of(work, cache, error), .trace = trace};
    trace->has_goals = true;
    if (reading.cells)
        reading.rows =
            rows_open_with_goals(work, columns, COUNT_OF(columns), &trace->has_goals, error);
    bool read = reading.rows && user_rows_take(reading.rows, add_row, &reading, error);
    if (read && reading.is_shuffled)
        qsort(trace->items, trace->count, sizeof *trace->items, compare_rows);
    while (trace->agents < trace->count && trace->items[trace->agents].tick == trace->items->tick)
        trace->agents++;
    read = read && check_rows(trace, reading.rows->input.name, error);
    rows_close(reading.rows);
    return read;
}

static void release_trace(void *trace)
{
    free(((struct trace *)trace)->items);
}

const struct trace *trace_of(const struct bench_case *work, struct input_cache *cache,
                             struct error *error)
{
    static const struct cached_type type = {sizeof(struct trace), read_trace, release_trace};
    return input_cache_get(cache, &type, case_name(work), work, error);
}
