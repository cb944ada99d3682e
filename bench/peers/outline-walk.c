/* A footprint checked in the way that Nav2's planners do it. The map is inflated ahead of time, so
 * that one cell settles a pose whose inner circle hits or whose outer circle is clear. For the
 * rest, each edge is walked with Bresenham's line. It misses what lies wholly inside the outline.
 */
#include "peer.h"

enum cost { CLEAR, WITHIN_OUTER, WITHIN_INNER, SOLID };

struct costmap {
    const hm_job *job;
    int width, height;
    uint8_t costs[];
};

/* The inner circle is empty if the origin is outside the polygon. */
static void measure_circles(const hm_job *job, float *inner, float *outer)
{
    const float *x = job->footprint.x, *y = job->footprint.y;
    bool inside = false;
    *inner = INFINITY;
    *outer = 0;
    for (int a = job->footprint.count - 1, b = 0; b < job->footprint.count; a = b++) {
        float dx = x[b] - x[a], dy = y[b] - y[a];
        float share = fminf(fmaxf(-(x[a] * dx + y[a] * dy) / (dx * dx + dy * dy), 0), 1);
        *inner = fminf(*inner, hypotf(x[a] + share * dx, y[a] + share * dy));
        *outer = fmaxf(*outer, hypotf(x[a], y[a]));
        inside ^= (y[a] > 0) != (y[b] > 0) && x[a] - y[a] * dx / dy > 0;
    }
    *inner = inside ? *inner : 0;
}

static bool is_solid(const hm_job *job, int x, int y)
{
    if ((unsigned)x >= (unsigned)job->map.width || (unsigned)y >= (unsigned)job->map.height)
        return job->outside;
    return job->map.pixels[y * job->map.width + x];
}

/* Raises the cost of each cell whose centre is within `r` of this one's. */
static void inflate(struct costmap *map, int x, int y, float r, enum cost cost)
{
    for (int j = (int)fmaxf((float)y - floorf(r), 0); j < map->height && (float)(j - y) <= r; j++) {
        int half = (int)sqrtf(r * r - (float)(j - y) * (float)(j - y));
        uint8_t *row = map->costs + j * map->width;
        for (int i = x > half ? x - half : 0; i < map->width && i <= x + half; i++)
            row[i] = row[i] > cost ? row[i] : (uint8_t)cost;
    }
}

static hm_status prepare(const hm_job *job, void **state)
{
    if (!is_exact(job, "footprint"))
        return HM_UNSUPPORTED;
    struct costmap *map = calloc(1, sizeof *map + (size_t)job->map.width * (size_t)job->map.height);
    if (!map)
        return HM_NO_MEMORY;
    *map = (struct costmap){job, job->map.width, job->map.height};
    float inner, outer;
    measure_circles(job, &inner, &outer);
    for (int y = -1; y <= map->height; y++) {
        for (int x = -1; x <= map->width; x++) {
            if (!is_solid(job, x, y))
                continue;
            inflate(map, x, y, 0, SOLID);
            if (is_solid(job, x - 1, y) && is_solid(job, x + 1, y) && is_solid(job, x, y - 1) &&
                is_solid(job, x, y + 1))
                continue;
            inflate(map, x, y, outer, WITHIN_OUTER);
            inflate(map, x, y, inner, WITHIN_INNER);
        }
    }
    *state = map;
    return HM_OK;
}

static inline enum cost cost_at(const struct costmap *map, int x, int y)
{
    if ((unsigned)x >= (unsigned)map->width || (unsigned)y >= (unsigned)map->height)
        return map->job->outside ? SOLID : CLEAR;
    return map->costs[y * map->width + x];
}

static inline bool line_hits(const struct costmap *map, int x, int y, int to_x, int to_y)
{
    const int across = abs(to_x - x), down = abs(to_y - y), step_x = to_x < x ? -1 : 1,
              step_y = to_y < y ? -1 : 1;
    const bool level = across >= down;
    const int steps = level ? across : down, rise = level ? down : across;
    const int ahead_x = level ? step_x : 0, ahead_y = level ? 0 : step_y;
    for (int k = 0, error = steps / 2; k <= steps; k++) {
        if (cost_at(map, x, y) == SOLID)
            return true;
        error += rise;
        const bool diagonal = error >= steps;
        error -= diagonal ? steps : 0;
        x += diagonal ? step_x : ahead_x;
        y += diagonal ? step_y : ahead_y;
    }
    return false;
}

static inline int cell_of(float place)
{
    return (int)place - ((float)(int)place > place);
}

static bool pose_hits(const struct costmap *map, float x, float y, float angle)
{
    if (!is_in_range(x) || !is_in_range(y) || !is_in_range(angle))
        return false;
    const enum cost cost = cost_at(map, cell_of(x), cell_of(y));
    if (cost != WITHIN_OUTER)
        return cost != CLEAR;
    const int count = map->job->footprint.count;
    const float *corner_x = map->job->footprint.x, *corner_y = map->job->footprint.y;
    const float cosine = cosf(angle), sine = sinf(angle);
    for (int k = 0, from_x = 0, from_y = 0; k <= count; k++) {
        const int corner = k < count ? k : 0;
        const int to_x = cell_of(x + corner_x[corner] * cosine - corner_y[corner] * sine);
        const int to_y = cell_of(y + corner_x[corner] * sine + corner_y[corner] * cosine);
        if (k && line_hits(map, from_x, from_y, to_x, to_y))
            return true;
        from_x = to_x;
        from_y = to_y;
    }
    return false;
}

static hm_status run(void *state, hm_batch *batch)
{
    uint8_t *hit = batch->answer[0];
    for (size_t i = 0; i < batch->count; i++)
        hit[i] = pose_hits(state, batch->input[0][i], batch->input[1][i], batch->input[2][i]);
    return HM_OK;
}

static size_t memory(const void *state)
{
    const struct costmap *map = state;
    return (size_t)map->width * (size_t)map->height;
}

static hm_plugin peer = {.prepare = prepare, .run = run, .release = free, .memory = memory};
