/* A plug-in for scripts/measure-gate: the library, taking longer in some cases.
 *
 * EXTRA_WORK="PERCENT PATTERN" picks them by name, as in "5 circle/ring*index:on*". After each call
 * to the library, the plug-in spins for that share of the time that the call took. So one method
 * serves queries, builds and edits, at any speed of the machine. It is for one thread, and one case
 * at a time. */
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

#include "engines/session.h"
#include "support/clock.h"

static bool chosen;
static double share;

/* What is still to be spun, in seconds. A spin ends late, and the next one makes up for it. */
static double owed;

/* Beyond this, a spin was interrupted, and making up for it would cancel the work of many calls. */
#define MOST_LATENESS 1e-6

static double begin(void)
{
    return chosen ? clock_seconds() : 0;
}

static hm_status end(double start, hm_status status)
{
    if (!chosen)
        return status;
    double finished = clock_seconds(), now = finished;
    owed += share * (finished - start);
    while (now - finished < owed)
        now = clock_seconds();
    owed = fmax(owed - (now - finished), -MOST_LATENESS);
    return status;
}

/* A job does not say which case it is for. But it lies in a session, and this plug-in is built with
 * the program that it serves. */
static void choose(const hm_job *job)
{
    const struct session *session =
        (const void *)((const char *)job - offsetof(struct session, job));
    const char *wish = getenv("EXTRA_WORK");
    char *pattern = NULL;
    share = wish ? strtod(wish, &pattern) / 100 : 0;
    chosen = pattern && *pattern == ' ' && !fnmatch(pattern + 1, session->task, 0);
}

static hm_status prepare(const hm_job *job, void **state)
{
    choose(job);
    double start = begin();
    return end(start, library_engine.prepare(job, state));
}

static hm_status run(void *state, hm_batch *batch)
{
    double start = begin();
    return end(start, library_engine.run(state, batch));
}

static hm_status rebuild(void *state)
{
    double start = begin();
    return end(start, library_engine.rebuild(state));
}

static hm_status edit(void *state, const hm_edit *change)
{
    double start = begin();
    return end(start, library_engine.edit(state, change));
}

static hm_status repair(void *state)
{
    double start = begin();
    return end(start, library_engine.repair(state));
}

const hm_plugin *hm_plugin_entry(void)
{
    static hm_plugin plugin = {HM_PLUGIN_VERSION,  "extra-work", .prepare = prepare, .run = run,
                               .rebuild = rebuild, .edit = edit, .repair = repair};
    plugin.release = library_engine.release;
    return &plugin;
}
