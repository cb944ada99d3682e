/* Which scenes `stress` plays: those of its command line, or of a suite. */
#include "engines/job.h"
#include "model/suite.h"
#include "support/statistics.h"
#include "support/words.h"
#include "workloads/crowds/crowds.h"
#include "workloads/crowds/roster.h"
#include "workloads/frames.h"

static bool parse_stages(const char *text, unsigned *stages, struct error *error)
{
    struct texts names = split(text, ",");
    FOR_EACH (name, &names) {
        int stage = 0;
        while (stage < STAGE_COUNT && strcmp(stage_name(stage), *name) != 0)
            stage++;
        if (stage == STAGE_COUNT || stage == STAGE_FLOW)
            return fail(
                error,
                "--stages: '%s' is not one of craters, step, move, walls, distance, contacts",
                *name);
        *stages |= 1u << stage;
    }
    return !(*stages >> STAGE_STEP & *stages >> STAGE_MOVE & 1) ||
           fail(error, "--stages: agents either step or move; give one of the two");
}

static bool lists(const struct grid *grid, const char *setting, const char *value)
{
    return texts_has(grid_values(grid, setting), value);
}

/* One list of methods serves both stages: each takes its sampled method if that is listed. */
static bool choose_stage(const struct scene_choices *choices, const struct suite *suite,
                         const struct kind *kind, struct bench_case *work, struct error *error)
{
    struct grid grid = choices->defaults;
    FOR_EACH (entry, suite) {
        if (lists(entry, "kind", kind->name)) {
            grid = grid_over(entry, grid);
            break;
        }
    }
    grid = grid_over(&choices->given, grid);
    if (!grid_first(NULL, &grid, work, error))
        return false;
    hm_method sampled = kind->other.id;
    bool samples =
        work->method == (int)sampled || lists(&choices->given, "method", method_name((int)sampled));
    work->method = (int)(samples ? sampled : HM_METHOD_EXACT);
    return true;
}

static void add_size(struct scene *scene, double agents)
{
    FOR_EACH (size, &scene->sizes)
        if (*size == agents)
            return;
    APPEND(&scene->sizes, agents);
    sort_figures(scene->sizes.items, scene->sizes.count);
}

/* Finds the scene in the list, or puts it after the others of its name. */
static struct scene *place(struct scenes *scenes, const struct scene *scene)
{
    const char *name = scene_name(scene);
    size_t at = scenes->count;
    FOR_EACH (other, scenes) {
        if (scene_name(other) != name)
            continue;
        if (scene_backend(other) == scene_backend(scene) &&
            other->crowd.threads == scene->crowd.threads)
            return other;
        at = (size_t)(other - scenes->items) + 1;
    }
    APPEND(scenes, *scene);
    memmove(scenes->items + at + 1, scenes->items + at, (scenes->count - 1 - at) * sizeof *scene);
    scenes->items[at] = *scene;
    return &scenes->items[at];
}

/* Leaves to the library the stages that the plug-in does not do. */
static bool share_stages(struct scene *scene, struct error *error)
{
    struct bench_case *cases[] = {&scene->crowd, &scene->move, &scene->walls, &scene->distance,
                                  &scene->contacts};
    const char *plugin = scene->crowd.plugin;
    bool plays = false;
    for (enum stage stage = STAGE_STEP; stage < STAGE_COUNT; stage++) {
        struct bench_case *work = cases[stage - STAGE_STEP];
        if (!scene_has(scene, stage) || !case_is_possible(work))
            work->plugin = NULL;
        plays |= work->plugin != NULL;
    }
    return plays ||
           fail(error, "%s does none of this frame's stages: %s", plugin, scene_title(scene));
}

/* That may depend on whether the input file has goals. */
static bool find_whether_it_roams(struct scene *scene, struct error *error)
{
    SCOPED(input_cache_clear) struct input_cache cache = {0};
    const struct bench_case *crowd = &scene->crowd;
    const struct roster *roster = roster_of(crowd, &cache, error);
    scene->roams = roster && scene_moves(scene) && roster_renews(roster, crowd) && !crowd->goals;
    return roster;
}

/* A random walk, or goals from anywhere, leave a crowd spread out. */
static bool gathers(const struct scene *scene)
{
    int policy = scene->crowd.policy;
    return scene_moves(scene) && !scene->roams && policy != HM_POLICY_RANDOM &&
           policy != HM_POLICY_UNIFORM;
}

static bool add_crowd(struct scenes *scenes, struct scene scene, const struct bench_case *crowd,
                      bool sized, struct error *error)
{
    scene_set_crowd(&scene, crowd);
    if (scene_has(&scene, STAGE_MOVE) &&
        (!case_has_goals(crowd) || case_conflicts(crowd) != HM_CONFLICTS_PASS))
        return fail(error,
                    "bodies that move follow the flow and push each other apart, so they take "
                    "no --exclusive or --conflicts, and no --policy but chase or seek");
    if (!find_whether_it_roams(&scene, error))
        return false;
    scene.needs_room = scene_has(&scene, STAGE_MOVE) && !scene_map_grows(&scene) && !sized &&
                       !crowd->input && !scene.soaks;
    scene.lifetime = gathers(&scene) ? scene.lifetime : 0;
    if (!case_check(&scene.walls, error) || !case_check(&scene.distance, error) ||
        (crowd->plugin && !share_stages(&scene, error)))
        return false;
    struct scene *placed = place(scenes, &scene);
    if (sized || crowd->input)
        add_size(placed, crowd->agents);
    return !scene.soaks || placed->sizes.count <= 1 ||
           fail(error, "--duration soaks one size; give --agents one number");
}

/* Bodies chase, on a grid whose ways are wide enough for the largest, unless the user says not. */
static void suit_to_bodies(struct length radius, struct grid *grid)
{
    struct bench_case crowd = {.clearance = radius};
    struct grid usual = grid_of("policy=chase directions=8 corners=block cell=4");
    grid_set(&usual, "clearance", field_text(&clearance_setting.field, &crowd));
    grid_set(&usual, "conflicts", grid_has(grid, "exclusive") ? NULL : "pass");
    *grid = grid_over(grid, usual);
}

/* `chosen` has the user's own settings, without the command's defaults. */
static bool add_entry(struct scenes *scenes, const struct scene_choices *choices,
                      struct grid chosen, struct error *error)
{
    struct grid grid = grid_over(&chosen, choices->defaults);
    grid_set(&grid, "kind", agents_kind.name);
    grid_set(&grid, "method", NULL);
    if (grid_has(&grid, "goals") && !grid_has(&grid, "policy"))
        grid_set(&grid, "policy", "seek");
    if (scene_has(&choices->common, STAGE_MOVE))
        suit_to_bodies(choices->common.walls.radius[1], &grid);
    if (choices->common.soaks && !grid_has(&chosen, "backend"))
        grid_set(&grid, "backend", NULL);
    bool sized = grid_has(&chosen, "agents");
    if (!sized && grid_has(&grid, "input")) /* all its rows play */
        grid_set(&grid, "agents", NULL);
    SCOPED(cases_free) struct cases crowds = {0};
    bool added = grid_expand_folders(&grid, error);
    /* A plug-in plays beside our own engines, except in a soak. */
    if (added && grid_has(&choices->given, "plugin") && !choices->common.soaks) {
        struct grid without = grid;
        grid_set(&without, "plugin", NULL);
        added = cases_add_grid(&crowds, NULL, &without, error);
    }
    added = added && cases_add_grid(&crowds, NULL, &grid, error);
    FOR_EACH (crowd, &crowds)
        added = added && add_crowd(scenes, choices->common, crowd, sized, error);
    return added;
}

static bool add_entries(struct scenes *scenes, const struct scene_choices *choices,
                        const struct suite *suite, struct error *error)
{
    if (!suite->count)
        return add_entry(scenes, choices, choices->given, error);
    FOR_EACH (entry, suite)
        if (lists(entry, "kind", agents_kind.name) &&
            !add_entry(scenes, choices, grid_over(&choices->given, *entry), error))
            return false;
    return scenes->count || fail(error, "%s: the suite has no case of agents", choices->suite);
}

bool scenes_gather(struct scenes *scenes, struct scene_choices choices, struct error *error)
{
    struct scene *common = &choices.common;
    for (int method = 0; method_name(method); method++)
        if (lists(&choices.given, "method", method_name(method)) &&
            !kind_method(&circle_kind, (hm_method)method) &&
            !kind_method(&circle_distance_kind, (hm_method)method))
            return fail(error, "--method: a frame has exact, ring (walls) and march (distance)");
    if (!parse_stages(choices.stages, &common->stages, error))
        return false;
    if (!common->craters)
        common->craters = scene_has(common, STAGE_CRATERS);
    common->stages |= common->craters ? 1u << STAGE_CRATERS : 0;
    struct suite suite = {0};
    return (!choices.suite || suite_load(choices.suite, &suite, error)) &&
           choose_stage(&choices, &suite, &circle_kind, &common->walls, error) &&
           choose_stage(&choices, &suite, &circle_distance_kind, &common->distance, error) &&
           add_entries(scenes, &choices, &suite, error);
}
