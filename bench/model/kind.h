/* A kind of work: its columns, and how each engine does it. Each is defined in its workload's
 * folder, and named in workloads/kinds.h. Nothing outside workloads/ asks which kind it has. */
#pragma once

#include <math.h>

#include "input/maps/map.h"

#define KIND_MAX_INPUTS 8
#define KIND_MAX_ANSWERS 4 /* columns; each may hold any number of answers a row */

/* The settings that only some kinds, or some of their methods, take. */
enum kind_option {
    TAKES_SAMPLES = 1 << 0,
    TAKES_STEP = 1 << 1,
    TAKES_REACH = 1 << 2,
    TAKES_SLIDES = 1 << 3,
    TAKES_POINTS = 1 << 4,
    TAKES_CLIMB = 1 << 5 /* and platforms */
};

/* What an engine builds before it answers. */
enum kind_need {
    NEEDS_MAP = 1 << 0,
    NEEDS_INDEX = 1 << 1,     /* unless the user turns it off */
    NEEDS_RAY_INDEX = 1 << 2, /* for the exact method, the index has its tables for rays */
    NEEDS_WORKSPACE = 1 << 3,
    NEEDS_SPRITE = 1 << 4,
    NEEDS_FOOTPRINT = 1 << 5
};

struct batch;
struct claim;
struct classic;
struct checker;
struct engine_part;
struct generator;
struct hostile;
struct library;
struct plain;
struct session;
struct sketch;
struct terrain;
struct workload;

struct method {
    hm_method id;
    unsigned takes; /* enum kind_option, beyond the kind's own */
    /* Gets a valid row whose answers are not the classic loop's. Returns NULL if the rounding rule
     * allows them, or else a static phrase that says what is wrong. */
    const char *(*judge)(const struct claim *claim);
};

struct kind {
    const char *name, *summary;
    /* Its jobs have this name where a plug-in that knows only the first would misread them. */
    const char *other_job_name;
    const struct workload *workload;

    /* With no inputs, the answers are a state, which each call reads and changes in place. */
    size_t input_count, answer_count;
    struct column inputs[KIND_MAX_INPUTS], answers[KIND_MAX_ANSWERS];
    /* How many answers a row has in each answer column; NULL for one. */
    size_t (*width)(const hm_job *job);
    /* NULL unless the whole batch has one list of pairs for its answer. It gives a lower bound on
     * the length, in a time that depends on `enough` and not on the length. It may stop once it is
     * above `enough`. */
    uint64_t (*least_length)(const hm_batch *batch, uint64_t enough);
    /* Why the job makes a row invalid whose numbers are each valid, as a static phrase; or NULL.
     * The function may be NULL too. */
    const char *(*row_fault)(const hm_job *job, const float *row);
    /* Changes a row's first answer so that it still holds once rounded to metres; or NULL. */
    float (*fit_to_world)(const struct map_frame *frame, const float *row, float answer);
    bool always_capped;   /* its exact method needs a reach, even where the user gives none */
    bool joins_poses;     /* a row is two poses, which may be consecutive ones of a log */
    bool pixels_only;     /* it refuses --units world */
    bool placed_anywhere; /* unless the user says otherwise, generated rows may lie in walls */

    unsigned takes;                    /* enum kind_option */
    struct method exact, other, third; /* those that it lacks are all zeros */

    /* How each engine answers a batch. */
    unsigned needs; /* enum kind_need */
    hm_status (*library)(const struct library *library, hm_batch *batch);
    /* The library's other calls on the same rows, for the phases of these names; or NULL. `singles`
     * calls hm_*_one for each row. Unless `copy` declines, it stands in for copying the mask. */
    hm_status (*singles)(struct library *library, hm_batch *batch);
    hm_status (*faces)(struct library *library, hm_batch *batch);
    hm_status (*copy)(struct library *library, hm_batch *batch);
    hm_status (*classic)(struct classic *classic, hm_batch *batch);
    /* For the methods that take samples, steps or points. It sets *lookups unless NULL. */
    hm_status (*plain)(const struct plain *plain, const hm_batch *batch, uint64_t *lookups);
    bool plain_is_classic; /* its classic loop is a careful one for the cases that `plain` has */
    bool arranges_rows;    /* classic reads an array of structs, which is filled before the timer
                              starts */

    /* What the engines build for this kind alone; or NULL. */
    const struct engine_part *library_part, *classic_part;

    /* Draws one row such as a game asks, for measuring. NULL draws by the columns' roles. */
    void (*generate)(struct generator *generator, struct batch *rows, size_t row);
    /* For a generated body that is not round: how far it can extend from its middle. Else NULL. */
    double (*extent)(const struct generator *generator);

    /* For `verify`. `hostile_case` draws what does not belong to one row, and `hostile_row` then
     * draws each row. With neither, rows are drawn by the columns' roles. */
    void (*hostile_case)(struct hostile *source);
    void (*hostile_row)(struct hostile *source, float *row);
    /* Roughly how many pixels the exact classic loop reads for a row; NULL for very few. */
    double (*classic_cost)(const hm_job *job);
    /* Checks what the kind promises beyond one row's answers, once those are right. May be NULL. */
    bool (*check_promises)(struct checker *checker, const struct session *tested);

    /* For a row that truly hits: how far a wall reaches into the body, in pixels. May be NULL. */
    double (*depth)(const struct terrain *terrain, const hm_job *job, const float *row);

    /* For a distance along one line: whether it lies beyond the first wall. Else NULL. */
    bool (*tunnels)(const struct claim *claim);

    /* Draws the query that a setting gets most wrong; NULL if a picture would not help. */
    void (*sketch)(const struct claim *claim, struct sketch *sketch);
};

#define COLUMNS_IN(...) (sizeof((struct column[]){__VA_ARGS__}) / sizeof(struct column))
#define INPUTS(...) .input_count = COLUMNS_IN(__VA_ARGS__), .inputs = {__VA_ARGS__}
#define ANSWERS(...) .answer_count = COLUMNS_IN(__VA_ARGS__), .answers = {__VA_ARGS__}

/* The kinds of one workload lie side by side, and so do the two shapes of one name. */
extern const struct kind *const kinds[];
extern const size_t kind_count;

/* "circle" if its rows have a radius, else "point". */
const char *kind_shape(const struct kind *kind);

/* The kind with this name; `shape`, which may be NULL, chooses between two. NULL if none has. */
const struct kind *kind_find(const char *name, const char *shape);

/* The kind that a job names. NULL if there is none. */
const struct kind *kind_of_job(const hm_job *job);

/* The kind of the same name whose rows have a radius, or have none; itself if it has one shape. */
const struct kind *kind_with_radius(const struct kind *kind, bool has_radius);

/* NULL if the kind lacks it. */
const struct method *kind_method(const struct kind *kind, hm_method id);

/* Its methods' names, with `last_link` before the last: "exact, outline or points". */
const char *kind_methods_text(const struct kind *kind, const char *last_link);

static inline bool kind_has_plain(const struct kind *kind, hm_method id)
{
    return kind->plain && id != HM_METHOD_EXACT && kind_method(kind, id);
}

bool kind_takes(const struct kind *kind, hm_method id, enum kind_option option);

static inline bool kind_gives_list(const struct kind *kind)
{
    return kind->least_length;
}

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

/* The floor of the sum in the rounding rule's epsilon. Far below it, the squares of floats
 * underflow. */
#define SMALLEST_SCALE 0x1p-40

/* How far the rounding rule lets a position, a size or an answer move. */
static inline double rounding_epsilon(double x, double y, double r, double gone)
{
    return 0x1p-20 * (fmax(fabs(x), fabs(y)) + r + gone + SMALLEST_SCALE);
}

/* The turn from a scan's angle to its beam number `k`. */
static inline double beam_angle(const hm_job *job, int k)
{
    return job->beams > 1 ? job->fov * (k / (job->beams - 1.0) - 0.5) : 0;
}

/* "exact", "bounds", "ring", "march", "substep", "outline" or "points"; NULL past the last. */
const char *method_name(int method);

/* ---- What the program does with a column by its role, so that no command needs to know the shape
 * of a kind's rows. maps/units.h has the roles. ---- */

/* clang-format off */
#define COUNT(name) {name, COLUMN_COUNT, TYPE_UINT32}
/* clang-format on */

static inline size_t column_bytes(const struct column *column)
{
    return column->type == TYPE_UINT8 ? 1 : 4;
}

/* Whether it is a radius, a size, a distance or a part of a displacement. */
bool column_is_length(const struct column *column);

/* Why no query could have this answer, as a static phrase; or NULL. */
const char *column_answer_fault(const struct column *column, double answer, double reach);

/* The least radius, width or height in a row; NaN if it has none. */
double columns_least_size(const struct column *columns, size_t count, const double *values);

/* Moves every position in a row. */
void columns_shift(const struct column *columns, size_t count, float dx, float dy, float *values);
