/* How far circles can move before they hit. In each round, every listed circle moves on by its
 * clearance a few times, which lets the cache misses overlap. Those that are then near a wall take
 * a leg, and new rows take the places of those that are done. */
#include "cast_batch.h"

#define STEPS_A_ROUND 3
/* With less clearance than this, a leg gets a circle further than steps do. */
#define NEAR_WALL 1.5f
/* So few rows, and the last few of a batch, are done sooner one by one. */
#define FEW_CASTS 6
#define LAST_CASTS 3

/* Answers 0 for the circles that hit already and the reach for the others, which it lists. */
static NOINLINE bool KERNEL(list_movers)(const struct query *query, size_t first, size_t count,
                                         struct movers *movers)
{
    struct query batch = some_casts(query, first, count);
    const vf reach = splat(batch.plan->reach);
    LIST(uint8_t, hit) = {0};
    batch.hit = hit;
    bool all_valid = KERNEL(circle_exact)(&batch);
    size_t listed = movers->count;
    for (size_t i = 0; i < count; i += LANES) {
        const struct rows rows = load_rays(&batch, i, &all_valid);
        const vmask moves = both(rows.live, is_zero(load_bytes(hit + i)));
        const vf length = sqrt_f(rows.dx * rows.dx + rows.dy * rows.dy);
        const vf mover[] = {rows.x, rows.y, rows.dx / length, rows.dy / length, rows.r, splat(0)};
        store_distances(&batch, i, rows.live, pick(moves, reach, splat(0)));
        for (int k = 0; k < MOVER_COLUMNS; k++)
            append(movers->column[k] + listed, moves, mover[k]);
        append_i(movers->row + listed, moves, row_numbers(first + i));
        listed += count_lanes(moves);
    }
    movers->count = listed;
    return all_valid;
}

INLINE vf mover_at(const struct movers *movers, size_t i, int start, int direction)
{
    return load(movers->column[start] + i) +
           load(movers->column[MOVER_CLEAR] + i) * load(movers->column[direction] + i);
}

/* Moves every circle on by its clearance, and marks those that had little. Returns whether any
 * other has further to go. */
INLINE bool step_movers(const struct terrain *terrain, struct movers *movers, float reach,
                        vmask *near_wall)
{
    const size_t count = movers->count;
    LIST(int32_t, offsets);
    LIST(int32_t, known);
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = mover_at(movers, i, MOVER_X, MOVER_UX);
        const vf y = mover_at(movers, i, MOVER_Y, MOVER_UY);
        put_look_ups(terrain, offsets + i, circle_offset(terrain, x, y));
    }
    fetch(known, clearance_table(terrain), offsets, count);
    vmask travels = first_lanes(0);
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = mover_at(movers, i, MOVER_X, MOVER_UX);
        const vf y = mover_at(movers, i, MOVER_Y, MOVER_UY);
        const vf r =
            roomy_radius(load(movers->column[MOVER_X] + i), load(movers->column[MOVER_Y] + i),
                         load(movers->column[MOVER_R] + i), reach);
        const vf room = clearance_around(terrain, x, y, r, load_i(known + i)) - r;
        const vf clear =
            min_f(load(movers->column[MOVER_CLEAR] + i) + max_f(room, splat(0)), splat(reach));
        const vmask open = less(clear, splat(reach));
        store(movers->column[MOVER_CLEAR] + i, clear);
        near_wall[i / LANES] = both(open, less(room, splat(NEAR_WALL)));
        travels = either(travels, without(open, near_wall[i / LANES]));
    }
    return any(travels);
}

/* Returns whether any circle is then near a wall. */
static NOINLINE bool KERNEL(approach_walls)(const struct query *query, struct movers *movers,
                                            vmask *near_wall)
{
    const float reach = query->plan->reach;
    for (int k = 0; k < MOVER_COLUMNS; k++)
        store(movers->column[k] + movers->count, splat(k == MOVER_CLEAR ? reach : 0));
    store_i(movers->row + movers->count, splat_i(0));
    const struct terrain terrain = terrain_for(query);
    for (int step = 0; step < STEPS_A_ROUND && step_movers(&terrain, movers, reach, near_wall);)
        step++;
    vmask near = first_lanes(0);
    for (size_t i = 0; i < movers->count; i += LANES)
        near = either(near, near_wall[i / LANES]);
    return any(near);
}

INLINE void drop_finished_movers(struct movers *movers, float reach)
{
    size_t kept = 0;
    for (size_t i = 0, count = movers->count; i < count; i += LANES) {
        const vmask open = less(load(movers->column[MOVER_CLEAR] + i), splat(reach));
        for (int k = 0; k < MOVER_COLUMNS; k++)
            append(movers->column[k] + kept, open, load(movers->column[k] + i));
        append_i(movers->row + kept, open, load_i(movers->row + i));
        kept += count_lanes(open);
    }
    movers->count = kept;
}

/* Circles that are too large for the index, and that the mask's blocks show to be in the open, are
 * done sooner without it. A sample of the rows from `first` on decides. */
INLINE bool suits_index(const struct query *query, size_t first)
{
    enum { SAMPLE = 16 };
    const struct terrain terrain = terrain_of(query->mask, NULL);
    size_t in_the_open = 0, sampled = 0;
    for (size_t i = first; i < first + SAMPLE && i < query->count; i += LANES) {
        const struct rows rows = load_rows(query, i, &(bool){true});
        const vmask large = both(rows.live, less(splat(LARGEST_ON_INDEX), rows.r));
        sampled += count_lanes(rows.live);
        if (any(large))
            in_the_open += count_lanes(
                both(large,
                     less(rows.r, block_clearance(&terrain, pixels_at(&terrain, rows.x, rows.y)))));
    }
    return in_the_open <= sampled / 4;
}

static NOINLINE bool KERNEL(cast_batch)(const struct query *arguments)
{
    struct query query = *arguments;
    bool all_valid = true;
    struct movers movers;
    movers.count = 0;
    for (size_t next = 0; next < query.count || movers.count > LAST_CASTS;) {
        const size_t room = (BATCH - movers.count) / LANES * LANES, left = query.count - next;
        const size_t count = left < room ? left : room;
        if (count > 0 && room >= BATCH / 4) {
            query.index = suits_index(&query, next) ? arguments->index : NULL;
            all_valid &= KERNEL(list_movers)(&query, next, count, &movers);
            next += count;
        }
        vmask near_wall[BATCH / LANES];
        if (KERNEL(approach_walls)(&query, &movers, near_wall))
            KERNEL(cast_legs)(&query, &movers, near_wall, next);
        drop_finished_movers(&movers, query.plan->reach);
    }
    for (size_t i = 0; i < movers.count; i++)
        KERNEL(cast_row)
    (&query, whole_row_number(movers.row[i], query.count), movers.column[MOVER_CLEAR][i]);
    return all_valid;
}

bool KERNEL(cast_exact)(const struct query *query)
{
    return query->count <= FEW_CASTS ? KERNEL(cast_singly)(query) : KERNEL(cast_batch)(query);
}
