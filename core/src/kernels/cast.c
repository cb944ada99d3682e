/* How far circles can move before they hit. Vectors bring a batch near its walls, and each circle
 * is then finished alone. */
#include "cast.h"

#include "plan.h"
#include "rows.h"

#define APPROACH_ROUNDS 12

static struct query some_rows(const struct query *query, size_t first, size_t count)
{
    struct query rows = *query;
    rows.count = count;
    rows.x += first;
    rows.y += first;
    rows.r += first;
    rows.dx += first;
    rows.dy += first;
    rows.distance += first;
    return rows;
}

/* The least and the greatest float that a caller's move may give on one axis. */
INLINE void landing_floats(struct cast_axis axis, float distance, float range[2])
{
    range[0] = (float)position(axis, distance * (1 - 0x1p-22));
    range[1] = (float)position(axis, distance * (1 + 0x1p-22));
}

/* A circle that was let past a corner may end within the margin of a face, where only the test in
 * floats can say whether it is free. */
static NOINLINE bool KERNEL(may_land_in_wall)(const struct query *query, size_t row,
                                              const struct cast *cast)
{
    float xs[2], ys[2];
    landing_floats(cast->x, (float)cast->distance, xs);
    landing_floats(cast->y, (float)cast->distance, ys);
    const float x[] = {xs[0], xs[1], xs[0], xs[1]}, y[] = {ys[0], ys[0], ys[1], ys[1]};
    const float r[] = {query->r[row], query->r[row], query->r[row], query->r[row]};
    uint8_t hit[4];
    KERNEL(circle_exact)
    (&(struct query){query->plan, query->mask, query->index, 4, x, y, .r = r, .hit = hit});
    return hit[0] | hit[1] | hit[2] | hit[3];
}

/* For a valid row that does not hit where it starts, and meets nothing for `clear` pixels. */
static void KERNEL(cast_row)(const struct query *query, const struct terrain *terrain, size_t row,
                             float clear)
{
    double x = query->x[row], y = query->y[row], r = query->r[row];
    double dx = query->dx[row], dy = query->dy[row], length = sqrt(dx * dx + dy * dy);
    struct cast cast = {
        .mask = query->mask,
        .x = {x, dx / length},
        .y = {y, dy / length},
        .r = r,
        .padded = r + CAST_MARGIN * (greater(fabs(x), fabs(y)) + r + SMALLEST_SCALE),
        .distance = query->plan->reach,
        .first_graze = INFINITY,
    };
    if (r > 0) {
        KERNEL(cast_circle)(&cast, terrain, clear);
        if (cast.first_graze < cast.distance && KERNEL(may_land_in_wall)(query, row, &cast))
            cast.distance = cast.first_graze;
    } else {
        const struct query ray = some_rows(query, row, 1);
        KERNEL(ray_exact)(&ray);
        cast.distance = *ray.distance;
        KERNEL(cast_point)(&cast);
    }
    query->distance[row] = (float)cast.distance;
}

/* The circles of a batch that are free to move. */
struct movers {
    LIST(float, x);
    LIST(float, y);
    LIST(float, ux);
    LIST(float, uy);
    LIST(float, r); /* with room for the margin and for rounding */
    LIST(float, clear);
    LIST(int32_t, row);
};

/* Moves every circle on by its clearance a few times, which brings most near their first wall.
 * Doing that for the whole batch at once lets the cache misses overlap. */
INLINE void approach(const struct terrain *terrain, struct movers *movers, size_t count,
                     float reach)
{
    LIST(int32_t, offsets);
    LIST(int32_t, known);
    for (int round = 0; round < APPROACH_ROUNDS; round++) {
        for (size_t i = 0; i < count; i += LANES) {
            vf clear = load(movers->clear + i);
            vf x = load(movers->x + i) + clear * load(movers->ux + i);
            vf y = load(movers->y + i) + clear * load(movers->uy + i);
            store_i(offsets + i, clearance_offset(terrain, pixels_at(terrain, x, y)));
        }
        fetch(known, clearance_table(terrain), offsets, count);
        bool moved = false;
        for (size_t i = 0; i < count; i += LANES) {
            vf room =
                max_f(clearance_from(terrain, load_i(known + i)) - load(movers->r + i), splat(0));
            vf clear = min_f(load(movers->clear + i) + room, splat(reach));
            moved |= any(less(load(movers->clear + i) + 1.0f, clear));
            store(movers->clear + i, clear);
        }
        if (!moved)
            break;
    }
}

/* Answers 0 for the circles that hit already and the reach for the others, which it lists. */
INLINE size_t list_movers(struct query batch, struct movers *movers, bool *all_valid)
{
    const vf reach = splat(batch.plan->reach);
    LIST(uint8_t, hit) = {0};
    batch.hit = hit;
    KERNEL(circle_exact)(&batch);
    size_t count = 0;
    for (size_t i = 0; i < batch.count; i += LANES) {
        struct rows rows = load_rays(&batch, i, all_valid);
        vmask moves = both(rows.live, is_zero(load_bytes(hit + i)));
        vf length = sqrt_f(rows.dx * rows.dx + rows.dy * rows.dy);
        store_distances(&batch, i, rows.live, pick(moves, reach, splat(0)));
        append(movers->x + count, moves, rows.x);
        append(movers->y + count, moves, rows.y);
        append(movers->ux + count, moves, rows.dx / length);
        append(movers->uy + count, moves, rows.dy / length);
        append(movers->r + count, moves,
               rows.r + 3.0f * rounding_slack(rows.x, rows.y, rows.r + reach));
        append_i(movers->row + count, moves, lane_numbers() + (int32_t)i);
        count += count_lanes(moves);
    }
    float *columns[] = {movers->x, movers->y, movers->ux, movers->uy, movers->r};
    for (size_t k = 0; k < sizeof columns / sizeof *columns; k++)
        store(columns[k] + count, splat(0));
    memset(movers->clear, 0, (count + LANES) * sizeof(float));
    return count;
}

bool KERNEL(cast_exact)(const struct query *query)
{
    const struct terrain terrain = terrain_of(query->mask, query->index);
    const float reach = query->plan->reach;
    bool all_valid = true;
    for (size_t first = 0; first < query->count; first += BATCH) {
        const struct query batch = some_rows(query, first, at_most_batch(query->count - first));
        struct movers movers;
        const size_t count = list_movers(batch, &movers, &all_valid);
        approach(&terrain, &movers, count, reach);
        for (size_t i = 0; i < count; i++)
            if (movers.clear[i] < reach)
                KERNEL(cast_row)(&batch, &terrain, (size_t)movers.row[i], movers.clear[i]);
    }
    return all_valid;
}
