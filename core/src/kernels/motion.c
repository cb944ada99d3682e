/* Whether a polygon hits a wall on its way from one pose to another. Both methods divide the way
 * into equal steps, and search its poses by bisection: a span of them is passed over if its middle
 * pose is free when padded by as far as the body moves in the span. The exact method has very short
 * steps, and pads each pose by half of one, so that nothing lies between its poses. */
#include "circle.h"
#include "footprint.h"
#include "list.h"
#include "plan.h"

/* An exact motion has FINE_STEPS a pixel, so that few near misses count as hits. To bound the work
 * on one that grazes a wall all the way, that stops at MOST_FINE_STEPS, or COARSE_STEPS a pixel. */
#define FINE_STEPS 2048.0f
#define MOST_FINE_STEPS 16384.0f
#define COARSE_STEPS 16.0f

#define SPANS_AT_ONCE 64
#define MOST_SPANS 768
#define MOST_HALVINGS 25 /* of HM_MAX_MARCH steps */
#define SPAN_ROOM (MOST_SPANS + MOST_HALVINGS + LANES)

struct motion {
    vf x, y, angle;
    vf dx, dy, turn;
    vf steps;
    vf slack; /* more than the rounding in a place on the way */
};

/* A stack of the poses that are still to be tested, by their numbers along their row's motion. */
struct spans {
    int32_t row[SPAN_ROOM], first[SPAN_ROOM], last[SPAN_ROOM];
    size_t count;
};

/* to - from, less whole turns. Those are taken off in double, which keeps the rest precise. */
INLINE vf shorter_turn(vf from, vf to)
{
    const double whole = 6.283185307179586;
    float turn[LANES];
    store(turn, to - from);
    for (uint32_t lanes = lane_bits(less(splat(3.14f), abs_f(to - from))); lanes;
         lanes &= lanes - 1) {
        const int lane = zeros_below(lanes);
        const double long_way = (double)LANE(to, lane) - (double)LANE(from, lane);
        turn[lane] = (float)(long_way - whole * floor(long_way / whole + 0.5));
    }
    return load(turn);
}

/* Loads a vector of rows, and a circle around each one's whole motion. */
INLINE void put_motions(const struct query *query, const struct terrain *terrain, size_t first,
                        size_t i, struct list_column *motions, struct circles *circles)
{
    const size_t at = first + i;
    const float least = -HM_MAX_COORDINATE, furthest = query->polygon->furthest;
    struct rows rows = load_rows(query, at);
    const vf angle = load_checked(query, query->angle, at, least, &rows);
    const vf dx = load_checked(query, query->to->x, at, least, &rows) - rows.x;
    const vf dy = load_checked(query, query->to->y, at, least, &rows) - rows.y;
    const vf turn = shorter_turn(angle, load_checked(query, query->to->angle, at, least, &rows));
    const vf length = length_of(dx, dy), travel = length + abs_f(turn) * furthest;
    const vf slack = (max_f(abs_f(rows.x), abs_f(rows.y)) + length + 6 * furthest + 1) * 0x1p-22f;
    vf steps;
    if (query->plan->method == HM_METHOD_EXACT) {
        /* Steps shorter than the rounding would tell no more. */
        steps = max_f(min_f(travel * FINE_STEPS, splat(MOST_FINE_STEPS)), travel * COARSE_STEPS);
        steps = min_f(steps, travel / slack);
    } else {
        steps = travel / query->plan->step;
        rows.live = require(query, rows.live, at_most(steps, splat(HM_MAX_MARCH)));
        steps = min_f(steps, splat(HM_MAX_MARCH));
    }
    steps = to_float(max_i(-floor_i(-steps), splat_i(1)));
    const struct motion motion = {rows.x, rows.y, shorter_turn(splat(0), angle), dx, dy, turn,
                                  steps,  slack};
    put_rows(motions, i, first_lanes(LANES), &motion, sizeof motion);
    put_circles(terrain, circles, i, rows.live, rows.x + 0.5f * dx, rows.y + 0.5f * dy,
                furthest + 0.5f * length + 1 / COARSE_STEPS + 4 * slack);
}

/* Lists the rows whose circles may hold a wall. The others are no hit. */
static NOINLINE size_t KERNEL(list_open_motions)(const struct query *query, size_t first,
                                                 struct list_column *motions, int32_t *rows)
{
    const struct terrain terrain = terrain_for(query);
    const size_t count = at_most_batch(query->count - first);
    struct circles circles;
    for (size_t i = 0; i < count; i += LANES)
        put_motions(query, &terrain, first, i, motions, &circles);
    fetch_circles(&terrain, &circles, count);
    size_t open = 0;
    for (size_t i = 0; i < count; i += LANES)
        open = list_lanes(rows, open, estimate_touch(&terrain, &circles, i).possible, i);
    return open;
}

INLINE vf of_rows(const float *column, vi rows)
{
    return from_bits(gather(column, rows * (int32_t)sizeof *column));
}

INLINE struct motion motions_of(const struct list_column *motions, vi rows)
{
    struct motion motion;
    UNROLL(8)
    for (size_t k = 0; k < sizeof motion / sizeof(vi); k++)
        store_i((vi *)&motion + k, gather(motions[k].lanes, rows * (int32_t)sizeof(int32_t)));
    return motion;
}

INLINE void push_spans(struct spans *spans, vmask lanes, vi row, vi first, vi last)
{
    lanes = without(lanes, less_i(last, first));
    append_i(spans->row + spans->count, lanes, row);
    append_i(spans->first + spans->count, lanes, first);
    append_i(spans->last + spans->count, lanes, last);
    spans->count += count_lanes(lanes);
}

/* Tests where each listed row ends, which is where most hits are. Each gets a span of its other
 * poses. The exact method tests the end again, padded. */
static void KERNEL(test_ends)(const struct query *query, size_t first,
                              const struct list_column *motions, int32_t *rows, size_t count,
                              struct spans *spans)
{
    const hm_poses *ends = query->to;
    const int32_t inset = query->plan->method != HM_METHOD_EXACT;
    struct poses poses;
    store_i(rows + count, splat_i(rows[0]));
    for (size_t i = 0; i < count; i += LANES) {
        const vi row = load_i(rows + i);
        keep_poses(&poses, i, first_lanes(LANES), of_rows(ends->x + first, row),
                   of_rows(ends->y + first, row), direction_at(of_rows(ends->angle + first, row)),
                   row);
        push_spans(spans, first_lanes(count - i), row, splat_i(0),
                   floor_i(motions_of(motions, row).steps) - inset);
    }
    poses.count = count;
    KERNEL(footprints_filled)(query->mask, query->polygon, &poses, NULL, query->hit + first);
}

/* Spans that are being tested. Each has a pose, whose `row` is the span's place here. */
struct taken_spans {
    int32_t row[SPANS_AT_ONCE + LANES], first[SPANS_AT_ONCE + LANES], last[SPANS_AT_ONCE + LANES];
    size_t count;
};

/* Pops spans, and drops those whose row has hit. As the stack fills it takes fewer, and with one at
 * a time the search is depth first, so the stack grows by no more than MOST_HALVINGS. */
INLINE void take_spans(struct spans *spans, const uint8_t *hit, struct taken_spans *taken)
{
    const int32_t room = (MOST_SPANS - (int32_t)spans->count) / 4;
    const size_t most = (size_t)clamp_int(room, 1, SPANS_AT_ONCE);
    size_t count = 0;
    while (count < most && spans->count > 0) {
        const size_t top = --spans->count;
        taken->row[count] = spans->row[top];
        taken->first[count] = spans->first[top];
        taken->last[count] = spans->last[top];
        count += !hit[spans->row[top]];
    }
    taken->count = count;
    store_i(taken->row + count, splat_i(0));
    store_i(taken->first + count, splat_i(0));
    store_i(taken->last + count, splat_i(0));
}

/* Pads a vector of poses by as far as any point of the body goes in `steps` of their motions. */
INLINE void pad_poses(struct motion motion, float furthest, vf steps, float slacks, size_t i,
                      struct pads *pads)
{
    const vf share = steps / motion.steps, swing = abs_f(motion.turn) * furthest;
    store(pads->x + i, share * (abs_f(motion.dx) + swing) + slacks * motion.slack);
    store(pads->y + i, share * (abs_f(motion.dy) + swing) + slacks * motion.slack);
}

/* Tests the middle pose of each span that may hit, and pushes the two halves that remain. */
static void KERNEL(halve_spans)(const struct query *query, const struct list_column *motions,
                                const struct taken_spans *taken, struct spans *spans, uint8_t *hit)
{
    const hm_polygon *polygon = query->polygon;
    const bool exact = query->plan->method == HM_METHOD_EXACT;
    const size_t count = taken->count;
    uint8_t touches[SPANS_AT_ONCE] = {0};
    struct poses poses;
    struct pads pads;
    for (size_t i = 0; i < count; i += LANES) {
        const struct motion motion = motions_of(motions, load_i(taken->row + i));
        const vi last = load_i(taken->last + i), middle = (load_i(taken->first + i) + last) >> 1;
        const vf share = to_float(middle) / motion.steps;
        keep_poses(&poses, i, first_lanes(LANES), motion.x + share * motion.dx,
                   motion.y + share * motion.dy, direction_at(motion.angle + share * motion.turn),
                   lane_numbers() + (int32_t)i);
        pad_poses(motion, polygon->furthest, to_float(last - middle) + (exact ? 0.5f : 0), 3, i,
                  &pads);
    }
    poses.count = count;
    KERNEL(footprints_filled)(query->mask, polygon, &poses, &pads, touches);

    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        const vi row = load_i(taken->row + i), last = load_i(taken->last + i),
                 first = load_i(taken->first + i), middle = (first + last) >> 1;
        const vmask open = is_odd(load_bytes(touches + i));
        push_spans(spans, open, row, middle + 1, last);
        push_spans(spans, open, row, first, middle - 1);
        kept = keep_poses(&poses, kept, open, load(poses.x + i), load(poses.y + i),
                          (struct direction){load(poses.cos + i), load(poses.sin + i)}, row);
    }
    end_poses(&poses, kept);
    for (size_t i = 0; exact && i < kept; i += LANES)
        pad_poses(motions_of(motions, load_i(poses.row + i)), polygon->furthest, splat(0.5f), 1, i,
                  &pads);
    KERNEL(footprints_filled)(query->mask, polygon, &poses, exact ? &pads : NULL, hit);
}

void KERNEL(motion)(const struct query *query)
{
    for (size_t first = 0; first < query->count; first += BATCH) {
        LIST_OF(struct motion, motions);
        LIST(int32_t, rows);
        const size_t open = KERNEL(list_open_motions)(query, first, motions, rows);
        memset(query->hit + first, 0, at_most_batch(query->count - first));
        struct spans spans;
        spans.count = 0;
        if (open > 0)
            KERNEL(test_ends)(query, first, motions, rows, open, &spans);
        while (spans.count > 0) {
            struct taken_spans taken;
            take_spans(&spans, query->hit + first, &taken);
            KERNEL(halve_spans)(query, motions, &taken, &spans, query->hit + first);
        }
    }
}
