/* A kind of query: all that the program knows of it. Each is defined in its own file here and named
 * in EACH_KIND. Nothing outside this folder asks which kind it has. */
#pragma once

#include <math.h>

#include "kinds/columns.h"

/* In the order in which --help lists them. The two shapes of one name lie side by side. */
/* clang-format off */
#define EACH_KIND(KIND) \
    KIND(point) \
    KIND(circle_pair) \
    KIND(box_pair) \
    KIND(circle) \
    KIND(point_distance) \
    KIND(circle_distance) \
    KIND(ray) \
    KIND(cast) \
    KIND(nearest) \
    KIND(overlap) \
    KIND(sight) \
    KIND(scan) \
    KIND(footprint) \
    KIND(signed) \
    KIND(normal) \
    KIND(push) \
    KIND(move) \
    KIND(box_move) \
    KIND(contacts) \
    KIND(agents)
/* clang-format on */

#define KIND_MAX_INPUTS 8
#define KIND_MAX_ANSWERS 4 /* columns; each may hold any number of answers a row */

enum kind_result {
    RESULT_PER_ROW, /* the same number of answers for each row */
    RESULT_LIST,    /* any number of answers for the whole batch */
    RESULT_STATE    /* the answer columns are read and changed in place */
};

/* What an engine builds before it answers. */
enum kind_need {
    NEEDS_MAP = 1 << 0,
    NEEDS_INDEX = 1 << 1,     /* unless the user turns it off */
    NEEDS_RAY_INDEX = 1 << 2, /* for the exact method, the index has its tables for rays */
    NEEDS_WORKSPACE = 1 << 3,
    NEEDS_GRID = 1 << 4 /* and a flow, if the job has targets */
};

struct batch;
struct claim;
struct classic;
struct generator;
struct hostile;
struct kind_checks;
struct library;
struct plain;
struct sketch;
struct terrain;
struct worst_query;

struct method {
    hm_method id;
    uint64_t settings; /* those that it uses beyond the kind's, joined by WITH() */
    /* Gets a valid row whose answers are not the classic loop's. Returns NULL if the rounding rule
     * allows them, or else a static phrase that says what is wrong. */
    const char *(*judge)(const struct claim *claim);
};

struct kind {
    const char *name, *summary;

    size_t input_count, answer_count;
    struct column inputs[KIND_MAX_INPUTS], answers[KIND_MAX_ANSWERS];
    enum kind_result result;
    /* How many answers a row has in each answer column; NULL for one. */
    size_t (*width)(const hm_job *job);
    /* Of a list: a lower bound on its length, whose time depends on `enough` and not on the length.
     * It may stop once it is above `enough`. */
    uint64_t (*least_length)(const hm_batch *batch, uint64_t enough);
    /* Why the job makes a row invalid whose numbers are each valid, as a static phrase; or NULL.
     * The function may be NULL too. */
    const char *(*row_fault)(const hm_job *job, const float *row);
    bool always_capped;   /* its exact method needs a reach, even where the user gives none */
    bool pixels_only;     /* it refuses --units world */
    bool placed_anywhere; /* unless the user says otherwise, generated rows may lie in walls */

    uint64_t settings;          /* those that only some kinds use, joined by WITH() */
    struct method exact, other; /* `other` is all zeros if there is only the exact method */

    /* How each engine answers a batch. */
    unsigned needs; /* enum kind_need */
    hm_status (*library)(const struct library *library, hm_batch *batch);
    /* The same by a call of hm_*_one for each row; NULL if the library has none. */
    void (*singles)(const struct library *library, const hm_batch *batch);
    hm_status (*classic)(struct classic *classic, hm_batch *batch);
    /* For the `other` method, if that takes samples or steps. It adds to *lookups unless NULL. */
    hm_status (*plain)(const struct plain *plain, const hm_batch *batch, uint64_t *lookups);
    bool arranges_rows; /* classic reads an array of structs, which is filled before the timer
                           starts */

    /* Draws one row such as a game asks, for measuring. */
    void (*generate)(struct generator *generator, struct batch *rows, size_t row);
    /* For a generated body that is not round: how far it can extend from its middle. Else NULL. */
    double (*extent)(const struct generator *generator);

    /* For `verify`. `hostile_case` draws what does not belong to one row, and is false when out of
     * memory; `hostile_row` then draws each row. A kind has either or both. */
    bool (*hostile_case)(struct hostile *source);
    void (*hostile_row)(struct hostile *source, float *row);
    /* Roughly how many pixels the exact classic loop reads for a row; NULL for very few. */
    double (*classic_cost)(const hm_job *job);
    const struct kind_checks *checks; /* NULL if judging each row's answers is enough */

    /* For a row that truly hits: how far a wall reaches into the body, in pixels. May be NULL. */
    double (*depth)(const struct terrain *terrain, const hm_job *job, const float *row);

    /* For a distance along one line: whether it lies beyond the first wall. Else NULL. */
    bool (*tunnels)(const struct claim *claim);

    /* Draws the query that a setting gets most wrong; NULL if a picture would not help. */
    void (*sketch)(const struct worst_query *query, struct sketch *sketch);
};

#define COLUMNS_IN(...) (sizeof((struct column[]){__VA_ARGS__}) / sizeof(struct column))
#define INPUTS(...) .input_count = COLUMNS_IN(__VA_ARGS__), .inputs = {__VA_ARGS__}
#define ANSWERS(...) .answer_count = COLUMNS_IN(__VA_ARGS__), .answers = {__VA_ARGS__}

#define DECLARE_KIND(name) extern const struct kind name##_kind;
EACH_KIND(DECLARE_KIND)

extern const struct kind *const kinds[];
extern const size_t kind_count;

/* "circle" if its rows have a radius, else "point". */
const char *kind_shape(const struct kind *kind);

/* The kind with this name; `shape`, which may be NULL, chooses between two. NULL if none has. */
const struct kind *kind_find(const char *name, const char *shape);

/* The kind of the same name whose rows have a radius, or have none; itself if it has one shape. */
const struct kind *kind_with_radius(const struct kind *kind, bool has_radius);

/* NULL if the kind lacks it. */
const struct method *kind_method(const struct kind *kind, hm_method id);

static inline bool kind_has_plain(const struct kind *kind, hm_method id)
{
    return kind->plain && id == kind->other.id;
}

/* Whether the kind, with this method, lists a setting: an enum setting_id. */
bool kind_uses(const struct kind *kind, hm_method id, int setting);

/* How many answers a row of this job has in each answer column. */
size_t kind_width(const struct kind *kind, const hm_job *job);

/* The heading of a row's answer number `k`. Where a column holds several, they are numbered, as in
 * "d0". For the main thread only. */
const char *kind_answer_name(const struct kind *kind, size_t k);

/* Whether one of its inputs has this role. */
bool kind_has_input(const struct kind *kind, enum column_role role);

/* Why input `c` of a row is invalid, as a static phrase; or NULL. It reads no later input. */
static inline const char *kind_input_fault(const struct kind *kind, size_t c, const float *row)
{
    enum column_role role = kind->inputs[c].role;
    if (!(fabsf(row[c]) <= HM_MAX_COORDINATE))
        return isfinite(row[c]) ? "a number is beyond the limit of 16777216 either way"
                                : "a number is NaN or infinite";
    if ((role == COLUMN_RADIUS || role == COLUMN_SIZE) && row[c] < 0)
        return role == COLUMN_RADIUS ? "a radius is negative" : "a size is negative";
    if (role == COLUMN_DY && c > 0 && row[c - 1] == 0 && row[c] == 0)
        return "the direction is (0, 0)";
    return NULL;
}

/* Why a row of this job is invalid as hitmask.h defines it, as a static phrase; or NULL. */
const char *kind_row_fault(const struct kind *kind, const hm_job *job, const float *row);

/* The turn from a scan's angle to its beam number `k`. */
static inline double beam_angle(const hm_job *job, int k)
{
    return job->beams > 1 ? job->fov * (k / (job->beams - 1.0) - 0.5) : 0;
}

/* "exact", "bounds", "ring", "march", "substep" or "outline"; NULL past the last. */
const char *method_name(int method);

/* "first-free", "random", "persistent", "uniform" or "chase"; NULL past the last. */
const char *policy_name(int policy);
