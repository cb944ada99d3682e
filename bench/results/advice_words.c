/* Puts advice into plain words. */
#include <math.h>

#include "results/advice.h"
#include "support/words.h"

const char *case_question(const struct bench_case *work)
{
    const struct kind *kind = case_kind(work);
    return case_uses(work, SETTING_SHAPE) ? internf("%s from a %s", kind->name, kind_shape(kind))
                                          : kind->name;
}

const char *case_method_words(const struct bench_case *work)
{
    const char *words = method_name(work->method);
    bool samples = case_uses(work, SETTING_SAMPLES);
    if (samples)
        words = internf("%s of %d sample%s", words, work->samples, work->samples > 1 ? "s" : "");
    if (case_uses(work, SETTING_STEP))
        words = internf("%s %s step %g%s", words, samples ? "and" : "with", work->step.value,
                        work->step.metres            ? " m"
                        : work->units == UNITS_WORLD ? " px"
                                                     : "");
    return words;
}

bool result_is_plugins_own(const struct result *row)
{
    return row->work.plugin && row->work.method == HM_METHOD_EXACT;
}

static bool counts_misses(const struct result *row)
{
    return case_uses(&row->work, SETTING_MAX_MISS);
}

static const char *budget_unit(const struct result *row)
{
    return row->work.max_error.metres ? "m" : "px";
}

static const char *word_subject(const struct advice *advice, const char *cpu)
{
    const struct result *row = advice->question;
    const char *question = case_question(&row->work), *words;
    const char *others = case_key(&row->work, PART_ROWS | PART_QUESTION);
    if (advice->has_sibling && *others)
        question = internf("%s (%s)", question, others);
    if (counts_misses(row))
        words = internf("%s, missing at most %g%% of collisions", question, result_budget(row));
    else
        words = internf("%s, within %g %s at p99", question, result_budget(row), budget_unit(row));
    if (advice->map_count > 1)
        words = internf("%s on each of %zu maps", words, advice->map_count);
    return cpu ? internf("%s, as timed on %s", words, cpu) : words;
}

static const char *word_error(const struct result *row)
{
    const struct score *score = &row->score;
    if (!counts_misses(row))
        return internf("errs by %s %s", spell_figure(result_judged_error(row)), budget_unit(row));
    const char *words = internf("misses %s (up to %s at 95%% confidence)",
                                spell_percent(score->missed / fmax(score->true_hits, 1)),
                                spell_percent(result_judged_error(row) / 100));
    if (score->false_hits > 0)
        words = internf("%s and reports %s false hits", words, spell_count(score->false_hits));
    return words;
}

static const char *word_choice(const struct advice *advice, const struct choice *choice)
{
    const struct result *row = choice->worst;
    const char *words =
        result_is_plugins_own(row)
            ? internf("the plug-in %s", result_engine(row))
            : internf("%s (%s%s)", case_method_words(&row->work), result_engine(row),
                      case_is_indexed(&row->work) ? ", with the index" : "");
    words = internf("%s, at %s ns a query%s", words, spell_figure(choice->ns),
                    advice->map_count > 1 ? " on average" : "");
    if (row->work.method == HM_METHOD_EXACT && result_judged_error(row) == 0)
        return internf("%s, with no error", words);
    words = internf("%s, which %s", words, word_error(row));
    return advice->map_count > 1 ? internf("%s on the worst map, %s", words, row->work.map) : words;
}

static const char *why_it_misses(const struct result *row)
{
    const struct score *score = &row->score;
    double budget = result_budget(row) / 100, floor = score->beyond_sampling / score->true_hits;
    if (floor > budget)
        return internf("More samples cannot help: in %s of collisions the obstacle lies wholly "
                       "inside the ring.",
                       spell_percent(floor));
    if (budget == 0)
        return "No number of queries can show that a sampled method never misses.";
    if (!(score->missed > budget * score->true_hits))
        return internf("The collisions are too few to be sure of the rate, at %s; %s.",
                       spell_count(score->true_hits),
                       row->work.input ? "give more rows in --input"
                                       : "raise --queries or try --placement near-wall");
    return case_uses(&row->work, SETTING_SAMPLES)
               ? "Obstacles slip between its samples; try more with --samples."
               : "Obstacles slip between its samples; try a shorter --step.";
}

static const char *why_march_fails(const struct result *row)
{
    double step = length_pixels(row->work.step, row->metres_per_pixel);
    if (row->score.error_p99 <= step)
        return "A march answers in whole steps; try a shorter --step.";
    if (!isnan(row->score.tunnelled))
        return internf("%s of its rays step over a thin wall or a corner; try a shorter --step.",
                       spell_percent(row->score.tunnelled / row->rows));
    return "Corners and small obstacles lie between its directions, and it steps over thin walls; "
           "more --samples and a shorter --step help slowly.";
}

static const char *word_sampled(const struct advice *advice)
{
    const struct choice *choice = &advice->cheapest_sampled;
    if (!choice->worst)
        return NULL;
    if (choice->within_budget && choice->worst == advice->cheapest.worst)
        return "That is also the cheapest sampled setting.";
    if (choice->within_budget)
        return internf("The cheapest sampled setting is %s.", word_choice(advice, choice));
    const struct result *row = choice->worst;
    const char *why = counts_misses(row) ? why_it_misses(row) : why_march_fails(row);
    if (row == advice->cheapest.worst)
        return why;
    return internf("No sampled setting tried gets there. The nearest is %s. %s",
                   word_choice(advice, choice), why);
}

static const char *word_verdict(const struct advice *advice)
{
    const struct choice *choice = &advice->cheapest;
    if (choice->within_budget)
        return internf("The cheapest method is %s.", word_choice(advice, choice));
    if (advice->met && !advice->question->repetitions.count)
        return "Some settings meet the budget. To rank them, give --repetitions above 0.";
    if (advice->met)
        return "Some settings meet the budget, but none of them was timed on this CPU for every "
               "map, so they are not ranked.";
    if (!choice->worst)
        return "No setting meets the budget.";
    return internf("No setting meets the budget. The nearest is %s.", word_choice(advice, choice));
}

void advice_word(struct advice *advice, bool name_cpu)
{
    advice->subject = word_subject(advice, name_cpu ? advice->cpu : NULL);
    advice->verdict = word_verdict(advice);
    advice->sampled = word_sampled(advice);
}
