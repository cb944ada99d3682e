/* The table of a case's settings. */
#include <math.h>

#include "engines/batch.h"
#include "input/maps/map.h"
#include "run/case.h"
#include "support/threads.h"

const struct bench_case default_case = {
    .samples = 20,
    .step = {.value = 1},
    .reach = {.value = 50},
    .footprint = "[[10,6],[-10,6],[-10,-6],[10,-6]]",
    .beams = 61,
    .fov = 3 * M_PI / 2,
    .slides = 4,
    .policy = HM_POLICY_RANDOM,
    .agents = 16384,
    .cell = 1,
    .ticks = 64,
    .queries = 16384,
    .speed = {.value = 1},
    .radius = {{.value = 2}, {.value = 16}},
    .box_width = NAN,
    .box_height = NAN,
    .coverage = 10,
    .seed = 1,
    .backend = BACKEND_OF(HM_BACKEND_AUTO),
    .index = true,
    .threads = 1,
    .map = MAP_DEFAULT,
    .threshold = 128,
    .scale = 1,
    .max_error = {.value = NAN},
    .max_depth = {.value = NAN},
    .max_miss = NAN,
    .max_tunnel = NAN,
};

static bool has_two_shapes(const struct bench_case *work)
{
    return kind_with_radius(case_kind(work), false) != kind_with_radius(case_kind(work), true);
}

static bool is_crowd(const struct bench_case *work)
{
    return case_kind(work)->result == RESULT_STATE;
}

static bool is_query(const struct bench_case *work)
{
    return !is_crowd(work);
}

/* A clearance of 0 plays no part, so stored cases of agents do not have to name it. */
static bool has_clearance(const struct bench_case *work)
{
    return is_crowd(work) && work->clearance.value > 0;
}

static bool sees_outside(const struct bench_case *work)
{
    return (is_query(work) && case_needs(work, NEEDS_MAP)) || has_clearance(work);
}

static bool needs_map(const struct bench_case *work)
{
    return case_needs(work, NEEDS_MAP) || case_uses_metres(work);
}

/* A case that is not drawn so leaves the flag out, and an older worker can still take it. */
static bool draws_shapes(const struct bench_case *work)
{
    return needs_map(work) && work->shapes;
}

static bool draws_crowd(const struct bench_case *work)
{
    return is_crowd(work) && !work->input;
}

static bool has_diagonals(const struct bench_case *work)
{
    return is_crowd(work) && work->directions;
}

static bool chases(const struct bench_case *work)
{
    return is_crowd(work) && work->policy == HM_POLICY_CHASE;
}

static bool draws_queries(const struct bench_case *work)
{
    return is_query(work) && !work->input;
}

static bool draws_on_map(const struct bench_case *work)
{
    return draws_queries(work) && case_needs(work, NEEDS_MAP);
}

static bool draws_moving_bodies(const struct bench_case *work)
{
    return draws_on_map(work) &&
           (work->placement == PLACEMENT_MOVING || kind_has_input(case_kind(work), COLUMN_MOVE_X));
}

static bool draws_directions(const struct bench_case *work)
{
    return draws_moving_bodies(work) ||
           (draws_queries(work) && kind_has_input(case_kind(work), COLUMN_DX));
}

static bool needs_radii(const struct bench_case *work)
{
    const struct kind *kind = case_kind(work);
    bool sized = work->placement == PLACEMENT_NEAR_WALL || kind_has_input(kind, COLUMN_RADIUS) ||
                 kind_has_input(kind, COLUMN_SIZE);
    return (draws_queries(work) && sized) || case_edits(work) || case_offers_radius(work);
}

static bool draws_moving_boxes(const struct bench_case *work)
{
    return draws_on_map(work) && kind_has_input(case_kind(work), COLUMN_SIZE);
}

static bool draws_swarm(const struct bench_case *work)
{
    return draws_queries(work) && case_kind(work)->result == RESULT_LIST;
}

static bool draws(const struct bench_case *work)
{
    return is_crowd(work) || !work->input;
}

static bool is_recorded(const struct bench_case *work)
{
    return work->recorded && work->input && !work->plugin &&
           case_kind(work)->result == RESULT_PER_ROW;
}

static bool can_index(const struct bench_case *work)
{
    return case_needs(work, NEEDS_INDEX) && work->backend >= FIRST_LIBRARY_BACKEND &&
           !work->recorded;
}

static bool gives_lengths(const struct bench_case *work)
{
    return case_kind(work)->answers[0].type == TYPE_FLOAT;
}

static bool gives_hits(const struct bench_case *work)
{
    return case_kind(work)->answers[0].role == COLUMN_HIT;
}

static bool has_depth(const struct bench_case *work)
{
    return case_kind(work)->depth;
}

static bool can_tunnel(const struct bench_case *work)
{
    return case_kind(work)->tunnels;
}

static const char *backend_choice(int place)
{
    static const char *const own[] = {[BACKEND_CLASSIC] = "classic", [BACKEND_PLAIN] = "plain"};
    return place < FIRST_LIBRARY_BACKEND
               ? own[place]
               : hm_backend_name((hm_backend)(place - FIRST_LIBRARY_BACKEND));
}

#define SETTING(id, key, kind, member, value, phrase, ...)                 \
    [SETTING_##id] = {.field.name = (key),                                 \
                      .field.type = (kind),                                \
                      .field.offset = offsetof(struct bench_case, member), \
                      .field.value_name = (value),                         \
                      .field.help = (phrase),                              \
                      __VA_ARGS__}
#define LIMITS(low, high) .field.least = (low), .field.most = (high)
#define USE(group, decides, when) .category = (group), .part = (decides), .applies = (when)
#define OF_SOME_KINDS(group, decides) .category = (group), .part = (decides), .of_some_kinds = true

/* clang-format off */
const struct setting settings[SETTING_COUNT] = {
    SETTING(KIND, "kind", FIELD_TEXT, kind_name, "KIND", "the kind of query",
            USE(0, PART_KIND, NULL), .always_named = true),
    SETTING(METHOD, "method", FIELD_CHOICE, method, NULL, "how to answer",
            .field.choice = method_name, USE(METHOD_SETTINGS, PART_METHOD, is_query), .lists = true, .always_named = true),
    SETTING(POLICY, "policy", FIELD_CHOICE, policy, NULL, "how an agent chooses its move",
            .field.choice = policy_name, OF_SOME_KINDS(CROWD_SETTINGS, PART_CROWD), .lists = true, .always_named = true),
    SETTING(SHAPE, "shape", FIELD_CHOICE, shape, NULL, "what a distance is measured from",
            .field.choices = CHOICES("point", "circle"), USE(KIND_SETTINGS, PART_KIND, has_two_shapes), .lists = true,
            .always_named = true),
    SETTING(SAMPLES, "samples", FIELD_INTEGER, samples, "N", "directions of a ring or march",
            LIMITS(1, HM_MAX_SAMPLES), OF_SOME_KINDS(SAMPLING_SETTINGS, PART_METHOD), .lists = true, .always_named = true),
    SETTING(STEP, "step", FIELD_LENGTH, step, "PX", "distance between the samples of a march, an outline or substeps",
            LIMITS(HM_MIN_STEP, HM_MAX_COORDINATE), OF_SOME_KINDS(SAMPLING_SETTINGS, PART_METHOD), .lists = true, .always_named = true),
    SETTING(REACH, "reach", FIELD_LENGTH, reach, "PX", "how far to look; it caps every distance, but in query an exact one only if it is given",
            LIMITS(0, HM_MAX_REACH), OF_SOME_KINDS(SAMPLING_SETTINGS, PART_QUESTION), .lists = true),
    SETTING(OUTSIDE, "outside", FIELD_CHOICE, outside, NULL, "what lies beyond the map's edge",
            .field.choices = CHOICES("free", "solid"), USE(SPACE_SETTINGS, PART_QUESTION, sees_outside)),
    SETTING(SPRITE, "sprite", FIELD_PATH, sprite, "MAP", "the sprite for overlap, in place of a 64 x 64 ship",
            OF_SOME_KINDS(KIND_SETTINGS, PART_ROWS), .repeats = true),
    SETTING(FOOTPRINT, "footprint", FIELD_POLYGON, footprint, "POLYGON", "a body's corners around its origin, as Nav2 writes them",
            OF_SOME_KINDS(KIND_SETTINGS, PART_ROWS), .lists = true, .repeats = true),
    SETTING(BEAMS, "beams", FIELD_INTEGER, beams, "N", "a scan's rays",
            LIMITS(1, HM_MAX_BEAMS), OF_SOME_KINDS(KIND_SETTINGS, PART_ROWS), .lists = true),
    SETTING(FOV, "fov", FIELD_REAL, fov, "RADIANS", "the angle from a scan's first beam to its last",
            LIMITS(0, 6.2832), OF_SOME_KINDS(KIND_SETTINGS, PART_QUESTION), .lists = true),
    SETTING(SLIDES, "slides", FIELD_INTEGER, slides, "N", "how many times a move slides on; 0 stops it at the first wall",
            LIMITS(0, HM_MAX_SLIDES), OF_SOME_KINDS(KIND_SETTINGS, PART_QUESTION), .lists = true),

    SETTING(DIRECTIONS, "directions", FIELD_CHOICE, directions, NULL, "neighbours that an agent can move to",
            .field.choices = CHOICES("4", "8"), OF_SOME_KINDS(CROWD_SETTINGS, PART_CROWD), .lists = true, .always_named = true),
    SETTING(AGENTS, "agents", FIELD_INTEGER, agents, "N", "agents, started on random free cells",
            LIMITS(1, BATCH_MAX_ROWS), USE(CROWD_SETTINGS, PART_CROWD, draws_crowd), .lists = true, .always_named = true),
    SETTING(CORNERS, "corners", FIELD_CHOICE, corners, NULL, "whether a diagonal move may cut a corner",
            .field.choices = CHOICES("allow", "block"), USE(CROWD_SETTINGS, PART_CROWD, has_diagonals)),
    SETTING(CELL, "cell", FIELD_INTEGER, cell, "N", "a cell's side in pixels",
            LIMITS(1, HM_MAX_SIDE), OF_SOME_KINDS(CROWD_SETTINGS, PART_ROWS)),
    SETTING(CLEARANCE, "clearance", FIELD_LENGTH, clearance, "PX", "also block each cell at whose centre a circle of this radius hits",
            LIMITS(0, HM_MAX_REACH), USE(CROWD_SETTINGS, PART_ROWS, has_clearance), .lists = true),
    SETTING(TICKS, "ticks", FIELD_INTEGER, ticks, "N", "ticks that the crowd takes in one call",
            LIMITS(0, INT32_MAX), OF_SOME_KINDS(CROWD_SETTINGS, PART_QUESTION), .lists = true),
    SETTING(EXCLUSIVE, "exclusive", FIELD_FLAG, exclusive, NULL, "allow one agent a cell",
            OF_SOME_KINDS(CROWD_SETTINGS, PART_ROWS)),
    SETTING(TARGET, "target", FIELD_CELLS, targets, "X,Y",
            "a cell to chase, in place of the middle of the largest open area",
            USE(CROWD_SETTINGS, PART_CROWD, chases), .repeats = true),

    SETTING(QUERIES, "queries", FIELD_INTEGER, queries, "N", "generated queries in a batch",
            LIMITS(1, BATCH_MAX_ROWS), USE(BATCH_SETTINGS, PART_ROWS, draws_queries), .lists = true),
    SETTING(BATCHES, "batches", FIELD_INTEGER, batches, "N",
            "fresh batches to cycle through while timing; 0 suits them to the map",
            LIMITS(0, 1 << 16), USE(BATCH_SETTINGS, PART_ROWS, draws_queries)),
    SETTING(INPUT, "input", FIELD_PATH, input, "FILE", "your own queries, or agents' starts, as CSV",
            USE(INPUT_SETTINGS, PART_ROWS, NULL), .repeats = true),
    SETTING(PLACEMENT, "placement", FIELD_CHOICE, placement, NULL, "where generated queries lie; unless given, anywhere for the kinds point and signed",
            .field.choices = CHOICES("free", "near-wall", "anywhere", "moving"), USE(BATCH_SETTINGS, PART_ROWS, draws_on_map), .lists = true),
    SETTING(SPEED, "speed", FIELD_LENGTH, speed, "PX", "how far a generated body goes in one step: in a move, or for the placement moving",
            LIMITS(0, HM_MAX_REACH), USE(BATCH_SETTINGS, PART_ROWS, draws_moving_bodies), .lists = true),
    SETTING(AIM, "aim", FIELD_CHOICE, aim, NULL, "which way generated rays, casts and steps go",
            .field.choices = CHOICES("any", "axes"), USE(BATCH_SETTINGS, PART_ROWS, draws_directions), .lists = true),
    SETTING(RADIUS, "radius", FIELD_RANGE, radius, "MIN:MAX", "radii of generated circles; one number stands for a missing column r",
            LIMITS(0, HM_MAX_REACH), USE(SIZES_SETTINGS, PART_ROWS, needs_radii)),
    SETTING(BOX_WIDTH, "box-width", FIELD_REAL, box_width, "PX", "the width of box-move's generated boxes, in place of twice a radius",
            LIMITS(0, HM_MAX_SIDE), USE(BATCH_SETTINGS, PART_ROWS, draws_moving_boxes), .lists = true),
    SETTING(BOX_HEIGHT, "box-height", FIELD_REAL, box_height, "PX", "their height",
            LIMITS(0, HM_MAX_SIDE), USE(BATCH_SETTINGS, PART_ROWS, draws_moving_boxes), .lists = true),
    SETTING(COVERAGE, "coverage", FIELD_REAL, coverage, "PERCENT", "how much of their field contacts' circles cover",
            LIMITS(0.001, 10000), USE(SIZES_SETTINGS, PART_ROWS, draws_swarm)),
    SETTING(SEED, "seed", FIELD_UINT64, seed, "N", "seeds generated queries and agents' draws",
            USE(SEED_SETTINGS, PART_ROWS, draws)),
    SETTING(UNITS, "units", FIELD_CHOICE, units, NULL, "world means metres in a ROS map's frame",
            .field.choices = CHOICES("pixels", "world"), USE(SPACE_SETTINGS, PART_ROWS, NULL)),

    SETTING(PHASE, "phase", FIELD_CHOICE, phase, NULL,
            "the work: answers, building the index or flow, repairing the index after a crater, all set-up, edits, the distance field, the faces that rays hit, a function call for each row, or copies",
            .field.choices = CHOICES("run", "build", "repair", "prepare", "edit", "field", "faces", "singles", "copy"), USE(PHASE_SETTINGS, PART_QUESTION, NULL)),
    SETTING(BACKEND, "backend", FIELD_CHOICE, backend, NULL, "what answers; classic is a first attempt's loops, and plain a careful programmer's",
            .field.choice = backend_choice, USE(LIBRARY_SETTINGS, PART_ENGINE, NULL), .lists = true, .always_named = true),
    SETTING(PLUGIN, "plugin", FIELD_PATH, plugin, "FILE.so", "your own implementation",
            USE(PLUGIN_SETTINGS, PART_ENGINE, NULL), .lists = true, .repeats = true),
    SETTING(RECORDED, "recorded", FIELD_FLAG, recorded, NULL, "the answers are those that stand in the input",
            USE(0, PART_ENGINE, is_recorded)),
    SETTING(INDEX, "index", FIELD_SWITCH, index, NULL, "whether the library builds its index",
            USE(LIBRARY_SETTINGS, PART_INDEX, can_index), .lists = true, .always_named = true),
    SETTING(THREADS, "threads", FIELD_INTEGER, threads, "N", "threads that share a batch",
            LIMITS(1, MOST_THREADS), USE(LIBRARY_SETTINGS, PART_ENGINE, NULL), .lists = true),

    SETTING(MAP, "map", FIELD_PATH, map, "MAP",
            "a file, or caves, rooms, maze, posts or thin-walls, with a side as in caves:4096",
            USE(MAP_SETTINGS, PART_MAP, needs_map), .lists = true, .always_named = true, .repeats = true),
    SETTING(SOLID, "solid", FIELD_CHOICE, solid, NULL, "which of a picture's pixels are solid",
            .field.choices = CHOICES("auto", "opaque", "dark", "light"), USE(MAP_SETTINGS, PART_MAP, needs_map)),
    SETTING(THRESHOLD, "threshold", FIELD_INTEGER, threshold, "T", "the alpha or luma at which --solid divides",
            LIMITS(0, 255), USE(MAP_SETTINGS, PART_MAP, needs_map)),
    SETTING(FREE, "free", FIELD_TEXT, free_values, "V[,V...]", "a grid's free values, and ranges of them as A:B",
            USE(MAP_SETTINGS, PART_MAP, needs_map), .repeats = true),
    SETTING(WALLS, "walls", FIELD_TEXT, walls, "CHARS", "the solid characters of a level typed as one character a cell",
            USE(MAP_SETTINGS, PART_MAP, needs_map), .repeats = true),
    SETTING(KEY, "key", FIELD_TEXT, key, "RRGGBB", "the one free colour of the sprite, or with none, of the map",
            USE(MAP_SETTINGS, PART_MAP, needs_map), .repeats = true),
    SETTING(LEVEL, "level", FIELD_TEXT, level, "NAME", "an LDtk project's level",
            USE(MAP_SETTINGS, PART_MAP, needs_map), .repeats = true),
    SETTING(SHAPES, "shapes", FIELD_FLAG, shapes, NULL,
            "draw a Tiled or LDtk map in its own pixels, with its objects and collision shapes",
            USE(MAP_SETTINGS, PART_MAP, draws_shapes)),
    SETTING(WHERE, "where", FIELD_TEXT, where, "NAME[=VALUE]", "keep the tiles and objects that have this property or class",
            USE(MAP_SETTINGS, PART_MAP, needs_map), .repeats = true),
    SETTING(LAYER, "layer", FIELD_TEXT, layer, "NAME", "a Tiled or LDtk map's solid layer; give it once for each",
            USE(MAP_SETTINGS, PART_MAP, needs_map), .repeats = true),
    SETTING(UNKNOWN, "unknown", FIELD_CHOICE, unknown, NULL, "what a ROS map's unknown cells are",
            .field.choices = CHOICES("solid", "free"), USE(MAP_SETTINGS, PART_MAP, needs_map)),
    SETTING(SCALE, "scale", FIELD_INTEGER, scale, "N", "enlarge each pixel to N x N",
            LIMITS(1, HM_MAX_SIDE), USE(MAP_SETTINGS, PART_MAP, needs_map)),

    SETTING(MAX_ERROR, "max-error", FIELD_LENGTH, max_error, "PX", "the budget for a distance's error, at p99",
            LIMITS(0, HM_MAX_COORDINATE), USE(BUDGET_SETTINGS, PART_BUDGET, gives_lengths)),
    SETTING(MAX_MISS, "max-miss", FIELD_REAL, max_miss, "PERCENT", "the budget for missed collisions",
            LIMITS(0, 100), USE(BUDGET_SETTINGS, PART_BUDGET, gives_hits)),
    SETTING(MAX_DEPTH, "max-depth", FIELD_LENGTH, max_depth, "PX", "the budget for how far a wall reaches into a circle unnoticed, at p99",
            LIMITS(0, HM_MAX_COORDINATE), USE(BUDGET_SETTINGS, PART_BUDGET, has_depth)),
    SETTING(MAX_TUNNEL, "max-tunnel", FIELD_REAL, max_tunnel, "PERCENT", "the budget for rays and casts that answer beyond their first wall",
            LIMITS(0, 100), USE(BUDGET_SETTINGS, PART_BUDGET, can_tunnel)),
};
/* clang-format on */
