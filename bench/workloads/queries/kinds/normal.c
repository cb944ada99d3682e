/* The direction that a surface faces, smoothed over its pixel steps. */
#include "workloads/queries/toolkit.h"

#define MOST_DOUBTS 8

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_normal(library->plan, library->mask, library->index, batch->count, in[0], in[1],
                     in[2], batch->answer[0], batch->answer[1]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    const hm_vector normal =
        hm_normal_one(library->plan, library->mask, library->index, row[0], row[1], row[2], NULL);
    answers[0] = normal.x;
    answers[1] = normal.y;
}

static const char *find_fault(const hm_job *job, const float *row)
{
    (void)job;
    return row[2] > HM_MAX_NORMAL_RADIUS ? "the radius is above a normal's limit of 1024 pixels"
                                         : NULL;
}

/* The vectors to a point from the centres of the solid pixels around it. */
struct pulls {
    struct vector sum;
    double count;
    /* Those that rounding may put on either side of the rim. */
    struct vector doubts[MOST_DOUBTS];
    int doubt_count;
};

/* Sums those within `inner`, and lists the others within `outer` as doubtful. */
static inline struct pulls sum_pulls(const struct terrain *terrain, struct vector at, double inner,
                                     double outer)
{
    struct pixel_box area = {(int)floor(at.x - outer), (int)floor(at.y - outer),
                             (int)floor(at.x + outer), (int)floor(at.y + outer)};
    if (!terrain->outside)
        area = terrain_clip(terrain, (struct vector){area.left, area.top},
                            (struct vector){area.right, area.bottom});
    struct pulls pulls = {.count = 0};
    for (int j = area.top; j <= area.bottom; j++) {
        for (int i = area.left; i <= area.right; i++) {
            struct vector pull = {at.x - (i + 0.5), at.y - (j + 0.5)};
            if (!terrain_pixel(terrain, i, j) || dot(pull, pull) > outer * outer)
                continue;
            if (dot(pull, pull) <= inner * fabs(inner)) {
                pulls.sum = along(pulls.sum, pull, 1);
                pulls.count++;
            } else if (pulls.doubt_count++ < MOST_DOUBTS) {
                pulls.doubts[pulls.doubt_count - 1] = pull;
            }
        }
    }
    return pulls;
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    struct vector sum =
        sum_pulls(&classic->terrain, (struct vector){row[0], row[1]}, row[2], row[2]).sum;
    struct vector normal = sum.x == 0 && sum.y == 0 ? sum : unit_vector(sum.x, sum.y);
    answers[0] = normal.x;
    answers[1] = normal.y;
}

ROW_LOOPS(normal, answer_single, answer_classic)

/* Often a pixel's centre lies just on the rim, or the disc is around one, where its pixels balance.
 */
static void draw_hostile(struct hostile *source, float *row)
{
    struct random *random = source->random;
    struct shot shot = hostile_shot(source, true);
    struct vector centre = {shot.target.x + either_way(random, 0.5),
                            shot.target.y + either_way(random, 0.5)};
    if (one_in(random, 8))
        shot.at = (struct vector){floor(shot.at.x) + 0.5, floor(shot.at.y) + 0.5};
    if (one_in(random, 3) && distance_between(shot.at, centre) < 70)
        shot.r = distance_between(shot.at, centre);
    else if (shot.r <= 70)
        shot.r += whole_between(random, 0, 4);
    else if (shot.r <= HM_MAX_NORMAL_RADIUS && !one_in(random, 8)) /* they are slow */
        shot.r = 70;
    if (one_in(random, 4096))
        shot.r = HM_MAX_NORMAL_RADIUS;
    put_circle(row, shot);
}

/* The few large discs outweigh all the others. */
static double cost_of_discs(const hm_job *job)
{
    (void)job;
    return 25000;
}

/* Whether the answer is the direction of some vector within `blur` of `sum`. */
static bool may_point(struct vector answer, struct vector sum, double blur)
{
    double length = vector_length(sum);
    if (length <= blur)
        return blur > 0 || vector_length(answer) == 0;
    return distance_between(answer, unit_vector(sum.x, sum.y)) <= 2 * blur / length + 0x1p-20;
}

static const char *judge(const struct claim *claim)
{
    struct vector answer = {claim->answer[0], claim->answer[1]};
    if (distance_between(answer, (struct vector){claim->classic[0], claim->classic[1]}) <= 0x1p-22)
        return NULL;
    if (!is_unit(answer) && vector_length(answer) != 0)
        return "(nx, ny) is neither a unit vector nor (0, 0)";
    if (on_lattice(claim->row, 3))
        return WRONG_TIE;
    double r = claim->row[2], slack = 2 * claim_epsilon(claim, r, 0);
    struct pulls pulls = sum_pulls(claim->terrain, claim_origin(claim), r - slack, r + slack);
    int listed = (int)lesser(pulls.doubt_count, MOST_DOUBTS);
    double blur = (pulls.count + listed) * slack + (pulls.doubt_count - listed) * (r + 2 * slack);
    for (unsigned chosen = 0; chosen < 1u << listed; chosen++) {
        struct vector sum = pulls.sum;
        for (int k = 0; k < listed; k++)
            sum = along(sum, pulls.doubts[k], chosen >> k & 1);
        if (may_point(answer, sum, blur))
            return NULL;
    }
    return "the solid pixels within r do not lie that way";
}

static void draw_worst(const struct claim *claim, struct sketch *sketch)
{
    struct vector origin = claim_origin(claim), normal = {claim->classic[0], claim->classic[1]};
    double r = claim->row[2];
    sketch_add(sketch, STROKE_CIRCLE, origin, origin, r);
    sketch_add(sketch, STROKE_TRUTH, origin, along(origin, normal, r), 0);
    sketch_add(sketch, STROKE_ORIGIN, origin, origin, 0);
    sketch_frame(sketch, origin, 1.15 * r + 2);
    sketch->wall = "the true normal";
    sketch->caption = textf("The solid pixels within %s give another direction than it answers.",
                            length_words(sketch->row, r));
}

const struct kind normal_kind = {
    .name = "normal",
    .summary = "the direction that a wall faces, smoothed over a radius",
    ROW_QUERY(normal, run_library),
    INPUTS(POSITION("x", "y"), RADIUS("r")),
    ANSWERS(NORMAL("nx", "ny")),
    .row_fault = find_fault,
    .exact = {.judge = judge},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .hostile_row = draw_hostile,
    .classic_cost = cost_of_discs,
    .sketch = draw_worst,
};
