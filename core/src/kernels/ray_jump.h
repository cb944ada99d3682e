/* One jump of a vector of exact rays: the pixel that each has come to, the free square that lies
 * ahead of it there, and where it leaves that. */
#ifndef HM_RAY_JUMP_H
#define HM_RAY_JUMP_H

#include "ray_axis.h"
#include "squares.h"
#include "terrain.h"

/* A little under the side of a square with a diagonal of 1. */
#define PER_DIAGONAL 0.707f

struct ray {
    struct ray_axis x, y;
    vf distance; /* of the next pixel to look at */
    vf end;      /* where it leaves all solid pixels behind, or its reach */
    vi row;
};

struct ray_tables {
    struct terrain terrain;
    const uint8_t *squares;
    int32_t quads_across; /* the mask and its mirror image */
    const void *table;    /* the best that there is: squares, corners or blocks */
    hm_box box;           /* beyond it, every pixel is like the outside */
    bool walled;
};

INLINE struct ray_tables ray_tables_of(const struct query *query)
{
    const hm_mask *mask = query->mask;
    struct ray_tables tables = {
        .terrain = terrain_for(query),
        .squares = query->index ? query->index->squares : NULL,
        .quads_across = 2 * quads_in(mask->width),
        .box = mask->outside ? mask_area(mask) : mask->bounds,
        .walled = mask->outside != 0,
    };
    tables.table = tables.squares ? tables.squares : clearance_table(&tables.terrain);
    return tables;
}

/* For rays that enter their pixel through its corner: whether both pixels beside that are solid. */
INLINE vmask is_pinched(const struct terrain *terrain, vi x, vi y)
{
    vi flip_x = x >> 31, flip_y = y >> 31;
    return both(is_solid(terrain, (struct pixels){(x - 1) ^ flip_x, y ^ flip_y}),
                is_solid(terrain, (struct pixels){x ^ flip_x, (y - 1) ^ flip_y}));
}

/* The mirrored pixel that each ray is in. A ray that is stopped between two solid pixels at a
 * corner gets one of those two. */
INLINE struct pixels pixel_by_crossings(const struct terrain *terrain, const struct ray *ray)
{
    vmask on_column_line, on_row_line;
    struct pixels at = {pixel_at(ray->x, ray->distance, &on_column_line),
                        pixel_at(ray->y, ray->distance, &on_row_line)};
    const vmask on_corner = both(on_column_line, on_row_line);
    if (any(on_corner))
        at.x = pick_i(both(on_corner, is_pinched(terrain, at.x, at.y)), at.x - 1, at.x);
    return at;
}

/* The same for rays that are at their origin or on a grid line, in about half the arithmetic, which
 * matters most with one lane.
 *
 * It takes the pixel of a point slightly further along than rounding could account for. That point
 * is past every line that the ray has crossed. It can also be past one that the ray has not, but
 * only if it is within 2^-19 of the distance from a corner, and such rays use the crossings. A
 * distance that has underflowed rounds more coarsely, but dividing by the pace, which is 1 or more,
 * undoes that. */
INLINE struct pixels pixel_reached(const struct terrain *terrain, const struct ray *ray)
{
    const vf further = ray->distance * (1 + 0x1p-21f);
    const vf x = ray->x.origin + further / ray->x.pace, y = ray->y.origin + further / ray->y.pace;
    const struct pixels at = {floor_i(x), floor_i(y)};
    const vf from_corner = max_f(x - floor_f(x), y - floor_f(y));
    if (RARELY(any(at_most(from_corner, ray->distance * 0x1p-19f))))
        return pixel_by_crossings(terrain, ray);
    return at;
}

/* Where to look up each mirrored pixel. The pixels lie within the mask, so the sign of one says
 * whether it is mirrored. The squares are laid out that way already. */
INLINE vi table_offset(const struct ray_tables *tables, vi x, vi y)
{
    const struct terrain *terrain = &tables->terrain;
    if (tables->squares)
        return (y >> 1) * tables->quads_across + (x >> 1);
    return clearance_offset(terrain, (struct pixels){x ^ x >> 31, y ^ y >> 31});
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

/* A free square that runs forward from each mirrored pixel. */
struct square {
    vi right, bottom; /* the grid lines on which it ends */
    vmask solid;      /* whether the pixel is, so that there is none */
};

/* In a quad that is not free, the square is the pixel alone. */
INLINE struct square square_from_quad(vi x, vi y, vi entry)
{
    /* FREE_QUAD, and the bit of each pixel of a quad. */
    static const int32_t shows_free[8] = {0x81, 0x82, 0x84, 0x88, 0x81, 0x82, 0x84, 0x88};
    const vi beyond = max_i(entry - (SQUARE_BIAS + 1), splat_i(1));
    const vi is_free = entry >> 7;
    return (struct square){(x | is_free) + beyond, (y | is_free) + beyond,
                           is_zero(entry & lookup8(shows_free, (x & 1) + y + y))};
}

/* An entry of the squares must come without the bytes that follow it. Only the blocks need the
 * pixel's `word` of the mask. */
INLINE struct square free_square(const struct ray_tables *tables, vi x, vi y, vi looked_up, vi word)
{
    if (tables->squares)
        return square_from_quad(x, y, looked_up);
    const vi entry = looked_up & 0xffff;
    const vi in_gap =
        max_i(floor_i(sqrt_f(squared_gap_of(entry)) * PER_DIAGONAL), min_i(entry, splat_i(1)));
    const vi side = tables->terrain.corners ? in_gap : square_in_blocks(x, y, looked_up, word);
    return (struct square){x + side, y + side, is_zero(side)};
}

INLINE vf leave_square(const struct ray *ray, struct square square)
{
    return min_f(crossing(ray->x, square.right), crossing(ray->y, square.bottom));
}

#endif
