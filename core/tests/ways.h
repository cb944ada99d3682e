/* Asks a query in every way that must give the same bits, on seeded worlds with hostile rows. A
 * test then holds those answers against brute force once. */
#ifndef WAYS_H
#define WAYS_H

#include "brute.h"
#include "unit.h"

enum { ROWS = 701, MOST_INPUTS = 6, MOST_ANSWERS = 5, WORLDS = 8 };

struct call {
    const hm_plan *plan;
    const hm_mask *mask;
    const hm_index *index;
    size_t count;
    const float *in[MOST_INPUTS];
    float *out[MOST_ANSWERS];
};

/* Each column is a letter: x and y for a position, r for a radius or size, d for a part of a
 * displacement, u for a part of a direction, and a for an angle. */
struct kind {
    hm_status (*ask)(const struct call *call);
    const char *columns;
    size_t answers;
    float invalid_answer;
};

struct table {
    float in[MOST_INPUTS][ROWS], out[MOST_ANSWERS][ROWS];
};

static inline void add_specks(hm_mask *mask, uint64_t *seed, int count, hm_fill fill)
{
    for (int i = 0; i < count; i++) {
        const int32_t x = draw_between(seed, 0, hm_mask_width(mask));
        assert_ok(hm_mask_fill_pixel(mask, x, draw_between(seed, 0, hm_mask_height(mask)), fill));
    }
}

/* Shapes, noise, a narrow mask and one pixel, each with both outsides. */
static inline hm_mask *make_world(int number, uint64_t *seed)
{
    static const int32_t widths[] = {150, 97, 5, 1}, heights[] = {110, 70, 90, 1};
    static const int shapes[] = {24, 5, 0, 0}, specks[] = {0, 90, 12, 1};
    const int sort = number / 2;
    hm_mask *mask =
        scattered_mask(seed, widths[sort], heights[sort], shapes[sort], (hm_fill)(number % 2));
    add_specks(mask, seed, specks[sort], (hm_fill)(number < WORLDS - 1));
    return mask;
}

/* A number that is a few floats, or a tiny amount, away from a round one. */
static inline float draw_near_tie(uint64_t *seed, int32_t low, int32_t high)
{
    float value = draw(seed, 4) ? (float)draw_between(seed, 2 * low, 2 * high) / 2 : 0;
    const float toward = draw(seed, 2) ? INFINITY : -INFINITY;
    if (draw(seed, 3) == 0)
        return value + copysignf(ldexpf(1.3f, -draw_between(seed, 8, 149)), toward);
    for (uint32_t floats = draw(seed, 4); floats > 0; floats--)
        value = nextafterf(value, toward);
    return value;
}

static inline float draw_column(uint64_t *seed, char column, const hm_mask *mask, bool hostile)
{
    const int32_t side = column == 'x' ? hm_mask_width(mask) : hm_mask_height(mask);
    const bool is_position = column == 'x' || column == 'y';
    const int32_t low = is_position     ? -6
                        : column == 'r' ? 0
                                        : -9,
                  high = is_position ? side + 6 : 10;
    if (!hostile)
        return draw_float(seed, low, high);
    if ((is_position || column == 'a') && draw(seed, 40) == 0)
        return ldexpf(draw(seed, 2) ? 1 : -1, draw_between(seed, 12, 25));
    const float value = draw_near_tie(seed, low, high);
    return column == 'r' ? fabsf(value) : value;
}

/* A third of the rows are hostile. */
static inline void draw_rows(const struct kind *kind, const hm_mask *mask, uint64_t *seed,
                             struct table *table)
{
    for (size_t i = 0; i < ROWS; i++) {
        for (size_t c = 0; kind->columns[c]; c++) {
            table->in[c][i] = draw_column(seed, kind->columns[c], mask, i % 3 == 0);
            if (c > 0 && kind->columns[c - 1] == 'u' && table->in[c - 1][i] == 0 &&
                table->in[c][i] == 0)
                table->in[c][i] = 1;
        }
    }
}

static inline hm_status ask_rows(const struct kind *kind, struct call call, struct table *table,
                                 size_t first)
{
    for (size_t c = 0; c < MOST_INPUTS; c++)
        call.in[c] = table->in[c] + first;
    for (size_t c = 0; c < MOST_ANSWERS; c++)
        call.out[c] = table->out[c] + first;
    return kind->ask(&call);
}

/* Spoils a number in every seventh row, which must change no other row's answers. */
static inline void check_invalid_rows(const struct kind *kind, struct call call,
                                      const struct table *valid)
{
    static const float faults[] = {NAN, INFINITY, -INFINITY, 0x1.000002p24f, -0x1p25f};
    static struct table table;
    table = *valid;
    for (size_t i = 0; i < ROWS; i += 7) {
        const size_t c = i / 7 % strlen(kind->columns);
        table.in[c][i] =
            kind->columns[c] == 'r' && i % 2 ? -0x1p-140f : faults[i / 49 % COUNT(faults)];
    }
    call.count = ROWS;
    assert_int_equal(ask_rows(kind, call, &table, 0), HM_INVALID_ROWS);
    for (size_t c = 0; c < kind->answers; c++)
        for (size_t i = 0; i < ROWS; i++)
            assert_memory_equal(&table.out[c][i], i % 7 ? &valid->out[c][i] : &kind->invalid_answer,
                                sizeof(float));
    call.count = 1;
    assert_int_equal(ask_rows(kind, call, &table, 0), HM_INVALID_ROWS);
    assert_memory_equal(&table.out[0][0], &kind->invalid_answer, sizeof(float));
}

/* Every backend, with and without an index, as one batch and in small ones. */
static inline void ask_every_way(const struct kind *kind, const hm_mask *mask,
                                 hm_plan_options options, struct table *table)
{
    static struct table other;
    hm_index *index = make_index(mask, HM_BACKEND_AUTO, true);
    bool is_first = true;
    FOR_EACH_BACKEND (backend) {
        hm_plan *plan;
        options.backend = backend;
        assert_ok(hm_plan_create(&options, &plan));
        for (int way = 0; way < 4; way++, is_first = false) {
            struct call call = {.plan = plan, .mask = mask, .index = way & 1 ? index : NULL};
            other = *table;
            memset(other.out, 0x55, sizeof other.out);
            for (size_t first = 0; first < ROWS; first += call.count) {
                call.count = way < 2 ? ROWS : first < ROWS / 2 ? 1 : 1 + first % 37;
                call.count = call.count < ROWS - first ? call.count : ROWS - first;
                assert_ok(ask_rows(kind, call, &other, first));
            }
            if (is_first)
                *table = other;
            assert_memory_equal(other.out, table->out, sizeof other.out);
            if (way == 1)
                check_invalid_rows(kind, call, table);
        }
        hm_plan_destroy(plan);
    }
    hm_index_destroy(index);
}

/* A row and its answers. */
struct claim {
    const hm_mask *mask;
    const hm_plan_options *options;
    double in[MOST_INPUTS], out[MOST_ANSWERS];
};

/* Returns what is wrong with the answers, or NULL. */
typedef const char *judge(const struct claim *claim);

static inline void judge_rows(const hm_mask *mask, const hm_plan_options *options,
                              const struct table *table, judge *fault_of)
{
    for (size_t i = 0; i < ROWS; i++) {
        struct claim c = {.mask = mask, .options = options};
        for (size_t k = 0; k < MOST_INPUTS; k++)
            c.in[k] = table->in[k][i];
        for (size_t k = 0; k < MOST_ANSWERS; k++)
            c.out[k] = table->out[k][i];
        const char *fault = fault_of(&c);
        if (fault)
            fail_msg("%s: on %d x %d, %.9g,%.9g,%.9g,%.9g,%.9g,%.9g gave %.9g,%.9g,%.9g,%.9g",
                     fault, hm_mask_width(mask), hm_mask_height(mask), c.in[0], c.in[1], c.in[2],
                     c.in[3], c.in[4], c.in[5], c.out[0], c.out[1], c.out[2], c.out[3]);
    }
}

static inline void check_worlds(const struct kind *kind, hm_plan_options options, uint64_t seed,
                                judge *fault_of)
{
    static struct table table;
    for (int world = 0; world < WORLDS; world++) {
        hm_mask *mask = make_world(world, &seed);
        memset(&table, 0, sizeof table);
        draw_rows(kind, mask, &seed, &table);
        ask_every_way(kind, mask, options, &table);
        judge_rows(mask, &options, &table, fault_of);
        hm_mask_destroy(mask);
    }
}

static inline hm_plan_options options_with(hm_method method, float reach, float step)
{
    hm_plan_options options = HM_PLAN_OPTIONS;
    options.method = method;
    options.reach = reach;
    options.step = step;
    return options;
}

/* The answers to one row on a drawn mask, by the default plan. */
static inline const float *answers_to(const struct kind *kind, const char *picture, hm_fill outside,
                                      const float *row)
{
    static float answers[MOST_ANSWERS];
    hm_mask *mask = drawn_mask(picture, outside);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    struct call call = {.plan = plan, .mask = mask, .count = 1};
    for (size_t c = 0; kind->columns[c]; c++)
        call.in[c] = &row[c];
    for (size_t c = 0; c < MOST_ANSWERS; c++)
        call.out[c] = &answers[c];
    assert_ok(kind->ask(&call));
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
    return answers;
}

#define ROW(...) ((const float[]){__VA_ARGS__})
#define assert_answers(kind, picture, outside, row, expected)                 \
    assert_memory_equal(answers_to(&(kind), picture, outside, row), expected, \
                        (kind).answers * sizeof(float))

/* Exact hm_circle has the last word on whether a body is free. Beyond the limits, it is. */
static inline bool circle_hits(const hm_mask *mask, float x, float y, float r)
{
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    uint8_t hit;
    assert_in_range(hm_circle(plan, mask, NULL, 1, &x, &y, &r, &hit), HM_OK, HM_INVALID_ROWS);
    hm_plan_destroy(plan);
    return hit;
}

#endif
