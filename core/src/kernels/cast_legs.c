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
                                const vmask *near_wall, struct legs *legs,
                                struct cast_starts *starts, int32_t *alone, size_t *alone_count)
{
    float *const columns[] = {legs->x,      legs->y, legs->ux,    legs->uy,
                              legs->length, legs->r, legs->slack, starts->from};
    enum { COLUMNS = sizeof columns / sizeof *columns };
    /* The mask's blocks leave a circle further from its wall than the index does. */
    const float usual_length = query->index ? 3.75f : 13.0f;
    size_t count = 0;
    for (size_t i = 0; i < movers->count; i += LANES) {
        const vf x = load(movers->column[MOVER_X] + i), y = load(movers->column[MOVER_Y] + i);
        const vf ux = load(movers->column[MOVER_UX] + i), uy = load(movers->column[MOVER_UY] + i);
        const vf r = load(movers->column[MOVER_R] + i),
                 clear = load(movers->column[MOVER_CLEAR] + i);
        const vf reach = load(movers->column[MOVER_END] + i);
        const vf ahead = max_f(splat(usual_length), 0.25f * r);
        /* This covers the cast's margin and all rounding. Legs overlap by as much. */
        const vf padding = rounding_slack(x, y, 2.0f * (r + clear + ahead));
        const vf from = clear - padding, length = min_f(ahead, reach - clear) + 3.0f * padding;
        const vf leg[] = {x + from * ux, y + from * uy,  ux,  uy, length,
                          r + padding,   4.0f * padding, from};
        /* On a very short cast, the circle may not get out of the margin that it starts in. */
        const vmask escapes = less(4.0f * padding * (r + padding), reach * reach);
        const vmask suits =
            both(both(escapes, less(splat(LEAST_SLANT), min_f(abs_f(ux), abs_f(uy)))),
                 both(less(padding, min_f(r, splat(1))), less(r, splat(LARGEST_ON_LEGS))));
        const vmask takes_leg = both(near_wall[i / LANES], suits);
        for (int k = 0; k < COLUMNS; k++)
            append(columns[k] + count, takes_leg, leg[k]);
        count = list_lanes(starts->mover, count, takes_leg, i);
        *alone_count = list_lanes(alone, *alone_count, without(near_wall[i / LANES], suits), i);
    }
    for (int k = 0; k < COLUMNS; k++)
        store(columns[k] + count, splat(0));
    return count;
}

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

/* Returns the new count of the circles to cast alone. */
static NOINLINE size_t KERNEL(take_cast_legs)(const struct query *arguments, struct movers *movers,
                                              const vmask *near_wall, size_t next, int32_t *alone)
{
    const struct query query = *arguments;
    float *clear = movers->column[MOVER_CLEAR];
    struct legs legs;
    struct cast_starts starts;
    struct cast_contacts contacts;
    size_t alone_count = 0;
    const size_t count =
        lay_out_cast_legs(&query, movers, near_wall, &legs, &starts, alone, &alone_count);
    KERNEL(meet_leg_faces)(query.mask, &legs, count);
    KERNEL(meet_leg_corners)(query.mask, &legs, count);
    const size_t met = list_cast_contacts(&legs, &starts, count, &contacts);
    for (size_t i = 0; i < count; i++)
        clear[starts.mover[i]] = starts.from[i];
    return KERNEL(answer_contacts)(arguments, movers, next, &contacts, met, alone, alone_count);
}

void KERNEL(cast_legs)(const struct query *query, struct movers *movers, const vmask *near_wall,
                       size_t next)
{
    LIST(int32_t, alone);
    const size_t count = KERNEL(take_cast_legs)(query, movers, near_wall, next, alone);
    for (size_t k = 0; k < count; k++) {
        float *clear = &movers->column[MOVER_CLEAR][alone[k]];
        KERNEL(cast_row)(query, whole_row_number(movers->row[alone[k]], next), *clear);
        *clear = INFINITY;
    }
}
