#include "model/batch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/random.h"

static bool grow(void **array, size_t had, size_t wanted, size_t bytes)
{
    char *grown = realloc(*array, wanted * bytes);
    if (!grown)
        return false;
    memset(grown + had * bytes, 0, (wanted - had) * bytes);
    *array = grown;
    return true;
}

static bool grow_answers(struct batch *batch, size_t wanted)
{
    for (size_t c = 0; c < batch->kind->answer_count; c++)
        if (!grow(&batch->answer[c], batch->answer_capacity, wanted,
                  column_bytes(&batch->kind->answers[c])))
            return false;
    batch->answer_capacity = wanted;
    return true;
}

static bool grow_rows(struct batch *batch, size_t wanted)
{
    for (size_t c = 0; c < batch->kind->input_count; c++) {
        void *column = batch->input[c];
        if (!grow(&column, batch->capacity, wanted, sizeof(float)))
            return false;
        batch->input[c] = column;
    }
    if (!kind_gives_list(batch->kind) && !grow_answers(batch, wanted * batch_width(batch)))
        return false;
    batch->capacity = wanted;
    return true;
}

void batch_free(struct batch *batch)
{
    for (size_t c = 0; c < KIND_MAX_INPUTS; c++)
        free(batch->input[c]);
    for (size_t c = 0; c < KIND_MAX_ANSWERS; c++)
        free(batch->answer[c]);
    *batch = (struct batch){0};
}

bool batch_resize(struct batch *batch, size_t count, struct error *error)
{
    if (count > BATCH_MAX_ROWS)
        return fail(error, "more rows than the limit of %zu held at once", BATCH_MAX_ROWS);
    if (count * batch_width(batch) > BATCH_MAX_ANSWERS)
        return fail(error, "%zu rows of %zu answers are more than the limit of %zu held at once",
                    count, batch->width, BATCH_MAX_ANSWERS);
    if (count > batch->capacity) {
        size_t doubled = 2 * batch->capacity;
        if (!grow_rows(batch, count < doubled && doubled <= BATCH_MAX_ROWS / batch_width(batch)
                                  ? doubled
                                  : count))
            return fail_memory(error);
    }
    batch->count = count;
    return true;
}

bool batch_reserve_list(struct batch *batch, uint64_t count, struct error *error)
{
    if (count > BATCH_MAX_ANSWERS)
        return fail(error, "%llu pairs are more than the limit of %zu", (unsigned long long)count,
                    BATCH_MAX_ANSWERS);
    return count <= batch->answer_capacity || grow_answers(batch, (size_t)count) ||
           fail_memory(error);
}

static uint64_t pair_at(const struct batch *batch, size_t k)
{
    const uint32_t *i = batch->answer[0], *j = batch->answer[1];
    return (uint64_t)i[k] << 32 | j[k];
}

static int compare_pairs(const void *left, const void *right)
{
    return ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

bool batch_sort_list(struct batch *batch, struct error *error)
{
    size_t count = batch->answer_count;
    uint64_t *pairs = malloc((count + 1) * sizeof *pairs);
    if (!pairs)
        return fail_memory(error);
    for (size_t k = 0; k < count; k++)
        pairs[k] = pair_at(batch, k);
    qsort(pairs, count, sizeof *pairs, compare_pairs);
    uint32_t *i = batch->answer[0], *j = batch->answer[1];
    for (size_t k = 0; k < count; k++) {
        i[k] = (uint32_t)(pairs[k] >> 32);
        j[k] = (uint32_t)pairs[k];
    }
    free(pairs);
    return true;
}

/* Each member is stored once, in place. Clearing or copying the whole costs more than a query. */
void batch_slice(const struct batch *batch, size_t first, size_t count, hm_batch *slice)
{
    const struct kind *kind = batch->kind;
    const bool list = kind_gives_list(kind);
    const size_t first_answer = list ? 0 : first * batch_width(batch);
    slice->size = sizeof *slice;
    slice->count = count;
    slice->first = first;
    for (size_t c = 0; c < COUNT_OF(slice->input); c++)
        slice->input[c] = c < kind->input_count && batch->input[c] ? batch->input[c] + first : NULL;
    for (size_t c = 0; c < COUNT_OF(slice->answer); c++)
        slice->answer[c] =
            c < kind->answer_count && batch->answer[c]
                ? (char *)batch->answer[c] + first_answer * column_bytes(&kind->answers[c])
                : NULL;
    slice->first_tick = slice->found = 0;
    slice->ticks = 1;
    slice->capacity = list ? batch->answer_capacity : 0;
    slice->arranged = NULL;
}

size_t batch_answers(const struct batch *batch)
{
    return kind_gives_list(batch->kind) ? batch->answer_count : batch->count * batch_width(batch);
}

void batch_mark_equal(const struct batch *a, const struct batch *b, uint8_t *equal)
{
    const size_t count = batch_answers(a);
    memset(equal, 1, count);
    for (size_t c = 0; c < a->kind->answer_count; c++) {
        const uint8_t *left = a->answer[c], *right = b->answer[c];
        if (column_bytes(&a->kind->answers[c]) == 1)
            for (size_t k = 0; k < count; k++)
                equal[k] &= left[k] == right[k];
        else
            for (size_t k = 0; k < count; k++)
                equal[k] &= !memcmp(left + 4 * k, right + 4 * k, 4);
    }
}

void batch_copy_answers(struct batch *to, const struct batch *from)
{
    for (size_t c = 0; c < from->kind->answer_count && batch_answers(from); c++)
        memcpy(to->answer[c], from->answer[c],
               batch_answers(from) * column_bytes(&from->kind->answers[c]));
}

void batch_set_answer(struct batch *batch, size_t column, size_t place, double value)
{
    void *values = batch->answer[column];
    enum column_type type = batch->kind->answers[column].type;
    if (type == TYPE_FLOAT)
        ((float *)values)[place] = (float)value;
    else if (type == TYPE_UINT8)
        ((uint8_t *)values)[place] = (uint8_t)value;
    else
        ((uint32_t *)values)[place] = (uint32_t)(int64_t)value;
}

void batch_poison(struct batch *batch, size_t count)
{
    const struct kind *kind = batch->kind;
    size_t places = kind_gives_list(kind) ? batch->answer_capacity : count * batch_width(batch);
    for (size_t c = 0; places && c < kind->answer_count; c++)
        memset(batch->answer[c], kind->answers[c].type == TYPE_UINT8 ? BATCH_POISON : 0xff,
               places * column_bytes(&kind->answers[c]));
}

void batch_row(const struct batch *batch, size_t row, float *values)
{
    for (size_t c = 0; c < batch->kind->input_count; c++)
        values[c] = batch->input[c][row];
}

static uint64_t mix(uint64_t bits)
{
    return random_bits(&(struct random){bits});
}

/* CPUs differ in the NaN that they make, so all count as one. */
static uint64_t answer_bits(double answer)
{
    uint64_t bits = UINT64_MAX;
    if (!isnan(answer))
        memcpy(&bits, &answer, sizeof bits);
    return bits;
}

uint64_t batch_checksum(const struct batch *batch, uint64_t checksum)
{
    if (kind_gives_list(batch->kind)) {
        uint64_t sum = 0;
        for (size_t k = 0; k < batch->answer_count; k++)
            sum += mix(pair_at(batch, k));
        return mix(checksum ^ sum);
    }
    for (size_t c = 0; c < batch->kind->answer_count; c++) {
        if (batch->kind->answers[c].role == COLUMN_HEADING)
            continue; /* working state, which an engine may keep as it likes */
        for (size_t place = 0; place < batch_answers(batch); place++)
            checksum = mix(checksum ^ answer_bits(batch_answer(batch, c, place)));
    }
    return checksum;
}
