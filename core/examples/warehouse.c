/* Robots fetch from the shelves of a warehouse, whose aisles are one cell wide. It prints how many
 * errands they finish on the shortest paths, and with lanes.
 *
 *     cc warehouse.c $(pkg-config --cflags --libs hitmask) && ./a.out
 */
#include <stdio.h>
#include <stdlib.h>

#include <hitmask.h>

enum { BAYS = 8, AISLES = 12, WIDTH = 7 * BAYS + 1, HEIGHT = 3 * AISLES + 1 };
enum { ROBOTS = 250, TICKS = 500 };

static void check(hm_status status)
{
    if (status != HM_OK) {
        fprintf(stderr, "warehouse: %s\n", hm_status_text(status));
        exit(1);
    }
}

/* A goal on a shelf is reached from the aisle beside it. No two errands in a row are the same. */
static void send_on_errand(hm_crowd *crowd, uint32_t robot, uint32_t errand)
{
    const uint32_t place = (robot * 61 + errand * (101 + robot)) % (6 * BAYS * AISLES);
    const int32_t slot = (int32_t)(place / AISLES), aisle = (int32_t)(place % AISLES);
    const int32_t x = slot / 6 * 7 + slot % 6 + 1, y = 3 * aisle + 1;
    check(hm_crowd_set_goals(crowd, 1, &robot, &x, &y));
}

static size_t work_a_shift(const hm_grid *grid, hm_routes routes)
{
    hm_crowd_options options = HM_CROWD_OPTIONS;
    options.routes = routes;
    hm_crowd *crowd;
    check(hm_crowd_create(grid, ROBOTS, &options, &crowd));
    for (uint32_t robot = 0; robot < ROBOTS; robot++) {
        const int32_t x = (int32_t)robot / AISLES * 2, y = (int32_t)robot % AISLES * 3;
        check(hm_crowd_place(crowd, 1, &robot, &x, &y));
        send_on_errand(crowd, robot, 0);
    }
    uint32_t errands[ROBOTS] = {0};
    size_t finished = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        check(hm_crowd_step(crowd, NULL));
        const hm_crowd_state state = hm_crowd_read(crowd);
        for (size_t i = 0; i < state.arrivals; i++)
            send_on_errand(crowd, state.arrived[i], ++errands[state.arrived[i]]);
        finished += state.arrivals;
    }
    hm_crowd_destroy(crowd);
    return finished;
}

int main(void)
{
    hm_mask *shelves;
    check(hm_mask_create(WIDTH, HEIGHT, HM_SOLID, &shelves));
    for (int32_t y = 1; y < HEIGHT; y += 3)
        for (int32_t x = 1; x < WIDTH; x += 7)
            check(hm_mask_fill_box(shelves, (hm_box){x, y, 6, 2}, HM_SOLID));
    hm_grid *grid;
    check(hm_grid_create(shelves, NULL, &grid));
    printf("shortest: %zu errands\n", work_a_shift(grid, HM_ROUTES_SHORTEST));
    printf("lanes: %zu errands\n", work_a_shift(grid, HM_ROUTES_LANES));
    hm_grid_destroy(grid);
    hm_mask_destroy(shelves);
    return 0;
}
