/* Exact rays in a batch: a DDA with empty-space skipping, which jumps from one free square to the
 * next. Finished rays are compacted out of the vectors. Rays that creep along a wall, and the last
 * few of a batch, are finished on the mask (ray_sweep.h). */
#include "ray_start.h"
#include "ray_sweep.h"

/* Fills the list with the rays from row `*next` on, and returns its new count. */
INLINE size_t add_rays(enum ray_source source, const struct query *query,
                       const struct ray_tables *tables, struct list_column *list, size_t count,
                       size_t *next)
{
    struct aimed_rays aimed[BATCH / LANES];
    size_t vectors = 0;
    while (*next < query->count && vectors < (BATCH - count) / LANES) {
        aim_rays(source, query, &tables->terrain, *next, &aimed[vectors]);
        *next = next_rays(source, aimed[vectors++].place);
    }
    for (size_t k = 0; k < vectors; k++) {
        struct ray ray;
        const vmask open = start_rays(source, query, tables, &aimed[k], &ray);
        count = put_rows(list, count, open, &ray, sizeof ray);
    }
    return count;
}

/* The pixel that each listed ray has come to, and what the tables hold for it. */
struct ray_pixels {
    LIST(int32_t, x);
    LIST(int32_t, y);
    LIST(int32_t, looked_up);
    LIST(int32_t, word);
};

INLINE void find_pixels(const struct ray_tables *tables, const struct list_column *list,
                        size_t count, struct ray_pixels *pixels)
{
    LIST(int32_t, offsets);
    LIST(int32_t, word_offsets);
    for (size_t i = 0; i < count; i += LANES) {
        struct ray ray;
        get_rows(list, i, &ray, sizeof ray);
        const struct pixels at = pixel_reached(&tables->terrain, &ray);
        store_i(pixels->x + i, at.x);
        store_i(pixels->y + i, at.y);
        store_i(offsets + i, table_offset(tables, at.x, at.y));
        if (!tables->terrain.corners)
            store_i(word_offsets + i, mirrored_word_offset(&tables->terrain, at.x, at.y));
        if (tables->terrain.prefetches)
            prefetch_lanes(tables->table, table_offset(tables, at.x, at.y));
    }
    if (tables->squares)
        fetch_sized(pixels->looked_up, tables->squares, offsets, count, 1);
    else
        fetch(pixels->looked_up, tables->table, offsets, count);
    if (!tables->terrain.corners)
        fetch(pixels->word, tables->terrain.words, word_offsets, count);
}

INLINE struct square square_ahead(const struct ray_tables *tables, const struct ray_pixels *pixels,
                                  size_t i)
{
    return free_square(tables, load_i(pixels->x + i), load_i(pixels->y + i),
                       load_i(pixels->looked_up + i),
                       tables->terrain.corners ? splat_i(0) : load_i(pixels->word + i));
}

/* Takes each ray `jumps` jumps further, and returns how many rays remain. The list is compacted
 * only after the last jump; a ray that is done sooner stays where it is until then. */
INLINE size_t jump_rays(const struct ray_tables *tables, struct list_column *list, size_t count,
                        size_t jumps, struct found *found)
{
    struct ray_pixels pixels;
    struct ray ray = {{splat(0.5f), splat(1)}, .y = {splat(0.5f), splat(1)}};
    put_rows(list, count, first_lanes(LANES), &ray, sizeof ray);
    for (;;) {
        find_pixels(tables, list, count, &pixels);
        if (--jumps == 0)
            break;
        for (size_t i = 0; i < count; i += LANES) {
            get_rows(list, i, &ray, sizeof ray);
            const struct square square = square_ahead(tables, &pixels, i);
            const vf distance = leave_square(&ray, square);
            const vmask goes_on = without(less(distance, ray.end), square.solid);
            store_i(COLUMN_OF(struct ray, distance, list).lanes + i,
                    as_bits(pick(goes_on, distance, ray.distance)));
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        get_rows(list, i, &ray, sizeof ray);
        const struct square square = square_ahead(tables, &pixels, i);
        const vmask live = first_lanes(count - i);
        add_found(found, both(live, square.solid), ray.row, ray.distance + 0.0f);
        ray.distance = leave_square(&ray, square);
        kept = put_rows(list, kept, both(without(live, square.solid), less(ray.distance, ray.end)),
                        &ray, sizeof ray);
    }
    return kept;
}

/* Takes the first `due` rays off the list and follows each to its end on the mask, unless it comes
 * from too far away. Returns how many rays remain. */
static NOINLINE size_t KERNEL(sweep_rays)(const hm_mask *mask, struct list_column *list,
                                          size_t count, size_t due, struct found *found)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        struct ray ray;
        get_rows(list, i, &ray, sizeof ray);
        const vmask swept =
            both(first_lanes(due > i ? due - i : 0), both(can_sweep(ray.x), can_sweep(ray.y)));
        for (unsigned lanes = lane_bits(swept); lanes; lanes &= lanes - 1) {
            const int k = zeros_below(lanes);
            const float start = LANE(ray.distance, k), end = LANE(ray.end, k);
            const float stop = sweep_ray(mask, resume_sweep_axis(ray.x, k, start),
                                         resume_sweep_axis(ray.y, k, start), start, end);
            found->row[found->count] = (uint32_t)LANE(ray.row, k);
            found->distance[found->count] = stop;
            found->count += stop < end;
        }
        kept = put_rows(list, kept, without(first_lanes(count - i), swept), &ray, sizeof ray);
    }
    return kept;
}

/* How many rays at the list's front, which has the oldest, came before row `mark`. */
INLINE size_t rays_before(const struct list_column *list, size_t count, size_t mark, size_t next)
{
    size_t old = 0;
    while (old < count &&
           whole_row_number((uint32_t)COLUMN_OF(struct ray, row, list).lanes[old], next) < mark)
        old++;
    return old;
}

INLINE void trace_rays(enum ray_source source, const struct query *arguments)
{
    const struct query query = *arguments;
    const struct ray_tables tables = ray_tables_of(&query);
    const bool are_long =
        !query.index || source == FROM_SIGHT_LINES || query.plan->cap > LONG_REACH;
    const size_t jumps = LANES > 1 && are_long ? 2 : 1;
    LIST_OF(struct ray, list);
    struct found found;
    found.count = 0;
    for (size_t next = 0, count = 0, mark = 0, jumped = 0; next < query.count || count > 0;
         jumped += jumps) {
        while (next < query.count && count + LANES <= BATCH)
            count = add_rays(source, &query, &tables, list, count, &next);
        size_t due = next >= query.count && count <= SWEPT_RAYS ? count : 0;
        if (jumped % CREEPING_JUMPS == 0) {
            due = due > 0 ? due : rays_before(list, count, mark, next);
            mark = next;
        }
        if (due > 0)
            count = KERNEL(sweep_rays)(query.mask, list, count, due, &found);
        if (count > 0)
            count = jump_rays(&tables, list, count, jumps, &found);
        deliver_ray_answers(source, &query, &found, next);
    }
}

static NOINLINE void KERNEL(ray_batch)(const struct query *query)
{
    trace_rays(FROM_RAYS, query);
}

static NOINLINE void KERNEL(sight_batch)(const struct query *query)
{
    trace_rays(FROM_SIGHT_LINES, query);
    KERNEL(retrace_sight_lines)(query);
}

void KERNEL(ray_exact)(const struct query *query)
{
    if (query->count > SWEPT_RAYS || !KERNEL(few_rays)(query))
        KERNEL(ray_batch)(query);
    if (query->nx)
        KERNEL(find_faces)(query);
    KERNEL(retrace_rays)(query);
}

void KERNEL(sight_exact)(const struct query *query)
{
    if (query->count > SWEPT_RAYS || !KERNEL(few_sight_lines)(query))
        KERNEL(sight_batch)(query);
}

void KERNEL(trace_beams)(const struct query *query)
{
    trace_rays(FROM_SCANS, query);
}
