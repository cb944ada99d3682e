#include "cli/file_case.h"

#include "model/user_rows.h"

static bool take_arguments(const struct texts *arguments, struct bench_case *work,
                           struct error *error)
{
    work->kind_name = intern(arguments->items[0]);
    if (arguments->count > 1 && work->input)
        return fail(error, "give the rows as FILE or with --input, not both");
    if (!work->input)
        work->input = intern(arguments->count > 1 ? arguments->items[1] : "-");
    if (!case_settle(work, error))
        return false;
    if (!case_kind(work)->input_count && !work->recorded)
        return fail(error, "agents take no queries; see `hitmask run agents --trace FILE`");
    if (work->input == intern("-") &&
        (work->map == work->input || work->sprite == work->input || work->platforms == work->input))
        return fail(error, "the map and the rows cannot both come from standard input");
    return true;
}

bool file_case(const struct invocation *invocation, bool recorded, struct bench_case *work,
               struct error *error)
{
    *work = invocation->work;
    work->recorded = recorded;
    return take_arguments(&invocation->arguments, work, error);
}

/* The options are read again, since a bare length such as --reach 3 is in metres too. */
static bool switch_to_world(const struct invocation *invocation, struct bench_case *work,
                            struct error *error)
{
    json_t *given = or_exit(json_copy(invocation->given));
    json_object_set_new(given, "units", or_exit(json_string("world")));
    bool recorded = work->recorded, read = grid_first(invocation->defaults, given, work, error);
    work->recorded = recorded;
    json_decref(given);
    return read && take_arguments(&invocation->arguments, work, error);
}

bool file_case_fit(const struct invocation *invocation, struct rows *rows,
                   struct input_cache *cache, struct bench_case *work, struct error *error)
{
    const struct map *map = NULL;
    if (user_rows_are_in_world(rows) && invocation_has(invocation, "map") &&
        !invocation_has(invocation, "units") && !switch_to_world(invocation, work, error))
        return fail_in(error, "%s: the columns are in %s", rows->input.name, rows->header.unit);
    return (!cache || input_cache_map(cache, work, &map, error)) &&
           user_rows_fit(rows, work, map, !invocation_has(invocation, "shape"), error);
}
