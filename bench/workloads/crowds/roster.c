#include "workloads/crowds/roster.h"

#include "maps/text/cells.h"
#include "support/output.h"
#include "support/words.h"
#include "workloads/crowds/crowds.h"
#include "workloads/crowds/paths.h"

/* A scenario's row has these cells. */
enum { BUCKET, MAP, WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, SCENARIO_CELLS };

/* Of a scenario that names another file, so many rows have their lengths checked. */
enum { ROWS_MEASURED = 16 };

struct reading {
    const struct bench_case *work;
    struct input_cache *cache;
    const struct cell_map *cells;
    struct roster *roster;
    struct marks {
        bool is_held, is_goal;
    } * marks; /* for each cell */
};

static bool is_full(const struct reading *reading)
{
    return reading->work->agents && reading->roster->count == (size_t)reading->work->agents;
}

/* `values` is x, y, goal_x and goal_y. */
static bool add_agent(void *context, const double *values, struct error *error)
{
    struct reading *reading = context;
    struct roster *roster = reading->roster;
    struct roster_row row = {0};
    if (is_full(reading))
        return true;
    if (!cell_map_find(reading->cells, "the agent", values[0], values[1], &row.at, error) ||
        (roster->has_goals &&
         !cell_map_find(reading->cells, "the goal", values[2], values[3], &row.goal, error)))
        return false;
    struct marks *start = &reading->marks[board_cell(&reading->cells->board, row.at)];
    struct marks *goal = &reading->marks[board_cell(&reading->cells->board, row.goal)];
    if (start->is_held)
        return fail(error, "a second agent starts at %g,%g, which %s forbids", values[0], values[1],
                    conflict_option(reading->work));
    start->is_held = case_conflicts(reading->work) != HM_CONFLICTS_PASS;
    roster->goal_count += roster->has_goals && !goal->is_goal;
    goal->is_goal = true;
    if (roster->count == BATCH_MAX_ROWS)
        return fail(error, "there are more agents than the limit of %zu", BATCH_MAX_ROWS);
    roster->agents++;
    return LIST_ADD(roster, row) || fail_memory(error);
}

/* For a file that lacks the column goal_x, which is number `goal`, or goal_y. */
static bool go_without_goals(struct roster *roster, const struct rows *rows, size_t goal,
                             struct error *error)
{
    const struct header_column *columns = rows->header.columns;
    roster->has_goals = false;
    if (columns[goal].source != SOURCE_NONE || columns[goal + 1].source != SOURCE_NONE)
        return fail(error, "%s:%zu: a goal needs both the columns goal_x and goal_y",
                    rows->input.name, rows->input.line);
    if (rows->header.cell_count > goal)
        warning("%s has no columns named goal_x and goal_y, so it gives no goals",
                rows->input.name);
    return true;
}

/* `copy` is from user_rows_rereadable. */
static bool read_csv(struct reading *reading, const char *copy, struct error *error)
{
    struct roster *roster = reading->roster;
    bool is_trace = reading->work->recorded;
    size_t required = is_trace ? 4 : 2;
    struct rows_columns columns = {is_trace ? trace_columns : trace_columns + 2,
                                   required + (roster->has_goals ? 2 : 0), .required = required};
    SCOPED_ROWS struct rows *rows =
        rows_open(copy, input_name(reading->work->input), columns, error);
    return rows &&
           (rows->header.column_count == columns.count ||
            go_without_goals(roster, rows, required, error)) &&
           (is_trace ? trace_read(roster, reading->cells, rows, error)
                     : user_rows_take(rows, add_agent, reading, error));
}

/* ---- Moving AI scenarios ---- */

/* A file's name, without its folders and its ending. */
static struct span stem_of(struct span path)
{
    for (size_t k = path.length; k-- > 0;)
        if (is_one_of(path.start[k], "/\\"))
            return stem_of(span_after(path, k + 1));
    return span_cut(&path, '.');
}

/* Whether the row's length is that of its path here, which the format gives with 8 directions and
 * corners blocked. */
static bool has_length(const struct reading *reading, const double *row, struct error *error)
{
    struct bench_case octile = *reading->work;
    octile.directions = 1;
    octile.corners = HM_CORNERS_BLOCK;
    const struct cell_map *cells = cell_map_of(&octile, reading->cache, error);
    struct place start, goal;
    if (!cells || !cell_map_find(cells, "the agent", row[START_X], row[START_Y], &start, error) ||
        !cell_map_find(cells, "the goal", row[GOAL_X], row[GOAL_Y], &goal, error))
        return false;
    SCOPED(arena_free) struct arena arena = {0};
    struct search search;
    if (!search_create(&search, &cells->board, &arena))
        exit_out_of_memory();
    search_start(&search, 1, &goal.x, &goal.y);
    double length = (double)search_reach(&search, board_cell(&cells->board, start)) / STRAIGHT_COST;
    return fabs(length - row[LENGTH]) <= 0.01 + length / 10000;
}

/* A map may have been renamed or converted, so another name alone does not make it another map. */
static bool check_map(const struct reading *reading, struct span named, const double *row,
                      struct error *error)
{
    const struct cell_map *cells = reading->cells;
    if (row[WIDTH] != cells->board.cells.width || row[HEIGHT] != cells->board.cells.height)
        return fail(error, "the scenario is for %.*s, of %g x %g cells, but %s has %d x %d",
                    SPAN_SHOWN(named), row[WIDTH], row[HEIGHT], cells->map_name,
                    cells->board.cells.width, cells->board.cells.height);
    struct span theirs = stem_of(named), ours = stem_of(span_of(cells->map_name));
    return (theirs.length == ours.length && !strncasecmp(theirs.start, ours.start, ours.length)) ||
           reading->roster->count >= ROWS_MEASURED || has_length(reading, row, error) ||
           fail(error, "the scenario is for %.*s, and its path does not fit %s", SPAN_SHOWN(named),
                cells->map_name);
}

/* 0 unless the line has a scenario's cells. */
static char separator_of(struct span line)
{
    const char *separator = CELL_SEPARATORS;
    while (*separator && cells_count(line, *separator) != SCENARIO_CELLS)
        separator++;
    return *separator;
}

static bool add_scenario_row(struct reading *reading, struct span line, struct error *error)
{
    struct number_style style = {.separator = separator_of(line)};
    if (!style.separator)
        return fail(error, "a scenario's row has a bucket, a map, its width and height, x, y, "
                           "goal_x, goal_y and a length");
    struct cell_splitter splitter = cells_of(line, style.separator);
    struct span cells[SCENARIO_CELLS] = {0};
    double row[SCENARIO_CELLS] = {0};
    for (int c = 0; c < SCENARIO_CELLS && cells_next(&splitter, &cells[c]); c++)
        if (c > MAP && !number_read(&style, cells[c], &row[c], error))
            return false;
    return check_map(reading, cells[MAP], row, error) && add_agent(reading, &row[START_X], error);
}

static bool next_line(struct input *input, struct span *line)
{
    while (input_line(input, line))
        if (!line_is_blank(*line) && !line_is_comment(*line))
            return true;
    return false;
}

/* "version 1", perhaps as a spreadsheet saved it. */
static bool is_version(struct span line)
{
    line = span_trim(line);
    line = span_after(line, line.start[0] == '"');
    return span_starts(line, "version") && !span_has(line, "x");
}

/* A file is a scenario by its first line, or by its name. */
static bool read_file(struct reading *reading, const char *copy, struct error *error)
{
    const char *path = reading->work->input, *ending = strrchr(path, '.');
    struct input input;
    struct span line;
    if (!input_open(&input, copy, INPUT_NO_LIMIT, error))
        return false;
    output_spare(path);
    input.name = input_name(path);
    input_begin_text(&input);
    bool has_line = next_line(&input, &line), read = true;
    if (!has_line || !(is_version(line) || (ending && !strcasecmp(ending, ".scen")))) {
        input_close(&input);
        return read_csv(reading, copy, error);
    }
    for (; read && has_line && !is_full(reading); has_line = read && next_line(&input, &line))
        read = is_version(line) || add_scenario_row(reading, line, error);
    read = read && !input.failed && (reading->roster->count || fail(error, "there are no rows"));
    if (!read)
        input_explain(&input, error);
    input_close(&input);
    return read;
}

static bool read_roster(void *roster, const void *context, struct input_cache *cache,
                        struct error *error)
{
    const struct bench_case *work = context;
    struct reading reading = {work, cache, cell_map_of(work, cache, error), .roster = roster};
    const char *copy = reading.cells ? user_rows_rereadable(work->input, error) : NULL;
    reading.roster->has_goals = case_seeks(work) || work->recorded;
    if (!copy || work->recorded)
        return copy && read_csv(&reading, copy, error);
    reading.marks = calloc(board_cells(&reading.cells->board), sizeof *reading.marks);
    bool read = (reading.marks || fail_memory(error)) && read_file(&reading, copy, error);
    free(reading.marks);
    return read && (!work->agents || is_full(&reading) ||
                    fail(error, "%s has %zu agents, fewer than --agents %d",
                         input_name(work->input), reading.roster->count, work->agents));
}

static void release_roster(void *roster)
{
    free(((struct roster *)roster)->items);
}

const struct roster *roster_of(const struct bench_case *work, struct input_cache *cache,
                               struct error *error)
{
    static const struct cached_type type = {sizeof(struct roster), read_roster, release_roster};
    static const struct roster none;
    const char *key =
        textf("%d/%d/%d/%d/%d/%s", work->recorded, work->agents, case_seeks(work),
              case_conflicts(work), work->outside, case_key(work, PART_MAP | PART_ROWS));
    return work->input ? input_cache_get(cache, &type, key, work, error) : &none;
}

bool roster_renews(const struct roster *roster, const struct bench_case *work)
{
    return case_seeks(work) &&
           (work->arrival == ARRIVAL_AUTO ? !roster->has_goals : work->arrival == ARRIVAL_RENEW);
}
