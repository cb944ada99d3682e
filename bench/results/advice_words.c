/* Puts advice into plain words. Lengths are in the unit that the user works in. */
#include <math.h>

#include "results/advice.h"
#include "support/words.h"

const char *case_question(const struct bench_case *work)
{
    const struct kind *kind = case_kind(work);
    if (kind->workload->growth)
        return kind->workload->growth->task(work);
    return case_uses(work, &shape_setting) ? textf("%s from a %s", kind->name, kind_shape(kind))
                                           : kind->name;
}

struct length advice_length(const struct advice *advice, const struct result *row,
                            struct length length)
{
    if (advice->map_count > 1 && isnan(advice->resolution))
        return length;
    return (struct length){result_length(row, length_pixels(length, row->metres_per_pixel)),
                           row->work.units == UNITS_WORLD};
}

static const char *spell_length(struct length length)
{
    return textf("%g %s", length.value, length.metres ? "m" : "px");
}

static const char *method_with_step(const struct result *row, const char *step)
{
    const struct bench_case *work = &row->work;
    const char *words = method_name(work->method);
    if (work->points)
        return textf("points (%s)", points_words(row));
    bool samples = case_uses(work, &samples_setting);
    if (samples)
        words = textf("%s of %d sample%s", words, work->samples, work->samples > 1 ? "s" : "");
    return case_uses(work, &step_setting)
               ? textf("%s %s step %s", words, samples ? "and" : "with", step)
               : words;
}

const char *method_words(const struct result *row)
{
    return method_with_step(row,
                            textf("%g %s", result_length(row, result_step(row)), result_unit(row)));
}

const char *setting_words(const struct advice *advice, const struct result *row)
{
    return method_with_step(row, spell_length(advice_length(advice, row, row->work.step)));
}

static const char *word_setting(const struct advice *advice, const struct result *row)
{
    double steps = ceil(length_pixels(row->work.reach, row->metres_per_pixel) / result_step(row));
    bool one_count = advice->map_count == 1 || !isnan(advice->resolution);
    return row->work.method == HM_METHOD_SUBSTEP && one_count &&
                   case_uses(&row->work, &reach_setting)
               ? textf("%s (%s of them to the reach)", setting_words(advice, row),
                       spell_count(steps))
               : setting_words(advice, row);
}

bool result_is_users_own(const struct result *row)
{
    return case_is_users(&row->work) && row->work.method == HM_METHOD_EXACT;
}

const char *engine_words(const struct result *row)
{
    return textf("%s%s", result_engine(row), case_is_indexed(&row->work) ? ", with the index" : "");
}

const char *users_engine_words(const struct result *row)
{
    if (row->work.plugin)
        return textf("the plug-in %s", result_engine(row));
    return row->work.input == intern("-") ? "the program whose answers were read"
                                          : textf("the program behind %s", row->work.input);
}

static const char *word_limit(const struct advice *advice, const struct budget *budget)
{
    const struct result *row = advice->question;
    struct length given = budget_given(budget->metric, &row->work);
    if (isnan(given.value))
        given = (struct length){budget->limit, false};
    return fill_in(budget->metric->limit_words,
                   budget->metric->of ? textf("%g%%", budget->limit)
                                      : spell_length(advice_length(advice, row, given)));
}

static const char *word_subject(const struct advice *advice, const char *cpu)
{
    const struct result *row = advice->question;
    const char *words = case_question(&row->work),
               *others = case_key(&row->work, PART_ROWS | PART_QUESTION);
    if (advice->has_sibling && *others)
        words = textf("%s (%s)", words, others);
    if (case_is_users(&row->work))
        words = textf("%s by %s", words, users_engine_words(row));
    struct budgets budgets = result_budgets(row);
    for (size_t k = 0; k < budgets.count; k++)
        words = textf("%s%s%s", words, k ? " and " : ", ", word_limit(advice, &budgets.items[k]));
    if (advice->map_count > 1)
        words = textf("%s on each of %zu maps", words, advice->map_count);
    if (!isnan(advice->resolution))
        words = textf("%s, where a pixel is %g m", words, advice->resolution);
    return cpu ? textf("%s, as timed on %s", words, cpu) : words;
}

/* Empty, or it starts with a space. */
static const char *on_its_map(const struct advice *advice, const struct result *row)
{
    return advice->map_count > 1 && row ? textf(" on the worst map, %s", row->work.map) : "";
}

/* Ends the sentence that names a choice. `link` comes before the verb. */
static const char *word_error(const struct advice *advice, const struct choice *choice,
                              const char *link)
{
    const struct result *row = choice->worst;
    const struct workload *workload = case_workload(&row->work);
    if (row->work.method == HM_METHOD_EXACT && !result_has_fault(row) && choice->within_budget)
        return "with no error.";
    return textf("%s %s%s.%s", link, workload->error_words(row), on_its_map(advice, row),
                 workload->remarks(row, choice->aside, on_its_map(advice, choice->aside)));
}

static const char *a_query(const struct advice *advice)
{
    return advice->map_count > 1 ? "a query on average" : "a query";
}

static const char *word_time(const struct advice *advice, const struct choice *choice)
{
    return isnan(choice->ns) ? ""
                             : textf(", at %s ns %s", spell_figure(choice->ns), a_query(advice));
}

static const char *word_choice(const struct advice *advice, const struct choice *choice)
{
    const struct result *row = choice->worst;
    const char *words =
        result_is_users_own(row) ? users_engine_words(row) : word_setting(advice, row);
    if (!isnan(choice->ns) && !result_is_users_own(row))
        words = textf("%s (%s)", words, engine_words(row));
    return textf("%s%s, %s", words, word_time(advice, choice), word_error(advice, choice, "which"));
}

static bool is_timed_in_own_loop(const struct choice *choice)
{
    return choice->worst->work.backend == BACKEND_PLAIN && !isnan(choice->ns);
}

static const char *word_own_cost(const struct advice *advice, const struct choice *choice)
{
    const char *cost = textf("%s %s %s", spell_figure(choice->cost),
                             case_workload(&choice->worst->work)->cost->heading, a_query(advice));
    return is_timed_in_own_loop(choice) ? textf("%s ns and %s", spell_figure(choice->ns), cost)
                                        : cost;
}

static const char *word_saving(const struct advice *advice, const struct choice *choice)
{
    const struct choice *exact = &advice->exact;
    if (!is_timed_in_own_loop(choice) || isnan(exact->ns))
        return "";
    double rows = exact->worst->rows, saved = choice->ns - exact->ns;
    const char *how = rows > 1 ? textf("in batches of %s", spell_count(rows)) : "in single calls";
    if (saved <= 0)
        return textf(" Exact, %s, would save no time.", how);
    return textf(" Exact, %s, would save %s ns of that.", how, spell_figure(saved));
}

/* A sampled setting, with what it costs in a user's loop if that is known. */
static const char *word_sampled_choice(const struct advice *advice, const struct choice *choice)
{
    if (isnan(choice->cost) || case_is_users(&choice->worst->work))
        return word_choice(advice, choice);
    return textf("%s, %s In a loop of your own it takes %s.%s", word_setting(advice, choice->worst),
                 word_error(advice, choice, "which"), word_own_cost(advice, choice),
                 word_saving(advice, choice));
}

static bool have_one_setting(const struct choice *a, const struct choice *b)
{
    return case_key(&a->worst->work, PART_METHOD) == case_key(&b->worst->work, PART_METHOD);
}

static const char *word_sampled(const struct advice *advice)
{
    const struct choice *choice = &advice->cheapest_sampled;
    if (!choice->worst)
        return NULL;
    const struct result *row = choice->worst;
    struct budget tightest = result_tightest_budget(row);
    const char *why =
        choice->within_budget ? "" : case_workload(&row->work)->why_over(row, &tightest);
    if (have_one_setting(choice, &advice->cheapest) &&
        (isnan(choice->cost) || case_is_users(&row->work)))
        return choice->within_budget ? NULL : why;
    if (have_one_setting(choice, &advice->cheapest))
        return textf("In a loop of your own it takes %s.%s%s%s", word_own_cost(advice, choice),
                     word_saving(advice, choice), *why ? " " : "", why);
    if (choice->within_budget)
        return textf("The cheapest sampled setting is %s", word_sampled_choice(advice, choice));
    return textf("No sampled setting tried gets there. The nearest is %s %s",
                 word_sampled_choice(advice, choice), why);
}

static bool has_one_setting_of_users(const struct advice *advice)
{
    size_t count = 0;
    FOR_EACH (setting, &advice->settings)
        count += case_is_users(&setting->fastest.worst->work);
    return count == 1;
}

static const char *word_verdict(const struct advice *advice)
{
    const struct choice *choice = &advice->cheapest;
    const char *words = word_choice(advice, choice);
    if (has_one_setting_of_users(advice))
        words = textf("It %s the budget%s, %s", choice->within_budget ? "meets" : "does not meet",
                      word_time(advice, choice), word_error(advice, choice, "and"));
    else if (!choice->within_budget)
        words = textf("No setting meets the budget. The nearest is %s", words);
    else if (!isnan(choice->ns))
        words = textf("The cheapest method is %s", words);
    else
        words = textf("The budget is met by %s", words);
    if (case_is_users(&choice->worst->work) && !isnan(advice->exact.ns))
        words = textf("%s The library's exact method takes %s ns.", words,
                      spell_figure(advice->exact.ns));
    return words;
}

void advice_word(struct advice *advice, bool name_cpu)
{
    advice->subject = word_subject(advice, name_cpu ? advice->cpu : NULL);
    advice->verdict = word_verdict(advice);
    advice->sampled = word_sampled(advice);
    advice->text =
        advice->sampled ? textf("%s %s", advice->verdict, advice->sampled) : advice->verdict;
}
