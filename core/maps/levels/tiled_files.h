/* The tilesets and templates that a Tiled map keeps in other files, each read once. */
#pragma once

#include "maps/levels/tree.h"
#include "maps/linked_file.h"

/* Start from zeros, with `reader` set, and release `by_path` at the end. */
struct tiled_files {
    struct reader *reader;
    json_t *by_path;
    size_t parts_read; /* corners and properties, again for each use of a template */
};

/* The tree of the file, in XML or JSON, that the file `from` calls `name`. It belongs to `files`,
 * and `path` gets its place. NULL on failure. */
const json_t *tiled_file(struct tiled_files *files, const char *from, const char *name,
                         char path[PATH_MAX]);
