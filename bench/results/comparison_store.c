/* The gate's files. */
#include <math.h>

#include "results/rank.h"
#include "results/store.h"

static bool check_build(void *origin, struct error *error)
{
    const struct run *run = &((struct side_origin *)origin)->run;
    return !run->version || (run->commit && run->compiler && run->cpu) ||
           fail(error, "beside \"hitmask\", \"commit\", \"compiler\" and \"cpu\" must be texts");
}

static const struct member origin_members[] = {
    {MEMBER(side_origin, "from", label), .required = true},
    {MEMBER(side_origin, "hitmask", run.version), .always = true},
    {MEMBER(side_origin, "commit", run.commit), .always = true},
    {MEMBER(side_origin, "compiler", run.compiler), .always = true},
    {MEMBER(side_origin, "cpu", run.cpu), .always = true},
    {MEMBER(side_origin, "flags", run.flags)},
    {MEMBER(side_origin, "system", run.system)},
    {MEMBER(side_origin, "cores", run.cores)},
    {MEMBER(side_origin, "date", run.date)},
    {MEMBER(side_origin, "command", run.command)},
};
static const struct record origin_record = {MEMBERS(origin_members), .finish = check_build};

static const struct member row_members[] = {
    {MEMBER(result, "backend", backend), .required = true},
    {CHECKSUM(result, "checksum", checksum), .required = true},
    {MEMBER(result, "ns_per_query", ns), .always = true},
    {MEMBER(result, "instructions", instructions), .always = true},
    {MEMBER(result, "instructions_backend", instructions_backend), .always = true},
};
static const struct record row_record = {MEMBERS(row_members)};

static json_t *write_verdict(const void *finding)
{
    return json_string(verdict_words[((const struct finding *)finding)->verdict]);
}

static bool read_verdict(json_t *word, void *owner, struct error *error)
{
    struct finding *finding = owner;
    for (finding->verdict = VERDICT_OK; finding->verdict <= VERDICT_FAILED; finding->verdict++)
        if (same_text(json_string_value(word), verdict_words[finding->verdict]))
            return true;
    return fail(error, "\"verdict\" must be one of the gate's, such as \"ok\" or \"slower\"");
}

static bool finish_finding(void *owner, struct error *error)
{
    struct finding *finding = owner;
    for (enum side_name side = BASE; side < SIDES; side++)
        finding->has[side] = finding->rows[side].backend;
    return isnan(finding->ratio.low) == isnan(finding->ratio.high) ||
           fail(error, "\"ratio_low\" and \"ratio_high\" must be given together");
}

static const struct member finding_members[] = {
    {MEMBER(finding, "case", name), .required = true},
    {MEMBER(finding, "short_name", short_name)},
    {.key = "verdict", .write = write_verdict, .read = read_verdict, .required = true},
    {MEMBER(finding, "detail", detail), .always = true},
    {MEMBER(finding, "ratio", ratio.middle), .always = true},
    {MEMBER(finding, "ratio_low", ratio.low), .always = true},
    {MEMBER(finding, "ratio_high", ratio.high), .always = true},
    {MEMBER(finding, "rounds", rounds), .required = true},
    {MEMBER(finding, "base", rows[BASE]), .record = &row_record, .always = true},
    {MEMBER(finding, "head", rows[HEAD]), .record = &row_record, .always = true},
    {MEMBER(finding, "detects", detects)},
};
static const struct record finding_record = {MEMBERS(finding_members), .finish = finish_finding};

static const struct member comparison_members[] = {
    {MEMBER(comparison, "tolerance", rules.tolerance), .required = true, .least = 0.01},
    {MEMBER(comparison, "base_is_stored", stored)},
    {MEMBER(comparison, "interrupted", interrupted)},
    {MEMBER(comparison, "base", origins[BASE]), .record = &origin_record, .required = true},
    {MEMBER(comparison, "head", origins[HEAD]), .record = &origin_record, .required = true},
    {LIST(comparison, "notes", notes), .required = true},
    {LIST(comparison, "failures", failures), .required = true},
    {LIST(comparison, "cases", findings), .record = &finding_record, .required = true},
};
static const struct record comparison_record = {MEMBERS(comparison_members)};

json_t *comparison_to_json(const struct comparison *comparison)
{
    json_t *document = json_document(COMPARISON_FORMAT, COMPARISON_VERSION);
    json_put(document, "outcome", json_string(outcome_words[comparison_outcome(comparison)]));
    json_put(document, "summary", json_string(comparison_summary(comparison)));
    record_write(&comparison_record, comparison, document);
    /* Under --self every case has "detects", even one that was not timed. */
    for (size_t k = 0; comparison->self && k < comparison->findings.count; k++)
        json_put(json_array_get(json_object_get(document, "cases"), k), "detects",
                 json_figure(comparison->findings.items[k].detects));
    return document;
}

bool is_comparison(const json_t *document)
{
    return json_get_text(document, "format") == intern(COMPARISON_FORMAT);
}

bool comparison_from_json(struct comparison *comparison, json_t *document, const char *name,
                          struct error *error)
{
    if (!json_check_format(document, COMPARISON_FORMAT, COMPARISON_VERSION, error) ||
        !record_read(&comparison_record, document, comparison, error))
        return fail_in(error, "%s", name);
    comparison->self =
        json_object_get(json_array_get(json_object_get(document, "cases"), 0), "detects");
    migrate_comparison(comparison, document);
    return true;
}

json_t *baseline_to_json(const struct comparison *comparison)
{
    struct results results = {0};
    APPEND(&results.runs, comparison->origins[HEAD].run);
    for (size_t k = 0; k < comparison->findings.count; k++) {
        const struct finding *finding = &comparison->findings.items[k];
        if (finding->has[HEAD])
            results_add(&results, &finding->rows[HEAD], k);
        if (finding->verdict >= VERDICT_MISSING)
            APPEND(&results.failures, internf("%s: %s", finding->name, finding->detail));
    }
    if (comparison->interrupted)
        APPEND(&results.failures, internf("interrupted, with %zu of %zu cases recorded",
                                          results.rows.count, comparison->findings.count));
    results_rank(&results);
    return results_to_json(&results);
}
