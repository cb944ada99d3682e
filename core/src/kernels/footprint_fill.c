/* The exact test of a polygon, by conservative rasterisation: it is drawn into a window, a vector
 * of rows at a time, and ANDed with the mask's rows. */
#include "footprint.h"
#include "window.h"

/* An edge of the polygon in each of a vector of poses, measured from the pose's pixel. */
struct turned_edge {
    float slope[LANES]; /* x per y */
    union {
        struct {
            float top_x[LANES], top_y[LANES], bottom_x[LANES], bottom_y[LANES];
        };
        /* Of a convex polygon: how far left and right the edge's line lets it reach in row 0. The
         * side that the edge does not bound is infinite. */
        struct {
            float least_x[LANES], most_x[LANES];
        };
    };
};

INLINE void put_edge(struct turned_edge *edge, struct direction from, struct direction to)
{
    const vmask falls = less(from.y, to.y);
    const vf top_x = pick(falls, from.x, to.x), bottom_x = pick(falls, to.x, from.x);
    store(edge->top_x, top_x);
    store(edge->bottom_x, bottom_x);
    store(edge->top_y, min_f(from.y, to.y));
    store(edge->bottom_y, max_f(from.y, to.y));
    store(edge->slope, (bottom_x - top_x) / max_f(abs_f(to.y - from.y), splat(0x1p-60f)));
}

/* `way` is the polygon's own edge, turned. The difference of two turned corners could point
 * anywhere if they are close, and the line is followed far beyond them. A level edge bounds neither
 * side. */
INLINE void put_convex_edge(struct turned_edge *edge, struct direction from, struct direction way,
                            float turn)
{
    const vf least_rise = abs_f(way.x) * 0x1p-30f;
    const vmask on_right = less(least_rise, way.y * turn),
                on_left = less(way.y * turn, -least_rise);
    const vf slope = way.x / pick(either(on_left, on_right), way.y, splat(INFINITY));
    const vf at_top = from.x - from.y * slope;
    store(edge->slope, slope);
    store(edge->least_x, pick(on_left, at_top + min_f(slope, splat(0)), splat(-INFINITY)));
    store(edge->most_x, pick(on_right, at_top + max_f(slope, splat(0)), splat(INFINITY)));
}

/* Two edges that face each other have one slope, so they are drawn as one that bounds both sides.
 */
INLINE void join_edges(struct turned_edge *edge, const struct turned_edge *opposite)
{
    store(edge->least_x, max_f(load(edge->least_x), load(opposite->least_x)));
    store(edge->most_x, min_f(load(edge->most_x), load(opposite->most_x)));
}

/* The pixels of the mask that a vector of poses may cover. */
struct pose_boxes {
    int32_t column[LANES], row[LANES]; /* the pixel that edges are measured from */
    int32_t left[LANES], top[LANES], right[LANES], bottom[LANES];
    float pad_x[LANES], pad_y[LANES]; /* only of padded poses */
    unsigned outside;                 /* the lanes that reach beyond the mask */
};

/* A whole number that is taken from `v` with no rounding. The floor is none just below 0. */
INLINE vi whole_part(vf v)
{
    const vi below = floor_i(v);
    return below - (below >> 31);
}

INLINE void turn_edges(const hm_mask *mask, const hm_polygon *polygon, const struct poses *poses,
                       size_t i, struct turned_edge *edges, struct pose_boxes *boxes,
                       const struct pads *pads, int32_t corners, bool convex)
{
    const vf cos = load(poses->cos + i), sin = load(poses->sin + i);
    const vi column = whole_part(load(poses->x + i)), row = whole_part(load(poses->y + i));
    const vf x = load(poses->x + i) - to_float(column), y = load(poses->y + i) - to_float(row);
    struct direction from = turn_by(cos, sin, polygon->x[0], polygon->y[0]);
    from = (struct direction){x + from.x, y + from.y};
    vf left = from.x, right = from.x, top = from.y, bottom = from.y;
    for (int32_t k = 0; k < corners; k++) {
        const float *xs = polygon->x + k, *ys = polygon->y + k;
        struct direction to = turn_by(cos, sin, xs[1], ys[1]);
        to = (struct direction){x + to.x, y + to.y};
        if (convex)
            put_convex_edge(&edges[k], from, turn_by(cos, sin, xs[1] - xs[0], ys[1] - ys[0]),
                            polygon->convex_turn);
        else
            put_edge(&edges[k], from, to);
        left = min_f(left, to.x);
        right = max_f(right, to.x);
        top = min_f(top, to.y);
        bottom = max_f(bottom, to.y);
        from = to;
    }
    if (pads) {
        const vf pad_x = load(pads->x + i), pad_y = load(pads->y + i);
        store(boxes->pad_x, pad_x);
        store(boxes->pad_y, pad_y);
        left -= pad_x;
        right += pad_x;
        top -= pad_y;
        bottom += pad_y;
        for (int32_t k = 0; convex && k < corners; k++) {
            const vf shift = pad_x + abs_f(load(edges[k].slope)) * pad_y;
            store(edges[k].least_x, load(edges[k].least_x) - shift);
            store(edges[k].most_x, load(edges[k].most_x) + shift);
        }
    }
    const vi first_x = column + floor_i(left), end_x = column - floor_i(-right);
    const vi first_y = row + floor_i(top), end_y = row - floor_i(-bottom);
    store_i(boxes->column, column);
    store_i(boxes->row, row);
    store_i(boxes->left, max_i(first_x, splat_i(0)));
    store_i(boxes->top, clamp_i(first_y, 0, mask->height));
    store_i(boxes->right, min_i(end_x, splat_i(mask->width)));
    store_i(boxes->bottom, min_i(end_y, splat_i(mask->height)));
    boxes->outside = lane_bits(
        less_i(first_x | first_y | (mask->width - end_x) | (mask->height - end_y), splat_i(0)));
}

/* The pixels that the pose in `lane` covers in a window. `left` and `top` are measured as its edges
 * are. A pixel is drawn if an edge passes through its inside, or if an odd number of edges lie to
 * its left. */
INLINE vu draw_polygon(const struct turned_edge *edges, int32_t count, size_t lane, int32_t left,
                       int32_t top, float pad_x, float pad_y)
{
    const vf row = to_float(lane_numbers() + top), upper = row - pad_y, lower = row + (1 + pad_y);
    vi crossed = {0}, inside = {0};
    for (const struct turned_edge *edge = edges; edge < edges + count; edge++) {
        const vf top_x = splat(edge->top_x[lane]), top_y = splat(edge->top_y[lane]);
        const vf bottom_y = splat(edge->bottom_y[lane]), slope = splat(edge->slope[lane]);
        /* Where the edge comes into each row, and where it goes out. */
        const vf in = top_x + (min_f(max_f(upper, top_y), bottom_y) - top_y) * slope;
        const vf out = pick(less(lower, bottom_y), top_x + max_f(lower - top_y, splat(0)) * slope,
                            splat(edge->bottom_x[lane]));
        const vi from = (vi)columns_from(floor_i(min_f(in, out) - pad_x) - left);
        const vi past = (vi)columns_from(-left - floor_i(-max_f(in, out) - pad_x));
        const vmask unfinished = less(upper, bottom_y);
        crossed |= pick_i(both(unfinished, less(top_y, lower)), from & ~past, splat_i(0));
        inside ^= pick_i(both(unfinished, at_most(top_y, upper)), from, splat_i(0));
    }
    return (vu)(crossed | inside);
}

/* The same for a convex polygon, within its bounding box, as the intersection of its edges'
 * half-planes. */
INLINE vu draw_convex_polygon(const struct turned_edge *edges, int32_t count, size_t lane,
                              int32_t left, int32_t top)
{
    const vf row = to_float(lane_numbers() + top);
    vf least = splat((float)left), most = least + TILE;
    for (const struct turned_edge *edge = edges; edge < edges + count; edge++) {
        const vf shift = row * edge->slope[lane];
        least = max_f(least, shift + edge->least_x[lane]);
        most = min_f(most, shift + edge->most_x[lane]);
    }
    const vi first = floor_i(min_f(least, splat((float)(left + TILE)))) - left;
    const vi end = -left - floor_i(-max_f(most, splat((float)left)));
    return shift_left((vu)splat_i(-1), first) & ~shift_left((vu)splat_i(-1), end);
}

INLINE bool pose_hits(const hm_mask *mask, const struct turned_edge *edges, int32_t count,
                      const struct pose_boxes *boxes, size_t lane, bool padded, bool convex)
{
    const float pad_x = padded ? boxes->pad_x[lane] : 0, pad_y = padded ? boxes->pad_y[lane] : 0;
    const int32_t column = boxes->column[lane], row = boxes->row[lane],
                  bottom = boxes->bottom[lane];
    vu covered = {0};
    for (int32_t x = boxes->left[lane]; x < boxes->right[lane]; x += TILE) {
        const struct window window = window_at(mask, x);
        const uint32_t columns = first_columns(boxes->right[lane] - x);
        for (int32_t y = boxes->top[lane]; y < bottom; y += LANES) {
            const vu solid = (vu)pick_i(less_i(lane_numbers() + y, splat_i(bottom)),
                                        (vi)(window_rows(window, y) & columns), splat_i(0));
            /* Drawing a few edges costs less than a mispredicted branch on whether any pixel is
             * solid. */
            if (convex && ((LANES > 1 && count <= FEW_EDGES) || any_bit(solid)))
                covered |= solid & draw_convex_polygon(edges, count, lane, x - column, y - row);
            if (!convex && any_bit(solid) &&
                any_bit(solid &
                        draw_polygon(edges, count, lane, x - column, y - row, pad_x, pad_y)))
                return true;
        }
        if (x + TILE < boxes->right[lane] && any_bit(covered))
            return true;
    }
    return any_bit(covered);
}

/* A convex polygon is drawn by as many edges as it has `slopes`. */
INLINE void test_poses(const hm_mask *shared, const hm_polygon *polygon, const struct poses *poses,
                       const struct pads *pads, uint8_t *hit, int32_t slopes, bool convex)
{
    /* A copy, which no store of a hit can alias. */
    const hm_mask mask = *shared;
    const int32_t corners = slopes == 2 ? 4 : polygon->corners;
    for (size_t i = 0, count = poses->count; i < count; i += LANES) {
        _Alignas(64) struct turned_edge edges[HM_MAX_CORNERS];
        struct pose_boxes boxes;
        turn_edges(&mask, polygon, poses, i, edges, &boxes, pads, corners, convex);
        for (int32_t k = slopes; convex && k < corners; k++)
            join_edges(&edges[k - slopes], &edges[k]);
        for (size_t lane = 0; lane < LANES && i + lane < count; lane++)
            hit[poses->row[i + lane]] |=
                (mask.outside & boxes.outside >> lane & 1) ||
                pose_hits(&mask, edges, slopes, &boxes, lane, pads, convex);
    }
}

INLINE void fill_poses(const hm_mask *mask, const hm_polygon *polygon, const struct poses *poses,
                       const struct pads *pads, uint8_t *hit)
{
    /* Most footprints are boxes, and a constant count unrolls the loop over edges. */
    if (polygon->convex_turn == 0)
        test_poses(mask, polygon, poses, pads, hit, polygon->corners, false);
    else if (polygon->slopes == 2)
        test_poses(mask, polygon, poses, pads, hit, 2, true);
    else
        test_poses(mask, polygon, poses, pads, hit, polygon->slopes, true);
}

void KERNEL(footprints_filled)(const hm_mask *mask, const hm_polygon *polygon,
                               const struct poses *poses, const struct pads *pads, uint8_t *hit)
{
    if (pads)
        fill_poses(mask, polygon, poses, pads, hit);
    else
        fill_poses(mask, polygon, poses, NULL, hit);
}

bool KERNEL(footprint_one)(const hm_mask *mask, const hm_polygon *polygon, float x, float y,
                           float angle)
{
    const struct direction way = direction_at(splat(angle));
    struct poses poses;
    store(poses.x, splat(x));
    store(poses.y, splat(y));
    store(poses.cos, way.x);
    store(poses.sin, way.y);
    poses.row[0] = 0;
    poses.count = 1;
    uint8_t hit = 0;
    fill_poses(mask, polygon, &poses, NULL, &hit);
    return hit;
}
