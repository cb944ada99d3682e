/* The workload of queries that are answered row by row: its parts, which workload.c puts together.
 */
#pragma once

#include "engines/checker/check.h"
#include "engines/trial.h"
#include "model/budget.h"
#include "model/cases.h"
#include "model/illustration.h"

/* In the order of a table's columns. */
enum query_metric {
    TRUE_HITS,
    MISSED,
    FALSE_HITS,
    BEYOND_SAMPLING,
    ERROR_MEAN,
    ERROR_P99,
    ERROR_MAX,
    TUNNELLED,
    DEPTH_P99,
    DEPTH_MAX,
    MOVING_MISSED,
    LOOKUPS,
    POINT_ERROR_P99,
    POINT_ERROR_MAX,
    DIRECTION_ERROR_P99,
    DIRECTION_ERROR_MAX,
    WRONG,
    ADDED_POINT_X,
    ADDED_POINT_Y,
    ADDED_POINT_CATCHES,
    ANSWER_COUNT,
    WRONG_HITS,
    LENGTH_ERROR,
    QUERY_METRIC_COUNT
};

extern const struct metric query_metrics[QUERY_METRIC_COUNT];
extern const struct setting_use query_settings[];
extern const struct setting max_error_setting, max_miss_setting, max_depth_setting,
    max_tunnel_setting;
extern const struct workload_checks query_checks;

/* Whether the row's error is a count of wrong hits, not a length. */
static inline bool counts_hits(const struct result *row)
{
    return case_kind(&row->work)->answers[0].type != TYPE_FLOAT;
}

/* Each query_NAME is the member NAME of struct workload. */
const struct metric *query_ranking(const struct result *row);
bool query_score(struct trial *trial, double seconds, struct error *error);
bool query_score_for_advice(struct trial *trial, double seconds, struct error *error);
void query_search(struct cases *cases, const struct grid *given);
const char *query_error_words(const struct result *row);
const char *query_remarks(const struct result *row, const struct result *aside, const char *where);
const char *query_why_over(const struct result *row, const struct budget *budget);
void query_illustrate(struct illustration *illustration, const struct map *map,
                      struct trial *trial);
