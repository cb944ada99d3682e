#include "run/gate/protocol.h"

#include <inttypes.h>
#include <link.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "engines/job.h"
#include "results/rank.h"
#include "results/store.h"
#include "run/gate/probe.h"
#include "run/measure/examine.h"
#include "support/clock.h"

#define MAX_PADDING 65536

struct worker {
    struct input_cache cache;
    const char *map;    /* the one in the cache */
    struct trial trial; /* the open case, if it has rows */
};

/* ---- A private copy of the code ---- */

/* Writing to a private mapping makes the kernel copy the page. */
static void copy_pages(uintptr_t start, uintptr_t end)
{
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE), length = end - start / page * page;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers */
    char *first = (char *)(start / page * page);
    if (mprotect(first, length, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        return;
    for (volatile char *byte = first; byte < first + length; byte += page)
        *byte = *byte;
    mprotect(first, length, PROT_READ | PROT_EXEC);
}

static int copy_if_it_holds(struct dl_phdr_info *object, size_t size, void *function)
{
    (void)size;
    const uintptr_t address = *(const uintptr_t *)function;
    for (int k = 0; k < object->dlpi_phnum; k++) {
        const uintptr_t start = object->dlpi_addr + object->dlpi_phdr[k].p_vaddr;
        const uintptr_t end = start + object->dlpi_phdr[k].p_memsz;
        if (object->dlpi_phdr[k].p_type == PT_LOAD && address >= start && address < end) {
            copy_pages(start, end);
            return 1;
        }
    }
    return 0;
}

/* Gives this process its own copy of the engine's machine code: the program's, or the plug-in's.
 *
 * Every process of one file otherwise runs from the same physical pages, and some of a CPU's caches
 * and predictors go by physical address. A lucky or unlucky placement would then favour one side in
 * round after round, and fresh processes would confirm it. Where the system forbids this, nothing
 * changes. */
static void copy_code_pages(const hm_plugin *engine)
{
    static const hm_plugin *last_copied;
    uintptr_t function = (uintptr_t)engine->run;
    if (engine != last_copied)
        dl_iterate_phdr(copy_if_it_holds, &function);
    last_copied = engine;
}

/* ---- Requests ---- */

static void close_case(struct worker *worker)
{
    trial_close(&worker->trial);
    worker->trial = (struct trial){0};
}

/* Closes the open case and reads the request's. */
static bool take_case(struct worker *worker, json_t *request, struct bench_case *work,
                      struct error *error)
{
    close_case(worker);
    if (!case_from_json(json_object_get(request, "settings"), work, error) ||
        (!hm_backend_available(case_backend(work)) && !case_check(work, error))) {
        worker->trial.session.status = HM_UNSUPPORTED;
        return false;
    }
    if (case_uses(work, &map_setting) && case_key(work, PART_MAP) != worker->map) {
        input_cache_clear(&worker->cache);
        worker->map = case_key(work, PART_MAP);
    }
    return true;
}

/* A plug-in declines most cases, so it is asked before time goes into drawing their rows. */
static bool is_declined(struct worker *worker, const struct bench_case *work, struct error *error)
{
    struct session *session = &worker->trial.session;
    if (work->plugin && !case_open_session(work, &worker->cache, NULL, session, error) &&
        session_was_declined(session))
        return true;
    close_case(worker);
    return false;
}

static json_t *examine(struct worker *worker, json_t *request, struct error *error)
{
    struct bench_case work;
    if (!take_case(worker, request, &work, error) || is_declined(worker, &work, error) ||
        !trial_examine(&worker->trial, &work, &worker->cache, error))
        return NULL;
    struct results results = {0};
    APPEND(&results.runs, run_here("hitmask compare --worker"));
    results_add(&results, &worker->trial.result, 0);
    close_case(worker);
    results_rank(&results);
    return json_pack("{s:o}", "results", results_to_json(&results));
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
        scratch_adopt(allocate((size_t)padding, 1)); /* it stays until the worker exits */
    if (!trial_open(trial, &work, &worker->cache, error) ||
        !trial_checksum(trial, &checksum, error))
        return NULL;
    copy_code_pages(trial->session.engine);
    return json_pack("{s:s, s:o, s:o}", "backend", trial->session.name, "checksum",
                     json_sprintf("%016" PRIx64, checksum), "items", json_figure(trial->items));
}

static json_t *run_calls(struct trial *trial, json_t *request, struct error *error)
{
    double calls = json_get_figure(request, "calls");
    if (!(calls >= 1 && calls <= 0x1p53))
        return fail_with(NULL, error, "\"calls\" must be 1 or more");
    double start = clock_seconds();
    if (!trial_run(trial, (uint64_t)calls, error))
        return NULL;
    return json_pack("{s:f}", "seconds", clock_seconds() - start);
}

/* Every batch once, after a round that grows the lists and binds the symbols. */
static json_t *count_calls(struct trial *trial, struct error *error)
{
    int phase = trial->result.work.phase;
    bool same_each_time = phase == PHASE_BUILD || phase == PHASE_PREPARE || phase == PHASE_FIELD ||
                          phase == PHASE_COPY;
    uint64_t calls = same_each_time ? 1 : trial->cycle;
    if (!trial_run(trial, calls, error) || !hitmask_measured_loop(trial, calls, error))
        return NULL;
    return json_pack("{s:o}", "items", json_figure((double)calls * trial->items));
}

/* NULL on failure. */
static json_t *answer(struct worker *worker, json_t *request, struct error *error)
{
    const char *name = json_get_text(request, "request");
    if (same_text(name, "run") && worker->trial.rows)
        return run_calls(&worker->trial, request, error);
    if (same_text(name, "count") && worker->trial.rows)
        return count_calls(&worker->trial, error);
    if (same_text(name, "hello"))
        return json_document(PROTOCOL_FORMAT, PROTOCOL_VERSION);
    if (same_text(name, "examine"))
        return examine(worker, request, error);
    if (same_text(name, "open"))
        return open_case(worker, request, error);
    if (!same_text(name, "close"))
        return NULL;
    close_case(worker);
    return json_object();
}

static bool lacks_room(struct worker *worker, const struct bench_case *work)
{
    const struct map *map;
    return worker->trial.workload && !worker->trial.rows && !work->input &&
           input_cache_map(&worker->cache, work, &map, &(struct error){""});
}

/* A failure closes the case. */
static json_t *refuse(struct worker *worker, const struct error *error)
{
    const struct bench_case *work = &worker->trial.result.work;
    bool no_room = lacks_room(worker, work);
    /* Without rows, the engine has not been asked yet. */
    bool declined =
        no_room ? !case_is_possible(work) : session_was_declined(&worker->trial.session);
    close_case(worker);
    return or_exit(json_pack("{s:o, s:o*}", declined ? "unsupported" : "error",
                             json_text(error->message), "no_room", no_room ? json_true() : NULL));
}

static void add_new_warnings(json_t *reply, size_t *sent)
{
    struct texts given = *warnings_given();
    json_t *list = *sent < given.count ? json_put(reply, "warnings", json_array()) : NULL;
    while (*sent < given.count)
        json_array_append_new(list, json_text(given.items[(*sent)++]));
}

static void serve(FILE *requests, FILE *replies)
{
    struct worker worker = {0};
    SCOPED_BLOCK char *line = NULL;
    size_t warnings_sent = 0;
    warnings_mute(true);
    for (size_t room = 0; getline(&line, &room, requests) > 0;) {
        struct error error = {"not a request that this worker can answer now"};
        json_auto_t *request = json_loads(line, 0, NULL), *reply = answer(&worker, request, &error);
        reply = reply ? reply : refuse(&worker, &error);
        add_new_warnings(reply, &warnings_sent);
        json_dumpf(reply, replies, JSON_COMPACT);
        fputc('\n', replies);
        fflush(replies);
    }
    close_case(&worker);
    input_cache_clear(&worker.cache);
}

bool worker_serve(struct error *error)
{
    /* A kernel that hangs must not outlive an interrupted gate. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* Whatever a plug-in prints or reads must stay out of the conversation. */
    SCOPED_FILE FILE *requests = fdopen(dup(STDIN_FILENO), "r");
    SCOPED_FILE FILE *replies = fdopen(dup(STDOUT_FILENO), "w");
    if (!requests || !replies || dup2(STDERR_FILENO, STDOUT_FILENO) < 0 ||
        !freopen("/dev/null", "r", stdin))
        return fail(error, "a worker needs standard input, output and error to be open");
    serve(requests, replies);
    return true;
}
