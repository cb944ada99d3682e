/* Whatever answers a batch: the library, the classic loops or a plug-in, behind one interface. */
#ifndef ENGINES_ENGINE_H
#define ENGINES_ENGINE_H

#include "hitmask_plugin.h"
#include "support/error.h"

extern const hm_plugin library_engine; /* follows the job's `backend` and `index` */
extern const hm_plugin classic_engine;

/* Loads a plug-in, which stays loaded. The members that its version lacks are NULL. NULL on
 * failure. */
const hm_plugin *plugin_load(const char *path, struct error *error);

#endif
