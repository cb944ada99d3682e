/* A case made ready to run: its batches and its prepared engine. Many can be open at once, so that
 * their repetitions take turns. */
#pragma once

#include "engines/job.h"
#include "model/result.h"

/* It must not move while it is open. */
struct trial {
    struct result result; /* the case, and what is known of it so far */
    const struct workload *workload;
    struct input_cache *cache;
    struct session session;
    struct row_set *rows;
    size_t batch_size; /* the rows', unless trial_set_batch_size has made it less */
    size_t next;       /* which call of the round comes next */

    /* The workload may change these as it opens or resizes the trial. */
    struct batch *batch; /* where the answers go; at first the rows' own */
    size_t cycle;        /* how many calls make a round */
    size_t stride;       /* rows from one batch to the next; at first the batch size */
    double items; /* the queries, steps, builds or edits of a call; at first the batch size */
    double calls_scored; /* how many calls' work it takes to score the trial; at first 1 */
    bool is_long;        /* a call is a whole run, whose time is not in proportion to its rows */
    void *own;

    struct arena arranged; /* a block for each share of each batch, or none */
    size_t shares;         /* of a batch that is arranged */
    size_t kept_bytes;     /* its part of the cache's `engine_bytes` */
};

/* The cache must outlive the trial. Close the trial even if this fails; session_was_declined() then
 * tells a job that the engine does not do from an error. `host` is as in trial_share(), or NULL. */
bool trial_open_on(struct trial *trial, const struct bench_case *work, struct input_cache *cache,
                   const struct trial *host, struct error *error);

static inline bool trial_open(struct trial *trial, const struct bench_case *work,
                              struct input_cache *cache, struct error *error)
{
    return trial_open_on(trial, work, cache, NULL, error);
}

void trial_close(struct trial *trial);

/* The bytes of memory that the program may use. */
size_t usable_memory(void);

/* Between its turns, a trial gives up its engine's memory if the open ones hold too much. */
void trial_pause(struct trial *trial);
bool trial_resume(struct trial *trial, struct error *error);

/* Makes each call take only `size` rows, which is no more than the rows' batches have. */
void trial_set_batch_size(struct trial *trial, size_t size);

/* Prepares the engine anew on the mask and index of `host`, a library trial on the same map that
 * must then stay prepared until this one is closed. */
bool trial_share(struct trial *trial, const struct trial *host, struct error *error);

/* The work to be timed: `calls` of the workload's steps, or of the case's other phase. */
bool trial_run(struct trial *trial, uint64_t calls, struct error *error);

/* A step that answers the next batch, round and round. */
bool trial_answer_next(struct trial *trial, struct error *error);

/* Takes the first step of a round, after poisoning the answers. *answers is a view of them, good
 * until a trial of the same cache runs. It is not for the phases `field` and `copy`. */
bool trial_answer(struct trial *trial, struct batch *answers, struct error *error);

/* A checksum of the first step's answers, whatever the phase. It is the same for every backend,
 * index and thread count. */
bool trial_checksum(struct trial *trial, uint64_t *checksum, struct error *error);
