/* A plug-in for scripts/measure-gate: the library, doing more work in one case.
 *
 * EXTRA_WORK="PERCENT KIND METHOD INDEX" picks the case, as in "5 circle ring on". For agents,
 * METHOD is the policy. The work is real: rows are answered a second time, into
 * spare arrays. They come from an earlier batch, since rows that were answered a moment ago would
 * be cheaper. It is for one thread. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engines/engine.h"
#include "kinds/kind.h"
#include "support/clock.h"
#include "support/memory.h"

/* A short call's fixed cost would swell a small share of its rows, so it repeats whole batches. */
#define SHORT_CALL_SECONDS 4e-6
#define STEERING 1.15

enum { HISTORY = 3, ANSWERS = 3, ANSWER_BYTES = 4 };

struct wrapper {
    void *library;
    bool agents;
    double share, owed_batches, rows, shortest_call;
    size_t calls, cursor;
    hm_batch history[HISTORY];
    void *spare[ANSWERS];
    size_t spare_rows;
};

static double share_for(const hm_job *job, bool agents)
{
    const char *wish = getenv("EXTRA_WORK");
    char own[64], *rest = NULL;
    double percent = wish ? strtod(wish, &rest) : 0;
    snprintf(own, sizeof own, " %s %s %s", job->kind,
             agents ? policy_name((int)job->policy) : method_name((int)job->method),
             job->index ? "on" : "off");
    return rest && !strcmp(rest, own) ? percent / 100 : 0;
}

static void release(void *state)
{
    struct wrapper *wrapper = state;
    library_engine.release(wrapper->library);
    for (size_t c = 0; c < ANSWERS; c++)
        free(wrapper->spare[c]);
    free(wrapper);
}

static hm_status prepare(const hm_job *job, void **state)
{
    struct wrapper *wrapper = calloc(1, sizeof *wrapper);
    if (!wrapper)
        return HM_NO_MEMORY;
    wrapper->agents = !strcmp(job->kind, "agents");
    wrapper->share = share_for(job, wrapper->agents);
    wrapper->shortest_call = INFINITY;
    hm_status status = library_engine.prepare(job, &wrapper->library);
    if (status == HM_OK)
        *state = wrapper;
    else
        release(wrapper);
    return status;
}

static bool reserve(struct wrapper *wrapper, size_t rows)
{
    for (size_t c = 0; rows > wrapper->spare_rows && c < ANSWERS; c++) {
        free(wrapper->spare[c]);
        if (!(wrapper->spare[c] = malloc(rows * ANSWER_BYTES)))
            return false;
    }
    wrapper->spare_rows = rows > wrapper->spare_rows ? rows : wrapper->spare_rows;
    return true;
}

static hm_status repeat_rows(struct wrapper *wrapper, hm_batch batch, size_t rows)
{
    static const size_t agent_bytes[ANSWERS] = {sizeof(int32_t), sizeof(int32_t), sizeof(uint8_t)};
    size_t first = wrapper->cursor + rows <= batch.count ? wrapper->cursor : 0;
    wrapper->cursor = first + rows;
    if (!reserve(wrapper, batch.count + batch.capacity))
        return HM_NO_MEMORY;
    for (size_t c = 0; c < COUNT_OF(batch.input); c++)
        batch.input[c] = batch.input[c] ? batch.input[c] + first : NULL;
    for (size_t c = 0; c < ANSWERS; c++) {
        if (wrapper->agents)
            memcpy(wrapper->spare[c], (const char *)batch.answer[c] + first * agent_bytes[c],
                   rows * agent_bytes[c]);
        batch.answer[c] = wrapper->spare[c];
    }
    batch.count = rows;
    hm_status status = library_engine.run(wrapper->library, &batch);
    return status == HM_BUFFER_TOO_SMALL ? HM_OK : status;
}

static hm_status repeat_whole_batches(struct wrapper *wrapper, const hm_batch *earlier)
{
    wrapper->owed_batches += wrapper->share;
    if (wrapper->owed_batches < 1)
        return HM_OK;
    wrapper->owed_batches--;
    return repeat_rows(wrapper, *earlier, earlier->count);
}

/* A row costs more in a small batch, so 5% of the rows would be more than 5% of the work. The
 * number is steered until they take their share of the time. */
static hm_status repeat_some_rows(struct wrapper *wrapper, const hm_batch *earlier, double seconds)
{
    double count = (double)earlier->count, start = clock_seconds();
    if (wrapper->rows == 0)
        wrapper->rows = wrapper->share * count;
    hm_status status = repeat_rows(wrapper, *earlier, (size_t)fmin(ceil(wrapper->rows), count));
    bool too_long = clock_seconds() - start > wrapper->share * seconds;
    wrapper->rows *= too_long ? 1 / STEERING : STEERING;
    return status;
}

static hm_status run(void *state, hm_batch *batch)
{
    struct wrapper *wrapper = state;
    size_t call = wrapper->calls++;
    bool is_long = wrapper->shortest_call >= SHORT_CALL_SECONDS;
    double start = is_long ? clock_seconds() : 0;
    hm_status status = library_engine.run(wrapper->library, batch);
    double seconds = is_long ? clock_seconds() - start : 0;
    wrapper->shortest_call = fmin(wrapper->shortest_call, seconds);
    wrapper->history[call % HISTORY] = *batch;
    if (call < HISTORY || status != HM_OK || !(wrapper->share > 0))
        return status;
    const hm_batch *earlier = &wrapper->history[(call + 1) % HISTORY];
    return is_long ? repeat_some_rows(wrapper, earlier, seconds)
                   : repeat_whole_batches(wrapper, earlier);
}

const hm_plugin *hm_plugin_entry(void)
{
    static const hm_plugin plugin = {HM_PLUGIN_VERSION, "extra-work", .prepare = prepare,
                                     .run = run, .release = release};
    return &plugin;
}
