/* A ray, sampled step by step. Samples that the clearance rules out are skipped. */
#include "march.h"
#include "plan.h"
#include "rows.h"
#include "terrain.h"

struct rays {
    LIST(float, x);
    LIST(float, y);
    LIST(float, ux);
    LIST(float, uy);
    LIST(float, steps);
    LIST(uint32_t, row);
};

struct ray {
    vf x, y, ux, uy, steps;
    vi row;
};

INLINE size_t put_rays(struct rays *list, size_t count, vmask lanes, const struct ray *ray)
{
    append(list->x + count, lanes, ray->x);
    append(list->y + count, lanes, ray->y);
    append(list->ux + count, lanes, ray->ux);
    append(list->uy + count, lanes, ray->uy);
    append(list->steps + count, lanes, ray->steps);
    append_i(list->row + count, lanes, ray->row);
    return count + count_lanes(lanes);
}

/* Returns where the samples are solid, and leaves how far around the others is clear. */
INLINE vmask sample(const struct terrain *terrain, vf x, vf y, vf *clear)
{
    struct pixels at = pixels_at(terrain, x, y);
    vf beyond = max_f(abs_f(x - to_float(at.x)), abs_f(y - to_float(at.y))) - 1.0f;
    if (!terrain->corners) {
        *clear = max_f(block_clearance(terrain, at), beyond);
        return is_solid(terrain, at);
    }
    vi entry = corner_entry(terrain, at);
    *clear = max_f(entry_clearance(entry), beyond);
    return is_zero(entry);
}

bool KERNEL(ray_march)(const struct query *arguments)
{
    const struct query query = *arguments;
    const struct terrain terrain = terrain_of(query.mask, query.index);
    const float step = query.plan->step, per_step = 1 / step;
    const vf reach = splat(query.plan->reach);
    bool all_valid = true;
    struct rays list;
    struct found found;
    found.count = 0;
    for (size_t next = 0, count = 0; next < query.count || count > 0;) {
        for (; next < query.count && count + LANES <= BATCH; next += LANES) {
            struct rows rows = load_rays(&query, next, &all_valid);
            vf length = sqrt_f(rows.dx * rows.dx + rows.dy * rows.dy);
            struct ray ray = {rows.x,           rows.y,   rows.dx / length,
                              rows.dy / length, splat(0), row_numbers(next)};
            store_distances(&query, next, rows.live, reach);
            count = put_rays(&list, count, rows.live, &ray);
        }
        put_rays(&list, count, first_lanes(LANES), &(struct ray){0});
        size_t kept = 0;
        for (size_t i = 0; i < count; i += LANES) {
            struct ray ray = {load(list.x + i),  load(list.y + i),     load(list.ux + i),
                              load(list.uy + i), load(list.steps + i), load_i(list.row + i)};
            vf distance = ray.steps * step, clear;
            vmask live = first_lanes(count - i);
            vmask hit =
                sample(&terrain, ray.x + distance * ray.ux, ray.y + distance * ray.uy, &clear);
            add_found(&found, both(live, hit), ray.row, distance);
            clear = max_f(clear - 2.0f * rounding_slack(ray.x, ray.y, reach), splat(0));
            ray.steps += samples_within(clear, per_step);
            kept = put_rays(&list, kept, both(without(live, hit), less(ray.steps * step, reach)),
                            &ray);
        }
        count = kept;
        deliver(&found, query.distance, next);
    }
    return all_valid;
}
