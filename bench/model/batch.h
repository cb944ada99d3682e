/* The rows of one kind of query and their answers, as one array per column. */
#pragma once

#include "hitmask_plugin.h"
#include "model/kind.h"
#include "support/error.h"

#define BATCH_MAX_ROWS ((size_t)1 << 24)
#define BATCH_MAX_ANSWERS ((size_t)1 << 26) /* in one column */

/* Starts as zeros, but for its kind and width. */
struct batch {
    const struct kind *kind;
    size_t width;                         /* see batch_width() */
    size_t count, capacity;               /* rows in use, and rows that there is room for */
    size_t answer_count, answer_capacity; /* of a list; otherwise see batch_answers() */
    float *input[KIND_MAX_INPUTS];
    void *answer[KIND_MAX_ANSWERS];
};

/* How many answers a row has in each answer column. A batch that is made without one has 1. */
static inline size_t batch_width(const struct batch *batch)
{
    return batch->width ? batch->width : 1;
}

void batch_free(struct batch *batch);

/* Sets the number of rows, keeping those that are there. New rows are zeros the first time. */
bool batch_resize(struct batch *batch, size_t count, struct error *error);

/* Makes room for a list of `count` answers. */
bool batch_reserve_list(struct batch *batch, uint64_t count, struct error *error);

/* Puts a list of pairs in order. */
bool batch_sort_list(struct batch *batch, struct error *error);

/* `count` rows from `first` on, as an engine takes them. */
void batch_slice(const struct batch *batch, size_t first, size_t count, hm_batch *slice);

/* How many answers each answer column holds. */
size_t batch_answers(const struct batch *batch);

/* One answer, whatever its type. `place` is its row, or row x width + part. */
static inline double batch_answer(const struct batch *batch, size_t column, size_t place)
{
    const void *values = batch->answer[column];
    switch (batch->kind->answers[column].type) {
    case TYPE_UINT8:
        return ((const uint8_t *)values)[place];
    case TYPE_UINT32:
        return ((const uint32_t *)values)[place];
    case TYPE_INT32:
        return ((const int32_t *)values)[place];
    default:
        return ((const float *)values)[place];
    }
}

/* Sets a flag for each place of `a`: whether `b` has the same bits there, in every column. */
void batch_mark_equal(const struct batch *a, const struct batch *b, uint8_t *equal);

/* Copies the answers of one batch over those of another, which has room for them. */
void batch_copy_answers(struct batch *to, const struct batch *from);

/* Overwrites the answers to the first `count` rows, or all of a list's room, with what no query
 * gives: a NaN, a huge count, or BATCH_POISON for a hit. What an engine fails to write then shows.
 */
#define BATCH_POISON 0xa5
void batch_poison(struct batch *batch, size_t count);

/* Sets one answer, as batch_answer reads it. The value must fit the column's type. */
void batch_set_answer(struct batch *batch, size_t column, size_t place, double value);

/* Copies one row's inputs to `values`. */
void batch_row(const struct batch *batch, size_t row, float *values);

/* Folds the answers into `checksum`, which starts as 0. The order of a list plays no part. */
uint64_t batch_checksum(const struct batch *batch, uint64_t checksum);
