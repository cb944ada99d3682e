/* Users' own rows, from CSV, in pixels or in metres. */
#pragma once

#include "engines/batch.h"
#include "input/maps/map.h"
#include "input/text/rows.h"

/* Opens a stream of rows of *kind. If `either_shape` is set and the kind has two, *kind becomes the
 * one that the file's columns call for. NULL on failure. */
struct rows *user_rows_open(const char *path, const struct kind **kind, bool either_shape,
                            struct error *error);

/* Adds a row, as read, to the end of the batch. `world` is the map if the row is in metres, else
 * NULL. `row` gets it too, in pixels. It may be invalid. */
bool user_rows_append(struct batch *batch, const double *values, const struct map *world,
                      float *row, struct error *error);

/* The rest may read a file many times, even if it is a pipe. */

/* Whether the file has the columns of *kind, which changes as in user_rows_open. */
bool user_rows_probe(const char *path, const struct kind **kind, bool either_shape,
                     struct error *error);

/* Hands each row to `take`, and puts the file and line before its message. No rows is an error. */
bool user_rows_each(const char *path, const struct kind *kind,
                    bool (*take)(void *context, const double *values, struct error *error),
                    void *context, struct error *error);

/* Reads the whole file into an empty batch. An invalid row is an error. */
bool user_rows_read(const char *path, const hm_job *job, const struct map *world,
                    struct batch *batch, struct error *error);
