#include "engines/session.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "support/clock.h"
#include "support/threads.h"

enum { SHARE_ROWS = 2048, MOST_SHARES_A_THREAD = 32 };

static bool accept(struct session *session, hm_status status, const char *verb, struct error *error)
{
    session->status = status;
    return status == HM_OK || status == HM_INVALID_ROWS ||
           fail(error, "%s cannot %s %s: %s", session->name, verb, session->task,
                hm_status_text(status));
}

bool session_prepare(struct session *session, struct error *error)
{
    if (session->prepared)
        return true;
    session->state = NULL;
    double start = clock_seconds();
    hm_status status = session->engine->prepare(&session->job, &session->state);
    session->prepare_seconds = clock_seconds() - start;
    return session->prepared = accept(session, status, "prepare", error);
}

void session_release(struct session *session)
{
    if (session->prepared && session->engine->release)
        session->engine->release(session->state);
    session->prepared = false;
}

void session_close(struct session *session)
{
    session_release(session);
    free(session->job_memory);
    session->job_memory = NULL;
}

bool session_prepare_anew(struct session *session, struct error *error)
{
    session_release(session);
    return session_prepare(session, error);
}

bool session_rebuild(struct session *session, struct error *error)
{
    if (!session->engine->rebuild)
        return session_prepare_anew(session, error);
    return accept(session, session->engine->rebuild(session->state), "build", error);
}

bool session_edit(struct session *session, const hm_edit *edit, struct error *error)
{
    return !engine_follows_edits(session->engine) ||
           accept(session, session->engine->edit(session->state, edit), "edit the map of", error);
}

bool session_repair(struct session *session, struct error *error)
{
    if (!engine_follows_edits(session->engine))
        return session_prepare_anew(session, error);
    return !session->engine->repair ||
           accept(session, session->engine->repair(session->state), "repair", error);
}

size_t session_memory(const struct session *session)
{
    return session->prepared && session->engine->memory ? session->engine->memory(session->state)
                                                        : 0;
}

/* More shares than threads, so that a core that runs slowly does not hold the others up. */
static size_t count_shares(const struct session *session, size_t rows)
{
    size_t threads = (size_t)session->threads;
    if (threads <= 1)
        return 1;
    size_t each = rows / (threads * SHARE_ROWS);
    return threads * (each < 1 ? 1 : each > MOST_SHARES_A_THREAD ? MOST_SHARES_A_THREAD : each);
}

/* Shares are cut at multiples of 64 rows, so that threads do not write the same cache lines. Where
 * each thread has several, they get ever smaller, so that all finish at about the same time. */
static size_t share_start(const struct session *session, size_t rows, size_t share, size_t shares)
{
    if (share == 0 || share == shares)
        return share == 0 ? 0 : rows;
    double rest = (double)(shares - share) / (double)shares;
    rest *= shares > (size_t)session->threads ? rest : 1;
    size_t start = ((size_t)((1 - rest) * (double)rows) + 63) / 64 * 64;
    return start < rows ? start : rows;
}

static void cut_share(const struct session *session, const struct batch *batch,
                      const struct call *call, size_t share, size_t shares, hm_batch *slice)
{
    size_t first = share_start(session, call->count, share, shares);
    size_t count = share_start(session, call->count, share + 1, shares) - first;
    batch_slice(batch, call->first + first, count, slice);
    slice->first = first;
    slice->first_tick = call->first_tick;
    slice->ticks = call->ticks;
    slice->goal_x = call->goal_x;
    slice->goal_y = call->goal_y;
    slice->arranged = call->arranged ? call->arranged[share] : NULL;
}

size_t session_arrange(const struct session *session, const struct batch *batch, struct call call,
                       struct arena *blocks)
{
    size_t shares = count_shares(session, call.count);
    for (size_t share = 0; share < shares; share++) {
        hm_batch slice;
        cut_share(session, batch, &call, share, shares, &slice);
        APPEND_OWNED(blocks, slice.count ? session->engine->arrange(session->state, &slice) : NULL);
    }
    return shares;
}

struct shared_call {
    const struct session *session;
    const struct batch *batch;
    const struct call *call;
    size_t shares;
    atomic_int worst;
};

static void answer_share(void *context, size_t share)
{
    struct shared_call *shared = context;
    const struct session *session = shared->session;
    hm_batch slice;
    cut_share(session, shared->batch, shared->call, share, shared->shares, &slice);
    int status = slice.count ? (int)session->engine->run(session->state, &slice) : HM_OK;
    for (int worst = HM_OK; status > worst;)
        if (atomic_compare_exchange_weak(&shared->worst, &worst, status))
            break;
}

static bool answer_list(struct session *session, struct batch *batch, const struct call *call,
                        struct error *error)
{
    hm_batch slice;
    if (!session->list_checked) {
        /* Refuses a list that is far too long, before an engine spends minutes on counting it. */
        batch_slice(batch, call->first, call->count, &slice);
        unsigned long long least = batch->kind->least_length(&slice, BATCH_MAX_ANSWERS);
        if (least > BATCH_MAX_ANSWERS)
            return fail(error, "at least %llu pairs are more than the limit of %zu", least,
                        BATCH_MAX_ANSWERS);
        session->list_checked = true;
    }
    for (;;) {
        cut_share(session, batch, call, 0, 1, &slice);
        hm_status status = session->engine->run(session->state, &slice);
        if (slice.found <= slice.capacity || call->keeps_room) {
            batch->answer_count = (size_t)slice.found;
            bool overflowed = status == HM_BUFFER_TOO_SMALL && slice.found > slice.capacity;
            return overflowed || accept(session, status, "answer", error);
        }
        if (!batch_reserve_list(batch, slice.found, error))
            return false;
    }
}

bool session_answer(struct session *session, struct batch *batch, const struct call *call,
                    struct error *error)
{
    if (kind_gives_list(batch->kind))
        return answer_list(session, batch, call, error);
    size_t shares = count_shares(session, call->count);
    if (shares > 1) {
        struct shared_call shared = {session, batch, call, shares, HM_OK};
        return threads_share(session->threads, shares, answer_share, &shared, error) &&
               accept(session, (hm_status)shared.worst, "answer", error);
    }
    hm_batch slice;
    cut_share(session, batch, call, 0, 1, &slice);
    return accept(session, session->engine->run(session->state, &slice), "answer", error);
}
