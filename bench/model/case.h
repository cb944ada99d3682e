/* A case: everything that sets a piece of work. It is a plain value, since its texts are interned.
 * Each member is a setting. */
#pragma once

#include "model/kind.h"
#include "model/setting.h"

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
    PHASE_COPY,
    PHASE_COUNT
};

/* The lists of settings, in settings.c and in each workload, say what each member means. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by meaning */
struct bench_case {
    const char *kind_name;
    int shape; /* 0 point, 1 circle */

    int method; /* hm_method */
    int samples;
    struct length step, reach;
    int outside; /* hm_fill */
    const char *sprite, *footprint, *points, *platforms, *platform_layer, *platform_where;
    int beams, slides, climb;
    double fov;

    int policy;     /* hm_policy, or seek */
    int directions; /* 0 for four, 1 for eight */
    int corners;    /* hm_corners */
    int conflicts, routes, arrival;
    int agents, goals, cell, ticks, horizon, replan;
    struct length clearance;
    bool exclusive;
    const char *targets;

    int queries, batches;
    const char *input;
    int placement; /* enum placement */
    struct length speed, radius[2];
    double coverage, box_width, box_height; /* the last two are NaN to follow the radii */
    int aim;                                /* enum aim */
    bool upright, whole_pixels;
    double turn;
    uint64_t seed;
    int units; /* enum units */

    int phase;   /* enum phase */
    int backend; /* see case_backend() */
    const char *plugin;
    bool recorded;
    bool index;
    int threads;

    const char *map;
    int solid; /* hm_map_solid */
    int threshold, scale;
    const char *free_values, *walls, *key, *layer, *level, *where;
    bool shapes;
    int unknown; /* 0 solid, 1 free */

    struct length max_error, max_depth; /* NaN for none */
    double max_miss, max_tunnel;        /* percent; NaN for none */
    double budget_ms;                   /* NaN for none */
};

/* Every setting at its default. It has no kind. */
const struct bench_case *default_case(void);

/* The kind's entry; NULL if the name is unknown, which case_settle() refuses. */
const struct kind *case_kind(const struct bench_case *work);

static inline const struct workload *case_workload(const struct bench_case *work)
{
    return case_kind(work)->workload;
}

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
bool case_uses(const struct bench_case *work, const struct setting *setting);

/* Whether the setting has its default. */
bool case_has_default(const struct bench_case *work, const struct setting *setting);

/* A setting's value as an option takes it beside the case's other options, so that under world
 * units pixels say "px". NULL if it plays no part or is not set. */
const char *case_text(const struct bench_case *work, const struct setting *setting);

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

/* The case on one thread of one of our own backends, with no index. */
struct bench_case case_on_backend(struct bench_case work, int backend);

/* Whether its method takes samples or steps. */
bool case_is_sampled(const struct bench_case *work);

/* Whether a length or the rows are in metres, so that the map must have a place in the world. */
bool case_uses_metres(const struct bench_case *work);

/* A length in pixels, on a map of `resolution` metres a pixel. */
static inline double length_pixels(struct length length, double resolution)
{
    return length.metres ? length.value / resolution : length.value;
}
