/* A simulated lidar: a robot drives across a room and prints what its beams measure, as CSV.
 *
 *     cc lidar.c $(pkg-config --cflags --libs hitmask) -lm && ./a.out
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <hitmask.h>

#define BEAMS 360
#define METRES_PER_PIXEL 0.05f
#define RANGE_METRES 8.0f
#define RADIANS_PER_BEAM (6.2831853f / BEAMS)

static void check(hm_status status)
{
    if (status != HM_OK) {
        fprintf(stderr, "lidar: %s\n", hm_status_text(status));
        exit(1);
    }
}

int main(void)
{
    /* 12 by 8 metres, with walls all round, a shelf and a pillar. */
    hm_mask *room;
    check(hm_mask_create(240, 160, HM_SOLID, &room));
    check(hm_mask_fill_box(room, (hm_box){60, 120, 80, 10}, HM_SOLID));
    check(hm_mask_fill_disc(room, 150, 50, 8, HM_SOLID));

    hm_index_options index_options = HM_INDEX_OPTIONS;
    index_options.rays = 1;
    hm_index *index;
    check(hm_index_create(room, &index_options, &index));

    hm_plan_options plan_options = HM_PLAN_OPTIONS;
    plan_options.reach = RANGE_METRES / METRES_PER_PIXEL;
    hm_plan *plan;
    check(hm_plan_create(&plan_options, &plan));

    puts("scan,degrees,metres");
    for (int scan = 0; scan < 10; scan++) {
        float x[BEAMS], y[BEAMS], dx[BEAMS], dy[BEAMS], distance[BEAMS];
        for (int beam = 0; beam < BEAMS; beam++) {
            x[beam] = 30.0f + 20.0f * (float)scan;
            y[beam] = 80.0f;
            dx[beam] = cosf((float)beam * RADIANS_PER_BEAM);
            dy[beam] = sinf((float)beam * RADIANS_PER_BEAM);
        }
        check(hm_ray(plan, room, index, BEAMS, x, y, dx, dy, distance));
        for (int beam = 0; beam < BEAMS; beam++)
            printf("%d,%d,%.3f\n", scan, beam * 360 / BEAMS, distance[beam] * METRES_PER_PIXEL);
    }

    hm_plan_destroy(plan);
    hm_index_destroy(index);
    hm_mask_destroy(room);
    return 0;
}
