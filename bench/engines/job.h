/* From a case, as the user gave it, to the job and the engine that it calls for. */
#pragma once

#include "engines/session.h"
#include "model/input_cache.h"

/* Refuses, without loading a map, a case that is past a limit or that this CPU cannot run. */
bool case_check(const struct bench_case *work, struct error *error);

/* Whether the case can be measured: its engine takes on such a job, asked on a tiny map, and in a
 * later phase has something to build or repair. */
bool case_is_possible(const struct bench_case *work);

/* "classic", "plain", a plug-in's name, or the library's backend, never "auto". The case is
 * checked. */
const char *case_engine_name(const struct bench_case *work);

/* The case's settings, in pixels on a map of `resolution` metres a pixel. It has no map. If it will
 * have targets, it counts one but has none yet. */
hm_job case_job(const struct bench_case *work, double resolution);

/* Sets a session up on `map`, which may be NULL. It is not prepared, and has no sprite or targets.
 * It has one thread unless its workload answers row by row. */
bool case_make_session(const struct bench_case *work, const struct map *map,
                       struct session *session, struct error *error);

/* Loads all that the case needs, and prepares its engine. Close the session even if this fails.
 * `shared` is the job's member of that name, or NULL. */
bool case_open_session(const struct bench_case *work, struct input_cache *cache, void *shared,
                       struct session *session, struct error *error);

/* Its part for a session of recorded_engine: reads the answers in the case's input, as one batch.
 */
bool recorded_read(const struct bench_case *work, const struct map *map, struct session *session,
                   struct error *error);
