#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/publish.h"
#include "cli/selection.h"
#include "results/store.h"
#include "run/gate/gate.h"
#include "run/gate/lockstep.h"
#include "run/gate/protocol.h"
#include "support/interrupt.h"
#include "support/output.h"
#include "support/words.h"

#define SELF_ROUNDS 12

static struct {
    const char *base, *head;
    struct texts plugins;
    bool self, worker;
    double timeout;
} own = {.timeout = 60};

static const struct field own_fields[] = {
    {OPTION("base", FIELD_PATH, own, base, "PROGRAM", "the hitmask to compare with")},
    {OPTION("head", FIELD_PATH, own, head, "PROGRAM", "the hitmask under test, if not this one")},
    {OPTION("plugin", FIELD_PATHS, own, plugins, "FILE",
            "a plug-in for both sides; or, given twice, base's and then head's")},
    {OPTION("self", FIELD_FLAG, own, self, NULL,
            "compare head with itself, to see how small a change this machine can detect")},
    {OPTION("timeout", FIELD_REAL, own, timeout, "SECONDS",
            "how long a program may take over one step before it counts as hung"),
     .least = 0.01, .most = 86400},
    {OPTION("worker", FIELD_FLAG, own, worker, NULL,
            "be one side of a comparison, on standard input and output; compare starts these")},
};

static struct gate_rules rules = {
    .tolerance = 2, .instruction_tolerance = 1, .rounds = LEAST_ROUNDS, .max_rounds = 200};

static const struct field rule_fields[] = {
    {OPTION("tolerance", FIELD_REAL, rules, tolerance, "PERCENT",
            "the slowdown to forgive; a case passes once twice as much is ruled out"),
     .least = 0.01, .most = 1000},
    {OPTION("rounds", FIELD_INTEGER, rules, rounds, "N",
            "time each case on at least this many pairs of processes"),
     .least = LEAST_ROUNDS, .most = MOST_ROUNDS},
    {OPTION("max-rounds", FIELD_INTEGER, rules, max_rounds, "N",
            "give up on a case after this many, or as many again to confirm it"),
     .least = LEAST_ROUNDS, .most = MOST_ROUNDS},
    {OPTION("answers", FIELD_CHOICE, rules, answers, NULL,
            "whether answers must keep their bits, or only not err more"),
     .choices = CHOICES("same", "no-worse")},
    {OPTION("instructions", FIELD_FLAG, rules, instructions, NULL,
            "gate on callgrind's instruction counts too")},
    {OPTION("instruction-tolerance", FIELD_REAL, rules, instruction_tolerance, "PERCENT",
            "the growth in instructions to forgive"),
     .most = 1000},
};

static bool has_base_program(void)
{
    return own.base || own.self || own.plugins.count == 2;
}

static bool chooses_cases(const struct invocation *invocation)
{
    bool chooses = memcmp(&invocation->given, &(struct grid){0}, sizeof(struct grid)) != 0;
    for (size_t k = 0; k < selection_options.count; k++)
        chooses |= field_text(&selection_options.fields[k], selection_options.values) != NULL;
    return chooses;
}

static bool check_sides(const struct invocation *invocation, struct error *error)
{
    size_t stored = invocation->arguments.count;
    if (own.plugins.count > 2)
        return fail(error, "--plugin is given once for both sides, or twice: base's, then head's");
    FOR_EACH (path, &own.plugins)
        if (access(*path, R_OK))
            return fail(error, "--plugin: %s: %s", *path, strerror(errno));
    if (own.self && (own.base || own.plugins.count == 2))
        return fail(error, "--self takes no --base, and only one --plugin");
    if (stored && has_base_program())
        return fail(error, "the base is a result file or a program, not both");
    if (stored == 2 && (own.head || own.plugins.count || publish_baseline_path()))
        return fail(error, "two result files take no --head, --plugin or --save");
    if (stored && chooses_cases(invocation))
        return fail(error, "a result file sets its own cases, so no option may choose them");
    if (stored || has_base_program())
        return true;
    return (publish_baseline_path() && publish_file_count() == 1) ||
           fail(error, "nothing to compare with: give --base PROGRAM, a result file, two --plugin "
                       "files or --self");
}

static struct gate_side make_side(const struct invocation *invocation, enum side_name name,
                                  struct comparison *comparison)
{
    const char *given = name == BASE && own.base ? own.base : own.head;
    const char *label = given ? given : invocation->program;
    /* By its full path, since a worker may start under another program. */
    char *self = given ? NULL : realpath("/proc/self/exe", NULL);
    struct gate_side side = {name, self ? scratch_adopt(self) : label, .timeout = own.timeout};
    if (own.plugins.count)
        side.plugin = own.plugins.items[name == BASE ? 0 : own.plugins.count - 1];
    comparison->origins[name].label =
        side.plugin ? internf("%s with %s", label, side.plugin) : label;
    return side;
}

static bool read_rows(struct results *results, const char *path, struct error *error)
{
    json_auto_t *document = json_read_file(path, error);
    return document && results_from_json(results, document, input_name(path), error) &&
           (results->rows.count || fail(error, "%s: the file holds no cases to compare", path));
}

static bool compare_stored(const struct texts *paths, struct gate_side sides[SIDES],
                           struct comparison *comparison, struct error *error)
{
    struct results results[SIDES] = {0};
    for (size_t k = 0; k < paths->count; k++)
        if (!read_rows(&results[k], comparison->origins[k].label = paths->items[k], error))
            return false;
    struct cases stored = {0};
    FOR_EACH (row, &results[BASE].rows)
        APPEND(&stored, row->work);
    if (!publish_check(&stored, error))
        return false;
    if (paths->count == SIDES) {
        gate_files(comparison, &results[BASE], &results[HEAD]);
        return true;
    }
    interrupt_catch();
    return gate_baseline(comparison, &results[BASE], sides, error);
}

static bool check_inputs(const struct cases *cases, struct error *error)
{
    const char *standard = intern("-");
    FOR_EACH (work, cases)
        if (work->map == standard || work->input == standard || work->sprite == standard ||
            work->platforms == standard)
            return fail(error, "compare reads its inputs many times, so they must be files");
    return true;
}

static bool run_programs(const struct invocation *invocation, struct gate_side sides[SIDES],
                         struct comparison *comparison, struct error *error)
{
    SCOPED(selection_free) struct selection selection;
    const struct cases *cases = &selection.cases;
    bool own_levels = invocation_has(invocation, "map");
    bool done =
        select_cases(invocation,
                     (struct selection_rules){.default_suite = own_levels ? "levels" : "ci"},
                     &selection, error) &&
        (cases->count || fail(error, "this shard has no cases")) && check_inputs(cases, error) &&
        publish_check(cases, error);
    comparison->rules.skips_no_room = own_levels && !selection.suite;
    interrupt_catch();
    return done &&
           (has_base_program() ? gate_programs : gate_record)(comparison, sides, cases, error);
}

static enum exit_status gate(const struct invocation *invocation, struct error *error)
{
    struct comparison comparison = {.rules = rules, .self = own.self};
    comparison.origins[BASE].run.cores = comparison.origins[HEAD].run.cores = NAN;
    if (own.self && rules.rounds < SELF_ROUNDS)
        comparison.rules.rounds = SELF_ROUNDS;
    struct gate_side sides[SIDES] = {[HEAD] = make_side(invocation, HEAD, &comparison)};
    if (has_base_program())
        sides[BASE] = make_side(invocation, BASE, &comparison);
    bool stored = invocation->arguments.count;
    bool done = stored ? compare_stored(&invocation->arguments, sides, &comparison, error)
                       : run_programs(invocation, sides, &comparison, error);
    comparison.origins[HEAD].run.command = invocation->command_line;
    if (!done)
        return EXIT_BAD_INPUT;
    return stored || has_base_program() ? publish_comparison(&comparison)
                                        : publish_baseline(&comparison, error);
}

static enum exit_status compare(const struct invocation *invocation, struct error *error)
{
    FOR_EACH (path, &invocation->arguments)
        output_spare(*path);
    FOR_EACH (path, &own.plugins)
        output_spare(*path);
    output_spare(own.base);
    output_spare(own.head);
    if (own.worker)
        return exit_unless(worker_serve(error));
    return check_sides(invocation, error) && publish_check(NULL, error) ? gate(invocation, error)
                                                                        : EXIT_BAD_INPUT;
}

const struct command compare_command = {
    .name = "compare",
    .arguments = "[BASE.json [HEAD.json]]",
    .most_arguments = 2,
    .summary = "the regression gate: two programs, two plug-ins, or stored results",
    .description =
        "With --base, or two --plugin files, it checks that the answers agree and then times the "
        "two sides in lockstep, on the suite `ci`, or with --map on `levels`. It adds rounds while "
        "a case's interval is too wide, and confirms a slowdown on fresh processes.\n"
        "With one result file it checks head against that; with two, the second against the first. "
        "These gate on answers, error and instruction counts, and only show the times.\n"
        "The exit status is 0 for no regression, 1 for a regression, changed answers, a missing "
        "case, a broken budget, a crash or a hang, and 3 if the result is inconclusive. Ctrl-C "
        "keeps what was measured, marked as partial.",
    .examples = "hitmask compare --base old/hitmask --head new/hitmask --markdown gate.md\n"
                "hitmask compare --plugin before.so --plugin after.so --map levels\n"
                "hitmask compare --instructions --save baseline.json\n"
                "hitmask compare --instructions baseline.json\n"
                "hitmask compare --self",
    .takes = SEED_SETTINGS | BUDGET_SETTINGS,
    .lists = MAP_SETTINGS | SAMPLING_SETTINGS | BATCH_SETTINGS | CROWD_SETTINGS | LIBRARY_SETTINGS,
    .groups = {OPTION_GROUP(own_fields, own), OPTION_GROUP(rule_fields, rules), &selection_options,
               &publish_gate_options},
    .run = compare,
};
