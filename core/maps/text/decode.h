/* Turns a file's bytes into UTF-8 whose lines end in '\n'. */
#pragma once

#include <iconv.h>

#include "maps/text/span.h"

/* The most bytes that one byte of input becomes. */
#define DECODE_GROWTH 3

/* U+FFFD, which stands for each piece of the input that is not valid in its encoding. */
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

struct decoder {
    iconv_t converter;
    size_t unit; /* bytes in a code unit */
    bool after_return;
};

/* Text is UTF-8, unless `head` starts with the byte-order mark of UTF-16 or UTF-32. The caller
 * closes the converter. On failure errno says why, and there is none. */
bool decoder_open(struct decoder *decoder, struct span head);

/* Decodes `*size` bytes into `text` and returns how many it wrote. Unless these are the `last`, a
 * character that is cut short is moved to the start of `raw`, and `*size` becomes its length. */
size_t decode(struct decoder *decoder, char *raw, size_t *size, bool last, char *text);
