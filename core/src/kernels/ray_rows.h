/* The queries that are answered by following rays. The exact and the marching kernel each serve
 * them all, and this is where they differ: in where rays come from, and where answers go. */
#ifndef HM_RAY_ROWS_H
#define HM_RAY_ROWS_H

#include "direction.h"
#include "list.h"
#include "plan.h"
#include "rows.h"
#include "terrain.h"

enum ray_source { FROM_RAYS, FROM_SIGHT_LINES, FROM_SCANS };

struct ray_rows {
    struct rows rows;
    vf length; /* of the direction */
    vf reach;
    vi quads; /* of a scan's pose */
    /* For a line of sight: its far end, and whether either end is in a solid pixel. */
    vf far_x, far_y;
    vmask blocked;
    vmask centred; /* whether it is slanted, and joins two pixel centres */
};

/* The directions of any further beams are worked out for each pose anew. */
#define TABLED_BEAMS 2048

/* A beam's direction is its own, turned by its pose's. Working those out ahead leaves each vector
 * of beams a few products in place of a sine and a cosine. */
struct scan_angles {
    const struct query *query;
    _Alignas(64) float beam_cos[TABLED_BEAMS], beam_sin[TABLED_BEAMS];
    bool has_far; /* whether any pose so far lies beyond FARTHEST_START */
    /* The vector of poses that is being scanned. */
    float x[LANES], y[LANES], cos[LANES], sin[LANES];
    uint32_t quads[LANES]; /* their entries in the squares, a byte each: as is, and mirrored in x, y
                              and both */
    unsigned valid;        /* a bit a lane */
};

/* Loads the vector of poses from `first` on. */
void KERNEL(turn_poses)(struct scan_angles *angles, size_t first);

/* The ray kernels, for a query that has its scan_angles. */
query_kernel KERNEL(trace_beams), KERNEL(march_beams);

/* Far enough from every mask, and near enough for a float to tell its grid lines apart. */
#define FARTHEST_START 131072.0f
/* A ray that starts within FARTHEST_START has left every mask by then. */
#define LONGEST_TRACE (2 * FARTHEST_START)
/* While |dx| |dy| is less, floats hold every crossing of a line between pixel centres exactly. */
#define LARGEST_EXACT_AREA 0x1p22f

/* These go over the answers that floats gave, and correct the few that need double precision. */
void KERNEL(retrace_rays)(const struct query *query);
void KERNEL(retrace_beams)(const struct query *query);
void KERNEL(retrace_sight_lines)(const struct query *query);

/* Works out hm_ray_hit's other answers from the distances. */
void KERNEL(find_faces)(const struct query *query);

INLINE vmask is_far(vf x, vf y)
{
    return less(splat(FARTHEST_START), max_f(abs_f(x), abs_f(y)));
}

INLINE vmask is_centre(vf x, vf y)
{
    return both(equal(x - to_float(floor_i(x)), splat(0.5f)),
                equal(y - to_float(floor_i(y)), splat(0.5f)));
}

/* For a slanted line between two pixel centres, paces in the ratio |dy| : |dx|. They are not in
 * pixels, but no crossing rounds unless the line is very long, so both grid lines of a corner are
 * crossed at once. A power of two brings the lesser pace to between 1 and 2. */
INLINE struct direction exact_paces(vf dx, vf dy)
{
    const vf scale = from_bits(as_bits(min_f(abs_f(dx), abs_f(dy))) & 0x7f800000);
    return (struct direction){abs_f(dy) / scale, abs_f(dx) / scale};
}

/* The share of the way from `from` to `to` that lies beyond FARTHEST_START; 1 if all of it does. */
INLINE vf share_far_away(vf from, vf to)
{
    const vf beyond = abs_f(from) - FARTHEST_START, span = abs_f(to - from);
    return pick(less(splat(0), beyond), beyond / max_f(span, beyond), splat(0));
}

/* Each ray starts from the end with the lesser y, then x, so that the answer is symmetric. */
INLINE struct ray_rows load_sight_lines(const struct query *query, const struct terrain *terrain,
                                        size_t first)
{
    const struct query other_ends = {
        .count = query->count, .x = query->x2, .y = query->y2, .status = query->status};
    const struct rows a = load_rows(query, first);
    const struct rows b = load_rows(&other_ends, first);
    const vmask swap = either(less(b.y, a.y), both(equal(b.y, a.y), less(b.x, a.x)));
    struct ray_rows line = {
        .rows = {pick(swap, b.x, a.x), pick(swap, b.y, a.y), .live = both(a.live, b.live)},
        .far_x = pick(swap, a.x, b.x),
        .far_y = pick(swap, a.y, b.y),
    };
    if (query->plan->method == HM_METHOD_EXACT) {
        const vf skipped =
            max_f(share_far_away(line.rows.x, line.far_x), share_far_away(line.rows.y, line.far_y));
        line.rows.x += skipped * (line.far_x - line.rows.x);
        line.rows.y += skipped * (line.far_y - line.rows.y);
    }
    const vf dx = line.far_x - line.rows.x, dy = line.far_y - line.rows.y;
    const vf larger = max_f(abs_f(dx), abs_f(dy));
    set_direction(&line.rows, less(splat(0), larger), dx, dy, larger);
    line.centred =
        both(both(is_centre(line.rows.x, line.rows.y), is_centre(line.far_x, line.far_y)),
             at_most(splat(1), min_f(abs_f(dx), abs_f(dy))));
    line.length = length_of(line.rows.dx, line.rows.dy);
    line.reach = larger * line.length;
    line.blocked = either(is_solid(terrain, pixels_at(terrain, a.x, a.y)),
                          is_solid(terrain, pixels_at(terrain, b.x, b.y)));
    return line;
}

/* Where a vector of rays lies among the query's. */
struct ray_place {
    size_t first;
    size_t left; /* the rays from there on that could share it: for a scan, those of one pose */
};

INLINE struct ray_place place_of_rays(enum ray_source source, const struct query *query,
                                      size_t first)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a scan with no beams has no rays */
    const size_t left =
        source == FROM_SCANS ? query->beams - first % query->beams : query->count - first;
    return (struct ray_place){first, left};
}

/* The first ray of the next vector. */
INLINE size_t next_rays(enum ray_source source, struct ray_place place)
{
    return place.first + (source == FROM_SCANS && RARELY(place.left < LANES) ? place.left : LANES);
}

INLINE struct ray_rows load_beams(const struct query *query, size_t first)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a scan with no beams has no rays */
    const size_t pose = first / query->beams, beam = first % query->beams, lane = pose % LANES;
    const struct scan_angles *angles = query->scan_angles;
    if (beam == 0 && lane == 0)
        KERNEL(turn_poses)(query->scan_angles, pose);
    const struct direction way =
        beam < TABLED_BEAMS
            ? (struct direction){load(angles->beam_cos + beam), load(angles->beam_sin + beam)}
            : direction_at(load_column(query->beam_angles, beam, query->beams));
    const float cos = angles->cos[lane], sin = angles->sin[lane];
    return (struct ray_rows){
        .rows = {splat(angles->x[lane]), splat(angles->y[lane]), .dx = cos * way.x - sin * way.y,
                 .dy = sin * way.x + cos * way.y,
                 .live = first_lanes(angles->valid >> lane & 1 ? query->beams - beam : 0)},
        .quads = splat_i((int32_t)angles->quads[lane]),
        .length = splat(1),
        .reach = splat(query->plan->cap),
    };
}

INLINE struct ray_rows load_ray_rows(enum ray_source source, const struct query *query,
                                     const struct terrain *terrain, size_t first)
{
    if (source == FROM_SIGHT_LINES)
        return load_sight_lines(query, terrain, first);
    if (source == FROM_SCANS)
        return load_beams(query, first);
    const struct rows rows = load_rays(query, first);
    return (struct ray_rows){rows, length_of(rows.dx, rows.dy), .reach = splat(query->plan->cap)};
}

/* Stores the answers that stand unless a wall is found later: whether a line of sight is `blocked`,
 * or any other ray's `distance`. */
INLINE void store_ray_answers(enum ray_source source, const struct query *query,
                              struct ray_place place, vmask live, vmask blocked, vf distance)
{
    if (source == FROM_SIGHT_LINES)
        store_hits(query, place.first, both(live, blocked));
    else
        store_some(query->distance + place.first, as_bits(pick(live, distance, splat(NAN))),
                   place.left);
}

INLINE void deliver_ray_answers(enum ray_source source, const struct query *query,
                                struct found *found, size_t next)
{
    if (source != FROM_SIGHT_LINES) {
        deliver(found, query->distance, next);
        return;
    }
    for (size_t i = 0, count = found->count; i < count; i++)
        query->hit[whole_row_number(found->row[i], next)] = 1;
    found->count = 0;
}

#endif
