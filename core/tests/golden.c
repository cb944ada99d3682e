/* Every backend, with no index, an index and ray tables, must give these checksums on every
 * machine. `hitmask verify` says that the answers are right; this says that they have one set of
 * bits. It needs only libc, so that it can be cross-built and run under an emulator. */
#include <inttypes.h>
#include <stdio.h>

#include "fixtures.h"

enum { ROWS = 1501, WIDTH = 611, HEIGHT = 389 };

struct scene {
    hm_backend backend;
    const hm_mask *mask, *sprite;
    const hm_index *index;
    float x[ROWS], y[ROWS], r[ROWS], dx[ROWS], dy[ROWS], whole_x[ROWS], whole_y[ROWS];
};

struct answers {
    float numbers[4][ROWS];
    uint32_t counts[2][16 * ROWS];
    int32_t cells[2][ROWS];
    uint8_t bytes[ROWS];
};

struct golden {
    const char *name;
    hm_status (*ask)(const struct scene *scene, const hm_plan *plan, struct answers *answers);
    hm_method method;
    float reach;
    uint64_t checksum;
};

#define ASK(name) \
    static hm_status name(const struct scene *s, const hm_plan *plan, struct answers *a)
#define MOVES(a) (&(hm_moves){(a)->numbers[0], (a)->numbers[1], (a)->numbers[2], (a)->numbers[3]})

ASK(point)
{
    return hm_point(plan, s->mask, ROWS, s->x, s->y, a->bytes);
}

ASK(circle)
{
    return hm_circle(plan, s->mask, s->index, ROWS, s->x, s->y, s->r, a->bytes);
}

ASK(distance)
{
    hm_distance(plan, s->mask, s->index, ROWS, s->x, s->y, NULL, a->numbers[0]);
    return hm_distance(plan, s->mask, s->index, ROWS, s->x, s->y, s->r, a->numbers[1]);
}

ASK(nearest)
{
    return hm_nearest(plan, s->mask, s->index, ROWS, s->x, s->y, a->numbers[0], a->numbers[1],
                      a->numbers[2]);
}

ASK(ray)
{
    return hm_ray(plan, s->mask, s->index, ROWS, s->x, s->y, s->dx, s->dy, a->numbers[0]);
}

ASK(cast)
{
    return hm_cast(plan, s->mask, s->index, ROWS, s->x, s->y, s->r, s->dx, s->dy, a->numbers[0]);
}

ASK(overlap)
{
    return hm_overlap(plan, s->mask, s->sprite, ROWS, s->whole_x, s->whole_y, a->counts[0]);
}

ASK(circle_pair)
{
    return hm_circle_pair(plan, ROWS - 1, &(hm_circles){s->dx, s->dy, s->r},
                          &(hm_circles){s->r + 1, s->dx + 1, s->r + 1}, a->bytes);
}

ASK(box_pair)
{
    return hm_box_pair(plan, ROWS - 2, &(hm_boxes){s->r, s->dy, s->r + 1, s->r + 2},
                       &(hm_boxes){s->dx, s->r + 1, s->r + 2, s->r}, a->bytes);
}

ASK(contacts)
{
    hm_workspace *workspace;
    uint64_t pairs = 0, room = COUNT(a->counts[0]);
    hm_status status = hm_workspace_create(ROWS, &workspace);
    if (status == HM_OK)
        status = hm_contacts(plan, workspace, ROWS, &(hm_circles){s->x, s->y, s->r}, room,
                             a->counts[0], a->counts[1], &pairs);
    for (; pairs < room; pairs++)
        a->counts[0][pairs] = a->counts[1][pairs] = 0;
    hm_workspace_destroy(workspace);
    return status;
}

/* Each policy in turn, from wherever the last one left the crowd. */
ASK(agents)
{
    (void)plan;
    hm_grid *grid = make_grid(s->mask, s->backend, 8, HM_CORNERS_BLOCK);
    uint64_t seed = 3;
    for (size_t i = 0; i < ROWS; i++) {
        do {
            a->cells[0][i] = draw_between(&seed, 0, WIDTH);
            a->cells[1][i] = draw_between(&seed, 0, HEIGHT);
        } while (!hm_grid_is_free(grid, a->cells[0][i], a->cells[1][i]));
        a->bytes[i] = HM_NO_DIRECTION;
    }
    hm_flow *flow;
    hm_status status = hm_flow_create(grid, &flow);
    if (status == HM_OK)
        status = hm_flow_build(flow, 3, a->cells[0], a->cells[1]);
    hm_step_options options = HM_STEP_OPTIONS;
    options.flow = flow;
    options.ticks = 21;
    for (int policy = 0; status == HM_OK && policy <= HM_POLICY_CHASE; policy++) {
        options.policy = (hm_policy)policy;
        status = hm_agents_step(grid, &options, ROWS, a->cells[0], a->cells[1], a->bytes);
        options.first_tick += options.ticks;
    }
    hm_flow_destroy(flow);
    hm_grid_destroy(grid);
    return status;
}

/* Teams that seek and yield, by each kind of route. */
ASK(crowds)
{
    (void)plan;
    enum { AGENTS = 300 };
    hm_grid_options coarse = HM_GRID_OPTIONS;
    coarse.backend = s->backend;
    coarse.cell = 8;
    hm_status status = HM_OK;
    for (int run = 0; run < 4 && status == HM_OK; run++) {
        hm_crowd_options options = HM_CROWD_OPTIONS;
        options.routes = (hm_routes)(run % 3);
        coarse.directions = run < 3 ? 4 : 8;
        hm_grid *grid;
        hm_crowd *crowd;
        if (hm_grid_create(s->mask, &coarse, &grid) != HM_OK ||
            hm_crowd_create(grid, AGENTS, &options, &crowd) != HM_OK)
            abort();
        uint64_t seed = 4;
        for (uint32_t i = 0; i < AGENTS && status == HM_OK; i++) {
            const int32_t x = draw_between(&seed, 0, 30), y = draw_between(&seed, 0, 20);
            const int32_t goal_x = (int32_t)i % 5 * 7, goal_y = (int32_t)(i < 30 ? i / 2 : 19);
            hm_crowd_place(crowd, 1, &i, &x, &y); /* or it stays away */
            status = hm_crowd_set_goals(crowd, 1, &i, &goal_x, &goal_y);
        }
        for (int tick = 0; tick < 30 && status == HM_OK; tick++)
            status = hm_crowd_step(crowd, NULL);
        memcpy(a->counts[0] + run * AGENTS, hm_crowd_read(crowd).x, AGENTS * sizeof(int32_t));
        memcpy(a->counts[1] + run * AGENTS, hm_crowd_read(crowd).y, AGENTS * sizeof(int32_t));
        hm_crowd_destroy(crowd);
        hm_grid_destroy(grid);
    }
    return status;
}

ASK(sight)
{
    float x2[ROWS], y2[ROWS];
    for (size_t i = 0; i < ROWS; i++) {
        x2[i] = s->x[i] + 32 * s->dx[i];
        y2[i] = s->y[i] + 32 * s->dy[i];
    }
    return hm_sight(plan, s->mask, s->index, ROWS, s->x, s->y, x2, y2, a->bytes);
}

ASK(move)
{
    return hm_move(plan, s->mask, s->index, ROWS, &(hm_circles){s->x, s->y, s->r}, s->dx, s->dy,
                   MOVES(a));
}

ASK(push)
{
    return hm_push(plan, s->mask, s->index, ROWS, s->x, s->y, s->r, a->numbers[0], a->numbers[1]);
}

ASK(box_move)
{
    return hm_box_move(plan, s->mask, s->index, ROWS, &(hm_boxes){s->x, s->y, s->r, s->r}, s->dx,
                       s->dy, MOVES(a));
}

/* Each box first falls to the ground. */
ASK(walk)
{
    static float fall[ROWS];
    for (size_t i = 0; i < ROWS; i++)
        fall[i] = 200;
    const hm_status status = hm_walk(plan, s->mask, NULL, ROWS, &(hm_boxes){s->x, s->y, s->r, s->r},
                                     s->dy, fall, MOVES(a));
    return status ? status
                  : hm_walk(plan, s->mask, NULL, ROWS,
                            &(hm_boxes){a->numbers[0], a->numbers[1], s->r, s->r}, s->dx, s->r,
                            MOVES(a));
}

ASK(signed_distance)
{
    return hm_signed(plan, s->mask, s->index, ROWS, s->x, s->y, a->numbers[0], a->numbers[1],
                     a->numbers[2]);
}

ASK(normal)
{
    return hm_normal(plan, s->mask, s->index, ROWS, s->x, s->y, s->r, a->numbers[0], a->numbers[1]);
}

ASK(scan)
{
    enum { BEAMS = 19, POSES = ROWS / BEAMS };
    return hm_scan(plan, s->mask, s->index, BEAMS, s->dy, POSES, s->x, s->y, s->dx, a->numbers[0]);
}

ASK(ray_hit)
{
    const hm_ray_hits hits = {a->numbers[0], a->cells[0], a->cells[1], a->numbers[1],
                              a->numbers[2]};
    return hm_ray_hit(plan, s->mask, s->index, ROWS, s->x, s->y, s->dx, s->dy, &hits);
}

ASK(footprint)
{
    const float x[] = {-10, 12, 4, 12, -10}, y[] = {-6, -7, 0, 7, 6};
    hm_polygon *polygon;
    hm_polygon_create(COUNT(x), x, y, &polygon);
    hm_status status =
        hm_footprint(plan, s->mask, s->index, polygon, ROWS, s->x, s->y, s->dx, a->bytes);
    hm_polygon_destroy(polygon);
    return status;
}

ASK(footprint_distance)
{
    hm_polygon *polygon;
    hm_polygon_create(4, (float[]){-5, 7, 0, 6}, (float[]){0, -4, 0, 5}, &polygon);
    hm_status status = hm_footprint_distance(plan, s->mask, s->index, polygon, ROWS, s->x, s->y,
                                             s->dx, a->numbers[0]);
    hm_polygon_destroy(polygon);
    return status;
}

/* The answers' numbers serve as room for where the motions end. */
ASK(motion)
{
    for (size_t i = 0; i < ROWS; i++) {
        a->numbers[0][i] = s->x[i] + s->r[i];
        a->numbers[1][i] = s->y[i] - 3;
    }
    hm_polygon *polygon;
    hm_polygon_create(3, (float[]){-5, 7, -4}, (float[]){-2, 0, 3}, &polygon);
    hm_status status =
        hm_motion(plan, s->mask, s->index, polygon, ROWS, &(hm_poses){s->x, s->y, s->dx},
                  &(hm_poses){a->numbers[0], a->numbers[1], s->dy}, a->bytes);
    hm_polygon_destroy(polygon);
    return status;
}

static const struct golden goldens[] = {
    {"point", point, HM_METHOD_EXACT, 50, 0xcd63e9610423aa43u},
    {"point bounds", point, HM_METHOD_BOUNDS, 50, 0x5a41a06436a8d636u},
    {"circle", circle, HM_METHOD_EXACT, 50, 0x93bcae5efdb7126eu},
    {"circle ring", circle, HM_METHOD_RING, 50, 0xc116f4f6741d00e0u},
    {"distance", distance, HM_METHOD_EXACT, 50, 0x2c9ec892fd26fe0cu},
    {"distance far", distance, HM_METHOD_EXACT, 900, 0x87496a6f8652899du},
    {"distance march", distance, HM_METHOD_MARCH, 120, 0xac3979496d9c0ceau},
    {"nearest", nearest, HM_METHOD_EXACT, 900, 0x94c3c048870f994cu},
    {"ray", ray, HM_METHOD_EXACT, 900, 0xd093e2327c198c61u},
    {"ray march", ray, HM_METHOD_MARCH, 300, 0xfd9c55e635f13f49u},
    {"cast", cast, HM_METHOD_EXACT, 300, 0xf48007d04ce8fae5u},
    {"overlap", overlap, HM_METHOD_EXACT, 50, 0xe90e43be939adf0du},
    {"overlap bounds", overlap, HM_METHOD_BOUNDS, 50, 0x3b938230dbcd9fe4u},
    {"circle pair", circle_pair, HM_METHOD_EXACT, 50, 0xe7c9661bdcd2fef9u},
    {"box pair", box_pair, HM_METHOD_EXACT, 50, 0x15e2df5369bc1a7fu},
    {"contacts", contacts, HM_METHOD_EXACT, 50, 0x1b3c1ee3b0a332beu},
    {"agents", agents, HM_METHOD_EXACT, 50, 0x049a2313a1148eb6u},
    {"crowds", crowds, HM_METHOD_EXACT, 50, 0x1b8afcc9ec65fd3au},
    {"sight", sight, HM_METHOD_EXACT, 50, 0xe59ad99518724bb3u},
    {"sight march", sight, HM_METHOD_MARCH, 50, 0xb0cc2b06d99bf377u},
    {"move", move, HM_METHOD_EXACT, 30, 0xf32c31d3ed793bd9u},
    {"push", push, HM_METHOD_EXACT, 30, 0x80a7f7e9b676af43u},
    {"box-move", box_move, HM_METHOD_EXACT, 50, 0x110ea891d04833c2u},
    {"walk", walk, HM_METHOD_EXACT, 50, 0x01ee82d8fc5ca3b1u},
    {"cast substep", cast, HM_METHOD_SUBSTEP, 50, 0x70b42420bcf7f80au},
    {"signed", signed_distance, HM_METHOD_EXACT, 90, 0x1c67c4782a60380bu},
    {"normal", normal, HM_METHOD_EXACT, 50, 0x600e76635a9eb043u},
    {"scan", scan, HM_METHOD_EXACT, 300, 0x2adb2b7ee2a820beu},
    {"scan march", scan, HM_METHOD_MARCH, 300, 0x5ddc64bf81a79b06u},
    {"ray hit", ray_hit, HM_METHOD_EXACT, 300, 0xfeb1b48a6624b3b3u},
    {"footprint distance", footprint_distance, HM_METHOD_EXACT, 300, 0x221705b9e227d0b1u},
    {"motion", motion, HM_METHOD_EXACT, 50, 0x99099b1fd55b6db4u},
    {"motion substep", motion, HM_METHOD_SUBSTEP, 50, 0x6eef982b7a688247u},
    {"footprint", footprint, HM_METHOD_EXACT, 50, 0x5fd3b1491130413du},
    {"footprint outline", footprint, HM_METHOD_OUTLINE, 50, 0x0e2c71a12710c4b8u},
    {"footprint points", footprint, HM_METHOD_POINTS, 50, 0x73cfb42dcb5d8af4u},
};

static void fill_scene(struct scene *scene, uint64_t seed)
{
    for (size_t i = 0; i < ROWS; i++) {
        scene->x[i] = draw_float(&seed, -150, WIDTH + 150);
        scene->y[i] = draw_float(&seed, -150, HEIGHT + 150);
        scene->r[i] = draw_float(&seed, 0, 20);
        scene->dx[i] = draw_float(&seed, -3, 3);
        scene->dy[i] = scene->dx[i] == 0 ? 1 : draw_float(&seed, -3, 3);
        scene->whole_x[i] = (float)(int32_t)scene->x[i];
        scene->whole_y[i] = (float)(int32_t)scene->y[i];
    }
}

/* FNV-1a. NaNs may differ in their sign and payload from one processor to the next. */
static uint64_t add_to_sum(uint64_t sum, struct answers *answers)
{
    for (size_t c = 0; c < COUNT(answers->numbers); c++)
        for (float *number = answers->numbers[c]; number < answers->numbers[c] + ROWS; number++)
            *number = *number == *number ? *number : -1;
    for (size_t i = 0; i < sizeof *answers; i++)
        sum = (sum ^ ((const uint8_t *)answers)[i]) * 0x100000001b3u;
    return sum;
}

/* The checksum of the answers on both masks; 0 if a call fails. */
static uint64_t checksum(const struct golden *golden, const struct scene scenes[2])
{
    hm_plan *plan = make_plan(scenes->backend, golden->method, golden->reach);
    uint64_t sum = 0xcbf29ce484222325u;
    bool ok = true;
    for (int i = 0; i < 2; i++) {
        static struct answers answers;
        memset(&answers, 0, sizeof answers);
        ok &= golden->ask(&scenes[i], plan, &answers) == HM_OK;
        sum = add_to_sum(sum, &answers);
    }
    hm_plan_destroy(plan);
    return ok ? sum : 0;
}

static int count_failures(hm_backend backend, int index_level, struct scene scenes[2])
{
    hm_index *indexes[2];
    for (int i = 0; i < 2; i++) {
        indexes[i] = index_level ? make_index(scenes[i].mask, backend, index_level == 2) : NULL;
        scenes[i].backend = backend;
        scenes[i].index = indexes[i];
    }
    int failures = 0;
    for (const struct golden *golden = goldens; golden < goldens + COUNT(goldens); golden++) {
        uint64_t sum = checksum(golden, scenes);
        if (sum != golden->checksum || sum == 0) {
            printf("%s, %s, index level %d: 0x%016" PRIx64 "\n", golden->name,
                   hm_backend_name(backend), index_level, sum);
            failures++;
        }
    }
    hm_index_destroy(indexes[0]);
    hm_index_destroy(indexes[1]);
    return failures;
}

/* With an argument, the best backend must be the one that it names. */
int main(int argc, char **argv)
{
    static struct scene scenes[2];
    uint64_t seed = 1;
    hm_mask *masks[] = {scattered_mask(&seed, WIDTH, HEIGHT, 25, HM_FREE),
                        scattered_mask(&seed, WIDTH, HEIGHT, 150, HM_SOLID),
                        scattered_mask(&seed, 45, 37, 4, HM_SOLID)};
    for (int i = 0; i < 2; i++) {
        scenes[i].mask = masks[i];
        scenes[i].sprite = masks[2];
        fill_scene(&scenes[i], (uint64_t)i);
    }
    int failures = argc > 1 && strcmp(argv[1], hm_backend_name(hm_backend_best())) != 0;
    FOR_EACH_BACKEND (backend) {
        printf("checking %s\n", hm_backend_name(backend));
        for (int index_level = 0; index_level < 3; index_level++)
            failures += count_failures(backend, index_level, scenes);
    }
    for (size_t i = 0; i < 3; i++)
        hm_mask_destroy(masks[i]);
    return failures > 0;
}
