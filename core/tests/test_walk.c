#include "ways.h"

/* In place, as games call it. The mask is its own platforms, which adds no ground. */
static hm_status ask_walk(const struct call *c)
{
    memcpy(c->out[0], c->in[0], c->count * sizeof(float));
    memcpy(c->out[1], c->in[1], c->count * sizeof(float));
    const bool has_platforms = c->index && hm_mask_pixel(c->mask, -1, -1) == HM_FREE;
    return hm_walk(c->plan, c->mask, has_platforms ? c->mask : NULL, c->count,
                   &(hm_boxes){c->out[0], c->out[1], c->in[2], c->in[3]}, c->in[4], c->in[5],
                   &(hm_moves){c->out[0], c->out[1], c->out[2], c->out[3]});
}

static void every_way_gives_the_same_bits(void **state)
{
    (void)state;
    static const struct kind walk = {ask_walk, "xyrrdd", 4, NAN};
    static struct table table;
    uint64_t seed = 23;
    for (int world = 0; world < WORLDS; world++) {
        hm_mask *mask = make_world(world, &seed);
        draw_rows(&walk, mask, &seed, &table);
        for (int frame = 0; frame < 3; frame++) { /* by which many stand */
            ask_every_way(&walk, mask, (hm_plan_options)HM_PLAN_OPTIONS, &table);
            for (size_t i = 0; i < ROWS; i++)
                for (int c = 0; c < 2 && fabsf(table.out[0][i]) + fabsf(table.out[1][i]) < 1e6f;
                     c++)
                    table.in[c][i] = table.out[c][i];
        }
        hm_mask_destroy(mask);
    }
}

static void single_steps_end_as_the_manual_says(void **state)
{
    (void)state;
    static const struct {
        const char *walls, *platforms;
        float row[6];
        hm_move_end end;
    } steps[] = {
        /* Up a step, and stopped by a higher one. */
        {"....#/....#/....#/..###/#####", NULL, {0, 3, 1, 1, 4, 1}, {3, 2, -1, -1}},
        /* Down two pixels, and level past a drop of three. */
        {"..../#.../#.../##../##../##../####", NULL, {0, 0, 1, 1, 3, 1}, {3, 2, 0, 0}},
        /* No room above the step. */
        {"####/..../..##/####", NULL, {0, 1, 1, 2, 3, 0}, {1, 1, -1, -1}},
        /* Under a low roof, and not onto it. */
        {"..../..##/..../####", NULL, {0, 2, 1, 1, 3, 0}, {3, 2, 0, -1}},
        /* Under a roof that it fits only as its y and height add up in floats. */
        {"../../../../../../##/../../##", NULL, {0, 7, 1, 2.0000002f, 1, 1}, {1, 7, 0, -1}},
        /* It lands against a step, and walks on. */
        {"..../..../..##/####", NULL, {1, 1.5f, 1, 1, 2, 1}, {3, 1, 0, -1}},
        /* A jump climbs nothing. */
        {"..../..../..##/####", NULL, {1, 2, 1, 1, 2, -0.5f}, {1, 1.5f, -1, 0}},
        /* Up a sloping platform, and through a thick one from inside. */
        {"..../..../..../####", "..../..##/.#../....", {0, 2, 1, 1, 3, 1}, {3, 0, 0, -1}},
        {"./././#", "./#/#/.", {0, 0.5f, 1, 1, 0, 9}, {0, 2, 0, -1}},
    };
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 0);
    for (size_t k = 0; k < COUNT(steps); k++) {
        hm_mask *mask = drawn_mask(steps[k].walls, HM_FREE);
        hm_mask *platforms = steps[k].platforms ? drawn_mask(steps[k].platforms, HM_FREE) : NULL;
        const float *row = steps[k].row;
        const hm_move_end end = hm_walk_one(plan, mask, platforms, row[0], row[1], row[2], row[3],
                                            row[4], row[5], NULL);
        assert_memory_equal(&end, &steps[k].end, sizeof end);
        hm_mask_destroy(platforms);
        hm_mask_destroy(mask);
    }
    hm_plan_destroy(plan);
}

static void bad_platforms_climbs_and_points_are_refused(void **state)
{
    (void)state;
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 0);
    hm_mask *masks[] = {drawn_mask("..", HM_FREE), drawn_mask("...", HM_FREE),
                        drawn_mask("..", HM_SOLID)};
    for (size_t k = 0; k < 3; k++)
        assert_int_equal(hm_walk(plan, masks[0], masks[k], 0, NULL, NULL, NULL, NULL),
                         k ? HM_BAD_ARGUMENT : HM_OK);
    for (size_t k = 0; k < 3; k++)
        hm_mask_destroy(masks[k]);
    hm_plan_destroy(plan);
    hm_plan_options options = HM_PLAN_OPTIONS;
    options.method = HM_METHOD_POINTS;
    assert_int_equal(hm_plan_create(&options, &plan), HM_BAD_ARGUMENT);
    options.points = 1;
    options.point_x = options.point_y = (const float[]){HM_MAX_SIDE + 1};
    assert_int_equal(hm_plan_create(&options, &plan), HM_OVER_LIMIT);
    options.method = HM_METHOD_EXACT;
    options.climb = HM_MAX_CLIMB + 1;
    assert_int_equal(hm_plan_create(&options, &plan), HM_OVER_LIMIT);
}

/* ---- A game. Its referee reads the level pixel by pixel. ---- */

enum { WIDTH = 900, HEIGHT = 240, CLIMB = 2, CHARACTERS = 100 };

struct level {
    hm_plan *plan;
    hm_mask *mask, *platforms;
};

struct character {
    float x, y, width, height, dx, dy;
    bool stands;
};

struct tally {
    int sank, stuck, crept, lost_ground;
    int climbed, stopped, on_platforms;
};

/* Slopes from 10 to 63 degrees and stairs, under level and sloping platforms. */
static struct level make_level(uint64_t *seed)
{
    static const float slopes[][2] = {{0, 1}, {0.176f, 1}, {0.5f, 1}, {1, 1}, {2, 5}, {2, 1}};
    struct level level = {.plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 0)};
    assert_ok(hm_mask_create(WIDTH, HEIGHT, HM_SOLID, &level.mask));
    assert_ok(hm_mask_create(WIDTH, HEIGHT, HM_FREE, &level.platforms));
    float top = 160;
    for (int32_t x = 0; x < WIDTH;) {
        const float *slope = slopes[draw(seed, COUNT(slopes))], way = top < 160 ? 1 : -1;
        const int32_t lift = draw(seed, 2) ? draw_between(seed, 1, 30) : 0;
        for (int k = 0; k < 25; k++, x++) {
            top += k % (int)slope[1] ? 0 : way * slope[0];
            assert_ok(hm_mask_fill_box(level.mask, (hm_box){x, (int32_t)top, 1, HEIGHT}, HM_SOLID));
            assert_ok(hm_mask_fill_box(
                level.platforms, (hm_box){x, (int32_t)top - lift, 1, lift ? 3 : 0}, HM_SOLID));
        }
    }
    return level;
}

static bool is_in_wall(const struct level *level, const struct character *c, float x, float y)
{
    for (int j = (int)floorf(y); j < (int)ceilf(y + c->height); j++)
        for (int i = (int)floorf(x); i < (int)ceilf(x + c->width); i++)
            if (hm_mask_pixel(level->mask, i, j))
                return true;
    return false;
}

/* Whether a mask has an upper face on a line, under the character at `x`. */
static bool has_face(const hm_mask *mask, const struct character *c, float x, int line)
{
    for (int i = (int)floorf(x); i < (int)ceilf(x + c->width); i++)
        if (hm_mask_pixel(mask, i, line) && !hm_mask_pixel(mask, i, line - 1))
            return true;
    return false;
}

static bool has_ground(const struct level *level, const struct character *c, float x, int line)
{
    return has_face(level->mask, c, x, line) || has_face(level->platforms, c, x, line);
}

/* Whether a character that left the ground at this line passed a drop beyond its climb. */
static bool passed_a_ledge(const struct level *level, const struct character *c, float to, int line)
{
    for (int k = 0; k <= (int)(fabsf(to - c->x) * 8); k++) {
        bool near = false;
        for (int drop = 0; drop <= CLIMB; drop++)
            near |= has_ground(level, c, c->x + copysignf((float)k / 8, c->dx), line + drop);
        if (!near)
            return true;
    }
    return false;
}

static bool can_step_on(const struct level *level, const struct character *c, hm_move_end end)
{
    for (int rise = 0; rise <= CLIMB && !is_in_wall(level, c, end.x, end.y - (float)rise); rise++)
        if (!is_in_wall(level, c, end.x + copysignf(0.125f, c->dx), end.y - (float)rise))
            return true;
    return false;
}

static void referee(const struct level *level, const struct character *c, hm_move_end end,
                    struct tally *tally)
{
    const float feet = end.y + c->height;
    const int line = (int)roundf(feet);
    const bool stands =
        c->dy >= 0 && fabsf(feet - (float)line) < 1e-4f && has_ground(level, c, end.x, line);
    const bool stood =
        c->stands && c->dy >= 0 && has_ground(level, c, c->x, (int)roundf(c->y + c->height));
    tally->sank += is_in_wall(level, c, end.x, end.y);
    for (int k = (int)ceilf(c->y + c->height); c->dx == 0 && (float)k < feet - 1e-4f; k++)
        tally->sank += has_face(level->platforms, c, c->x, k);
    tally->stuck += stands && end.x != c->x + c->dx && can_step_on(level, c, end);
    tally->crept += stood && c->dx == 0 && (end.x != c->x || end.y != c->y);
    tally->lost_ground +=
        stands != (end.ny == -1) || (stood && !stands && !passed_a_ledge(level, c, end.x, line));
    tally->climbed += stood && end.y < c->y;
    tally->stopped += stands && end.nx != 0;
    tally->on_platforms += stands && !has_face(level->mask, c, end.x, line);
}

typedef hm_move_end mover(const struct level *level, const struct character *c);

/* Each level has 100,000 frames. Every fourth character has a crater dug under it. */
static struct tally play(mover *move, int levels)
{
    struct tally tally = {0};
    uint64_t seed = 2023;
    for (int round = 0; round < levels; round++) {
        struct level level = make_level(&seed);
        for (int n = 0; n < CHARACTERS; n++) {
            struct character c = {(float)draw_between(&seed, 20, WIDTH - 20), 20,
                                  (float)draw_between(&seed, 4, 48) / 4,
                                  .height = draw_float(&seed, 3, 20)};
            for (int frame = 0; frame < 1000; frame++) {
                if (draw(&seed, 30) == 0)
                    c.dx = draw(&seed, 4) ? (float)draw_between(&seed, -20, 21) / 4 : 0;
                c.dy = c.stands && draw(&seed, 60) == 0 ? -4.5f : fminf(c.dy + 0.3f, 9);
                if (frame == 500 && n % 4 == 0)
                    assert_ok(hm_mask_fill_disc(level.mask, c.x, c.y + c.height,
                                                draw_float(&seed, 4, 16), HM_FREE));
                const hm_move_end end = move(&level, &c);
                referee(&level, &c, end, &tally);
                c = (struct character){
                    end.x, end.y, c.width, c.height, c.dx, end.ny != 0 ? 0 : c.dy, end.ny < 0};
            }
        }
        hm_mask_destroy(level.platforms);
        hm_mask_destroy(level.mask);
        hm_plan_destroy(level.plan);
    }
    return tally;
}

static hm_move_end by_walk(const struct level *level, const struct character *c)
{
    return hm_walk_one(level->plan, level->mask, level->platforms, c->x, c->y, c->width, c->height,
                       c->dx, c->dy, NULL);
}

static hm_move_end by_box_move(const struct level *level, const struct character *c)
{
    return hm_box_move_one(level->plan, level->mask, NULL, c->x, c->y, c->width, c->height, c->dx,
                           c->dy, NULL);
}

/* As a circle does on a slope. */
static hm_move_end by_sliding(const struct level *level, const struct character *c)
{
    struct character sliding = *c;
    sliding.dx += 0.125f;
    return by_walk(level, &sliding);
}

static void in_a_million_frames_nobody_sinks_sticks_creeps_or_loses_ground(void **state)
{
    (void)state;
    const struct tally tally = play(by_walk, 10);
    assert_int_equal(tally.sank, 0);
    assert_int_equal(tally.stuck, 0);
    assert_int_equal(tally.crept, 0);
    assert_int_equal(tally.lost_ground, 0);
    assert_true(tally.climbed > 50000 && tally.stopped > 5000 && tally.on_platforms > 50000);
}

static void the_referee_sees_each_fault(void **state)
{
    (void)state;
    const struct tally tally = play(by_box_move, 1);
    assert_true(tally.sank > 0 && tally.stuck > 0 && tally.lost_ground > 0);
    assert_true(play(by_sliding, 1).crept > 0);
}

/* A long walk strides over level ground and level air, and a short one does not. */
TEST(a_long_walk_ends_where_its_short_steps_do)
{
    enum { STEPS = 400 };
    uint64_t seed = 3;
    struct level level = {.plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 0)};
    hm_mask **masks[] = {&level.mask, &level.platforms};
    for (size_t k = 0; k < COUNT(masks); k++) {
        assert_ok(hm_mask_create(WIDTH, HEIGHT, HM_FREE, masks[k]));
        for (int ledge = 0; ledge < 60; ledge++) {
            const int32_t x = draw_between(&seed, 0, WIDTH), y = draw_between(&seed, 0, HEIGHT);
            assert_ok(hm_mask_fill_box(*masks[k], (hm_box){x, y, draw_between(&seed, 1, 300), 2},
                                       HM_SOLID));
        }
    }
    int far = 0;
    for (int box = 0; box < 2000; box++) {
        struct character c = {
            .x = (float)draw(&seed, 4 * WIDTH) / 4, .width = 5.5f, .height = 4, .dy = HEIGHT};
        c.y = (float)draw(&seed, HEIGHT);
        const hm_move_end start = by_walk(&level, &c);
        const float way = box % 2 ? 1 : -1;
        c = (struct character){start.x, start.y, c.width, c.height, .dx = STEPS * way};
        const hm_move_end got = by_walk(&level, &c);
        hm_move_end want = {c.x, c.y, 0, 0};
        for (int step = 0; step < STEPS && want.nx == 0; step++) {
            c = (struct character){want.x, want.y, c.width, c.height, .dx = way};
            want = by_walk(&level, &c);
        }
        assert_memory_equal(&got, &want, sizeof got);
        far += start.ny < 0 && fabsf(got.x - start.x) > 100;
    }
    assert_true(far > 200);
    hm_mask_destroy(level.mask);
    hm_mask_destroy(level.platforms);
    hm_plan_destroy(level.plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_gives_the_same_bits),
        cmocka_unit_test(single_steps_end_as_the_manual_says),
        cmocka_unit_test(bad_platforms_climbs_and_points_are_refused),
        cmocka_unit_test(in_a_million_frames_nobody_sinks_sticks_creeps_or_loses_ground),
        cmocka_unit_test(a_long_walk_ends_where_its_short_steps_do),
        cmocka_unit_test(the_referee_sees_each_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
