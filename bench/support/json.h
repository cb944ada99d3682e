/* What the program adds to Jansson. */
#pragma once

#include <jansson.h>

#include "support/error.h"

#define JSON_FILE_STYLE (JSON_INDENT(1) | JSON_REAL_PRECISION(15))

/* Reads a document; "-" is standard input. The caller releases it. NULL on failure. */
json_t *json_read_file(const char *path, struct error *error);

/* The same from memory, with `name` for messages. */
json_t *json_read_bytes(const char *bytes, size_t size, const char *name, struct error *error);

/* Prints a document, and releases it. */
void json_print(json_t *document, FILE *file);

/* An object that has only its "format" and "version" so far. */
json_t *json_document(const char *format, int version);

/* Checks that the document has this "format", and a "version" from 1 to `newest`. */
bool json_check_format(const json_t *document, const char *format, int newest, struct error *error);

/* Makes `value` a member of `object`, which then owns it, and returns it. */
json_t *json_put(json_t *object, const char *key, json_t *value);

/* Numbers keys from 0 in the order in which they first come. `numbers` is an object that starts
 * empty. */
size_t json_number_key(json_t *numbers, const char *key);

/* Users' text, made valid UTF-8; null for NULL. */
json_t *json_text(const char *text);

/* A number, or null for NaN and infinity, which strict JSON lacks. */
json_t *json_figure(double value);

/* A member as interned text or as a number; NULL or NaN if it is absent or of another type. */
const char *json_get_text(const json_t *object, const char *key);
double json_get_figure(const json_t *object, const char *key);
