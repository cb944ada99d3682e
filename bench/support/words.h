/* Numbers and users' text, spelled for output. What these return is a scratch text, as from
 * textf(). */
#pragma once

#include "support/memory.h"

#define NUMBER_ROOM 32

/* The fewest digits that read back as the same number. They return `text`. */
char *spell_float(float value, char text[NUMBER_ROOM]);
char *spell_double(double value, char text[NUMBER_ROOM]);

const char *spell_count(double count);     /* 16,384 */
const char *spell_figure(double value);    /* three significant digits: 0.0123, 12.3, 12,345 */
const char *spell_percent(double share);   /* 0.291 is 29.1% */
const char *spell_seconds(double seconds); /* 1.23 ms */
const char *spell_bytes(double bytes);     /* 2.00 MiB */

/* `text` as valid UTF-8, with U+FFFD for each byte that is not part of a character. */
const char *valid_utf8(const char *text);

/* As valid_utf8, with the byte after each U+FFFD, as in "{e9}"; and back again. For a file's name,
 * which JSON cannot hold as it is. */
const char *escape_bytes(const char *text);
const char *unescape_bytes(const char *text);

/* As valid_utf8, with '?' for control characters, which could drive a terminal. */
const char *printable(const char *text);

/* As printable, with entities for the characters that HTML and XML give a meaning. */
const char *html_text(const char *text);

/* As printable, with Markdown's punctuation escaped. */
const char *markdown_text(const char *text);

/* `list`, `separator` and `word`; or `word` alone if `list` is NULL. */
const char *join_words(const char *list, const char *separator, const char *word);

/* A scratch list of the parts of `text` between any of the `separators`, interned. NULL has none.
 */
struct texts split(const char *text, const char *separators);

/* `text`, with `word` in place of its "{}" if it has one. */
const char *fill_in(const char *text, const char *word);

/* `text`, with its first letter in upper case. */
const char *capitalised(const char *text);

/* An input file's name in a message: "standard input" for "-". */
const char *input_name(const char *path);

/* `text` as one word for a POSIX shell, quoted if it needs to be. */
const char *shell_word(const char *text);
