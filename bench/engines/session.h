/* An engine, prepared for one job. Every command that asks for answers does so through this. */
#pragma once

#include "engines/arena.h"
#include "engines/engine.h"

/* Starts with the members up to `threads` set. The engine points into it, so it must not move
 * while it is prepared. */
struct session {
    const hm_plugin *engine;
    const struct kind *kind;
    hm_job job;
    const char *name; /* "classic", a plug-in's name, or the library's backend, never "auto" */
    const char *task; /* what messages call the job */
    int threads;      /* that share a batch */

    void *job_memory; /* what the job points at, if the session is to free it */
    void *state;
    bool prepared;
    bool list_checked;      /* only the first call is, so that timed calls are spared it */
    hm_status status;       /* of the last call to the engine */
    double prepare_seconds; /* of the last session_prepare */
};

/* Between uses, a session can give up its engine's memory and prepare again. Either call does
 * nothing if it is done already. */
bool session_prepare(struct session *session, struct error *error);
void session_release(struct session *session);

/* Both, one after the other. */
bool session_prepare_anew(struct session *session, struct error *error);

/* Harmless on a session that is zeroed, or that failed to prepare. */
void session_close(struct session *session);

/* Whether the last failure means that the engine does not do such jobs. */
static inline bool session_was_declined(const struct session *session)
{
    return session->status == HM_UNSUPPORTED;
}

/* Whether the job's `editable` and `shared` may be set. */
static inline bool engine_follows_edits(const hm_plugin *engine)
{
    return engine->edit && engine->rebuild;
}

/* These do as the hooks in hitmask_plugin.h say. An engine that lacks one is prepared anew, so for
 * such an engine the job's map must have been edited too. */
bool session_rebuild(struct session *session, struct error *error);
bool session_edit(struct session *session, const hm_edit *edit, struct error *error);
bool session_repair(struct session *session, struct error *error);

/* The bytes that the engine holds, or 0 if it does not say. */
size_t session_memory(const struct session *session);

/* Some rows of a batch, to be answered as one. */
struct call {
    size_t first, count;
    uint64_t first_tick; /* for agents */
    uint32_t ticks;
    const int32_t *goal_x, *goal_y; /* for agents that seek */
    void *const *arranged;          /* the blocks from session_arrange, or NULL */
    bool keeps_room; /* a list does not grow, and its count may then exceed its capacity */
};

/* Answers the rows on the session's threads. A list grows to fit. Invalid rows are no failure. */
bool session_answer(struct session *session, struct batch *batch, const struct call *call,
                    struct error *error);

/* Adds to `blocks` what the engine's `arrange` makes of each share of a call, which may be NULL.
 * Returns how many shares the call has. */
size_t session_arrange(const struct session *session, const struct batch *batch, struct call call,
                       struct arena *blocks);
