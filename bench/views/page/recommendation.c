/* The top of the page: the answer in a sentence, then the advice on each question. */
#include "support/words.h"
#include "views/page/page.h"

#define WARNINGS_UNFOLDED 5

/* NULL if nothing is within the budget. */
static const char *pick_words(const struct advice *advice)
{
    const struct result *row = advice_choice(advice)->worst;
    if (!advice_choice(advice)->within_budget)
        return NULL;
    if (row->work.method == HM_METHOD_EXACT)
        return "the exact method";
    return textf("a %s", setting_words(advice, row));
}

/* "a", "a and b", "a, b and c". */
static const char *questions_of(const struct row_list *rows)
{
    struct row_lists questions = {0};
    FOR_EACH_ROW (row, rows)
        add_to_group(&questions, case_question(&row->work), row);
    const char *list = NULL;
    for (size_t k = 0; k < questions.count; k++)
        list = join_words(list, k + 1 < questions.count ? ", " : " and ", questions.items[k].key);
    return list;
}

/* Whether one question has two picks, on two CPUs or for two sets of queries. */
static bool is_split(const struct advices *advices)
{
    FOR_EACH (a, advices)
        for (const struct advice *b = advices->items; b < a; b++)
            if (case_kind(&a->question->work) == case_kind(&b->question->work) &&
                !same_text(pick_words(a), pick_words(b)))
                return true;
    return false;
}

static const char *advice_headline(const struct advices *advices)
{
    struct row_lists picks = {0};
    const char *uses = NULL, *unmet = "";
    if (is_split(advices))
        return "The best setting differs from case to case, as follows.";
    FOR_EACH (advice, advices)
        add_to_group(&picks, pick_words(advice), advice->question);
    FOR_EACH (pick, &picks) {
        bool unanimous = picks.count == 1 && advices->count > 2;
        const char *questions = unanimous ? "every question" : questions_of(pick);
        if (pick->key)
            uses = join_words(uses, "; ", textf("%s for %s", pick->key, questions));
        else
            unmet = textf("; no setting meets the budget for %s", questions);
    }
    return uses ? textf("Use %s%s.", uses, unmet) : "No setting meets the budget.";
}

/* NULL unless some advice is about an engine of the user's. It names the first that falls short. */
static const char *users_headline(const struct advices *advices)
{
    bool met = false;
    FOR_EACH (advice, advices) {
        if (!case_is_users(&advice->question->work))
            continue;
        if (!advice->met)
            return textf("For %s, %s does not meet the budget.",
                         case_question(&advice->question->work),
                         users_engine_words(advice->question));
        met = true;
    }
    return met ? "Your engine meets the budget." : NULL;
}

static bool fits_better(const struct stress_size *a, const struct stress_size *b)
{
    return a->agents == b->agents ? a->frame.p99 < b->frame.p99 : a->agents > b->agents;
}

static const char *stress_headline(const struct stress_results *stress)
{
    const struct stress_series *best = NULL;
    FOR_EACH (series, stress) {
        const struct stress_size *fit = stress_largest_fit(series);
        if (series->soak.fault)
            return textf("The soak failed on %s: %s.", stress_engine(series), series->soak.fault);
        if (fit && (!best || fits_better(fit, stress_largest_fit(best))))
            best = series;
    }
    if (stress_groups(stress).count > 1)
        return "The largest crowd that fits in a frame depends on the scene, as follows.";
    if (!best)
        return textf("No crowd that was measured fits in a frame of %g ms.",
                     stress->items[0].budget_ms);
    return textf("A frame of %g ms holds %s, with %s.", best->budget_ms, stress_verdict(best),
                 stress_engine(best));
}

static const char *headline(const struct page *page)
{
    if (results_are_interrupted(page->results))
        return "The run was interrupted, so there is no recommendation.";
    if (!results_are_whole(page->results))
        return "Some shards are missing, so there is no recommendation yet.";
    FOR_EACH (row, &page->results->rows)
        if (result_fault(row))
            return textf("For %s, %s.", case_question(&row->work), result_fault(row));
    if (page->advices.count && page->advices.items[0].headline)
        return page->advices.items[0].headline;
    /* Advice that has its own headline comes last, and the others leave it out. */
    struct advices advices = page->advices;
    while (advices.count && advices.items[advices.count - 1].headline)
        advices.count--;
    if (users_headline(&advices))
        return users_headline(&advices);
    if (advices.count)
        return advice_headline(&advices);
    if (page->results->stress.count)
        return stress_headline(&page->results->stress);
    const char *growth = growth_words(&page->panels);
    return growth ? growth : "What was measured";
}

/* The options that select a row's setting. */
static const char *options_of(const struct result *row)
{
    const char *options = NULL;
    FOR_EACH_SETTING (setting) {
        const char *text = case_text(&row->work, setting);
        bool says_nothing = setting->part == PART_ENGINE && case_has_default(&row->work, setting);
        if (setting->part & (PART_METHOD | PART_ENGINE | PART_INDEX) && text && !says_nothing)
            options =
                join_words(options, " ", textf("--%s %s", setting->field.name, shell_word(text)));
    }
    return options;
}

static void write_advice(struct page *page, const struct advice *advice)
{
    const struct choice *choice = advice_choice(advice);
    bool has_options = choice->within_budget && !choice->worst->work.recorded;
    size_t number = 0;
    while (number < page->panels.count &&
           (advice_on(&page->advices, page->panels.items[number].items[0]) != advice ||
            !panel_decides(&page->panels.items[number], advice)))
        number++;
    fprintf(page->file, "<div class=\"advice\"><h2><a href=\"#panel-%zu\">For %s</a></h2><div>\n",
            number, html_text(advice->subject));
    page_element(page, "p", NULL, advice->verdict);
    view_choices(&page->view, advice);
    if (advice->sampled || has_options) {
        fold_begin(page, "Details");
        page_element(page, "p", NULL, advice->sampled);
        page_element(page, "code", NULL, has_options ? options_of(choice->worst) : NULL);
        fold_end(page);
    }
    fputs("</div></div>\n", page->file);
}

static void write_warnings(struct page *page)
{
    const struct texts *warnings = &page->results->warnings;
    if (warnings->count)
        view_heading(&page->view, "Warnings");
    for (size_t k = 0; k < warnings->count; k++) {
        if (k == WARNINGS_UNFOLDED)
            fold_begin(page, textf("%zu more", warnings->count - k));
        view_line(&page->view, warnings->items[k]);
    }
    if (warnings->count > WARNINGS_UNFOLDED)
        fold_end(page);
}

void write_recommendation(struct page *page)
{
    page_element(page, "h1", NULL, headline(page));
    fputs("<div class=\"gaps\">", page->file);
    view_gaps(&page->view, page->results);
    write_warnings(page);
    fputs("</div>\n", page->file);
    FOR_EACH (advice, &page->advices)
        write_advice(page, advice);
    page_element(page, "p", "note", assumed_budget_words(&page->advices));
    view_stress_verdicts(&page->view, &page->results->stress);
}
