#include "support/isolate.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/interrupt.h"
#include "support/memory.h"

#define LONGEST_SLEEP 0.02       /* seconds */
#define TIMEOUT_AFTER_CTRL_C 2.0 /* seconds */

/* In memory that both processes see. */
struct watch {
    atomic_size_t suspect;
    atomic_uint_fast64_t turn; /* odd while a suspect runs */
};

static double timeout;
static struct watch *watch; /* NULL outside a copy */
static FILE *reply_file;
static json_t *reply_in_place;

void isolation_begin(double seconds)
{
    timeout = seconds;
}

void isolated_suspect(size_t number)
{
    if (watch) {
        watch->suspect = number;
        watch->turn = (watch->turn + 1) | 1;
    }
}

void isolated_clear(void)
{
    if (watch)
        watch->turn += watch->turn & 1;
}

void isolated_reply(json_t *reply)
{
    json_decref(reply_in_place);
    reply_in_place = reply;
    if (!watch)
        return;
    rewind(reply_file);
    if (json_dumpf(reply, reply_file, JSON_COMPACT) || fflush(reply_file))
        _exit(EXIT_FAILURE);
}

/* The folder has a link for each thread, beside its own two. */
static bool has_other_threads(void)
{
    struct stat tasks;
    return !stat("/proc/self/task", &tasks) && tasks.st_nlink > 3;
}

static _Noreturn void work_in_copy(void (*work)(void *), void *context)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    interrupt_catch_in_copy();
    warnings_mute(true);
    work(context);
    fflush(NULL);
    _exit(EXIT_SUCCESS);
}

/* It adds up its own sleeps and reads no clock, so that a run that was suspended has not hung. */
static bool ends_in_time(pid_t pid, const struct watch *watched, int *status)
{
    double interval = 1e-4, waited = 0;
    uint_fast64_t turn = 0;
    bool told = false;
    while (!waitpid(pid, status, WNOHANG)) {
        if (interrupted() && !told)
            told = !kill(pid, SIGTERM);
        usleep((useconds_t)(interval * 1e6));
        waited = watched->turn == turn && turn & 1 ? waited + interval : 0;
        turn = watched->turn;
        interval = fmin(2 * interval, LONGEST_SLEEP);
        if (waited > (told ? fmin(timeout, TIMEOUT_AFTER_CTRL_C) : timeout)) {
            kill(pid, SIGKILL);
            waitpid(pid, status, 0);
            return false;
        }
    }
    return true;
}

static struct isolated_outcome await_copy(pid_t pid, const struct watch *watched)
{
    int status = 0;
    struct isolated_outcome outcome = {.hung = !ends_in_time(pid, watched, &status)};
    if (outcome.hung)
        outcome.cause = interrupted() ? "hung" : internf("hung for %g s (see --timeout)", timeout);
    else if (WIFSIGNALED(status))
        outcome.cause = internf("crashed (%s)", strsignal(WTERMSIG(status)));
    else if (WEXITSTATUS(status) != EXIT_SUCCESS || watched->turn & 1)
        outcome.cause = "ended the process";
    outcome.suspect = watched->suspect;
    rewind(reply_file);
    outcome.reply = json_loadf(reply_file, JSON_DISABLE_EOF_CHECK, NULL);
    return outcome;
}

static struct isolated_outcome work_in_place(void (*work)(void *), void *context)
{
    work(context);
    struct isolated_outcome outcome = {.reply = reply_in_place, .suspect = SIZE_MAX};
    reply_in_place = NULL;
    return outcome;
}

struct isolated_outcome isolate(void (*work)(void *context), void *context)
{
    if (!(timeout > 0) || has_other_threads())
        return work_in_place(work, context);
    struct watch *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return work_in_place(work, context);
    shared->suspect = SIZE_MAX;
    reply_file = tmpfile();
    fflush(NULL);
    pid_t pid = reply_file ? fork() : -1;
    if (pid == 0) {
        watch = shared;
        work_in_copy(work, context);
    }
    struct isolated_outcome outcome =
        pid > 0 ? await_copy(pid, shared) : work_in_place(work, context);
    if (reply_file)
        fclose(reply_file);
    munmap(shared, sizeof *shared);
    return outcome;
}
