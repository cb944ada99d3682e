#include <math.h>

#include "cli/publish.h"
#include "cli/selection.h"
#include "engines/engine.h"
#include "model/budget.h"
#include "run/stress/series.h"
#include "support/interrupt.h"

enum { USUAL_LIFETIME = 100 };

static struct scene_choices choices = {
    .stages = "step,walls,distance,contacts",
    .common = {.crater_radius = 32, .speed = 2, .lifetime = USUAL_LIFETIME}};

static const struct field scene_fields[] = {
    {OPTION("stages", FIELD_TEXT, choices, stages, "LIST",
            "what a frame does, from craters, step or move, walls, distance and contacts")},
    {OPTION("speed", FIELD_REAL, choices, common.speed, "PX",
            "how far a body goes in a frame, in the stage move"),
     .most = HM_MAX_REACH},
    {OPTION("lifetime", FIELD_INTEGER, choices, common.lifetime, "FRAMES",
            "an agent of a crowd that gathers starts again after this long; 0 for never"),
     .most = INT32_MAX},
    {OPTION("craters", FIELD_INTEGER, choices, common.craters, "N",
            "craters to dig in each frame; above 0 adds their stage"),
     .most = 4096},
    {OPTION("crater-radius", FIELD_REAL, choices, common.crater_radius, "PX",
            "the radius of a crater"),
     .least = 0.5, .most = HM_MAX_SIDE},
    {OPTION("sorted", FIELD_FLAG, choices, common.sorted, NULL,
            "number the agents by where they start, so that neighbours lie together in memory")},
    {OPTION("suite", FIELD_PATH, choices, suite, "SUITE",
            "play a suite's cases of agents, with its first circle and distance as those stages")},
};

static struct {
    int frames;
    double budget_ms, duration;
} own = {.frames = 200, .budget_ms = NAN, .duration = NAN};

static const struct field own_fields[] = {
    {OPTION("budget-ms", FIELD_REAL, own, budget_ms, "MS",
            "what a frame may take at p99, in place of 16.7; the status is 1 if no crowd fits it"),
     .least = 1e-6, .most = 60000},
    {OPTION("frames", FIELD_INTEGER, own, frames, "N", "frames to time at each size"), .least = 1,
     .most = INT32_MAX},
    {OPTION("duration", FIELD_REAL, own, duration, "SECONDS",
            "soak one size for this long, checking agents, answers and memory on the way"),
     .least = 0.001, .most = 1e9},
};

/* Warns of options that play no part, and checks the outputs. */
static bool check_options(const struct invocation *invocation, const struct scenes *scenes,
                          struct error *error)
{
    SCOPED(cases_free) struct cases played = {0};
    bool grows = false, restarts = false, has_teams = false;
    FOR_EACH (scene, scenes) {
        grows |= scene_map_grows(scene);
        has_teams |= scene->crowd.goals > 0;
        restarts |= scene->lifetime > 0;
        cases_add(&played, &scene->crowd);
        for (enum stage stage = STAGE_MOVE; stage < STAGE_CONTACTS; stage++)
            if (scene_has(scene, stage))
                cases_add(&played, scene_case(scene, stage));
    }
    /* A scene makes its own rows. */
    warn_of_idle_settings(invocation, played.items, played.count, PARTS_WARNED_OF & ~PART_ROWS);
    if (!grows && invocation_has(invocation, "coverage"))
        warning("--coverage plays no part on a map that does not grow");
    if (!restarts && choices.common.lifetime && choices.common.lifetime != USUAL_LIFETIME)
        warning("--lifetime plays no part in a crowd that does not gather");
    if (!has_teams && invocation->work.goals)
        warning("--goals plays no part unless the policy is seek");
    return publish_check(&played, error);
}

/* A scene that fails does not stop the others. */
static void measure(const struct scenes *scenes, struct results *results)
{
    struct series_options options = {isnan(own.budget_ms) ? DEFAULT_BUDGET_MS : own.budget_ms,
                                     own.frames, own.duration};
    SCOPED(input_cache_clear) struct input_cache cache = {0};
    interrupt_catch();
    for (size_t k = 0; k < scenes->count && !interrupted(); k++) {
        struct stress_series series;
        struct error error;
        if (!series_measure(&scenes->items[k], &options, &cache, &series, &error) &&
            texts_add_new(&results->failures, intern(error.message)))
            error_print(&error);
        if (series.sizes.count)
            APPEND(&results->stress, series);
    }
}

/* Where a plug-in plays, the budget is for it, and our own engines only stand beside it. */
static enum exit_status judge(const struct stress_results *stress, bool has_plugin,
                              struct error *error)
{
    FOR_EACH (series, stress)
        if (series->soak.fault)
            return fail_with(EXIT_CHECK_FAILED, error, "the soak failed: %s", series->soak.fault);
    if (interrupted())
        return fail_with(EXIT_INCONCLUSIVE, error, "interrupted");
    struct stress_groups groups = stress_groups(stress);
    FOR_EACH (group, &groups) {
        bool fits = isnan(own.budget_ms);
        FOR_EACH (series, group)
            fits |=
                stress_largest_fit(series) && !(has_plugin && engine_name_is_ours(series->backend));
        if (!fits)
            return fail_with(EXIT_CHECK_FAILED, error, "no crowd fits in %g ms: %s", own.budget_ms,
                             group->items->title);
    }
    return EXIT_DONE;
}

static enum exit_status stress(const struct invocation *invocation, struct error *error)
{
    struct scenes scenes = {0};
    struct results results = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    choices.defaults = invocation->defaults;
    choices.given = invocation->given;
    choices.common.soaks = own.duration > 0;
    if (scenes_gather(&scenes, choices, error) && check_options(invocation, &scenes, error)) {
        APPEND(&results.runs, run_here(invocation->command_line));
        measure(&scenes, &results);
        /* Where nothing could be measured, an older file is worth more. */
        if (results.stress.count)
            status = publish(&results, error);
        else if (!results.failures.count)
            status = EXIT_DONE;
    }
    if (status == EXIT_DONE)
        status = judge(&results.stress, invocation->work.plugin, error);
    return status;
}

const struct command stress_command = {
    .name = "stress",
    .summary = "whole frames under growing load, against a time budget",
    .description =
        "Plays frames as a game does: agents step, and then each, as a circle centred in its cell, "
        "tests the walls, measures its distance from them and finds its contacts. The crowd grows "
        "from 1,000 until it has found the largest that fits the budget at p99, on the classic "
        "loops and on the library. --agents names the sizes instead.\n"
        "With move in place of step, they are continuous bodies that follow the flow to a target, "
        "slide along walls and push each other apart. --goals N plays N teams, of either.\n"
        "A built-in map with no side grows with the crowd, so that --coverage holds. On any other "
        "map the density rises. --method ring applies to walls, and --method march to distance.\n"
        "--plugin plays beside them, with the library in the stages that it does not do.\n"
        "Ctrl-C keeps what was measured, with status 3.",
    .examples = "hitmask stress --budget-ms 2\n"
                "hitmask stress --map rooms:512 --policy chase --cell 4 --craters 1\n"
                "hitmask stress --stages move,contacts --craters 1\n"
                "hitmask stress --map rooms:256 --goals 16 --routes lanes\n"
                "hitmask stress --agents 50000 --duration 10",
    .takes = SPACE_SETTINGS | SAMPLING_SETTINGS | INPUT_SETTINGS | SIZES_SETTINGS | SEED_SETTINGS,
    .lists = MAP_SETTINGS | METHOD_SETTINGS | CROWD_SETTINGS | ENGINE_SETTINGS,
    .except = CHOICES("units", "ticks", "horizon"),
    .defaults = "map=caves radius=2 coverage=20 replan=1 agents=1000,10000,100000,1000000 "
                "backend=classic,auto",
    .groups = {OPTION_GROUP(scene_fields, choices), OPTION_GROUP(own_fields, own),
               &publish_options},
    .run = stress,
};
