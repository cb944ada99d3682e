#include "cli/selection.h"

#include <inttypes.h>
#include <math.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "engines/job.h"
#include "hitmask_maps.h"
#include "model/budget.h"
#include "model/suite.h"
#include "model/user_rows.h"
#include "results/store.h"
#include "support/random.h"

static struct {
    const char *suite, *filter, *shard;
} chosen;

static const struct field fields[] = {
    {OPTION("suite", FIELD_PATH, chosen, suite, "SUITE",
            "take the cases from quick, ci, levels, kernels, full or a file; other options "
            "override theirs")},
    {OPTION("filter", FIELD_TEXT, chosen, filter, "REGEX", "keep the cases whose names match")},
    {OPTION("shard", FIELD_TEXT, chosen, shard, "I/N",
            "keep every Nth case from the Ith, counted from 1")},
};

const struct option_group selection_options = {fields, COUNT_OF(fields), &chosen};

static bool has_only_built_in_maps(const struct grid *grid)
{
    FOR_EACH (map, grid_values(grid, "map"))
        if (!hm_map_is_built_in(*map))
            return false;
    return true;
}

static bool add_suite_grid(struct cases *cases, struct grid grid, const struct grid *given,
                           struct error *error)
{
    /* A scale that enlarges one of our small maps must not enlarge the level that replaces it. */
    if (grid_has(given, "map") && has_only_built_in_maps(&grid))
        grid_set(&grid, "scale", NULL);
    if (!grid_has(given, "map") && !grid_expand_folders(&grid, error))
        return false;
    if (!grid_has(given, "input") && !user_rows_set_units(&grid, given, error))
        return false;
    /* A grid that sets the units sets them for its own lengths too. */
    struct grid both = grid_over(given, grid);
    struct error cause;
    if (cases_add_grid(cases, &grid, grid_has(&grid, "units") ? &both : given, &cause))
        return true;
    /* The suite is sound, so the command line's method or units do not suit this entry's kind. */
    bool unsuited = grid_has(given, "method") || grid_has(given, "units");
    return (unsuited && !strstr(cause.message, "than the limit")) ||
           fail(error, "%s", cause.message);
}

static bool add_suite(struct cases *cases, const char *name, const struct grid *given,
                      const struct texts *kind_names, struct error *error)
{
    struct suite suite;
    if (!suite_load(name, &suite, error))
        return false;
    FOR_EACH (grid, &suite)
        if (!add_suite_grid(cases, *grid, given, error))
            return false;
    KEEP_IF(work, cases, !kind_names->count || texts_has(kind_names, work->kind_name));
    return cases->count || fail(error, "%s: the suite has no such case", name);
}

static bool add_defaults(struct cases *cases, const struct grid *defaults, struct grid given,
                         const struct texts *kind_names, struct error *error)
{
    if (!kind_names->count)
        return cases_add_grid(cases, defaults, &given, error);
    FOR_EACH (name, kind_names) {
        grid_set(&given, "kind", *name);
        if (!cases_add_grid(cases, defaults, &given, error))
            return false;
    }
    return true;
}

/* A file's columns say whether --radius is part of a case. If it `is_given` on the command line,
 * they also choose between a kind's shapes, and where the user named no kind, among the kinds. A
 * suite's own file that cannot be read is reported when its case runs. */
static bool fit_to_inputs(struct cases *cases, bool is_given, bool either_shape, bool any_kind,
                          struct error *error)
{
    struct cases fitted = {0};
    struct texts left_out = {0};
    struct error first = {""}, cause;
    for (size_t k = 0; k < cases->count && (any_kind || !left_out.count); k++) {
        struct bench_case work = cases->items[k];
        bool matters = is_given ? case_kind(&work)->input_count : case_offers_radius(&work);
        if (!matters || user_rows_probe(&work, is_given && either_shape, &cause) || !is_given)
            cases_add(&fitted, &work);
        else if (texts_add_new(&left_out, work.kind_name) && left_out.count == 1)
            first = cause;
    }
    cases_free(cases);
    *cases = fitted;
    bool fits = cases->count && (any_kind || !left_out.count);
    for (size_t k = 0; fits && k < left_out.count; k++)
        warning("%s is left out, since the input lacks its columns", left_out.items[k]);
    return fits || fail(error, "%s", first.message);
}

static bool check_kinds(const struct texts *names, struct error *error)
{
    FOR_EACH (name, names) {
        struct bench_case work = *default_case();
        work.kind_name = *name;
        if (!case_settle(&work, error))
            return false;
    }
    return true;
}

static bool gather(const struct invocation *invocation, const struct selection_rules *rules,
                   struct cases *cases, struct error *error)
{
    const char *suite = chosen.suite ? chosen.suite : rules->default_suite;
    struct grid given = invocation->given;
    if (rules->plugins_beside)
        grid_set(&given, "plugin", NULL);
    if (rules->names_backend && !chosen.suite && !grid_has(&given, "backend"))
        grid_set(&given, "backend", hm_backend_name(hm_backend_best()));
    return check_kinds(&rules->kinds, error) && grid_expand_folders(&given, error) &&
           user_rows_set_units(&given, &given, error) &&
           (suite ? add_suite(cases, suite, &given, &rules->kinds, error)
                  : add_defaults(cases, &invocation->defaults, given, &rules->kinds, error)) &&
           fit_to_inputs(cases, invocation->work.input, !invocation_has(invocation, "shape"),
                         !rules->kinds.count, error);
}

static bool check_cases(struct cases *cases, struct error *error)
{
    struct bench_case first = cases->items[0];
    FOR_EACH (work, cases)
        if (!case_check(work, error))
            return false;
    KEEP_IF(work, cases, case_is_possible(work));
    return cases->count ||
           fail(error, "%s does not do %s", first.plugin ? first.plugin : "this backend",
                case_key(&first, PART_KIND | PART_QUESTION | PART_METHOD));
}

static bool apply_filter(struct cases *cases, struct error *error)
{
    regex_t pattern;
    if (!chosen.filter)
        return true;
    if (regcomp(&pattern, chosen.filter, REG_EXTENDED | REG_NOSUB))
        return fail(error, "--filter: '%s' is not a regular expression", chosen.filter);
    const char *first = case_name(&cases->items[0]);
    KEEP_IF(work, cases, !regexec(&pattern, case_name(work), 0, NULL, 0));
    regfree(&pattern);
    return cases->count || fail(error, "--filter matches no case; one is named %s", first);
}

static const char *digest(const struct cases *cases)
{
    struct random mixer = {0};
    FOR_EACH (work, cases)
        for (const char *c = case_name(work); *c; c++)
            mixer.state = random_bits(&mixer) ^ (unsigned char)*c;
    return internf("%016" PRIx64, random_bits(&mixer));
}

static bool parse_shard(struct selection *selection, struct error *error)
{
    if (!chosen.shard)
        return true;
    char *slash, *end = NULL;
    long shard = strtol(chosen.shard, &slash, 10);
    long shards = *slash == '/' ? strtol(slash + 1, &end, 10) : 0;
    if (!end || *end || shard < 1 || shard > shards || shards > MAX_SHARDS)
        return fail(error, "--shard: '%s' is not I/N with 1 <= I <= N <= %d", chosen.shard,
                    MAX_SHARDS);
    selection->shard = (size_t)shard;
    selection->shards = (size_t)shards;
    return true;
}

void warn_of_idle_settings(const struct invocation *invocation, const struct bench_case *cases,
                           size_t count, unsigned parts)
{
    FOR_EACH_SETTING (setting) {
        const char *name = setting->field.name;
        bool idle =
            setting->part & parts && invocation_has(invocation, name) && setting != &seed_setting;
        for (size_t k = 0; idle && k < count; k++)
            idle = !case_uses(&cases[k], setting);
        if (idle)
            warning("--%s plays no part in %s", name,
                    count == 1 ? case_key(cases, PART_KIND | PART_METHOD) : "these cases");
    }
}

/* ---- Cases that stand beside those that were asked for ---- */

static double nearer(double best, double candidate, double usual)
{
    return fabs(candidate - usual) >= fabs(best - usual) ? best : candidate;
}

/* Adds nothing if the backend lacks the method. */
static void add_on_backend(struct cases *cases, struct bench_case work, int backend)
{
    work.backend = backend;
    if (case_settle(&work, &(struct error){""}))
        cases_add(cases, &work);
}

/* Adds the plain loop at every sampled setting, which is what it costs in a user's own engine. Adds
 * the classic loops and the scalar backend at the samples and step nearest to the defaults. Between
 * them they tell the gain of the algorithm from the gain of SIMD. */
static void add_references(struct cases *cases)
{
    size_t asked = cases->count;
    double samples = NAN, step = NAN;
    for (size_t k = 0; k < asked; k++) {
        const struct bench_case *work = &cases->items[k];
        if (case_uses(work, &samples_setting))
            samples = nearer(samples, work->samples, default_case()->samples);
        if (case_uses(work, &step_setting))
            step = nearer(step, work->step.value, default_case()->step.value);
    }
    for (size_t k = 0; k < asked; k++) {
        struct bench_case work = cases->items[k];
        if (!case_is_library(&work) || case_workload(&work)->plan)
            continue;
        add_on_backend(cases, work, BACKEND_PLAIN);
        if ((case_uses(&work, &samples_setting) && work.samples != samples) ||
            (case_uses(&work, &step_setting) && work.step.value != step))
            continue;
        add_on_backend(cases, work, BACKEND_OF(HM_BACKEND_SCALAR));
        add_on_backend(cases, work, BACKEND_CLASSIC);
    }
}

/* Adds each case again for each plug-in that does it. */
static bool add_plugins(struct cases *cases, const struct texts *paths, struct error *error)
{
    size_t asked = cases->count;
    FOR_EACH (path, paths) {
        if (!plugin_load(*path, error))
            return false;
        bool used = false;
        for (size_t k = 0; k < asked; k++) {
            struct bench_case work = cases->items[k];
            work.plugin = *path;
            work.index = default_case()->index;
            if (case_is_possible(&work)) {
                add_on_backend(cases, work, default_case()->backend);
                used = true;
            }
        }
        if (!used)
            warning("%s does none of these cases", *path);
    }
    return true;
}

/* Has each workload add the settings that it finds, or those that are worth measuring. */
static void plan_cases(struct cases *cases, const struct grid *given, bool searches)
{
    for (size_t k = 0; k < kind_count; k++) {
        const struct workload *workload = kinds[k]->workload;
        if (k && workload == kinds[k - 1]->workload)
            continue;
        if (searches && workload->search)
            workload->search(cases, given);
        if (workload->plan)
            workload->plan(cases, given);
    }
}

bool select_cases(const struct invocation *invocation, struct selection_rules rules,
                  struct selection *selection, struct error *error)
{
    *selection = (struct selection){.suite = chosen.suite, .shard = 1, .shards = 1};
    struct cases *cases = &selection->cases;
    if (!parse_shard(selection, error) || !gather(invocation, &rules, cases, error))
        return false;
    if (rules.references && !chosen.suite) {
        plan_cases(cases, &invocation->given, !chosen.filter);
        add_references(cases);
    }
    if (rules.plugins_beside &&
        !add_plugins(cases, grid_values(&invocation->given, "plugin"), error))
        return false;
    if (!check_cases(cases, error) || !apply_filter(cases, error) ||
        !check_budgets_apply(&invocation->given, cases->items, cases->count, error))
        return false;
    warn_of_idle_settings(invocation, cases->items, cases->count, PARTS_WARNED_OF);
    selection->plan = digest(cases);
    KEEP_IF(work, cases, (size_t)(work - cases->items) % selection->shards == selection->shard - 1);
    return true;
}
