/* A repaired index must equal a fresh one, entry for entry, and a stale one must refuse. */
#include "squares.h"
#include "unit.h"

static void assert_like_fresh(const hm_index *index)
{
    const size_t width = (size_t)hm_mask_width(index->mask),
                 height = (size_t)hm_mask_height(index->mask);
    const size_t entries = (width + 2) * (height + 2), corner = width + 3;
    hm_index *fresh = make_index(index->mask, HM_BACKEND_SCALAR, true);
    assert_true(memcmp(index->corners - corner, fresh->corners - corner, 2 * entries) == 0);
    assert_true(memcmp(index->runs - corner, fresh->runs - corner, entries) == 0);
    const int32_t across = quads_in((int32_t)width), down = quads_in((int32_t)height);
    assert_memory_equal(quad_row(index, -down) - across, quad_row(fresh, -down) - across,
                        (size_t)(4 * across * down));
    const size_t tiles = (size_t)index->strips * (size_t)index->bands;
    const size_t walls = 2 * (size_t)index->strips * (size_t)index->wall_stride;
    assert_true(memcmp(index->flanks, fresh->flanks, tiles * TILE * sizeof(uint32_t)) == 0);
    assert_memory_equal(index->left_walls, fresh->left_walls, walls * sizeof(float));
    hm_index_destroy(fresh);
}

TEST(repairs_equal_a_fresh_build)
{
    FOR_EACH_BACKEND (backend) {
        uint64_t seed = backend;
        /* Wider than the pieces that the builder works in. */
        hm_mask *mask = scattered_mask(&seed, 1100, 330, 20, (hm_fill)(backend & 1));
        hm_index *index = make_index(mask, backend, true);
        /* The last round has more edits than the mask remembers. */
        static const int edits[] = {1, 1, 1, 2, 3, 5, 5, 40};
        for (size_t round = 0; round < COUNT(edits); round++) {
            for (int i = 0; i < edits[round]; i++) {
                float x = draw_float(&seed, -10, 1110), y = draw_float(&seed, -10, 340);
                assert_ok(hm_mask_fill_disc(mask, x, y, draw_float(&seed, 1, 25), HM_SOLID));
                assert_ok(hm_mask_fill_disc(mask, x + 9, y, draw_float(&seed, 0, 40), HM_FREE));
            }
            assert_ok(hm_index_update(index));
            assert_like_fresh(index);
        }
        hm_index_destroy(index);
        hm_mask_destroy(mask);
    }
}

TEST(many_cheap_edits_are_not_forgotten)
{
    uint64_t seed = 1;
    hm_mask *mask = scattered_mask(&seed, 700, 700, 9, HM_FREE);
    hm_index *index = make_index(mask, HM_BACKEND_AUTO, true);
    /* Repairs in corners are so small that the log fills before they add up to a rebuild. */
    assert_ok(hm_mask_fill_pixel(mask, 350, 350, HM_SOLID));
    for (int i = 0; i < 20; i++)
        assert_ok(hm_mask_fill_pixel(mask, i % 2 * 699, i / 2, HM_SOLID));
    assert_ok(hm_index_update(index));
    assert_like_fresh(index);
    hm_index_destroy(index);
    hm_mask_destroy(mask);
}

static void assert_same_bits_on_a_large_mask(int32_t side, int shapes, hm_fill outside, float reach,
                                             int32_t extent)
{
    enum { ROWS = CACHED_ROWS + 100 };
    struct answers {
        float distance[2][ROWS];
        float nearest[3][ROWS];
        uint8_t hit[2][ROWS];
    };
    static struct answers want, got;
    static float x[ROWS], y[ROWS], r[ROWS];
    uint64_t seed = 1;
    hm_mask *mask = scattered_mask(&seed, side, side - 50, shapes, outside);
    /* Rock with whole tiles in it, up to the mask's edge. */
    assert_ok(hm_mask_fill_box(mask, (hm_box){0, 0, 150, 330}, HM_SOLID));
    hm_index *index = make_index(mask, HM_BACKEND_AUTO, false);
    for (size_t i = 0; i < ROWS; i++) {
        x[i] = draw_float(&seed, -40, extent + 40);
        y[i] = draw_float(&seed, -40, extent - 10);
        r[i] = draw_float(&seed, 0, 18);
    }
    FOR_EACH_BACKEND (backend) {
        for (int indexed = 0; indexed < 2; indexed++) {
            for (int sampled = 0; sampled < 2; sampled++) {
                hm_plan *ring =
                    make_plan(backend, sampled ? HM_METHOD_RING : HM_METHOD_EXACT, reach);
                hm_plan *march =
                    make_plan(backend, sampled ? HM_METHOD_MARCH : HM_METHOD_EXACT, reach);
                assert_ok(
                    hm_circle(ring, mask, indexed ? index : NULL, ROWS, x, y, r, got.hit[sampled]));
                assert_ok(hm_distance(march, mask, indexed ? index : NULL, ROWS, x, y, r,
                                      got.distance[sampled]));
                if (!sampled)
                    assert_ok(hm_nearest(ring, mask, indexed ? index : NULL, ROWS, x, y,
                                         got.nearest[0], got.nearest[1], got.nearest[2]));
                hm_plan_destroy(ring);
                hm_plan_destroy(march);
            }
            if (backend == HM_BACKEND_SCALAR && !indexed)
                want = got;
            assert_memory_equal(&got, &want, sizeof want);
        }
    }
    hm_index_destroy(index);
    hm_mask_destroy(mask);
}

/* Past CACHED_PIXELS, a long call takes other routes if its rows are scattered, and does without
 * the index if they also lie in the open. */
TEST(a_large_mask_gives_the_same_bits)
{
    assert_same_bits_on_a_large_mask(2100, 1500, HM_FREE, 150, 2100);
    assert_same_bits_on_a_large_mask(2100, 1500, HM_SOLID, 45, 2100);
    assert_same_bits_on_a_large_mask(2100, 1500, HM_SOLID, 4, 2100);
    assert_same_bits_on_a_large_mask(2100, 1500, HM_SOLID, 45, 400);
    assert_same_bits_on_a_large_mask(3000, 20, HM_FREE, 45, 3000);
}

/* Its rays make it a long call, but there is only one pose to sample, as a sanitizer would show. */
TEST(one_scan_of_many_beams_gives_the_same_bits_on_a_large_mask)
{
    static float angles[HM_MAX_BEAMS], distance[2][HM_MAX_BEAMS];
    for (size_t k = 0; k < HM_MAX_BEAMS; k++)
        angles[k] = (float)k / 1000;
    hm_mask *mask = scattered_mask(&(uint64_t){1}, 2100, 2100, 500, HM_FREE);
    hm_index *index = make_index(mask, HM_BACKEND_AUTO, false);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, HM_DEFAULT_REACH);
    const float x = 1000, y = 1000, angle = 0;
    for (int indexed = 0; indexed < 2; indexed++)
        assert_ok(hm_scan(plan, mask, indexed ? index : NULL, HM_MAX_BEAMS, angles, 1, &x, &y,
                          &angle, distance[indexed]));
    assert_memory_equal(distance[0], distance[1], sizeof distance[0]);
    hm_plan_destroy(plan);
    hm_index_destroy(index);
    hm_mask_destroy(mask);
}

TEST(a_stale_index_refuses_until_it_is_updated)
{
    uint64_t seed = 1;
    hm_mask *mask = scattered_mask(&seed, 100, 100, 0, HM_FREE), *other = drawn_mask(".", HM_FREE);
    hm_index *index = make_index(mask, HM_BACKEND_AUTO, false);
    hm_plan *plan = make_plan(HM_BACKEND_AUTO, HM_METHOD_EXACT, 50);
    float x = 10, y = 10.5f, distance = -1;

    assert_ok(hm_mask_fill_pixel(mask, 20, 10, HM_FREE)); /* which changes nothing */
    assert_ok(hm_distance(plan, mask, index, 1, &x, &y, NULL, &distance));
    assert_ok(hm_mask_fill_pixel(mask, 20, 10, HM_SOLID));
    assert_int_equal(hm_distance(plan, mask, index, 1, &x, &y, NULL, &distance), HM_STALE);
    assert_true(distance == 50);
    assert_ok(hm_index_update(index));
    assert_ok(hm_distance(plan, mask, index, 1, &x, &y, NULL, &distance));
    assert_true(distance == 10);
    assert_int_equal(hm_distance(plan, other, index, 1, &x, &y, NULL, &distance), HM_BAD_ARGUMENT);

    hm_plan_destroy(plan);
    hm_index_destroy(index);
    hm_mask_destroy(mask);
    hm_mask_destroy(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repairs_equal_a_fresh_build),
        cmocka_unit_test(many_cheap_edits_are_not_forgotten),
        cmocka_unit_test(a_large_mask_gives_the_same_bits),
        cmocka_unit_test(one_scan_of_many_beams_gives_the_same_bits_on_a_large_mask),
        cmocka_unit_test(a_stale_index_refuses_until_it_is_updated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
