/* Parses an input as JSON, with Jansson. */
#pragma once

#include <jansson.h>

#include "maps/text/input.h"

/* The input must be text. The caller releases the document. NULL on failure, with the cause in
 * `error` and the place in input->line. `if_too_large` is what to advise if memory runs out. */
json_t *input_json(struct input *input, const char *if_too_large, struct error *error);
