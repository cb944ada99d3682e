/* One case of `verify`: a map, a setting and a batch, all made from a seed and a number. */
#pragma once

#include "model/case.h"
#include "support/random.h"

#define SCENARIO_MAX_ROWS 4096
#define SCENARIO_MAX_TARGETS 4
#define SCENARIO_MAX_EDITS 8
#define SCENARIO_WORK 2.5e7 /* pixels that the classic loops may have to look at */

/* A picture that owns its pixels. */
struct canvas {
    int32_t width, height;
    uint8_t *pixels;
};

struct planned_edit {
    hm_edit edit; /* a picture is the scenario's sprite, which is filled in as it is made */
    bool repair;  /* whether the index or grid is updated after this edit; the last always is */
};

/* An agent's row is its starting cell. */
struct row {
    float value[KIND_MAX_INPUTS];
};

struct scenario {
    const struct kind *kind;
    hm_job job; /* the setting alone: scenario_job() adds the map, sprite and targets */
    struct canvas map, sprite;
    bool has_platforms; /* which are the sprite; it then has the map's size */
    int32_t target_x[SCENARIO_MAX_TARGETS], target_y[SCENARIO_MAX_TARGETS];
    uint32_t ticks, first_agent;
    uint64_t first_tick;
    size_t edit_count;
    struct planned_edit edits[SCENARIO_MAX_EDITS];
    uint64_t layout; /* seeds how batches are split and where their arrays lie */
    size_t count;
    struct row *rows; /* scenario_make leaves room for SCENARIO_MAX_ROWS */
};

const struct kind *scenario_kind(uint64_t number);

/* Call scenario_free after each. A scenario takes 11 MB at most, so they use allocate(). */
void scenario_make(struct scenario *scenario, uint64_t seed, uint64_t number);
struct scenario scenario_copy(const struct scenario *scenario);
void scenario_free(struct scenario *scenario);

/* It points into the scenario. */
hm_job scenario_job(const struct scenario *scenario);

/* The columns of its rows, and how many there are. */
const struct column *scenario_columns(const struct scenario *scenario, size_t *count);

/* All free. */
struct canvas canvas_create(int32_t width, int32_t height);

/* Ignores what lies beyond the edges. Returns whether a pixel changed. */
bool canvas_fill(struct canvas *canvas, hm_box box, uint8_t value);

static inline size_t canvas_area(const struct canvas *canvas)
{
    return (size_t)canvas->width * (size_t)canvas->height;
}

static inline hm_picture canvas_picture(const struct canvas *canvas)
{
    return (hm_picture){canvas->width, canvas->height, canvas->pixels};
}

/* ---- The parts of scenario_make ---- */

struct canvas draw_map(struct random *random);
struct canvas draw_sprite(struct random *random);

static inline bool one_in(struct random *random, uint32_t count)
{
    return random_below(random, count) == 0;
}

/* From low to high, both included. */
static inline int32_t whole_between(struct random *random, int32_t low, int32_t high)
{
    return low + (int32_t)random_below(random, (uint32_t)(high - low + 1));
}

#define ONE_OF(random, array) (array)[random_below(random, sizeof(array) / sizeof *(array))]
