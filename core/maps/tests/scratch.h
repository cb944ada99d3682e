/* Files for tests, in a temporary folder that is removed at exit. */
#pragma once

#include "maps/text/span.h"

/* A string literal as a span, NUL bytes and all. */
#define BYTES(literal) ((struct span){literal, sizeof(literal) - 1})

const char *scratch_folder(void);

/* Replaces a file, or aborts. Returns its path, which lasts until the next call. */
const char *scratch_write(const char *name, struct span content);
