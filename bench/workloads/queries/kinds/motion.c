/* Whether a polygon hits a wall on its way between two poses: anywhere, or at even substeps. */
#include "workloads/queries/bodies.h"

#define NEAR_MISS (1.0 / 16)  /* pixels; the exact method may call it a hit */
#define FINE_STEP (1.0 / 128) /* pixels between the classic loop's poses, for that method */
#define FEW_POSES 8           /* which the classic loop tests without first ruling them out */
#define MOST_TRIES 64         /* at drawing a free pose */

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_motion(library->plan, library->mask, library->index, library->footprint, batch->count,
                     &(hm_poses){in[0], in[1], in[2]}, &(hm_poses){in[3], in[4], in[5]},
                     batch->answer[0]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    answers[0] = hm_motion_one(library->plan, library->mask, library->index, library->footprint,
                               row[0], row[1], row[2], row[3], row[4], row[5], NULL);
}

static double shorter_turn(const float *row)
{
    return remainder((double)row[5] - row[2], 2 * M_PI);
}

/* In float, as the library counts them. */
static float count_substeps(const hm_job *job, const float *row)
{
    float dx = row[3] - row[0], dy = row[4] - row[1];
    float swing = fabsf((float)shorter_turn(row)) * (float)furthest_corner(job);
    return fmaxf(1, ceilf((sqrtf(dx * dx + dy * dy) + swing) / job->step));
}

static const char *find_fault(const hm_job *job, const float *row)
{
    return job->method == HM_METHOD_SUBSTEP && count_substeps(job, row) > HM_MAX_MARCH
               ? "the motion has more substeps than the limit of 16777216"
               : NULL;
}

struct motion {
    const struct terrain *terrain;
    const hm_job *job;
    const float *row;
    struct vector way;
    double turn;
    double travel; /* no point of the body goes further */
    double steps;
};

static struct motion motion_of(const struct terrain *terrain, const hm_job *job, const float *row,
                               double turn)
{
    struct vector way = {(double)row[3] - row[0], (double)row[4] - row[1]};
    double travel = vector_length(way) + fabs(turn) * furthest_corner(job);
    double step = job->method == HM_METHOD_EXACT ? FINE_STEP : job->step;
    return (struct motion){terrain, job, row, way, turn, travel, greater(1, ceil(travel / step))};
}

double motion_travel(const hm_job *job, const float *row)
{
    return motion_of(NULL, job, row, shorter_turn(row)).travel;
}

/* The body after a share of its motion. */
static void place_body(const struct motion *motion, double share, struct posed_polygon *polygon)
{
    const float *row = motion->row;
    place_polygon(motion->job, along((struct vector){row[0], row[1]}, motion->way, share),
                  row[2] + share * motion->turn, polygon);
}

/* The number of a pose from `first` to `last` that hits walls grown by `margin`; or -1. */
static double find_hit(const struct motion *motion, double first, double last, double margin)
{
    if (first > last)
        return -1;
    double middle = floor((first + last) / 2);
    struct posed_polygon polygon;
    place_body(motion, middle / motion->steps, &polygon);
    double stray = (last - middle) / motion->steps * motion->travel;
    if (last - first >= FEW_POSES && !classic_footprint(motion->terrain, &polygon, margin + stray))
        return -1;
    if (classic_footprint(motion->terrain, &polygon, margin))
        return middle;
    double found = find_hit(motion, first, middle - 1, margin);
    return found >= 0 ? found : find_hit(motion, middle + 1, last, margin);
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    struct motion motion = motion_of(&classic->terrain, classic->job, row, shorter_turn(row));
    double margin = classic->job->method == HM_METHOD_EXACT ? FINE_STEP / 2 : 0;
    answers[0] = find_hit(&motion, 0, motion.steps, margin) >= 0;
}

ROW_LOOPS(motion, answer_single, answer_classic)

/* Whether an edge enters pixel (i, j), or else the pixel's middle is inside. */
static bool plain_covers(const float *x, const float *y, int count, int i, int j)
{
    bool inside = false;
    for (int a = count - 1, b = 0; b < count; a = b++) {
        float ax = x[a] - ((float)i + 0.5f), ay = y[a] - ((float)j + 0.5f);
        float bx = x[b] - ((float)i + 0.5f), by = y[b] - ((float)j + 0.5f);
        float across = fabsf(bx - ax), down = fabsf(by - ay),
              cross = ax * (by - ay) - ay * (bx - ax);
        if (fabsf(ax + bx) < across + 1 && fabsf(ay + by) < down + 1 &&
            2 * fabsf(cross) < across + down)
            return true;
        inside ^= (ay > 0) != (by > 0) && (cross > 0) == (by > ay);
    }
    return inside;
}

static bool plain_pose_hits(struct plain *plain, float at_x, float at_y, float angle)
{
    const hm_job *job = plain->job;
    float x[HM_MAX_CORNERS], y[HM_MAX_CORNERS], cosine = cosf(angle), sine = sinf(angle);
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    for (int k = 0; k < job->footprint.count; k++) {
        x[k] = at_x + (job->footprint.x[k] * cosine - job->footprint.y[k] * sine);
        y[k] = at_y + (job->footprint.x[k] * sine + job->footprint.y[k] * cosine);
        left = lesser(left, x[k]);
        right = greater(right, x[k]);
        top = lesser(top, y[k]);
        bottom = greater(bottom, y[k]);
    }
    if (plain->outside && (left < 0 || top < 0 || right > plain->width || bottom > plain->height))
        return true;
    int end_x = (int)ceil(lesser(right, plain->width)),
        end_y = (int)ceil(lesser(bottom, plain->height));
    for (int j = (int)greater(top, 0); j < end_y; j++)
        for (int i = (int)greater(left, 0); i < end_x; i++)
            if (plain_pixel(plain, i, j) && plain_covers(x, y, job->footprint.count, i, j))
                return true;
    return false;
}

static void answer_plain(struct plain *plain, const float *row, double *answers)
{
    float turn = (float)shorter_turn(row), steps = count_substeps(plain->job, row);
    bool hit = plain_pose_hits(plain, row[3], row[4], row[5]);
    for (int k = 0; !hit && k < (int)steps; k++) {
        float share = (float)k / steps;
        hit = plain_pose_hits(plain, row[0] + share * (row[3] - row[0]),
                              row[1] + share * (row[4] - row[1]), row[2] + share * turn);
    }
    answers[0] = hit;
}

PLAIN_LOOP(motion, answer_plain)

/* As in a planner, a motion starts from a free pose, unless it may be placed anywhere. It follows
 * the chord of the arc that a wheeled robot would drive. */
static void generate(struct generator *generator, struct batch *rows, size_t row)
{
    const struct bench_case *work = generator->work;
    struct posed_polygon polygon;
    float pose[KIND_MAX_INPUTS];
    int tries = work->placement == PLACEMENT_ANYWHERE || generator->moving ? 1 : MOST_TRIES;
    do {
        generate_footprint(generator, rows, row);
        if (generator->moving)
            put_vector(rows, 0, row, generator->body.start);
        batch_row(rows, row, pose);
        pose_polygon(&generator->job, pose, &polygon);
    } while (--tries && classic_footprint(&generator->terrain, &polygon, 0));
    double turn = either_way(&generator->random, work->turn);
    put_vector(
        rows, 3, row,
        along((struct vector){pose[0], pose[1]}, vector_at(pose[2] + turn / 2), generator->speed));
    rows->input[5][row] = (float)(pose[2] + turn);
}

static void draw_footprint(struct hostile *source)
{
    const hm_job *job = &source->scenario->job;
    draw_hostile_footprint(source);
    double size = furthest_corner(job) + 16;
    hostile_afford(source,
                   16 * lesser(4 * size * size, (double)canvas_area(&source->scenario->map)));
}

/* At an end, or somewhere on the way, it has a pose that only just hits or misses a wall. */
static void draw_hostile(struct hostile *source, float *row)
{
    static const double turns[] = {0, 0, 0.2, M_PI / 2, M_PI, 2 * M_PI};
    struct random *random = source->random;
    float pose[3];
    footprint_kind.hostile_row(source, pose);
    struct shot shot = hostile_shot(source, false);
    struct vector way =
        one_in(random, 4) ? (struct vector){0, 0} : hostile_displacement(source, &shot);
    double turn = one_in(random, 2) ? ONE_OF(random, turns) : any_scale(random, -12, 2);
    double share =
        one_in(random, 2) ? whole_between(random, 0, 2) / 2.0 : random_between(random, 0, 1);
    double change[] = {way.x, way.y, either_way(random, turn)};
    for (int c = 0; c < 3; c++) {
        row[c] = (float)(pose[c] - share * change[c]);
        row[c + 3] = (float)(pose[c] + (1 - share) * change[c]);
    }
}

static bool may_give(const struct claim *claim, double turn)
{
    const float *row = claim->row;
    struct motion motion = motion_of(claim->terrain, claim->job, row, turn);
    double r = furthest_corner(claim->job), gone = vector_length(motion.way);
    double slack = 2 * claim_epsilon(claim, r, gone) +
                   r * lesser(2, rounding_turn(fmaxf(fabsf(row[2]), fabsf(row[5])) + fabs(turn)));
    bool hit = claim->answer[0] != 0;
    if (claim->job->method == HM_METHOD_EXACT) {
        double margin = hit ? NEAR_MISS + FINE_STEP / 2 + slack : -slack;
        return (find_hit(&motion, 0, motion.steps, margin) >= 0) == hit;
    }
    /* Rounding may change the count of steps. Any count puts a pose within a step of another's. */
    double step = claim->job->step, most = ceil((motion.travel + 2 * slack) / step);
    if (slack > step) {
        slack += step;
        most = motion.steps;
    } else {
        motion.steps = greater(1, ceil((motion.travel - 2 * slack) / step));
    }
    do {
        if ((find_hit(&motion, 0, motion.steps, hit ? slack : -slack) >= 0) == hit)
            return true;
    } while (++motion.steps <= most);
    return false;
}

/* Rounding may also send half a turn the other way round. */
static const char *judge(const struct claim *claim)
{
    double turn = shorter_turn(claim->row);
    bool is_half_turn =
        M_PI - fabs(turn) <= rounding_turn(claim->row[2]) + rounding_turn(claim->row[5]);
    return judge_hit(claim, may_give(claim, turn) ||
                                (is_half_turn && may_give(claim, turn - copysign(2 * M_PI, turn))));
}

struct deepest_pose {
    double share, depth;
    float pose[3];
};

static struct deepest_pose depth_at(const struct motion *motion, double share)
{
    const float *row = motion->row;
    share = greater(0, lesser(share, 1));
    struct deepest_pose at = {share, .pose = {(float)(row[0] + share * motion->way.x),
                                              (float)(row[1] + share * motion->way.y),
                                              (float)(row[2] + share * motion->turn)}};
    at.depth = footprint_kind.depth(motion->terrain, motion->job, at.pose);
    return at;
}

/* Climbs from a pose that hits, in ever shorter strides. */
static struct deepest_pose find_deepest(struct motion motion)
{
    motion.steps = greater(1, ceil(motion.travel / FINE_STEP));
    struct deepest_pose best =
        depth_at(&motion, find_hit(&motion, 0, motion.steps, FINE_STEP / 2) / motion.steps);
    for (int64_t parts = 2; (double)parts < motion.steps; parts *= 2) {
        for (int side = -1; side <= 1; side += 2) {
            struct deepest_pose other = depth_at(&motion, best.share + side / (double)parts);
            best = other.depth > best.depth ? other : best;
        }
    }
    return best;
}

static double find_depth(const struct terrain *terrain, const hm_job *job, const float *row)
{
    return find_deepest(motion_of(terrain, job, row, shorter_turn(row))).depth;
}

/* The body where it is deepest in a wall, between dotted outlines of the two poses beside that. */
static void draw_worst(const struct claim *claim, struct sketch *sketch)
{
    struct motion motion =
        motion_of(claim->terrain, claim->job, claim->row, shorter_turn(claim->row));
    struct deepest_pose deepest = find_deepest(motion);
    struct claim pose = *claim;
    memcpy(pose.row, deepest.pose, sizeof deepest.pose);
    footprint_kind.sketch(&pose, sketch);
    bool sampled = claim->job->method == HM_METHOD_SUBSTEP;
    double steps = sampled ? motion.steps : 1,
           before = lesser(floor(deepest.share * steps), steps - 1);
    double half = 1.1 * furthest_corner(claim->job) + 2 + 0.5 * vector_length(motion.way) / steps;
    for (int side = 0; side < 2; side++) {
        struct posed_polygon polygon;
        place_body(&motion, (before + side) / steps, &polygon);
        sketch_outline(sketch, STROKE_SAMPLES, &polygon, half / 32);
    }
    sketch_frame(sketch, along(claim_origin(claim), motion.way, (before + 0.5) / steps),
                 lesser(half, HM_MAX_REACH));
    if (claim->classic[0] != 0)
        sketch->caption =
            textf("The body drives %s and turns %.2g rad between the two dotted poses%s. On the "
                  "way, a wall reaches %s it.",
                  length_words(sketch->row, vector_length(motion.way) / steps),
                  fabs(motion.turn) / steps, sampled ? ", which are tested and free" : "",
                  deepest.depth > 0 ? textf("%s into", length_words(sketch->row, deepest.depth))
                                    : "just into");
}

const struct kind motion_kind = {
    .name = "motion",
    .summary = "whether a polygon hits a wall on its way from one pose to another",
    ROW_QUERY(motion, run_library),
    INPUTS(POSE("1"), POSE("2")),
    ANSWERS(HIT),
    .row_fault = find_fault,
    .joins_poses = true,
    .exact = {.judge = judge},
    .other = {HM_METHOD_SUBSTEP, TAKES_STEP, judge},
    .needs = NEEDS_MAP | NEEDS_FOOTPRINT | NEEDS_INDEX,
    .plain = motion_plain,
    .generate = generate,
    .extent = footprint_extent,
    .hostile_case = draw_footprint,
    .hostile_row = draw_hostile,
    .depth = find_depth,
    .sketch = draw_worst,
};
