/* The exact test of a polygon: it is drawn into a window, a vector of rows at a time, and held
 * against the mask's. A pixel is drawn if an edge passes through its inside, or if an odd number of
 * edges lie to its left. */
#include "footprint.h"
#include "window.h"

/* An edge of the polygon in each of a vector of poses, measured from the pose's pixel. */
struct turned_edge {
    float top_x[LANES], top_y[LANES], bottom_x[LANES], bottom_y[LANES];
    float slope[LANES]; /* x per y */
};

/* The pixels of the mask that a vector of poses may cover. */
struct pose_boxes {
    int32_t column[LANES], row[LANES]; /* the pixel that edges are measured from */
    int32_t left[LANES], top[LANES], right[LANES], bottom[LANES];
    unsigned outside; /* the lanes that reach beyond the mask */
};

INLINE void turn_edges(const hm_mask *mask, const hm_polygon *polygon, const struct poses *poses,
                       size_t i, struct turned_edge *edges, struct pose_boxes *boxes)
{
    const vf cos = load(poses->cos + i), sin = load(poses->sin + i);
    const vi column = floor_i(load(poses->x + i)), row = floor_i(load(poses->y + i));
    const vf x = load(poses->x + i) - to_float(column), y = load(poses->y + i) - to_float(row);
    struct direction turned = turn_by(cos, sin, polygon->x[0], polygon->y[0]);
    vf from_x = x + turned.x, from_y = y + turned.y;
    vf left = from_x, right = from_x, top = from_y, bottom = from_y;
    for (int32_t k = 0; k < polygon->corners; k++) {
        turned = turn_by(cos, sin, polygon->x[k + 1], polygon->y[k + 1]);
        const vf to_x = x + turned.x, to_y = y + turned.y;
        const vmask falls = less(from_y, to_y);
        const vf top_x = pick(falls, from_x, to_x), bottom_x = pick(falls, to_x, from_x);
        store(edges[k].top_x, top_x);
        store(edges[k].bottom_x, bottom_x);
        store(edges[k].top_y, min_f(from_y, to_y));
        store(edges[k].bottom_y, max_f(from_y, to_y));
        store(edges[k].slope, (bottom_x - top_x) / max_f(abs_f(to_y - from_y), splat(0x1p-60f)));
        left = min_f(left, to_x);
        right = max_f(right, to_x);
        top = min_f(top, to_y);
        bottom = max_f(bottom, to_y);
        from_x = to_x;
        from_y = to_y;
    }
    const vi first_x = column + floor_i(left), end_x = column - floor_i(-right);
    const vi first_y = row + floor_i(top), end_y = row - floor_i(-bottom);
    store_i(boxes->column, column);
    store_i(boxes->row, row);
    store_i(boxes->left, max_i(first_x, splat_i(0)));
    store_i(boxes->top, max_i(first_y, splat_i(0)));
    store_i(boxes->right, min_i(end_x, splat_i(mask->width)));
    store_i(boxes->bottom, min_i(end_y, splat_i(mask->height)));
    boxes->outside = lane_bits(
        less_i(first_x | first_y | (mask->width - end_x) | (mask->height - end_y), splat_i(0)));
}

/* The pixels that the pose in `lane` covers in a window. `left` and `top` are measured as its edges
 * are. */
INLINE vu draw_polygon(const struct turned_edge *edges, int32_t count, size_t lane, int32_t left,
                       int32_t top)
{
    const vf upper = to_float(lane_numbers() + top), lower = upper + 1.0f;
    vi crossed = {0}, inside = {0};
    for (const struct turned_edge *edge = edges; edge < edges + count; edge++) {
        const vf top_x = splat(edge->top_x[lane]), top_y = splat(edge->top_y[lane]);
        const vf bottom_y = splat(edge->bottom_y[lane]), slope = splat(edge->slope[lane]);
        /* Where the edge comes into each row, and where it goes out. */
        const vf in = top_x + (min_f(max_f(upper, top_y), bottom_y) - top_y) * slope;
        const vf out = pick(less(lower, bottom_y), top_x + max_f(lower - top_y, splat(0)) * slope,
                            splat(edge->bottom_x[lane]));
        const vi from = (vi)columns_from(floor_i(min_f(in, out)) - left);
        const vi past = (vi)columns_from(-left - floor_i(-max_f(in, out)));
        const vmask unfinished = less(upper, bottom_y);
        crossed |= pick_i(both(unfinished, less(top_y, lower)), from & ~past, splat_i(0));
        inside ^= pick_i(both(unfinished, at_most(top_y, upper)), from, splat_i(0));
    }
    return (vu)(crossed | inside);
}

INLINE bool pose_hits(const hm_mask *mask, const struct turned_edge *edges, int32_t count,
                      const struct pose_boxes *boxes, size_t lane)
{
    if (mask->outside && boxes->outside >> lane & 1)
        return true;
    for (int32_t x = boxes->left[lane]; x < boxes->right[lane]; x += TILE) {
        const struct window window = window_at(mask, x);
        const uint32_t columns = first_columns(boxes->right[lane] - x);
        for (int32_t y = boxes->top[lane]; y < boxes->bottom[lane]; y += LANES) {
            const vu solid = window_rows(window, y) & columns;
            if (any_bit(solid) &&
                any_bit(solid & draw_polygon(edges, count, lane, x - boxes->column[lane],
                                             y - boxes->row[lane])))
                return true;
        }
    }
    return false;
}

void KERNEL(footprints_filled)(const hm_mask *mask, const hm_polygon *polygon,
                               const struct poses *poses, uint8_t *hit)
{
    for (size_t i = 0; i < poses->count; i += LANES) {
        _Alignas(64) struct turned_edge edges[HM_MAX_CORNERS];
        struct pose_boxes boxes;
        turn_edges(mask, polygon, poses, i, edges, &boxes);
        for (size_t lane = 0; lane < LANES && i + lane < poses->count; lane++)
            hit[poses->row[i + lane]] = pose_hits(mask, edges, polygon->corners, &boxes, lane);
    }
}
