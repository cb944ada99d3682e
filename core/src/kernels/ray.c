/* Traces exact rays, by jumping from one free square to the next. Rays that creep, and the last
 * few of a batch, are swept through the mask instead. */
#include "ray_rows.h"
#include "ray_sweep.h"

/* A little under the side of a square with a diagonal of 1. */
#define PER_DIAGONAL 0.707f

/* A ray that has made this many jumps, or up to twice as many, is creeping along a wall. */
#define PATIENCE 32
/* With the index, most rays of a shorter reach are done in a jump or two. */
#define LONG_REACH 128
/* Rays stray all over the squares, so those outgrow a core's cache at this many pixels. */
#define CACHED_SQUARES (1 << 19)
/* A ray reads about four times as many cache lines as a circle. */
#define CACHED_RAYS (CACHED_ROWS / 4)
/* A round for so few rays is mostly a wait. */
#define LAST_RAYS (LANES > 1 ? 4 : 1)

struct ray {
    struct ray_axis x, y;
    vf distance; /* of the next pixel to look at */
    vf end;      /* where it leaves all solid pixels behind, or its reach */
    vi row;
};

struct rays {
    LIST(float, x);
    LIST(float, x_pace);
    LIST(float, y);
    LIST(float, y_pace);
    LIST(float, distance);
    LIST(float, end);
    LIST(uint32_t, row);
};

struct ray_tables {
    struct terrain terrain;
    const uint8_t *squares;
    const void *table; /* the best that there is: squares, corners or blocks */
    hm_box box;        /* beyond it, every pixel is like the outside */
    bool walled, prefetches;
};

INLINE size_t put_rays(struct rays *list, size_t count, vmask lanes, const struct ray *ray)
{
    append(list->x + count, lanes, ray->x.origin);
    append(list->x_pace + count, lanes, ray->x.pace);
    append(list->y + count, lanes, ray->y.origin);
    append(list->y_pace + count, lanes, ray->y.pace);
    append(list->distance + count, lanes, ray->distance);
    append(list->end + count, lanes, ray->end);
    append_i(list->row + count, lanes, ray->row);
    return count + count_lanes(lanes);
}

INLINE struct ray get_rays(const struct rays *list, size_t i)
{
    return (struct ray){{load(list->x + i), load(list->x_pace + i)},
                        {load(list->y + i), load(list->y_pace + i)},
                        load(list->distance + i),
                        load(list->end + i),
                        load_i(list->row + i)};
}

/* Where to look up each mirrored pixel. The pixels lie within the mask, so the sign of one says
 * whether it is mirrored. */
INLINE vi table_offset(const struct ray_tables *tables, vi x, vi y)
{
    const struct terrain *terrain = &tables->terrain;
    struct pixels at = {x ^ x >> 31, y ^ y >> 31};
    if (!tables->squares)
        return clearance_offset(terrain, at);
    vi plane = (x >> 31 & terrain->height) + (y >> 31 & 2 * terrain->height);
    return (plane + at.y) * terrain->width + at.x;
}

INLINE vi mirrored_word_offset(const struct terrain *terrain, vi x, vi y)
{
    return word_offset(terrain, (struct pixels){x ^ x >> 31, y ^ y >> 31});
}

/* On the mask alone: to the far corner of a free block, and beyond that by its clearance. */
INLINE vi square_in_blocks(vi x, vi y, vi block, vi word)
{
    vi in_block = BLOCK - max_i(x & (BLOCK - 1), y & (BLOCK - 1));
    vi side = in_block + floor_i(clearance_of(block) * PER_DIAGONAL);
    vi own = ~(word >> ((x ^ x >> 31) & 31)) & 1;
    return pick_i(is_zero(block & 0xff), own, side);
}

/* The side of a free square that runs forward from each mirrored pixel; 0 if that is solid.
 * Only the blocks need its `word` of the mask. */
INLINE vi free_square(const struct ray_tables *tables, vi x, vi y, vi looked_up, vi word)
{
    if (tables->squares)
        return looked_up & 0xff;
    if (tables->terrain.corners) {
        vi entry = looked_up & 0xffff;
        return max_i(floor_i(sqrt_f(squared_gap_of(entry)) * PER_DIAGONAL),
                     min_i(entry, splat_i(1)));
    }
    return square_in_blocks(x, y, looked_up, word);
}

INLINE vf leave_square(const struct ray *ray, vi x, vi y, vi side)
{
    return min_f(crossing(ray->x, x + side), crossing(ray->y, y + side));
}

/* One axis of a new ray, and where it is between `low` and `high` on that axis. */
struct axis_entry {
    struct ray_axis axis;
    vi pixel;
    vf enter, leave; /* -1 if it has entered or left already */
};

INLINE struct axis_entry enter_axis(vf origin, vf direction, vf length, int32_t low, int32_t high)
{
    vmask mirrored = less(direction, splat(0));
    const struct ray_axis axis = ray_axis_of(origin, direction, length);
    const vi pixel = first_pixel(origin, direction);
    vi first_line = pick_i(mirrored, splat_i(-high), splat_i(low));
    vi last_line = pick_i(mirrored, splat_i(-low), splat_i(high));
    return (struct axis_entry){
        axis, pixel, pick(less_i(pixel, first_line), crossing(axis, first_line), splat(-1)),
        pick(less_i(pixel, last_line), crossing(axis, last_line), splat(-1))};
}

/* How far a ray goes to get from `origin` to `end` on one axis; infinite if it hardly moves on that
 * axis. It rounds as `crossing` does, so a line that ends on a wall's face does not enter it. */
INLINE vf distance_along(struct ray_axis axis, vf origin, vf end)
{
    return pick(less(axis.pace, splat(SLOWEST_PACE)), abs_f(end - origin) * axis.pace,
                splat(INFINITY));
}

/* Stores the answer that each ray has if it meets no solid pixel within the box. Returns the rays
 * that might meet one, and so must be traced. */
INLINE vmask start_rays(enum ray_source source, const struct query *query,
                        const struct ray_tables *tables, size_t first, struct ray *ray,
                        bool *all_valid)
{
    struct ray_rows rays = load_ray_rows(source, query, &tables->terrain, first, all_valid);
    const struct rows rows = rays.rows;
    const vf length = rays.length;
    struct axis_entry x =
        enter_axis(rows.x, rows.dx, length, tables->box.x, box_right(tables->box));
    struct axis_entry y =
        enter_axis(rows.y, rows.dy, length, tables->box.y, box_bottom(tables->box));
    if (source == FROM_SIGHT_LINES)
        rays.reach = min_f(distance_along(x.axis, rows.x, rays.far_x),
                           distance_along(y.axis, rows.y, rays.far_y));
    vf enter = max_f(x.enter, y.enter), end = min_f(min_f(x.leave, y.leave), rays.reach);
    vmask inside = both(less(enter, splat(0)), at_most(splat(0), end));

    *ray = (struct ray){x.axis, y.axis, enter, end, row_numbers(first)};
    /* A ray that starts within a pixel can leave that to its first jump, whose look-up overlaps
     * with others. One on a grid line cannot, and a scan's beams share their pixel anyway. */
    const vmask on_line =
        either(equal(to_float(floor_i(rows.x)), rows.x), equal(to_float(floor_i(rows.y)), rows.y));
    vmask buried = first_lanes(0);
    ray->distance = pick(inside, splat(0), enter);
    if (source == FROM_SCANS || any(on_line)) {
        vi column = pick_i(inside, x.pixel, splat_i(0)), row = pick_i(inside, y.pixel, splat_i(0));
        const struct terrain *terrain = &tables->terrain;
        const vi word = terrain->corners
                            ? splat_i(0)
                            : gather(terrain->words, mirrored_word_offset(terrain, column, row));
        const vi side = free_square(tables, column, row,
                                    gather(tables->table, table_offset(tables, column, row)), word);
        ray->distance = pick(inside, leave_square(ray, x.pixel, y.pixel, side), enter);
        buried = both(inside, is_zero(side));
    }
    if (tables->walled)
        buried = either(buried, without(rows.live, inside));
    store_ray_answers(source, query, first, &rays,
                      pick(buried, splat(0), tables->walled ? end + 0.0f : rays.reach));
    if (source == FROM_SIGHT_LINES)
        buried = either(buried, rays.blocked);
    return both(without(rows.live, buried), less(ray->distance, end));
}

/* For rays that enter their pixel through its corner: whether both pixels beside that are solid. */
INLINE vmask is_pinched(const struct terrain *terrain, vi x, vi y)
{
    vi flip_x = x >> 31, flip_y = y >> 31;
    return both(is_solid(terrain, (struct pixels){(x - 1) ^ flip_x, y ^ flip_y}),
                is_solid(terrain, (struct pixels){x ^ flip_x, (y - 1) ^ flip_y}));
}

/* The pixel that each listed ray has come to, and what the tables hold for it. */
struct ray_pixels {
    LIST(int32_t, x);
    LIST(int32_t, y);
    LIST(int32_t, offset);
    LIST(int32_t, looked_up);
    LIST(int32_t, word_offset);
    LIST(int32_t, word);
    vmask on_corner[BATCH / LANES];
};

/* Looks up one more vector of the pixels, and returns how many are then `fetched`. */
INLINE size_t fetch_more(const struct ray_tables *tables, struct ray_pixels *pixels, size_t fetched,
                         size_t count)
{
    if (fetched >= count)
        return fetched;
    fetch(pixels->looked_up + fetched, tables->table, pixels->offset + fetched, LANES);
    if (!tables->terrain.corners)
        fetch(pixels->word + fetched, tables->terrain.words, pixels->word_offset + fetched, LANES);
    return fetched + LANES;
}

/* Returns how many of the pixels it has looked up, and leaves the rest to the jumps' loop. Look-ups
 * that miss the cache are quicker in a pass of their own. */
INLINE size_t find_pixels(const struct ray_tables *tables, const struct rays *list, size_t count,
                          struct ray_pixels *pixels)
{
    size_t fetched = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const struct ray ray = get_rays(list, i);
        vmask on_column_line, on_row_line;
        vi x = pixel_at(ray.x, ray.distance, &on_column_line);
        vi y = pixel_at(ray.y, ray.distance, &on_row_line);
        store_i(pixels->x + i, x);
        store_i(pixels->y + i, y);
        store_i(pixels->offset + i, table_offset(tables, x, y));
        if (!tables->terrain.corners)
            store_i(pixels->word_offset + i, mirrored_word_offset(&tables->terrain, x, y));
        pixels->on_corner[i / LANES] = both(on_column_line, on_row_line);
        if (tables->prefetches)
            prefetch_lanes(tables->table, table_offset(tables, x, y));
        else if (LANES > 1 && i >= FETCH_LEAD / 2)
            fetched = fetch_more(tables, pixels, fetched, count);
    }
    while (fetched < count && (fetched < FETCH_LEAD || tables->prefetches))
        fetched = fetch_more(tables, pixels, fetched, count);
    return fetched;
}

struct jump {
    vmask stops; /* at its pixel */
    vf distance; /* that it gets to otherwise */
};

INLINE struct jump jump_from(const struct ray_tables *tables, const struct ray *ray,
                             const struct ray_pixels *pixels, size_t i)
{
    const vi x = load_i(pixels->x + i), y = load_i(pixels->y + i);
    const vi side = free_square(tables, x, y, load_i(pixels->looked_up + i),
                                tables->terrain.corners ? splat_i(0) : load_i(pixels->word + i));
    const vmask on_corner = pixels->on_corner[i / LANES];
    vmask stops = is_zero(side);
    if (any(on_corner))
        stops = either(stops, both(on_corner, is_pinched(&tables->terrain, x, y)));
    return (struct jump){stops, leave_square(ray, x, y, side)};
}

/* Takes each ray `jumps` jumps further, and returns how many rays remain. One that is done
 * before the last jump waits where it is, which costs less than closing up the list each time. */
INLINE size_t jump_rays(const struct ray_tables *tables, struct rays *list, size_t count,
                        size_t jumps, struct found *found)
{
    struct ray_pixels pixels;
    put_rays(list, count, first_lanes(LANES),
             &(struct ray){{splat(0.5f), splat(1)}, .y = {splat(0.5f), splat(1)}});
    size_t fetched;
    for (;;) {
        fetched = find_pixels(tables, list, count, &pixels);
        if (--jumps == 0)
            break;
        for (size_t i = 0; i < count; i += LANES) {
            fetched = fetch_more(tables, &pixels, fetched, count);
            const struct ray ray = get_rays(list, i);
            const struct jump jump = jump_from(tables, &ray, &pixels, i);
            const vmask goes_on = without(less(jump.distance, ray.end), jump.stops);
            store(list->distance + i, pick(goes_on, jump.distance, ray.distance));
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        fetched = fetch_more(tables, &pixels, fetched, count);
        struct ray ray = get_rays(list, i);
        const struct jump jump = jump_from(tables, &ray, &pixels, i);
        const vmask live = first_lanes(count - i);
        add_found(found, both(live, jump.stops), ray.row, ray.distance + 0.0f);
        ray.distance = jump.distance;
        kept = put_rays(list, kept, both(without(live, jump.stops), less(ray.distance, ray.end)),
                        &ray);
    }
    return kept;
}

/* Takes the first `due` rays off the list and follows each to its end on the mask, unless it comes
 * from too far away. Returns how many rays remain. */
static NOINLINE size_t KERNEL(sweep_rays)(const hm_mask *mask, struct rays *list, size_t count,
                                          size_t due, struct found *found)
{
    for (size_t i = 0; i < due; i++) {
        if (!can_sweep_from(list->x[i]) || !can_sweep_from(list->y[i]))
            continue;
        const float start = list->distance[i];
        const float stop =
            sweep_ray(mask, resume_sweep_axis(list->x[i], list->x_pace[i], start),
                      resume_sweep_axis(list->y[i], list->y_pace[i], start), start, list->end[i]);
        found->row[found->count] = list->row[i];
        found->distance[found->count] = stop;
        found->count += stop < list->end[i];
        list->end[i] = 0;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const struct ray ray = get_rays(list, i);
        kept =
            put_rays(list, kept, both(first_lanes(count - i), less(ray.distance, ray.end)), &ray);
    }
    return kept;
}

/* How many rays at the list's front, which has the oldest, came before row `mark`. */
INLINE size_t rays_before(const struct rays *list, size_t count, size_t mark, size_t next)
{
    size_t old = 0;
    while (old < count && whole_row_number(list->row[old], next) < mark)
        old++;
    return old;
}

INLINE struct ray_tables ray_tables_of(const struct query *query)
{
    const hm_mask *mask = query->mask;
    struct ray_tables tables = {
        .terrain = terrain_for(query),
        .squares = query->index ? query->index->squares : NULL,
        .box = mask->outside ? mask_area(mask) : mask->bounds,
        .walled = mask->outside != 0,
    };
    tables.table = tables.squares ? tables.squares : clearance_table(&tables.terrain);
    tables.prefetches =
        tables.squares ? mask->width * mask->height > CACHED_SQUARES && query->count >= CACHED_RAYS
                       : tables.terrain.prefetches;
    return tables;
}

INLINE bool trace_rays(enum ray_source source, const struct query *arguments)
{
    const struct query query = *arguments;
    const struct ray_tables tables = ray_tables_of(&query);
    const bool are_long =
        !query.index || source == FROM_SIGHT_LINES || query.plan->reach > LONG_REACH;
    const size_t jumps = LANES > 1 && are_long ? 2 : 1;
    bool all_valid = true;
    struct rays list;
    struct found found;
    found.count = 0;
    for (size_t next = 0, count = 0, mark = 0, jumped = 0; next < query.count || count > 0;
         jumped += jumps) {
        for (; next < query.count && count + LANES <= BATCH;
             next = next_rays(source, &query, next)) {
            struct ray ray;
            vmask open = start_rays(source, &query, &tables, next, &ray, &all_valid);
            count = put_rays(&list, count, open, &ray);
        }
        size_t due = next >= query.count && count <= LAST_RAYS ? count : 0;
        if (jumped % PATIENCE == 0) {
            due = due > 0 ? due : rays_before(&list, count, mark, next);
            mark = next;
        }
        if (due > 0)
            count = KERNEL(sweep_rays)(query.mask, &list, count, due, &found);
        /* Twice the same call, so that the loops for squares have no tests of the table. */
        if (count > 0 && tables.squares && tables.terrain.corners)
            /* NOLINTNEXTLINE(bugprone-branch-clone) */
            count = jump_rays(&tables, &list, count, jumps, &found);
        else if (count > 0)
            count = jump_rays(&tables, &list, count, jumps, &found);
        deliver_ray_answers(source, &query, &found, next);
    }
    return all_valid;
}

static NOINLINE bool KERNEL(ray_batch)(const struct query *query)
{
    return trace_rays(FROM_RAYS, query);
}

static NOINLINE bool KERNEL(sight_batch)(const struct query *query)
{
    return trace_rays(FROM_SIGHT_LINES, query);
}

bool KERNEL(ray_exact)(const struct query *query)
{
    return KERNEL(few_rays)(query) || KERNEL(ray_batch)(query);
}

bool KERNEL(sight_exact)(const struct query *query)
{
    return KERNEL(few_sight_lines)(query) || KERNEL(sight_batch)(query);
}

bool KERNEL(trace_beams)(const struct query *query)
{
    return trace_rays(FROM_SCANS, query);
}
