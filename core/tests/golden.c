/* Every backend, with no index, an index and ray tables, must give these checksums on every
 * machine. `hitmask verify` says that the answers are right; this says that they have one set of
 * bits. It needs only libc, so that it can be cross-built and run under an emulator. */
#include <inttypes.h>
#include <stdio.h>

#include "golden.h"

static const struct golden *const tables[] = {goldens_1_0, goldens_1_1, NULL};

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

/* The checksum of the answers on both masks; 0 if a call fails. */
static uint64_t checksum(const struct golden *golden, const struct scene scenes[2])
{
    hm_plan *plan = make_plan(scenes->backend, golden->method, golden->reach);
    uint64_t sum = 0xcbf29ce484222325u;
    bool ok = true;
    for (int i = 0; i < 2; i++)
        ok &= golden->ask(&scenes[i], plan, &sum) == HM_OK;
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
    for (size_t t = 0; tables[t]; t++) {
        for (const struct golden *golden = tables[t]; golden->name; golden++) {
            uint64_t sum = checksum(golden, scenes);
            if (sum != golden->checksum || sum == 0) {
                printf("%s, %s, index level %d: 0x%016" PRIx64 "\n", golden->name,
                       hm_backend_name(backend), index_level, sum);
                failures++;
            }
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
