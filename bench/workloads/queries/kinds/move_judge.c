/* A move that slides has no single right answer, so it is held to what hitmask.h promises of any.
 * It may meet a wall as early as a circle grown by BODY_CLEARANCE would, and as late as one shrunk
 * by rounding. */
#include "workloads/queries/bodies.h"

/* With more slack than this, a wall of one pixel could be anywhere, and no path can be judged. */
#define MOST_SLACK 0.125

struct journey {
    const struct claim *claim;
    struct vector start, move, end, normal; /* the start is after the push */
    double r;                               /* less than the row's, if it could not be pushed out */
    double length, slack;
    struct contact early, late;
};

/* Whether the body can go straight from one place to another. */
static bool may_pass(const struct journey *journey, struct vector from, struct vector to)
{
    const struct terrain *terrain = journey->claim->terrain;
    struct vector way = difference(to, from);
    if (vector_length(way) <= journey->slack)
        return true;
    if (journey->r <= 8 * journey->slack)
        return path_is_open(terrain, from, unit_vector(way.x, way.y), vector_length(way),
                            4 * journey->slack);
    return isinf(
        classic_first_contact(terrain, from, journey->r - 4 * journey->slack, way).distance);
}

static struct vector first_stop(const struct journey *journey, struct contact contact)
{
    return along(journey->start, journey->move, contact.distance / journey->length);
}

/* How far from a wall the body may keep. */
static double leeway(const struct journey *journey)
{
    return BODY_CLEARANCE + 4 * journey->slack;
}

static const char *judge_stop(const struct journey *journey)
{
    struct vector way = unit_vector(journey->move.x, journey->move.y),
                  gone = difference(journey->end, journey->start);
    double ahead = greater(0, lesser(dot(gone, way), journey->length));
    if (distance_between(gone, along((struct vector){0, 0}, way, ahead)) > leeway(journey))
        return "with no slides, the circle left its line";
    if (!may_pass(journey, journey->start, along(journey->start, way, ahead)))
        return "the circle went through a wall";
    /* The flatter its approach, the further from the contact it may stop. */
    double early = lesser(leeway(journey) / fabs(dot(journey->normal, way)),
                          sqrt(2 * journey->r * leeway(journey)));
    const struct terrain *terrain = journey->claim->terrain;
    if (!wall_within(terrain, journey->end, journey->r + leeway(journey)) ||
        !point_may_be(true, terrain, along(journey->end, journey->normal, -journey->r),
                      leeway(journey) + early))
        return "no wall with that normal is where the circle stopped";
    /* Rounding turns the line of a very short move, or the normal of a very small circle. */
    double blur =
        0x1p-20 + leeway(journey) / fabs(journey->r) + 4 * journey->slack / journey->length;
    return dot(journey->normal, way) > blur ? "the normal is of a wall that the circle was leaving"
                                            : NULL;
}

/* Where the first contact is plain and the slide from it is in the open, a face leaves one answer.
 * Round a corner the wall turns toward the move, so the body may get further than by the tangent,
 * but no less far. */
static const char *judge_first_slide(const struct journey *journey)
{
    struct contact early = journey->early, late = journey->late;
    double doubt = late.distance - early.distance,
           turn = distance_between(early.normal, late.normal);
    if (journey->claim->job->slides < 2 || journey->r < 0.25 || !(doubt < 0.1 && turn < 0.05))
        return NULL;
    struct vector tangent = {-late.normal.y, late.normal.x}, stop = first_stop(journey, late),
                  zero = {0, 0};
    double left = journey->length - late.distance,
           speed = dot(journey->move, tangent) / journey->length;
    bool at_face = late.normal.x * late.normal.y == 0 && turn == 0;
    turn += at_face ? 0 : 2 * leeway(journey) / journey->r;
    double room = 2 * (leeway(journey) + doubt + left * turn);
    struct vector slide = along(zero, tangent, left * speed),
                  lifted = along(stop, late.normal, 1.01 * room);
    const struct terrain *terrain = journey->claim->terrain;
    if (room > 0.25 || wall_within(terrain, lifted, journey->r + room) ||
        !isinf(classic_first_contact(terrain, lifted, journey->r + room, slide).distance))
        return NULL;
    struct vector error = difference(journey->end, along(stop, slide, 1));
    if ((at_face ? vector_length(error) : -dot(error, journey->move) / journey->length) > room)
        return "the circle did not slide along the open wall by what was left of its move";
    return NULL;
}

/* Whether it was held up within a hair of the middle of a straight gap that it just fits. */
static bool hangs_at_gap(const struct journey *journey)
{
    const struct claim *claim = journey->claim;
    struct vector start = journey->start, move = journey->move, across = {move.x == 0, move.y == 0};
    struct vector middle = {move.x == 0 ? round(2 * start.x) / 2 : start.x,
                            move.y == 0 ? round(2 * start.y) / 2 : start.y};
    double r = journey->r;
    if (claim->job->slides < 2 || !is_axis(claim->row + 3) || r != claim->row[2] || r == 0 ||
        !fits_snugly(r) || distance_between(start, middle) > 0.001 ||
        distance_between(start, journey->end) > journey->length / 2 - leeway(journey))
        return false;
    for (int side = -1; side <= 1; side++) {
        struct vector from = along(middle, across, side * BODY_CLEARANCE);
        bool is_open = !wall_within(claim->terrain, from, r) &&
                       isinf(classic_first_contact(claim->terrain, from, r, move).distance);
        if (is_open != (side == 0))
            return false;
    }
    return true;
}

static const char *judge_slides(const struct journey *journey)
{
    double longest = journey->length + (journey->claim->job->slides + 1) * leeway(journey);
    if (distance_between(journey->start, journey->end) > longest)
        return "the circle went further than its move";
    const char *fault = judge_first_slide(journey);
    if (fault)
        return fault;
    struct vector stop = first_stop(journey, journey->early);
    bool open = may_pass(journey, stop, journey->end) ||
                has_way_round(journey->claim->terrain, stop, journey->end, journey->r,
                              longest - journey->early.distance, 4 * journey->slack);
    if (!open)
        return "the circle went through a wall";
    return hangs_at_gap(journey) ? "the circle hangs at the mouth of a gap that it fits" : NULL;
}

static const char *judge_journey(struct journey *journey)
{
    const struct claim *claim = journey->claim;
    const struct terrain *terrain = claim->terrain;
    struct vector goal = along(journey->start, journey->move, 1);
    if (vector_length(journey->normal) == 0) {
        if (distance_between(journey->end, goal) > leeway(journey))
            return "the circle did not make its move, and no wall stopped it";
        return may_pass(journey, journey->start, goal) ? NULL : "the circle went through a wall";
    }
    if (journey->length == 0)
        return "no wall can stop a move of no length";
    if (on_lattice(claim->row, 5) && is_axis(claim->row + 3) && journey->r > 0 &&
        !wall_within(terrain, claim_origin(claim), claim->row[2]) &&
        isinf(classic_first_contact(
                  terrain, journey->start, journey->r,
                  along(journey->move, journey->move, leeway(journey) / journey->length))
                  .distance))
        return "a wall that the circle only touches stopped it";
    double grown = journey->r + leeway(journey);
    journey->early = classic_first_contact(terrain, journey->start, grown, journey->move);
    if (isinf(journey->early.distance) && !wall_within(terrain, journey->start, grown))
        return "no wall is in the way, and yet one stopped the circle";
    journey->early.distance = isinf(journey->early.distance) ? 0 : journey->early.distance;
    if (claim->job->slides == 0)
        return judge_stop(journey);
    journey->late = classic_first_contact(terrain, journey->start,
                                          greater(journey->r - 4 * journey->slack, journey->slack),
                                          journey->move);
    return judge_slides(journey);
}

static double longest_push(const struct claim *claim)
{
    return lesser(2 * claim->row[2], lesser(claim->job->reach, HM_MAX_REACH));
}

/* For a circle that ends free. Where it was pushed to is not known, only how far that can be. */
static const char *judge_pushed(const struct journey *journey)
{
    const struct claim *claim = journey->claim;
    struct vector from = claim_origin(claim);
    double moved = journey->length + (claim->job->slides + 1) * leeway(journey);
    double pushed = distance_between(from, journey->end) - moved;
    if (journey->slack <= MOST_SLACK &&
        !has_way_round(claim->terrain, from, journey->end, 0, longest_push(claim) + moved,
                       4 * journey->slack))
        return "the circle went through a wall";
    return pushed > longest_push(claim) || has_nearer_corner(claim, pushed, journey->slack)
               ? "the circle went further than a push and its move"
               : NULL;
}

/* For a circle that was not pushed out, and so moves as the largest that fits where it stands. */
static const char *judge_shrunk(struct journey journey)
{
    const struct claim *claim = journey.claim;
    struct vector wall;
    journey.start = claim_origin(claim);
    journey.r =
        classic_nearest(claim->terrain, journey.start.x, journey.start.y, claim->row[2], &wall);
    /* A push that is shorter than the two radii together cannot cross a wall. */
    if (journey.r > 4 * journey.slack &&
        has_nearer_corner(claim, lesser(claim->row[2] + journey.r, longest_push(claim)),
                          journey.slack))
        return "the circle stays in a wall, though there is a free place beside it";
    if (!circle_may_be(false, claim->terrain, journey.end, journey.r, 2 * journey.slack))
        return "the circle ends deeper in a wall";
    return journey.slack <= MOST_SLACK ? judge_journey(&journey) : NULL;
}

const char *judge_move(const struct claim *claim)
{
    struct journey journey = {claim, .move = {claim->row[3], claim->row[4]}, claim_end(claim),
                              moved_of(claim->answer).normal, claim->row[2]};
    journey.length = vector_length(journey.move);
    /* A point is given the room of a few floats at 1, so that it cannot slip through a corner. */
    double slack = journey.slack = claim_epsilon(claim, greater(journey.r, 1), journey.length);
    double gone = distance_between(claim_origin(claim), journey.end);
    if (!isfinite(gone))
        return "the circle ends nowhere";
    if (!is_unit(journey.normal) && vector_length(journey.normal) != 0)
        return "(nx, ny) is neither a unit vector nor (0, 0)";
    if (gone == 0 && vector_length(journey.normal) == 0 &&
        point_may_be(true, claim->terrain, claim_origin(claim), slack))
        return NULL;
    if (!point_may_be(false, claim->terrain, claim_origin(claim), slack))
        return "a circle whose centre is in a wall must stay";
    bool ends_free = circle_may_be(false, claim->terrain, journey.end, journey.r, slack);
    journey.start = sure_push(claim, slack);
    if (isnan(journey.start.x)) {
        const char *fault = judge_shrunk(journey);
        return fault && ends_free ? judge_pushed(&journey) : fault;
    }
    if (!ends_free)
        return "the circle ends in a wall";
    return slack <= MOST_SLACK ? judge_journey(&journey) : judge_pushed(&journey);
}
