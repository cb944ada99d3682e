/* Circle against circle and box against box, row by row.
 *
 * The test is so cheap that validating each row would double its cost. So one pass answers every
 * row and keeps the largest number that it saw. Only if that is out of range does a second pass
 * look for the invalid rows. */
#include "pair.h"

#include "rows.h"

/* Read as unsigned integers, positive floats keep their order, and NaN and negative floats come
 * after infinity. So one maximum finds every kind of invalid number. */
INLINE vu largest_coordinate(vf a, vf b)
{
    return max_u((vu)as_bits(abs_f(a)), (vu)as_bits(abs_f(b)));
}

INLINE vu largest_length(vf a, vf b)
{
    return max_u((vu)as_bits(a), (vu)as_bits(b));
}

INLINE bool may_be_invalid(vu largest)
{
    const vu limit = (vu)as_bits(splat(HM_MAX_COORDINATE));
    return count_lanes(equal_i((vi)max_u(largest, limit), (vi)limit)) < LANES;
}

/* Clears the hit of each row in which one of these columns is invalid, and says whether none is. */
static bool KERNEL(pair_check)(size_t count, const float *x, const float *y, const float *length,
                               uint8_t *hit)
{
    hm_status status = HM_OK;
    const struct query columns = {.count = count, .x = x, .y = y, .r = length, .status = &status};
    for (size_t i = 0; i < count; i += LANES) {
        vmask invalid = without(first_lanes(count - i), load_rows(&columns, i).live);
        for (unsigned lanes = lane_bits(invalid); lanes; lanes &= lanes - 1)
            hit[i + (size_t)zeros_below(lanes)] = 0;
    }
    return status == HM_OK;
}

/* Answers up to LANES of the `left` rows from row i on, and returns their largest numbers. */
INLINE vu circle_rows(hm_circles a, hm_circles b, uint8_t *hit, size_t i, size_t left)
{
    vf ax = load_some_f(a.x + i, left), ay = load_some_f(a.y + i, left);
    vf bx = load_some_f(b.x + i, left), by = load_some_f(b.y + i, left);
    vf ar = load_some_f(a.r + i, left), br = load_some_f(b.r + i, left);
    store_some_bytes(hit + i, ones_where(circles_overlap(ax - bx, ay - by, ar + br)), left);
    return max_u(max_u(largest_coordinate(ax, bx), largest_coordinate(ay, by)),
                 largest_length(ar, br));
}

bool KERNEL(circle_pair)(size_t count, hm_circles a, hm_circles b, uint8_t *hit)
{
    const size_t whole = count - count % LANES;
    vu largest = {0};
    for (size_t i = 0; i < whole; i += LANES)
        largest = max_u(largest, circle_rows(a, b, hit, i, LANES));
    if (whole < count)
        largest = max_u(largest, circle_rows(a, b, hit, whole, count - whole));
    if (!may_be_invalid(largest))
        return true;
    bool a_valid = KERNEL(pair_check)(count, a.x, a.y, a.r, hit);
    return KERNEL(pair_check)(count, b.x, b.y, b.r, hit) && a_valid;
}

INLINE vu box_rows(hm_boxes a, hm_boxes b, uint8_t *hit, size_t i, size_t left)
{
    vf ax = load_some_f(a.x + i, left), aw = load_some_f(a.width + i, left);
    vf bx = load_some_f(b.x + i, left), bw = load_some_f(b.width + i, left);
    vf ay = load_some_f(a.y + i, left), ah = load_some_f(a.height + i, left);
    vf by = load_some_f(b.y + i, left), bh = load_some_f(b.height + i, left);
    vmask across = at_most(max_f(ax, bx), min_f(ax + aw, bx + bw));
    vmask down = at_most(max_f(ay, by), min_f(ay + ah, by + bh));
    store_some_bytes(hit + i, ones_where(both(across, down)), left);
    return max_u(max_u(largest_coordinate(ax, bx), largest_coordinate(ay, by)),
                 max_u(largest_length(aw, bw), largest_length(ah, bh)));
}

bool KERNEL(box_pair)(size_t count, hm_boxes a, hm_boxes b, uint8_t *hit)
{
    const size_t whole = count - count % LANES;
    vu largest = {0};
    for (size_t i = 0; i < whole; i += LANES)
        largest = max_u(largest, box_rows(a, b, hit, i, LANES));
    if (whole < count)
        largest = max_u(largest, box_rows(a, b, hit, whole, count - whole));
    if (!may_be_invalid(largest))
        return true;
    bool all_valid = true;
    for (int side = 0; side < 2; side++) {
        const hm_boxes boxes = side ? b : a;
        all_valid &= KERNEL(pair_check)(count, boxes.x, boxes.y, boxes.width, hit);
        all_valid &= KERNEL(pair_check)(count, boxes.x, boxes.y, boxes.height, hit);
    }
    return all_valid;
}
