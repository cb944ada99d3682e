/* Whatever answers a batch: the library, the classic loops or a plug-in, behind one interface. */
#ifndef ENGINES_ENGINE_H
#define ENGINES_ENGINE_H

#include "hitmask_plugin.h"
#include "support/error.h"

extern const hm_plugin library_engine; /* follows the job's `backend` and `index` */
extern const hm_plugin classic_engine;

/* The mask in a state of library_engine, to edit; NULL if its kind has none. After edits,
 * library_repair brings the index, grid and flow up to date. */
hm_mask *library_mask(void *state);
hm_status library_repair(void *state);

/* Loads a plug-in, which stays loaded. NULL on failure. */
const hm_plugin *plugin_load(const char *path, struct error *error);

/* An engine's *aid* is what it works out ahead of the queries, beyond holding the map: the
 * library's index, the flow of a chase, or all that a plug-in prepares. `state` is what the
 * engine's `prepare` made of `job`. */

/* Builds the aid again and nothing else, so that its cost can be timed. HM_UNSUPPORTED if the job
 * has none. After any other failure, call `release` on *state only if it is not NULL. */
hm_status engine_rebuild_aid(const hm_plugin *engine, const hm_job *job, void **state);

/* The bytes that the aid holds; 0 if there is none. */
size_t engine_aid_memory(const hm_plugin *engine, const void *state);

#endif
