/* What the engines share that answer one row at a time. */
#pragma once

#include "model/kind.h"

__attribute__((always_inline)) static inline void store_answers(const hm_batch *columns,
                                                                const struct kind *kind, size_t i,
                                                                bool valid, const double *answers)
{
    for (size_t c = 0; c < kind->answer_count; c++) {
        if (kind->answers[c].type == TYPE_FLOAT) /* adding 0 turns -0 into 0 */
            ((float *)columns->answer[c])[i] = valid ? (float)answers[c] + 0.0f : NAN;
        else if (kind->answers[c].type == TYPE_UINT8)
            ((uint8_t *)columns->answer[c])[i] = valid && answers[c] != 0;
        else
            ((uint32_t *)columns->answer[c])[i] = valid ? (uint32_t)answers[c] : 0;
    }
}

/* The loop over a batch, for a kind that answers row by row. `answer` gets each valid row and sets
 * a double for each answer column; or, if the kind has a width, the row's floats in its one column.
 * All of it is inlined, and `kind` is a constant, so the result is the loop that one would write by
 * hand for that kind. */
__attribute__((always_inline)) static inline hm_status
answer_each_row(void *engine, const hm_job *job, const hm_batch *batch, const struct kind *kind,
                void (*answer)(void *engine, const float *row, void *answers))
{
    const hm_batch columns = *batch;
    const size_t width = kind->width ? kind->width(job) : 1;
    hm_status status = HM_OK;
    for (size_t i = 0; i < columns.count; i++) {
        float row[KIND_MAX_INPUTS];
        double answers[KIND_MAX_ANSWERS] = {0};
        bool valid = true;
#pragma GCC unroll 8
        for (size_t c = 0; c < kind->input_count; c++) {
            row[c] = columns.input[c][i];
            valid = valid && !kind_input_fault(kind, c, row);
        }
        if (valid && kind->row_fault)
            valid = !kind->row_fault(job, row);
        if (valid && kind->width) {
            answer(engine, row, (float *)columns.answer[0] + i * width);
            continue;
        }
        if (valid)
            answer(engine, row, answers);
        else
            status = HM_INVALID_ROWS;
        for (size_t k = 0; k < width; k++)
            store_answers(&columns, kind, i * width + k, valid, answers);
    }
    return status;
}
