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
static bool KERNEL(pair_check)(size_t count, hm_boxes boxes, uint8_t *hit)
{
    hm_status status = HM_OK;
    const struct query columns = {
        .count = count, .x = boxes.x, .y = boxes.y, .r = boxes.width, .status = &status};
    for (size_t i = 0; i < count; i += LANES) {
        struct rows rows = load_rows(&columns, i);
        load_checked(&columns, boxes.height, i, 0, &rows);
        const vmask invalid = without(first_lanes(count - i), rows.live);
        for (unsigned lanes = lane_bits(invalid); lanes; lanes &= lanes - 1)
            hit[i + (size_t)zeros_below(lanes)] = 0;
    }
    return status == HM_OK;
}

/* Answers up to LANES of the `left` rows from row i on, and returns their largest numbers. */
INLINE vu test_rows(bool are_boxes, hm_boxes a, hm_boxes b, uint8_t *hit, size_t i, size_t left)
{
    vf ax = load_some_f(a.x + i, left), aw = load_some_f(a.width + i, left);
    vf bx = load_some_f(b.x + i, left), bw = load_some_f(b.width + i, left);
    vf ay = load_some_f(a.y + i, left), ah = load_some_f(a.height + i, left);
    vf by = load_some_f(b.y + i, left), bh = load_some_f(b.height + i, left);
    vmask across = at_most(max_f(ax, bx), min_f(ax + aw, bx + bw));
    vmask down = at_most(max_f(ay, by), min_f(ay + ah, by + bh));
    vmask meet = are_boxes ? both(across, down) : circles_overlap(ax - bx, ay - by, aw + bw);
    store_some_bytes(hit + i, ones_where(meet), left);
    return max_u(max_u(largest_coordinate(ax, bx), largest_coordinate(ay, by)),
                 max_u(largest_length(aw, bw), largest_length(ah, bh)));
}

/* A circle comes with its radius for both its width and its height. */
INLINE bool test_pairs(bool are_boxes, size_t count, hm_boxes a, hm_boxes b, uint8_t *hit)
{
    const size_t whole = count - count % LANES;
    vu largest = {0};
    for (size_t i = 0; i < whole; i += LANES)
        largest = max_u(largest, test_rows(are_boxes, a, b, hit, i, LANES));
    if (whole < count)
        largest = max_u(largest, test_rows(are_boxes, a, b, hit, whole, count - whole));
    if (!may_be_invalid(largest))
        return true;
    const bool a_valid = KERNEL(pair_check)(count, a, hit);
    return KERNEL(pair_check)(count, b, hit) && a_valid;
}

bool KERNEL(circle_pair)(size_t count, hm_circles a, hm_circles b, uint8_t *hit)
{
    return test_pairs(false, count, (hm_boxes){a.x, a.y, a.r, a.r}, (hm_boxes){b.x, b.y, b.r, b.r},
                      hit);
}

bool KERNEL(box_pair)(size_t count, hm_boxes a, hm_boxes b, uint8_t *hit)
{
    return test_pairs(true, count, a, b, hit);
}
