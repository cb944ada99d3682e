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
    float numbers[3][ROWS];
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

static const struct golden goldens[] = {
    {"point", point, HM_METHOD_EXACT, 50, 0x59f7fef036ba6e33u},
    {"point bounds", point, HM_METHOD_BOUNDS, 50, 0x5b2547af6fb32ac6u},
    {"circle", circle, HM_METHOD_EXACT, 50, 0x0c83db98f5f7e62eu},
    {"circle ring", circle, HM_METHOD_RING, 50, 0xa9f469e2939422f0u},
    {"distance", distance, HM_METHOD_EXACT, 50, 0xfccf5208a401684cu},
    {"distance far", distance, HM_METHOD_EXACT, 900, 0xa06c681a5d78b35du},
    {"distance march", distance, HM_METHOD_MARCH, 120, 0x09692b0d4a987cfau},
    {"nearest", nearest, HM_METHOD_EXACT, 900, 0x9c62f91f4678b87cu},
    {"ray", ray, HM_METHOD_EXACT, 900, 0xa057e769c4e7d2b1u},
    {"ray march", ray, HM_METHOD_MARCH, 300, 0xedfa66295b4c19a9u},
    {"cast", cast, HM_METHOD_EXACT, 300, 0x799edcea8d6cbca5u},
    {"overlap", overlap, HM_METHOD_EXACT, 50, 0x3e12f1b9ff30ce4du},
    {"overlap bounds", overlap, HM_METHOD_BOUNDS, 50, 0x5406e2f49a03f414u},
    {"circle pair", circle_pair, HM_METHOD_EXACT, 50, 0xe04c941de18b5729u},
    {"box pair", box_pair, HM_METHOD_EXACT, 50, 0x0e32d644fd1c1e8fu},
    {"contacts", contacts, HM_METHOD_EXACT, 50, 0x551171b3acd82d2eu},
    {"agents", agents, HM_METHOD_EXACT, 50, 0xd9fc270aa4342746u},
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

/* FNV-1a over the answers on both masks; 0 if a call fails. */
static uint64_t checksum(const struct golden *golden, const struct scene scenes[2])
{
    static struct answers answers;
    hm_plan *plan = make_plan(scenes->backend, golden->method, golden->reach);
    uint64_t sum = 0xcbf29ce484222325u;
    bool ok = true;
    for (int i = 0; i < 2; i++) {
        memset(&answers, 0, sizeof answers);
        ok &= golden->ask(&scenes[i], plan, &answers) == HM_OK;
        for (size_t byte = 0; byte < sizeof answers; byte++)
            sum = (sum ^ ((const uint8_t *)&answers)[byte]) * 0x100000001b3u;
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
