#include "run/gate/child.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/clock.h"
#include "support/interrupt.h"
#include "support/memory.h"

#define MAX_REPLY ((size_t)1 << 20)
#define PAUSE_MICROSECONDS 200
#define POLL_MILLISECONDS 100 /* the longest that an interruption can go unseen */

/* In a process group of its own, so that ending a wrapper script ends what it started. */
static int spawn(pid_t *pid, const char *const *words, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    char *const *arguments;
    memcpy(&arguments, &words, sizeof arguments); /* POSIX leaves the const out */
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int failure = posix_spawnp(pid, words[0], &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool child_start(struct child *child, const char *const *words, double timeout, struct error *error)
{
    int to[2] = {-1, -1}, from[2] = {-1, -1};
    pid_t pid = 0;
    int failure =
        pipe2(to, O_CLOEXEC) || pipe2(from, O_CLOEXEC) ? errno : spawn(&pid, words, to[0], from[1]);
    int unused[] = {to[0], from[1], failure ? to[1] : -1, failure ? from[0] : -1};
    for (size_t k = 0; k < COUNT_OF(unused); k++)
        if (unused[k] >= 0)
            close(unused[k]);
    if (failure)
        return fail(error, "cannot start %s: %s", words[0], strerror(failure));
    *child = (struct child){.pid = pid, .input = to[1], .output = from[0], .timeout = timeout};
    return true;
}

/* Gives the child `seconds` to exit, and then kills it. True if it exited with 0. Either way, the
 * message says how it ended. */
static bool reap(struct child *child, double seconds, struct error *error)
{
    int status = 0;
    pid_t ended;
    double deadline = clock_seconds() + seconds;
    close(child->input);
    while (!(ended = waitpid(child->pid, &status, WNOHANG)) && clock_seconds() < deadline &&
           !interrupted())
        usleep(PAUSE_MICROSECONDS);
    if (!ended) {
        kill(-child->pid, SIGKILL);
        waitpid(child->pid, &status, 0);
    }
    close(child->output);
    child->pid = 0;
    if (!ended)
        return fail(error, "hung for %g s (see --timeout)", child->timeout);
    if (WIFSIGNALED(status))
        return fail(error, "crashed: %s", strsignal(WTERMSIG(status)));
    return fail_with(!WEXITSTATUS(status), error, "exited with status %d", WEXITSTATUS(status));
}

bool child_stop(struct child *child, struct error *error)
{
    struct error ending;
    return !child->pid || reap(child, child->timeout, &ending) || fail(error, "%s", ending.message);
}

/* Returns how much it read, which ends with a newline unless the line was cut short. */
static size_t read_line(const struct child *child, char *line, double deadline)
{
    size_t size = 0;
    while (size < MAX_REPLY && (!size || line[size - 1] != '\n') && !interrupted()) {
        struct pollfd readable = {.fd = child->output, .events = POLLIN};
        double milliseconds = ceil(1e3 * (deadline - clock_seconds()));
        if (poll(&readable, 1, (int)fmin(fmax(0, milliseconds), POLL_MILLISECONDS)) <= 0) {
            if (milliseconds <= 0)
                break;
            continue;
        }
        ssize_t more = read(child->output, line + size, MAX_REPLY - size);
        if (more <= 0)
            break;
        size += (size_t)more;
    }
    return size;
}

json_t *child_ask(struct child *child, json_t *request, struct error *error)
{
    static char line[MAX_REPLY];
    SCOPED_BLOCK char *text = or_exit(json_dumps(request, JSON_COMPACT));
    double deadline = clock_seconds() + child->timeout;
    /* A write to a dead child fails, which is ignored here because the read then fails too. */
    dprintf(child->input, "%s\n", text);
    json_decref(request);

    size_t size = read_line(child, line, deadline);
    json_t *reply = json_loadb(line, size, 0, NULL);
    if (json_is_object(reply))
        return reply;
    json_decref(reply);
    reap(child, size ? 0 : deadline - clock_seconds(), error);
    return size ? fail_with(NULL, error, "replied with something other than a JSON object") : NULL;
}
