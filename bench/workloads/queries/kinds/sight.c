/* Whether a wall blocks the line between two points. */
#include "workloads/queries/toolkit.h"

#define LONGEST_GENERATED 300 /* pixels */

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_sight(library->plan, library->mask, library->index, batch->count, in[0], in[1], in[2],
                    in[3], batch->answer[0]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    answers[0] = hm_sight_one(library->plan, library->mask, library->index, row[0], row[1], row[2],
                              row[3], NULL);
}

static const char *find_fault(const hm_job *job, const float *row)
{
    float dx = row[2] - row[0], dy = row[3] - row[1];
    bool too_long =
        job->method == HM_METHOD_MARCH && sqrtf(dx * dx + dy * dy) > HM_MAX_MARCH * job->step;
    return too_long ? "the line is longer than a march's limit of 16777216 steps" : NULL;
}

/* From the end with the lesser y, then x. `enter` and `leave` bound the part that is near a wall.
 */
struct line {
    struct vector from, to, direction;
    double length, enter, leave;
};

static bool starts_at_second_end(const float *row)
{
    return row[3] < row[1] || (row[3] == row[1] && row[2] < row[0]);
}

static struct line line_of(const struct terrain *terrain, const float *row, double margin)
{
    bool swap = starts_at_second_end(row);
    struct line line = {{row[2 * swap], row[2 * swap + 1]},
                        .to = {row[2 * !swap], row[2 * !swap + 1]}};
    line.leave = line.length = hypot(line.to.x - line.from.x, line.to.y - line.from.y);
    line.direction = line.length > 0 ? unit_vector(line.to.x - line.from.x, line.to.y - line.from.y)
                                     : (struct vector){1, 0};
    if (!terrain->outside) {
        clip_to_slab(line.from.x, line.direction.x, -margin, terrain->width + margin, &line.enter,
                     &line.leave);
        clip_to_slab(line.from.y, line.direction.y, -margin, terrain->height + margin, &line.enter,
                     &line.leave);
    }
    return line;
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    const struct terrain *terrain = &classic->terrain;
    answers[0] = terrain_point(terrain, row[0], row[1]) || terrain_point(terrain, row[2], row[3]);
    struct line line = line_of(terrain, row, 2 * LATTICE_LIMIT);
    if (answers[0] != 0 || !(line.enter < line.leave))
        return;
    /* A line that ends on a wall's face does not enter it, whichever way its length is rounded. */
    double shortened = 1 - 0x1p-45;
    if (classic->job->method == HM_METHOD_EXACT) {
        struct vector way = difference(line.to, line.from);
        double reach = line.length * shortened;
        answers[0] = classic_ray(terrain, line.from.x, line.from.y, way.x, way.y, reach) < reach;
        return;
    }
    struct march march = {1, classic->job->step, (line.leave - line.enter) * shortened};
    struct vector start = along(line.from, line.direction, line.enter);
    double first = ceil(line.enter / march.step) * march.step - line.enter;
    answers[0] = classic_march_along(terrain, &march, start.x, start.y, line.direction, 0, first) <
                 march.reach;
}

ROW_LOOPS(sight, answer_single, answer_classic)

static void answer_plain(struct plain *plain, const float *row, double *answers)
{
    bool swap = starts_at_second_end(row);
    const float *from = &row[2 * swap], *to = &row[2 * !swap];
    float dx = to[0] - from[0], dy = to[1] - from[1], length = sqrtf(dx * dx + dy * dy);
    answers[0] = plain_point(plain, to[0], to[1]) ||
                 (length > 0 &&
                  plain_march_along(plain, from[0], from[1], plain_unit(dx, dy), length) < length);
}

PLAIN_LOOP(sight, answer_plain)

static void generate(struct generator *generator, struct batch *rows, size_t row)
{
    struct vector from = generate_on_map(generator), to;
    /* Both ends follow the placement, unless the map is too sparse for that. */
    int tries = 64;
    do {
        double length = 1 + random_below(&generator->random, LONGEST_GENERATED);
        to = along(from, generate_direction(generator), length);
    } while (
        --tries && generator->sampler.placement != PLACEMENT_ANYWHERE &&
        !picture_is_free(generator->sampler.picture, (int32_t)floor(to.x), (int32_t)floor(to.y)));
    put_vector(rows, 0, row, from);
    put_vector(rows, 2, row, to);
}

static struct vector pixel_centre(struct vector at)
{
    return (struct vector){floor(at.x) + 0.5, floor(at.y) + 0.5};
}

static bool joins_centres(const float *row)
{
    for (int c = 0; c < 4; c++)
        if (row[c] != floor((double)row[c]) + 0.5)
            return false;
    return true;
}

/* The far end is anywhere, or just at, before or behind the first wall on a hostile ray. */
static void draw_hostile(struct hostile *source, float *row)
{
    struct random *random = source->random;
    struct shot shot = hostile_shot(source, false);
    struct vector way = hostile_direction(source, &shot), unit = unit_vector(way.x, way.y), to;
    double length = classic_ray(&source->terrain, shot.at.x, shot.at.y, way.x, way.y,
                                fminf(source->scenario->job.reach, HM_MAX_REACH));
    if (one_in(random, 2))
        length +=
            one_in(random, 2) ? spread(random, 2) : either_way(random, any_scale(random, -20, 4));
    to = one_in(random, 8) ? hostile_shot(source, false).at : along(shot.at, unit, length);
    if (shot.on_lattice)
        to = (struct vector){round(4 * to.x) / 4, round(4 * to.y) / 4};
    if (one_in(random, 4)) {
        shot.at = pixel_centre(shot.at);
        to = pixel_centre(to);
    }
    bool swap = one_in(random, 2);
    for (int axis = 0; axis < 2; axis++) {
        row[2 * swap + axis] = (float)(axis ? shot.at.y : shot.at.x);
        row[2 * !swap + axis] = (float)(axis ? to.y : to.x);
    }
}

static const char *judge(const struct claim *claim)
{
    const struct terrain *terrain = claim->terrain;
    const float *row = claim->row;
    bool hit = claim->answer[0] != 0, marches = claim->job->method == HM_METHOD_MARCH;
    struct line line = line_of(terrain, row, 2 * LATTICE_LIMIT);
    struct vector way = line.direction, start = along(line.from, way, line.enter);
    bool is_regular = on_lattice(row, 4) && (way.x * way.y == 0 || fabs(way.x) == fabs(way.y));
    if (!marches && (is_regular || joins_centres(row)))
        return WRONG_TIE;
    double slack = lesser(64, 2 * greater(claim_epsilon(claim, 0, line.length),
                                          rounding_epsilon(row[2], row[3], 0, line.length)));
    /* A hit needs one place that may be solid, and a miss none that must be. */
    bool blocked = point_may_be(hit, terrain, line.from, slack) == hit ||
                   point_may_be(hit, terrain, line.to, slack) == hit;
    double step = claim->job->step, end = lesser(line.leave, line.length + (hit ? slack : -slack)),
           near = line.leave - line.enter;
    for (int64_t k = (int64_t)(line.enter / step);
         marches && near > 0 && !blocked && (double)k * step <= end; k++)
        blocked = point_may_be(hit, terrain, along(line.from, way, (double)k * step), slack) == hit;
    if (!marches && !blocked && near > 0)
        blocked = hit ? classic_contact(terrain, start.x, start.y, slack, way.x, way.y, near) < near
                      : !path_is_open(terrain, start, way, near, slack);
    return judge_hit(claim, blocked == hit);
}

static void draw_worst(const struct claim *claim, struct sketch *sketch)
{
    struct line line = line_of(claim->terrain, claim->row, 0);
    struct vector way = line.direction, start = along(line.from, way, line.enter);
    struct vector wall = along(start, way,
                               classic_ray(claim->terrain, start.x, start.y, way.x, way.y,
                                           greater(line.leave - line.enter, 0)));
    sketch_add(sketch, STROKE_LINE, line.from, line.to, 0);
    if (claim->job->method == HM_METHOD_MARCH)
        sketch_add(sketch, STROKE_SAMPLES, line.from, line.to, claim->job->step);
    if (claim->classic[0] != 0)
        sketch_add(sketch, STROKE_TRUTH, line.from, wall, 0);
    sketch_frame(sketch, wall, 2.5 + 2 * lesser(claim->job->step, line.length));
    sketch->wall = "the first wall";
    sketch->caption = claim->classic[0] == 0
                          ? "It reports a wall where the line is clear."
                          : textf("A wall crosses this line of %s, and it reports none.",
                                  length_words(sketch->row, line.length));
}

const struct kind sight_kind = {
    .name = "sight",
    .summary = "whether a wall blocks the line between two points",
    ROW_QUERY(sight, run_library),
    INPUTS(POSITION("x1", "y1"), POSITION("x2", "y2")),
    ANSWERS(HIT),
    .row_fault = find_fault,
    .exact = {.judge = judge},
    .other = {HM_METHOD_MARCH, TAKES_STEP, judge},
    .needs = NEEDS_MAP | NEEDS_INDEX | NEEDS_RAY_INDEX,
    .plain = sight_plain,
    .generate = generate,
    .hostile_row = draw_hostile,
    .classic_cost = cost_of_walk,
    .sketch = draw_worst,
};
