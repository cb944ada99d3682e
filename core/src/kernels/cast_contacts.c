/* The time of impact, in double, with the one corner and the two faces that a cast's leg may have
 * met. */
#include "cast_batch.h"

/* A vector of contacts, solved in double and then rounded. Rounding keeps their order. */
struct solved_contacts {
    float to_corner[LANES];
    float half_chord[LANES]; /* squared; above 0 if the corner is touched */
    float inset[LANES]; /* of the corner from the side of the way; above 0 unless it is grazed */
    float escape[LANES];
    struct solved_faces {
        float distance[LANES];
        int32_t ahead[LANES], aside[LANES]; /* the pixel that has the face if it is solid */
    } sides, floors;
};

/* The first line across one axis that the leading point reaches after `earliest`. */
INLINE void solve_next_face(const struct cast *cast, struct cast_axis along,
                            struct cast_axis beside, double earliest, struct solved_faces *solved,
                            size_t lane)
{
    const struct faces_ahead faces = faces_ahead_of(cast, along);
    const int32_t line = whole_below(faces.lead + earliest * faces.speed) + 1;
    const double distance = distance_to_face(&faces, line);
    solved->distance[lane] = (float)distance;
    solved->ahead[lane] = line ^ mirror_bits(along);
    solved->aside[lane] = pixel_after(beside, distance);
}

/* This is the arithmetic of a single cast, in a loop that compilers turn into vectors. */
INLINE void solve_contacts(const struct query *rows, const struct cast_contacts *contacts, size_t i,
                           struct solved_contacts *solved)
{
    for (size_t lane = 0; lane < LANES; lane++) {
        struct cast cast;
        start_cast(&cast, rows->mask, rows->x[i + lane], rows->y[i + lane], rows->r[i + lane],
                   rows->dx[i + lane], rows->dy[i + lane]);
        const struct corner_pass pass =
            pass_corner(&cast, contacts->corner_x[i + lane], contacts->corner_y[i + lane]);
        solved->to_corner[lane] = (float)distance_to_corner(&pass);
        solved->half_chord[lane] = (float)pass.half_chord;
        solved->inset[lane] = (float)(cast.r * (1 - 0x1p-20) - fabs(pass.aside));
        solved->escape[lane] = (float)squared_escape(&cast);
        solve_next_face(&cast, cast.x, cast.y, contacts->earliest[i + lane], &solved->sides, lane);
        solve_next_face(&cast, cast.y, cast.x, contacts->earliest[i + lane], &solved->floors, lane);
    }
}

INLINE vf distance_if_solid(const struct terrain *terrain, const int32_t *x, const int32_t *y,
                            vf distance)
{
    return pick(is_solid(terrain, onto_border(terrain, load_i(x), load_i(y))), distance,
                splat(INFINITY));
}

/* The answers of a vector of casts, or NaN where their contacts leave them in doubt. */
INLINE vf settle_casts(const struct query *rows, const struct cast_contacts *contacts, size_t i)
{
    const struct terrain terrain = terrain_of(rows->mask, NULL);
    struct solved_contacts solved;
    solve_contacts(rows, contacts, i, &solved);
    const vmask touches = without(at_most(splat(0), load(solved.half_chord)),
                                  less_i(load_i(contacts->corner_x + i), splat_i(0)));
    const vf to_side = load(solved.sides.distance), to_floor = load(solved.floors.distance);
    vf distance =
        min_f(pick(touches, load(solved.to_corner), splat(INFINITY)), splat(rows->plan->cap));
    distance = min_f(distance,
                     distance_if_solid(&terrain, solved.sides.ahead, solved.sides.aside, to_side));
    distance = min_f(
        distance, distance_if_solid(&terrain, solved.floors.aside, solved.floors.ahead, to_floor));
    /* The lines after those two are a pixel further on at least. */
    const vf latest = min_f(load(contacts->latest + i), min_f(to_side, to_floor) + 0.9f);
    const vmask in_time =
        both(less(splat(0), load(contacts->earliest + i)), less(distance, latest));
    /* A circle that grazes a corner, or starts within its margin, is left to cast_row. */
    const vmask grazes = both(touches, at_most(load(solved.inset), splat(0)));
    const vmask escapes = less(load(solved.escape), distance * distance);
    return pick(without(both(in_time, escapes), grazes), distance, splat(NAN));
}

size_t KERNEL(answer_contacts)(const struct query *arguments, struct movers *movers, size_t next,
                               struct cast_contacts *contacts, size_t count, int32_t *alone,
                               size_t alone_count)
{
    const struct query query = *arguments;
    LIST(float, x);
    LIST(float, y);
    LIST(float, r);
    LIST(float, dx);
    LIST(float, dy);
    LIST(float, distance);
    float *const columns[] = {x, y, r, dx, dy, contacts->earliest, contacts->latest};
    for (size_t k = 0; k < sizeof columns / sizeof *columns; k++)
        store(columns[k] + count, splat(1));
    store_i(contacts->corner_x + count, splat_i(0));
    store_i(contacts->corner_y + count, splat_i(0));
    for (size_t k = 0; k < count; k++) {
        const size_t row = whole_row_number(movers->row[contacts->mover[k]], next);
        x[k] = query.x[row];
        y[k] = query.y[row];
        r[k] = query.r[row];
        dx[k] = query.dx[row];
        dy[k] = query.dy[row];
    }
    const struct query rows = {query.plan, query.mask, NULL,     count,   x,
                               y,          .r = r,     .dx = dx, .dy = dy};
    for (size_t i = 0; i < count; i += LANES)
        store(distance + i, settle_casts(&rows, contacts, i));
    for (size_t k = 0; k < count; k++) {
        const int32_t mover = contacts->mover[k];
        query.distance[whole_row_number(movers->row[mover], next)] = distance[k];
        movers->column[MOVER_CLEAR][mover] = INFINITY;
        if (isnan(distance[k])) {
            movers->column[MOVER_CLEAR][mover] = contacts->earliest[k];
            alone[alone_count++] = mover;
        }
    }
    return alone_count;
}
