/* Checks the kinds that give one answer a row. */
#include <stdio.h>
#include <string.h>

#include "kinds/common/rounding.h"
#include "run/verify/check.h"

static const char *judge_invalid(const struct kind *kind, const struct claim *claim)
{
    for (size_t c = 0; c < kind->answer_count; c++)
        if (kind->answers[c].type == TYPE_FLOAT ? !isnan(claim->answer[c]) : claim->answer[c] != 0)
            return "an invalid row must get 0 or NaN";
    return NULL;
}

struct listing {
    char text[64];
};

static struct listing list(const struct kind *kind, const double *answers)
{
    struct listing listing = {""};
    for (size_t c = 0; c < kind->answer_count; c++) {
        size_t used = strlen(listing.text);
        snprintf(listing.text + used, sizeof listing.text - used, c ? ",%.9g" : "%.9g", answers[c]);
    }
    return listing;
}

enum check_result check_queries(struct checker *checker, const struct session *subject,
                                const struct session *classic)
{
    const struct scenario *scenario = checker->scenario;
    const struct kind *kind = scenario->kind;
    enum check_result outcome =
        session_answer(checker, subject, scenario->rows, scenario->count, false, &checker->first);
    if (outcome == CHECK_RIGHT)
        outcome = session_answer(checker, classic, scenario->rows, scenario->count, false,
                                 &checker->reference);
    if (outcome != CHECK_RIGHT)
        return outcome;

    struct terrain terrain = terrain_of(classic->job.map, classic->job.outside);
    for (size_t i = 0; i < scenario->count; i++) {
        struct claim claim = {&classic->job, &terrain, .row = scenario->rows[i].value};
        for (size_t c = 0; c < kind->answer_count; c++) {
            claim.answer[c] = answer_at(kind, &checker->first, c, i);
            claim.classic[c] = answer_at(kind, &checker->reference, c, i);
        }
        const char *fault = kind_row_valid(kind, claim.row, NULL) ? rounding_judge(kind, &claim)
                                                                  : judge_invalid(kind, &claim);
        if (fault)
            return wrong(checker, subject->path, i, "%s: it gave %s, and classic gives %s", fault,
                         list(kind, claim.answer).text, list(kind, claim.classic).text);
    }
    checker->compared += scenario->count;
    return strcmp(kind->name, "cast") == 0 ? check_landings(checker, subject) : CHECK_RIGHT;
}

enum check_result compare_queries(struct checker *checker, const struct session *session)
{
    const struct scenario *scenario = checker->scenario;
    bool split = session->path == checker->paths || one_in(&checker->random, 2);
    enum check_result outcome =
        session_answer(checker, session, scenario->rows, scenario->count, split, &checker->other);
    checker->compared += scenario->count;
    return outcome == CHECK_RIGHT ? same_bits(checker, session->path, scenario->count) : outcome;
}
