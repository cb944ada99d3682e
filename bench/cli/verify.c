#include "run/verify/verify.h"
#include "cli/command.h"
#include "engines/engine.h"
#include "support/threads.h"

#define DEFAULT_CASES 600

static struct verify_options own = {.threads = 1};

static const struct field own_fields[] = {
    {OPTION("cases", FIELD_UINT64, own, cases, "N", "stop after this many cases"), .least = 1},
    {OPTION("queries", FIELD_UINT64, own, queries, "N", "stop after this many queries"),
     .least = 1},
    {OPTION("duration", FIELD_REAL, own, seconds, "SECONDS", "stop after this long"),
     .least = 0.001, .most = 1e9},
    {OPTION("first-case", FIELD_UINT64, own, first_case, "N",
            "the number of the case to start at")},
    {OPTION("kind", FIELD_TEXT, own, kind, "KIND", "check only this kind of query, or agents")},
    {OPTION("threads", FIELD_INTEGER, own, threads, "N", "cases to check at once"), .least = 1,
     .most = MOST_THREADS},
    {OPTION("save", FIELD_PATH, own, folder, "FOLDER",
            "where a failure's map and rows go, in place of a new temporary folder")},
};

static enum exit_status run(const struct invocation *invocation, struct error *error)
{
    struct bench_case chosen = *default_case();
    chosen.kind_name = own.kind;
    if (own.kind && !case_settle(&chosen, error))
        return EXIT_BAD_INPUT;
    own.seed = invocation->work.seed;
    own.program = invocation->program;
    own.plugin_path = invocation->work.plugin;
    if (!own.cases && !own.queries && own.seconds == 0)
        own.cases = DEFAULT_CASES;
    if (own.plugin_path && !(own.plugin = plugin_load(own.plugin_path, error)))
        return EXIT_BAD_INPUT;
    enum verify_result result = verify(&own, stdout, error);
    return result == VERIFY_FAILED ? EXIT_CHECK_FAILED : exit_unless(result == VERIFY_PASSED);
}

const struct command verify_command = {
    .name = "verify",
    .summary = "hostile maps and queries on every backend, against the classic loops",
    .description =
        "Holds every backend, with and without an index, to the others bit for bit and to the "
        "classic loops by the rounding rule. With --plugin it checks that instead. A case is one "
        "map, one setting and one batch, and depends only on the seed and its number. With no "
        "limit given, it checks 600 cases.\n"
        "The first failure is shrunk, and printed as a map, a row and commands that replay it.",
    .examples = "hitmask verify\n"
                "hitmask verify --kind ray --duration 20 --seed 7\n"
                "hitmask verify --plugin mine.so",
    .takes = SEED_SETTINGS | PLUGIN_SETTINGS,
    .groups = {OPTION_GROUP(own_fields, own)},
    .run = run,
};
