#include "run/gate/protocol.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "results/rank.h"
#include "results/store.h"
#include "run/gate/code_pages.h"
#include "run/gate/probe.h"
#include "run/measure/examine.h"
#include "support/clock.h"

#define MAX_PADDING 65536

struct worker {
    struct input_cache cache;
    const char *map; /* the one in the cache */
    struct trial trial;
    bool open;
    bool unsupported; /* why the last request failed */
    struct {
        void **items;
        size_t count;
    } paddings;
};

static json_t *close_case(struct worker *worker, json_t *request, struct error *error)
{
    (void)request;
    (void)error;
    if (worker->open)
        trial_close(&worker->trial);
    worker->open = false;
    return or_exit(json_object());
}

/* Closes the open case and reads the request's. */
static bool take_case(struct worker *worker, json_t *request, struct bench_case *work,
                      struct error *error)
{
    json_decref(close_case(worker, request, error));
    worker->unsupported = !case_from_json(json_object_get(request, "settings"), work, error) ||
                          (!hm_backend_available(case_backend(work)) && !case_check(work, error));
    if (worker->unsupported)
        return false;
    if (case_uses(work, &map_setting) && case_key(work, PART_MAP) != worker->map) {
        input_cache_clear(&worker->cache);
        worker->map = case_key(work, PART_MAP);
    }
    return true;
}

static json_t *greet(struct worker *worker, json_t *request, struct error *error)
{
    (void)worker;
    (void)request;
    (void)error;
    return json_document(PROTOCOL_FORMAT, PROTOCOL_VERSION);
}

static json_t *examine(struct worker *worker, json_t *request, struct error *error)
{
    struct bench_case work;
    struct trial trial;
    if (!take_case(worker, request, &work, error))
        return NULL;
    bool examined = trial_examine(&trial, &work, &worker->cache, error);
    worker->unsupported = session_was_declined(&trial.session);
    trial_close(&trial);
    if (!examined)
        return NULL;
    struct results results = {0};
    APPEND(&results.runs, run_here("hitmask compare --worker"));
    results_add(&results, &trial.result, 0);
    results_rank(&results);
    json_t *reply = json_pack("{s:o}", "results", results_to_json(&results));
    results_free(&results);
    return reply;
}

static json_t *open_case(struct worker *worker, json_t *request, struct error *error)
{
    struct bench_case work;
    struct trial *trial = &worker->trial;
    uint64_t checksum;
    if (!take_case(worker, request, &work, error))
        return NULL;
    double padding = json_get_figure(request, "padding");
    if (padding >= 1 && padding <= MAX_PADDING)
        APPEND(&worker->paddings, allocate((size_t)padding, 1));
    worker->open =
        trial_open(trial, &work, &worker->cache, error) && trial_checksum(trial, &checksum, error);
    if (!worker->open) {
        worker->unsupported = session_was_declined(&trial->session);
        trial_close(trial);
        return NULL;
    }
    copy_code_pages(trial->session.engine);
    return json_pack("{s:s, s:o, s:o}", "backend", trial->session.name, "checksum",
                     json_sprintf("%016" PRIx64, checksum), "items",
                     json_figure(trial_items(trial)));
}

static json_t *run_calls(struct worker *worker, json_t *request, struct error *error)
{
    double calls = json_get_figure(request, "calls");
    if (!(calls >= 1 && calls <= 0x1p53)) {
        error_set(error, "\"calls\" must be 1 or more");
        return NULL;
    }
    double start = clock_seconds();
    if (!trial_run(&worker->trial, (uint64_t)calls, error))
        return NULL;
    return json_pack("{s:f}", "seconds", clock_seconds() - start);
}

/* Every batch once, after a round that grows the lists and binds the symbols. */
static json_t *count_calls(struct worker *worker, json_t *request, struct error *error)
{
    (void)request;
    struct trial *trial = &worker->trial;
    int phase = trial->result.work.phase;
    bool same_each_time = phase == PHASE_BUILD || phase == PHASE_PREPARE || phase == PHASE_FIELD ||
                          phase == PHASE_COPY;
    uint64_t calls = same_each_time ? 1 : trial->cycle;
    if (!trial_run(trial, calls, error) || !hitmask_measured_loop(trial, calls, error))
        return NULL;
    return json_pack("{s:o}", "items", json_figure((double)calls * trial_items(trial)));
}

static const struct handler {
    const char *name;
    json_t *(*answer)(struct worker *worker, json_t *request, struct error *error);
    bool needs_case;
} handlers[] = {
    {"run", run_calls, true},   {"hello", greet, false},      {"examine", examine, false},
    {"open", open_case, false}, {"count", count_calls, true}, {"close", close_case, false},
};

static json_t *answer(struct worker *worker, json_t *request)
{
    struct error error = {"not a request that this worker can answer now"};
    const char *name = json_get_text(request, "request");
    json_t *reply = NULL;
    worker->unsupported = false;
    for (size_t k = 0; k < COUNT_OF(handlers); k++)
        if (name == intern(handlers[k].name) && (worker->open || !handlers[k].needs_case))
            reply = handlers[k].answer(worker, request, &error);
    return reply ? reply
                 : json_pack("{s:o}", worker->unsupported ? "unsupported" : "error",
                             json_text(error.message));
}

static void add_new_warnings(json_t *reply, size_t *sent)
{
    json_t *list = warning_given(*sent) ? json_put(reply, "warnings", json_array()) : NULL;
    while (warning_given(*sent))
        json_array_append_new(list, json_text(warning_given((*sent)++)));
}

static void serve(FILE *requests, FILE *replies)
{
    struct worker worker = {0};
    char *line = NULL;
    size_t warnings_sent = 0;
    warnings_mute(true);
    for (size_t room = 0; getline(&line, &room, requests) > 0;) {
        json_t *request = json_loads(line, 0, NULL), *reply = or_exit(answer(&worker, request));
        add_new_warnings(reply, &warnings_sent);
        json_dumpf(reply, replies, JSON_COMPACT);
        fputc('\n', replies);
        fflush(replies);
        json_decref(reply);
        json_decref(request);
    }
    free(line);
    json_decref(close_case(&worker, NULL, NULL));
    input_cache_clear(&worker.cache);
    for (size_t k = 0; k < worker.paddings.count; k++)
        free(worker.paddings.items[k]);
    free(worker.paddings.items);
}

bool worker_serve(struct error *error)
{
    /* A kernel that hangs must not outlive an interrupted gate. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* Whatever a plug-in prints or reads must stay out of the conversation. */
    FILE *requests = fdopen(dup(STDIN_FILENO), "r"), *replies = fdopen(dup(STDOUT_FILENO), "w");
    bool ready = requests && replies && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 &&
                 freopen("/dev/null", "r", stdin);
    if (ready)
        serve(requests, replies);
    if (requests)
        fclose(requests);
    if (replies)
        fclose(replies);
    return ready || fail(error, "a worker needs standard input, output and error to be open");
}
