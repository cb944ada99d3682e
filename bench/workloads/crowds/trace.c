/* Reads another program's trace: each agent's cell, and perhaps its goal, at each tick. */
#include "workloads/crowds/roster.h"

const char *const trace_columns[] = {"tick", "agent", "x", "y", "goal_x", "goal_y"};

struct reading {
    const struct cell_map *cells;
    struct rows *rows;
    struct roster *trace;
    bool is_shuffled;
};

static int compare_rows(const void *left, const void *right)
{
    const struct roster_row *a = left, *b = right;
    return a->tick != b->tick     ? ORDER(a->tick, b->tick)
           : a->agent != b->agent ? ORDER(a->agent, b->agent)
                                  : ORDER(a->line, b->line);
}

/* A cell in a wall or off the map is for the judge to find. */
static bool add_row(void *context, const double *values, struct error *error)
{
    struct reading *reading = context;
    const struct cell_map *cells = reading->cells;
    struct roster *trace = reading->trace;
    for (size_t c = 0; c < 4; c++)
        if (!(fabs(values[c]) <= 1e9) || values[c] != floor(values[c]))
            return fail(error, "column %s: %g is not a whole number within 1,000,000,000 of 0",
                        trace_columns[c], values[c]);
    struct roster_row row = {
        {(int32_t)values[2] - cells->first.x, (int32_t)values[3] - cells->first.y},
        .tick = (int32_t)values[0],
        .agent = (int32_t)values[1],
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
static bool check_rows(const struct roster *trace, const char *name, struct error *error)
{
    const struct roster_row *rows = trace->items;
    size_t agents = trace->agents;
    for (size_t k = 0; k < trace->count || k % agents; k++) {
        const struct roster_row *row = k < trace->count ? &rows[k] : NULL;
        struct roster_row due = {.tick = rows[0].tick + (int32_t)(k / agents),
                                 .agent = rows[k % agents].agent};
        if (k && row && row->tick == row[-1].tick && row->agent == row[-1].agent)
            return fail(error, "%s:%u: agent %d has a second row for tick %d", name, row->line,
                        row->agent, row->tick);
        if (row && row->tick == due.tick && row->agent == due.agent)
            continue;
        if (row && compare_rows(row, &due) < 0)
            due = (struct roster_row){.tick = rows[0].tick, .agent = row->agent};
        return fail(error, "%s:%u: agent %d has no row for tick %d; each needs one for every tick",
                    name, (row ? row : &rows[k - 1])->line, due.agent, due.tick);
    }
    return trace->count > agents || fail(error, "%s: the trace has only one tick", name);
}

bool trace_read(struct roster *trace, const struct cell_map *cells, struct rows *rows,
                struct error *error)
{
    struct reading reading = {cells, rows, .trace = trace};
    if (!user_rows_take(rows, add_row, &reading, error))
        return false;
    if (reading.is_shuffled)
        qsort(trace->items, trace->count, sizeof *trace->items, compare_rows);
    while (trace->agents < trace->count && trace->items[trace->agents].tick == trace->items->tick)
        trace->agents++;
    return check_rows(trace, rows->input.name, error);
}
