/* Users' own rows, from CSV, in the map's own coordinates. */
#pragma once

#include "input/maps/map.h"
#include "input/text/rows.h"
#include "model/batch.h"
#include "model/cases.h"

/* `map`, if what the user gives and gets must go through frame_convert_row: it is in metres, or the
 * mask does not start at (0, 0). Otherwise NULL, which `map` may be too. */
const struct map *user_frame(const struct bench_case *work, const struct map *map);

/* Opens `path`, which is the case's input or a copy of it. If `either_shape` is set and the kind
 * has two, the columns of either will do. NULL on failure. */
struct rows *user_rows_open(const struct bench_case *work, const char *path, bool either_shape,
                            struct error *error);

/* Fits the case to the rows' columns, which may choose its shape, and drops a --radius that they do
 * not need. Fails if the case is in metres and their names say otherwise. */
bool user_rows_fit(struct rows *rows, struct bench_case *work, const struct map *map,
                   bool either_shape, struct error *error);

/* Adds a row, as read, to the end of the batch. `world` is from user_frame. `row` gets it too, in
 * the mask's pixels. It may be invalid. */
bool user_rows_append(struct batch *batch, const double *values, const struct map *world,
                      float *row, struct error *error);

/* Counts the user's rows that lie off the map or in walls. If most do, the rows were probably made
 * for other units or another map, and whatever is concluded from them is wrong. */
struct strays {
    const struct map *map; /* NULL if the rows are not on one */
    const char *input;
    bool in_metres;
    size_t rows, off_map, in_walls;
};

struct strays strays_start(const struct bench_case *work, const struct map *map);

/* Takes a row in the mask's pixels, and judges it by its first position. */
void strays_count(struct strays *strays, const float *row);

/* Warns if they are most of the rows, and there are more than two. */
void strays_warn(const struct strays *strays);

/* The rest may read a file many times, even if it is a pipe. */

/* A name under which the file can be read again and again. A pipe is copied to a nameless file,
 * which lasts as long as the program. NULL on failure. */
const char *user_rows_rereadable(const char *path, struct error *error);

/* Gives a grid of settings world units, if it has a map and no units, and the columns of its input
 * are named as in metres. `beside` is a second grid that may name the map and the units. */
bool user_rows_set_units(struct grid *grid, const struct grid *beside, struct error *error);

/* As user_rows_open, on such a copy. */
struct rows *user_rows_open_copy(const struct bench_case *work, bool either_shape,
                                 struct error *error);

/* Opens the input of a case that has been fitted to it. NULL on failure. */
struct rows *user_rows_reopen(const struct bench_case *work, const struct map *map,
                              struct error *error);

/* Whether the input has the columns of the case, which changes as in user_rows_fit. */
bool user_rows_probe(struct bench_case *work, bool either_shape, struct error *error);

/* Hands each row to `take`, and puts the file and line before its message. No rows is an error. */
bool user_rows_take(struct rows *rows,
                    bool (*take)(void *context, const double *values, struct error *error),
                    void *context, struct error *error);

/* Reads the whole input into an empty batch. An invalid row is an error. */
bool user_rows_read(const struct bench_case *work, const hm_job *job, const struct map *map,
                    struct batch *batch, struct error *error);
