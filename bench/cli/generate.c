#include "cli/file_case.h"
#include "cli/publish.h"
#include "cli/selection.h"
#include "model/input_cache.h"
#include "model/user_rows.h"
#include "views/formats.h"

static void print_rows(const struct row_set *set, const struct map *frame)
{
    const struct kind *kind = set->rows.kind;
    for (size_t c = 0; c < kind->input_count; c++)
        printf("%s%c", kind->inputs[c].name, c + 1 < kind->input_count ? ',' : '\n');
    for (size_t row = 0; row < set->batch_size && !ferror(stdout); row++) {
        double values[KIND_MAX_INPUTS];
        for (size_t c = 0; c < kind->input_count; c++)
            values[c] = set->rows.input[c][row];
        print_cells(kind->inputs, kind->input_count, values, frame, NAN);
        putchar('\n');
    }
}

static bool print_case(const struct bench_case *work, struct error *error)
{
    struct input_cache cache = {0};
    const struct map *map;
    const struct row_set *set = input_cache_rows(&cache, work, error);
    bool found = set && input_cache_map(&cache, work, &map, error);
    if (found)
        print_rows(set, user_frame(work, map));
    input_cache_clear(&cache);
    return found;
}

static enum exit_status generate(const struct invocation *invocation, struct error *error)
{
    struct selection selection;
    bool done = select_cases(invocation, (struct selection_rules){.kinds = invocation->arguments},
                             &selection, error);
    if (done && !case_kind(selection.cases.items)->input_count)
        done = fail(error, "agents take no queries; see `hitmask run agents --trace FILE`");
    if (done && publish_file_count())
        warning("generate prints its queries, and leaves the files that are named to `score`");
    done = done && print_case(selection.cases.items, error);
    cases_free(&selection.cases);
    return exit_unless(done);
}

const struct command generate_command = {
    .name = "generate",
    .arguments = "KIND",
    .least_arguments = 1,
    .most_arguments = 1,
    .summary = "the seeded queries, as CSV for another program to answer",
    .description =
        "Prints the queries that `sweep` draws with the same options. Have your own engine "
        "add its answers as more columns, and give the file to `hitmask score`. The two take one "
        "list of options, of which only `score` uses the budgets and writes the files.",
    .examples = "hitmask generate circle --map rooms --radius 8 --placement moving > queries.csv",
    ROUND_TRIP_OPTIONS,
    .defaults = "batches=1",
    .run = generate,
};
