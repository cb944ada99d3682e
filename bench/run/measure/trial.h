/* A case made ready to run: its batches and its prepared engine. Many can be open at once, so that
 * their repetitions take turns. */
#pragma once

#include "results/result.h"
#include "run/job.h"

/* It must not move while it is open. */
struct trial {
    struct result result; /* the case, and what is known of it so far */
    struct input_cache *cache;
    struct session session;
    struct workload *workload;
    struct batch crowd; /* agents, as they move */
    size_t batch_size;  /* the workload's, unless trial_set_batch_size has made it less */
    size_t cycle, next; /* how many calls make a round, and which comes next */
    void **arranged;    /* for each batch, for each share */
    void *scratch;      /* for the answers of library_calls.h */
    size_t kept_bytes;  /* its part of the cache's `engine_bytes` */
};

/* The cache must outlive the trial. Close the trial even if this fails; session_was_declined() then
 * tells a job that the engine does not do from an error. */
bool trial_open(struct trial *trial, const struct bench_case *work, struct input_cache *cache,
                struct error *error);
void trial_close(struct trial *trial);

/* Between its turns, a trial gives up its engine's memory if the open ones hold too much. */
void trial_pause(struct trial *trial);
bool trial_resume(struct trial *trial, struct error *error);

/* Makes each call take only `size` rows, which is no more than the workload's batches have. */
void trial_set_batch_size(struct trial *trial, size_t size);

/* Prepares the engine anew on the mask and index of `host`, a library trial on the same map that
 * must then stay prepared until this one is closed. */
bool trial_share(struct trial *trial, const struct trial *host, struct error *error);

/* The work to be timed: answers the next `calls` batches, round and round. A crowd takes the case's
 * ticks in each call, and goes back to its starts after about CROWD_ROUND ticks. For the other
 * phases, see upkeep.h and library_calls.h. */
bool trial_run(struct trial *trial, uint64_t calls, struct error *error);

/* How much one call does: queries, agents' steps, builds or edits. */
double trial_items(const struct trial *trial);

/* Answers the first batch, or moves the crowd from its starts, whatever the phase; in `singles`,
 * row by row. The answers are poisoned first. *answers is a view of the rows, good until a trial of
 * the same cache runs. */
bool trial_answer(struct trial *trial, struct batch *answers, struct error *error);

/* A checksum of what trial_answer gives: the same for every backend, index and thread count. */
bool trial_checksum(struct trial *trial, uint64_t *checksum, struct error *error);

/* Moves the crowd from its starts a tick at a time, and shows it to `see` at each tick from 0 to
 * `ticks`, or until `see` returns false. */
bool trial_walk(struct trial *trial, uint64_t ticks,
                bool (*see)(void *context, uint64_t tick, const struct batch *crowd), void *context,
                struct error *error);
