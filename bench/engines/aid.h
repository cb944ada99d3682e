/* How the program's own engines serve engine_rebuild_aid and engine_aid_memory. */
#ifndef ENGINES_AID_H
#define ENGINES_AID_H

#include "hitmask_plugin.h"

hm_status library_rebuild_aid(void *state);
size_t library_aid_memory(const void *state);

hm_status classic_rebuild_aid(void *state);
size_t classic_aid_memory(const void *state);

#endif
