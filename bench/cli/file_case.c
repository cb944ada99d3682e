#include "cli/file_case.h"

bool file_case(const struct invocation *invocation, struct bench_case *work, struct error *error)
{
    const struct texts *arguments = &invocation->arguments;
    *work = invocation->work;
    work->kind_name = intern(arguments->items[0]);
    if (arguments->count > 1 && work->input)
        return fail(error, "give the rows as FILE or with --input, not both");
    if (!work->input)
        work->input = intern(arguments->count > 1 ? arguments->items[1] : "-");
    if (!case_settle(work, error))
        return false;
    if (!case_kind(work)->input_count)
        return fail(error, "agents take no queries; see `hitmask run agents --trace FILE`");
    if (work->input == intern("-") && (work->map == work->input || work->sprite == work->input))
        return fail(error, "the map and the rows cannot both come from standard input");
    return true;
}
