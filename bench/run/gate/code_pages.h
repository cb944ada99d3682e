#pragma once

#include "hitmask_plugin.h"

/* Gives this process its own copy of the engine's machine code: the program's, or the plug-in's.
 *
 * Every process of one file otherwise runs from the same physical pages, and some of a CPU's caches
 * and predictors go by physical address. A lucky or unlucky placement would then favour one side in
 * round after round, and fresh processes would confirm it. Where the system forbids this, nothing
 * changes. */
void copy_code_pages(const hm_plugin *engine);
