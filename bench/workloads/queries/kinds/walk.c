/* Where a platformer's character ends: an upright box that follows the ground once it stands. */
#include <stdlib.h>

#include "workloads/queries/bodies.h"

#define GRAVITY 0.25 /* a generated character's dy, in pixels */

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    hm_moves moves = moves_of(batch);
    return hm_walk(library->plan, library->mask, library->platforms, batch->count,
                   &(hm_boxes){in[0], in[1], in[2], in[3]}, in[4], in[5], &moves);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    put_move_end(hm_walk_one(library->plan, library->mask, library->platforms, row[0], row[1],
                             row[2], row[3], row[4], row[5], NULL),
                 answers);
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    struct vector move = {row[4], row[5]};
    put_moved(classic_walk(&classic->terrain, classic->job, box_of(row), move), answers);
}

ROW_LOOPS(walk, answer_single, answer_classic)

/* Lets a row's box fall by up to `most`. Returns whether it stands. */
static bool let_fall(const struct terrain *terrain, const hm_job *job, double most, float *row)
{
    struct moved moved = classic_walk(terrain, job, box_of(row), (struct vector){0, most});
    if (moved.normal.y < 0) {
        row[0] = (float)moved.end.x;
        row[1] = (float)moved.end.y;
    }
    return moved.normal.y < 0;
}

/* With the placement `moving`, characters stand and walk left or right. */
static void generate(struct generator *generator, struct batch *rows, size_t row)
{
    float box[KIND_MAX_INPUTS];
    int tries = 64; /* a map may have no ground */
    do {
        generate_box(generator, rows, row);
        batch_row(rows, row, box);
    } while (generator->moving &&
             !let_fall(&generator->terrain, &generator->job, generator->speed + 1, box) && --tries);
    if (generator->moving) {
        put_vector(rows, 0, row, box_of(box).at);
        put_vector(rows, 4, row, (struct vector){copysign(generator->speed, box[4]), GRAVITY});
    }
}

/* The platforms are level and sloping lines, thin and thick, and many end at a wall's corner. */
static void draw_ground(struct hostile *source)
{
    static const int32_t climbs[] = {0, 1, 1, 2, 2, 2, 2, 3, 5, 16, 40, HM_MAX_CLIMB};
    struct scenario *scenario = source->scenario;
    struct random *random = source->random;
    scenario->job.climb = ONE_OF(random, climbs);
    scenario->has_platforms = one_in(random, 2);
    if (!scenario->has_platforms)
        return;
    free(scenario->sprite.pixels);
    scenario->sprite = canvas_create(scenario->map.width, scenario->map.height);
    for (int k = 0; k < HOSTILE_CORNERS; k++) {
        struct vector from = source->corners[k];
        from.y += whole_between(random, -3, 3);
        struct vector way = {either_way(random, 1), one_in(random, 2) ? 0 : spread(random, 3)};
        for (int i = whole_between(random, 0, 30), thickness = whole_between(random, 1, 3); i > 0;
             i--) {
            struct vector at = along(from, way, i);
            canvas_fill(&scenario->sprite, (hm_box){(int32_t)at.x, (int32_t)at.y, 1, thickness}, 1);
        }
    }
}

/* Many boxes stand, and most of those do not jump. */
static void draw_hostile(struct hostile *source, float *row)
{
    draw_hostile_box(source, row);
    hm_job job = scenario_job(source->scenario);
    if (one_in(source->random, 3) || row[2] * row[3] > 4096 ||
        !let_fall(&source->terrain, &job, 16, row))
        return;
    row[5] = one_in(source->random, 8) ? row[5] : fabsf(row[5]);
    if (one_in(source->random, 16))
        row[1] = nextafterf(row[1], (float)either_way(source->random, INFINITY));
}

/* Whether the walk comes so near a tie that nudging the box's faces or its move changes it. A box
 * that stands must do so whatever the rounding, so its lower face is left alone. */
static bool is_near_tie(const struct claim *claim, struct moved usual, double slack)
{
    /* They differ, so as to break a tie between any two. */
    static const double sizes[] = {0.5, 0.5, 0.6, 0.6, 1.3, 1.3};
    const float *row = claim->row;
    struct body_box box = box_of(row);
    double feet = box.at.y + box.size.y;
    bool stands = row[3] > slack && fabs(feet - round(feet)) < face_rounding(row[1], row[3]) / 2 &&
                  classic_has_ground(claim->terrain, claim->job->platforms, box) &&
                  !classic_box_hits(claim->terrain, grown(box, -slack));
    for (int ways = 1; ways < 3 * 3 * 3 * 3 * 3 * 3; ways++) {
        double nudge[6];
        for (int k = 0, rest = ways; k < 6; k++, rest /= 3)
            nudge[k] = k == 3 && stands ? 0 : ((rest + 1) % 3 - 1) * sizes[k] * slack;
        box = (struct body_box){{row[0] + nudge[0], row[1] + nudge[1]},
                                {row[2] - nudge[0] + nudge[2], row[3] - nudge[1] + nudge[3]}};
        struct vector move = {row[4] == 0 ? 0 : row[4] + nudge[4],
                              row[5] == 0 ? 0 : fabs(row[5] + nudge[5])};
        if (!moves_agree(usual, classic_walk(claim->terrain, claim->job, box, move), 4 * slack))
            return true;
    }
    return false;
}

/* What holds of any walk, however it is rounded. */
static const char *judge_end(const struct claim *claim, double slack)
{
    const float *row = claim->row;
    struct body_box box = {claim_end(claim), box_of(row).size};
    struct vector normal = moved_of(claim->answer).normal;
    struct vector gone = difference(box.at, claim_origin(claim));
    if (normal.x * row[4] > 0 || normal.y * row[5] > 0 || fabs(normal.x) != (normal.x != 0) ||
        fabs(normal.y) != (normal.y != 0))
        return "nx and ny must each be 0, or 1 against the move";
    if (!(fabs(gone.x - row[4] / 2.0) <= (fabs((double)row[4]) + row[2]) / 2 + 2 * slack) ||
        isnan(gone.y))
        return "the box went further than a shift and its move";
    if (vector_length(gone) > 0 && classic_box_hits(claim->terrain, grown(box, -slack)))
        return "the box ends in a wall";
    return NULL;
}

/* A tie can change the whole walk after it, so near one only the end is judged. */
static const char *judge(const struct claim *claim)
{
    const float *row = claim->row;
    if (row[5] < 0) /* a jump is a box-move */
        return box_move_kind.exact.judge(claim);
    struct moved usual = moved_of(claim->classic);
    double gone =
        greater(greater(fabsf(row[4]), row[5]), distance_between(claim_origin(claim), usual.end));
    double slack = 2 * claim_epsilon(claim, greater(greater(row[2], row[3]), 0x1p-6), gone);
    bool is_exact = on_lattice(row, 6) && row[2] > 0 && row[3] > 0;
    if (moves_agree(moved_of(claim->answer), usual, (is_exact ? 1 : 6) * slack))
        return NULL;
    /* With more slack, a step of one pixel could be anywhere. */
    if (!is_exact && (slack >= 1.0 / 16 || is_near_tie(claim, usual, slack)))
        return judge_end(claim, slack);
    if (usual.normal.y < 0 && claim->answer[3] == 0)
        return "the box lost its ground";
    return is_exact ? WRONG_TIE : "the box did not follow the ground";
}

const struct kind walk_kind = {
    .name = "walk",
    .summary = "where a platformer's character ends, following slopes and steps",
    ROW_QUERY(walk, run_library),
    INPUTS(POSITION("x", "y"), SIZE("w", "h"), DISPLACEMENT),
    ANSWERS(POSITION("x", "y"), NORMAL("nx", "ny")),
    .pixels_only = true,
    .takes = TAKES_CLIMB,
    .exact = {.judge = judge},
    .needs = NEEDS_MAP,
    .generate = generate,
    .extent = box_extent,
    .hostile_case = draw_ground,
    .hostile_row = draw_hostile,
    .check_promises = check_not_buried,
    .sketch = sketch_journey,
};
