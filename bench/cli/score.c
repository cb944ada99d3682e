#include "cli/file_case.h"
#include "cli/measuring.h"
#include "engines/job.h"
#include "model/budget.h"
#include "model/user_rows.h"

/* A scan has as many beams as the file has columns for. */
static bool fit_beams(const struct invocation *invocation, const struct rows *rows,
                      struct bench_case *work, struct error *error)
{
    const struct field *field = &setting_find("beams")->field;
    size_t count = rows_count_numbered(rows, case_kind(work)->answers[0].name);
    if (!case_kind(work)->width || !count)
        return true;
    const char *in_file = internf("%zu", count);
    if (invocation_has(invocation, "beams") && field_text(field, work) != in_file)
        return fail(error, "%s has %s %s, but --%s is %s", rows->input.name, in_file, field->name,
                    field->name, field_text(field, work));
    return field_parse(field, in_file, work, error) ||
           fail_in(error, "%s: %s", rows->input.name, field->name);
}

static bool choose_case(const struct invocation *invocation, struct bench_case *work,
                        struct error *error)
{
    if (!file_case(invocation, true, work, error))
        return false;
    if (!case_kind(work)->input_count)
        return check_budgets_apply(&invocation->given, work, 1, error);
    if (!case_workload(work)->row_by_row)
        return fail(
            error,
            "%s answers with a list, which cannot stand beside its rows; try `sweep --plugin`",
            work->kind_name);
    bool either_shape = !invocation_has(invocation, "shape");
    SCOPED_ROWS struct rows *rows = user_rows_open_copy(work, either_shape, error);
    return rows && file_case_set_units(invocation, rows, work, error) &&
           user_rows_fit(rows, work, NULL, either_shape, error) &&
           fit_beams(invocation, rows, work, error) && case_settle(work, error) &&
           case_check(work, error) && check_budgets_apply(&invocation->given, work, 1, error);
}

static enum exit_status score(const struct invocation *invocation, struct error *error)
{
    struct bench_case work;
    struct error cause;
    if (!choose_case(invocation, &work, &cause) ||
        !publish_check(&(struct cases){&work, .count = 1}, &cause))
        return fail_with(EXIT_BAD_INPUT, error, "%s", cause.message);
    warn_of_idle_settings(invocation, &work, 1, PARTS_WARNED_OF & ~(unsigned)PART_ROWS);
    struct selection selection = {
        .cases = {&work, .count = 1}, .plan = case_name(&work), .shard = 1, .shards = 1};
    return measure_selection(invocation, &selection, error);
}

const struct command score_command = {
    .name = "score",
    .arguments = "KIND [FILE]",
    .least_arguments = 1,
    .most_arguments = 2,
    .summary = "the error of another program's answers, from a CSV of them",
    .description =
        "FILE has a header, the columns of the queries, and after them the columns of the answers, "
        "named as `query` names them. The answers are held against the exact ones, with the table, "
        "files, budgets and status of `sweep`. If your program samples, say how with --method, "
        "--samples and --step, and the page will draw its samples. It takes the options of "
        "`generate` too, so one list serves both.\n"
        "For agents, FILE is a trace: tick, agent, x, y, and perhaps goal_x and goal_y. It gets "
        "the figures of `hitmask agents`, but for time. The status is 1 if a move is illegal, or "
        "breaks the rule of --conflicts, which is yield unless you say otherwise.",
    .examples = "hitmask score circle answers.csv --map rooms --max-miss 1 --html report.html\n"
                "hitmask score agents trace.csv --map warehouse.map",
    ROUND_TRIP_OPTIONS,
    .run = score,
};
