/* The state of library_engine: what a kind needs for its call into libhitmask. */
#pragma once

#include "engines/arena.h"
#include "engines/each_row.h"

/* What the kind does not need is NULL. */
struct library {
    const hm_job *job;
    const struct kind *kind;
    hm_plan *plan;
    hm_mask *mask, *sprite, *platforms;
    hm_index *index;
    bool borrows_mask, borrows_index; /* from the job's `shared` */
    bool builds_afresh; /* a rebuild is being timed, so it may keep nothing from the last */
    hm_polygon *footprint;
    float *beam_angles;
    hm_workspace *workspace;
    hm_grid *grid;
    hm_flow *flow;
    hm_crowd *crowd;
    uint8_t *held; /* the `exclusive` of hm_step_options */
    size_t held_bytes;
    uint32_t *changed; /* room for the numbers of agents that the program has changed, */
    int32_t *changed_x, *changed_y; /* and for their cells or goals */
    void *scratch;                  /* see library_scratch() */
    struct arena arena;             /* has the arrays above */
};

/* Room for the answers of a phase that has no columns for them. It is made on the first call, and
 * no later one may ask for more. NULL when out of memory. */
void *library_scratch(struct library *library, size_t bytes);

/* Defines NAME_singles, the loop over a batch for the kind NAME_kind. `answer` asks the library's
 * function for one row, which checks the row itself, and sets a number for each answer column. */
#define SINGLES_LOOP(name, answer)                                            \
    static hm_status name##_singles(struct library *library, hm_batch *batch) \
    {                                                                         \
        const hm_batch columns = *batch;                                      \
        for (size_t i = 0; i < columns.count; i++) {                          \
            float row[KIND_MAX_INPUTS] = {0};                                 \
            double answers[KIND_MAX_ANSWERS];                                 \
            for (size_t c = 0; c < name##_kind.input_count; c++)              \
                row[c] = columns.input[c][i];                                 \
            answer(library, row, answers);                                    \
            store_answers(&columns, &name##_kind, i, true, answers);          \
        }                                                                     \
        return HM_OK;                                                         \
    }
