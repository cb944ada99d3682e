/* Loads a vector of a caller's rows and checks them. An invalid row is replaced by a harmless one,
 * so that no kernel meets a NaN or reads out of bounds. */
#ifndef HM_ROWS_H
#define HM_ROWS_H

#include "kernel.h"

struct rows {
    vf x, y, r;
    vf dx, dy;  /* load_rays scales them so that the larger is 1 or -1 */
    vmask live; /* the lanes that hold a valid row */
};

INLINE vmask is_coordinate(vf v)
{
    return at_most(abs_f(v), splat(HM_MAX_COORDINATE));
}

INLINE vmask is_length(vf v)
{
    return both(at_most(splat(0), v), at_most(v, splat(HM_MAX_COORDINATE)));
}

INLINE vf load_column(const float *column, size_t first, size_t count)
{
    return load_some_f(column + first, count - first);
}

/* Reports the `live` rows that are not `valid`, and returns those that are. */
INLINE vmask require(const struct query *query, vmask live, vmask valid)
{
    if (RARELY(any(without(live, valid))) && query->status)
        *query->status = HM_INVALID_ROWS;
    return both(live, valid);
}

/* Without an r column, r is 0. */
INLINE struct rows load_rows(const struct query *query, size_t first)
{
    struct rows rows = {.x = load_column(query->x, first, query->count),
                        .y = load_column(query->y, first, query->count),
                        .live = first_lanes(query->count - first)};
    vmask valid = both(is_coordinate(rows.x), is_coordinate(rows.y));
    if (query->r) {
        rows.r = load_column(query->r, first, query->count);
        valid = both(valid, is_length(rows.r));
    }
    if (RARELY(count_lanes(valid) < LANES)) {
        rows.live = require(query, rows.live, valid);
        rows.x = pick(valid, rows.x, splat(0));
        rows.y = pick(valid, rows.y, splat(0));
        rows.r = pick(valid, rows.r, splat(0));
    }
    return rows;
}

/* Divides a direction by its `larger` part, since squaring a tiny one would lose it. */
INLINE void set_direction(struct rows *rows, vmask valid, vf dx, vf dy, vf larger)
{
    rows->dx = pick(valid, dx / larger, splat(1));
    rows->dy = pick(valid, dy / larger, splat(0));
}

INLINE struct rows load_rays(const struct query *query, size_t first)
{
    struct rows rows = load_rows(query, first);
    vf dx = load_column(query->dx, first, query->count);
    vf dy = load_column(query->dy, first, query->count);
    vf larger = max_f(abs_f(dx), abs_f(dy));
    vmask valid = both(both(is_coordinate(dx), is_coordinate(dy)), less(splat(0), larger));
    rows.live = require(query, rows.live, valid);
    set_direction(&rows, valid, dx, dy, larger);
    return rows;
}

/* Loads one more column of `rows`, in which a number that is out of range makes its row invalid. */
INLINE vf load_checked(const struct query *query, const float *column, size_t first, float least,
                       struct rows *rows)
{
    const vf v = load_column(column, first, query->count);
    const vmask valid = both(at_most(splat(least), v), at_most(v, splat(HM_MAX_COORDINATE)));
    rows->live = require(query, rows->live, valid);
    return pick(valid, v, splat(0));
}

/* Here (dx, dy) is a displacement, which is not scaled and may be (0, 0). */
INLINE struct rows load_moves(const struct query *query, size_t first)
{
    struct rows rows = load_rows(query, first);
    rows.dx = load_checked(query, query->dx, first, -HM_MAX_COORDINATE, &rows);
    rows.dy = load_checked(query, query->dy, first, -HM_MAX_COORDINATE, &rows);
    return rows;
}

INLINE vi ones_where(vmask mask)
{
    return pick_i(mask, splat_i(1), splat_i(0));
}

INLINE void store_hits(const struct query *query, size_t first, vmask hit)
{
    store_some_bytes(query->hit + first, ones_where(hit), query->count - first);
}

INLINE void store_distances(const struct query *query, size_t first, vmask live, vf distance)
{
    store_some(query->distance + first, as_bits(pick(live, distance, splat(NAN))),
               query->count - first);
}

/* Stores NaN for an invalid row. Adding 0 turns -0 into +0. */
INLINE void store_answers(const struct query *query, float *column, size_t first, vmask live, vf v)
{
    store_some(column + first, as_bits(pick(live, v + 0.0f, splat(NAN))), query->count - first);
}

/* Stores the answers of bodies that meet nothing. */
INLINE void store_unhindered_moves(const struct query *query, size_t first, const struct rows *rows)
{
    store_answers(query, query->end_x, first, rows->live, rows->x + rows->dx);
    store_answers(query, query->end_y, first, rows->live, rows->y + rows->dy);
    store_answers(query, query->nx, first, rows->live, splat(0));
    store_answers(query, query->ny, first, rows->live, splat(0));
}

/* Lists hold only the low 32 bits of their rows' numbers, so that a number fits a lane. */
INLINE vi row_numbers(size_t first)
{
    return (vi)((vu)lane_numbers() + (uint32_t)first);
}

/* Restores the high bits, for a row that comes less than 2^32 before row `next`. */
INLINE size_t whole_row_number(uint32_t row, size_t next)
{
    return next - (uint32_t)((uint32_t)next - row);
}

/* Distances that are found out of order, on their way to the caller's array. */
struct found {
    LIST(uint32_t, row);
    LIST(float, distance);
    size_t count;
};

INLINE void add_found(struct found *found, vmask lanes, vi row, vf distance)
{
    append_i(found->row + found->count, lanes, row);
    append(found->distance + found->count, lanes, distance);
    found->count += count_lanes(lanes);
}

INLINE void deliver(struct found *found, float *distance, size_t next)
{
    for (size_t i = 0, count = found->count; i < count; i++) {
        size_t row = whole_row_number(found->row[i], next);
        KEEP_SCALAR(row); /* a scatter is slower */
        distance[row] = found->distance[i];
    }
    found->count = 0;
}

#endif
