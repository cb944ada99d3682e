/* Wall distance by marching. The answer is the least over all directions, so the search goes ring
 * by ring outward and stops at the first that hits. It starts at the gap, since nothing nearer can
 * hit, and skips the rings that the clearance around the last one rules out. */
#include "march.h"

#include "gap.h"
#include "plan.h"
#include "rows.h"

struct marches {
    LIST(float, x);
    LIST(float, y);
    LIST(float, r);
    LIST(float, steps);
    LIST(uint32_t, row);
    size_t count;
};

struct march {
    vf x, y, r, steps;
    vi row;
};

/* What stays the same for a whole call. */
struct course {
    struct terrain terrain;
    hm_plan plan;
    float first, per_step; /* the distance of the first sample, and 1 / step */
};

INLINE vf distance_at(const struct course *course, vf steps)
{
    return course->first + steps * course->plan.step;
}

INLINE vmask within_reach(const struct course *course, vf steps)
{
    return less(distance_at(course, steps), splat(course->plan.reach));
}

INLINE vf slack_of(const struct course *course, const struct march *march)
{
    return 2.0f * rounding_slack(march->x, march->y, march->r + course->plan.reach);
}

INLINE size_t put_marches(struct marches *list, size_t count, vmask lanes,
                          const struct march *march)
{
    append(list->x + count, lanes, march->x);
    append(list->y + count, lanes, march->y);
    append(list->r + count, lanes, march->r);
    append(list->steps + count, lanes, march->steps);
    append_i(list->row + count, lanes, march->row);
    return count + count_lanes(lanes);
}

/* The direction nearest to (x, y), near enough: a wrong one only costs time. */
INLINE vi direction_toward(vf x, vf y, int32_t samples)
{
    vf across = abs_f(x), down = abs_f(y);
    vf ratio = min_f(across, down) / (max_f(across, down) + 0x1p-20f);
    vf turn = ratio * (0.1685f - 0.0435f * ratio);
    turn = pick(less(across, down), 0.25f - turn, turn);
    turn = pick(less(x, splat(0)), 0.5f - turn, turn);
    turn = pick(less(y, splat(0)), 1.0f - turn, turn);
    return floor_i(turn * (float)samples + 0.5f); /* `samples` itself is direction 0 again */
}

/* Whether the ring hits in the direction of the nearest wall, which settles most marches. */
INLINE vmask likeliest_hits(const struct course *course, const struct march *march, vf toward_x,
                            vf toward_y)
{
    vi direction = direction_toward(toward_x, toward_y, course->plan.samples) * 4;
    vf radius = march->r + distance_at(course, march->steps);
    vf x = march->x + radius * (vf)gather(course->plan.cos, direction);
    vf y = march->y + radius * (vf)gather(course->plan.sin, direction);
    return is_solid(&course->terrain, pixels_at(&course->terrain, x, y));
}

/* Puts the next `count` rows on the list, but for those that are settled at once. */
INLINE void start(const struct query *query, const struct course *course, size_t first,
                  size_t count, struct marches *list, bool *all_valid)
{
    const struct terrain *terrain = &course->terrain;
    struct gaps gaps;
    if (!terrain->corners) {
        gaps.count = count;
        for (size_t i = 0; i < count; i += LANES) {
            struct rows rows = load_rows(query, first + i, all_valid);
            store(gaps.x + i, rows.x);
            store(gaps.y + i, rows.y);
            store(gaps.limit + i, rows.r + course->plan.reach + 1.0f);
        }
        KERNEL(gaps)(query->mask, NULL, &gaps);
    }
    size_t listed = list->count;
    for (size_t i = 0; i < count; i += LANES) {
        struct rows rows = load_rows(query, first + i, all_valid);
        struct march march = {rows.x, rows.y, rows.r, .row = row_numbers(first + i)};
        struct estimate e = {0};
        vf gap;
        if (terrain->corners) {
            e = estimate_gap(terrain, rows.x, rows.y);
            vf lower = max_f(e.lower - estimate_slack(&e), splat(0));
            gap = pick(is_inside(terrain, rows.x, rows.y), sqrt_f(lower), splat(0));
        } else {
            gap = min_f(sqrt_f(load(gaps.squared + i)), load(gaps.limit + i));
        }
        march.steps = samples_within(gap - rows.r - course->first - slack_of(course, &march),
                                     course->per_step);
        vmask open = both(rows.live, within_reach(course, march.steps));
        vf distance = splat(course->plan.reach);
        if (terrain->corners) {
            vmask hit =
                both(open, likeliest_hits(course, &march, e.toward_x - e.left, e.toward_y - e.up));
            distance = pick(hit, distance_at(course, march.steps), distance);
            open = without(open, hit);
        }
        if (!query->r && any(equal(gap, splat(0)))) {
            vmask buried = is_solid(terrain, pixels_at(terrain, rows.x, rows.y));
            distance = pick(buried, splat(0), distance);
            open = without(open, buried);
        }
        store_distances(query, first + i, rows.live, distance);
        listed = put_marches(list, listed, open, &march);
    }
    list->count = listed;
}

/* Samples one ring. Returns where it hits, and leaves how far all of its samples are clear. */
INLINE vmask sample_ring(const struct course *course, const struct march *march, vf *clear)
{
    const struct terrain *terrain = &course->terrain;
    const vf radius = march->r + distance_at(course, march->steps);
    vi least = splat_i(INT32_MAX), solid = {0};
    for (int32_t k = 0; k < course->plan.samples; k++) {
        struct pixels at = pixels_at(terrain, march->x + radius * course->plan.cos[k],
                                     march->y + radius * course->plan.sin[k]);
        if (terrain->corners)
            least = min_i(least, corner_entry(terrain, at));
        else
            solid |= solid_bit(terrain, at);
    }
    *clear = terrain->corners ? entry_clearance(least) : splat(0);
    return terrain->corners ? is_zero(least) : is_odd(solid);
}

/* Takes every listed march one ring further. */
INLINE void advance(const struct course *course, struct marches *list, struct found *found)
{
    const size_t count = list->count;
    put_marches(list, count, first_lanes(LANES), &(struct march){0});
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        struct march march = {load(list->x + i), load(list->y + i), load(list->r + i),
                              load(list->steps + i), load_i(list->row + i)};
        vf clear;
        vmask live = first_lanes(count - i), hit = sample_ring(course, &march, &clear);
        add_found(found, both(live, hit), march.row, distance_at(course, march.steps));
        clear = max_f(clear - slack_of(course, &march), splat(0));
        march.steps += samples_within(clear, course->per_step);
        kept = put_marches(list, kept, both(without(live, hit), within_reach(course, march.steps)),
                           &march);
    }
    list->count = kept;
}

bool KERNEL(distance_march)(const struct query *arguments)
{
    const struct query query = *arguments;
    const struct course course = {terrain_of(query.mask, query.index), *query.plan,
                                  query.r ? 0.0f : 1.0f, 1 / query.plan->step};
    bool all_valid = true;
    struct marches list;
    struct found found;
    list.count = found.count = 0;
    for (size_t next = 0; next < query.count || list.count > 0;) {
        size_t room = (BATCH - list.count) / LANES * LANES;
        size_t count = query.count - next < room ? query.count - next : room;
        if (count > 0)
            start(&query, &course, next, count, &list, &all_valid);
        next += count;
        advance(&course, &list, &found);
        deliver(&found, query.distance, next);
    }
    return all_valid;
}
