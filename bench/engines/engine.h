/* Whatever answers a batch: the library, the classic or plain loops, or a plug-in, behind one
 * interface. */
#pragma once

#include "hitmask_plugin.h"
#include "support/error.h"

extern const hm_plugin library_engine; /* follows the job's `backend` and `index` */
extern const hm_plugin classic_engine;
extern const hm_plugin plain_engine; /* has the sampled methods only */

/* Whether it names one of the program's own engines or backends, as no plug-in's name does. */
bool engine_name_is_ours(const char *name);

/* Loads a plug-in, which stays loaded. The members that its version lacks are NULL. NULL on
 * failure. */
const hm_plugin *plugin_load(const char *path, struct error *error);
