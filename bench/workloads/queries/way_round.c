/* A flood over the pixels that could hold a body's centre. */
#include <stdlib.h>

#include "support/memory.h"
#include "workloads/common/rounding.h"

struct flood {
    const struct terrain *terrain;
    struct vector from, to;
    double r, longest, slack;
    struct pixel_box area;
    uint8_t *seen;
    struct place {
        int i, j;
    } * queue;
    size_t count;
};

static void visit(struct flood *flood, int i, int j)
{
    struct pixel_box area = flood->area;
    if (i < area.left || i > area.right || j < area.top || j > area.bottom)
        return;
    uint8_t *seen = &flood->seen[(size_t)(j - area.top) * (size_t)(area.right - area.left + 1) +
                                 (size_t)(i - area.left)];
    struct vector middle = {i + 0.5, j + 0.5};
    if (!*seen &&
        distance_between(flood->from, middle) + distance_between(middle, flood->to) <=
            flood->longest + 2 &&
        !wall_within(flood->terrain, middle, greater(0, flood->r - M_SQRT1_2 - flood->slack)))
        flood->queue[flood->count++] = (struct place){i, j};
    *seen = 1;
}

static bool is_at(struct place place, struct vector point, double slack)
{
    return fabs(place.i + 0.5 - point.x) <= 0.5 + slack &&
           fabs(place.j + 0.5 - point.y) <= 0.5 + slack;
}

/* Away from the map there is always a way round, so a place out there counts as on the rim of the
 * search. */
static struct vector onto_area(struct pixel_box area, struct vector point)
{
    return (struct vector){greater(area.left + 0.5, lesser(point.x, area.right + 0.5)),
                           greater(area.top + 0.5, lesser(point.y, area.bottom + 0.5))};
}

static bool spread_flood(struct flood *flood)
{
    static const struct place steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    double slack = flood->slack;
    struct vector start = flood->from = onto_area(flood->area, flood->from);
    flood->to = onto_area(flood->area, flood->to);
    for (int j = (int)floor(start.y - slack); j <= start.y + slack; j++)
        for (int i = (int)floor(start.x - slack); i <= start.x + slack; i++)
            visit(flood, i, j);
    for (size_t next = 0; next < flood->count; next++) {
        struct place place = flood->queue[next];
        if (is_at(place, flood->to, slack))
            return true;
        for (size_t k = 0; k < COUNT_OF(steps); k++)
            visit(flood, place.i + steps[k].i, place.j + steps[k].j);
    }
    return false;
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
    size_t pixels = (size_t)(area.right - area.left + 1) * (size_t)(area.bottom - area.top + 1);
    struct flood flood = {terrain, from, to, r, longest, slack, .area = area};
    flood.seen = allocate(pixels, 1);
    flood.queue = allocate(pixels, sizeof *flood.queue);
    bool found = spread_flood(&flood);
    free(flood.seen);
    free(flood.queue);
    return found;
}
