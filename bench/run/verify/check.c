/* Runs a case down every path. */
#include "run/verify/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engines/batch.h"
#include "engines/engine.h"

#define THREE_VECTORS 48 /* rows, on the widest backend */

static void add_library_paths(struct checker *checker)
{
    for (hm_backend backend = HM_BACKEND_SCALAR; hm_backend_name(backend); backend++) {
        for (int index = 0; index < 2 && hm_backend_available(backend); index++) {
            struct path *path = &checker->paths[checker->path_count++];
            *path = (struct path){&library_engine, backend, .index = index};
            snprintf(path->name, sizeof path->name, "%s%s", hm_backend_name(backend),
                     index ? " with an index" : "");
        }
    }
}

bool checker_create(struct checker *checker, const hm_plugin *plugin)
{
    *checker = (struct checker){.classic = {&classic_engine, .name = "classic"}};
    if (plugin) {
        checker->paths[checker->path_count++] = (struct path){plugin, .index = true};
        snprintf(checker->paths[0].name, sizeof checker->paths[0].name, "%s", plugin->name);
    } else {
        add_library_paths(checker);
    }
    checker->guard = guard_create();
    bool ready = checker->guard != NULL;
    for (size_t c = 0; c < KIND_MAX_ANSWERS; c++) {
        checker->first.column[c] = calloc(GUARD_MAX_ANSWERS, 4);
        checker->other.column[c] = calloc(GUARD_MAX_ANSWERS, 4);
        checker->reference.column[c] = calloc(GUARD_MAX_ANSWERS, 4);
        ready &=
            checker->first.column[c] && checker->other.column[c] && checker->reference.column[c];
    }
    return ready;
}

void checker_free(struct checker *checker)
{
    guard_destroy(checker->guard);
    for (size_t c = 0; c < KIND_MAX_ANSWERS; c++) {
        free(checker->first.column[c]);
        free(checker->other.column[c]);
        free(checker->reference.column[c]);
    }
}

enum check_result wrong(struct checker *checker, const struct path *path, size_t row,
                        const char *format, ...)
{
    checker->fault = (struct fault){path, &checker->classic, .row = row};
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses va_start */
    vsnprintf(checker->fault.text, sizeof checker->fault.text, format, arguments);
    va_end(arguments);
    return CHECK_WRONG;
}

enum check_result session_open(struct checker *checker, struct session *session,
                               const struct path *path, const struct kind *kind)
{
    *session =
        (struct session){path, checker->scenario->kind, .job = scenario_job(checker->scenario)};
    session->job.backend = path->backend;
    session->job.index = path->index;
    if (kind) {
        session->kind = kind;
        session->job.kind = kind->name;
        session->job.shape = kind->shape;
        session->job.method = HM_METHOD_EXACT;
    }
    hm_status status = path->engine->prepare(&session->job, &session->state);
    session->open = status == HM_OK;
    if (status == HM_OK)
        return CHECK_RIGHT;
    if (status == HM_NO_MEMORY)
        return CHECK_NO_MEMORY;
    /* Classic refuses a target that shrinking has cut off, and a plug-in may refuse anything. */
    if (path == &checker->classic || (status == HM_UNSUPPORTED && path->engine != &library_engine))
        return CHECK_UNSUPPORTED;
    return wrong(checker, path, NO_ROW, "it could not prepare: %s", hm_status_text(status));
}

void session_close(struct session *session)
{
    if (session->open && session->path->engine->release)
        session->path->engine->release(session->state);
    session->open = false;
}

enum check_result session_run(struct checker *checker, const struct session *session,
                              const struct row *rows, size_t first, hm_batch *batch,
                              struct answers *answers, hm_status expected)
{
    const struct kind *kind = session->kind;
    const struct path *path = session->path;
    struct guarded_call call = {path->engine, session->state, kind, rows + first, .batch = *batch};
    call.batch.first += first;
    for (size_t c = 0; c < kind->answer_count; c++)
        call.batch.answer[c] = (char *)answers->column[c] + first * column_bytes(&kind->answers[c]);
    const char *fault = guard_run(checker->guard, &call, &checker->random);
    if (fault)
        return wrong(checker, path, NO_ROW, "in a batch of %zu, %s", batch->count, fault);
    if (call.status == HM_NO_MEMORY)
        return CHECK_NO_MEMORY;

    answers->found = call.batch.found;
    if (kind->result == RESULT_LIST && answers->found > batch->capacity)
        expected = HM_BUFFER_TOO_SMALL;
    /* A plug-in must answer invalid rows rightly, but need not report them. */
    bool excused = expected == HM_INVALID_ROWS && path->engine != &library_engine;
    if (call.status == expected || (excused && call.status == HM_OK))
        return CHECK_RIGHT;
    return wrong(checker, path, NO_ROW, "a batch of %zu got the status \"%s\", not \"%s\"",
                 batch->count, hm_status_text(call.status), hm_status_text(expected));
}

hm_status status_of_rows(const struct kind *kind, const struct row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!kind_row_valid(kind, rows[i].value, NULL))
            return HM_INVALID_ROWS;
    return HM_OK;
}

size_t piece_length(struct checker *checker, size_t left)
{
    uint32_t longest = one_in(&checker->random, 16) ? 1100 : THREE_VECTORS + 1;
    size_t length = one_in(&checker->random, 8) ? 1 : random_below(&checker->random, longest + 1);
    return length < left ? length : left;
}

enum check_result session_answer(struct checker *checker, const struct session *session,
                                 const struct row *rows, size_t count, bool split,
                                 struct answers *answers)
{
    enum check_result outcome;
    size_t first = 0;
    do {
        hm_batch batch = {.count = split ? piece_length(checker, count - first) : count};
        outcome = session_run(checker, session, rows, first, &batch, answers,
                              status_of_rows(session->kind, rows + first, batch.count));
        first += batch.count;
    } while (outcome == CHECK_RIGHT && first < count);
    return outcome;
}

double answer_at(const struct kind *kind, const struct answers *answers, size_t column, size_t row)
{
    struct batch view = {.kind = kind};
    view.answer[column] = answers->column[column];
    return batch_answer(&view, column, row);
}

enum check_result same_bits(struct checker *checker, const struct path *path, size_t count)
{
    const struct kind *kind = checker->scenario->kind;
    for (size_t c = 0; c < kind->answer_count; c++) {
        size_t size = column_bytes(&kind->answers[c]), row = 0;
        const char *got = checker->other.column[c], *first = checker->first.column[c];
        if (memcmp(got, first, count * size) == 0)
            continue;
        while (memcmp(got + row * size, first + row * size, size) == 0)
            row++;
        wrong(checker, path, kind->result == RESULT_LIST ? NO_ROW : row,
              "%s is %.9g, but %s gave %.9g%s", kind->answers[c].name,
              answer_at(kind, &checker->other, c, row), checker->paths[0].name,
              answer_at(kind, &checker->first, c, row),
              path == checker->paths ? " when the work was split differently" : "");
        checker->fault.other = checker->paths;
        return CHECK_WRONG;
    }
    return CHECK_RIGHT;
}

static const struct routine {
    enum check_result (*check)(struct checker *, const struct session *, const struct session *);
    enum check_result (*compare)(struct checker *, const struct session *);
} routines[] = {
    [RESULT_PER_ROW] = {check_queries, compare_queries},
    [RESULT_LIST] = {check_contacts, compare_contacts},
    [RESULT_STATE] = {check_agents, compare_agents},
};

static enum check_result check_first_path(struct checker *checker, const struct routine *routine)
{
    struct session subject = {0}, classic = {0};
    /* A plug-in is asked first, since it may well decline; the library only if classic accepts. */
    bool library = checker->paths[0].engine == &library_engine;
    enum check_result outcome = library ? session_open(checker, &classic, &checker->classic, NULL)
                                        : session_open(checker, &subject, checker->paths, NULL);
    if (outcome == CHECK_RIGHT)
        outcome = library ? session_open(checker, &subject, checker->paths, NULL)
                          : session_open(checker, &classic, &checker->classic, NULL);
    if (outcome == CHECK_RIGHT)
        outcome = routine->check(checker, &subject, &classic);
    if (outcome == CHECK_RIGHT)
        outcome = routine->compare(checker, &subject);
    session_close(&classic);
    session_close(&subject);
    return outcome;
}

enum check_result check_scenario(struct checker *checker, const struct scenario *scenario)
{
    const struct routine *routine = &routines[scenario->kind->result];
    checker->scenario = scenario;
    checker->random.state = scenario->layout;
    checker->compared = 0;
    enum check_result outcome = check_first_path(checker, routine);
    for (size_t p = 1; p < checker->path_count && outcome == CHECK_RIGHT; p++) {
        if (checker->paths[p].index && !scenario->kind->uses_index)
            continue;
        struct session session;
        outcome = session_open(checker, &session, &checker->paths[p], NULL);
        if (outcome == CHECK_RIGHT)
            outcome = routine->compare(checker, &session);
        session_close(&session);
    }
    if (outcome == CHECK_RIGHT && scenario->edit_count &&
        checker->paths[0].engine == &library_engine)
        outcome = check_edits(checker);
    return outcome;
}
