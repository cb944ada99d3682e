#include "workloads/common/hostile.h"

#include <float.h>
#include <string.h>

static struct vector any_direction(struct random *random)
{
    return classic_direction((int)random_below(random, 1 << 20), 1 << 20);
}

/* A corner where a run of pixels ends, or else one on the map's edge. */
static struct vector find_corner(const struct canvas *map, struct random *random)
{
    size_t area = canvas_area(map), width = (size_t)map->width;
    size_t at = random_below(random, (uint32_t)area);
    const uint8_t *change = memchr(map->pixels + at, !map->pixels[at], area - at);
    bool on_edge = !change || one_in(random, 8);
    at = on_edge ? at : (size_t)(change - map->pixels);
    size_t row = at / width + one_in(random, 2), column = at % width + one_in(random, 3);
    if (on_edge && one_in(random, 2))
        column = one_in(random, 2) ? 0 : width;
    else if (on_edge)
        row = one_in(random, 2) ? 0 : (size_t)map->height;
    return (struct vector){(double)column, (double)row};
}

double hostile_radius(struct hostile *source)
{
    struct random *random = source->random;
    if (source->wildness && one_in(random, source->wildness))
        return one_in(random, 2) ? any_scale(random, 6, 24) : any_scale(random, -140, 0);
    if (one_in(random, 12))
        return 0;
    if (one_in(random, 24))
        return random_between(random, 28, one_in(random, 8) ? 300 : 70);
    return random_between(random, 0, one_in(random, 3) ? 2 : 17);
}

/* How far from its target a row starts: often just where an answer or a strategy changes. */
static double draw_offset(struct hostile *source, double r)
{
    static const double gaps[] = {8, 16, 32, 60, 62, 64, 128, 255};
    struct random *random = source->random;
    double reach = source->scenario->job.reach;
    switch (random_below(random, 12)) {
    case 0:
    case 1:
        return r;
    case 2:
        return r + (isinf(reach) ? any_scale(random, 8, 23) : reach);
    case 3:
        return r + floor(random_between(random, 0, 12)) * source->scenario->job.step;
    case 4: {
        double gap = ONE_OF(random, gaps);
        return gap + spread(random, 3);
    }
    case 5:
        return r + random_between(random, 0, lesser(reach, 400));
    default:
        return r + random_between(random, -1, 12);
    }
}

static struct vector draw_place(struct hostile *source, const struct shot *shot)
{
    struct random *random = source->random;
    const struct canvas *map = &source->scenario->map;
    struct vector at = shot->target;
    if (source->wildness && one_in(random, source->wildness)) {
        double size = one_in(random, 4) ? any_scale(random, -140, -10) : any_scale(random, 5, 24);
        at.x = one_in(random, 3) ? at.x : either_way(random, size);
        at.y = one_in(random, 3) ? at.y : spread(random, size);
    } else if (one_in(random, 3)) {
        double margin = one_in(random, 4) ? 70 : 0;
        at.x = random_between(random, -margin, map->width + margin);
        at.y = random_between(random, -margin, map->height + margin);
    } else {
        struct vector way = one_in(random, 3) ? classic_direction(whole_between(random, 0, 7), 8)
                                              : any_direction(random);
        double offset = draw_offset(source, shot->r);
        if (one_in(random, 4))
            offset += spread(random, 0x1p-8);
        at = (struct vector){at.x + offset * way.x, at.y + offset * way.y};
    }
    return at;
}

static double hair(struct random *random)
{
    double size = any_scale(random, -24, -5);
    return one_in(random, 4) ? 0 : either_way(random, size);
}

/* A bound on the gap is tightest at a pixel's corner, and matters when the radius is the gap. */
static void tighten(struct hostile *source, struct shot *shot, bool has_radius)
{
    struct random *random = source->random;
    if (one_in(random, 2)) {
        shot->at.x = (float)(round(shot->at.x) + hair(random));
        shot->at.y = (float)(round(shot->at.y) + hair(random));
    }
    struct vector at = {(float)shot->at.x, (float)shot->at.y}, closest = {NAN, NAN};
    double gap = has_radius ? classic_nearest(&source->terrain, at.x, at.y, 66, &closest) : 0;
    const hm_job *job = &source->scenario->job;
    if (job->method == HM_METHOD_MARCH) /* so that a later sample meets the wall by a hair */
        gap -= job->step * floor(random_between(random, 0, gap / job->step));
    if (!isnan(closest.x))
        shot->r = greater(0, gap + (one_in(random, 2) ? 0 : hair(random)));
}

struct shot hostile_shot(struct hostile *source, bool has_radius)
{
    struct random *random = source->random;
    struct shot shot = {.target = ONE_OF(random, source->corners)};
    shot.r = has_radius ? hostile_radius(source) : 0;
    /* A row that starts in a wall tests little, so most get another chance. */
    for (int tries = one_in(random, 4) ? 1 : 3; tries > 0; tries--) {
        shot.at = draw_place(source, &shot);
        if (!terrain_point(&source->terrain, shot.at.x, shot.at.y))
            break;
    }
    shot.on_lattice = one_in(random, 3);
    if (shot.on_lattice) {
        double parts = 1 << random_below(random, 3);
        shot.at =
            (struct vector){round(shot.at.x * parts) / parts, round(shot.at.y * parts) / parts};
        shot.r = round(shot.r * parts) / parts;
    } else if (one_in(random, 3)) {
        tighten(source, &shot, has_radius && source->scenario->kind->needs & NEEDS_MAP);
    }
    return shot;
}

struct vector hostile_direction(struct hostile *source, const struct shot *shot)
{
    struct random *random = source->random;
    struct vector way = {shot->target.x - shot->at.x, shot->target.y - shot->at.y};
    uint32_t choice = random_below(random, 8);
    if (choice < 3) {
        int32_t most = choice ? 1 : 4;
        way.x = whole_between(random, -most, most);
        way.y = whole_between(random, -most, most);
        if (!shot->on_lattice && one_in(random, 3)) {
            double *component = one_in(random, 2) ? &way.x : &way.y;
            double slant = any_scale(random, one_in(random, 8) ? -140 : -30, -4);
            *component += either_way(random, slant);
        }
    } else if (choice < 5) {
        way = any_direction(random);
    } else if (choice == 5 && way.x * way.x + way.y * way.y > shot->r * shot->r) {
        double sine = either_way(random, shot->r / hypot(way.x, way.y)); /* along a tangent */
        double cosine = sqrt(greater(0, 1 - sine * sine));
        way = (struct vector){way.x * cosine - way.y * sine, way.x * sine + way.y * cosine};
    }
    if (way.x == 0 && way.y == 0)
        way.x = 1;
    double scale = 1;
    if (one_in(random, 8))
        scale = any_scale(random, -148, 23) / greater(fabs(way.x), fabs(way.y));
    return (struct vector){way.x * scale, way.y * scale};
}

struct vector hostile_displacement(struct hostile *source, const struct shot *shot)
{
    struct random *random = source->random;
    struct vector way = hostile_direction(source, shot);
    double length = random_between(random, 0,
                                   one_in(random, 2)    ? 4
                                   : one_in(random, 16) ? 300
                                                        : 30);
    if (source->wildness && one_in(random, source->wildness))
        length = one_in(random, 2) ? any_scale(random, 5, 24) : any_scale(random, -148, 0);
    else if (one_in(random, 4))
        length =
            lesser(300, fabs(distance_between(shot->at, shot->target) - shot->r + hair(random)));
    else if (one_in(random, 24))
        length = 0;
    way = along((struct vector){0, 0}, unit_vector(way.x, way.y), length);
    return shot->on_lattice ? (struct vector){round(4 * way.x) / 4, round(4 * way.y) / 4} : way;
}

double hostile_angle(struct hostile *source, const struct shot *shot, double ahead)
{
    struct random *random = source->random;
    struct vector way = hostile_direction(source, shot);
    double angle = atan2(way.y, way.x) - ahead;
    if (source->wildness && one_in(random, source->wildness))
        return either_way(random, any_scale(random, one_in(random, 4) ? -148 : 0, 24));
    return angle + (one_in(random, 4) ? 2 * M_PI * whole_between(random, -3, 3) : 0);
}

void hostile_afford(struct hostile *source, double cost)
{
    size_t most = (size_t)greater(1, SCENARIO_WORK / cost), *count = &source->scenario->count;
    *count = *count < most ? *count : most;
}

void hostile_by_roles(struct hostile *source, float *row)
{
    const struct kind *kind = source->scenario->kind;
    struct shot shot = hostile_shot(source, kind_has_input(kind, COLUMN_RADIUS));
    put_circle(row, shot);
    if (kind_has_input(kind, COLUMN_DX)) {
        struct vector way = hostile_direction(source, &shot);
        row[kind->input_count - 2] = (float)way.x;
        row[kind->input_count - 1] = (float)way.y;
    }
}

void hostile_neighbour(struct random *random, const float *other, double r, float *circle)
{
    static const struct vector exact[] = {{1, 0}, {0, -1}, {-1, 0}, {0.6, 0.8}, {-0.8, 0.6}};
    struct vector way = one_in(random, 2) ? ONE_OF(random, exact) : any_direction(random);
    double apart = (other[2] + r) * (one_in(random, 2) ? 1 : random_between(random, 0, 2));
    circle[0] = (float)(other[0] + apart * way.x);
    circle[1] = (float)(other[1] + apart * way.y);
    circle[2] = (float)r;
}

/* Moves a number by its last bit, or swaps it for one at or beyond the limits. */
static void spoil(struct hostile *source, bool may_be_invalid, float *row)
{
    static const float limits[] = {0, -0.0f, HM_MAX_COORDINATE, FLT_TRUE_MIN};
    static const float beyond[] = {NAN,     -NAN,     INFINITY,    -INFINITY,    -1,
                                   FLT_MAX, -0x1p31f, 16777218.0f, -16777218.0f, -FLT_TRUE_MIN};
    struct random *random = source->random;
    const struct kind *kind = source->scenario->kind;
    size_t c = random_below(random, (uint32_t)kind->input_count);
    if (may_be_invalid && one_in(random, 12)) {
        row[c] = ONE_OF(random, beyond);
        if (kind->inputs[c].role == COLUMN_DX && one_in(random, 2))
            row[c] = row[c + 1] = 0;
    } else if (source->wildness && one_in(random, 4 * source->wildness)) {
        row[c] = ONE_OF(random, limits);
    } else if (one_in(random, 10) && row[c] != 0) {
        row[c] = nextafterf(row[c], one_in(random, 2) ? INFINITY : -INFINITY);
    }
}

void hostile_rows(struct scenario *scenario, struct random *random)
{
    /* A kernel may take a faster path when a whole vector or batch is tame, so some are. */
    static const uint32_t wildness[] = {0, 0, 100, 100, 10};
    struct hostile source = {scenario, random, .wildness = ONE_OF(random, wildness)};
    source.terrain = terrain_of(canvas_picture(&scenario->map), scenario->job.outside);
    for (int k = 0; k < HOSTILE_CORNERS; k++) {
        source.corners[k] = find_corner(&scenario->map, random);
        if ((size_t)k < 4 * scenario->edit_count) {
            hm_box box = scenario->edits[k / 4].edit.box;
            source.corners[k] = (struct vector){box.x + k % 2 * box.width, box.y};
        }
    }
    const struct kind *kind = scenario->kind;
    if (kind->hostile_case)
        kind->hostile_case(&source);
    bool may_be_invalid = one_in(random, 5);
    for (size_t i = 0; kind->input_count && i < scenario->count; i++) {
        if (kind->hostile_row)
            kind->hostile_row(&source, scenario->rows[i].value);
        else if (!kind->hostile_case)
            hostile_by_roles(&source, scenario->rows[i].value);
        spoil(&source, may_be_invalid, scenario->rows[i].value);
    }
}

double cost_of_search(const hm_job *job)
{
    return fmin((double)job->map.width * job->map.height / 4, (double)job->reach * job->reach);
}

double cost_of_walk(const hm_job *job)
{
    return 10 * (isinf(job->reach) ? (double)job->map.width + job->map.height : job->reach);
}
