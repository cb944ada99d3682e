/* Whatever answers a batch: the library, the classic or plain loops, or a plug-in, behind one
 * interface. */
#pragma once

#include "hitmask_plugin.h"
#include "model/case.h"

extern const hm_plugin library_engine; /* follows the job's `backend` and `index` */
extern const hm_plugin classic_engine;
extern const hm_plugin plain_engine;    /* has the sampled methods only */
extern const hm_plugin recorded_engine; /* gives the answers that stand beside the rows in a file */

/* The library, where a batch is answered by the calls that a phase times. Only the library has
 * those. */
const hm_plugin *library_engine_in(enum phase phase);

/* What one kind does in place of the library's engine or classic's. Each function gets that
 * engine's state, which frees and counts what they leave in it. */
struct engine_part {
    hm_status (*prepare)(void *engine);
    hm_status (*rebuild)(void *engine);
    hm_status (*follow)(void *classic, hm_box edited); /* classic's map has been edited there */
};

/* Whether it names one of the program's own engines or backends, as no plug-in's name does. */
bool engine_name_is_ours(const char *name);

/* Loads a plug-in, which stays loaded. NULL on failure. */
const hm_plugin *plugin_load(const char *path, struct error *error);
