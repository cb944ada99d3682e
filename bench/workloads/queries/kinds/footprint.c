/* Whether a turned polygon hits a wall: exactly, by samples along its outline, or by given points.
 */
#include "workloads/queries/bodies.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_footprint(library->plan, library->mask, library->index, library->footprint,
                        batch->count, in[0], in[1], in[2], batch->answer[0]);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    answers[0] = hm_footprint_one(library->plan, library->mask, library->index, library->footprint,
                                  row[0], row[1], row[2], NULL);
}

/* Whether a sample is solid once the walls are grown by `margin`, or shrunk if that is negative. */
static inline bool sample_hits(const struct terrain *terrain, struct vector at, double margin)
{
    return margin == 0 ? terrain_point(terrain, at.x, at.y)
                       : point_may_be(margin > 0, terrain, at, fabs(margin)) == (margin > 0);
}

static inline bool points_hit(const struct terrain *terrain, const hm_body_points *points,
                              const float *pose, double margin)
{
    struct vector at = {pose[0], pose[1]}, turn = vector_at(pose[2]);
    for (int k = 0; k < points->count; k++)
        if (sample_hits(terrain, placed((struct vector){points->x[k], points->y[k]}, at, turn),
                        margin))
            return true;
    return false;
}

static inline bool outline_hits(const struct terrain *terrain, const struct posed_polygon *polygon,
                                double step, double margin)
{
    for (int edge = 0; edge < polygon->count; edge++) {
        struct vector from = polygon->corners[edge],
                      way = difference(polygon->corners[edge + 1], from);
        double length = vector_length(way);
        way = length > 0 ? unit_vector(way.x, way.y) : way;
        for (int k = 0; k == 0 || k * step < length; k++)
            if (sample_hits(terrain, along(from, way, k * step), margin))
                return true;
    }
    return false;
}

static inline bool pose_hits(const struct terrain *terrain, const hm_job *job, const float *pose,
                             double margin)
{
    if (job->method == HM_METHOD_POINTS)
        return points_hit(terrain, &job->points, pose, margin);
    struct posed_polygon polygon;
    pose_polygon(job, pose, &polygon);
    return job->method == HM_METHOD_OUTLINE ? outline_hits(terrain, &polygon, job->step, margin)
                                            : classic_footprint(terrain, &polygon, margin);
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    answers[0] = pose_hits(&classic->terrain, classic->job, row, 0);
}

ROW_LOOPS(footprint, answer_single, answer_classic)

static bool plain_outline(struct plain *plain, const float *row)
{
    const float *x = plain->job->footprint.x, *y = plain->job->footprint.y;
    float cosine = cosf(row[2]), sine = sinf(row[2]);
    for (int a = 0, count = plain->job->footprint.count; a < count; a++) {
        int b = a + 1 < count ? a + 1 : 0;
        float dx = x[b] - x[a], dy = y[b] - y[a], length = sqrtf(dx * dx + dy * dy), d;
        float from_x = row[0] + (x[a] * cosine - y[a] * sine),
              from_y = row[1] + (x[a] * sine + y[a] * cosine);
        struct plain_direction way = plain_unit(dx * cosine - dy * sine, dx * sine + dy * cosine);
        for (int k = 0; (d = (float)k * plain->step) < length; k++)
            if (plain_point(plain, from_x + d * way.x, from_y + d * way.y))
                return true;
    }
    return false;
}

static bool plain_points(struct plain *plain, const float *row)
{
    const float *x = plain->job->points.x, *y = plain->job->points.y;
    float cosine = row[2] == 0 ? 1 : cosf(row[2]), sine = row[2] == 0 ? 0 : sinf(row[2]);
    for (int k = 0; k < plain->job->points.count; k++)
        if (plain_point(plain, row[0] + (x[k] * cosine - y[k] * sine),
                        row[1] + (x[k] * sine + y[k] * cosine)))
            return true;
    return false;
}

static void answer_plain(struct plain *plain, const float *row, double *answers)
{
    answers[0] = plain->job->method == HM_METHOD_POINTS ? plain_points(plain, row)
                                                        : plain_outline(plain, row);
}

PLAIN_LOOP(footprint, answer_plain)

static struct vector corner_of(const hm_job *job, int k)
{
    return (struct vector){job->footprint.x[k % job->footprint.count],
                           job->footprint.y[k % job->footprint.count]};
}

static double furthest_of(const hm_body_points *points)
{
    double furthest = 0;
    for (int k = 0; k < points->count; k++)
        furthest = greater(furthest, vector_length((struct vector){points->x[k], points->y[k]}));
    return furthest;
}

double furthest_corner(const hm_job *job)
{
    return furthest_of(&job->footprint);
}

double footprint_extent(const struct generator *generator)
{
    return furthest_corner(&generator->job);
}

static bool is_about_to_touch(const struct generator *generator, const float *pose)
{
    struct posed_polygon polygon;
    pose_polygon(&generator->job, pose, &polygon);
    return !classic_footprint(&generator->terrain, &polygon, 0) &&
           classic_footprint(&generator->terrain, &polygon, generator->speed);
}

void generate_footprint(struct generator *generator, struct batch *rows, size_t row)
{
    int tries = generator->moving ? GENERATE_TRIES : 1;
    do
        generate_by_roles(generator, rows, row);
    while (--tries && !is_about_to_touch(generator, (float[]){(float)generator->body.start.x,
                                                              (float)generator->body.start.y,
                                                              rows->input[2][row]}));
}

/* A corner of the polygon, or a point on an edge, is put where a hostile point would be or right on
 * a wall's corner. */
static void draw_hostile(struct hostile *source, float *row)
{
    struct random *random = source->random;
    const hm_job *job = &source->scenario->job;
    struct shot shot = hostile_shot(source, false);
    int k = whole_between(random, 0, job->footprint.count - 1);
    struct vector edge = difference(corner_of(job, k + 1), corner_of(job, k));
    struct vector point =
        along(corner_of(job, k), edge, one_in(random, 2) ? 0 : whole_between(random, 0, 7) / 8.0);
    row[2] = shot.on_lattice && one_in(random, 2)
                 ? 0
                 : (float)hostile_angle(source, &shot, atan2(edge.y, edge.x));
    struct vector turn = vector_at(row[2]), at = shot.at;
    if (one_in(random, 2)) {
        at = shot.target;
        if (!shot.on_lattice) {
            double off = any_scale(random, -20, 0);
            at = along(at, vector_at(spread(random, M_PI)), off);
        }
    }
    row[0] = (float)(at.x - (point.x * turn.x - point.y * turn.y));
    row[1] = (float)(at.y - (point.x * turn.y + point.y * turn.x));
}

/* Unturned and on the lattice, with upright and level edges if it has any, it needs no rounding. */
static bool is_exact(const hm_job *job, const hm_body_points *body, const float *row)
{
    size_t count = (size_t)body->count;
    bool exact = row[2] == 0 && on_lattice(row, 2) && on_lattice(body->x, count) &&
                 on_lattice(body->y, count) &&
                 (job->method != HM_METHOD_OUTLINE || on_lattice(&job->step, 1));
    for (int k = 0; exact && job->method != HM_METHOD_POINTS && k < body->count; k++)
        exact = corner_of(job, k).x == corner_of(job, k + 1).x ||
                corner_of(job, k).y == corner_of(job, k + 1).y;
    return exact;
}

static const char *judge(const struct claim *claim)
{
    const hm_job *job = claim->job;
    const hm_body_points *body = job->method == HM_METHOD_POINTS ? &job->points : &job->footprint;
    if (is_exact(job, body, claim->row))
        return WRONG_TIE;
    double r = furthest_of(body);
    double slack = 2 * claim_epsilon(claim, r, 0) + r * lesser(2, rounding_turn(claim->row[2]));
    bool hit = claim->answer[0] != 0;
    return judge_hit(claim,
                     pose_hits(claim->terrain, job, claim->row, hit ? slack : -slack) == hit);
}

/* How far inside the outline a point is; negative if it is outside. */
static double depth_inside(const struct posed_polygon *polygon, struct vector point)
{
    double least = INFINITY;
    for (int k = 0; k < polygon->count; k++) {
        struct vector from = polygon->corners[k], edge = difference(polygon->corners[k + 1], from);
        double share = greater(0, lesser(dot(difference(point, from), edge) / dot(edge, edge), 1));
        least = lesser(least, distance_between(point, along(from, edge, share)));
    }
    return polygon_contains(polygon, point) ? least : -least;
}

/* How far inside the polygon a wall reaches, and where, by the corners and middles of its pixels
 * and their edges. */
static double find_deepest(const struct terrain *terrain, const struct posed_polygon *polygon,
                           struct vector *deepest)
{
    struct pixel_box area = polygon_area(terrain, polygon, 0);
    double most = -INFINITY;
    for (int j = area.top; j <= area.bottom; j++) {
        for (int i = area.left; i <= area.right; i++) {
            for (int k = 0; k < 9 && terrain_pixel(terrain, i, j); k++) {
                struct vector point = {i + k % 3 / 2.0, j + floor(k / 3.0) / 2};
                double depth = depth_inside(polygon, point);
                *deepest = depth > most ? point : *deepest;
                most = greater(most, depth);
            }
        }
    }
    return most;
}

static double find_depth(const struct terrain *terrain, const hm_job *job, const float *row)
{
    struct posed_polygon polygon;
    struct vector deepest = {0};
    pose_polygon(job, row, &polygon);
    return greater(0, find_deepest(terrain, &polygon, &deepest));
}

static void draw_worst(const struct claim *claim, struct sketch *sketch)
{
    struct posed_polygon polygon;
    struct vector origin = claim_origin(claim), wall = origin;
    pose_polygon(claim->job, claim->row, &polygon);
    bool sampled = claim->job->method == HM_METHOD_OUTLINE;
    sketch_outline(sketch, STROKE_LINE, &polygon, 0);
    if (sampled)
        sketch_outline(sketch, STROKE_SAMPLES, &polygon, claim->job->step);
    const hm_body_points *points = &claim->job->points;
    for (int k = 0; k < points->count; k++) {
        struct vector at =
            placed((struct vector){points->x[k], points->y[k]}, origin, vector_at(claim->row[2]));
        sketch_add(sketch, STROKE_SAMPLES, at, at, 1);
    }
    double depth = find_deepest(claim->terrain, &polygon, &wall);
    if (claim->classic[0] != 0)
        sketch_add(sketch, STROKE_TRUTH, origin, wall, 0);
    sketch_add(sketch, STROKE_ORIGIN, origin, origin, 0);
    sketch_frame(sketch, origin, 1.1 * furthest_corner(claim->job) + 2);
    sketch->wall = "the wall inside it";
    sketch->caption =
        claim->classic[0] == 0
            ? "It reports a hit where there is none."
            : textf("A wall reaches %s this footprint, and %s.",
                    depth > 0 ? textf("%s into", length_words(sketch->row, depth)) : "just into",
                    sampled         ? "no sample of the outline lands in it"
                    : points->count ? "none of its points lands in it"
                                    : "it reports no hit");
}

const struct kind footprint_kind = {
    .name = "footprint",
    .summary = "whether a turned polygon, such as a robot's, hits a wall",
    ROW_QUERY(footprint, run_library),
    INPUTS(POSITION("x", "y"), ANGLE),
    ANSWERS(HIT),
    .exact = {.judge = judge},
    .other = {HM_METHOD_OUTLINE, TAKES_STEP, judge},
    .third = {HM_METHOD_POINTS, TAKES_POINTS, judge},
    .needs = NEEDS_MAP | NEEDS_FOOTPRINT | NEEDS_INDEX,
    .plain = footprint_plain,
    .generate = generate_footprint,
    .extent = footprint_extent,
    .hostile_case = draw_hostile_footprint,
    .hostile_row = draw_hostile,
    .depth = find_depth,
    .sketch = draw_worst,
};
