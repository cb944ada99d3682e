/* Which point to add to a body's hot spots. Candidates lie inside its footprint, so that they make
 * no false hits, and each is tried on the poses that were missed. */
#include "workloads/queries/classic_bodies.h"
#include "workloads/queries/score.h"

#define MOST_MISSES 2048 /* that are tried */
#define MOST_ACROSS 48   /* candidates, along a side */
#define INSET (1.0 / 16) /* pixels, of a candidate from the outline */

struct point_search {
    const struct terrain *terrain;
    struct posed_polygon body;
    struct {
        struct vector at, turn;
    } misses[MOST_MISSES];
    int count, most_caught;
    struct vector best;
};

/* Among equals, the first stays. */
static void try_point(struct point_search *search, struct vector point)
{
    if (!polygon_contains(&search->body, point))
        return;
    int caught = 0;
    for (int k = 0; k < search->count; k++) {
        struct vector at = placed(point, search->misses[k].at, search->misses[k].turn);
        caught += terrain_point(search->terrain, at.x, at.y);
    }
    if (caught > search->most_caught) {
        search->most_caught = caught;
        search->best = point;
    }
}

/* These are all that an upright body at whole pixels needs. */
static void try_pixel_centres(struct point_search *search)
{
    struct vector low, high;
    polygon_bounds(&search->body, &low, &high);
    int pitch = (int)ceil(greater(high.x - low.x, high.y - low.y) / MOST_ACROSS);
    for (int j = (int)floor(low.y); j < high.y; j += pitch)
        for (int i = (int)floor(low.x); i < high.x; i += pitch)
            try_point(search, (struct vector){i + 0.5, j + 0.5});
}

/* Other bodies mostly meet a wall first with their outline. */
static void try_outline(struct point_search *search)
{
    for (int k = 0; k < search->body.count; k++) {
        struct vector from = search->body.corners[k],
                      edge = difference(search->body.corners[k + 1], from);
        int steps = (int)lesser(ceil(vector_length(edge)), MOST_ACROSS);
        for (int step = 0; step < steps; step++) {
            struct vector at = along(from, edge, (double)step / steps);
            for (int side = 0; side < 4; side++)
                try_point(search,
                          (struct vector){(round(at.x / INSET) + (side & 1 ? 1 : -1)) * INSET,
                                          (round(at.y / INSET) + (side & 2 ? 1 : -1)) * INSET});
        }
    }
}

void find_added_point(struct scoring *scoring)
{
    const struct batch *got = scoring->got, *exact = scoring->exact;
    double *figures = scoring->score.figures;
    struct point_search search = {.terrain = scoring->terrain};
    pose_polygon(scoring->job, (float[3]){0}, &search.body);
    /* A log's misses change as it goes on, so those that are tried are spread over all of it. */
    size_t stride = (size_t)figures[MISSED] / MOST_MISSES + 1, seen = 0;
    for (size_t row = 0; row < got->count && search.count < MOST_MISSES; row++) {
        if (batch_answer(got, 0, row) != 0 || batch_answer(exact, 0, row) == 0 || seen++ % stride)
            continue;
        search.misses[search.count].at = (struct vector){got->input[0][row], got->input[1][row]};
        search.misses[search.count++].turn = vector_at(got->input[2][row]);
    }
    try_pixel_centres(&search);
    try_outline(&search);
    if (search.most_caught == 0)
        return;
    figures[ADDED_POINT_X] = search.best.x;
    figures[ADDED_POINT_Y] = search.best.y;
    figures[ADDED_POINT_CATCHES] = (double)search.most_caught / search.count;
}
