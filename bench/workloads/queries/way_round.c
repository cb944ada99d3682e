/* A flood over the pixels that could hold a body's centre. */
#include <stdlib.h>

#include "engines/checker/scenario.h"
#include "workloads/common/rounding.h"

/* A breadth-first search. Its queue has the middles of the pixels that it has come to. */
struct flood {
    struct pixel_box area;
    struct canvas seen; /* of the area */
    struct vector *items;
    size_t count;
};

static void visit(struct flood *flood, int i, int j)
{
    if (canvas_fill(&flood->seen, (hm_box){i - flood->area.left, j - flood->area.top, 1, 1}, 1))
        APPEND_OWNED(flood, ((struct vector){i + 0.5, j + 0.5}));
}

/* Away from the map there is always a way round, so a place out there counts as on the rim of the
 * search. */
static struct vector onto_area(struct pixel_box area, struct vector point)
{
    return (struct vector){greater(area.left + 0.5, lesser(point.x, area.right + 0.5)),
                           greater(area.top + 0.5, lesser(point.y, area.bottom + 0.5))};
}

bool has_way_round(const struct terrain *terrain, struct vector from, struct vector to, double r,
                   double longest, double slack)
{
    struct vector middle = along(from, difference(to, from), 0.5);
    double half = longest / 2 + 2, rim = ceil(r) + 2;
    struct pixel_box area = {(int)floor(greater(middle.x - half, -rim)),
                             (int)floor(greater(middle.y - half, -rim)),
                             (int)lesser(middle.x + half, terrain->width + rim),
                             (int)lesser(middle.y + half, terrain->height + rim)};
    if (pixel_box_is_empty(area))
        return !terrain->outside;
    from = onto_area(area, from);
    to = onto_area(area, to);
    struct flood flood = {
        area, .seen = canvas_create(area.right - area.left + 1, area.bottom - area.top + 1)};
    for (int j = (int)floor(from.y - slack); j <= from.y + slack; j++)
        for (int i = (int)floor(from.x - slack); i <= from.x + slack; i++)
            visit(&flood, i, j);
    bool found = false;
    for (size_t next = 0; !found && next < flood.count; next++) {
        struct vector at = flood.items[next];
        if (distance_between(from, at) + distance_between(at, to) > longest + 2 ||
            wall_within(terrain, at, greater(0, r - M_SQRT1_2 - slack)))
            continue;
        found = fabs(at.x - to.x) <= 0.5 + slack && fabs(at.y - to.y) <= 0.5 + slack;
        for (int side = -1; side <= 1; side += 2) {
            visit(&flood, (int)floor(at.x) + side, (int)floor(at.y));
            visit(&flood, (int)floor(at.x), (int)floor(at.y) + side);
        }
    }
    free(flood.seen.pixels);
    free(flood.items);
    return found;
}
