/* Files that a map names: a picture, a tileset, a template or a level. */
#pragma once

#include <limits.h>

#include "maps/reader.h"

/* Puts in `path` where `name` is, if the file `from` names it. */
bool linked_path(const char *from, struct span name, char path[PATH_MAX], struct error *error);

/* Calls `read` while reader->input is the file at `path`, which must be a regular one. A message
 * gets that file's name and line. */
bool linked_read(struct reader *reader, const char *path,
                 bool (*read)(struct reader *reader, void *context), void *context);
