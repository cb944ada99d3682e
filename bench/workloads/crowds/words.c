/* How tables, advice and the page speak of crowds. */
#include "support/words.h"
#include "workloads/crowds/crowds.h"

static const char *task(const struct bench_case *work)
{
    if (work->recorded)
        return "a trace of agents";
    if (case_seeks(work))
        return "agents that seek their goals";
    if (work->policy != HM_POLICY_CHASE)
        return "agents that wander";
    return work->replan ? "agents that chase a running target"
                        : "agents that chase a standing target";
}

/* "yield, lanes", "pass, replan 16", "random". */
static const char *series(const struct bench_case *work)
{
    const char *words = case_is_played(work) ? NULL : field_text(&policy_setting.field, work);
    if (work->conflicts != CONFLICTS_AUTO)
        words = join_words(words, ", ", case_text(work, &conflicts_setting));
    if (work->routes != HM_ROUTES_SHORTEST)
        words = join_words(words, ", ", case_text(work, &routes_setting));
    return work->replan ? textf("%s, replan %d", words, work->replan) : words;
}

static void explain(const struct bench_case *work, struct texts *sentences)
{
    static const char *const policies[] = {
        "first-free: takes the first free direction, and so soon paces between two cells.",
        "random: draws a direction, and if that is blocked takes the next free one.",
        "persistent: keeps its direction until it is blocked, and then chooses as random does.",
        "uniform: draws evenly from the free directions.",
        "chase: all follow one flow field to the nearest target.",
        "seek: each heads for a goal of its own, and needs paths to that goal."};
    static const char *const conflicts[] = {
        "pass: agents go through each other, so nothing holds them up.",
        "wait: an agent waits for the cell ahead, so two that meet head on stand for ever.",
        "yield: all move at once, and those in the way step aside."};
    static const char *const routes[] = {
        NULL, "lanes: fixed tolls part opposite streams.",
        "traffic: tolls avoid the places where agents have lately come the other way, or stood."};
    const char *const all[] = {
        policies[work->policy], conflicts[case_conflicts(work)], routes[work->routes],
        work->replan
            ? "replan N: the target runs a cell every second tick, and the paths follow it "
              "every N ticks. A chaser that reaches it starts again."
            : NULL,
        work->policy == HM_POLICY_CHASE && !work->replan
            ? "The target stands, so the times leave out the flow."
            : NULL};
    for (size_t k = 0; k < COUNT_OF(all) && !work->recorded; k++)
        if (all[k])
            texts_add_new(sentences, all[k]);
}

static bool ignores_others(const struct bench_case *work)
{
    return case_conflicts(work) == HM_CONFLICTS_PASS;
}

static struct picture_words picture_words(const struct result *row)
{
    if (isnan(row->score.figures[ARRIVALS]))
        return (struct picture_words){
            "Where agents went", "Walls are grey. Paths are blue, and stronger with more visits."};
    return (struct picture_words){
        "Where agents stall",
        "Walls are grey. Blue is where agents stood short of their goals, and "
        "is stronger where they did so for longer. Red is an agent that ended "
        "stalled."};
}

static const char *headline(const struct result *row)
{
    return textf("On %s, %s moves %s %s in %s a tick or less.", row->work.map, result_engine(row),
                 spell_count(row->rows), task(&row->work),
                 spell_seconds(row->ns * row->rows * 1e-9));
}

const struct growth crowd_growth = {
    .size = &agents_setting,
    .facet = &directions_setting,
    .cost = &crowd_metrics[MS_PER_TICK],
    .size_title = "Crowd size (agents)",
    .task = task,
    .series = series,
    .explain = explain,
    .is_bound = ignores_others,
    .bound_words = "If they may pass through each other",
    .picture_words = picture_words,
    .headline = headline,
};
