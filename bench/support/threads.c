#include "support/threads.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <string.h>

#include "support/clock.h"

/* Waking a thread takes longer than many a batch, so each spins for this long first. */
#define SPIN_SECONDS 200e-6

struct member {
    _Alignas(64) sem_t wakeup;
    atomic_bool asleep;
};

/* Member 0 is the caller. */
static struct member members[MOST_THREADS];
static int started;

/* The plain fields change only while no share is untaken or unfinished. */
static struct {
    void (*work)(void *context, size_t share);
    void *context;
    size_t shares;
    atomic_int threads;
    atomic_size_t untaken, unfinished;
} piece;

static bool has_work_for(const struct member *member)
{
    return piece.untaken > 0 && member - members < piece.threads;
}

static bool is_all_done(const struct member *member)
{
    (void)member;
    return piece.unfinished == 0;
}

static void wake(struct member *member)
{
    if (member->asleep && atomic_exchange(&member->asleep, false))
        sem_post(&member->wakeup);
}

static void wait_for_wakeup(struct member *member)
{
    while (sem_wait(&member->wakeup) != 0)
        continue; /* a signal came */
}

static void wait_until(bool (*is_due)(const struct member *), struct member *member)
{
    for (double start = clock_seconds(); !is_due(member);) {
        if (clock_seconds() - start < SPIN_SECONDS) {
            /* A helper gives way to whoever else wants its core. The caller cannot spare it. */
            if (member != members)
                sched_yield();
            continue;
        }
        member->asleep = true;
        if (is_due(member))
            wake(member);
        wait_for_wakeup(member);
        start = clock_seconds();
    }
}

static void take_shares(void)
{
    for (size_t left = piece.untaken; left > 0;) {
        if (!atomic_compare_exchange_weak(&piece.untaken, &left, left - 1))
            continue;
        piece.work(piece.context, piece.shares - left);
        if (--piece.unfinished == 0) {
            wake(members);
            return;
        }
        left = piece.untaken;
    }
}

static void *help(void *member)
{
    sem_post(&members[0].wakeup);
    for (;;) {
        wait_until(has_work_for, member);
        take_shares();
    }
    return NULL;
}

static bool start_threads(int threads, struct error *error)
{
    for (; started < threads; started++) {
        sem_init(&members[started].wakeup, 0, 0);
        if (started == 0)
            continue;
        pthread_t thread;
        int fault = pthread_create(&thread, NULL, help, &members[started]);
        if (fault)
            return fail(error, "cannot start thread %d of %d: %s", started + 1, threads,
                        strerror(fault));
        pthread_detach(thread);
        wait_for_wakeup(members); /* so that its start does not fall in later work that is timed */
    }
    return true;
}

bool threads_share(int threads, size_t shares, void (*work)(void *context, size_t share),
                   void *context, struct error *error)
{
    if (!start_threads(threads, error))
        return false;
    piece.work = work;
    piece.context = context;
    piece.shares = shares;
    piece.threads = threads;
    piece.unfinished = shares;
    piece.untaken = shares;
    for (int k = 1; k < threads; k++)
        wake(&members[k]);
    take_shares();
    wait_until(is_all_done, members);
    return true;
}
