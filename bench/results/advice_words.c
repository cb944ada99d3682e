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
    if (advice && advice->map_count > 1 && isnan(advice->resolution))
        return length;
    return (struct length){result_length(row, length_pixels(length, row->metres_per_pixel)),
                           row->work.units == UNITS_WORLD};
}

static const char *spell_length(struct length length)
{
    return textf("%g %s", length.value, length.metres ? "m" : "px");
}

const char *setting_words(const struct advice *advice, const struct result *row)
{
    const char *step = spell_length(advice_length(advice, row, row->work.step));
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

const char *brief_setting_words(const struct advice *advice, const struct result *row)
{
    const struct bench_case *work = &row->work;
    const char *words = NULL;
    if (case_uses(work, &samples_setting))
        words = textf("%d sample%s", work->samples, work->samples > 1 ? "s" : "");
    if (case_uses(work, &step_setting))
        words = join_words(words, ", ",
                           textf("step %s", spell_length(advice_length(advice, row, work->step))));
    if (words || work->method != HM_METHOD_EXACT)
        return words ? words : setting_words(advice, row);
    if (!case_is_library(work))
        return row->backend;
    return case_is_indexed(work) ? "with the index" : "with no index";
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

static const char *batch_words(const struct result *row)
{
    return row->rows > 1 ? textf("in batches of %s", spell_count(row->rows)) : "in single calls";
}

/* "misses 2%.", and the sentences that go with that. */
static const char *word_error(const struct advice *advice, const struct choice *choice)
{
    const struct result *row = choice->worst;
    const struct workload *workload = case_workload(&row->work);
    if (row->work.method == HM_METHOD_EXACT && !result_has_fault(row) && choice->within_budget)
        return "has no error.";
    return textf("%s%s.%s", workload->error_words(row), on_its_map(advice, row),
                 workload->remarks(row, choice->aside, on_its_map(advice, choice->aside)));
}

static const char *word_loop(const struct advice *advice)
{
    const struct choice *loop = &advice->loop;
    const struct result *row = loop->worst;
    const char *words = textf(
        "%s %s",
        result_is_users_own(row) ? "It" : textf("Your loop, as %s,", word_setting(advice, row)),
        word_error(advice, loop));
    if (isnan(loop->cost) || case_is_users(&row->work))
        return words;
    return textf("%s It takes %s %s a query.", words, spell_figure(loop->cost),
                 case_workload(&row->work)->cost->heading);
}

/* A sampled method of the library's may be quicker than either choice. NULL if none is. */
static const char *word_third_way(const struct advice *advice)
{
    const struct choice *choice = &advice->cheapest;
    const struct result *row = choice->worst;
    if (!case_is_library(&row->work) || !case_is_sampled(&row->work) || !choice->within_budget ||
        isnan(choice->ns))
        return NULL;
    bool is_told =
        case_key(&row->work, PART_METHOD) == case_key(&advice->loop.worst->work, PART_METHOD);
    return textf("Only where speed matters more than error, link the library for its own %s (%s), "
                 "which takes %s ns a query %s%s%s",
                 setting_words(advice, row), engine_words(row), spell_figure(choice->ns),
                 batch_words(row), choice->is_cold ? ", with cold caches" : "",
                 is_told ? "." : textf(" and %s", word_error(advice, choice)));
}

static const char *word_details(const struct advice *advice)
{
    const char *words = advice->loop.worst ? word_loop(advice) : NULL,
               *third = word_third_way(advice);
    if (advice->exact.worst && !advice->exact.within_budget)
        words = join_words(words, " ", textf("Exact %s", word_error(advice, &advice->exact)));
    return third ? join_words(words, " ", third) : words;
}

/* ---- The verdict ---- */

/* How many times as fast exact is as the loop, and how that was timed. A frame finds the caches
 * cold, so those times decide if both have them. */
struct gain {
    double factor; /* NaN if they were not timed alike */
    const char *how;
};

static struct gain find_gain(struct cache_times loop, struct cache_times exact, const char *calls)
{
    if (isnan(loop.cold / exact.cold))
        return (struct gain){loop.warm / exact.warm, textf("%s, with warm caches", calls)};
    return (struct gain){loop.cold / exact.cold, textf("%s, with cold caches", calls)};
}

/* For whichever is the quicker. */
static const char *word_gain(struct gain gain)
{
    double factor = fmax(gain.factor, 1 / gain.factor);
    if (factor < 1 + TIE)
        return textf("about as fast %s", gain.how);
    return textf("%.*fx as fast %s", factor < 9.95, factor, gain.how);
}

static bool loop_is_quicker(struct gain gain)
{
    return gain.factor * (1 + TIE) <= 1;
}

/* Both meet the budget. Exact has no error, so it wins a tie. */
static const char *choose_by_time(struct advice *advice)
{
    const struct choice *loop = &advice->loop, *exact = &advice->exact;
    struct gain single = find_gain(loop->single, exact->single, "call for call");
    struct gain batch = find_gain(loop->batch, exact->batch, batch_words(exact->worst));
    struct gain first = isnan(single.factor) ? batch : single;
    if (loop->stands_in)
        return "Switch to exact: it has no error. To time your loop too, add the backend plain.";
    if (isnan(first.factor))
        return "Switch to exact: it has no error. The two were not timed side by side.";
    if (!loop_is_quicker(first))
        return textf("Switch to exact: it has no error, and is %s.", word_gain(first));
    if (batch.factor >= 1 + TIE)
        return textf(
            "Switch to exact if you can ask in batches: it is %s. Otherwise keep your loop: "
            "it is %s.",
            word_gain(batch), word_gain(single));
    advice->keeps_loop = true;
    return textf("Keep your loop: it is %s.", word_gain(first));
}

static const char *why_over(const struct choice *choice)
{
    struct budget tightest = result_tightest_budget(choice->worst);
    return case_workload(&choice->worst->work)->why_over(choice->worst, &tightest);
}

static bool has_tried(const struct advice *advice, const struct choice *choice)
{
    FOR_EACH (setting, &advice->settings)
        if (case_is_users(&setting->fastest.worst->work) &&
            case_key(&setting->fastest.worst->work, PART_METHOD) ==
                case_key(&choice->worst->work, PART_METHOD))
            return true;
    return false;
}

/* What to change in an engine of the user's that is over its budget. */
static const char *word_remedy(const struct advice *advice)
{
    const struct result *row = advice->loop.worst;
    const struct choice *ours = &advice->our_loop;
    const struct budget tightest = result_tightest_budget(row);
    const char *look = row->work.plugin
                           ? textf("`hitmask verify --plugin %s` shows a query that it gets wrong",
                                   shell_word(row->work.plugin))
                           : "--html draws the query that it gets most wrong";
    if (result_has_side_fault(row) || !case_kind(&row->work)->plain)
        return textf("Correct its answers: %s.", look);
    if (tightest.metric->of && 100 * metric_rate(tightest.metric, row) <= tightest.limit)
        return why_over(&advice->loop); /* the queries are too few */
    if (ours->within_budget && has_tried(advice, ours))
        return textf("With %s our plain loop does, so correct yours: %s.",
                     setting_words(advice, ours->worst), look);
    if (ours->within_budget)
        return textf("Change it to %s, which does, or switch to exact.",
                     setting_words(advice, ours->worst));
    if (ours->worst)
        return textf("Nor does any sampled setting tried, so switch to exact. %s", why_over(ours));
    return textf("%s `hitmask sweep %s` with this budget finds a setting that does.",
                 case_is_sampled(&row->work) ? why_over(&advice->loop)
                                             : "Sample more closely, or switch to exact.",
                 row->work.kind_name);
}

static const char *decide(struct advice *advice)
{
    const struct choice *loop = &advice->loop, *exact = &advice->exact;
    bool is_users = case_is_users(&advice->question->work);
    advice->keeps_loop = loop->within_budget && !exact->within_budget;
    if (is_users && !loop->within_budget)
        return textf("It does not meet the budget. %s", word_remedy(advice));
    if (advice->keeps_loop)
        return is_users ? "It meets the budget." : "Keep your loop: it meets the budget.";
    if (loop->within_budget)
        return textf("%s%s", is_users ? "It meets the budget. " : "", choose_by_time(advice));
    if (!loop->worst)
        return exact->within_budget ? "Exact meets the budget." : "No setting meets the budget.";
    return textf("%s %s",
                 exact->within_budget
                     ? "Switch to exact: no sampled setting tried meets the budget."
                     : "No setting meets the budget.",
                 why_over(loop));
}

void advice_word(struct advice *advice, bool name_cpu)
{
    advice->subject = word_subject(advice, name_cpu ? advice->cpu : NULL);
    advice->verdict = decide(advice);
    advice->sampled = word_details(advice);
    advice->text =
        advice->sampled ? textf("%s %s", advice->verdict, advice->sampled) : advice->verdict;
}
