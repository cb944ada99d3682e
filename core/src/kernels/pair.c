/* Circle against circle and box against box, row by row. */
#include "pair.h"

#include "rows.h"

/* With the sign cleared, floats order as their bits do, and NaN comes last. One integer maximum
 * for each column so checks them all. */
INLINE vi largest(vf a, vf b)
{
    return max_i(as_bits(abs_f(a)), as_bits(abs_f(b)));
}

INLINE vmask are_valid(vi largest_number, vf least_length)
{
    return without(at_most(splat(0), least_length),
                   less_i(as_bits(splat(HM_MAX_COORDINATE)), largest_number));
}

/* Answers up to LANES of the `left` rows from row i on, and returns which lanes were valid. */
INLINE vmask circle_rows(hm_circles a, hm_circles b, uint8_t *hit, size_t i, size_t left)
{
    vf ax = load_some_f(a.x + i, left), ay = load_some_f(a.y + i, left);
    vf bx = load_some_f(b.x + i, left), by = load_some_f(b.y + i, left);
    vf ar = load_some_f(a.r + i, left), br = load_some_f(b.r + i, left);
    vi number = max_i(max_i(largest(ax, ay), largest(bx, by)), largest(ar, br));
    vmask valid = are_valid(number, min_f(ar, br));
    vmask overlap = circles_overlap(ax - bx, ay - by, ar + br);
    store_some_bytes(hit + i, ones_where(both(valid, overlap)), left);
    return valid;
}

INLINE vmask spans_meet(vf a, vf a_size, vf b, vf b_size)
{
    return both(at_most(a, b + b_size), at_most(b, a + a_size));
}

INLINE vmask box_rows(hm_boxes a, hm_boxes b, uint8_t *hit, size_t i, size_t left)
{
    vf ax = load_some_f(a.x + i, left), aw = load_some_f(a.width + i, left);
    vf bx = load_some_f(b.x + i, left), bw = load_some_f(b.width + i, left);
    vf ay = load_some_f(a.y + i, left), ah = load_some_f(a.height + i, left);
    vf by = load_some_f(b.y + i, left), bh = load_some_f(b.height + i, left);
    vi number =
        max_i(max_i(largest(ax, bx), largest(aw, bw)), max_i(largest(ay, by), largest(ah, bh)));
    vmask valid = are_valid(number, min_f(min_f(aw, bw), min_f(ah, bh)));
    vmask meet = both(spans_meet(ax, aw, bx, bw), spans_meet(ay, ah, by, bh));
    store_some_bytes(hit + i, ones_where(both(valid, meet)), left);
    return valid;
}

bool KERNEL(circle_pair)(size_t count, hm_circles a, hm_circles b, uint8_t *hit)
{
    vmask valid = first_lanes(LANES);
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        valid = both(valid, circle_rows(a, b, hit, i, LANES));
    if (i < count)
        valid = both(valid, circle_rows(a, b, hit, i, count - i));
    return count_lanes(valid) == LANES;
}

bool KERNEL(box_pair)(size_t count, hm_boxes a, hm_boxes b, uint8_t *hit)
{
    vmask valid = first_lanes(LANES);
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        valid = both(valid, box_rows(a, b, hit, i, LANES));
    if (i < count)
        valid = both(valid, box_rows(a, b, hit, i, count - i));
    return count_lanes(valid) == LANES;
}
