/* Runs a case down every path. */
#include "engines/checker/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/memory.h"

#define THREE_VECTORS 48 /* rows, on the widest backend */

void checker_create(struct checker *checker, const hm_plugin *plugin)
{
    *checker = (struct checker){.classic = {&classic_engine, .name = "classic"}};
    if (plugin)
        checker->paths[checker->path_count++] =
            (struct session){plugin, .job.index = 1, .name = plugin->name};
    for (hm_backend backend = HM_BACKEND_SCALAR; !plugin && hm_backend_name(backend); backend++)
        for (int index = 0; index < 2 && hm_backend_available(backend); index++)
            checker->paths[checker->path_count++] = (struct session){
                &library_engine, .job = {.backend = backend, .index = (uint32_t)index},
                .name = internf("%s%s", hm_backend_name(backend), index ? " with an index" : "")};
    checker->guard = guard_create();
    struct batch *batches[3] = {&checker->first, &checker->other, &checker->reference};
    for (size_t k = 0; k < 3; k++)
        for (size_t c = 0; c < KIND_MAX_ANSWERS; c++)
            batches[k]->answer[c] = allocate(GUARD_MAX_ANSWERS, 4);
}

void checker_free(struct checker *checker)
{
    guard_destroy(checker->guard);
    batch_free(&checker->first);
    batch_free(&checker->other);
    batch_free(&checker->reference);
}

bool wrong(struct checker *checker, const struct session *path, size_t row, const char *format, ...)
{
    checker->fault = (struct fault){*path, checker->classic, .row = row};
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses va_start */
    vsnprintf(checker->fault.text, sizeof checker->fault.text, format, arguments);
    va_end(arguments);
    return check_stop(checker, CHECK_WRONG);
}

bool check_open(struct checker *checker, struct session *session, const struct session *path,
                const struct kind *kind)
{
    *session = (struct session){path->engine, checker->scenario->kind,
                                scenario_job(checker->scenario), path->name, .task = "the case"};
    session->job.backend = path->job.backend;
    session->job.index = path->job.index;
    session->job.editable = path->job.editable;
    if (checker->paths[0].engine != &library_engine) /* a plug-in's reach is always finite */
        session->job.reach = fminf(session->job.reach, HM_MAX_REACH);
    if (kind) {
        session->kind = kind;
        session->job.kind = kind->name;
        session->job.shape = kind_shape(kind);
        session->job.method = HM_METHOD_EXACT;
    }
    if (session_prepare(session, &(struct error){""}))
        return true;
    hm_status status = session->status;
    if (status == HM_NO_MEMORY)
        return check_stop(checker, CHECK_NO_MEMORY);
    /* Classic refuses a target that shrinking has cut off, and a plug-in may refuse anything. */
    if (path == &checker->classic || (status == HM_UNSUPPORTED && path->engine != &library_engine))
        return kind || check_stop(checker, CHECK_UNSUPPORTED);
    return wrong(checker, path, NO_ROW, "it could not prepare: %s", hm_status_text(status));
}

bool check_call(struct checker *checker, const struct session *session, const struct row *rows,
                size_t first, hm_batch *batch, struct batch *answers, hm_status expected)
{
    const struct kind *kind = session->kind;
    size_t width = kind_width(kind, &session->job);
    hm_batch call = *batch;
    hm_status status;
    call.first += first;
    for (size_t c = 0; c < kind->answer_count; c++)
        call.answer[c] =
            (char *)answers->answer[c] + first * width * column_bytes(&kind->answers[c]);
    const char *fault = guard_run(checker, session, rows + first, &call, &status);
    if (fault)
        return wrong(checker, session, NO_ROW, "in a batch of %zu, %s", batch->count, fault);
    if (status == HM_NO_MEMORY)
        return check_stop(checker, CHECK_NO_MEMORY);

    answers->kind = kind;
    answers->answer_count = call.found;
    if (kind_gives_list(kind) && answers->answer_count > batch->capacity)
        expected = HM_BUFFER_TOO_SMALL;
    /* A plug-in must answer invalid rows rightly, but need not report them. */
    bool excused = expected == HM_INVALID_ROWS && session->engine != &library_engine;
    if (status == expected || (excused && status == HM_OK))
        return true;
    return wrong(checker, session, NO_ROW, "a batch of %zu got the status \"%s\", not \"%s\"",
                 batch->count, hm_status_text(status), hm_status_text(expected));
}

hm_status status_of_rows(const struct session *session, const struct row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (kind_row_fault(session->kind, &session->job, rows[i].value))
            return HM_INVALID_ROWS;
    return HM_OK;
}

size_t piece_length(struct checker *checker, size_t left)
{
    uint32_t longest = one_in(&checker->random, 16) ? 1100 : THREE_VECTORS + 1;
    size_t length = one_in(&checker->random, 8) ? 1 : random_below(&checker->random, longest + 1);
    return length < left ? length : left;
}

bool check_answer(struct checker *checker, const struct session *session, const struct row *rows,
                  size_t count, struct batch *answers)
{
    return check_call(checker, session, rows, 0, &(hm_batch){.count = count}, answers,
                      status_of_rows(session, rows, count));
}

bool same_bits(struct checker *checker, const struct session *path, size_t count)
{
    const struct kind *kind = checker->scenario->kind;
    size_t width = kind_width(kind, &path->job);
    for (size_t c = 0; c < kind->answer_count; c++) {
        size_t size = column_bytes(&kind->answers[c]), place = 0;
        const char *got = checker->other.answer[c], *first = checker->first.answer[c];
        if (memcmp(got, first, count * width * size) == 0)
            continue;
        while (memcmp(got + place * size, first + place * size, size) == 0)
            place++;
        wrong(checker, path, kind_gives_list(kind) ? NO_ROW : place / width,
              "%s is %.9g, but %s gave %.9g%s", kind->answers[c].name,
              batch_answer(&checker->other, c, place), checker->paths[0].name,
              batch_answer(&checker->first, c, place),
              path->name == checker->paths[0].name ? " when the work was split differently" : "");
        checker->fault.other = checker->paths[0];
        return false;
    }
    return true;
}

bool check_answer_all(struct checker *checker, const struct session *session, bool split,
                      struct batch *answers)
{
    const struct scenario *scenario = checker->scenario;
    if (checks_of(scenario->kind)->answer)
        return checks_of(scenario->kind)->answer(checker, session, answers);
    size_t first = 0, count = scenario->count;
    do {
        hm_batch batch = {.count = split ? piece_length(checker, count - first) : count};
        if (!check_call(checker, session, scenario->rows, first, &batch, answers,
                        status_of_rows(session, scenario->rows + first, batch.count)))
            return false;
        first += batch.count;
    } while (first < count);
    return true;
}

bool check_same_answers(struct checker *checker, const struct session *session)
{
    const struct scenario *scenario = checker->scenario;
    if (checks_of(scenario->kind)->compare)
        return checks_of(scenario->kind)->compare(checker, session);
    bool split = session->name == checker->paths[0].name || one_in(&checker->random, 2);
    checker->compared += scenario->count;
    return check_answer_all(checker, session, split, &checker->other) &&
           same_bits(checker, session, scenario->count);
}

static bool check_first_path(struct checker *checker)
{
    const struct kind *kind = checker->scenario->kind;
    SCOPED(session_close) struct session tested = {0}, classic = {0};
    /* An engine that keeps a crowd has only the rules to keep, and need not match classic. */
    return (checker->scenario->job.agents ||
            check_open(checker, &classic, &checker->classic, NULL)) &&
           check_open(checker, &tested, checker->paths, NULL) &&
           checks_of(kind)->check(checker, &tested, &classic) &&
           (!kind->check_promises || kind->check_promises(checker, &tested)) &&
           check_same_answers(checker, &tested);
}

enum check_result check_scenario(struct checker *checker, const struct scenario *scenario)
{
    checker->scenario = scenario;
    checker->random.state = scenario->layout;
    checker->compared = 0;
    checker->outcome = CHECK_RIGHT;
    bool right = check_first_path(checker);
    for (size_t p = 1; right && p < checker->path_count; p++) {
        if (checker->paths[p].job.index && !(scenario->kind->needs & NEEDS_INDEX))
            continue;
        SCOPED(session_close) struct session session;
        right = check_open(checker, &session, &checker->paths[p], NULL) &&
                check_same_answers(checker, &session);
    }
    if (right && scenario->edit_count && engine_follows_edits(checker->paths[0].engine))
        check_edits(checker);
    return checker->outcome;
}
