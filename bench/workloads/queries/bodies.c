#include "workloads/queries/bodies.h"

struct vector sure_push(const struct claim *claim, double slack)
{
    const struct terrain *terrain = claim->terrain;
    struct vector from = claim_origin(claim), wall, unsure = {NAN, NAN};
    double r = claim->row[2], gap = classic_nearest(terrain, from.x, from.y, r + 4 * slack, &wall);
    if (gap >= r + 2 * slack || (gap >= r && r > 0 && on_lattice(claim->row, 3)))
        return from;
    if (gap <= 4 * slack || r - gap + 8 * slack > lesser(claim->job->reach, HM_MAX_REACH))
        return unsure;
    struct vector away = difference(from, wall), straight = along(wall, away, r / gap);
    if (wall_within(terrain, straight, r - slack / 64) ||
        wall_within(terrain, along(wall, away, (r + 6 * slack) / gap), r + 4 * slack))
        return unsure;
    return straight;
}

bool has_nearer_corner(const struct claim *claim, double distance, double slack)
{
    double r = claim->row[2] + BODY_CLEARANCE + 2 * slack;
    return !isnan(
        classic_free_corner(claim->terrain, claim_origin(claim), r, distance - 3 * slack).x);
}

struct shot hostile_body(struct hostile *source)
{
    const struct scenario *scenario = source->scenario;
    bool cheap = canvas_area(&scenario->map) < 5000 && scenario->job.reach <= 64;
    struct shot shot;
    do
        shot = hostile_shot(source, true);
    while (shot.r > 70 && !cheap);
    if (one_in(source->random, 3)) {
        struct vector start = rounded_to_floats(shot.at);
        struct vector resting = classic_push(&source->terrain, start, (float)shot.r, 8);
        shot.at = isnan(resting.x) ? shot.at : resting;
    }
    return shot;
}

double cost_of_push(const hm_job *job)
{
    return 40000 + 4 * pow(lesser(job->reach, 1000), 2);
}

bool ask_own_circle(struct checker *checker, const struct session *tested, const struct row *rows,
                    size_t count, bool *own)
{
    SCOPED(session_close) struct session circle;
    bool opened = check_open(checker, &circle, tested, &circle_kind);
    *own = circle.prepared;
    return *own ? check_answer(checker, &circle, rows, count, &checker->other) : opened;
}

bool check_ends_free(struct checker *checker, const struct session *tested)
{
    const struct scenario *scenario = checker->scenario;
    const float *x = checker->first.answer[0], *y = checker->first.answer[1];
    const uint8_t *hit = checker->other.answer[0];
    bool own, moves = kind_has_input(scenario->kind, COLUMN_MOVE_X);
    if (!ask_own_circle(checker, tested, scenario->rows, scenario->count, &own))
        return false;
    /* A body that starts its move in a wall may end there. An invalid row is no hit. */
    struct row ends[SCENARIO_MAX_ROWS];
    for (size_t i = 0; i < scenario->count; i++)
        ends[i] = (struct row){{moves && hit[i] ? NAN : x[i], y[i], scenario->rows[i].value[2]}};
    if (!ask_own_circle(checker, tested, ends, scenario->count, &own))
        return false;
    for (size_t i = 0; own && i < scenario->count; i++)
        if (hit[i])
            return wrong(checker, tested, i,
                         "the circle ends at %.9g,%.9g, which `circle` calls a hit", x[i], y[i]);
    return true;
}

/* Returns its middle. */
static struct vector sketch_body(const struct claim *claim, struct vector at, struct sketch *sketch)
{
    if (kind_has_input(claim->kind, COLUMN_RADIUS)) {
        sketch_add(sketch, STROKE_CIRCLE, at, at, claim->row[2]);
        return at;
    }
    struct vector size = box_of(claim->row).size, far = along(at, size, 1);
    struct posed_polygon box = {4, {at, {far.x, at.y}, far, {at.x, far.y}, at}};
    sketch_outline(sketch, STROKE_LINE, &box, 0);
    return along(at, size, 0.5);
}

void sketch_journey(const struct claim *claim, struct sketch *sketch)
{
    const float *row = claim->row;
    bool is_round = kind_has_input(claim->kind, COLUMN_RADIUS), has_end = !isnan(claim->classic[0]);
    double size = is_round ? row[2] : greater(row[2], row[3]) / 2;
    struct vector start = sketch_body(claim, claim_origin(claim), sketch);
    struct vector end = has_end ? sketch_body(claim, moved_of(claim->classic).end, sketch) : start;
    if (is_round && kind_has_input(claim->kind, COLUMN_MOVE_X))
        sketch_add(sketch, STROKE_LINE, start, along(start, (struct vector){row[3], row[4]}, 1), 0);
    sketch_add(sketch, STROKE_TRUTH, start, end, 0);
    sketch_add(sketch, STROKE_ORIGIN, start, start, 0);
    sketch_frame(sketch, along(start, difference(end, start), 0.5),
                 0.55 * distance_between(start, end) + 1.15 * size + 2);
    sketch->wall = "where it can end";
    sketch->caption =
        !has_end ? "It answers with a place, though none within the reach has room."
                 : textf("The body can end %s from its start, and the answer puts it elsewhere.",
                         length_words(sketch->row, distance_between(start, end)));
}
