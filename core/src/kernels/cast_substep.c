/* Substepping: a circle is tested at each step of its way. Steps that its gap shows to be free are
 * skipped, as in sphere tracing. */
#include "gap.h"
#include "list.h"
#include "march.h"
#include "plan.h"

/* How far past the rim a gap is sought. More would skip further, and cost more to find. */
#define LOOK_AHEAD 30.0f

struct substep {
    vf x, y, r, ux, uy, steps;
    vi row;
};

/* Tests each listed circle at its next step. Returns how many remain. */
INLINE size_t take_substeps(const struct query *query, struct list_column *list, size_t count,
                            struct found *found)
{
    const float step = query->plan->step;
    const vf reach = splat(query->plan->reach);
    struct gaps gaps;
    gaps.count = count;
    put_rows(list, count, first_lanes(LANES), &(struct substep){0}, sizeof(struct substep));
    for (size_t i = 0; i < count; i += LANES) {
        struct substep body;
        get_rows(list, i, &body, sizeof body);
        store(gaps.x + i, body.x + body.steps * step * body.ux);
        store(gaps.y + i, body.y + body.steps * step * body.uy);
        store(gaps.limit + i, limit_for(body.r + LOOK_AHEAD));
    }
    KERNEL(gaps)(query->mask, query->index, &gaps, FIND_GAPS);

    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        struct substep body;
        get_rows(list, i, &body, sizeof body);
        const vmask live = first_lanes(count - i), hit = circles_hit(query->mask, &gaps, i, body.r);
        add_found(found, both(live, hit), body.row, body.steps * step);
        const vf gap = min_f(sqrt_f(load(gaps.squared + i)), load(gaps.limit + i));
        const vf room = gap - body.r - 2.0f * rounding_slack(body.x, body.y, body.r + reach);
        body.steps += samples_within(max_f(room, splat(0)), 1 / step);
        kept = put_rows(list, kept, both(without(live, hit), less(body.steps * step, reach)), &body,
                        sizeof body);
    }
    return kept;
}

void KERNEL(cast_substep)(const struct query *query)
{
    LIST_OF(struct substep, list);
    struct found found;
    found.count = 0;
    for (size_t next = 0, count = 0; next < query->count || count > 0;) {
        for (; next < query->count && count + LANES <= BATCH; next += LANES) {
            const struct rows rows = load_rays(query, next);
            const vf length = length_of(rows.dx, rows.dy);
            const struct substep body = {rows.x,           rows.y,           rows.r,
                                         rows.dx / length, rows.dy / length, splat(0),
                                         row_numbers(next)};
            store_distances(query, next, rows.live, splat(query->plan->reach));
            count = put_rows(list, count, rows.live, &body, sizeof body);
        }
        count = take_substeps(query, list, count, &found);
        deliver(&found, query->distance, next);
    }
}
