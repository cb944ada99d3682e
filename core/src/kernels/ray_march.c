/* Ray marching with a fixed step. Samples that the clearance shows to be free are skipped, as in
 * sphere tracing. */
#include "march.h"
#include "ray_rows.h"

struct marching_ray {
    vf x, y, ux, uy, steps;
    vi row;
    vf reach;
};

/* How much of a ray is listed. Only lines of sight have a reach each. */
INLINE size_t listed_size(enum ray_source source)
{
    return source == FROM_SIGHT_LINES ? sizeof(struct marching_ray)
                                      : offsetof(struct marching_ray, reach);
}

INLINE struct marching_ray get_marching_rays(enum ray_source source, const hm_plan *plan,
                                             const struct list_column *list, size_t i)
{
    struct marching_ray ray = {.reach = splat(plan->reach)};
    get_rows(list, i, &ray, listed_size(source));
    return ray;
}

struct sample {
    struct pixels at;
    vf beyond; /* how far it is from the mask, at least */
};

INLINE struct sample sample_of(const struct terrain *terrain, const struct marching_ray *ray,
                               float step)
{
    vf x = ray->x + ray->steps * step * ray->ux, y = ray->y + ray->steps * step * ray->uy;
    struct pixels at = pixels_at(terrain, x, y);
    return (struct sample){at, beyond_mask(x, y, at)};
}

/* Takes each listed ray's next sample. Returns how many rays remain. */
INLINE size_t sample_rays(enum ray_source source, const struct terrain *terrain,
                          const hm_plan *plan, struct list_column *list, size_t count,
                          struct found *found)
{
    const float step = plan->step, per_step = 1 / step;
    LIST(int32_t, offsets);
    LIST(int32_t, known);
    LIST(float, beyond);
    put_rows(list, count, first_lanes(LANES), &(struct marching_ray){0}, listed_size(source));
    for (size_t i = 0; i < count; i += LANES) {
        const struct marching_ray ray = get_marching_rays(source, plan, list, i);
        const struct sample sample = sample_of(terrain, &ray, step);
        put_look_ups(terrain, offsets + i, clearance_offset(terrain, sample.at));
        if (terrain->corners)
            store(beyond + i, sample.beyond);
    }
    fetch(known, clearance_table(terrain), offsets, count);

    for (size_t i = 0; i < count; i += LANES) {
        const struct marching_ray ray = get_marching_rays(source, plan, list, i);
        const vi entry = load_i(known + i) & 0xffff;
        const struct sample sample = terrain->corners ? (struct sample){.beyond = load(beyond + i)}
                                                      : sample_of(terrain, &ray, step);
        const vmask hit = terrain->corners ? is_zero(entry) : is_solid(terrain, sample.at);
        add_found(found, both(first_lanes(count - i), hit), ray.row, ray.steps * step);
        const vf clear = max_f(clearance_from(terrain, entry), sample.beyond);
        const vf slack = 2.0f * rounding_slack(ray.x, ray.y, ray.reach);
        const vf skipped = samples_within(max_f(clear - slack, splat(0)), per_step);
        store_i(COLUMN_OF(struct marching_ray, steps, list).lanes + i,
                as_bits(pick(hit, splat(INFINITY), ray.steps + skipped)));
    }
    /* Rays are compacted in a second loop, since in the first each store would wait for a square
     * root. */
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const struct marching_ray ray = get_marching_rays(source, plan, list, i);
        const vmask goes_on = both(first_lanes(count - i), less(ray.steps * step, ray.reach));
        kept = put_rows(list, kept, goes_on, &ray, listed_size(source));
    }
    return kept;
}

INLINE void march_rays(enum ray_source source, const struct query *arguments)
{
    const struct query query = *arguments;
    const struct terrain terrain = terrain_for(&query);

    LIST_OF(struct marching_ray, list);
    struct found found;
    found.count = 0;
    for (size_t next = 0, count = 0; next < query.count || count > 0;) {
        for (; next < query.count && count + LANES <= BATCH;
             next = next_rays(source, place_of_rays(source, &query, next))) {
            struct ray_rows rays = load_ray_rows(source, &query, &terrain, next);
            /* A line of sight with more samples than the limit is an invalid row. */
            if (source == FROM_SIGHT_LINES)
                rays.rows.live =
                    require(&query, rays.rows.live,
                            at_most(rays.reach, splat(HM_MAX_MARCH * query.plan->step)));
            const struct rows rows = rays.rows;
            const struct marching_ray ray = {rows.x,
                                             rows.y,
                                             rows.dx / rays.length,
                                             rows.dy / rays.length,
                                             splat(0),
                                             row_numbers(next),
                                             rays.reach};
            store_ray_answers(source, &query, place_of_rays(source, &query, next), rows.live,
                              rays.blocked, rays.reach);
            count =
                put_rows(list, count, without(rows.live, rays.blocked), &ray, listed_size(source));
        }
        /* The two calls are the same. The compiler specialises one for the index and one for the
         * blocks. */
        if (terrain.corners) /* NOLINT(bugprone-branch-clone) */
            count = sample_rays(source, &terrain, query.plan, list, count, &found);
        else
            count = sample_rays(source, &terrain, query.plan, list, count, &found);
        deliver_ray_answers(source, &query, &found, next);
    }
}

void KERNEL(ray_march)(const struct query *query)
{
    march_rays(FROM_RAYS, query);
}

void KERNEL(sight_march)(const struct query *query)
{
    march_rays(FROM_SIGHT_LINES, query);
}

void KERNEL(march_beams)(const struct query *query)
{
    march_rays(FROM_SCANS, query);
}
