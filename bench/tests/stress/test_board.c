/* A clearance blocks just the cells at whose centres the classic circle hits. */
#include "engines/terrain.h"
#include "support/random.h"
#include "tests/program/unit.h"
#include "workloads/crowds/board.h"

enum { SIDE = 40 };

TEST(a_clearance_blocks_where_a_circle_hits)
{
    struct random random = {1};
    for (int trial = 0; trial < 2000; trial++) {
        uint8_t pixels[SIDE * SIDE];
        hm_picture map = {1 + (int32_t)random_below(&random, SIDE),
                          1 + (int32_t)random_below(&random, SIDE), pixels};
        uint32_t rarity = 2u << random_below(&random, 9);
        for (size_t k = 0; k < sizeof pixels; k++)
            pixels[k] = !random_below(&random, rarity);
        /* Quarters, which tie with distances, and the floats that are nearest to corners. */
        float size = (float)(1 + random_below(&random, 60));
        hm_job job = {.cell = 1 + (int32_t)random_below(&random, 5),
                      .outside = trial & 1 ? HM_SOLID : HM_FREE};
        hm_job bare = job;
        job.clearance = trial & 2 ? size / 4 : sqrtf(size / 2);
        struct terrain terrain = terrain_of(map, job.outside);
        struct arena arena = {0};
        struct board board;
        assert_true(board_create(&board, &job, map, &arena));
        for (int32_t cell = 0; cell < (int32_t)board_cells(&board); cell++) {
            struct place at = board_place(&board, cell);
            bool is_free = cell_is_free(&bare, map, at) &&
                           !classic_circle(&terrain, (at.x + 0.5) * job.cell,
                                           (at.y + 0.5) * job.cell, job.clearance);
            assert_int_equal(board_is_free(&board, at), is_free);
            assert_int_equal(cell_is_free(&job, map, at), is_free);
        }
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_clearance_blocks_where_a_circle_hits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
