/* A robot checks its planned path with its footprint, drives as far as that is free, and prints
 * what its lidar measures at each stop, as CSV.
 *
 *     cc lidar.c $(pkg-config --cflags --libs hitmask) && ./a.out
 */
#include <stdio.h>
#include <stdlib.h>

#include <hitmask.h>

enum { STOPS = 12, BEAMS = 360 };

#define METRES_PER_PIXEL 0.05f
#define RANGE_METRES 8.0f
#define RADIANS_PER_BEAM (6.2831853f / (float)BEAMS)

static void check(hm_status status)
{
    if (status != HM_OK) {
        fprintf(stderr, "lidar: %s\n", hm_status_text(status));
        exit(1);
    }
}

/* 12 by 8 metres, with walls all round, a shelf, a pillar and a crate that stands askew. */
static hm_mask *build_room(void)
{
    const float crate_x[] = {212, 226, 218, 204}, crate_y[] = {83, 91, 105, 97};
    hm_mask *room;
    check(hm_mask_create(240, 160, HM_SOLID, &room));
    check(hm_mask_fill_box(room, (hm_box){60, 120, 80, 10}, HM_SOLID));
    check(hm_mask_fill_disc(room, 150, 50, 8, HM_SOLID));
    check(hm_mask_fill_polygon(room, 4, crate_x, crate_y, HM_SOLID));
    return room;
}

int main(void)
{
    hm_mask *room = build_room();
    hm_index_options index_options = HM_INDEX_OPTIONS;
    index_options.rays = 1;
    hm_index *index;
    check(hm_index_create(room, &index_options, &index));

    hm_plan_options plan_options = HM_PLAN_OPTIONS;
    plan_options.reach = RANGE_METRES / METRES_PER_PIXEL; /* by default, beams have no limit */
    hm_plan *plan;
    check(hm_plan_create(&plan_options, &plan));

    /* A metre long and 60 cm wide, with a pointed nose. */
    const float outline_x[] = {-10, 6, 10, 6, -10}, outline_y[] = {-6, -6, 0, 6, 6};
    hm_polygon *robot;
    check(hm_polygon_create(5, outline_x, outline_y, &robot));

    float x[STOPS], y[STOPS], heading[STOPS];
    for (int stop = 0; stop < STOPS; stop++) {
        x[stop] = 30.0f + 20.0f * (float)stop;
        y[stop] = 80.0f;
        heading[stop] = 0;
    }
    uint8_t collides[STOPS];
    check(hm_footprint(plan, room, index, robot, STOPS, x, y, heading, collides));
    size_t reached = 0;
    while (reached < STOPS && !collides[reached])
        reached++;

    static float beam_angles[BEAMS], distance[STOPS * BEAMS];
    for (int beam = 0; beam < BEAMS; beam++)
        beam_angles[beam] = (float)beam * RADIANS_PER_BEAM;
    check(hm_scan(plan, room, index, BEAMS, beam_angles, reached, x, y, heading, distance));

    puts("scan,degrees,metres");
    for (size_t i = 0; i < reached * BEAMS; i++)
        printf("%zu,%zu,%.3f\n", i / BEAMS, i % BEAMS * 360 / BEAMS,
               distance[i] * METRES_PER_PIXEL);

    hm_polygon_destroy(robot);
    hm_plan_destroy(plan);
    hm_index_destroy(index);
    hm_mask_destroy(room);
    return 0;
}
