/* How far a circle can move before it meets a wall. */
#include <stdlib.h>

#include "kinds/common/toolkit.h"
#include "run/verify/check.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    return hm_cast(library->plan, library->mask, library->index, batch->count, in[0], in[1], in[2],
                   in[3], in[4], batch->answer[0]);
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    answers[0] = classic_cast(&classic->terrain, row[0], row[1], row[2], row[3], row[4],
                              classic->job->reach);
}

CLASSIC_LOOP(cast, answer_classic)

static const char *judge_cast(const struct claim *claim)
{
    const struct terrain *terrain = claim->terrain;
    const float *way = claim->row + 3;
    struct vector at = claim_origin(claim), direction = unit_vector(way[0], way[1]);
    double answer = claim->answer[0], r = claim->row[2], slack = claim_epsilon(claim, r, answer);
    if (on_lattice(claim->row, 3) && is_axis(way)) {
        /* Here the shallowest contact has a sine of sqrt(1 / 4r), which stretches the clearance. */
        double stretched = 2 * claim_epsilon(claim, r, claim->classic[0]) * (1 + 2 * sqrt(r));
        if (fabs(answer - claim->classic[0]) > stretched)
            return answer < claim->classic[0] ? "the circle stuck where it can slide or move away"
                                              : "the circle went into a wall";
    }
    double clear = answer - slack;
    if (clear > 0 && (r > 2 * slack ? classic_contact(terrain, at.x, at.y, r - 2 * slack, way[0],
                                                      way[1], clear) < clear
                                    : !path_is_open(terrain, at, direction, answer, 2 * slack)))
        return "the circle went into a wall";
    /* One epsilon of clearance, and one each for the position, the radius and the answer. */
    if (answer < claim->job->reach - slack &&
        !wall_within(terrain, along(at, direction, answer), r + 4 * slack))
        return "the circle stopped short of any wall";
    return NULL;
}

static void draw_worst(const struct worst_query *query, struct sketch *sketch)
{
    sketch_along(query, query->row[2], unit_vector(query->row[3], query->row[4]), sketch);
}

/* ---- Cast, move, cast away: a body never lands in a wall and never sticks to one. ---- */

#define PROBE 64 /* epsilons: how far a body must get away */

/* The three ways in which a caller is likely to work out one coordinate of the move. */
static float moved(const float *row, int axis, float distance, uint32_t way)
{
    float from = row[axis], component = row[3 + axis];
    float squared = row[3] * row[3] + row[4] * row[4];
    if (way == 0 || squared < 0x1p-60f)
        return (float)(from + distance * (component / hypot((double)row[3], (double)row[4])));
    if (way == 1)
        return from + distance * (component / sqrtf(squared));
    return from + distance / sqrtf(squared) * component;
}

struct landings {
    size_t count;
    struct row rows[SCENARIO_MAX_ROWS]; /* the moved circle, and the way back */
    size_t source[SCENARIO_MAX_ROWS];
};

static void land(struct checker *checker, struct landings *landings)
{
    const struct scenario *scenario = checker->scenario;
    const float *distance = checker->first.answer[0];
    landings->count = 0;
    for (size_t i = 0; i < scenario->count; i++) {
        const float *row = scenario->rows[i].value;
        for (uint32_t way = 0; way < 3 && distance[i] > 0; way++) {
            struct row landed = {{moved(row, 0, distance[i], way), moved(row, 1, distance[i], way),
                                  row[2], -row[3], -row[4]}};
            bool wanted = scenario->count <= SCENARIO_MAX_ROWS / 3 || i % 3 == way;
            if (wanted && !kind_row_fault(scenario->kind, &scenario->job, landed.value)) {
                landings->rows[landings->count] = landed;
                landings->source[landings->count++] = i;
            }
        }
    }
}

/* Whether the gap plainly grows along the row's direction, all the way to `probe`. */
static bool way_is_clear(const struct terrain *terrain, const float *row, double probe)
{
    struct vector way = unit_vector(row[3], row[4]);
    for (int halvings = 0; halvings < 12; halvings++) {
        double t = ldexp(probe, -halvings);
        if (classic_circle(terrain, row[0] + t * way.x, row[1] + t * way.y, row[2] + t / 2))
            return false;
    }
    /* A body that touches a wall and heads into it is stopped before the first of those. */
    return classic_contact(terrain, row[0], row[1], row[2], row[3], row[4], probe) == probe;
}

static enum check_result check_free(struct checker *checker, const struct session *tested,
                                    const struct terrain *terrain, const struct landings *landings)
{
    /* The engine's own `circle` has the last word, and classic's only if it has none. */
    struct session circle;
    enum check_result outcome = check_open(checker, &circle, tested, &circle_kind);
    bool own = outcome != CHECK_UNSUPPORTED;
    if (outcome == CHECK_RIGHT)
        outcome =
            check_answer(checker, &circle, landings->rows, landings->count, false, &checker->other);
    session_close(&circle);
    if (own && outcome != CHECK_RIGHT)
        return outcome;
    const uint8_t *hit = checker->other.answer[0];
    for (size_t k = 0; k < landings->count; k++) {
        size_t i = landings->source[k];
        const float *from = checker->scenario->rows[i].value, *to = landings->rows[k].value;
        if (own ? hit[k]
                : classic_circle(terrain, to[0], to[1], to[2]) &&
                      !classic_circle(terrain, from[0], from[1], from[2]))
            return wrong(checker, tested, i,
                         "moved by its cast of %.9g, the circle lands in a wall at %.9g,%.9g",
                         batch_answer(&checker->first, 0, i), to[0], to[1]);
    }
    return CHECK_RIGHT;
}

static enum check_result check_not_stuck(struct checker *checker, const struct session *tested,
                                         const struct terrain *terrain,
                                         const struct landings *landings)
{
    enum check_result outcome =
        check_answer(checker, tested, landings->rows, landings->count, false, &checker->other);
    const float *back = checker->other.answer[0];
    for (size_t k = 0; k < landings->count && outcome == CHECK_RIGHT; k++) {
        const float *row = landings->rows[k].value;
        double probe = PROBE * rounding_epsilon(row[0], row[1], row[2], 0);
        if (back[k] < lesser(probe, tested->job.reach) / 2 && way_is_clear(terrain, row, probe))
            return wrong(
                checker, tested, landings->source[k],
                "moved by its cast to %.9g,%.9g, the circle sticks: cast back, it goes %.9g",
                row[0], row[1], back[k]);
    }
    return outcome;
}

/* Moves each circle as far as its cast allows, and casts it away again. */
static enum check_result check_landings(struct checker *checker, const struct session *tested)
{
    struct landings *landings = malloc(sizeof *landings);
    if (!landings)
        return CHECK_NO_MEMORY;
    struct terrain terrain = terrain_of(tested->job.map, tested->job.outside);
    land(checker, landings);
    enum check_result outcome = check_free(checker, tested, &terrain, landings);
    if (outcome == CHECK_RIGHT)
        outcome = check_not_stuck(checker, tested, &terrain, landings);
    free(landings);
    return outcome;
}

const struct kind cast_kind = {
    .name = "cast",
    .summary = "how far a circle can move before it meets a wall",
    INPUTS(POSITION("x", "y"), RADIUS("r"), DIRECTION),
    ANSWERS(DISTANCE),
    .settings = WITH(SETTING_REACH),
    .exact = {.judge = judge_cast},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .library = run_library,
    .classic = cast_classic,
    .generate = generate_by_roles,
    .hostile_row = hostile_by_roles,
    .classic_cost = cost_of_walk,
    .checks = &(const struct kind_checks){.after_rows = check_landings},
    .sketch = draw_worst,
};
