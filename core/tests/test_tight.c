/* Bodies in places that are too small for them, or only just large enough. */
#include "brute.h"
#include "unit.h"

enum { SIDE = 240, ROOM = 24, BODIES = 2000, FRAMES = 250 };

struct level {
    uint64_t seed;
    hm_mask *mask;
    hm_index *index;
    int rooms[SIDE][SIDE]; /* 0 in the level's own walls */
};

static bool is_wall(int x, int y)
{
    const int across = x % ROOM, down = y % ROOM, style = (x / ROOM + 3 * (y / ROOM)) % 4;
    return across == 0 || down == 0 || (style == 1 && across == down) ||
           (style == 2 && down % 5 == 0) || (style == 3 && across > 7 && across < 16);
}

static void flood_room(struct level *level, int x, int y, int room)
{
    if (x >= SIDE || y >= SIDE || is_wall(x, y) || level->rooms[y][x])
        return;
    level->rooms[y][x] = room;
    for (int k = 0; k < 4; k++)
        flood_room(level, x + (k == 0) - (k == 1), y + (k == 2) - (k == 3), room);
}

/* Sealed rooms. Most walls are one pixel thick, and the slanted ones touch only at corners. */
static void build_rooms(struct level *level)
{
    assert_ok(hm_mask_create(SIDE, SIDE, HM_SOLID, &level->mask));
    for (int k = 0; k < SIDE * SIDE; k++) {
        flood_room(level, k % SIDE, k / SIDE, k + 1);
        assert_ok(hm_mask_fill_pixel(level->mask, k % SIDE, k / SIDE,
                                     (hm_fill)is_wall(k % SIDE, k / SIDE)));
    }
    level->index = make_index(level->mask, HM_BACKEND_AUTO, false);
}

static int room_at(const struct level *level, double x, double y)
{
    return x >= 0 && y >= 0 && x < SIDE && y < SIDE ? level->rooms[(int)y][(int)x] : 0;
}

/* Drops dirt, and every tenth frame sweeps it all away. */
static void drop_dirt(struct level *level, int frame)
{
    for (int k = 0; k < SIDE * SIDE && frame % 10 == 0; k++)
        if (!is_wall(k % SIDE, k / SIDE))
            assert_ok(hm_mask_fill_pixel(level->mask, k % SIDE, k / SIDE, HM_FREE));
    for (int k = 0; k < 20; k++) {
        const float x = draw_float(&level->seed, 0, SIDE), y = draw_float(&level->seed, 0, SIDE);
        assert_ok(hm_mask_fill_disc(level->mask, x, y, draw_float(&level->seed, 0, 8), HM_SOLID));
    }
    assert_ok(hm_index_update(level->index));
}

/* A half-size: the same, larger by a hair, or drawn afresh, at times as small as a point. */
static float resize(uint64_t *seed, float size)
{
    if (draw(seed, 4) == 0)
        return size + ldexpf(1, -draw_between(seed, 2, 22));
    return draw(seed, 4) ? size : draw_float(seed, 0, draw(seed, 2) ? 2 : 14);
}

/* Moves a centre by a float, onto a pixel's edge or by a few pixels, within its own room. */
static void nudge(struct level *level, float *x, float *y)
{
    float to[2] = {*x, *y};
    for (int axis = 0; axis < 2; axis++) {
        const float places[] = {nextafterf(to[axis], 0), nextafterf(to[axis], SIDE),
                                roundf(to[axis]), to[axis] + draw_float(&level->seed, -3, 3)};
        const size_t choice = draw(&level->seed, 2 * COUNT(places));
        to[axis] = choice < COUNT(places) ? places[choice] : to[axis];
    }
    if (room_at(level, to[0], to[1]) == room_at(level, *x, *y)) {
        *x = to[0];
        *y = to[1];
    }
}

/* The bodies are kept by their centres. A box's half-width is its r. */
struct crowd {
    float x[BODIES], y[BODIES], r[BODIES], half_height[BODIES], dx[BODIES], dy[BODIES];
    float nx[BODIES], ny[BODIES];
};

static void move_circles(const struct level *level, const hm_plan *plan, struct crowd *c)
{
    assert_ok(hm_move(plan, level->mask, level->index, BODIES, &(hm_circles){c->x, c->y, c->r},
                      c->dx, c->dy, &(hm_moves){c->x, c->y, c->nx, c->ny}));
}

static void move_boxes(const struct level *level, const hm_plan *plan, struct crowd *c)
{
    static float x[BODIES], y[BODIES], width[BODIES], height[BODIES], end[2][BODIES];
    for (size_t i = 0; i < BODIES; i++) {
        width[i] = 2 * fmaxf(c->r[i], 0.01f);
        height[i] = 2 * fmaxf(c->half_height[i], 0.01f);
        x[i] = c->x[i] - width[i] / 2;
        y[i] = c->y[i] - height[i] / 2;
    }
    assert_ok(hm_box_move(plan, level->mask, level->index, BODIES, &(hm_boxes){x, y, width, height},
                          c->dx, c->dy, &(hm_moves){end[0], end[1], c->nx, c->ny}));
    for (size_t i = 0; i < BODIES; i++) {
        c->x[i] = end[0][i] == x[i] ? c->x[i] : end[0][i] + width[i] / 2;
        c->y[i] = end[1][i] == y[i] ? c->y[i] : end[1][i] + height[i] / 2;
    }
}

/* Returns how many bodies moved although a wall was within both their half-sizes. */
static int play(void (*move)(const struct level *, const hm_plan *, struct crowd *))
{
    static struct level level;
    static struct crowd crowd, before;
    level = (struct level){.seed = 1};
    crowd = (struct crowd){0};
    build_rooms(&level);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    int escapes = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        drop_dirt(&level, frame);
        for (size_t i = 0; i < BODIES; i++) {
            while (!room_at(&level, crowd.x[i], crowd.y[i])) {
                crowd.x[i] = draw_float(&level.seed, 0, SIDE);
                crowd.y[i] = draw_float(&level.seed, 0, SIDE);
            }
            nudge(&level, &crowd.x[i], &crowd.y[i]);
            crowd.r[i] = resize(&level.seed, crowd.r[i]);
            crowd.half_height[i] = resize(&level.seed, crowd.half_height[i]);
            crowd.dx[i] = draw_float(&level.seed, -2, 2) * (i % 8 ? 1.0f : 20.0f);
            crowd.dy[i] = draw_float(&level.seed, -2, 2) * (i % 8 ? 1.0f : 20.0f);
        }
        before = crowd;
        move(&level, plan, &crowd);
        for (size_t i = 0; i < BODIES; i++) {
            const float x = before.x[i], y = before.y[i];
            const float inner = fminf(fminf(crowd.r[i], crowd.half_height[i]), 2);
            if (room_at(&level, crowd.x[i], crowd.y[i]) != room_at(&level, x, y))
                fail_msg("a body of %.9g at %.9g,%.9g moved by %.9g,%.9g to %.9g,%.9g", crowd.r[i],
                         x, y, crowd.dx[i], crowd.dy[i], crowd.x[i], crowd.y[i]);
            escapes += (crowd.x[i] != x || crowd.y[i] != y) &&
                       gap_at(level.mask, x, y, inner) < inner - TOLERANCE;
        }
    }
    hm_plan_destroy(plan);
    hm_index_destroy(level.index);
    hm_mask_destroy(level.mask);
    return escapes;
}

TEST(a_million_bodies_that_are_grown_buried_and_nudged_cross_no_wall)
{
    assert_in_range(play(move_circles), 10000, BODIES * FRAMES);
    assert_in_range(play(move_boxes), 5000, BODIES * FRAMES);
}

/* A wall lies across a strip of mask, 24 pixels thick from `mouth` on, with a door in it. */
struct door {
    bool upright; /* whether the way through is along y */
    int32_t width, mouth, edge;
};

static hm_mask *build_door(struct door door)
{
    hm_mask *mask;
    const int32_t along = door.mouth + 24, across = door.edge + door.width + 40;
    assert_ok(hm_mask_create(door.upright ? across : along, door.upright ? along : across, HM_FREE,
                             &mask));
    const hm_box boxes[2][2] = {
        {{door.mouth, 0, 24, across}, {door.mouth, door.edge, 24, door.width}},
        {{0, door.mouth, across, 24}, {door.edge, door.mouth, door.width, 24}}};
    assert_ok(hm_mask_fill_box(mask, boxes[door.upright][0], HM_SOLID));
    assert_ok(hm_mask_fill_box(mask, boxes[door.upright][1], HM_FREE));
    return mask;
}

/* Walkers from both sides, at several speeds, as wide as the door or a hair less. Half walk
 * straight ahead, and half also lean toward the middle, and then into the door's far side. */
static void walk_through(const hm_plan *plan, struct door door, uint64_t *seed)
{
    enum { WALKERS = 96 };
    static const float speeds[] = {0.1f, 0.37f, 1, 2.5f, 7, 40};
    float along[WALKERS], across[WALKERS], r[WALKERS], speed[WALKERS], drift[WALKERS];
    float nx[WALKERS], ny[WALKERS];
    for (size_t i = 0; i < WALKERS; i++) {
        const float half = (float)door.width / 2, way = i % 2 ? 1 : -1;
        r[i] = half - (draw(seed, 3) ? 0 : ldexpf(1, -draw_between(seed, 5, 22)));
        speed[i] = way * speeds[i / 2 % COUNT(speeds)];
        along[i] = (float)door.mouth + 12 - way * (12 + half * (1 + draw_float(seed, 0, 2)));
        across[i] = (float)door.edge + half + 0.75f * half * draw_float(seed, -1, 1);
        drift[i] =
            i < WALKERS / 2 ? 0 : copysignf(speed[i] / 8, (float)door.edge + half - across[i]);
    }
    hm_mask *mask = build_door(door);
    float *x = door.upright ? across : along, *y = door.upright ? along : across;
    for (int frame = 0; frame < 100 + 50 * door.width; frame++)
        assert_ok(hm_move(plan, mask, NULL, WALKERS, &(hm_circles){x, y, r},
                          door.upright ? drift : speed, door.upright ? speed : drift,
                          &(hm_moves){x, y, nx, ny}));
    for (size_t i = 0; i < WALKERS; i++)
        if ((along[i] - (float)door.mouth - 12) * copysignf(1, speed[i]) < -11)
            fail_msg("a circle of radius %.9g at speed %g hangs at %.9g,%.9g", r[i], speed[i], x[i],
                     y[i]);
    hm_mask_destroy(mask);
}

TEST(a_circle_enters_a_door_of_its_own_width)
{
    static const int32_t widths[] = {1, 2, 3, 5, 8, 16, 31}, places[] = {40, 1000, 30000};
    uint64_t seed = 1;
    hm_plan_options options = HM_PLAN_OPTIONS;
    for (options.slides = 1; options.slides <= 4; options.slides += 3) {
        hm_plan *plan;
        assert_ok(hm_plan_create(&options, &plan));
        for (size_t k = 0; k < COUNT(widths) * COUNT(places) * 2; k++) {
            const int32_t place = places[k / 2 % COUNT(places)];
            const bool far_along = draw(&seed, 2);
            walk_through(plan,
                         (struct door){k % 2, widths[k / 2 / COUNT(places)], far_along ? place : 40,
                                       far_along ? 40 : place},
                         &seed);
        }
        hm_plan_destroy(plan);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_bodies_that_are_grown_buried_and_nudged_cross_no_wall),
        cmocka_unit_test(a_circle_enters_a_door_of_its_own_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
