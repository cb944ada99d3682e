#include "ways.h"

/* In place, as games call it. */
static hm_status ask_box_move(const struct call *c)
{
    memcpy(c->out[0], c->in[0], c->count * sizeof(float));
    memcpy(c->out[1], c->in[1], c->count * sizeof(float));
    return hm_box_move(c->plan, c->mask, c->index, c->count,
                       &(hm_boxes){c->out[0], c->out[1], c->in[2], c->in[3]}, c->in[4], c->in[5],
                       &(hm_moves){c->out[0], c->out[1], c->out[2], c->out[3]});
}

static const struct kind box_move = {ask_box_move, "xyrrdd", 4, NAN};

/* Whether the box, enlarged by `grow` on every side, overlaps a solid pixel on its way between two
 * places. */
static bool sweep_meets_solid(const struct claim *c, const double from[2], const double to[2],
                              double grow)
{
    const double width = c->in[2], height = c->in[3];
    for (int j = (int)floor(fmin(from[1], to[1]) - grow); j <= fmax(from[1], to[1]) + height + grow;
         j++) {
        for (int i = (int)floor(fmin(from[0], to[0]) - grow);
             i <= fmax(from[0], to[0]) + width + grow; i++) {
            double range[2] = {0, 1};
            clip_axis(from[0], to[0], i - width - grow, i + 1 + grow, range);
            clip_axis(from[1], to[1], j - height - grow, j + 1 + grow, range);
            if (range[0] <= range[1] && hm_mask_pixel(c->mask, i, j))
                return true;
        }
    }
    return false;
}

/* Where the box is after a share of its move, given where each axis stopped. */
static void place_at(const struct claim *c, double share, double place[2])
{
    for (int axis = 0; axis < 2; axis++) {
        const double on_course = c->in[axis] + share * c->in[4 + axis], end = c->out[axis];
        place[axis] = c->in[4 + axis] > 0 ? fmin(on_course, end) : fmax(on_course, end);
    }
}

static double share_gone(const struct claim *c, int axis)
{
    return c->out[2 + axis] == 0 ? 1 : (c->out[axis] - c->in[axis]) / c->in[4 + axis];
}

static const char *fault_of_axis(const struct claim *c, int axis, double slack)
{
    const double move = c->in[4 + axis], normal = c->out[2 + axis], share = share_gone(c, axis);
    if (normal == 0)
        return fabs(c->in[axis] + move - c->out[axis]) > slack ? "nothing stopped it" : NULL;
    if (normal != (move > 0 ? -1 : 1) || share * fabs(move) < -slack ||
        (share - 1) * fabs(move) > slack)
        return "it was stopped off its way";
    const double face = c->out[axis] + (move > 0 ? c->in[2 + axis] : 0);
    if (fabs(face - round(face)) > slack)
        return "its face is on no line";
    /* On a slow axis, a small error in place is a large one in time. */
    double early[2], late[2];
    place_at(c, fmax(share - slack / fabs(move), 0), early);
    place_at(c, fmin(share + slack / fabs(move), 1), late);
    return sweep_meets_solid(c, early, late, 2 * slack) ? NULL : "no wall is there";
}

static const char *fault_of_path(const struct claim *c, double slack)
{
    double turn[2];
    place_at(c, fmin(share_gone(c, 0), share_gone(c, 1)), turn);
    const bool turn_is_sure = fmin(fabs(c->in[4]), fabs(c->in[5])) > 0.1;
    const double inset = -100 * slack;
    if (sweep_meets_solid(c, c->out, c->out, -slack) ||
        (turn_is_sure &&
         (sweep_meets_solid(c, c->in, turn, inset) || sweep_meets_solid(c, turn, c->out, inset))))
        return "it went into a wall";
    const char *fault = fault_of_axis(c, 0, slack);
    return fault ? fault : fault_of_axis(c, 1, slack);
}

/* Tries each shift that puts a face on a grid line. One that is right must be no longer than the
 * least that frees the box however it is rounded. */
static const char *fault_of_box_move(const struct claim *c)
{
    const double slack = 2 * epsilon_at(c->in[0], c->in[1], 40);
    const char *fault = fault_of_path(c, slack);
    if (!fault || !sweep_meets_solid(c, c->in, c->in, slack))
        return fault;
    double least_sure = INFINITY, least_right = INFINITY;
    for (int way = 0; way < 4; way++) {
        const int axis = way / 2, sign = way % 2 ? 1 : -1;
        const double size = c->in[2 + axis], face = sign > 0 ? -c->in[axis] : c->in[axis] + size;
        for (int lines = 0; face - floor(face) + lines <= size / 2 + slack; lines++) {
            const double shift = face - floor(face) + lines;
            struct claim shifted = *c;
            shifted.in[axis] += sign * shift;
            least_right = fault_of_path(&shifted, slack) ? least_right : fmin(least_right, shift);
            shifted.in[axis] += sign * 2 * slack;
            if (shift < size / 2 - slack && !sweep_meets_solid(c, shifted.in, shifted.in, slack))
                least_sure = fmin(least_sure, shift);
        }
    }
    if (c->out[0] == c->in[0] && c->out[1] == c->in[1] && c->out[2] == 0 && c->out[3] == 0)
        return isinf(least_sure) ? NULL : "it stays, though a shift would free it";
    return isfinite(least_right) && least_right <= least_sure + 2 * slack ? NULL : fault;
}

TEST(a_box_stops_at_walls_and_goes_on_along_them)
{
    for (uint64_t seed = 1; seed <= 3; seed++)
        check_worlds(&box_move, (hm_plan_options)HM_PLAN_OPTIONS, seed, fault_of_box_move);
}

TEST(ties_hold_to_the_letter)
{
    assert_answers(box_move, ".../.../..#", HM_FREE, ROW(0, 0, 1, 1, 2, 2), ROW(2, 1, 0, -1));
    assert_answers(box_move, ".../.../...", HM_SOLID, ROW(1, 1, 1, 1, -5, -7), ROW(0, 0, 1, 1));
    assert_answers(box_move, ".#./.../.#.", HM_FREE, ROW(-1, 1, 1, 1, 4, 0), ROW(3, 1, 0, 0));
    assert_answers(box_move, "..#", HM_FREE, ROW(0, 0, 1, 1, 1, 0), ROW(1, 0, 0, 0));
    assert_answers(box_move, "#", HM_FREE, ROW(-0x1p23f, 0, 2, 1, 0x1p24f, 0), ROW(-2, 0, -1, 0));
}

TEST(a_box_in_a_wall_is_shifted_out_by_up_to_half_its_size)
{
    assert_answers(box_move, "..#", HM_FREE, ROW(1.5f, 0, 1, 1, -1, 0), ROW(0, 0, 0, 0));
    assert_answers(box_move, "..#", HM_FREE, ROW(1.75f, 0, 1, 1, -1, 0), ROW(1.75f, 0, 0, 0));
    assert_answers(box_move, "#", HM_FREE, ROW(-1.5f, -1.5f, 2, 2, 0, 0), ROW(-1.5f, -2, 0, 0));
    assert_answers(box_move, "#", HM_FREE, ROW(-1.5f, 0.5f, 2, 2, 0, 0), ROW(-1.5f, 1, 0, 0));
    assert_answers(box_move, "#", HM_FREE, ROW(0.75f, 0.5f, 2, 2, 0, 0), ROW(1, 0.5f, 0, 0));
    assert_answers(box_move, "#/./#", HM_FREE, ROW(0, 0.75f, 1, 1, 3, 1), ROW(3, 1, 0, -1));
}

/* A caller who stores a box's centre gets there by rounding alone. */
TEST(a_box_that_is_one_float_into_a_wall_and_its_floor_can_leave)
{
    const char *corner = "#.../#.../####";
    const float in_wall = nextafterf(1, 0), in_floor = nextafterf(1, 2);
    assert_answers(box_move, corner, HM_FREE, ROW(in_wall, 0, 0.2f, 1.8f, 1, 0), ROW(2, 0, 0, 0));
    assert_answers(box_move, corner, HM_FREE, ROW(in_wall, 2 * in_floor - 1, 1, 1, 1, 0),
                   ROW(2, 1, 0, 0));
    assert_answers(box_move, corner, HM_FREE, ROW(in_wall, 1.25f, 1, 1, 1, 0), ROW(2, 1, 0, 0));
    assert_answers(box_move, corner, HM_FREE, ROW(in_wall, 1, 0, 0, 1, 0), ROW(2, 1, 0, 0));
}

/* Rounding must not leave a box in the wall that stopped it. */
TEST(a_box_of_any_size_can_leave_the_wall_that_stopped_it)
{
    uint64_t seed = 4;
    hm_mask *mask = make_world(1, &seed);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    int stops = 0;
    for (int box = 0; box < 3000; box++) {
        float row[MOST_INPUTS], end[4], back[4];
        for (size_t c = 0; c < MOST_INPUTS; c++)
            row[c] = draw_column(&seed, box_move.columns[c], mask, box % 2);
        assert_ok(hm_box_move(plan, mask, NULL, 1, &(hm_boxes){row, row + 1, row + 2, row + 3},
                              row + 4, row + 5, &(hm_moves){end, end + 1, end + 2, end + 3}));
        if (end[2] == 0 && end[3] == 0)
            continue;
        stops++;
        assert_ok(hm_box_move(plan, mask, NULL, 1, &(hm_boxes){end, end + 1, row + 2, row + 3},
                              end + 2, end + 3, &(hm_moves){back, back + 1, back + 2, back + 3}));
        assert_true(back[0] != end[0] || back[1] != end[1] || back[2] != 0 || back[3] != 0);
    }
    assert_true(stops > 200);
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
}

/* A long move leaps, and a short one does not. In quarters of a pixel, neither rounds. */
TEST(a_long_move_ends_where_its_short_steps_do)
{
    enum { STEPS = 256 };
    uint64_t seed = 5;
    FOR_EACH_BACKEND (backend) {
        hm_mask *mask = scattered_mask(&seed, 500, 400, 40, (hm_fill)(backend & 1));
        hm_plan *plan = make_plan(backend, HM_METHOD_EXACT, 0);
        int stops = 0;
        for (int box = 0; box < 1000; box++) {
            const float x = (float)draw_between(&seed, -80, 2080) / 4,
                        y = (float)draw_between(&seed, -80, 1680) / 4;
            const float width = (float)draw_between(&seed, 1, 160) / 4,
                        height = (float)draw_between(&seed, 1, 160) / 4;
            const float dx = (float)draw_between(&seed, -8, 9) / 4,
                        dy = (float)draw_between(&seed, -8, 9) / 4;
            hm_move_end want = {x, y, 0, 0};
            for (int step = 0; step < STEPS; step++) {
                const hm_move_end next =
                    hm_box_move_one(plan, mask, NULL, want.x, want.y, width, height,
                                    want.nx ? 0 : dx, want.ny ? 0 : dy, NULL);
                want = (hm_move_end){next.x, next.y, want.nx + next.nx, want.ny + next.ny};
            }
            const hm_move_end got = hm_box_move_one(plan, mask, NULL, x, y, width, height,
                                                    STEPS * dx, STEPS * dy, NULL);
            assert_memory_equal(&got, &want, sizeof got);
            stops += got.nx != 0 || got.ny != 0;
        }
        assert_true(stops > 200);
        hm_plan_destroy(plan);
        hm_mask_destroy(mask);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_stops_at_walls_and_goes_on_along_them),
        cmocka_unit_test(a_long_move_ends_where_its_short_steps_do),
        cmocka_unit_test(ties_hold_to_the_letter),
        cmocka_unit_test(a_box_in_a_wall_is_shifted_out_by_up_to_half_its_size),
        cmocka_unit_test(a_box_that_is_one_float_into_a_wall_and_its_floor_can_leave),
        cmocka_unit_test(a_box_of_any_size_can_leave_the_wall_that_stopped_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
