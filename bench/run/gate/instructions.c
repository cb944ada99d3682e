#include "run/gate/side.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "run/gate/protocol.h"
#include "support/interrupt.h"
#include "support/progress.h"

#define VALGRIND_SLOWDOWN 20

/* Callgrind writes FILE.1, FILE.2 and so on as the measured loop returns, and FILE as it exits. */
struct callgrind {
    struct gate_side side;
    const char *file, *log;
    size_t dumps;
};

/* Passes on what Valgrind said before the worker died. It fails if the fault is Valgrind's own. */
static bool check_log(const struct callgrind *callgrind, struct error *error)
{
    SCOPED_FILE FILE *log = fopen(callgrind->log, "r");
    SCOPED_BLOCK char *line = NULL;
    bool unreadable = false;
    for (size_t room = 0; log && getline(&line, &room, log) > 0;) {
        unreadable |= strstr(line, "debuginfo reader") != NULL;
        if (!strncmp(line, "==", 2) || !strncmp(line, "vex", 3))
            fputs(line, stderr);
    }
    const struct gate_side *side = &callgrind->side;
    return !unreadable ||
           fail(error,
                "Valgrind cannot read the debug information of %s; build it with -gdwarf-4, or "
                "use Valgrind 3.20 or later",
                side->plugin ? internf("%s or %s", side->program, side->plugin) : side->program);
}

static bool start(struct callgrind *callgrind, struct error *error)
{
    const char *const wrapper[] = {"valgrind",
                                   "--tool=callgrind",
                                   "--quiet",
                                   "--trace-children=yes",
                                   "--vgdb=no",
                                   "--collect-atstart=no",
                                   ("--toggle-collect=" MEASURED_LOOP),
                                   ("--dump-after=" MEASURED_LOOP),
                                   "--callgrind-out-file=%q{HITMASK_CALLGRIND_FILE}",
                                   "--log-file=%q{HITMASK_CALLGRIND_FILE}.log",
                                   NULL};
    if (!callgrind->side.child.pid)
        callgrind->dumps = 0;
    /* By way of the environment, since Valgrind would expand a % in the name itself. */
    setenv("HITMASK_CALLGRIND_FILE", callgrind->file, true);
    return side_start(&callgrind->side, wrapper) ||
           (check_log(callgrind, error) &&
            fail(error, "under callgrind: %s", callgrind->side.error.message));
}

static bool take_dump(struct callgrind *callgrind, double *instructions, struct error *error)
{
    static const char key[] = "totals:";
    const char *path = internf("%s.%zu", callgrind->file, ++callgrind->dumps);
    SCOPED_FILE FILE *dump = fopen(path, "r");
    SCOPED_BLOCK char *line = NULL;
    *instructions = 0;
    for (size_t room = 0; dump && getline(&line, &room, dump) > 0;)
        if (!strncmp(line, key, strlen(key)))
            *instructions = strtod(line + strlen(key), NULL);
    unlink(path);
    return *instructions > 0 ||
           fail(error, "callgrind counted nothing in %s; it must keep its symbols",
                callgrind->side.program);
}

static bool count_case(struct callgrind *callgrind, struct finding *finding, struct error *error)
{
    struct gate_side *side = &callgrind->side;
    struct result *row = &finding->rows[side->name];
    struct bench_case work = finding->work;
    struct open_reply opened;
    double items, instructions;
    work.threads = 1; /* callgrind would count the first thread's share alone */
    if (!start(callgrind, error))
        return false;
    if (!side_open(side, &work, 0, &opened) || !side_count(side, &items)) {
        if (side->fault == FAULT_DIED && !check_log(callgrind, error))
            return false;
        error_prefix(&side->error, "under callgrind");
        if (side->fault != FAULT_UNSUPPORTED)
            side_blame(side, finding);
        return true;
    }
    if (!take_dump(callgrind, &instructions, error))
        return false;
    row->instructions = instructions / items;
    row->instructions_backend = opened.backend;
    return true;
}

static void note_backend(struct comparison *comparison, const struct result *row)
{
    if (row->instructions_backend && row->instructions_backend != row->backend)
        texts_add_new(&comparison->notes,
                      internf("Instructions are those of %s, since Valgrind cannot run %s.",
                              row->instructions_backend, row->backend));
}

bool count_instructions(struct gate_side *side, struct comparison *comparison, struct error *error)
{
    if (!comparison->rules.instructions || !side->program)
        return true;
    const char *parent = getenv("TMPDIR");
    SCOPED_BLOCK char *folder =
        or_exit(strdup(internf("%s/hitmask-XXXXXX", parent && *parent ? parent : "/tmp")));
    bool counted = mkdtemp(folder) || fail(error, "cannot make %s: %s", folder, strerror(errno));
    struct callgrind callgrind = {.side = *side, .file = internf("%s/callgrind.out", folder)};
    callgrind.log = internf("%s.log", callgrind.file);
    callgrind.side.timeout *= VALGRIND_SLOWDOWN;

    for (size_t k = 0; counted && !interrupted() && k < comparison->findings.count; k++) {
        struct finding *finding = &comparison->findings.items[k];
        progress_show((double)k / (double)comparison->findings.count,
                      internf("counting the instructions of %s", side_words[side->name]));
        if (finding->has[side->name] && finding->verdict != VERDICT_FAILED)
            counted = count_case(&callgrind, finding, error);
        note_backend(comparison, &finding->rows[side->name]);
    }
    progress_clear();
    side_stop(&callgrind.side, comparison);
    unlink(callgrind.file);
    unlink(callgrind.log);
    rmdir(folder);
    return counted || interrupted();
}
