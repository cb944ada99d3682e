/* Seeded maps and numbers for the library's tests. They are the same on every machine. */
#ifndef FIXTURES_H
#define FIXTURES_H

#include <stdlib.h>
#include <string.h>

#include "hitmask.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares the name */
#define FOR_EACH_BACKEND(backend)                                                     \
    for (hm_backend backend = HM_BACKEND_SCALAR; hm_backend_name(backend); backend++) \
        if (hm_backend_available(backend))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline uint32_t draw(uint64_t *state, uint32_t below)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((*state >> 32) * below >> 32);
}

static inline int32_t draw_between(uint64_t *state, int32_t low, int32_t high)
{
    return low + (int32_t)draw(state, (uint32_t)(high - low));
}

/* A quarter of these are whole or half numbers, where ties happen. */
static inline float draw_float(uint64_t *state, int32_t low, int32_t high)
{
    int32_t whole = draw_between(state, low, high);
    uint32_t part = draw(state, 4) ? draw(state, 1 << 20) : draw(state, 2) << 19;
    return (float)(whole + part * 0x1p-20);
}

/* Boxes, discs and lone pixels. */
static inline hm_mask *scattered_mask(uint64_t *state, int32_t width, int32_t height, int shapes,
                                      hm_fill outside)
{
    hm_mask *mask;
    if (hm_mask_create(width, height, outside, &mask) != HM_OK)
        abort();
    for (int i = 0; i < shapes; i++) {
        int32_t x = draw_between(state, 0, width), y = draw_between(state, 0, height);
        int32_t a = draw_between(state, 1, 30), b = draw_between(state, 1, 30);
        if (i % 3 == 0)
            hm_mask_fill_box(mask, (hm_box){x, y, a, b}, HM_SOLID);
        else
            hm_mask_fill_disc(mask, (float)x, (float)y, i % 3 == 1 ? (float)a / 2 : 0.8f, HM_SOLID);
    }
    return mask;
}

/* From a picture such as "..#/#..", with a slash between rows. */
static inline hm_mask *drawn_mask(const char *picture, hm_fill outside)
{
    uint8_t bytes[256];
    size_t length = strlen(picture), width = strcspn(picture, "/");
    for (size_t i = 0; i < length; i++)
        bytes[i] = picture[i] == '#';
    hm_mask *mask;
    if (hm_mask_from_bytes(bytes, (int32_t)width, (int32_t)((length + 1) / (width + 1)),
                           (ptrdiff_t)width + 1, outside, &mask) != HM_OK)
        abort();
    return mask;
}

static inline hm_plan *make_plan(hm_backend backend, hm_method method, float reach)
{
    hm_plan_options options = HM_PLAN_OPTIONS;
    options.backend = backend;
    options.method = method;
    options.reach = reach;
    options.points = 3;
    options.point_x = (const float[]){9, -7, 0.5f};
    options.point_y = (const float[]){0, 4, -5.5f};
    hm_plan *plan;
    if (hm_plan_create(&options, &plan) != HM_OK)
        abort();
    return plan;
}

static inline hm_index *make_index(const hm_mask *mask, hm_backend backend, bool rays)
{
    hm_index_options options = HM_INDEX_OPTIONS;
    options.backend = backend;
    options.rays = rays;
    hm_index *index;
    if (hm_index_create(mask, &options, &index) != HM_OK)
        abort();
    return index;
}

static inline hm_grid *make_grid(const hm_mask *mask, hm_backend backend, int32_t directions,
                                 hm_corners corners)
{
    hm_grid_options options = HM_GRID_OPTIONS;
    options.backend = backend;
    options.directions = directions;
    options.corners = corners;
    hm_grid *grid;
    if (hm_grid_create(mask, &options, &grid) != HM_OK)
        abort();
    return grid;
}

#endif
