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

static enum exit_status generate(const struct invocation *invocation, struct error *error)
{
    SCOPED(selection_free) struct selection selection;
    SCOPED(input_cache_clear) struct input_cache cache = {0};
    if (!select_cases(invocation, (struct selection_rules){.kinds = invocation->arguments},
                      &selection, error))
        return EXIT_BAD_INPUT;
    const struct bench_case *work = selection.cases.items;
    if (!case_kind(work)->input_count)
        return fail_with(EXIT_BAD_INPUT, error, NO_QUERIES);
    if (publish_file_count())
        warning("generate prints its queries, and leaves the files that are named to `score`");
    const struct map *map;
    const struct row_set *set = input_cache_rows(&cache, work, error);
    if (!set || !input_cache_map(&cache, work, &map, error))
        return EXIT_BAD_INPUT;
    print_rows(set, user_frame(work, map));
    return EXIT_DONE;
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
