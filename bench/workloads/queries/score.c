#include "workloads/queries/score.h"

#include <stdlib.h>

#include "support/statistics.h"
#include "workloads/common/rounding.h"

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

bool lacks_direction(const struct batch *got)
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
static bool is_right_with_some_direction(const struct kind *kind, struct claim *claim)
{
    size_t c = kind->answer_count - 2;
    struct vector tried[11] = {{claim->classic[c], claim->classic[c + 1]}}, wall;
    for (int k = 0; k < 9; k++)
        tried[1 + k] = (struct vector){k % 3 - 1, floor(k / 3.0) - 1};
    struct vector end = {claim->answer[0], claim->answer[1]};
    if (kind_has_input(kind, COLUMN_RADIUS) && isfinite(end.x + end.y)) {
        double reach = claim->row[2] + 1,
               gap = classic_nearest(claim->terrain, end.x, end.y, reach, &wall);
        if (gap > 0 && gap < reach)
            tried[10] = unit_vector(end.x - wall.x, end.y - wall.y);
    }
    for (size_t k = 0; k < COUNT_OF(tried); k++) {
        claim->answer[c] = tried[k].x + 0.0;
        claim->answer[c + 1] = tried[k].y + 0.0;
        if (!rounding_judge(kind, claim))
            return true;
    }
    return false;
}

bool answer_is_right(const struct scoring *scoring, const struct batch *rows,
                     const struct batch *got, const struct batch *exact, size_t place)
{
    const struct kind *kind = got->kind;
    struct claim claim = {.terrain = scoring->terrain, .part = place % batch_width(got)};
    bool same = true;
    for (size_t c = 0; c < kind->answer_count; c++) {
        double answer = batch_answer(got, c, place) + 0.0; /* which turns -0 into 0 */
        if (is_poison(&kind->answers[c], answer) || fabs(answer) > 2 * MAX_ERROR)
            return false;
        claim.answer[c] = kind->answers[c].role == COLUMN_HIT ? answer != 0 : answer;
        claim.classic[c] = batch_answer(exact, c, place);
        same &= !differ(claim.answer[c], claim.classic[c]);
    }
    if (same)
        return true;
    hm_job job = *scoring->job;
    float row[KIND_MAX_INPUTS];
    job.method = HM_METHOD_EXACT;
    batch_row(rows, place / batch_width(got), row);
    claim.job = &job;
    claim.row = row;
    return scoring->no_direction ? is_right_with_some_direction(kind, &claim)
                                 : !rounding_judge(kind, &claim);
}

/* One batch as it is being scored. */
struct sheet {
    const struct scoring *scoring;
    const struct batch *got, *exact;
    size_t count;   /* of answers */
    uint8_t *right; /* for each: 1 if it is known to need no more looking at */
    double *sample; /* room for a figure for each */
    struct score *score;
    struct excess *excess;
};

static void note_worst(const struct sheet *sheet, size_t place)
{
    size_t width = batch_width(sheet->got), row = place / width;
    sheet->score->worst = (struct worst){.found = true,
                                         .row = (double)row,
                                         .part = (double)(place % width),
                                         .answer = batch_answer(sheet->got, 0, place),
                                         .exact = batch_answer(sheet->exact, 0, place)};
    batch_row(sheet->got, row, sheet->score->worst.inputs);
}

static double depth_at(const struct sheet *sheet, size_t row)
{
    float inputs[KIND_MAX_INPUTS];
    batch_row(sheet->got, row, inputs);
    const struct kind *kind = sheet->got->kind;
    return kind->depth ? kind->depth(sheet->scoring->terrain, sheet->scoring->job, inputs) : 0;
}

/* A sampled method's miss always counts, however slight the touch. Its false hit can only come from
 * rounding, so that is put to the rule. The worst is the deepest miss, or else a false hit. */
static void score_hits(const struct sheet *sheet)
{
    const struct column *column = &sheet->got->kind->answers[0];
    struct score *score = sheet->score;
    size_t hits = 0;
    double deepest = -1;
    score->figures[MISSED] = score->figures[FALSE_HITS] = 0;
    for (size_t place = 0; place < sheet->count; place++) {
        bool real = batch_answer(sheet->exact, 0, place) != 0;
        if (sheet->right[place] && !real)
            continue;
        double answer = batch_answer(sheet->got, 0, place), depth = 0;
        bool mistaken =
            !sheet->right[place] && (is_poison(column, answer) || (answer != 0) != real);
        if (mistaken && real) {
            score->figures[MISSED]++;
            depth = depth_at(sheet, place);
            sheet->excess->depths += depth > sheet->scoring->depth_limit;
            if (depth > deepest)
                note_worst(sheet, place);
            deepest = fmax(deepest, depth);
        } else if (mistaken &&
                   !answer_is_right(sheet->scoring, sheet->got, sheet->got, sheet->exact, place)) {
            score->figures[FALSE_HITS]++;
            if (!score->worst.found)
                note_worst(sheet, place);
        }
        if (real)
            sheet->sample[hits++] = depth;
    }
    score->figures[TRUE_HITS] = (double)hits;
    if (sheet->got->kind->depth) {
        score->figures[DEPTH_P99] = hits ? percentile_of(sheet->sample, hits, 0.99) : 0;
        score->figures[DEPTH_MAX] = fmax(deepest, 0);
    }
}

static bool starts_pair(const struct column *column)
{
    return column->role == COLUMN_X || column->role == COLUMN_NORMAL_X;
}

static struct vector answer_vector(const struct batch *batch, size_t c, size_t place)
{
    bool pair = starts_pair(&batch->kind->answers[c]);
    return (struct vector){batch_answer(batch, c, place),
                           pair ? batch_answer(batch, c + 1, place) : 0};
}

/* How far a length, a count or a pair of columns is from the exact one. */
static double distance_off(const struct sheet *sheet, size_t c, size_t place)
{
    struct vector got = answer_vector(sheet->got, c, place),
                  exact = answer_vector(sheet->exact, c, place);
    if (!differ(got.x, exact.x) && !differ(got.y, exact.y))
        return 0;
    double off = got.y == exact.y ? fabs(got.x - exact.x) : hypot(got.x - exact.x, got.y - exact.y);
    size_t row = place / batch_width(sheet->got);
    double epsilon = rounding_epsilon(sheet->got->input[0][row], sheet->got->input[1][row], 0,
                                      fabs(batch_answer(sheet->exact, 0, place)));
    if (off <= epsilon && sheet->got->kind->answers[c].type == TYPE_FLOAT)
        return 0;
    return off < MAX_ERROR ? off : MAX_ERROR;
}

/* In degrees. A direction where there should be none, or none where there should, is 180 off. */
static double angle_off(const struct sheet *sheet, size_t c, size_t place)
{
    struct vector a = answer_vector(sheet->got, c, place),
                  b = answer_vector(sheet->exact, c, place);
    if (!differ(a.x, b.x) && !differ(a.y, b.y))
        return 0;
    double across = fabs(a.x * b.y - a.y * b.x), ahead = a.x * b.x + a.y * b.y;
    return across + fabs(ahead) > 0 ? atan2(across, ahead) * 180 / M_PI : 180;
}

struct errors {
    double mean, p99, max;
    size_t worst_place, over_limit;
};

static struct errors find_errors(const struct sheet *sheet, size_t c,
                                 double (*off)(const struct sheet *, size_t, size_t))
{
    struct errors errors = {0};
    double sum = 0;
    for (size_t place = 0; place < sheet->count; place++) {
        double error = sheet->sample[place] = sheet->right[place] ? 0 : off(sheet, c, place);
        sum += error;
        errors.over_limit += error > sheet->scoring->error_limit;
        if (error > errors.max) {
            errors.max = error;
            errors.worst_place = place;
        }
    }
    errors.mean = sum / (double)sheet->count;
    errors.p99 = percentile_of(sheet->sample, sheet->count, 0.99);
    return errors;
}

static void score_column(const struct sheet *sheet, size_t c)
{
    struct score *score = sheet->score;
    enum column_role role = sheet->got->kind->answers[c].role;
    struct errors errors = {0};
    if (role == COLUMN_NORMAL_X && !sheet->scoring->no_direction) {
        errors = find_errors(sheet, c, angle_off);
        score->figures[DIRECTION_ERROR_P99] = errors.p99;
        score->figures[DIRECTION_ERROR_MAX] = errors.max;
    }
    if (c == 0) {
        errors = find_errors(sheet, c, distance_off);
        score->figures[ERROR_MEAN] = errors.mean;
        score->figures[ERROR_P99] = errors.p99;
        score->figures[ERROR_MAX] = errors.max;
        sheet->excess->errors = (double)errors.over_limit;
    } else if (role == COLUMN_X) {
        errors = find_errors(sheet, c, distance_off);
        score->figures[POINT_ERROR_P99] = errors.p99;
        score->figures[POINT_ERROR_MAX] = errors.max;
    }
    if (errors.max > 0 && !score->worst.found)
        note_worst(sheet, errors.worst_place);
}

bool answer_tunnels(const struct scoring *scoring, const struct batch *got,
                    const struct batch *exact, size_t place)
{
    float row[KIND_MAX_INPUTS];
    batch_row(got, place / batch_width(got), row);
    struct claim claim = {scoring->job, scoring->terrain, row, .part = place % batch_width(got)};
    claim.answer[0] = batch_answer(got, 0, place);
    claim.classic[0] = batch_answer(exact, 0, place);
    return got->kind->tunnels(&claim);
}

/* Where a hair's move changes an exact answer by much, as when a ray grazes a corner, only the
 * kind's judge can tell rounding from error. */
static void count_faults(const struct sheet *sheet)
{
    const struct kind *kind = sheet->got->kind;
    bool is_exact = sheet->scoring->job->method == HM_METHOD_EXACT;
    double mistakes = 0, tunnelled = 0;
    batch_mark_equal(sheet->got, sheet->exact, sheet->right);
    for (size_t place = 0; place < sheet->count; place++) {
        if (sheet->right[place])
            continue;
        double answer = batch_answer(sheet->got, 0, place);
        sheet->excess->unanswered +=
            is_poison(&kind->answers[0], answer) || answer == UINT32_MAX ||
            (isnan(answer) && !isnan(batch_answer(sheet->exact, 0, place)));
        sheet->right[place] = is_exact && answer_is_right(sheet->scoring, sheet->got, sheet->got,
                                                          sheet->exact, place);
        if (sheet->right[place])
            continue;
        mistakes++;
        if (kind->tunnels)
            tunnelled += answer_tunnels(sheet->scoring, sheet->got, sheet->exact, place);
    }
    if (is_exact)
        sheet->score->figures[WRONG] = mistakes;
    if (kind->tunnels)
        sheet->score->figures[TUNNELLED] = tunnelled;
}

static void note_largest_rounding(const struct sheet *sheet)
{
    double largest = 0;
    for (size_t place = 0; place < sheet->count; place++) {
        double off =
            fabs(batch_answer(sheet->got, 0, place) - batch_answer(sheet->exact, 0, place));
        if (off > largest)
            note_worst(sheet, place);
        largest = fmax(largest, off);
    }
}

static void fill_sheet(const struct sheet *sheet)
{
    const struct kind *kind = sheet->got->kind;
    hm_method method = sheet->scoring->job->method;
    sheet->score->queries = (double)sheet->got->count;
    sheet->score->answers = (double)sheet->count;
    *sheet->excess = (struct excess){0};
    count_faults(sheet);
    /* A box around the walls says only whether there may be any pixels to count. */
    if (kind->answers[0].role != COLUMN_HIT && method != HM_METHOD_BOUNDS)
        for (size_t c = 0; c < kind->answer_count; c++)
            score_column(sheet, c);
    if (kind->answers[0].type != TYPE_FLOAT)
        score_hits(sheet);
    else if (method == HM_METHOD_EXACT && !sheet->score->worst.found)
        note_largest_rounding(sheet);
    if (method == HM_METHOD_POINTS)
        find_added_point(sheet->scoring, sheet->got, sheet->exact, sheet->score);
}

bool score_rows(const struct scoring *scoring, const struct batch *got, const struct batch *exact,
                struct score *score, struct excess *excess, struct error *error)
{
    size_t count = batch_answers(got);
    uint8_t *right = malloc(count);
    double *sample = malloc(count * sizeof *sample);
    bool has_room = right && sample;
    struct scoring fitted = *scoring;
    fitted.no_direction = lacks_direction(got);
    if (has_room)
        fill_sheet(&(struct sheet){&fitted, got, exact, count, right, sample, score, excess});
    free(right);
    free(sample);
    return has_room || fail_memory(error);
}
