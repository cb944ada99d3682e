#include "workloads/queries/score.h"

#include <stdlib.h>

#include "support/statistics.h"

/* The error of an answer that is missing, or no number. It must not pass for a small one. */
#define MAX_ERROR HM_MAX_COORDINATE

static bool differ(double a, double b)
{
    return a != b && !(isnan(a) && isnan(b));
}

static bool is_poison(const struct column *column, double answer)
{
    return column->role == COLUMN_HIT && answer == BATCH_POISON;
}

static bool lacks_direction(const struct batch *got)
{
    size_t c = got->kind->answer_count - 2;
    bool lacks = got->kind->answer_count > 2 && got->kind->answers[c].role == COLUMN_NORMAL_X;
    for (size_t row = 0; lacks && row < got->count; row++)
        lacks = isnan(batch_answer(got, c, row)) && isnan(batch_answer(got, c + 1, row));
    return lacks;
}

/* A distance counts from its query, and so does a position that the reach limits, as a push's. */
static bool is_beyond(const struct batch *got, size_t place, double reach)
{
    double first = batch_answer(got, 0, place);
    if (got->kind->answers[0].role != COLUMN_X)
        return (got->kind->answers[0].role == COLUMN_SIGNED_DISTANCE ? fabs(first) : first) >=
               reach;
    struct vector from = {got->input[0][place], got->input[1][place]};
    return distance_between(from, (struct vector){first, batch_answer(got, 1, place)}) >
           reach + 2 * rounding_epsilon(from.x, from.y, got->input[2][place], reach);
}

void cap_at_reach(struct batch *got, const hm_job *job)
{
    const struct kind *kind = got->kind;
    bool is_move = kind_has_input(kind, COLUMN_MOVE_X); /* which the reach does not cap */
    if (!kind_takes(kind, job->method, TAKES_REACH) || kind->answers[0].type != TYPE_FLOAT ||
        is_move)
        return;
    const size_t given = kind->answer_count - (lacks_direction(got) ? 2 : 0);
    for (size_t place = 0; place < batch_answers(got); place++) {
        if (!is_beyond(got, place, job->reach))
            continue;
        for (size_t c = 0; c < given; c++) {
            enum column_role role = kind->answers[c].role;
            double capped = c == 0 ? copysign(job->reach, batch_answer(got, c, place)) : 0;
            batch_set_answer(got, c, place, role == COLUMN_X || role == COLUMN_Y ? NAN : capped);
        }
    }
}

/* Whether some direction makes the rest of a claim right: the exact one, the way out of the nearest
 * wall, or one along the axes. */
static bool is_right_with_some_direction(struct claim *claim)
{
    size_t c = claim->kind->answer_count - 2;
    struct vector tried[11] = {{claim->classic[c], claim->classic[c + 1]}}, wall;
    for (int k = 0; k < 9; k++)
        tried[1 + k] = (struct vector){k % 3 - 1, floor(k / 3.0) - 1};
    struct vector end = {claim->answer[0], claim->answer[1]};
    if (kind_has_input(claim->kind, COLUMN_RADIUS) && isfinite(end.x + end.y)) {
        double reach = claim->row[2] + 1,
               gap = classic_nearest(claim->terrain, end.x, end.y, reach, &wall);
        if (gap > 0 && gap < reach)
            tried[10] = unit_vector(end.x - wall.x, end.y - wall.y);
    }
    for (size_t k = 0; k < COUNT_OF(tried); k++) {
        claim->answer[c] = tried[k].x + 0.0;
        claim->answer[c + 1] = tried[k].y + 0.0;
        if (!rounding_judge(claim))
            return true;
    }
    return false;
}

struct claim claim_at(const struct scoring *scoring, size_t place)
{
    const struct batch *got = scoring->got;
    struct claim claim = {got->kind, scoring->job, scoring->terrain,
                          .part = place % batch_width(got)};
    batch_row(got, place / batch_width(got), claim.row);
    for (size_t c = 0; c < got->kind->answer_count; c++) {
        claim.answer[c] = batch_answer(got, c, place);
        claim.classic[c] = batch_answer(scoring->exact, c, place);
    }
    return claim;
}

bool answer_is_right(const struct scoring *scoring, size_t place)
{
    struct claim claim = claim_at(scoring, place);
    bool same = true;
    for (size_t c = 0; c < claim.kind->answer_count; c++) {
        const struct column *column = &claim.kind->answers[c];
        double answer = claim.answer[c] + 0.0; /* which turns -0 into 0 */
        if (is_poison(column, answer) || fabs(answer) > 2 * MAX_ERROR)
            return false;
        claim.answer[c] = column->role == COLUMN_HIT ? answer != 0 : answer;
        same &= !differ(claim.answer[c], claim.classic[c]);
    }
    if (same)
        return true;
    hm_job job = *scoring->job;
    job.method = HM_METHOD_EXACT;
    claim.job = &job;
    return scoring->excess.no_direction ? is_right_with_some_direction(&claim)
                                        : !rounding_judge(&claim);
}

static void note_worst(struct scoring *scoring, size_t place)
{
    struct claim claim = claim_at(scoring, place);
    size_t row = place / batch_width(scoring->got);
    scoring->score.worst = (struct worst){true, (double)row, (double)claim.part,
                                          .answer = claim.answer[0], .exact = claim.classic[0]};
    memcpy(scoring->score.worst.inputs, claim.row, sizeof claim.row);
}

/* A sampled method's miss always counts, however slight the touch. Its false hit can only come from
 * rounding, so that is put to the rule. The worst is the deepest miss, or else a false hit. */
static void score_hits(struct scoring *scoring)
{
    const struct kind *kind = scoring->got->kind;
    struct score *score = &scoring->score;
    size_t hits = 0;
    double deepest = -1;
    score->figures[MISSED] = score->figures[FALSE_HITS] = 0;
    for (size_t place = 0; place < scoring->count; place++) {
        bool real = batch_answer(scoring->exact, 0, place) != 0;
        if (scoring->right[place] && !real)
            continue;
        double answer = batch_answer(scoring->got, 0, place), depth = 0;
        bool mistaken =
            !scoring->right[place] && (is_poison(kind->answers, answer) || (answer != 0) != real);
        if (mistaken && real) {
            score->figures[MISSED]++;
            struct claim claim = claim_at(scoring, place);
            depth = kind->depth ? kind->depth(claim.terrain, claim.job, claim.row) : 0;
            scoring->excess.depths += depth > scoring->depth_limit;
            if (depth > deepest)
                note_worst(scoring, place);
            deepest = fmax(deepest, depth);
        } else if (mistaken && !answer_is_right(scoring, place)) {
            score->figures[FALSE_HITS]++;
            if (!score->worst.found)
                note_worst(scoring, place);
        }
        if (real)
            scoring->sample[hits++] = depth;
    }
    score->figures[TRUE_HITS] = (double)hits;
    if (kind->depth) {
        score->figures[DEPTH_P99] = hits ? percentile_of(scoring->sample, hits, 0.99) : 0;
        score->figures[DEPTH_MAX] = fmax(deepest, 0);
    }
}

static struct vector answer_vector(const struct batch *batch, size_t c, size_t place)
{
    enum column_role role = batch->kind->answers[c].role;
    bool pair = role == COLUMN_X || role == COLUMN_NORMAL_X;
    return (struct vector){batch_answer(batch, c, place),
                           pair ? batch_answer(batch, c + 1, place) : 0};
}

/* How far a length, a count or a pair of columns is from the exact one. */
static double distance_off(const struct scoring *scoring, size_t c, size_t place)
{
    struct vector got = answer_vector(scoring->got, c, place),
                  exact = answer_vector(scoring->exact, c, place);
    if (!differ(got.x, exact.x) && !differ(got.y, exact.y))
        return 0;
    double off = got.y == exact.y ? fabs(got.x - exact.x) : hypot(got.x - exact.x, got.y - exact.y);
    size_t row = place / batch_width(scoring->got);
    double epsilon = rounding_epsilon(scoring->got->input[0][row], scoring->got->input[1][row], 0,
                                      fabs(batch_answer(scoring->exact, 0, place)));
    if (off <= epsilon && scoring->got->kind->answers[c].type == TYPE_FLOAT)
        return 0;
    return off < MAX_ERROR ? off : MAX_ERROR;
}

/* In degrees. A direction where there should be none, or none where there should, is 180 off. */
static double angle_off(const struct scoring *scoring, size_t c, size_t place)
{
    struct vector a = answer_vector(scoring->got, c, place),
                  b = answer_vector(scoring->exact, c, place);
    if (!differ(a.x, b.x) && !differ(a.y, b.y))
        return 0;
    double across = fabs(a.x * b.y - a.y * b.x), ahead = a.x * b.x + a.y * b.y;
    return across + fabs(ahead) > 0 ? atan2(across, ahead) * 180 / M_PI : 180;
}

struct errors {
    double mean, p99, max;
    size_t worst_place, over_limit;
};

static struct errors find_errors(const struct scoring *scoring, size_t c,
                                 double (*off)(const struct scoring *, size_t, size_t))
{
    struct errors errors = {0};
    double sum = 0;
    for (size_t place = 0; place < scoring->count; place++) {
        double error = scoring->sample[place] = scoring->right[place] ? 0 : off(scoring, c, place);
        sum += error;
        errors.over_limit += error > scoring->error_limit;
        if (error > errors.max) {
            errors.max = error;
            errors.worst_place = place;
        }
    }
    errors.mean = sum / (double)scoring->count;
    errors.p99 = percentile_of(scoring->sample, scoring->count, 0.99);
    return errors;
}

static void score_column(struct scoring *scoring, size_t c)
{
    struct score *score = &scoring->score;
    enum column_role role = scoring->got->kind->answers[c].role;
    struct errors errors = {0};
    if (role == COLUMN_NORMAL_X && !scoring->excess.no_direction) {
        errors = find_errors(scoring, c, angle_off);
        score->figures[DIRECTION_ERROR_P99] = errors.p99;
        score->figures[DIRECTION_ERROR_MAX] = errors.max;
    }
    if (c == 0) {
        errors = find_errors(scoring, c, distance_off);
        score->figures[ERROR_MEAN] = errors.mean;
        score->figures[ERROR_P99] = errors.p99;
        score->figures[ERROR_MAX] = errors.max;
        scoring->excess.errors = (double)errors.over_limit;
    } else if (role == COLUMN_X) {
        errors = find_errors(scoring, c, distance_off);
        score->figures[POINT_ERROR_P99] = errors.p99;
        score->figures[POINT_ERROR_MAX] = errors.max;
    }
    if (errors.max > 0 && !score->worst.found)
        note_worst(scoring, errors.worst_place);
}

/* Where a hair's move changes an exact answer by much, as when a ray grazes a corner, only the
 * kind's judge can tell rounding from error. */
static void count_faults(struct scoring *scoring)
{
    const struct kind *kind = scoring->got->kind;
    bool is_exact = scoring->job->method == HM_METHOD_EXACT;
    double mistakes = 0, tunnelled = 0;
    batch_mark_equal(scoring->got, scoring->exact, scoring->right);
    for (size_t place = 0; place < scoring->count; place++) {
        if (scoring->right[place])
            continue;
        double answer = batch_answer(scoring->got, 0, place);
        scoring->excess.unanswered +=
            is_poison(&kind->answers[0], answer) || answer == UINT32_MAX ||
            (isnan(answer) && !isnan(batch_answer(scoring->exact, 0, place)));
        scoring->right[place] = is_exact && answer_is_right(scoring, place);
        if (scoring->right[place])
            continue;
        mistakes++;
        if (kind->tunnels) {
            struct claim claim = claim_at(scoring, place);
            tunnelled += kind->tunnels(&claim);
        }
    }
    if (is_exact)
        scoring->score.figures[WRONG] = mistakes;
    if (kind->tunnels)
        scoring->score.figures[TUNNELLED] = tunnelled;
}

static void note_largest_rounding(struct scoring *scoring)
{
    double largest = 0;
    for (size_t place = 0; place < scoring->count; place++) {
        double off =
            fabs(batch_answer(scoring->got, 0, place) - batch_answer(scoring->exact, 0, place));
        if (off > largest)
            note_worst(scoring, place);
        largest = fmax(largest, off);
    }
}

static void fill_score(struct scoring *scoring)
{
    const struct kind *kind = scoring->got->kind;
    hm_method method = scoring->job->method;
    count_faults(scoring);
    /* A box around the walls says only whether there may be any pixels to count. */
    if (kind->answers[0].role != COLUMN_HIT && method != HM_METHOD_BOUNDS)
        for (size_t c = 0; c < kind->answer_count; c++)
            score_column(scoring, c);
    if (kind->answers[0].type != TYPE_FLOAT)
        score_hits(scoring);
    else if (method == HM_METHOD_EXACT && !scoring->score.worst.found)
        note_largest_rounding(scoring);
    if (method == HM_METHOD_POINTS)
        find_added_point(scoring);
}

bool score_rows(struct scoring *scoring, struct error *error)
{
    size_t count = scoring->count = batch_answers(scoring->got);
    scoring->score = no_score();
    scoring->score.queries = (double)scoring->got->count;
    scoring->score.answers = (double)count;
    scoring->excess.no_direction = lacks_direction(scoring->got);
    scoring->right = malloc(count);
    scoring->sample = malloc(count * sizeof *scoring->sample);
    bool has_room = scoring->right && scoring->sample;
    if (has_room)
        fill_score(scoring);
    free(scoring->right);
    free(scoring->sample);
    return has_room || fail_memory(error);
}
