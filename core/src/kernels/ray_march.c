/* A ray, sampled step by step. Samples that the clearance rules out are skipped. */
#include "march.h"
#include "plan.h"
#include "rows.h"
#include "terrain.h"

struct marching_rays {
    LIST(float, x);
    LIST(float, y);
    LIST(float, ux);
    LIST(float, uy);
    LIST(float, steps);
    LIST(uint32_t, row);
};

struct marching_ray {
    vf x, y, ux, uy, steps;
    vi row;
};

INLINE size_t put_marching_rays(struct marching_rays *list, size_t count, vmask lanes,
                                const struct marching_ray *ray)
{
    append(list->x + count, lanes, ray->x);
    append(list->y + count, lanes, ray->y);
    append(list->ux + count, lanes, ray->ux);
    append(list->uy + count, lanes, ray->uy);
    append(list->steps + count, lanes, ray->steps);
    append_i(list->row + count, lanes, ray->row);
    return count + count_lanes(lanes);
}

INLINE struct marching_ray get_marching_rays(const struct marching_rays *list, size_t i)
{
    return (struct marching_ray){load(list->x + i),  load(list->y + i),     load(list->ux + i),
                                 load(list->uy + i), load(list->steps + i), load_i(list->row + i)};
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
    return (struct sample){at, max_f(abs_f(x - to_float(at.x)), abs_f(y - to_float(at.y))) - 1.0f};
}

/* Takes each listed ray's next sample. Returns how many rays remain. */
INLINE size_t sample_rays(const struct terrain *terrain, const hm_plan *plan,
                          struct marching_rays *list, size_t count, struct found *found)
{
    const float step = plan->step, per_step = 1 / step;
    const vf reach = splat(plan->reach);
    LIST(int32_t, offsets);
    LIST(int32_t, known);
    put_marching_rays(list, count, first_lanes(LANES), &(struct marching_ray){0});
    for (size_t i = 0; i < count; i += LANES) {
        const struct marching_ray ray = get_marching_rays(list, i);
        store_i(offsets + i, clearance_offset(terrain, sample_of(terrain, &ray, step).at));
    }
    fetch(known, clearance_table(terrain), offsets, count);

    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        struct marching_ray ray = get_marching_rays(list, i);
        const struct sample sample = sample_of(terrain, &ray, step);
        const vi entry = load_i(known + i) & 0xffff;
        const vmask live = first_lanes(count - i);
        const vmask hit = terrain->corners ? is_zero(entry) : is_solid(terrain, sample.at);
        add_found(found, both(live, hit), ray.row, ray.steps * step);
        vf clear = max_f(clearance_from(terrain, entry), sample.beyond);
        ray.steps += samples_within(
            max_f(clear - 2.0f * rounding_slack(ray.x, ray.y, reach), splat(0)), per_step);
        kept = put_marching_rays(list, kept,
                                 both(without(live, hit), less(ray.steps * step, reach)), &ray);
    }
    return kept;
}

bool KERNEL(ray_march)(const struct query *arguments)
{
    const struct query query = *arguments;
    const struct terrain terrain = terrain_of(query.mask, query.index);

    bool all_valid = true;
    struct marching_rays list;
    struct found found;
    found.count = 0;
    for (size_t next = 0, count = 0; next < query.count || count > 0;) {
        for (; next < query.count && count + LANES <= BATCH; next += LANES) {
            struct rows rows = load_rays(&query, next, &all_valid);
            vf length = sqrt_f(rows.dx * rows.dx + rows.dy * rows.dy);
            struct marching_ray ray = {rows.x,           rows.y,   rows.dx / length,
                                       rows.dy / length, splat(0), row_numbers(next)};
            store_distances(&query, next, rows.live, splat(query.plan->reach));
            count = put_marching_rays(&list, count, rows.live, &ray);
        }
        count = sample_rays(&terrain, query.plan, &list, count, &found);
        deliver(&found, query.distance, next);
    }
    return all_valid;
}
