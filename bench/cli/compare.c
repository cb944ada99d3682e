#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/selection.h"
#include "results/store.h"
#include "run/gate/gate.h"
#include "run/gate/lockstep.h"
#include "run/gate/views.h"
#include "run/gate/worker.h"
#include "support/output.h"
#include "views/page/report.h"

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
    .tolerance = 2, .instruction_tolerance = 1, .rounds = LEAST_ROUNDS, .max_rounds = 100};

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

static struct {
    const char *markdown, *html, *junit, *json, *bencher, *github_benchmark, *save;
} files;

static const struct field file_fields[] = {
    {OPTION("markdown", FIELD_PATH, files, markdown, "FILE", "write Markdown, for a pull request")},
    {OPTION("html", FIELD_PATH, files, html, "FILE",
            "write one self-contained page, with a chart")},
    {OPTION("junit", FIELD_PATH, files, junit, "FILE", "write JUnit XML")},
    {OPTION("json", FIELD_PATH, files, json, "FILE", "write the comparison as JSON")},
    {OPTION("bencher", FIELD_PATH, files, bencher, "FILE", "write Bencher Metric Format")},
    {OPTION("github-benchmark", FIELD_PATH, files, github_benchmark, "FILE",
            "write JSON for github-action-benchmark")},
    {OPTION("save", FIELD_PATH, files, save, "FILE",
            "store head's results as a baseline; with no base, do only that")},
};

static const struct option_group own_options = {own_fields, COUNT_OF(own_fields), &own};
static const struct option_group rule_options = {rule_fields, COUNT_OF(rule_fields), &rules};
static const struct option_group file_options = {file_fields, COUNT_OF(file_fields), &files};

static void write_markdown(FILE *file, const struct comparison *comparison)
{
    view_comparison(&(struct view){.file = file, .style = VIEW_MARKDOWN}, comparison);
}

/* In the order of the fields. Each has one of the two. */
static const struct format {
    void (*write)(FILE *file, const struct comparison *comparison);
    json_t *(*document)(const struct comparison *comparison);
} formats[COUNT_OF(file_fields)] = {
    {.write = write_markdown},   {.write = write_comparison_page},
    {.write = write_junit},      {.document = comparison_json},
    {.document = bencher_json},  {.document = github_benchmark_json},
    {.document = baseline_json},
};

static const char *path_of(size_t format)
{
    return field_text(&file_fields[format], &files);
}

static bool check_files(const struct texts *inputs, struct error *error)
{
    struct texts paths = {0};
    bool sound = true;
    for (size_t k = 0; k < inputs->count; k++)
        if (strcmp(inputs->items[k], "-") != 0)
            texts_add_new(&paths, intern(inputs->items[k]));
    for (size_t k = 0; sound && k < COUNT_OF(formats); k++)
        sound = !path_of(k) || ((texts_add_new(&paths, path_of(k)) ||
                                 fail(error, "--%s: %s is already named as another file",
                                      file_fields[k].name, path_of(k))) &&
                                output_check(path_of(k), error));
    free(paths.items);
    return sound;
}

static bool write_file(const struct format *format, const char *path,
                       const struct comparison *comparison, struct error *error)
{
    struct output output;
    if (format->document)
        return json_write_file(format->document(comparison), path, error);
    if (!output_open(&output, path, error))
        return false;
    format->write(output.file, comparison);
    return output_close(&output, error);
}

static enum exit_status announce(const struct comparison *comparison)
{
    static const enum exit_status statuses[] = {[OUTCOME_PASSED] = EXIT_DONE,
                                                [OUTCOME_INCONCLUSIVE] = EXIT_INCONCLUSIVE,
                                                [OUTCOME_FAILED] = EXIT_CHECK_FAILED};
    bool written = true, to_terminal = true;
    for (size_t k = 0; k < COUNT_OF(formats); k++) {
        struct error cause;
        to_terminal &= path_of(k) != intern("-");
        if (path_of(k) && !write_file(&formats[k], path_of(k), comparison, &cause)) {
            error_print(&cause);
            written = false;
        }
    }
    if (to_terminal)
        view_comparison(&(struct view){.file = stdout}, comparison);
    return written ? statuses[comparison_outcome(comparison)] : EXIT_BAD_INPUT;
}

static bool has_base_program(void)
{
    return own.base || own.self || own.plugins.count == 2;
}

static bool chooses_cases(const struct invocation *invocation)
{
    bool chooses = json_object_size(invocation->given);
    for (size_t k = 0; k < selection_options.count; k++)
        chooses |= field_text(&selection_options.fields[k], selection_options.values) != NULL;
    return chooses;
}

static bool check_sides(const struct invocation *invocation, struct error *error)
{
    size_t stored = invocation->arguments.count;
    if (own.plugins.count > 2)
        return fail(error, "--plugin is given once for both sides, or twice: base's, then head's");
    for (size_t k = 0; k < own.plugins.count; k++)
        if (access(own.plugins.items[k], R_OK))
            return fail(error, "--plugin: %s: %s", own.plugins.items[k], strerror(errno));
    if (own.self && (own.base || own.plugins.count == 2))
        return fail(error, "--self takes no --base, and only one --plugin");
    if (stored && has_base_program())
        return fail(error, "the base is a result file or a program, not both");
    if (stored == 2 && (own.head || own.plugins.count || files.save))
        return fail(error, "two result files take no --head, --plugin or --save");
    if (stored && chooses_cases(invocation))
        return fail(error, "a result file sets its own cases, so no option may choose them");
    if (stored || has_base_program())
        return true;
    bool only_saves = true;
    for (size_t k = 0; k < COUNT_OF(formats); k++)
        only_saves &= (path_of(k) != NULL) == (formats[k].document == baseline_json);
    return only_saves ||
           fail(error, "nothing to compare with: give --base PROGRAM, a result file, two --plugin "
                       "files or --self");
}

/* By its full path, since a worker may start under another program. */
static const char *this_program(const struct invocation *invocation)
{
    char *path = realpath("/proc/self/exe", NULL);
    const char *program = intern(path ? path : invocation->program);
    free(path);
    return program;
}

static struct side make_side(const struct invocation *invocation, enum side_name name,
                             struct comparison *comparison)
{
    const char *given = name == BASE && own.base ? own.base : own.head;
    const char *label = given ? given : invocation->program;
    struct side side = {name, given ? given : this_program(invocation), .timeout = own.timeout};
    if (own.plugins.count)
        side.plugin = own.plugins.items[name == BASE ? 0 : own.plugins.count - 1];
    comparison->labels[name] = side.plugin ? internf("%s with %s", label, side.plugin) : label;
    return side;
}

static bool read_rows(struct results *results, const char *path, struct error *error)
{
    return results_read(results, path, error) &&
           (results->rows.count || fail(error, "%s: the file holds no cases to compare", path));
}

static bool compare_stored(const struct invocation *invocation, struct comparison *comparison,
                           struct error *error)
{
    const struct texts *paths = &invocation->arguments;
    struct results results[SIDES] = {0};
    struct side head = make_side(invocation, HEAD, comparison);
    bool done = true;
    for (size_t k = 0; done && k < paths->count; k++)
        done = read_rows(&results[k], comparison->labels[k] = paths->items[k], error);
    if (done && paths->count == SIDES)
        gate_files(comparison, &results[BASE], &results[HEAD]);
    else if (done)
        done = gate_baseline(comparison, &results[BASE], &head, error);
    results_free(&results[BASE]);
    results_free(&results[HEAD]);
    return done;
}

static bool check_inputs(const struct cases *cases, struct error *error)
{
    const char *standard = intern("-");
    for (const struct bench_case *work = cases->items; work < cases->items + cases->count; work++)
        if (work->map == standard || work->input == standard || work->sprite == standard)
            return fail(error, "compare reads its inputs many times, so they must be files");
    return true;
}

static bool run_programs(const struct invocation *invocation, struct comparison *comparison,
                         struct error *error)
{
    struct side sides[SIDES] = {make_side(invocation, BASE, comparison),
                                make_side(invocation, HEAD, comparison)};
    struct selection selection;
    const struct cases *cases = &selection.cases;
    bool done = select_cases(invocation, (struct selection_rules){.default_suite = "ci"},
                             &selection, error) &&
                (cases->count || fail(error, "this shard has no cases")) &&
                check_inputs(cases, error) &&
                (has_base_program() ? gate_programs(comparison, sides, cases, error)
                                    : gate_record(comparison, &sides[HEAD], cases, error));
    cases_free(&selection.cases);
    return done;
}

static enum exit_status gate(const struct invocation *invocation, struct error *error)
{
    struct comparison comparison = {.rules = rules, .self = own.self};
    if (own.self && rules.rounds < SELF_ROUNDS)
        comparison.rules.rounds = SELF_ROUNDS;
    bool stored = invocation->arguments.count;
    bool done = stored ? compare_stored(invocation, &comparison, error)
                       : run_programs(invocation, &comparison, error);
    comparison.runs[HEAD].command = invocation->command_line;
    enum exit_status status = EXIT_BAD_INPUT;
    if (done && (stored || has_base_program()))
        status = announce(&comparison);
    else if (done)
        status = exit_unless(json_write_file(baseline_json(&comparison), files.save, error));
    comparison_free(&comparison);
    return status;
}

static enum exit_status compare(const struct invocation *invocation, struct error *error)
{
    enum exit_status status = EXIT_BAD_INPUT;
    if (own.worker)
        status = exit_unless(worker_serve(error));
    else if (check_sides(invocation, error) && check_files(&invocation->arguments, error))
        status = gate(invocation, error);
    free(own.plugins.items);
    return status;
}

const struct command compare_command = {
    .name = "compare",
    .arguments = "[BASE.json [HEAD.json]]",
    .most_arguments = 2,
    .summary = "the regression gate: two programs, two plug-ins, or stored results",
    .description =
        "With --base, or two --plugin files, it checks that the answers agree and then times the "
        "two sides in lockstep, on the suite `ci` unless told otherwise. It adds rounds while a "
        "case's interval is too wide, and confirms a slowdown on fresh processes.\n"
        "With one result file it checks head against that; with two, the second against the first. "
        "These gate on answers, error and instruction counts, and only show the times.\n"
        "The exit status is 0 for no regression, 1 for a regression, changed answers, a missing "
        "case, a crash or a hang, and 3 if the result is inconclusive.",
    .examples = "hitmask compare --base old/hitmask --head new/hitmask --markdown gate.md\n"
                "hitmask compare --plugin before.so --plugin after.so --suite mine.json\n"
                "hitmask compare --instructions --save baseline.json\n"
                "hitmask compare --instructions baseline.json\n"
                "hitmask compare --self",
    .takes = SEED_SETTINGS,
    .lists = MAP_SETTINGS | SAMPLING_SETTINGS | BATCH_SETTINGS | CROWD_SETTINGS | LIBRARY_SETTINGS,
    .groups = {&own_options, &rule_options, &selection_options, &file_options},
    .run = compare,
};
