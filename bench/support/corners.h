/* A polygon as Nav2 writes a footprint: [[x, y], [x, y], ...]. As after a length, "m" or "px" may
 * follow. */
#pragma once

#include <stddef.h>

#include "support/error.h"

#define CORNERS_MAX 64

struct corners {
    size_t count;
    double x[CORNERS_MAX], y[CORNERS_MAX];
    bool metres;
};

/* Reads 1 to CORNERS_MAX corners. A last one that only repeats the first is dropped. */
bool corners_parse(const char *text, struct corners *corners, struct error *error);

/* The one spelling of these corners, interned. */
const char *corners_text(const struct corners *corners);
