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
    bool rings_in_index;   /* on a large mask, each sample there would be a cache miss */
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

INLINE vf by_direction(const struct course *course, const float *table, vi direction)
{
#ifdef HAS_LOOKUP32
    if (course->plan.samples < 32) {
        vu held[32 / LANES];
        memcpy(held, table, sizeof held);
        return from_bits((vi)lookup32(held, direction));
    }
#endif
    (void)course;
    return from_bits(gather(table, direction * 4));
}

/* A batch of new rows. */
struct starts {
    struct gaps gaps;
    LIST(float, r); /* NaN for an invalid row */
    LIST(float, steps);
    LIST(int32_t, likeliest); /* the index's entry for that sample of the first ring */
};

INLINE struct march march_from(const struct starts *starts, size_t i)
{
    vf r = load(starts->r + i);
    return (struct march){load(starts->gaps.x + i), load(starts->gaps.y + i),
                          .r = pick(equal(r, r), r, splat(0))};
}

INLINE vf first_ring(const struct course *course, const struct march *march, vf gap)
{
    return samples_within(gap - march->r - course->first - slack_of(course, march),
                          course->per_step);
}

/* Finds each first ring, and tries it toward the nearest wall, which settles most marches. */
INLINE void start_from_index(const struct course *course, struct starts *starts)
{
    const struct terrain *terrain = &course->terrain;
    struct gaps *gaps = &starts->gaps;
    struct corners corners;
    LIST(int32_t, directions);
    LIST(int32_t, offsets);
    fetch_corners(terrain, gaps, &corners);
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const struct march march = march_from(starts, i);
        const struct estimate e = estimate_gap(terrain, gaps, &corners, i);
        vf lower = max_f(e.lower - estimate_slack(&e), splat(0));
        lower = pick(is_inside(terrain, march.x, march.y), lower, splat(0));
        store(gaps->squared + i, lower);
        store(starts->steps + i, first_ring(course, &march, sqrt_f(lower)));
        store_i(directions + i,
                direction_toward(e.toward_x - e.left, e.toward_y - e.up, course->plan.samples));
    }
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const struct march march = march_from(starts, i);
        const vi direction = load_i(directions + i);
        vf radius = march.r + distance_at(course, load(starts->steps + i));
        struct pixels at =
            pixels_at(terrain, march.x + radius * by_direction(course, course->plan.cos, direction),
                      march.y + radius * by_direction(course, course->plan.sin, direction));
        store_i(offsets + i, corner_offset(terrain, at));
    }
    fetch(starts->likeliest, terrain->corners, offsets, gaps->count);
}

INLINE void start_from_mask(const hm_mask *mask, const struct course *course, struct starts *starts)
{
    struct gaps *gaps = &starts->gaps;
    KERNEL(gaps)(mask, NULL, gaps);
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const struct march march = march_from(starts, i);
        vf gap = min_f(sqrt_f(load(gaps->squared + i)), load(gaps->limit + i));
        store(starts->steps + i, first_ring(course, &march, gap));
        store_i(starts->likeliest + i, splat_i(1));
    }
}

/* Puts the next `count` rows on the list, but for those that are settled at once. */
INLINE void start(const struct query *query, const struct course *course, size_t first,
                  size_t count, struct marches *list, bool *all_valid)
{
    const struct terrain *terrain = &course->terrain;
    struct starts starts;
    starts.gaps.count = count;
    for (size_t i = 0; i < count; i += LANES) {
        struct rows rows = load_rows(query, first + i, all_valid);
        store(starts.gaps.x + i, rows.x);
        store(starts.gaps.y + i, rows.y);
        store(starts.gaps.limit + i, rows.r + course->plan.reach + 1.0f);
        store(starts.r + i, pick(rows.live, rows.r, splat(NAN)));
    }
    if (terrain->corners)
        start_from_index(course, &starts);
    else
        start_from_mask(query->mask, course, &starts);

    size_t listed = list->count;
    for (size_t i = 0; i < count; i += LANES) {
        struct march march = march_from(&starts, i);
        march.steps = load(starts.steps + i);
        march.row = row_numbers(first + i);
        const vmask live = equal(load(starts.r + i), march.r);
        vmask open = both(live, within_reach(course, march.steps));
        vmask hit = both(open, is_zero(load_i(starts.likeliest + i) & 0xffff));
        vf distance = pick(hit, distance_at(course, march.steps), splat(course->plan.reach));
        if (!query->r && any(equal(load(starts.gaps.squared + i), splat(0)))) {
            vmask buried = is_solid(terrain, pixels_at(terrain, march.x, march.y));
            distance = pick(buried, splat(0), distance);
            hit = either(hit, buried);
        }
        store_distances(query, first + i, live, distance);
        listed = put_marches(list, listed, without(open, hit), &march);
    }
    list->count = listed;
}

INLINE struct march get_marches(const struct marches *list, size_t i)
{
    return (struct march){load(list->x + i), load(list->y + i), load(list->r + i),
                          load(list->steps + i), load_i(list->row + i)};
}

/* Samples the ring that each listed march has reached. `least` is 0 where it hits. In the index,
 * it is the least entry that the samples met. */
INLINE void sample_rings(const struct course *course, const struct marches *list, int32_t *least,
                         bool indexed)
{
    const struct terrain *terrain = &course->terrain;
    const size_t count = list->count;
    LIST(float, radii);
    LIST(int32_t, offsets);
    LIST(int32_t, bits);
    LIST(int32_t, words);
    for (size_t i = 0; i < count; i += LANES) {
        store(radii + i, load(list->r + i) + distance_at(course, load(list->steps + i)));
        store_i(least + i, splat_i(indexed ? UINT16_MAX : 1));
    }
    for (int32_t k = 0; k < course->plan.samples; k++) {
        const float cos = course->plan.cos[k], sin = course->plan.sin[k];
        for (size_t i = 0; i < count; i += LANES) {
            vf radius = load(radii + i);
            struct pixels at = pixels_at(terrain, load(list->x + i) + radius * cos,
                                         load(list->y + i) + radius * sin);
            store_i(offsets + i, indexed ? corner_offset(terrain, at) : word_offset(terrain, at));
            if (!indexed)
                store_i(bits + i, at.x & 31);
        }
        fetch(words, indexed ? (const void *)terrain->corners : terrain->words, offsets, count);
        for (size_t i = 0; i < count; i += LANES) {
            vi entry =
                indexed ? load_i(words + i) & 0xffff : ~(load_i(words + i) >> load_i(bits + i)) & 1;
            store_i(least + i, min_i(load_i(least + i), entry));
        }
    }
}

/* Takes every listed march one ring further. */
INLINE void advance(const struct course *course, struct marches *list, struct found *found)
{
    const size_t count = list->count;
    LIST(int32_t, least);
    put_marches(list, count, first_lanes(LANES), &(struct march){0});
    if (course->rings_in_index)
        sample_rings(course, list, least, true);
    else
        sample_rings(course, list, least, false);
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        struct march march = get_marches(list, i);
        const vmask live = first_lanes(count - i), hit = is_zero(load_i(least + i));
        add_found(found, both(live, hit), march.row, distance_at(course, march.steps));
        vf clear = entry_clearance(load_i(least + i)) - slack_of(course, &march);
        march.steps += samples_within(max_f(clear, splat(0)), course->per_step);
        kept = put_marches(list, kept, both(without(live, hit), within_reach(course, march.steps)),
                           &march);
    }
    list->count = kept;
}

bool KERNEL(distance_march)(const struct query *arguments)
{
    const struct query query = *arguments;
    const struct course course = {terrain_of(query.mask, query.index), *query.plan,
                                  query.index && !mask_is_large(query.mask), query.r ? 0.0f : 1.0f,
                                  1 / query.plan->step};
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
        if (list.count > 0)
            advance(&course, &list, &found);
        deliver(&found, query.distance, next);
    }
    return all_valid;
}
