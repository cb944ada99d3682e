#include "workloads/frames.h"

#include <math.h>
#include <string.h>

#include "engines/job.h"
#include "hitmask_maps.h"
#include "support/words.h"
#include "workloads/crowds/crowds.h"

/* Below this, a built-in map has no room for its features. */
enum { LEAST_SIDE = 64 };

static struct bench_case stage_case(const struct bench_case *crowd, const struct kind *kind,
                                    const struct bench_case *choices)
{
    struct error never;
    struct bench_case work = *crowd;
    case_set_kind(&work, kind);
    work.input = NULL;
    work.method = choices->method;
    work.samples = choices->samples;
    work.step = choices->step;
    work.reach = choices->reach;
    work.outside = choices->outside;
    work.index = choices->index;
    memcpy(work.radius, choices->radius, sizeof work.radius);
    case_settle(&work, &never);
    return work;
}

void scene_set_crowd(struct scene *scene, const struct bench_case *crowd)
{
    struct bench_case walls = scene->walls, distance = scene->distance;
    scene->coverage = walls.coverage;
    scene->indexed = distance.index = walls.index;
    distance.outside = walls.outside;
    scene->crowd = *crowd;
    if (case_uses(crowd, &outside_setting))
        scene->crowd.outside = walls.outside;
    scene->walls = stage_case(crowd, &circle_kind, &walls);
    scene->distance = stage_case(crowd, &circle_distance_kind, &distance);
    scene->contacts = stage_case(crowd, &contacts_kind, default_case());
    walls.method = HM_METHOD_EXACT;
    scene->move = stage_case(crowd, &move_kind, &walls);
    if (scene_moves(scene) && crowd->policy == HM_POLICY_CHASE)
        scene->stages |= 1u << STAGE_FLOW;
}

/* "2" for 2:2. */
static const char *radius_text(const struct scene *scene)
{
    const struct length *range = scene->walls.radius;
    const char *text = field_text(&radius_setting.field, &scene->walls);
    return range[0].value == range[1].value ? internf("%.*s", (int)strcspn(text, ":"), text) : text;
}

static const char *stage_key(const struct scene *scene, enum stage stage)
{
    if (stage == STAGE_CRATERS)
        return internf("craters:%dx%g", scene->craters, scene->crater_radius);
    if (stage == STAGE_MOVE)
        return internf("move:%s/speed:%g", case_key(&scene->move, PART_METHOD | PART_QUESTION),
                       scene->speed);
    if (stage != STAGE_WALLS && stage != STAGE_DISTANCE)
        return stage_name((int)stage);
    return internf("%s:%s", stage_name((int)stage),
                   case_key(scene_case(scene, stage), PART_METHOD | PART_QUESTION));
}

const char *scene_name(const struct scene *scene)
{
    const struct bench_case *crowd = &scene->crowd;
    const char *name = field_text(&policy_setting.field, crowd);
    name = internf("%s/directions:%s", name, field_text(&directions_setting.field, crowd));
    if (crowd->corners)
        name = internf("%s/corners:block", name);
    if (case_uses(crowd, &conflicts_setting))
        name = internf("%s/conflicts:%s", name, field_text(&conflicts_setting.field, crowd));
    if (crowd->routes)
        name = internf("%s/routes:%s", name, field_text(&routes_setting.field, crowd));
    if (crowd->policy == HM_POLICY_CHASE)
        name = internf("%s/replan:%d", name, crowd->replan);
    if (crowd->arrival)
        name = internf("%s/arrival:%s", name, crowd->arrival == ARRIVAL_STAY ? "stay" : "renew");
    if (scene->sorted)
        name = internf("%s/sorted", name);
    if (scene->lifetime)
        name = internf("%s/lifetime:%d", name, scene->lifetime);
    if (crowd->targets)
        name = internf("%s/target:%s", name, crowd->targets);
    for (int s = 0; s < STAGE_COUNT; s++)
        if (scene_has(scene, (enum stage)s))
            name = internf("%s/%s", name, stage_key(scene, (enum stage)s));
    name = internf("%s/radius:%s", name, radius_text(scene));
    if (scene_map_grows(scene))
        name = internf("%s/coverage:%g", name, scene->coverage);
    return internf("%s/index:%s/%s", name, scene->indexed ? "on" : "off",
                   case_key(crowd, PART_ROWS | PART_MAP));
}

static const char *stage_words(const struct scene *scene, enum stage stage)
{
    const struct bench_case *crowd = &scene->crowd;
    if (stage == STAGE_CRATERS)
        return internf("%d crater%s of radius %g", scene->craters, scene->craters == 1 ? "" : "s",
                       scene->crater_radius);
    if (stage == STAGE_STEP)
        return internf("%s step in %s directions", field_text(&policy_setting.field, crowd),
                       field_text(&directions_setting.field, crowd));
    if (stage == STAGE_FLOW && crowd->replan != 1)
        return crowd->replan ? internf("flow every %d frames", crowd->replan)
                             : "flow to a standing target";
    if (stage == STAGE_MOVE)
        return internf("move by %g px", scene->speed);
    if (stage == STAGE_WALLS || stage == STAGE_DISTANCE)
        return internf("%s %s", method_name(scene_case(scene, stage)->method),
                       stage_name((int)stage));
    return stage_name((int)stage);
}

/* What sets a crowd apart from the plainest of its policy, each after a comma. */
static const char *crowd_words(const struct scene *scene)
{
    const struct bench_case *crowd = &scene->crowd;
    const char *words = "";
    if (case_seeks(crowd))
        words = crowd->goals ? internf(", %d team%s", crowd->goals, crowd->goals == 1 ? "" : "s")
                             : ", a goal each";
    if (crowd->arrival == ARRIVAL_STAY)
        words = internf("%s, staying on arrival", words);
    if (case_conflicts(crowd) != HM_CONFLICTS_PASS)
        words = internf("%s, %s", words,
                        case_conflicts(crowd) == HM_CONFLICTS_WAIT ? "waiting" : "yielding");
    if (crowd->routes)
        words = internf("%s, routes by %s", words, field_text(&routes_setting.field, crowd));
    return scene->lifetime ? internf("%s, lifetime %d", words, scene->lifetime) : words;
}

const char *scene_title(const struct scene *scene)
{
    const char *title = NULL;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (scene_has(scene, stage))
            title = join_words(title, ", ", stage_words(scene, stage));
    title = internf("%s; radius %s on %s", title, radius_text(scene), scene->crowd.map);
    if (scene->crowd.cell > 1)
        title = internf("%s, cells of %d px", title, scene->crowd.cell);
    if (case_uses(&scene->crowd, &clearance_setting))
        title =
            internf("%s, clearance %s", title, field_text(&clearance_setting.field, &scene->crowd));
    return internf("%s%s%s%s", title, crowd_words(scene), scene->sorted ? ", sorted" : "",
                   scene->indexed ? "" : ", no index");
}

const struct bench_case *scene_case(const struct scene *scene, enum stage stage)
{
    const struct bench_case *const cases[STAGE_COUNT] = {
        &scene->walls, &scene->crowd,    &scene->crowd,   &scene->move,
        &scene->walls, &scene->distance, &scene->contacts};
    return cases[stage];
}

const char *scene_backend(const struct scene *scene)
{
    const char *names[2] = {NULL, NULL}; /* of our own engine, and of the plug-in */
    for (enum stage stage = STAGE_STEP; stage < STAGE_COUNT; stage++)
        if (scene_has(scene, stage))
            names[scene_case(scene, stage)->plugin != NULL] =
                case_engine_name(scene_case(scene, stage));
    if (scene_has(scene, STAGE_MOVE)) /* whose flow is never a plug-in's */
        names[0] = case_engine_name(&scene->crowd);
    if (names[0] && names[1])
        return internf("%s+%s", names[1], names[0]);
    return intern(names[1] ? names[1] : case_engine_name(&scene->crowd));
}

bool scene_map_grows(const struct scene *scene)
{
    const struct bench_case *crowd = &scene->crowd;
    return hm_map_is_built_in(crowd->map) && !strchr(crowd->map, ':') && !crowd->targets &&
           !crowd->input;
}

/* In the map's own pixels, before --scale. A point takes the room of a circle of radius 1/2. */
static double area_for_an_agent(const struct scene *scene)
{
    double low = scene->walls.radius[0].value, high = scene->walls.radius[1].value;
    double mean_square = fmax((low * low + low * high + high * high) / 3, 0.25);
    return M_PI * mean_square / (scene->coverage / 100) / pow(scene->crowd.scale, 2);
}

struct scene scene_sized(const struct scene *scene, int agents)
{
    struct scene sized = *scene;
    sized.crowd.agents = agents;
    if (scene_map_grows(scene)) {
        double side = fmax(round(sqrt(agents * area_for_an_agent(scene))), LEAST_SIDE);
        sized.crowd.map = sized.move.map = sized.walls.map = sized.distance.map =
            internf("%s:%.0f", scene->crowd.map, side);
    }
    return sized;
}

int scene_most_agents(const struct scene *scene)
{
    if (!scene_map_grows(scene))
        return (int)BATCH_MAX_ROWS;
    double side = floor((double)HM_MAP_MAX_BUILT_IN_SIDE / scene->crowd.scale);
    return (int)fmax(1, fmin(side * side / area_for_an_agent(scene), (double)BATCH_MAX_ROWS));
}
