/* The state of classic_engine, which the kinds' classic loops work on. */
#pragma once

#include "engines/arena.h"
#include "engines/each_row.h"
#include "engines/terrain.h"

struct classic {
    const hm_job *job;
    const struct kind *kind;
    hm_picture map;    /* the job's, or a copy that edits change */
    uint8_t *own_copy; /* its pixels, if this state made the copy */
    struct terrain terrain, sprite;
    struct march march;
    bool skips_pixels;  /* its loops read only what it has made of the map */
    void *own;          /* of the kind's `classic_part`, from malloc */
    struct arena arena; /* the kind's arrays */
    size_t index_bytes; /* of those that a rebuild fills */
};

static inline bool valid_number(float value)
{
    return fabsf(value) <= HM_MAX_COORDINATE;
}

/* Defines a kind's `classic` function, NAME_classic, from its function for one row, which is as in
 * answer_each_row() but gets a `const struct classic *`. */
#define CLASSIC_LOOP(name, answer)                                                              \
    static inline void name##_classic_row(void *classic, const float *row, void *answers)       \
    {                                                                                           \
        answer(classic, row, answers);                                                          \
    }                                                                                           \
    static hm_status name##_classic(struct classic *classic, hm_batch *batch)                   \
    {                                                                                           \
        return answer_each_row(classic, classic->job, batch, &name##_kind, name##_classic_row); \
    }

/* What a kind that has `arranges_rows` gets as a batch's `arranged`: its inputs as doubles, row by
 * row, which is how an array of structs lies. An invalid row starts with NaN. */
struct arranged_rows {
    hm_status status;
    double values[];
};

static inline bool circles_hit(double dx, double dy, double radii)
{
    return dx * dx + dy * dy < radii * radii;
}
