/* An engine, prepared for one case. It answers whatever rows it is given. */
#ifndef RUN_MEASURE_SOLVER_H
#define RUN_MEASURE_SOLVER_H

#include "engines/engine.h"
#include "run/input_cache.h"

/* The engine points into it, so it must not move while it is open. */
struct solver {
    struct bench_case work;
    const struct map *map; /* NULL if the case uses none */
    const hm_plugin *engine;
    hm_job job;
    void *state;
    bool prepared;
    bool unsupported;       /* why it failed: the engine does not do this job */
    double prepare_seconds; /* of the last solver_prepare */
    int32_t *targets;
};

/* Refuses, without loading a map, a case that is past a limit or that this CPU cannot run. */
bool solver_check(const struct bench_case *work, struct error *error);

/* Whether the case's engine takes on such a job, asked on a tiny map. */
bool solver_supports(const struct bench_case *work);

/* Loads the map and prepares the engine. Close the solver even if this fails. */
bool solver_open(struct solver *solver, const struct bench_case *work, struct input_cache *cache,
                 struct error *error);
void solver_close(struct solver *solver);

/* Between uses, an open solver can give up its engine's memory and prepare again. Either call does
 * nothing if it is done already. */
void solver_release(struct solver *solver);
bool solver_prepare(struct solver *solver, struct error *error);

/* Builds the index or the flow again, or all that a plug-in prepares. */
bool solver_rebuild(struct solver *solver, struct error *error);

/* "classic", a plug-in's name, or the library's backend, never "auto". */
const char *solver_name(const struct solver *solver);

/* The bytes that the engine holds, or 0 if it does not say. */
size_t solver_memory(const struct solver *solver);

/* Some rows of a batch, to be answered as one. */
struct call {
    size_t first, count;
    uint64_t first_tick; /* for agents */
    uint32_t ticks;
    void *const *arranged; /* solver_shares() blocks from solver_arrange, or NULL */
};

/* Answers the rows on the case's threads. A list grows to fit. Invalid rows are no failure. */
bool solver_answer(struct solver *solver, struct batch *batch, struct call call,
                   struct error *error);

/* How many parts a call of `rows` rows is cut into, for the threads to take in turn. */
size_t solver_shares(const struct solver *solver, size_t rows);

/* What the engine's `arrange` makes of one part of a call, for the caller to free; or NULL. */
void *solver_arrange(const struct solver *solver, const struct batch *batch, struct call call,
                     size_t share);

#endif
