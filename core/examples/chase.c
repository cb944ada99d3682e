/* Round enemies chase a player who blasts a way through a cave. Frames are written as PPM pictures.
 *
 *     cc chase.c $(pkg-config --cflags --libs hitmask) -lm && mkdir frames && ./a.out frames
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <hitmask.h>

enum { WIDTH = 384, HEIGHT = 216, CELL = 2, TICKS = 320, TICKS_PER_FRAME = 20 };
enum { PLAYER = 0, BODIES = 41 }; /* the others are enemies */

#define PLAYER_RADIUS 5.0f
#define ENEMY_RADIUS 3.0f

struct game {
    hm_mask *cave;
    hm_index *index;
    hm_plan *plan;
    hm_grid *grid;
    hm_flow *flow;
    float x[BODIES], y[BODIES], r[BODIES], dx[BODIES], dy[BODIES];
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
        float x = (float)(90 + i * 134 % 300), y = (float)(i * i * 58 % HEIGHT);
        check(hm_mask_fill_disc(game->cave, x, y, (float)(8 + i % 7 * 2), HM_SOLID));
    }
    check(hm_index_create(game->cave, NULL, &game->index));
    check(hm_plan_create(NULL, &game->plan));

    /* The clearance keeps paths out of gaps that an enemy would not fit. */
    hm_grid_options options = HM_GRID_OPTIONS;
    options.cell = CELL;
    options.directions = 8;
    options.corners = HM_CORNERS_BLOCK;
    options.clearance = ENEMY_RADIUS;
    check(hm_grid_create(game->cave, &options, &game->grid));
    check(hm_flow_create(game->grid, &game->flow));

    for (int i = 0; i < BODIES; i++) {
        game->x[i] = i == PLAYER ? 60 : (float)(5 + i % 4 * 9);
        game->y[i] = i == PLAYER ? (float)HEIGHT / 2 : 5.0f * (float)i;
        game->r[i] = i == PLAYER ? PLAYER_RADIUS : ENEMY_RADIUS;
    }
}

/* Each enemy heads for the middle of the next cell on its shortest path. */
static void steer_enemies(struct game *game)
{
    static const int step_x[] = {1, -1, 0, 0, 1, -1, -1, 1}, step_y[] = {0, 0, 1, -1, 1, -1, 1, -1};
    int32_t column[BODIES], row[BODIES];
    uint8_t direction[BODIES];
    float cells_to_go[BODIES];
    for (int i = 0; i < BODIES; i++) {
        column[i] = (int32_t)(game->x[i] / (float)CELL);
        row[i] = (int32_t)(game->y[i] / (float)CELL);
    }
    check(hm_flow_build(game->flow, 1, &column[PLAYER], &row[PLAYER]));
    check(hm_flow_read(game->flow, BODIES, column, row, direction, cells_to_go));
    for (int i = 1; i < BODIES; i++) {
        game->dx[i] = game->dy[i] = 0;
        if (direction[i] == HM_NO_DIRECTION ||
            cells_to_go[i] * (float)CELL < PLAYER_RADIUS + ENEMY_RADIUS)
            continue;
        const float dx =
            ((float)(column[i] + step_x[direction[i]]) + 0.5f) * (float)CELL - game->x[i];
        const float dy = ((float)(row[i] + step_y[direction[i]]) + 0.5f) * (float)CELL - game->y[i];
        const float speed = 0.8f + 0.012f * (float)i;
        game->dx[i] = dx * speed / hypotf(dx, dy);
        game->dy[i] = dy * speed / hypotf(dx, dy);
    }
}

static void tick(struct game *game)
{
    game->dx[PLAYER] = 1;
    steer_enemies(game);

    /* One call moves every body in place, and slides it along whatever it meets. */
    float nx[BODIES], ny[BODIES];
    const hm_circles bodies = {game->x, game->y, game->r};
    const hm_moves ends = {game->x, game->y, nx, ny};
    check(hm_move(game->plan, game->cave, game->index, BODIES, &bodies, game->dx, game->dy, &ends));

    /* The player blasts rock that is too steep to slide past. */
    if (nx[PLAYER] < -0.7f) {
        check(hm_mask_fill_disc(game->cave, game->x[PLAYER] - PLAYER_RADIUS * nx[PLAYER],
                                game->y[PLAYER] - PLAYER_RADIUS * ny[PLAYER], 10, HM_FREE));
        check(hm_index_update(game->index));
        check(hm_grid_update(game->grid));
    }
}

enum paint { AIR, ROCK, ENEMY_PAINT, PLAYER_PAINT, BODY_IN_ROCK };

static void paint_body(const struct game *game, int i, uint8_t picture[HEIGHT][WIDTH])
{
    const float x = game->x[i], y = game->y[i], r = game->r[i];
    for (int row = (int)(y - r); (float)row < y + r; row++) {
        for (int column = (int)(x - r); (float)column < x + r; column++) {
            if (hypotf((float)column + 0.5f - x, (float)row + 0.5f - y) > r)
                continue;
            picture[row][column] = hm_mask_pixel(game->cave, column, row) == HM_SOLID ? BODY_IN_ROCK
                                   : i == PLAYER                                      ? PLAYER_PAINT
                                                                                      : ENEMY_PAINT;
        }
    }
}

static bool write_frame(const struct game *game, const char *path)
{
    static const uint8_t colours[][3] = {
        {245, 240, 230}, {70, 60, 55}, {213, 94, 0}, {0, 114, 178}, {255, 0, 255}};
    static uint8_t picture[HEIGHT][WIDTH], pixels[HEIGHT][WIDTH][3];
    check(hm_mask_to_bytes(game->cave, (hm_box){0, 0, WIDTH, HEIGHT}, picture, WIDTH));
    for (int i = BODIES - 1; i >= 0; i--)
        paint_body(game, i, picture);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            memcpy(pixels[y][x], colours[picture[y][x]], 3);

    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    bool written = fwrite(pixels, sizeof pixels, 1, file) == 1;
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
    int followers = 0;
    for (int i = 1; i < BODIES; i++)
        followers += game.x[i] > (float)WIDTH / 2;
    printf("%d of %d enemies got past the middle\n", followers, BODIES - 1);

    hm_flow_destroy(game.flow);
    hm_grid_destroy(game.grid);
    hm_plan_destroy(game.plan);
    hm_index_destroy(game.index);
    hm_mask_destroy(game.cave);
    return 0;
}
