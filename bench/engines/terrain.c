#include "engines/terrain.h"

#include <string.h>

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int most(int a, int b)
{
    return a > b ? a : b;
}

static int floor_of(double value)
{
    int whole = (int)value;
    return whole - (value < whole);
}

struct terrain terrain_of(hm_picture picture, hm_fill outside)
{
    struct pixel_box solid = {picture.width, picture.height, -1, -1};
    for (int y = 0; y < picture.height; y++) {
        const uint8_t *row = picture.pixels + y * picture.width;
        const uint8_t *first = memchr(row, 1, (size_t)picture.width);
        if (!first)
            continue;
        const uint8_t *last = memrchr(row, 1, (size_t)picture.width);
        solid = (struct pixel_box){least(solid.left, (int)(first - row)), least(solid.top, y),
                                   most(solid.right, (int)(last - row)), y};
    }
    return (struct terrain){picture.pixels, picture.width, picture.height, outside == HM_SOLID,
                            solid};
}

static struct pixel_box intersect(struct pixel_box a, struct pixel_box b)
{
    return (struct pixel_box){most(a.left, b.left), most(a.top, b.top), least(a.right, b.right),
                              least(a.bottom, b.bottom)};
}

static struct pixel_box pixels_under(struct vector low, struct vector high)
{
    return (struct pixel_box){floor_of(low.x), floor_of(low.y), floor_of(high.x), floor_of(high.y)};
}

struct pixel_box terrain_clip(const struct terrain *terrain, struct vector low, struct vector high)
{
    return intersect(terrain->solid, pixels_under(low, high));
}

/* sin and cos miss 0 and 1/2 by a rounding error, which is enough to change pixel. */
static double snap(double component)
{
    double size = fabs(component);
    if (size < 1e-12)
        return 0;
    return fabs(size - 0.5) < 1e-12 ? copysign(0.5, component) : component;
}

static inline struct vector direction_at(double angle)
{
    return (struct vector){snap(cos(angle)), snap(sin(angle))};
}

struct vector classic_direction(int k, int n)
{
    return direction_at(k * (2 * M_PI / n));
}

bool classic_ring(const struct terrain *terrain, double x, double y, double r, int samples)
{
    double turn = 2 * M_PI / samples;
    for (int k = 0; k < samples; k++) {
        struct vector direction = direction_at(k * turn);
        if (terrain_point(terrain, x + r * direction.x, y + r * direction.y))
            return true;
    }
    return false;
}

/* How far the interval from `low` to `high` is from the pixel's, along one axis. */
static double apart(double low, double high, int pixel)
{
    return greater(0, greater(pixel - high, low - (pixel + 1)));
}

bool classic_circle_within(const struct terrain *terrain, struct vector low, struct vector high,
                           double r)
{
    if (terrain->outside) {
        double room = lesser(terrain->width - high.x, terrain->height - high.y);
        if (low.x < r || low.y < r || room < r || room <= 0)
            return true;
    }
    struct pixel_box centre = pixels_under(low, high);
    struct pixel_box area = terrain_clip(terrain, (struct vector){low.x - r, low.y - r},
                                         (struct vector){high.x + r, high.y + r});
    for (int j = area.top; j <= area.bottom; j++) {
        const uint8_t *row = terrain->pixels + j * terrain->width;
        double dy = apart(low.y, high.y, j);
        for (int i = area.left; i <= area.right; i++) {
            if (!SELDOM(row[i]))
                continue;
            double dx = apart(low.x, high.x, i);
            if (dx * dx + dy * dy < r * r ||
                (i >= centre.left && i <= centre.right && j >= centre.top && j <= centre.bottom))
                return true;
        }
    }
    return false;
}

bool classic_circle(const struct terrain *terrain, double x, double y, double r)
{
    struct vector centre = {x, y};
    return terrain_point(terrain, x, y) || classic_circle_within(terrain, centre, centre, r);
}

struct search {
    struct vector from, closest;
    double squared;        /* the distance between them */
    uint8_t sought;        /* 1 for solid pixels, 0 for free ones */
    struct pixel_box area; /* holds all of those that are on the map */
};

static inline void offer(struct search *search, double x, double y)
{
    double dx = x - search->from.x, dy = y - search->from.y, squared = dx * dx + dy * dy;
    bool wins_tie = squared == search->squared &&
                    (y < search->closest.y || (y == search->closest.y && x < search->closest.x));
    if (squared < search->squared || wins_tie) {
        search->squared = squared;
        search->closest = (struct vector){x, y};
    }
}

static inline void offer_pixel(struct search *search, int i, int j)
{
    offer(search, greater(i, lesser(search->from.x, i + 1)),
          greater(j, lesser(search->from.y, j + 1)));
}

/* Offers the sought pixels on the rim of a square. */
static void search_rim(const struct terrain *terrain, struct search *search,
                       struct pixel_box square)
{
    struct pixel_box area = intersect(square, search->area);
    const uint8_t *pixels = terrain->pixels, sought = search->sought;
    int width = terrain->width, across = square.right - square.left;
    for (int j = square.top; j <= square.bottom; j += across)
        if (j >= area.top && j <= area.bottom)
            for (int i = area.left; i <= area.right; i++)
                if (pixels[j * width + i] == sought)
                    offer_pixel(search, i, j);
    for (int i = square.left; i <= square.right; i += across)
        if (i >= area.left && i <= area.right)
            for (int j = area.top; j <= area.bottom; j++)
                if (pixels[j * width + i] == sought)
                    offer_pixel(search, i, j);
}

/* Searches ever larger squares, until one is too far away to hold anything closer. */
static void search_outward(const struct terrain *terrain, struct search *search)
{
    struct pixel_box area = search->area;
    int x = floor_of(search->from.x), y = floor_of(search->from.y);
    int first = most(most(area.left - x, x - area.right), most(area.top - y, y - area.bottom));
    int last = most(most(x - area.left, area.right - x), most(y - area.top, area.bottom - y));
    for (int k = most(first, 1); k <= last && (k - 1.0) * (k - 1.0) <= search->squared; k++)
        search_rim(terrain, search, (struct pixel_box){x - k, y - k, x + k, y + k});
}

static double find_closest(const struct terrain *terrain, struct search search, double reach,
                           struct vector *closest)
{
    if (terrain->outside == search.sought) {
        offer(&search, search.from.x, 0);
        offer(&search, 0, search.from.y);
        offer(&search, terrain->width, search.from.y);
        offer(&search, search.from.x, terrain->height);
    }
    if (!pixel_box_is_empty(search.area))
        search_outward(terrain, &search);
    *closest = search.closest;
    return isnan(search.closest.x) ? reach : sqrt(search.squared);
}

double classic_nearest(const struct terrain *terrain, double x, double y, double reach,
                       struct vector *closest)
{
    if (terrain_point(terrain, x, y)) {
        *closest = (struct vector){x, y};
        return 0;
    }
    struct search search = {{x, y}, {NAN, NAN}, reach * reach, 1, terrain->solid};
    return find_closest(terrain, search, reach, closest);
}

double classic_depth(const struct terrain *terrain, double x, double y, double reach,
                     struct vector *closest)
{
    struct pixel_box map = {0, 0, terrain->width - 1, terrain->height - 1};
    return find_closest(terrain, (struct search){{x, y}, {NAN, NAN}, reach * reach, 0, map}, reach,
                        closest);
}

double classic_march_along(const struct terrain *terrain, const struct march *march, double x,
                           double y, struct vector direction, double r, double first)
{
    /* A double holds these sums of floats exactly, so the steps do not drift. */
    double d = first;
    while (d < march->reach) {
        if (terrain_point(terrain, x + (r + d) * direction.x, y + (r + d) * direction.y))
            return d;
        d += march->step;
    }
    return march->reach;
}

double classic_march(const struct terrain *terrain, const struct march *march, double x, double y,
                     double r, double first)
{
    double turn = 2 * M_PI / march->samples, best = march->reach;
    for (int k = 0; k < march->samples; k++)
        best = lesser(best,
                      classic_march_along(terrain, march, x, y, direction_at(k * turn), r, first));
    return best;
}

static bool has_left(const struct terrain *terrain, int i, int j, double dx, double dy)
{
    return (i < 0 && dx <= 0) || (j < 0 && dy <= 0) || (i >= terrain->width && dx >= 0) ||
           (j >= terrain->height && dy >= 0);
}

/* Moves a walk over all the grid lines of one axis that it crosses before `time`. */
static void skip_lines(double time, double per_line, int step, double *next_line, int *pixel)
{
    double lines = ceil((time - *next_line) / per_line);
    if (lines > 0) {
        *next_line += lines * per_line;
        *pixel += (int)lines * step;
    }
}

/* The walk of Amanatides and Woo. Its clock is scaled by |dx| |dy|, which turns its divisions into
 * products, so that a ray through a corner meets both grid lines at exactly the same time. */
double classic_ray(const struct terrain *terrain, double x, double y, double dx, double dy,
                   double reach)
{
    int i = floor_of(x), j = floor_of(y);
    if (terrain_pixel(terrain, i, j))
        return 0;
    int step_i = dx < 0 ? -1 : 1, step_j = dy < 0 ? -1 : 1;
    double per_column = dy == 0 ? 1 : fabs(dy), per_row = dx == 0 ? 1 : fabs(dx);
    double next_column = dx == 0 ? INFINITY : fabs(i + (dx > 0) - x) * per_column;
    double next_row = dy == 0 ? INFINITY : fabs(j + (dy > 0) - y) * per_row;
    double pixels_per_tick = sqrt(dx * dx + dy * dy) / (per_column * per_row);
    double end = reach / pixels_per_tick, now;
    if (i < 0 || j < 0 || i >= terrain->width || j >= terrain->height) {
        double enter = 0, leave = INFINITY;
        clip_to_slab(x, dx, -2, terrain->width + 2, &enter, &leave);
        clip_to_slab(y, dy, -2, terrain->height + 2, &enter, &leave);
        if (!(enter < leave))
            return reach;
        skip_lines(enter * per_column * per_row, per_column, step_i, &next_column, &i);
        skip_lines(enter * per_column * per_row, per_row, step_j, &next_row, &j);
    }
    for (;;) {
        if (next_column < next_row) {
            now = next_column;
            next_column += per_column;
            i += step_i;
        } else if (next_row < next_column) {
            now = next_row;
            next_row += per_row;
            j += step_j;
        } else {
            now = next_row;
            if (terrain_pixel(terrain, i + step_i, j) && terrain_pixel(terrain, i, j + step_j))
                break;
            next_column += per_column;
            next_row += per_row;
            i += step_i;
            j += step_j;
        }
        if (now >= end)
            return reach;
        if ((unsigned)i < (unsigned)terrain->width && (unsigned)j < (unsigned)terrain->height) {
            if (terrain->pixels[j * terrain->width + i])
                break;
        } else if (terrain->outside) {
            break;
        } else if (has_left(terrain, i, j, dx, dy)) {
            return reach;
        }
    }
    return lesser(now * pixels_per_tick, reach);
}

uint32_t classic_overlap(const struct terrain *terrain, const struct terrain *sprite, int x, int y)
{
    struct pixel_box on_map = {-x, -y, terrain->width - 1 - x, terrain->height - 1 - y};
    struct pixel_box area = intersect(sprite->solid, on_map);
    uint32_t count = 0;
    if (terrain->outside && memcmp(&area, &sprite->solid, sizeof area) != 0) {
        for (int j = 0; j < sprite->height; j++)
            for (int i = 0; i < sprite->width; i++)
                count += sprite->pixels[j * sprite->width + i] &
                         (unsigned)terrain_pixel(terrain, x + i, y + j);
        return count;
    }
    if (pixel_box_is_empty(area))
        return 0;
    for (int j = area.top; j <= area.bottom; j++) {
        const uint8_t *above = sprite->pixels + j * sprite->width + area.left;
        const uint8_t *below = terrain->pixels + (y + j) * terrain->width + x + area.left;
        for (int i = 0; i <= area.right - area.left; i++)
            count += above[i] & below[i];
    }
    return count;
}
