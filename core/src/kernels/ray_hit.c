/* The pixel and the face that stopped a ray, recovered from its distance with the DDA's own
 * crossings. */
#include "ray_axis.h"
#include "ray_rows.h"

/* Where a ray ended on one axis. */
struct ray_end {
    vi pixel, before; /* its pixel there, and the one that it came from if it crossed a line */
    vmask crossed;
    vf normal; /* of that line */
};

INLINE struct ray_end find_ray_end(vf origin, vf direction, vf length, vf distance)
{
    const struct aimed_axis aimed = aim_axis(origin, direction, length);
    vmask on_line;
    const vi pixel = pixel_at(aimed.axis, distance, &on_line);
    return (struct ray_end){
        .pixel = pick_i(aimed.mirrored, ~pixel, pixel),
        .before = pick_i(aimed.mirrored, ~(pixel - 1), pixel - 1),
        .crossed = without(on_line, equal_i(pixel, aimed.pixel)),
        .normal = pick(aimed.mirrored, splat(1), splat(-1)),
    };
}

void KERNEL(find_faces)(const struct query *query)
{
    const struct terrain terrain = terrain_of(query->mask, NULL);
    for (size_t i = 0; i < query->count; i += LANES) {
        const struct ray_rows rays = load_ray_rows(FROM_RAYS, query, &terrain, i);
        const struct rows rows = rays.rows;
        vf distance = load_column(query->distance, i, query->count);
        const vmask stopped = both(rows.live, less(distance, rays.reach));
        distance = pick(stopped, distance, splat(0));
        const struct ray_end x = find_ray_end(rows.x, rows.dx, rays.length, distance);
        const struct ray_end y = find_ray_end(rows.y, rows.dy, rays.length, distance);
        const vmask buried = is_solid(&terrain, pixels_at(&terrain, rows.x, rows.y));
        /* A ray that ends in a free pixel was stopped by the two beside its corner. */
        const vmask in_solid = is_solid(&terrain, onto_border(&terrain, x.pixel, y.pixel));
        const vi column = pick_i(buried, floor_i(rows.x), pick_i(in_solid, x.pixel, x.before));
        const vi row = pick_i(buried, floor_i(rows.y), y.pixel);
        store_some(query->pixel_x + i, pick_i(stopped, column, splat_i(HM_NO_PIXEL)),
                   query->count - i);
        store_some(query->pixel_y + i, pick_i(stopped, row, splat_i(HM_NO_PIXEL)),
                   query->count - i);
        const vmask has_face = without(stopped, buried);
        store_answers(query, query->nx, i, rows.live,
                      pick(without(has_face, y.crossed), x.normal, splat(0)));
        store_answers(query, query->ny, i, rows.live,
                      pick(both(has_face, y.crossed), y.normal, splat(0)));
    }
}
