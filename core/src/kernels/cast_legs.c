/* The narrow phase of a batch of casts. Sweeping a slightly larger circle over a short leg, in
 * floats, shows which corner or face is met first, and only that one is solved in double. Where
 * that is in any doubt the circle is cast alone, so the answer has the same bits either way. */
#include "cast_batch.h"
#include "leg.h"

/* Up to this radius, floats tell one corner from the next. */
#define LARGEST_ON_LEGS 1024.0f

/* For each leg. */
struct cast_starts {
    LIST(int32_t, mover);
    LIST(float, from); /* how far along the cast it starts */
};

/* Returns the number of legs. The circles that are better cast alone are listed instead. */
INLINE size_t lay_out_cast_legs(const struct query *query, const struct movers *movers,
                                struct legs *legs, struct cast_starts *starts, int32_t *alone,
                                size_t *alone_count)
{
    float *const columns[] = {legs->x,      legs->y, legs->ux,    legs->uy,
                              legs->length, legs->r, legs->slack, starts->from};
    enum { COLUMNS = sizeof columns / sizeof *columns };
    /* The mask's blocks leave a circle further from its wall than the index does. */
    const float usual_length = query->index ? 3.75f : 13.0f;
    size_t count = 0;
    for (size_t i = 0; i < movers->count; i += LANES) {
        struct moving_circle mover;
        get_rows(movers->list, i, &mover, sizeof mover);
        const vf x = mover.x, y = mover.y, ux = mover.ux, uy = mover.uy, r = mover.r;
        const vf ahead = max_f(splat(usual_length), 0.25f * r);
        /* This covers the cast's margin and all rounding. Legs overlap by as much. */
        const vf padding = rounding_slack(x, y, 2.0f * (r + mover.clear + ahead));
        const vf from = mover.clear - padding,
                 length = min_f(ahead, mover.end - mover.clear) + 3.0f * padding;
        const vf leg[] = {x + from * ux, y + from * uy,  ux,  uy, length,
                          r + padding,   4.0f * padding, from};
        /* On a very short cast, the circle may not get out of the margin that it starts in. */
        const vmask escapes = less(4.0f * padding * (r + padding), mover.end * mover.end);
        const vmask suits =
            both(both(escapes, less(splat(LEAST_SLANT), min_f(abs_f(ux), abs_f(uy)))),
                 both(less(padding, min_f(r, splat(1))), less(r, splat(LARGEST_ON_LEGS))));
        const vmask takes_leg = both(movers->near_wall[i / LANES], suits);
        for (int k = 0; k < COLUMNS; k++)
            append(columns[k] + count, takes_leg, leg[k]);
        count = list_lanes(starts->mover, count, takes_leg, i);
        *alone_count =
            list_lanes(alone, *alone_count, without(movers->near_wall[i / LANES], suits), i);
    }
    for (int k = 0; k < COLUMNS; k++)
        store(columns[k] + count, splat(0));
    return count;
}

/* What the legs that met something say about their casts. */
struct cast_contacts {
    LIST(int32_t, mover);
    LIST(float, earliest);   /* it meets nothing before this */
    LIST(float, latest);     /* and before this, only a face or the one corner */
    LIST(int32_t, corner_x); /* negative if it met none */
    LIST(int32_t, corner_y);
};

/* Lists the legs that met something, and moves the others' circles on. Returns the list's count. */
INLINE size_t list_cast_contacts(const struct legs *legs, struct cast_starts *starts, size_t count,
                                 struct cast_contacts *contacts)
{
    size_t listed = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vf x = load(legs->x + i), y = load(legs->y + i), from = load(starts->from + i);
        const vf to_corner = load(legs->to_corner + i), padding = 0.25f * load(legs->slack + i);
        const vf first = min_f(min_f(load(legs->to_side + i), load(legs->to_floor + i)), to_corner);
        const vmask met = less(first, splat(INFINITY)),
                    has_corner = less(to_corner, splat(INFINITY));
        const vf gone = pick(has_corner, to_corner, splat(0));
        vf dx, dy;
        toward_corner(legs, i, &dx, &dy);
        dx += x - to_float(floor_i(x)) + gone * load(legs->ux + i);
        dy += y - to_float(floor_i(y)) + gone * load(legs->uy + i);
        append_i(contacts->corner_x + listed, met,
                 pick_i(has_corner, floor_i(x) + floor_i(dx + 0.5f), splat_i(INT32_MIN)));
        append_i(contacts->corner_y + listed, met,
                 pick_i(has_corner, floor_i(y) + floor_i(dy + 0.5f), splat_i(INT32_MIN)));
        append(contacts->earliest + listed, met, from + first - padding);
        append(contacts->latest + listed, met,
               from + load(legs->clear_of_others + i) - 0.25f * padding);
        append_i(contacts->mover + listed, met, load_i(starts->mover + i));
        listed += count_lanes(met);
        store(starts->from + i, from + load(legs->length + i) - padding);
    }
    return listed;
}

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

/* Answers the casts that have contacts, and lists those that stay in doubt. Returns that list's
 * new count. */
static NOINLINE size_t KERNEL(answer_contacts)(const struct query *arguments, struct movers *movers,
                                               struct cast_contacts *contacts, size_t count,
                                               int32_t *alone, size_t alone_count)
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
        const size_t row = row_of_mover(movers, contacts->mover[k]);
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
        query.distance[row_of_mover(movers, mover)] = distance[k];
        MOVERS(movers, clear).floats[mover] = INFINITY;
        if (isnan(distance[k])) {
            MOVERS(movers, clear).floats[mover] = contacts->earliest[k];
            alone[alone_count++] = mover;
        }
    }
    return alone_count;
}

/* Not inlined, so that its lists are off the stack when circles are cast alone. */
NOINLINE size_t KERNEL(cast_legs)(const struct query *query, struct movers *movers, int32_t *alone)
{
    struct legs legs;
    struct cast_starts starts;
    struct cast_contacts contacts;
    size_t alone_count = 0;
    const size_t count = lay_out_cast_legs(query, movers, &legs, &starts, alone, &alone_count);
    KERNEL(meet_leg_faces)(query->mask, &legs, count);
    KERNEL(meet_leg_corners)(query->mask, &legs, count);
    const size_t met = list_cast_contacts(&legs, &starts, count, &contacts);
    for (size_t i = 0; i < count; i++)
        MOVERS(movers, clear).floats[starts.mover[i]] = starts.from[i];
    return KERNEL(answer_contacts)(query, movers, &contacts, met, alone, alone_count);
}
