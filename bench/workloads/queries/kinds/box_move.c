/* Where an upright box ends when it moves, sliding along the walls that it meets. */
#include "workloads/queries/bodies.h"

static hm_status run_library(const struct library *library, hm_batch *batch)
{
    const float **in = batch->input;
    hm_moves moves = moves_of(batch);
    return hm_box_move(library->plan, library->mask, library->index, batch->count,
                       &(hm_boxes){in[0], in[1], in[2], in[3]}, in[4], in[5], &moves);
}

static void answer_single(const struct library *library, const float *row, double *answers)
{
    const hm_move_end end = hm_box_move_one(library->plan, library->mask, library->index, row[0],
                                            row[1], row[2], row[3], row[4], row[5], NULL);
    put_move_end(end, answers);
}

static void answer_classic(const struct classic *classic, const float *row, double *answers)
{
    put_moved(classic_box_move(&classic->terrain, box_of(row), (struct vector){row[4], row[5]}),
              answers);
}

ROW_LOOPS(box_move, answer_single, answer_classic)

double box_extent(const struct generator *generator)
{
    double width = generator->work->box_width, height = generator->work->box_height,
           drawn = 2 * generator->most_radius;
    return vector_length(
               (struct vector){isnan(width) ? drawn : width, isnan(height) ? drawn : height}) /
           2;
}

static bool is_about_to_touch(const struct generator *generator, struct body_box box)
{
    double gap = generator->body.gap;
    return 2 * gap > lesser(box.size.x, box.size.y) &&
           gap < vector_length(box.size) / 2 + generator->speed &&
           !classic_box_hits(&generator->terrain, box) &&
           classic_box_hits(&generator->terrain, grown(box, generator->speed));
}

/* Twice a radius, unless the user has given it. */
static double draw_side(struct generator *generator, double given)
{
    return isnan(given) ? 2 * random_between(&generator->random, generator->least_radius,
                                             generator->most_radius)
                        : given;
}

void generate_box(struct generator *generator, struct batch *rows, size_t row)
{
    struct body_box box;
    int tries = 0;
    do {
        if (tries % 256 == 0) { /* a size may fit nowhere */
            box.size.x = draw_side(generator, generator->work->box_width);
            box.size.y = draw_side(generator, generator->work->box_height);
            box.size = rounded_to_floats(box.size);
        }
        box.at = rounded_to_floats(along(generate_start(generator), box.size, -0.5));
        box.at = generator->work->whole_pixels ? floored(box.at) : box.at;
    } while (generator->moving && ++tries < GENERATE_TRIES && !is_about_to_touch(generator, box));
    put_vector(rows, 0, row, box.at);
    put_vector(rows, 2, row, box.size);
    put_vector(rows, 4, row, generator->step);
}

void draw_hostile_box(struct hostile *source, float *row)
{
    struct random *random = source->random;
    struct shot shot = hostile_shot(source, false);
    double size[2];
    for (int axis = 0; axis < 2; axis++) {
        size[axis] = hostile_radius(source);
        size[axis] = shot.on_lattice || one_in(random, 4) ? round(4 * size[axis]) / 4 : size[axis];
    }
    if (one_in(random, 8)) /* flush with one of the faces at that corner */
        shot.at.x = shot.target.x;
    else if (one_in(random, 7))
        shot.at.y = shot.target.y;
    struct vector move = hostile_displacement(source, &shot);
    for (int axis = 0; axis < 2; axis++) {
        double at = axis ? shot.at.y : shot.at.x, target = axis ? shot.target.y : shot.target.x;
        row[axis] = (float)(at - ((at < target) != one_in(random, 4) ? size[axis] : 0));
        row[2 + axis] = (float)size[axis];
        row[4 + axis] = (float)(axis ? move.y : move.x);
        if (!shot.on_lattice && one_in(random, 8)) /* as when a caller stores the centre */
            row[axis] = nextafterf(row[axis], (float)either_way(random, INFINITY));
    }
}

/* ---- The judge. An answer tells the whole path: each axis goes on course until it is stopped.
 * ---- */

struct axis {
    double start, size, move, end, normal;
};

static double share_when_stopped(const struct axis *axis)
{
    return axis->normal == 0 ? 1 : greater(0, lesser((axis->end - axis->start) / axis->move, 1));
}

static double place_after(const struct axis *axis, double share)
{
    return axis->start + greater(0, lesser(share, share_when_stopped(axis))) * axis->move;
}

/* Whether a wall's open face lies against the leading face on `along`, at about the time that it
 * stopped. */
static bool meets_face(const struct claim *claim, const struct axis *along,
                       const struct axis *beside, bool upright, double slack)
{
    const struct terrain *terrain = claim->terrain;
    double lead = along->end + (along->move > 0 ? along->size : 0), line = round(lead);
    double share = share_when_stopped(along), doubt = slack / fabs(along->move);
    double early = place_after(beside, share - doubt), late = place_after(beside, share + doubt);
    int ahead = (int)line - (along->move < 0), behind = (int)line - (along->move > 0);
    int pixels = upright ? terrain->height : terrain->width;
    int last = (int)floor(lesser(greater(early, late) + beside->size + slack, pixels));
    for (int k = (int)floor(greater(lesser(early, late) - slack, -1));
         k <= last && fabs(lead - line) <= slack; k++)
        if (upright ? terrain_pixel(terrain, ahead, k) && !terrain_pixel(terrain, behind, k)
                    : terrain_pixel(terrain, k, ahead) && !terrain_pixel(terrain, k, behind))
            return true;
    return false;
}

static const char *judge_path(const struct claim *claim, const struct axis *axes, double slack)
{
    for (int k = 0; k < 2; k++)
        if (axes[k].normal != 0 && !meets_face(claim, &axes[k], &axes[!k], k == 0, slack))
            return "the box stopped where no wall faces it";
    double turn = lesser(share_when_stopped(&axes[0]), share_when_stopped(&axes[1]));
    struct vector places[] = {{axes[0].start, axes[1].start},
                              {place_after(&axes[0], turn), place_after(&axes[1], turn)},
                              claim_end(claim)};
    for (int k = 0; k < 2; k++) {
        struct body_box box = grown((struct body_box){places[k], box_of(claim->row).size}, -slack);
        if (!isinf(classic_box_contact(claim->terrain, NO_PLATFORMS, box,
                                       difference(places[k + 1], places[k]))
                       .distance))
            return "the box went into a wall";
    }
    return NULL;
}

/* Judges the move from where the box stood once it was free. */
static const char *judge_from(const struct claim *claim, struct vector start, double slack)
{
    const float *row = claim->row;
    struct axis axes[2];
    for (int k = 0; k < 2; k++) {
        struct axis axis = axes[k] = (struct axis){k ? start.y : start.x, row[2 + k], row[4 + k],
                                                   claim->answer[k], claim->answer[2 + k]};
        if (axis.normal != 0 && (fabs(axis.normal) != 1 || axis.normal * axis.move >= 0))
            return "nx and ny must each be 0, or 1 against the move";
        if (!(fabs(axis.end - place_after(&axis, 1)) <= slack))
            return "the box left its course";
    }
    if (classic_box_hits(claim->terrain, grown((struct body_box){start, {row[2], row[3]}}, -slack)))
        return "the box starts in a wall, and was not shifted out of it by the least amount";
    return judge_path(claim, axes, slack);
}

/* Whether the move is right after some shift, of up to `most`, that puts a face on a grid line. */
static bool is_right_after_shift(const struct claim *claim, double most, double slack)
{
    struct body_box box = box_of(claim->row);
    for (enum box_shift way = SHIFT_UP; way < BOX_SHIFTS; way++) {
        double furthest = lesser(most, (way < SHIFT_LEFT ? box.size.y : box.size.x) / 2) + slack;
        double first = box_shift_to_line(box, way);
        for (int k = 0; first + k <= furthest; k++)
            if (!judge_from(claim, box_shifted(box, way, first + k).at, slack))
                return true;
    }
    return false;
}

static const char *judge(const struct claim *claim)
{
    const float *row = claim->row;
    struct moved moved = moved_of(claim->answer);
    double slack = 2 * claim_epsilon(claim, greater(greater(row[2], row[3]), 0x1p-6),
                                     greater(fabsf(row[4]), fabsf(row[5])));
    if (moves_agree(moved, moved_of(claim->classic), slack))
        return NULL;
    if (on_lattice(row, 6) && row[2] > 0 && row[3] > 0)
        return WRONG_TIE;
    double gone = distance_between(moved.end, claim_origin(claim));
    /* With more slack, a wall of one pixel could be anywhere. */
    if (slack >= 0.25)
        return gone <= vector_length((struct vector){row[4], row[5]}) +
                           greater(row[2], row[3]) / 2 + 2 * slack
                   ? NULL
                   : "the box went further than a shift and its move";
    /* This shift frees the box however it is rounded. */
    struct body_box freed;
    double sure_shift =
        classic_free_box(claim->terrain, grown(box_of(row), slack), -2 * slack, &freed);
    if (gone == 0 && vector_length(moved.normal) == 0 && isinf(sure_shift))
        return NULL;
    const char *fault = judge_from(claim, claim_origin(claim), slack);
    return fault && !is_right_after_shift(claim, sure_shift, slack) ? fault : NULL;
}

bool check_not_buried(struct checker *checker, const struct session *tested)
{
    const struct scenario *scenario = checker->scenario;
    const float *x = checker->first.answer[0], *y = checker->first.answer[1];
    struct row again[SCENARIO_MAX_ROWS];
    for (size_t i = 0; i < scenario->count; i++)
        again[i] = (struct row){
            {x[i], y[i], scenario->rows[i].value[2], scenario->rows[i].value[3], -8, 0}};
    if (!check_answer(checker, tested, again, scenario->count, &checker->other))
        return false;
    for (size_t i = 0; i < scenario->count; i++) {
        bool moved = x[i] != scenario->rows[i].value[0] || y[i] != scenario->rows[i].value[1];
        if (moved && batch_answer(&checker->other, 0, i) == x[i] &&
            batch_answer(&checker->other, 2, i) == 0)
            return wrong(checker, tested, i,
                         "the box ends at %.9g,%.9g, and there it is stuck in a wall", x[i], y[i]);
    }
    return true;
}

const struct kind box_move_kind = {
    .name = "box-move",
    .summary = "where a moving upright box ends, sliding along walls",
    ROW_QUERY(box_move, run_library),
    INPUTS(POSITION("x", "y"), SIZE("w", "h"), DISPLACEMENT),
    ANSWERS(POSITION("x", "y"), NORMAL("nx", "ny")),
    .pixels_only = true,
    .exact = {.judge = judge},
    .needs = NEEDS_MAP | NEEDS_INDEX,
    .generate = generate_box,
    .extent = box_extent,
    .hostile_row = draw_hostile_box,
    .check_promises = check_not_buried,
    .sketch = sketch_journey,
};
