/* Tells a map file's format from its content. */
#pragma once

#include "maps/reader.h"

struct picture;

/* Which of the map options a format heeds, beside `scale`. */
enum format_options {
    USES_NONE = 0,
    USES_SOLID = 1 << 0, /* and `threshold` and `key` */
    USES_FREE = 1 << 1,
    USES_WALLS = 1 << 2,
    USES_UNKNOWN = 1 << 3,
    USES_LAYER = 1 << 4, /* and `shapes` and `where` */
    USES_LEVEL = 1 << 5,
};

struct map_format {
    const char *name;
    void (*read)(struct reader *reader);
    unsigned uses;                           /* enum format_options */
    void (*decode)(struct picture *picture); /* NULL unless it is a picture */
};

/* JSON is taken for Tiled's until its reader finds that it is this. */
extern const struct map_format ldtk_format;

/* Looks at the start of the reader's input, and leaves it ready for the format's reader: decoded,
 * if the format is text. If it is no map that we read, this fails and says what the file is.
 * `has_walls` is whether `walls` applies to it. */
const struct map_format *format_identify(struct reader *reader, bool has_walls);
