#include "run/gate/probe.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ACK_MILLISECONDS 10000

/* `used` keeps the compiler from renaming it, and the volatile from making a tail call. */
__attribute__((noinline, used)) bool hitmask_measured_loop(struct trial *trial, uint64_t calls,
                                                           struct error *error)
{
    volatile bool done = trial_run(trial, calls, error);
    return done;
}

/* Without O_NONBLOCK, opening would wait for ever if perf is not at the other end. */
static bool open_fifo(const char *path, int access, int *fifo, struct error *error)
{
    struct stat status;
    *fifo = open(path, access | O_NONBLOCK | O_CLOEXEC);
    if (*fifo < 0)
        return fail(error, "%s: %s", path,
                    errno == ENXIO ? "perf is not reading this fifo" : strerror(errno));
    return (!fstat(*fifo, &status) && S_ISFIFO(status.st_mode)) ||
           fail(error, "%s: not a fifo", path);
}

static bool tell_perf(int control, int ack, const char *word, struct error *error)
{
    char reply[16];
    struct pollfd readable = {.fd = ack, .events = POLLIN};
    return (dprintf(control, "%s\n", word) > 0 && poll(&readable, 1, ACK_MILLISECONDS) > 0 &&
            read(ack, reply, sizeof reply) > 0) ||
           fail(error, "perf did not acknowledge \"%s\"", word);
}

bool run_under_perf(struct trial *trial, uint64_t calls, const char *fifos, struct error *error)
{
    const char *comma = strchr(fifos, ',');
    if (!comma)
        return fail(error, "--perf-control: '%s' is not CONTROL,ACK", fifos);
    int control = -1, ack = -1;
    bool done =
        open_fifo(internf("%.*s", (int)(comma - fifos), fifos), O_WRONLY, &control, error) &&
        open_fifo(comma + 1, O_RDONLY, &ack, error) && tell_perf(control, ack, "enable", error) &&
        hitmask_measured_loop(trial, calls, error) && tell_perf(control, ack, "disable", error);
    if (control >= 0)
        close(control);
    if (ack >= 0)
        close(ack);
    return done;
}
