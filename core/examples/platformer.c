/* A character walks a Tiled level: over a hill, up through a one-way platform, and on to a wall.
 * It prints where its feet are at each tick, as CSV.
 *
 *     cc platformer.c $(pkg-config --cflags --libs hitmask-maps) && ./a.out platformer.tmx
 */
#include <stdio.h>
#include <stdlib.h>

#include <hitmask_maps.h>

enum { TICKS = 240, JUMP_TICK = 100 };

/* In pixels and ticks. */
#define WIDTH 10.0f
#define HEIGHT 14.0f
#define SPEED 1.5f
#define GRAVITY 0.3f
#define JUMP_SPEED 5.0f

/* A mask's first pixel is at (left, top) in the level, which is not (0, 0) if something is drawn
 * beyond the level's edge. All the masks of one level have the same size and place. */
struct layer {
    hm_mask *mask;
    float left, top;
};

static void check(hm_status status)
{
    if (status != HM_OK) {
        fprintf(stderr, "platformer: %s\n", hm_status_text(status));
        exit(1);
    }
}

static struct layer load(const char *path, const char *where)
{
    hm_map_options options = HM_MAP_OPTIONS;
    options.shapes = true; /* the tiles' collision shapes, in the level's own pixels */
    options.layer = "Terrain,Bounds";
    options.where = where;
    hm_map map;
    if (!hm_map_load(path, &options, &map)) {
        fprintf(stderr, "platformer: %s\n", map.error);
        hm_map_free(&map);
        exit(1);
    }
    for (size_t i = 0; i < map.warnings.count; i++)
        fprintf(stderr, "platformer: %s\n", map.warnings.items[i]);

    struct layer layer = {NULL, (float)map.left, (float)map.top};
    check(hm_mask_from_bytes(map.pixels, map.width, map.height, map.width, HM_FREE, &layer.mask));
    hm_map_free(&map);
    return layer;
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "platformer.tmx";
    const struct layer walls = load(path, "class!=platform");
    const struct layer platforms = load(path, "class=platform");
    hm_plan *plan;
    check(hm_plan_create(NULL, &plan));

    /* The box's top-left corner, in the masks' pixels. */
    float x = 8 - walls.left, y = 64 - walls.top, fall_speed = 0;
    bool stands = false;
    puts("tick,x,y,stands");
    for (int tick = 0; tick < TICKS; tick++) {
        fall_speed = stands && tick == JUMP_TICK ? -JUMP_SPEED : fall_speed + GRAVITY;
        hm_status status;
        const hm_move_end end = hm_walk_one(plan, walls.mask, platforms.mask, x, y, WIDTH, HEIGHT,
                                            SPEED, fall_speed, &status);
        check(status);
        x = end.x;
        y = end.y;
        stands = end.ny < 0;
        if (end.ny != 0) /* the ground or a ceiling */
            fall_speed = 0;
        printf("%d,%g,%g,%d\n", tick, x + WIDTH / 2 + walls.left, y + HEIGHT + walls.top, stands);
    }

    hm_plan_destroy(plan);
    hm_mask_destroy(platforms.mask);
    hm_mask_destroy(walls.mask);
    return 0;
}
