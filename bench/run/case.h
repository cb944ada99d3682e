/* A case: everything that sets a piece of work. It is a plain value, since its texts are interned.
 * Each member is a setting, with one name on the command line, in suites and in result files. */
#pragma once

#include "kinds/kind.h"
#include "support/field.h"

enum placement { PLACEMENT_FREE, PLACEMENT_NEAR_WALL, PLACEMENT_ANYWHERE, PLACEMENT_MOVING };
enum aim { AIM_ANY, AIM_AXES };
enum units { UNITS_PIXELS, UNITS_WORLD };
enum phase {
    PHASE_RUN,
    PHASE_BUILD,
    PHASE_REPAIR,
    PHASE_PREPARE,
    PHASE_EDIT,
    PHASE_FIELD,
    PHASE_FACES,
    PHASE_SINGLES,
    PHASE_COPY
};

/* The table in settings.c says what each member means. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by meaning */
struct bench_case {
    const char *kind_name;
    int shape; /* 0 point, 1 circle */

    int method; /* hm_method */
    int samples;
    struct length step, reach;
    int outside; /* hm_fill */
    const char *sprite, *footprint;
    int beams, slides;
    double fov;

    int policy;     /* hm_policy */
    int directions; /* 0 for four, 1 for eight */
    int corners;    /* hm_corners */
    int agents, cell, ticks;
    struct length clearance;
    bool exclusive;
    const char *targets;

    int queries, batches;
    const char *input;
    int placement; /* enum placement */
    struct length speed, radius[2];
    double coverage, box_width, box_height; /* the last two are NaN to follow the radii */
    int aim;                                /* enum aim */
    uint64_t seed;
    int units; /* enum units */

    int phase;   /* enum phase */
    int backend; /* see case_backend() */
    const char *plugin;
    bool recorded;
    bool index;
    int threads;

    const char *map;
    int solid; /* enum map_solid */
    int threshold, scale;
    const char *free_values, *walls, *key, *layer, *level, *where;
    bool shapes;
    int unknown; /* 0 solid, 1 free */

    struct length max_error, max_depth; /* NaN for none */
    double max_miss, max_tunnel;        /* percent; NaN for none */
};

extern const struct bench_case default_case;

/* What a setting decides. Cases that agree in some parts are grouped by case_key(). */
enum case_part {
    PART_KIND = 1 << 0,
    PART_MAP = 1 << 1,
    PART_ROWS = 1 << 2,     /* the inputs */
    PART_QUESTION = 1 << 3, /* whatever else changes the right answer */
    PART_METHOD = 1 << 4,
    PART_CROWD = 1 << 5, /* how many agents there are, and how they move */
    PART_ENGINE = 1 << 6,
    PART_INDEX = 1 << 7,
    PART_BUDGET = 1 << 8, /* judges the work, and does not set it */
    PARTS_OF_WORK = PART_BUDGET - 1
};

/* In the order in which a case's name has them. */
enum setting_id {
    SETTING_KIND,
    SETTING_METHOD,
    SETTING_POLICY,
    SETTING_SHAPE,
    SETTING_SAMPLES,
    SETTING_STEP,
    SETTING_REACH,
    SETTING_OUTSIDE,
    SETTING_SPRITE,
    SETTING_FOOTPRINT,
    SETTING_BEAMS,
    SETTING_FOV,
    SETTING_SLIDES,
    SETTING_DIRECTIONS,
    SETTING_AGENTS,
    SETTING_CORNERS,
    SETTING_CELL,
    SETTING_CLEARANCE,
    SETTING_TICKS,
    SETTING_EXCLUSIVE,
    SETTING_TARGET,
    SETTING_QUERIES,
    SETTING_BATCHES,
    SETTING_INPUT,
    SETTING_PLACEMENT,
    SETTING_SPEED,
    SETTING_AIM,
    SETTING_RADIUS,
    SETTING_BOX_WIDTH,
    SETTING_BOX_HEIGHT,
    SETTING_COVERAGE,
    SETTING_SEED,
    SETTING_UNITS,
    SETTING_PHASE,
    SETTING_BACKEND,
    SETTING_PLUGIN,
    SETTING_RECORDED,
    SETTING_INDEX,
    SETTING_THREADS,
    SETTING_MAP,
    SETTING_SOLID,
    SETTING_THRESHOLD,
    SETTING_FREE,
    SETTING_WALLS,
    SETTING_KEY,
    SETTING_LEVEL,
    SETTING_LAYER,
    SETTING_SHAPES,
    SETTING_WHERE,
    SETTING_UNKNOWN,
    SETTING_SCALE,
    SETTING_MAX_ERROR,
    SETTING_MAX_MISS,
    SETTING_MAX_DEPTH,
    SETTING_MAX_TUNNEL,
    SETTING_COUNT
};

/* Makes a set of settings, with |. */
#define WITH(id) ((uint64_t)1 << (id))
_Static_assert(SETTING_COUNT <= 64, "a set of settings is one word");

/* Commands take settings by category, so a new setting reaches all that should have it. */
enum setting_category {
    MAP_SETTINGS = 1 << 0,      /* the map, and how it is read */
    SPACE_SETTINGS = 1 << 1,    /* its outside, and the units */
    METHOD_SETTINGS = 1 << 2,   /* exact, or which other */
    SAMPLING_SETTINGS = 1 << 3, /* how closely and how far to look */
    KIND_SETTINGS = 1 << 4,     /* what only a kind or two ask for */
    INPUT_SETTINGS = 1 << 5,    /* the user's own rows */
    BATCH_SETTINGS = 1 << 6,    /* how many queries are generated, and where */
    SIZES_SETTINGS = 1 << 7,    /* how large generated bodies are */
    SEED_SETTINGS = 1 << 8,
    CROWD_SETTINGS = 1 << 9,
    LIBRARY_SETTINGS = 1 << 10, /* backend, index and threads */
    PLUGIN_SETTINGS = 1 << 11,
    PHASE_SETTINGS = 1 << 12,
    BUDGET_SETTINGS = 1 << 13,
    QUESTION_SETTINGS =
        MAP_SETTINGS | SPACE_SETTINGS | METHOD_SETTINGS | SAMPLING_SETTINGS | KIND_SETTINGS,
    ROW_SETTINGS = INPUT_SETTINGS | BATCH_SETTINGS | SIZES_SETTINGS | SEED_SETTINGS,
    ENGINE_SETTINGS = LIBRARY_SETTINGS | PLUGIN_SETTINGS
};

struct setting {
    struct field field;
    bool (*applies)(const struct bench_case *work); /* NULL for always */
    enum setting_category category;
    enum case_part part;
    bool of_some_kinds; /* it applies where the kind or its method lists it */
    bool always_named;  /* even at its default */
    bool lists;         /* a command that runs many cases takes several values of it */
    bool repeats;       /* a comma does not make a list of it */
};

extern const struct setting settings[SETTING_COUNT];

/* For names that come from a user or a file. NULL if there is none. */
const struct setting *setting_find(const char *name);

/* The kind's entry; NULL if the name is unknown, which case_settle() refuses. */
const struct kind *case_kind(const struct bench_case *work);

static inline bool case_needs(const struct bench_case *work, enum kind_need need)
{
    return case_kind(work)->needs & need;
}

/* Makes the case one of this kind, in this shape. */
void case_set_kind(struct bench_case *work, const struct kind *kind);

/* Checks that the settings go together, and puts those that play no part back to their defaults,
 * so that equal work has one name. The functions below take settled cases. */
bool case_settle(struct bench_case *work, struct error *error);

/* Whether the setting plays a part. */
bool case_uses(const struct bench_case *work, enum setting_id id);

/* Whether the setting has its default. */
bool case_has_default(const struct bench_case *work, enum setting_id id);

/* A setting's value as an option takes it beside the case's other options, so that under world
 * units pixels say "px". NULL if it plays no part or is not set. */
const char *case_text(const struct bench_case *work, enum setting_id id);

/* The stable name, such as "circle/ring/samples:20/backend:auto/index:on/map:caves". Most settings
 * show only away from their defaults, so that a new setting renames nothing. Interned. */
const char *case_name(const struct bench_case *work);

/* As case_name(), from some of the parts only. */
const char *case_key(const struct bench_case *work, unsigned parts);

/* The JSON form: an object of the settings that play a part. It is also a suite's entry. */
json_t *case_json(const struct bench_case *work);
bool case_from_json(json_t *object, struct bench_case *work, struct error *error);

/* The `backend` setting is one of the program's own loops, or one of the values of hm_backend. */
enum { BACKEND_CLASSIC, BACKEND_PLAIN, FIRST_LIBRARY_BACKEND };
#define BACKEND_OF(backend) ((int)(backend) + FIRST_LIBRARY_BACKEND)
hm_backend case_backend(const struct bench_case *work);

/* Whether the library answers, not the program's loops or a plug-in; and whether with its index. */
bool case_is_library(const struct bench_case *work);
bool case_is_indexed(const struct bench_case *work);

/* Whether --radius is one number, which can stand for the column r in the case's input. */
bool case_offers_radius(const struct bench_case *work);

/* Whether the timed work edits the map. */
static inline bool case_edits(const struct bench_case *work)
{
    return work->phase == PHASE_REPAIR || work->phase == PHASE_EDIT;
}

/* Whether the timed work is a function of the library that no other engine has. */
static inline bool case_calls_library(const struct bench_case *work)
{
    return work->phase == PHASE_FIELD || work->phase == PHASE_FACES ||
           work->phase == PHASE_SINGLES || work->phase == PHASE_COPY;
}

/* Whether the answers are the user's own: a plug-in's, or those recorded in the input file. */
bool case_is_users(const struct bench_case *work);

/* Whether its method takes samples or steps. */
bool case_is_sampled(const struct bench_case *work);

/* Whether a length or the rows are in metres, so that the map must have a place in the world. */
bool case_uses_metres(const struct bench_case *work);

/* A length in pixels, on a map of `resolution` metres a pixel. */
static inline double length_pixels(struct length length, double resolution)
{
    return length.metres ? length.value / resolution : length.value;
}
