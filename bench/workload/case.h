/* A case: everything that sets a piece of work. It is a plain value, since its texts are interned.
 * Each member is a setting, with one name on the command line, in suites and in result files. */
#ifndef WORKLOAD_CASE_H
#define WORKLOAD_CASE_H

#include "support/field.h"
#include "workload/kind.h"

enum placement { PLACEMENT_FREE, PLACEMENT_NEAR_WALL, PLACEMENT_ANYWHERE };
enum units { UNITS_PIXELS, UNITS_WORLD };
enum phase { PHASE_RUN, PHASE_BUILD, PHASE_REPAIR };

/* The table in settings.c says what each member means. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by meaning */
struct bench_case {
    const char *kind_name;
    int shape; /* 0 point, 1 circle */

    int method; /* hm_method */
    int samples;
    struct length step, reach;
    int outside; /* hm_fill */
    const char *sprite;

    int policy;     /* hm_policy */
    int directions; /* 0 for four, 1 for eight */
    int corners;    /* hm_corners */
    int agents, cell, ticks;
    bool exclusive;
    const char *targets;

    int queries, batches;
    const char *input;
    int placement; /* enum placement */
    struct length radius[2];
    double coverage;
    uint64_t seed;
    int units; /* enum units */

    int phase;   /* enum phase */
    int backend; /* see case_backend() */
    const char *plugin;
    bool index;
    int threads;

    const char *map;
    int solid; /* enum map_solid */
    int threshold, scale;
    const char *free_values, *layer;
    int unknown; /* 0 solid, 1 free */

    struct length max_error; /* NaN for none */
    double max_miss;         /* percent; NaN for none */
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

struct setting {
    struct field field;
    bool (*applies)(const struct bench_case *work); /* NULL for always */
    enum case_part part;
    bool always_named; /* even at its default */
    bool repeats;      /* a comma does not make a list of it */
};

extern const struct setting settings[];
extern const size_t setting_count;

/* NULL if there is none. */
const struct setting *setting_find(const char *name);

/* The kind's entry; NULL if the name is unknown, which case_settle() refuses. */
const struct kind *case_kind(const struct bench_case *work);

/* Checks that the settings go together, and puts those that play no part back to their defaults,
 * so that equal work has one name. The functions below take settled cases. */
bool case_settle(struct bench_case *work, struct error *error);

/* Whether the named setting plays a part. */
bool case_uses(const struct bench_case *work, const char *setting);

/* A setting's value as an option takes it beside the case's other options, so that under world
 * units pixels say "px". NULL if it plays no part or is not set. */
const char *case_text(const struct bench_case *work, const char *setting);

/* The stable name, such as "circle/ring/samples:20/backend:auto/index:on/map:caves". Most settings
 * show only away from their defaults, so that a new setting renames nothing. Interned. */
const char *case_name(const struct bench_case *work);

/* As case_name(), from some of the parts only. */
const char *case_key(const struct bench_case *work, unsigned parts);

/* The JSON form: an object of the settings that play a part. It is also a suite's entry. */
json_t *case_json(const struct bench_case *work);
bool case_from_json(json_t *object, struct bench_case *work, struct error *error);

/* The `backend` setting is "classic", then the values of hm_backend. */
#define BACKEND_CLASSIC 0
#define BACKEND_OF(backend) ((int)(backend) + 1)
hm_backend case_backend(const struct bench_case *work);

/* Whether the library answers, not the classic loops or a plug-in; and whether with its index. */
bool case_is_library(const struct bench_case *work);
bool case_is_indexed(const struct bench_case *work);

/* Whether a length or the rows are in metres, so that the map must have a place in the world. */
bool case_uses_metres(const struct bench_case *work);

/* A length in pixels, on a map of `resolution` metres a pixel. */
static inline double length_pixels(struct length length, double resolution)
{
    return length.metres ? length.value / resolution : length.value;
}

#endif
