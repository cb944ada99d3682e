/* What advice says of a row's errors, in plain words. */
#include "support/words.h"
#include "support/statistics.h"
#include "workloads/queries/queries.h"

static const char *rate_words(double events, double trials)
{
    return spell_percent(events / fmax(trials, 1));
}

static const char *bounded_rate_words(double events, double trials)
{
    return textf("%s (up to %s at 95%% confidence)", rate_words(events, trials),
                 spell_percent(rate_upper_bound(events, trials)));
}

static const char *word_misses(const struct result *row)
{
    const double *figures = result_score(row)->figures;
    const char *words = textf("misses %s", bounded_rate_words(figures[MISSED], figures[TRUE_HITS]));
    if (figures[FALSE_HITS] > 0)
        words = textf("%s and reports %s false hits", words, spell_count(figures[FALSE_HITS]));
    return words;
}

static const char *word_lengths(const struct result *row)
{
    const double *figures = result_score(row)->figures;
    const char *words = textf("errs by %s", length_words(row, figures[ERROR_P99]));
    if (figures[POINT_ERROR_MAX] > 0)
        words = textf("%s, and by %s in its position", words,
                      length_words(row, figures[POINT_ERROR_P99]));
    if (figures[DIRECTION_ERROR_MAX] > 0)
        words = textf("%s, and by %s° in its direction", words,
                      spell_figure(figures[DIRECTION_ERROR_P99]));
    double tunnelled = figures[TUNNELLED], answers = result_score(row)->answers;
    bool has_budget = !isnan(row->work.max_tunnel);
    if (has_budget || tunnelled > 0)
        words = textf("%s and goes through the first wall in %s", words,
                      (has_budget ? bounded_rate_words : rate_words)(tunnelled, answers));
    if (tunnelled > 0)
        words = textf("%s of cases, by up to %s", words, length_words(row, figures[ERROR_MAX]));
    return words;
}

const char *query_error_words(const struct result *row)
{
    return counts_hits(row) ? word_misses(row) : word_lengths(row);
}

/* What a rate does not tell: how deep the misses are, and what becomes of bodies that move. */
const char *query_remarks(const struct result *row, const struct result *aside, const char *where)
{
    const double *figures = result_score(row)->figures;
    const char *words = "";
    if (figures[DEPTH_MAX] > 0)
        words = textf(" A wall can reach %s in unnoticed%s.", length_words(row, figures[DEPTH_MAX]),
                      isnan(row->work.max_depth.value)
                          ? ""
                          : textf(", and %s at p99", length_words(row, figures[DEPTH_P99])));
    if (!aside)
        return words;
    const char *depth =
        aside->moving.figures[MISSED] > 0
            ? textf(", by up to %s", length_words(aside, aside->moving.figures[DEPTH_MAX]))
            : "";
    return textf("%s Of bodies that walk into a wall, it misses %s%s%s.", words,
                 metric_words(&query_metrics[MOVING_MISSED], aside), depth, where);
}

static const char *why_it_misses(const struct result *row, const struct budget *budget)
{
    const double *figures = result_score(row)->figures;
    bool is_rate = budget->metric->of;
    double allowed = is_rate ? budget->limit / 100 : 0.01;
    if (figures[BEYOND_SAMPLING] > allowed * figures[TRUE_HITS])
        return textf(
            "More samples cannot help: in %s of collisions the obstacle lies wholly inside the %s.",
            rate_words(figures[BEYOND_SAMPLING], figures[TRUE_HITS]),
            method_name(row->work.method));
    if (row->work.points && figures[FALSE_HITS] > allowed * figures[TRUE_HITS])
        return "Points that are on or beyond the edge of --footprint report false hits.";
    if (allowed == 0 && !(figures[ADDED_POINT_CATCHES] > 0))
        return "No number of queries can show that a sampled method never misses.";
    if (is_rate && !(figures[MISSED] > allowed * figures[TRUE_HITS]))
        return textf("The collisions are too few to be sure of the rate, at %s; %s.",
                     spell_count(figures[TRUE_HITS]),
                     row->work.input ? "give more rows in --input"
                                     : "try --placement near-wall or moving");
    if (figures[ADDED_POINT_CATCHES] > 0)
        return textf("Adding the point [%.6g,%.6g] would catch the most of its misses, %s.",
                     result_length(row, figures[ADDED_POINT_X]),
                     result_length(row, figures[ADDED_POINT_Y]) *
                         (row->work.units == UNITS_WORLD ? -1 : 1),
                     spell_percent(figures[ADDED_POINT_CATCHES]));
    return "Obstacles slip between its samples, so it needs more of them.";
}

static const char *why_march_fails(const struct result *row, const struct budget *budget)
{
    const struct score *score = result_score(row);
    if (budget->metric->of && !(100 * score->figures[TUNNELLED] > budget->limit * score->answers))
        return "The queries are too few to be sure of the rate, so give more.";
    if (!budget->metric->of && score->figures[ERROR_P99] <= result_step(row))
        return "A march answers in whole steps, so it needs a shorter one.";
    if (!isnan(score->figures[TUNNELLED]))
        return "It steps over thin walls and corners, so it needs a shorter step.";
    return "Corners and small obstacles lie between its directions, and it steps over thin walls, "
           "so it needs more samples and a shorter step.";
}

const char *query_why_over(const struct result *row, const struct budget *budget)
{
    return (counts_hits(row) ? why_it_misses : why_march_fails)(row, budget);
}
