/* Checks the kinds that answer row by row. */
#include <stdio.h>
#include <string.h>

#include "support/words.h"
#include "workloads/common/hostile.h"
#include "workloads/common/rounding.h"
#include "workloads/queries/queries.h"

static const char *judge_invalid(const struct claim *claim)
{
    for (size_t c = 0; c < claim->kind->answer_count; c++)
        if (claim->kind->answers[c].type == TYPE_FLOAT ? !isnan(claim->answer[c])
                                                       : claim->answer[c] != 0)
            return "an invalid row must get 0 or NaN";
    return NULL;
}

static bool report(struct checker *checker, const struct session *tested, size_t row,
                   const struct claim *claim, const char *fault)
{
    const struct kind *kind = claim->kind;
    char place[NUMBER_ROOM] = "", got[KIND_MAX_ANSWERS * NUMBER_ROOM] = "",
         classic[sizeof got] = "";
    if (kind->width)
        snprintf(place, sizeof place, ", in %s%zu", kind->answers[0].name, claim->part);
    for (size_t c = 0; c < kind->answer_count; c++) {
        snprintf(got + strlen(got), NUMBER_ROOM, c ? ",%.9g" : "%.9g", claim->answer[c]);
        snprintf(classic + strlen(classic), NUMBER_ROOM, c ? ",%.9g" : "%.9g", claim->classic[c]);
    }
    return wrong(checker, tested, row, "%s%s: it gave %s, and classic gives %s", fault, place, got,
                 classic);
}

static bool check_rows(struct checker *checker, const struct session *tested,
                       const struct session *classic)
{
    const struct scenario *scenario = checker->scenario;
    const struct kind *kind = scenario->kind;
    if (!check_answer(checker, tested, scenario->rows, scenario->count, &checker->first) ||
        !check_answer(checker, classic, scenario->rows, scenario->count, &checker->reference))
        return false;

    struct terrain terrain = terrain_of(classic->job.map, classic->job.outside);
    size_t width = kind_width(kind, &classic->job);
    for (size_t place = 0; place < scenario->count * width; place++) {
        size_t i = place / width;
        struct claim claim = {kind, &classic->job, &terrain, .part = place % width};
        memcpy(claim.row, scenario->rows[i].value, sizeof claim.row);
        for (size_t c = 0; c < kind->answer_count; c++) {
            claim.answer[c] = batch_answer(&checker->first, c, place);
            claim.classic[c] = batch_answer(&checker->reference, c, place);
        }
        const char *fault = kind_row_fault(kind, claim.job, claim.row) ? judge_invalid(&claim)
                                                                       : rounding_judge(&claim);
        if (fault)
            return report(checker, tested, i, &claim, fault);
    }
    checker->compared += scenario->count;
    return true;
}

static void write_points(const char *option, const hm_body_points *points, FILE *out)
{
    if (points->count)
        fprintf(out, " --%s '[", option);
    for (int32_t k = 0; k < points->count; k++)
        fprintf(out, "[%.9g,%.9g]%s", points->x[k], points->y[k],
                k + 1 < points->count ? "," : "]'");
}

static void write_options(const struct scenario *scenario, FILE *out)
{
    const hm_job *job = &scenario->job;
    if (job->method != HM_METHOD_EXACT)
        fprintf(out, " --method %s", method_name((int)job->method));
    if (kind_takes(scenario->kind, job->method, TAKES_SAMPLES))
        fprintf(out, " --samples %d", job->samples);
    if (kind_takes(scenario->kind, job->method, TAKES_STEP))
        fprintf(out, " --step %.9g", job->step);
    if (kind_takes(scenario->kind, job->method, TAKES_REACH) &&
        (isfinite(job->reach) || scenario->kind->always_capped))
        fprintf(out, " --reach %.9g", fminf(job->reach, HM_MAX_REACH));
    if (scenario->kind->width)
        fprintf(out, " --beams %d --fov %.9g", job->beams, job->fov);
    if (kind_takes(scenario->kind, job->method, TAKES_SLIDES))
        fprintf(out, " --slides %d", job->slides);
    if (kind_takes(scenario->kind, job->method, TAKES_CLIMB))
        fprintf(out, " --climb %d", job->climb);
    write_points("footprint", &job->footprint, out);
    write_points("points", &job->points, out);
    if (scenario->kind->needs & NEEDS_MAP && job->outside == HM_SOLID)
        fputs(" --outside solid", out);
}

const struct workload_checks query_checks = {
    .draw = hostile_rows, .check = check_rows, .command = "query", .write_options = write_options};
