/* Bodies as a game moves them, frame after frame. */
#include "brute.h"
#include "unit.h"

enum { BODIES = 1000, FRAMES = 1000, WIDTH = 480, HEIGHT = 260 };

#define TAU 6.283185307179586

struct game {
    uint64_t seed;
    hm_mask *mask;
    hm_index *index;
    hm_plan *plan;
    float x[BODIES], y[BODIES], r[BODIES], dx[BODIES], dy[BODIES], nx[BODIES], ny[BODIES];
    float from_x[BODIES], from_y[BODIES]; /* after the push */
    size_t burials, contacts, stops;
};

/* Hills with a ragged surface, specks, and slanted walls one pixel thick. */
static void draw_terrain(struct game *game)
{
    assert_ok(hm_mask_create(WIDTH, HEIGHT, HM_SOLID, &game->mask));
    for (int32_t x = 0; x < WIDTH; x++) {
        const int32_t top = (int32_t)(180 + 35 * sin(x / 41.0) + 9 * sin(x / 7.0)) +
                            draw_between(&game->seed, 0, 3);
        assert_ok(hm_mask_fill_box(game->mask, (hm_box){x, top, 1, HEIGHT}, HM_SOLID));
    }
    for (int wall = 0; wall < 30; wall++) {
        const int32_t x = draw_between(&game->seed, 0, WIDTH),
                      y = draw_between(&game->seed, 0, HEIGHT);
        const int32_t rise = draw_between(&game->seed, -8, 9);
        for (int32_t k = 0; k < (wall % 3 ? 50 : 1); k++)
            assert_ok(hm_mask_fill_pixel(game->mask, x + (wall % 2 ? k : k * rise / 8),
                                         y + (wall % 2 ? k * rise / 8 : k), HM_SOLID));
    }
}

/* A fill lands on a body, and so buries it. */
static void blast_or_fill(struct game *game, bool fills)
{
    const size_t body = draw(&game->seed, BODIES);
    assert_ok(hm_mask_fill_disc(game->mask, game->x[body], game->y[body] + (fills ? 0 : 8),
                                draw_float(&game->seed, 3, 16), fills ? HM_SOLID : HM_FREE));
    assert_ok(hm_index_update(game->index));
}

/* Even bodies walk under gravity. Odd ones bounce, fast enough to jump a thin wall. */
static void steer(struct game *game, size_t i)
{
    const bool turns = draw(&game->seed, 100) == 0 || (game->dx[i] == 0 && game->dy[i] == 0);
    if (i % 2 == 0) {
        game->dx[i] = turns ? draw_float(&game->seed, -3, 3) : game->dx[i];
        game->dy[i] = game->ny[i] < -0.5f ? (turns ? -7 : 0.4f) : fminf(game->dy[i] + 0.4f, 9);
    } else if (turns) {
        game->dx[i] = draw_float(&game->seed, -12, 12);
        game->dy[i] = draw_float(&game->seed, -12, 12);
    } else {
        const float into = fminf(game->dx[i] * game->nx[i] + game->dy[i] * game->ny[i], 0);
        game->dx[i] -= 2 * into * game->nx[i];
        game->dy[i] -= 2 * into * game->ny[i];
    }
}

/* Whether the body has a pixel of room in some direction within 70 degrees of its move. */
static bool could_slide(const struct game *game, size_t i)
{
    enum { WAYS = 15 };
    float x[WAYS], y[WAYS], r[WAYS], dx[WAYS], dy[WAYS], room[WAYS];
    for (int k = 0; k < WAYS; k++) {
        const float angle = atan2f(game->dy[i], game->dx[i]) + (float)((k - 7) * TAU / 36);
        x[k] = game->x[i];
        y[k] = game->y[i];
        r[k] = game->r[i];
        dx[k] = cosf(angle);
        dy[k] = sinf(angle);
    }
    assert_ok(hm_cast(game->plan, game->mask, game->index, WAYS, x, y, r, dx, dy, room));
    for (int k = 0; k < WAYS; k++)
        if (room[k] >= 1)
            return true;
    return false;
}

static void check_frame(struct game *game)
{
    uint8_t hit[BODIES], hidden[BODIES];
    assert_ok(
        hm_circle(game->plan, game->mask, game->index, BODIES, game->x, game->y, game->r, hit));
    assert_ok(hm_sight(game->plan, game->mask, game->index, BODIES, game->from_x, game->from_y,
                       game->x, game->y, hidden));
    for (size_t i = 0; i < BODIES; i++) {
        const float wish = hypotf(game->dx[i], game->dy[i]);
        const float gone = hypotf(game->x[i] - game->from_x[i], game->y[i] - game->from_y[i]);
        assert_false(hit[i]);
        assert_true(gone <= wish + 0.02f);
        assert_true(!hidden[i] || free_path_joins(game->mask, game->from_x[i], game->from_y[i],
                                                  game->x[i], game->y[i], (int)wish + 1));
        game->contacts += game->nx[i] != 0 || game->ny[i] != 0;
        if (wish >= 0.4f && gone < 0.01f) {
            game->stops++;
            if (could_slide(game, i))
                fail_msg("frozen: %.9g,%.9g,%.9g,%.9g,%.9g", game->x[i], game->y[i], game->r[i],
                         game->dx[i], game->dy[i]);
        }
    }
}

TEST(a_million_frames_leave_no_body_in_a_wall_through_one_or_frozen)
{
    static struct game game = {.seed = 1};
    draw_terrain(&game);
    game.index = make_index(game.mask, HM_BACKEND_AUTO, false);
    game.plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 200);
    for (size_t i = 0; i < BODIES; i++) {
        game.x[i] = draw_float(&game.seed, 0, WIDTH);
        game.y[i] = draw_float(&game.seed, 0, HEIGHT);
        game.r[i] = 0.5f + draw_float(&game.seed, 0, i % 2 ? 4 : 10);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame % 4 == 0)
            blast_or_fill(&game, frame % 8 == 0);
        assert_ok(hm_push(game.plan, game.mask, game.index, BODIES, game.x, game.y, game.r,
                          game.from_x, game.from_y));
        for (size_t i = 0; i < BODIES; i++) {
            game.burials += game.from_x[i] != game.x[i] || game.from_y[i] != game.y[i];
            steer(&game, i);
            if (hm_mask_pixel(game.mask, (int32_t)game.x[i], (int32_t)game.y[i]) ||
                hypotf(game.from_x[i] - game.x[i], game.from_y[i] - game.y[i]) > 0.9f * game.r[i]) {
                game.x[i] = game.from_x[i]; /* a move would not dig it out */
                game.y[i] = game.from_y[i];
            }
        }
        assert_ok(hm_move(game.plan, game.mask, game.index, BODIES,
                          &(hm_circles){game.x, game.y, game.r}, game.dx, game.dy,
                          &(hm_moves){game.x, game.y, game.nx, game.ny}));
        check_frame(&game);
    }
    assert_true(game.burials > 1000 && game.contacts > 200000 && game.stops > 10000);
    hm_plan_destroy(game.plan);
    hm_index_destroy(game.index);
    hm_mask_destroy(game.mask);
}

enum { SIDE = 200, WALKERS = 48, MOST_FRAMES = 440 };

/* The wall runs through the mask's middle along (ux, uy). The walkers differ in radius, speed for
 * that radius and how hard they press. Returns the least share of its speed that one keeps over any
 * 30 pixels. */
static double least_share_kept(const hm_plan *plan, const hm_mask *mask, float ux, float uy,
                               float side)
{
    static const float radii[] = {4, 4.7f, 8, 15}, speeds[] = {0.1f, 0.17f, 0.25f, 0.333f},
                       presses[] = {5, 25, 45};
    static float along[MOST_FRAMES][WALKERS];
    float x[WALKERS], y[WALKERS], r[WALKERS], dx[WALKERS], dy[WALKERS], nx[WALKERS], ny[WALKERS];
    for (size_t i = 0; i < WALKERS; i++) {
        const float press = presses[i / 16] * (float)(TAU / 360),
                    speed = speeds[i / 4 % 4] * radii[i % 4];
        r[i] = radii[i % 4];
        x[i] = SIDE / 2.0f - 60 * ux + side * uy * (r[i] + 1);
        y[i] = SIDE / 2.0f - 60 * uy - side * ux * (r[i] + 1);
        dx[i] = speed * (cosf(press) * ux - side * sinf(press) * uy);
        dy[i] = speed * (cosf(press) * uy + side * sinf(press) * ux);
    }
    for (int frame = 0; frame < MOST_FRAMES; frame++) {
        assert_ok(hm_move(plan, mask, NULL, WALKERS, &(hm_circles){x, y, r}, dx, dy,
                          &(hm_moves){x, y, nx, ny}));
        for (size_t i = 0; i < WALKERS; i++)
            along[frame][i] = (x[i] - SIDE / 2.0f) * ux + (y[i] - SIDE / 2.0f) * uy;
    }
    double least = 1;
    for (size_t i = 0; i < WALKERS; i++) {
        const double speed = dx[i] * ux + dy[i] * uy;
        int from = 0;
        for (int to = 0; to < MOST_FRAMES && along[to][i] < 70; to++) {
            while (from < to && along[to][i] - along[from + 1][i] >= 30)
                from++;
            if (along[to][i] - along[from][i] >= 30)
                least = fmin(least, (along[to][i] - along[from][i]) / ((to - from) * speed));
        }
        least = fmin(least, along[MOST_FRAMES - 1][i] > 40 ? 1 : 0);
    }
    return least;
}

TEST(a_body_keeps_80_percent_of_its_speed_along_any_slope)
{
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    for (int k = 0; k < 112; k++) {
        const double angle = k < 8 ? k * TAU / 8 : k * 0.3719;
        const float ux = (float)cos(angle), uy = (float)sin(angle), side = k % 3 ? 1 : -1;
        const float x[] = {SIDE / 2.0f - 900 * ux, SIDE / 2.0f + 900 * ux,
                           SIDE / 2.0f - 900 * side * uy};
        const float y[] = {SIDE / 2.0f - 900 * uy, SIDE / 2.0f + 900 * uy,
                           SIDE / 2.0f + 900 * side * ux};
        hm_mask *mask;
        assert_ok(hm_mask_create(SIDE, SIDE, HM_FREE, &mask));
        assert_ok(hm_mask_fill_polygon(mask, 3, x, y, HM_SOLID));
        const double share = least_share_kept(plan, mask, ux, uy, side);
        if (share < 0.8)
            fail_msg("at %.4f radians, a body keeps %.3f of its speed", angle, share);
        hm_mask_destroy(mask);
    }
    hm_plan_destroy(plan);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_frames_leave_no_body_in_a_wall_through_one_or_frozen),
        cmocka_unit_test(a_body_keeps_80_percent_of_its_speed_along_any_slope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
