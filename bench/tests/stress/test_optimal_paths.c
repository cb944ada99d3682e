/* Walks a chaser through the scenarios of every Moving AI .scen file in a folder, and compares the
 * length of each walk with the published optimum.
 *
 * usage: test_optimal_paths FOLDER N, which takes every Nth scenario. */
#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "input/maps/map.h"
#include "support/memory.h"

enum { SKIPPED = 77 };

struct tally {
    long every, read, walked, wrong;
};

/* NaN if the chaser does not arrive. */
static double walk(const hm_grid *grid, hm_flow *flow, int32_t x, int32_t y, int32_t goal_x,
                   int32_t goal_y, double most)
{
    hm_step_options options = HM_STEP_OPTIONS;
    options.policy = HM_POLICY_CHASE;
    options.flow = flow;
    if (hm_flow_build(flow, 1, &goal_x, &goal_y) != HM_OK)
        return NAN;
    double length = 0;
    while ((x != goal_x || y != goal_y) && length <= most) {
        int32_t from_x = x, from_y = y;
        if (hm_agents_step(grid, &options, 1, &x, &y, NULL) != HM_OK ||
            (x == from_x && y == from_y))
            return NAN;
        length += hypot(x - from_x, y - from_y);
    }
    return length;
}

static void walk_lines(const char *path, FILE *file, const hm_grid *grid, hm_flow *flow,
                       struct tally *tally)
{
    char line[1024];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        int x, y, goal_x, goal_y;
        double optimum;
        int fields =
            sscanf(line, "%*d %*s %*d %*d %d %d %d %d %lf", &x, &y, &goal_x, &goal_y, &optimum);
        if (fields != 5 || tally->read++ % tally->every)
            continue;
        double length = walk(grid, flow, x, y, goal_x, goal_y, 2 * optimum);
        tally->walked++;
        /* Some files give six significant digits. */
        if (!(fabs(length - optimum) <= 6e-6 * optimum)) {
            printf("%s:%d: walked %.8f; the optimum is %.8f\n", path, number, length, optimum);
            tally->wrong++;
        }
    }
}

/* The scenarios of NAME.scen are on the map NAME. */
static bool walk_file(const char *path, struct tally *tally, struct error *error)
{
    struct map map;
    const char *map_path = internf("%.*s", (int)(strlen(path) - strlen(".scen")), path);
    if (!map_load(map_path, &MAP_OPTIONS, &map, error))
        return false;
    hm_mask *mask = NULL;
    hm_grid *grid = NULL;
    hm_flow *flow = NULL;
    hm_grid_options options = HM_GRID_OPTIONS;
    options.directions = 8;
    options.corners = HM_CORNERS_BLOCK;
    hm_mask_from_bytes(map.pixels, map.width, map.height, map.width, HM_SOLID, &mask);
    hm_grid_create(mask, &options, &grid);
    FILE *file = hm_flow_create(grid, &flow) == HM_OK ? fopen(path, "r") : NULL;
    bool opened = file;
    if (opened) {
        walk_lines(path, file, grid, flow, tally);
        fclose(file);
    }
    hm_flow_destroy(flow);
    hm_grid_destroy(grid);
    hm_mask_destroy(mask);
    map_free(&map);
    return opened || fail(error, "%s: cannot be walked", path);
}

int main(int argc, char **argv)
{
    struct tally tally = {.every = argc == 3 ? strtol(argv[2], NULL, 10) : 0};
    struct error error;
    glob_t files;
    if (tally.every < 1) {
        fputs("usage: test_optimal_paths FOLDER N\n", stderr);
        return 2;
    }
    if (glob(internf("%s/*.scen", argv[1]), 0, NULL, &files) != 0) {
        printf("%s has no .scen file\n", argv[1]);
        return SKIPPED;
    }
    bool read = true;
    for (size_t k = 0; read && k < files.gl_pathc; k++)
        read = walk_file(files.gl_pathv[k], &tally, &error);
    globfree(&files);
    if (!read)
        error_print(&error);
    printf("%ld of %ld walks have the optimal length\n", tally.walked - tally.wrong, tally.walked);
    return !read || !tally.walked || tally.wrong;
}
