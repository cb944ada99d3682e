#include "workloads/frames.h"

#include <math.h>
#include <string.h>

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

/* Interned. Parts that are NULL are left out. */
static const char *join_parts(const char *const *parts, size_t count, const char *separator)
{
    const char *text = NULL;
    for (size_t k = 0; k < count; k++)
        text = parts[k] ? join_words(text, separator, parts[k]) : text;
    return intern(text);
}

/* Joins the texts of the stages that the scene has. */
static const char *join_stages(const struct scene *scene, const char *const texts[STAGE_COUNT],
                               const char *separator)
{
    const char *text = NULL;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (scene_has(scene, stage))
            text = join_words(text, separator, texts[stage]);
    return text;
}

const char *scene_name(const struct scene *scene)
{
    const struct bench_case *crowd = &scene->crowd;
    const unsigned asked = PART_METHOD | PART_QUESTION;
    const char *const stages[STAGE_COUNT] = {
        textf("craters:%dx%g", scene->craters, scene->crater_radius),
        "flow",
        "step",
        textf("move:%s/speed:%g", case_key(&scene->move, asked), scene->speed),
        textf("walls:%s", case_key(&scene->walls, asked)),
        textf("distance:%s", case_key(&scene->distance, asked)),
        "contacts"};
    const char *conflicts = case_text(crowd, &conflicts_setting);
    const char *const parts[] = {
        field_text(&policy_setting.field, crowd),
        crowd->directions ? "directions:8" : "directions:4",
        crowd->corners ? "corners:block" : NULL,
        conflicts ? textf("conflicts:%s", conflicts) : NULL,
        crowd->routes ? textf("routes:%s", field_text(&routes_setting.field, crowd)) : NULL,
        crowd->policy == HM_POLICY_CHASE ? textf("replan:%d", crowd->replan) : NULL,
        crowd->arrival == ARRIVAL_STAY ? "arrival:stay" : NULL,
        crowd->arrival == ARRIVAL_RENEW ? "arrival:renew" : NULL,
        scene->sorted ? "sorted" : NULL,
        scene->lifetime ? textf("lifetime:%d", scene->lifetime) : NULL,
        crowd->targets ? textf("target:%s", crowd->targets) : NULL,
        join_stages(scene, stages, "/"),
        textf("radius:%s", radius_text(scene)),
        scene_map_grows(scene) ? textf("coverage:%g", scene->coverage) : NULL,
        scene->indexed ? "index:on" : "index:off",
        case_key(crowd, PART_ROWS | PART_MAP)};
    return join_parts(parts, COUNT_OF(parts), "/");
}

const char *scene_title(const struct scene *scene)
{
    const struct bench_case *crowd = &scene->crowd;
    const char *flow = crowd->replan == 1 ? "flow" : textf("flow every %d frames", crowd->replan);
    const char *const stages[STAGE_COUNT] = {
        textf("%d crater%s of radius %g", scene->craters, scene->craters == 1 ? "" : "s",
              scene->crater_radius),
        crowd->replan ? flow : "flow to a standing target",
        textf("%s step in %d directions", field_text(&policy_setting.field, crowd),
              crowd->directions ? 8 : 4),
        textf("move by %g px", scene->speed),
        textf("%s walls", method_name(scene->walls.method)),
        textf("%s distance", method_name(scene->distance.method)),
        "contacts"};
    const char *clearance = case_text(crowd, &clearance_setting);
    const char *const parts[] = {
        textf("%s; radius %s on %s", join_stages(scene, stages, ", "), radius_text(scene),
              crowd->map),
        crowd->cell > 1 ? textf("cells of %d px", crowd->cell) : NULL,
        clearance ? textf("clearance %s", clearance) : NULL,
        case_seeks(crowd) && !crowd->goals ? "a goal each" : NULL,
        crowd->goals ? textf("%d team%s", crowd->goals, crowd->goals == 1 ? "" : "s") : NULL,
        crowd->arrival == ARRIVAL_STAY ? "staying on arrival" : NULL,
        case_conflicts(crowd) == HM_CONFLICTS_WAIT ? "waiting" : NULL,
        case_conflicts(crowd) == HM_CONFLICTS_YIELD ? "yielding" : NULL,
        crowd->routes ? textf("routes by %s", field_text(&routes_setting.field, crowd)) : NULL,
        scene->lifetime ? textf("lifetime %d", scene->lifetime) : NULL,
        scene->sorted ? "sorted" : NULL,
        scene->indexed ? NULL : "no index"};
    return join_parts(parts, COUNT_OF(parts), ", ");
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
