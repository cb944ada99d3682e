/* What is measured of a query's answers, against the exact ones for the same rows. A difference
 * that the rounding rule allows counts as none. */
#include "workloads/queries/queries.h"

static double count_answers(const struct result *row)
{
    return result_score(row)->answers;
}

static double moving_missed(const struct result *row)
{
    return row->moving.figures[MISSED] / fmax(row->moving.figures[TRUE_HITS], 1);
}

static double wrong_hits(const struct result *row)
{
    const double *figures = result_score(row)->figures;
    return fmax(figures[MISSED] + figures[FALSE_HITS], figures[WRONG]) /
           fmax(figures[TRUE_HITS], 1);
}

static double length_error(const struct result *row)
{
    const double *figures = result_score(row)->figures;
    return fmax(figures[ERROR_P99], figures[POINT_ERROR_P99]);
}

#define ERROR(key, measured_in) \
    (key), (measured_in), LOWER_IS_BETTER, .gate = GATED_IF_ANSWERS_DIFFER

/* clang-format off */
const struct metric query_metrics[QUERY_METRIC_COUNT] = {
    /* The hits in the exact answers. */
    [TRUE_HITS] = {"true_hits", .unit = UNIT_COUNT},
    [MISSED] = {ERROR("missed", UNIT_COUNT), .of = &query_metrics[TRUE_HITS],
                .title = "missed collisions", .heading = "missed", .rate_heading = "of {} hits",
                .budget = &max_miss_setting, .role = JUDGED_BY_DEFAULT,
                .limit_words = "missing at most {} of collisions", .brief_words = "{} missed"},
    /* A miss budget alone would favour an engine that calls everything a hit. */
    [FALSE_HITS] = {ERROR("false_hits", UNIT_COUNT), .of = &query_metrics[TRUE_HITS],
                    .title = "false hits", .heading = "false hits", .only_if_any = true,
                    .budget = &max_miss_setting, .role = JUDGED_BESIDE},
    /* Of a ring or an outline: the hits that no number of samples would find. */
    [BEYOND_SAMPLING] = {"beyond_sampling", .unit = UNIT_COUNT},
    /* Of the first answer: a length, or a position. */
    [ERROR_MEAN] = {ERROR("error_mean", UNIT_PIXELS), .title = "mean error", .heading = "error {}: mean"},
    [ERROR_P99] = {ERROR("error_p99", UNIT_PIXELS), .title = "error at p99", .heading = "p99"},
    [ERROR_MAX] = {ERROR("error_max", UNIT_PIXELS), .title = "largest error", .heading = "max"},
    [TUNNELLED] = {ERROR("tunnelled", UNIT_COUNT), .of = &query_metrics[ANSWER_COUNT],
                   .title = "answers through the first wall", .rate_heading = "tunnel",
                   .budget = &max_tunnel_setting, .role = JUDGED_IF_GIVEN,
                   .limit_words = "going through a wall at most {} of the time", .brief_words = "{} tunnel"},
    /* Over the true hits. */
    [DEPTH_P99] = {"depth_p99", UNIT_PIXELS, LOWER_IS_BETTER, .heading = "depth {}: p99",
                   .meaning = "Depth is how far a wall reaches in unnoticed.",
                   .budget = &max_depth_setting, .role = JUDGED_IF_GIVEN,
                   .limit_words = "letting a wall in by at most {} at p99", .brief_words = "{} deep"},
    [DEPTH_MAX] = {ERROR("depth_max", UNIT_PIXELS), .title = "deepest miss", .heading = "max\tdepth"},
    [MOVING_MISSED] = {NULL, UNIT_SHARE, LOWER_IS_BETTER, .derive = moving_missed, .heading = "moving",
                       .meaning = "Moving is the share missed of bodies that walk into a wall."},
    /* Of a sampled method: the pixels that the plain loop reads for a query. */
    [LOOKUPS] = {"lookups", UNIT_NUMBER, LOWER_IS_BETTER, .title = "look-ups a query", .heading = "look-ups"},
    /* Of a position that comes with the first answer. */
    [POINT_ERROR_P99] = {ERROR("point_error_p99", UNIT_PIXELS), .heading = "position p99", .only_if_any = true},
    [POINT_ERROR_MAX] = {ERROR("point_error_max", UNIT_PIXELS)},
    [DIRECTION_ERROR_P99] = {ERROR("direction_error_p99", UNIT_DEGREES), .heading = "direction p99",
                             .only_if_any = true, .role = JUDGED_BESIDE},
    [DIRECTION_ERROR_MAX] = {ERROR("direction_error_max", UNIT_DEGREES)},
    /* Of an exact method: the answers that are wrong in any column. */
    [WRONG] = {ERROR("wrong", UNIT_COUNT), .heading = "wrong", .only_if_any = true},
    /* Of the method points: the point of the footprint that would catch the largest share of the misses. */
    [ADDED_POINT_X] = {"added_point_x", .unit = UNIT_PIXELS},
    [ADDED_POINT_Y] = {"added_point_y", .unit = UNIT_PIXELS},
    [ADDED_POINT_CATCHES] = {"added_point_catches", .unit = UNIT_SHARE},
    [ANSWER_COUNT] = {NULL, UNIT_COUNT, .derive = count_answers},
    [WRONG_HITS] = {NULL, UNIT_SHARE, LOWER_IS_BETTER, .derive = wrong_hits,
                    .title = "collisions missed, and false hits", .budget = &max_miss_setting},
    [LENGTH_ERROR] = {NULL, UNIT_PIXELS, LOWER_IS_BETTER, .derive = length_error, .title = "error at p99",
                      .budget = &max_error_setting, .role = JUDGED_BY_DEFAULT,
                      .limit_words = "within {} at p99", .brief_words = "{} at p99"},
};
/* clang-format on */
_Static_assert(QUERY_METRIC_COUNT <= MOST_METRICS, "a score has room for them");

/* Without collisions there is no rate, so false hits are counted. */
const struct metric *query_ranking(const struct result *row)
{
    if (!counts_hits(row))
        return &query_metrics[LENGTH_ERROR];
    return &query_metrics[result_score(row)->figures[TRUE_HITS] == 0 ? FALSE_HITS : WRONG_HITS];
}
