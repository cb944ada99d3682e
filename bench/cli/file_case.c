#include "cli/file_case.h"

bool file_case(const struct invocation *invocation, bool recorded, struct bench_case *work,
               struct error *error)
{
    const struct texts *arguments = &invocation->arguments;
    if (!grid_first(&invocation->defaults, &invocation->given, work, error))
        return false;
    work->recorded = recorded;
    work->kind_name = intern(arguments->items[0]);
    if (arguments->count > 1 && work->input)
        return fail(error, "give the rows as FILE or with --input, not both");
    if (!work->input)
        work->input = intern(arguments->count > 1 ? arguments->items[1] : "-");
    if (!case_settle(work, error))
        return false;
    if (!case_kind(work)->input_count && !work->recorded)
        return fail(error, NO_QUERIES);
    if (work->input == intern("-") &&
        (work->map == work->input || work->sprite == work->input || work->platforms == work->input))
        return fail(error, "the map and the rows cannot both come from standard input");
    return true;
}

/* The options are read again, since a bare length such as --reach 3 is in metres too. */
bool file_case_set_units(const struct invocation *invocation, const struct rows *rows,
                         struct bench_case *work, struct error *error)
{
    if (!invocation_has(invocation, "map") || invocation_has(invocation, "units") ||
        !rows_are_in_world(rows, work->map))
        return true;
    struct invocation in_metres = *invocation;
    grid_set(&in_metres.given, "units", "world");
    return file_case(&in_metres, work->recorded, work, error) ||
           fail_in(error, "%s: the columns are in %s", rows->input.name,
                   rows->header.unit ? rows->header.unit : "m");
}
