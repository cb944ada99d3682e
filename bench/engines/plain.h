/* The state of plain_engine: the sampled methods as a careful programmer writes them in their own
 * engine. It works in float on a byte a pixel, takes directions from a table, tries the nearest
 * samples first and stops at the first hit. Each kind's file has its own loop. */
#pragma once

#include "engines/each_row.h"

struct plain {
    const hm_job *job;
    const struct kind *kind;
    const uint8_t *pixels;
    int width, height;
    bool outside; /* whether it is solid */
    int samples;
    float step, reach;
    const struct plain_direction {
        float x, y;
    } * directions;   /* `samples` of them: all round, or a scan's beams */
    uint64_t lookups; /* how many pixels have been read */
    /* NULL while the loops are timed. Otherwise, for this row and each after it, a radius below
     * which a ring is known to meet no wall. Such a ring is counted and not read. */
    const float *clearances;
};

static inline bool plain_pixel(struct plain *plain, int x, int y)
{
    plain->lookups++;
    if ((unsigned)x >= (unsigned)plain->width || (unsigned)y >= (unsigned)plain->height)
        return plain->outside;
    return plain->pixels[y * plain->width + x];
}

static inline bool plain_point(struct plain *plain, float x, float y)
{
    plain->lookups++;
    if (x < 0 || y < 0 || (unsigned)(int)x >= (unsigned)plain->width ||
        (unsigned)(int)y >= (unsigned)plain->height)
        return plain->outside;
    return plain->pixels[(int)y * plain->width + (int)x];
}

static inline bool plain_ring(struct plain *plain, float x, float y, float r)
{
    if (plain->clearances && r < *plain->clearances) {
        plain->lookups += (uint64_t)plain->samples;
        return false;
    }
    for (int k = 0; k < plain->samples; k++)
        if (plain_point(plain, x + r * plain->directions[k].x, y + r * plain->directions[k].y))
            return true;
    return false;
}

/* A direction may be too short to square in float. */
static inline struct plain_direction plain_unit(float dx, float dy)
{
    if (dx * dx + dy * dy < 0x1p-100f) {
        dx *= 0x1p100f;
        dy *= 0x1p100f;
    }
    float length = sqrtf(dx * dx + dy * dy);
    return (struct plain_direction){dx / length, dy / length};
}

/* The least d = 0, step, ... below `reach` at which the sample along `way` is solid; else `reach`.
 */
static inline float plain_march_along(struct plain *plain, float x, float y,
                                      struct plain_direction way, float reach)
{
    float d;
    for (int k = 0; (d = (float)k * plain->step) < reach; k++)
        if (plain_point(plain, x + d * way.x, y + d * way.y))
            return d;
    return reach;
}

/* Defines a kind's `plain` function, NAME_plain, from its function for one row, which is as in
 * answer_each_row() but gets a `struct plain *`. The loop is compiled twice, and the copy that
 * is timed has neither counting nor clearances left in it. */
#define PLAIN_LOOP(name, answer)                                                              \
    __attribute__((always_inline)) static inline void name##_plain_row(                       \
        void *state, const float *row, void *answers)                                         \
    {                                                                                         \
        struct plain *plain = state;                                                          \
        answer(plain, row, answers);                                                          \
        plain->clearances = plain->clearances ? plain->clearances + 1 : NULL;                 \
    }                                                                                         \
    __attribute__((flatten)) static hm_status name##_plain(                                   \
        const struct plain *prepared, const hm_batch *batch, uint64_t *lookups)               \
    {                                                                                         \
        struct plain plain = *prepared;                                                       \
        if (!lookups) {                                                                       \
            plain.clearances = NULL;                                                          \
            return answer_each_row(&plain, plain.job, batch, &name##_kind, name##_plain_row); \
        }                                                                                     \
        hm_status status =                                                                    \
            answer_each_row(&plain, plain.job, batch, &name##_kind, name##_plain_row);        \
        *lookups = plain.lookups;                                                             \
        return status;                                                                        \
    }

/* Answers valid rows with a state of plain_engine, and returns how many pixels the timed loop reads
 * for them. `clearances` may be NULL, and starts at the batch's row 0. */
uint64_t plain_count_lookups(const void *state, const struct batch *batch, size_t first,
                             size_t count, const float *clearances);
