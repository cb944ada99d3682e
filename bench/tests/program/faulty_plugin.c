/* A plug-in for circles that finds no hit, and goes wrong as FAULT in the environment says. Its
 * ring of 20 samples is where it crashes, hangs or exits; `FAULT=prepare` crashes sooner. */
#include <hitmask_plugin.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_fault(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && !strcmp(fault, name);
}

static hm_status prepare(const hm_job *job, void **state)
{
    *state = (void *)job;
    if (job->samples == 20 && job->method == HM_METHOD_RING && has_fault("prepare"))
        raise(SIGABRT);
    return strcmp(job->kind, "circle") != 0 ? HM_UNSUPPORTED : HM_OK;
}

static void misbehave(void)
{
    static int calls;
    if (has_fault("crash") || (has_fault("late crash") && ++calls > 200))
        raise(SIGABRT);
    if (has_fault("exit"))
        exit(0);
    if (has_fault("interrupt and hang"))
        kill(getppid(), SIGINT);
    while (has_fault("hang") || has_fault("interrupt and hang"))
        pause();
}

static hm_status run(void *state, hm_batch *batch)
{
    const hm_job *job = state;
    if (job->samples == 20 && job->method == HM_METHOD_RING)
        misbehave();
    if (has_fault("slow"))
        usleep((useconds_t)batch->count * 100);
    if (!has_fault("silent"))
        memset(batch->answer[0], 0, batch->count);
    return HM_OK;
}

const hm_plugin *hm_plugin_entry(void)
{
    static const hm_plugin plugin = {HM_PLUGIN_VERSION, "faulty", prepare, .run = run};
    return &plugin;
}
