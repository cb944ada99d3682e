/* Enemies chase a player who blasts a way through a cave. Frames are written as PPM pictures.
 *
 *     cc chase.c $(pkg-config --cflags --libs hitmask) && mkdir frames && ./a.out frames
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <hitmask.h>

enum { WIDTH = 192, HEIGHT = 108, ENEMIES = 300, TICKS = 160, TICKS_PER_FRAME = 10 };

struct game {
    hm_mask *cave;
    hm_grid *grid;
    hm_flow *flow;
    int32_t player_x, player_y, x[ENEMIES], y[ENEMIES];
    uint8_t held[HEIGHT][WIDTH]; /* keeps enemies out of each other's cells, and the player's */
};

static void check(hm_status status)
{
    if (status != HM_OK) {
        fprintf(stderr, "chase: %s\n", hm_status_text(status));
        exit(1);
    }
}

static void start(struct game *game)
{
    check(hm_mask_create(WIDTH, HEIGHT, HM_SOLID, &game->cave));
    for (int i = 0; i < 60; i++) {
        float x = (float)(45 + i * 67 % 150), y = (float)(i * i * 29 % HEIGHT);
        check(hm_mask_fill_disc(game->cave, x, y, (float)(4 + i % 7), HM_SOLID));
    }
    hm_grid_options options = HM_GRID_OPTIONS;
    options.directions = 8;
    options.corners = HM_CORNERS_BLOCK;
    check(hm_grid_create(game->cave, &options, &game->grid));
    check(hm_flow_create(game->grid, &game->flow));

    game->player_x = 30;
    game->player_y = HEIGHT / 2;
    for (int i = 0; i < ENEMIES; i++) {
        game->x[i] = i % 6 * 3;
        game->y[i] = 4 + i / 6 * 2;
    }
}

static void tick(struct game *game)
{
    int32_t *x = &game->player_x, *y = &game->player_y;
    game->held[*y][*x] = 0;
    if (hm_grid_move(game->grid, HM_RIGHT, x, y) == HM_BLOCKED) {
        check(hm_mask_fill_disc(game->cave, (float)*x + 3, (float)*y, 5, HM_FREE));
        check(hm_grid_update(game->grid));
    }
    game->held[*y][*x] = 1;

    check(hm_flow_build(game->flow, 1, x, y));
    hm_step_options step = HM_STEP_OPTIONS;
    step.policy = HM_POLICY_CHASE;
    step.flow = game->flow;
    step.exclusive = &game->held[0][0];
    check(hm_agents_step(game->grid, &step, ENEMIES, game->x, game->y, NULL));
}

static bool write_frame(const struct game *game, const char *path)
{
    static const uint8_t air[3] = {245, 240, 230}, rock[3] = {70, 60, 55};
    static const uint8_t enemy[3] = {213, 94, 0}, player[3] = {0, 114, 178};
    static uint8_t picture[HEIGHT][WIDTH][3];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            memcpy(picture[y][x], hm_mask_pixel(game->cave, x, y) == HM_SOLID ? rock : air, 3);
    for (int i = 0; i < ENEMIES; i++)
        memcpy(picture[game->y[i]][game->x[i]], enemy, 3);
    memcpy(picture[game->player_y][game->player_x], player, 3);

    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    bool written = fwrite(picture, sizeof picture, 1, file) == 1;
    return fclose(file) == 0 && written;
}

int main(int argc, char **argv)
{
    static struct game game;
    start(&game);
    for (int now = 1; now <= TICKS; now++) {
        tick(&game);
        char path[4096];
        snprintf(path, sizeof path, "%s/frame-%03d.ppm", argc > 1 ? argv[1] : ".", now);
        if (now % TICKS_PER_FRAME == 0 && !write_frame(&game, path)) {
            perror(path);
            return 1;
        }
    }
    hm_flow_destroy(game.flow);
    hm_grid_destroy(game.grid);
    hm_mask_destroy(game.cave);
    return 0;
}
