/* Wall distance by ray marching in every direction. The answer is the least over all directions, so
 * the search goes ring by ring outward and stops at the first that hits. It starts at the gap,
 * since nothing nearer can hit, and skips the rings that the clearance around the last one shows to
 * be free. */
#include "march.h"

#include "gap.h"
#include "list.h"
#include "plan.h"

struct march {
    vf x, y, r, steps;
    vi row;
};

/* What stays the same for a whole call. */
struct march_context {
    struct terrain terrain;
    hm_plan plan;
    bool rings_in_index;   /* false where each sample would be a cache miss */
    float first, per_step; /* the distance of the first sample, and 1 / step */
};

INLINE vf distance_at(const struct march_context *context, vf steps)
{
    return context->first + steps * context->plan.step;
}

INLINE vmask within_reach(const struct march_context *context, vf steps)
{
    return less(distance_at(context, steps), splat(context->plan.reach));
}

INLINE vf slack_of(const struct march_context *context, const struct march *march)
{
    return 2.0f * rounding_slack(march->x, march->y, march->r + context->plan.reach);
}

/* The direction nearest to (x, y), approximately: a wrong one only costs time. */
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

/* A batch of new rows. */
struct new_marches {
    struct gaps gaps;
    LIST(float, r); /* NaN for an invalid row */
    LIST(float, steps);
    LIST(int32_t, direction);   /* toward the nearest wall */
    LIST(int32_t, toward_wall); /* odd if the first ring is solid in that direction */
};

INLINE struct march march_from(const struct new_marches *fresh, size_t i)
{
    vf r = load(fresh->r + i);
    return (struct march){load(fresh->gaps.x + i), load(fresh->gaps.y + i),
                          .r = pick(equal(r, r), r, splat(0))};
}

/* Finds the first rings from lower bounds on the gaps, and returns their radii. */
INLINE vf place_first_rings(const struct march_context *context, struct new_marches *fresh,
                            size_t i)
{
    const struct march march = march_from(fresh, i);
    const vf gap = min_f(sqrt_f(load(fresh->gaps.squared + i)), load(fresh->gaps.limit + i));
    const vf clear = gap - march.r - context->first - slack_of(context, &march);
    store(fresh->steps + i, samples_within(clear, context->per_step));
    return march.r + distance_at(context, load(fresh->steps + i));
}

/* The index's corners do not know a gap that is beyond their range or off the mask. This finds
 * those of the listed rows. */
static NOINLINE void KERNEL(find_far_gaps)(const struct query *query, struct gaps *all,
                                           const int32_t *rows, size_t count)
{
    struct gaps far;
    select_gaps(all, rows, count, &far);
    KERNEL(gaps)(query->mask, query->index, &far, FIND_GAPS);
    for (size_t i = 0; i < count; i++)
        all->squared[rows[i]] = far.squared[i];
}

/* Tries each first ring toward the nearest wall, which settles most marches. */
INLINE void sample_toward_walls(const struct march_context *context, struct new_marches *fresh)
{
    const struct terrain *terrain = &context->terrain;
    const size_t count = fresh->gaps.count;
    LIST(int32_t, offsets);
    LIST(int32_t, bits);
    for (size_t i = 0; i < count; i += LANES) {
        const struct march march = march_from(fresh, i);
        const vi direction = load_i(fresh->direction + i) * (int32_t)sizeof(float);
        const vf radius = place_first_rings(context, fresh, i);
        const struct pixels at =
            pixels_at(terrain, march.x + radius * from_bits(gather(context->plan.cos, direction)),
                      march.y + radius * from_bits(gather(context->plan.sin, direction)));
        store_i(offsets + i, word_offset(terrain, at));
        store_i(bits + i, at.x & 31);
    }
    fetch(fresh->toward_wall, terrain->words, offsets, count);
    for (size_t i = 0; i < count; i += LANES)
        store_i(fresh->toward_wall + i, load_i(fresh->toward_wall + i) >> load_i(bits + i));
}

/* Finds a lower bound on each squared gap, and the direction of the nearest wall. */
INLINE void estimate_from_index(const struct query *query, const struct march_context *context,
                                struct new_marches *fresh)
{
    const struct terrain *terrain = &context->terrain;
    struct gaps *gaps = &fresh->gaps;
    struct corners corners;
    LIST(int32_t, far_rows);
    size_t far_count = 0;
    const vf long_march = splat(context->rings_in_index ? LONG_INDEXED_MARCH : LONG_MARCH);
    fetch_corners(terrain, gaps, &corners);
    for (size_t i = 0; i < gaps->count; i += LANES) {
        const struct estimate e = estimate_gap(terrain, gaps, &corners, i);
        const vf lower = max_f(e.lower - estimate_slack(&e), splat(0));
        const vmask inside = is_inside(terrain, load(gaps->x + i), load(gaps->y + i));
        const vmask in_range = both(inside, less(e.corner, splat(INDEX_FAR)));
        const vmask is_long =
            both(first_lanes(gaps->count - i), less(long_march, load(gaps->limit + i)));
        if (RARELY(any(without(is_long, in_range))))
            far_count = list_lanes(far_rows, far_count, without(is_long, in_range), i);
        store(gaps->squared + i, pick(inside, lower, splat(0)));
        store_i(fresh->direction + i,
                direction_toward(e.toward_x - e.left, e.toward_y - e.up, context->plan.samples));
    }
    if (far_count > 0)
        KERNEL(find_far_gaps)(query, gaps, far_rows, far_count);
}

/* Starts the next `count` rows, and lists those that their first sample does not answer. Returns
 * the list's new count. */
INLINE size_t start_marches(const struct query *query, const struct march_context *context,
                            size_t first, size_t count, struct list_column *list, size_t listed)
{
    const struct terrain *terrain = &context->terrain;
    struct new_marches fresh;
    fresh.gaps.count = count;
    for (size_t i = 0; i < count; i += LANES) {
        struct rows rows = load_rows(query, first + i);
        store(fresh.gaps.x + i, rows.x);
        store(fresh.gaps.y + i, rows.y);
        store(fresh.gaps.limit + i, rows.r + context->plan.reach + 1.0f);
        store(fresh.r + i, pick(rows.live, rows.r, splat(NAN)));
    }
    if (terrain->corners) {
        estimate_from_index(query, context, &fresh);
        sample_toward_walls(context, &fresh);
    } else {
        KERNEL(gaps)(query->mask, NULL, &fresh.gaps, FIND_GAPS);
        for (size_t i = 0; i < count; i += LANES) {
            place_first_rings(context, &fresh, i);
            store_i(fresh.toward_wall + i, splat_i(0));
        }
    }

    for (size_t i = 0; i < count; i += LANES) {
        struct march march = march_from(&fresh, i);
        march.steps = load(fresh.steps + i);
        march.row = row_numbers(first + i);
        const vmask live = equal(load(fresh.r + i), march.r);
        vmask open = both(live, within_reach(context, march.steps));
        vmask hit = both(open, is_odd(load_i(fresh.toward_wall + i)));
        vf distance = pick(hit, distance_at(context, march.steps), splat(context->plan.reach));
        if (!query->r && any(equal(load(fresh.gaps.squared + i), splat(0)))) {
            vmask buried = is_solid(terrain, pixels_at(terrain, march.x, march.y));
            distance = pick(buried, splat(0), distance);
            hit = either(hit, buried);
        }
        store_distances(query, first + i, live, distance);
        listed = put_rows(list, listed, without(open, hit), &march, sizeof march);
    }
    return listed;
}

/* Samples the ring that each listed march has reached. `least` is 0 where it hits. In the index,
 * it is the least entry that the samples met. */
INLINE void sample_rings(const struct march_context *context, const struct list_column *list,
                         size_t count, int32_t *least, bool indexed)
{
    const struct terrain *terrain = &context->terrain;
    LIST(float, radii);
    LIST(int32_t, offsets);
    LIST(int32_t, bits);
    LIST(int32_t, words);
    struct march march;
    for (size_t i = 0; i < count; i += LANES) {
        get_rows(list, i, &march, sizeof march);
        store(radii + i, march.r + distance_at(context, march.steps));
        store_i(least + i, splat_i(indexed ? UINT16_MAX : 1));
    }
    for (int32_t k = 0; k < context->plan.samples; k++) {
        const float cos = context->plan.cos[k], sin = context->plan.sin[k];
        for (size_t i = 0; i < count; i += LANES) {
            get_rows(list, i, &march, sizeof march);
            vf radius = load(radii + i);
            struct pixels at = pixels_at(terrain, march.x + radius * cos, march.y + radius * sin);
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

/* Takes every listed march one ring further. Returns how many remain. */
INLINE size_t advance_marches(const struct march_context *context, struct list_column *list,
                              size_t count, struct found *found)
{
    LIST(int32_t, least);
    put_rows(list, count, first_lanes(LANES), &(struct march){0}, sizeof(struct march));
    if (context->rings_in_index)
        sample_rings(context, list, count, least, true);
    else
        sample_rings(context, list, count, least, false);
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        struct march march;
        get_rows(list, i, &march, sizeof march);
        const vmask live = first_lanes(count - i), hit = is_zero(load_i(least + i));
        add_found(found, both(live, hit), march.row, distance_at(context, march.steps));
        vf clear = entry_clearance(load_i(least + i)) - slack_of(context, &march);
        march.steps += samples_within(max_f(clear, splat(0)), context->per_step);
        kept = put_rows(list, kept, both(without(live, hit), within_reach(context, march.steps)),
                        &march, sizeof march);
    }
    return kept;
}

void KERNEL(distance_march)(const struct query *arguments)
{
    const struct query query = *arguments;
    const struct march_context context = {terrain_of(query.mask, query.index), *query.plan,
                                          query.index && !may_miss_cache(&query),
                                          query.r ? 0.0f : 1.0f, 1 / query.plan->step};
    LIST_OF(struct march, list);
    struct found found;
    found.count = 0;
    for (size_t next = 0, listed = 0; next < query.count || listed > 0;) {
        size_t room = (BATCH - listed) / LANES * LANES;
        size_t count = query.count - next < room ? query.count - next : room;
        if (count > 0)
            listed = start_marches(&query, &context, next, count, list, listed);
        next += count;
        if (listed > 0)
            listed = advance_marches(&context, list, listed, &found);
        deliver(&found, query.distance, next);
    }
}
