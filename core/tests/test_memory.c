/* Fails each of the library's allocations in turn. The linker sends them here (--wrap). */
#include "unit.h"

static int allocations, live, failing = -1;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
int __real_posix_memalign(void **block, size_t alignment, size_t size);
void __real_free(void *block);

int __wrap_posix_memalign(void **block, size_t alignment, size_t size)
{
    if (allocations++ == failing)
        return 1;
    live++;
    return __real_posix_memalign(block, alignment, size);
}

void __wrap_free(void *block)
{
    live -= block != NULL;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier) */

struct game {
    hm_mask *mask, *from_bytes, *from_bits;
    hm_index *index;
    hm_plan *plan;
    hm_grid *grid;
    hm_flow *flow;
    hm_crowd *seekers, *chasers;
    hm_workspace *workspace;
    hm_polygon *polygon;
};

static const float ones[] = {1, 1, 1, 1, 1}, ramp[] = {0, 0, 9, 20};

static hm_status count_contacts(const struct game *game, size_t circles)
{
    uint32_t i[10], j[10];
    uint64_t pairs;
    hm_status status = hm_contacts(game->plan, game->workspace, circles,
                                   &(hm_circles){ones, ones, ones}, 10, i, j, &pairs);
    if (status == HM_OK)
        assert_int_equal(pairs, circles * (circles - 1) / 2);
    return status;
}

#define TRY(call)                  \
    do {                           \
        hm_status status = (call); \
        if (status != HM_OK)       \
            return status;         \
    } while (0)

static hm_status load(struct game *game)
{
    TRY(hm_mask_create(64, 64, HM_SOLID, &game->mask));
    TRY(hm_mask_from_bytes(ones, 4, 4, 4, HM_FREE, &game->from_bytes));
    TRY(hm_mask_from_bits(ones, 4, 4, 4, HM_LSB_FIRST, HM_FREE, &game->from_bits));
    float field[4][4];
    TRY(hm_distance_field(game->from_bits, NULL, field[0], sizeof field[0]));
    TRY(hm_index_create(game->mask, NULL, &game->index));
    TRY(hm_plan_create(NULL, &game->plan));
    TRY(hm_grid_create(game->mask, NULL, &game->grid));
    TRY(hm_flow_create(game->grid, &game->flow));
    TRY(hm_crowd_create(game->grid, 1, NULL, &game->seekers));
    hm_crowd_options chasing = HM_CROWD_OPTIONS;
    chasing.policy = HM_POLICY_CHASE;
    TRY(hm_crowd_create(game->grid, 1, &chasing, &game->chasers));
    TRY(hm_polygon_create(3, ramp, ramp + 1, &game->polygon));
    TRY(hm_workspace_create(2, &game->workspace));
    return count_contacts(game, 5); /* which grows the workspace */
}

static void unload(struct game *game)
{
    hm_workspace_destroy(game->workspace);
    hm_polygon_destroy(game->polygon);
    hm_crowd_destroy(game->chasers);
    hm_crowd_destroy(game->seekers);
    hm_flow_destroy(game->flow);
    hm_grid_destroy(game->grid);
    hm_plan_destroy(game->plan);
    hm_index_destroy(game->index);
    hm_mask_destroy(game->from_bits);
    hm_mask_destroy(game->from_bytes);
    hm_mask_destroy(game->mask);
    assert_int_equal(live, 0);
}

TEST(each_failure_is_a_status_and_leaks_nothing)
{
    hm_status status = HM_NO_MEMORY;
    for (failing = 0; status != HM_OK; failing++) {
        struct game game = {0};
        allocations = 0;
        status = load(&game);
        assert_int_equal(status, allocations > failing ? HM_NO_MEMORY : HM_OK);
        if (game.workspace)
            assert_ok(count_contacts(&game, 2));
        unload(&game);
    }
    assert_true(failing > 1); /* or the wrapper saw no allocation to fail */
    failing = -1;
}

static void use_bodies_and_sensors(const struct game *game)
{
    const hm_plan *plan = game->plan;
    const hm_mask *mask = game->mask;
    float out[4][5];
    int32_t x = 1, y = 1;
    uint8_t bytes[5];
    const hm_moves moves = {out[0], out[1], out[2], out[3]};
    assert_ok(hm_flow_read(game->flow, 1, &x, &y, bytes, out[0]));
    assert_ok(
        hm_move(plan, mask, game->index, 4, &(hm_circles){ramp, ramp, ramp}, ones, ones, &moves));
    assert_ok(hm_push(plan, mask, game->index, 4, ramp, ramp, ramp, out[0], out[1]));
    assert_ok(
        hm_box_move(plan, mask, NULL, 4, &(hm_boxes){ramp, ramp, ones, ones}, ramp, ramp, &moves));
    assert_ok(hm_footprint(plan, mask, NULL, game->polygon, 4, ramp, ramp, ramp, bytes));
    assert_ok(hm_scan(plan, mask, NULL, 4, ramp, 1, ones, ones, ones, out[0]));
    assert_ok(hm_signed(plan, mask, NULL, 4, ramp, ramp, out[0], out[1], out[2]));
    assert_ok(hm_normal(plan, mask, NULL, 4, ramp, ramp, ramp, out[0], out[1]));
    assert_ok(hm_ray_hit(plan, mask, NULL, 1, ones, ones, ones, ones,
                         &(hm_ray_hits){out[0], &x, &y, out[1], out[2]}));
    assert_ok(hm_mask_fill_polygon(game->mask, 3, ramp, ramp + 1, HM_SOLID));
    assert_ok(hm_mask_copy_box(game->mask, (hm_box){0, 0, 9, 9}, game->from_bits, 0, 0));
    assert_ok(hm_mask_to_bytes(mask, (hm_box){0, 0, 2, 2}, bytes, 2));
}

static void use_crowd(hm_crowd *crowd, bool chases)
{
    const int32_t start = 1, goal = 2;
    assert_ok(hm_crowd_update(crowd));
    assert_ok(hm_crowd_place(crowd, 1, NULL, &start, &start));
    assert_ok(chases ? hm_crowd_set_targets(crowd, 1, &goal, &start)
                     : hm_crowd_set_goals(crowd, 1, NULL, &goal, &start));
    assert_ok(hm_crowd_step(crowd, NULL));
    assert_int_equal(hm_crowd_read(crowd).arrivals, 1);
}

TEST(a_frame_allocates_nothing)
{
    struct game game = {0};
    assert_ok(load(&game));
    allocations = 0;
    int32_t x = 1, y = 1;
    float distance[5];
    assert_ok(hm_mask_fill_disc(game.mask, 30, 30, 9, HM_SOLID));
    assert_ok(hm_index_update(game.index));
    assert_ok(hm_grid_update(game.grid));
    assert_ok(hm_flow_build(game.flow, 1, &x, &y));
    assert_ok(hm_agents_step(game.grid, NULL, 1, &x, &y, NULL));
    assert_ok(hm_cast(game.plan, game.mask, game.index, 5, ones, ones, ones, ones, ones, distance));
    assert_ok(count_contacts(&game, 5));
    use_crowd(game.seekers, false);
    use_crowd(game.chasers, true);
    use_bodies_and_sensors(&game);
    assert_int_equal(allocations, 0);
    unload(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failure_is_a_status_and_leaks_nothing),
        cmocka_unit_test(a_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
