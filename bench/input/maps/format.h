/* Tells a map file's format from its content. Private to this folder. */
#pragma once

#include "input/maps/reader.h"

/* Which of the map options a format heeds, beside --scale. */
enum format_options { USES_NONE, USES_SOLID, USES_FREE, USES_UNKNOWN, USES_LAYER };

struct map_format {
    const char *name;
    bool (*read)(struct reader *reader);
    enum format_options uses;
};

/* Looks at the start of a fresh input, and leaves it ready for the format's reader: decoded, if the
 * format is text. NULL, with a message that says what the file is, if it is no map that we read. */
const struct map_format *format_identify(struct input *input, struct error *error);
