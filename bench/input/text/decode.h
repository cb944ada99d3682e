/* Turns text as any system saved it into UTF-8 whose lines end in '\n'. */
#pragma once

#include "input/text/span.h"

/* The most bytes that one byte of input becomes. */
#define DECODE_GROWTH 3

struct decoder {
    size_t unit; /* bytes in a code unit: 1, 2 or 4 */
    bool big_endian;
    bool after_return;
};

/* Tells UTF-8, UTF-16 and UTF-32 apart by a file's first four bytes, with or without a byte-order
 * mark. Bytes that turn out not to be UTF-8 are read as Windows-1252. */
struct decoder decoder_for(struct span head);

/* Decodes `raw` into `text` and returns how many bytes it wrote. A character that is cut short
 * stays in `raw` for the next call, unless this is the `last`. */
size_t decode(struct decoder *decoder, struct span *raw, bool last, char *text);
