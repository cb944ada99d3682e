/* Names other formats by their first bytes, so that a refusal can say what it got. */
#pragma once

#include "maps/text/span.h"

#define PNG_SIGNATURE "\x89PNG"
#define JPEG_SIGNATURE "\xff\xd8\xff"
#define NUMPY_SIGNATURE "\x93NUMPY"

#define LEVEL_REMEDY "export its walls as a PNG, a CSV grid or a Tiled map"

bool has_bmp_signature(struct span head);

struct signature {
    const char *what;   /* as in "a JPEG picture" */
    const char *remedy; /* as in "save it as PNG" */
    bool is_picture;
};

/* What a file that starts with these bytes is; `what` is NULL if it is none that we know. */
struct signature signature_of(struct span head);
