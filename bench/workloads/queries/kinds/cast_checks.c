/* Cast, move, cast away: a body never lands in a wall and never sticks to one. */
#include "workloads/queries/bodies.h"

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

/* Moves each circle as far as its cast allows, and casts it away again. */
bool check_landings(struct checker *checker, const struct session *tested)
{
    if (tested->job.method != HM_METHOD_EXACT)
        return true;
    struct landings landings;
    struct terrain terrain = terrain_of(tested->job.map, tested->job.outside);
    land(checker, &landings);

    bool own;
    if (!ask_own_circle(checker, tested, landings.rows, landings.count, &own))
        return false;
    const uint8_t *hit = checker->other.answer[0];
    for (size_t k = 0; k < landings.count; k++) {
        size_t i = landings.source[k];
        const float *from = checker->scenario->rows[i].value, *to = landings.rows[k].value;
        if (own ? hit[k]
                : classic_circle(&terrain, to[0], to[1], to[2]) &&
                      !classic_circle(&terrain, from[0], from[1], from[2]))
            return wrong(checker, tested, i,
                         "moved by its cast of %.9g, the circle lands in a wall at %.9g,%.9g",
                         batch_answer(&checker->first, 0, i), to[0], to[1]);
    }

    if (!check_answer(checker, tested, landings.rows, landings.count, &checker->other))
        return false;
    const float *back = checker->other.answer[0];
    for (size_t k = 0; k < landings.count; k++) {
        const float *row = landings.rows[k].value;
        double probe = PROBE * rounding_epsilon(row[0], row[1], row[2], 0);
        if (back[k] < lesser(probe, tested->job.reach) / 2 && way_is_clear(&terrain, row, probe))
            return wrong(
                checker, tested, landings.source[k],
                "moved by its cast to %.9g,%.9g, the circle sticks: cast back, it goes %.9g",
                row[0], row[1], back[k]);
    }
    return true;
}
