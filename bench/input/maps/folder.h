/* Expands --map arguments, which may be folders, into the names of maps. */
#pragma once

#include "support/memory.h"

/* Adds a --map argument: as it is, unless it is a folder. A folder adds its map files in byte order
 * of their names, without going into other folders. Hidden files, files that are plainly no maps
 * and the pictures of its ROS maps are left out; a map that is damaged is listed, so that map_load
 * reports it. A folder with no map is an error, and leaves the list as it was. Names are interned.
 */
bool map_list_add(struct texts *list, const char *argument, struct error *error);
