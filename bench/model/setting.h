/* A setting: one member of a case, with one name on the command line, in suites and in result
 * files. Each workload lists the settings that its cases have. Those that several share are here.
 */
#pragma once

#include "support/field.h"

#define MOST_SETTINGS 96

struct bench_case;

/* What a setting decides. Cases that agree in some parts are grouped by case_key(). */
enum case_part {
    PART_KIND = 1 << 0,
    PART_MAP = 1 << 1,
    PART_ROWS = 1 << 2,     /* the inputs */
    PART_QUESTION = 1 << 3, /* whatever else changes the right answer */
    PART_METHOD = 1 << 4,   /* the choices that a table sets side by side */
    PART_ENGINE = 1 << 5,
    PART_INDEX = 1 << 6,
    PART_BUDGET = 1 << 7, /* judges the work, and does not set it */
    PARTS_OF_WORK = PART_BUDGET - 1
};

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
    TIME_SETTINGS = 1 << 14, /* a budget of time */
    QUESTION_SETTINGS =
        MAP_SETTINGS | SPACE_SETTINGS | METHOD_SETTINGS | SAMPLING_SETTINGS | KIND_SETTINGS,
    ROW_SETTINGS = INPUT_SETTINGS | BATCH_SETTINGS | SIZES_SETTINGS | SEED_SETTINGS,
    ENGINE_SETTINGS = LIBRARY_SETTINGS | PLUGIN_SETTINGS
};

struct setting {
    struct field field;
    size_t size; /* of its member, in bytes */
    enum setting_category category;
    enum case_part part;
    const char *usual; /* its default, as a user would type it; NULL for zero, or for not set */
    bool always_named; /* it is in a case's name even at its default */
    bool unlabelled;   /* the name has its value alone */
    bool in_title;     /* a table's title has it even at its default */
    bool in_row;       /* a stored row has it beside "settings" too, for scripts */
    bool lists;        /* a command that runs many cases takes several values of it */
    bool repeats;      /* a comma does not make a list of it */
    /* Its value is a set, so each one that is given is added to it, after this. Otherwise NULL. */
    const char *joined_by;
};

/* The start of a setting. */
#define SETTING(key, kind, member, value, phrase, group, decides)                                \
    .field.name = (key), .field.type = (kind),                                                   \
    .field.offset = offsetof(struct bench_case, member), .field.value_name = (value),            \
    .size = sizeof((struct bench_case *)0)->member, .field.help = (phrase), .category = (group), \
    .part = (decides)
#define LIMITS(low, high) .field.least = (low), .field.most = (high)

/* An entry of a list of settings, which ends with an empty one. The lists are in the order of a
 * case's name. */
struct setting_use {
    const struct setting *setting;
    bool (*applies)(const struct bench_case *work); /* NULL for always */
};

/* A setting that no other list has. */
#define OWN(...) (&(const struct setting){__VA_ARGS__})

/* For the workloads' lists. */
extern const struct setting method_setting, shape_setting, samples_setting, step_setting,
    reach_setting, outside_setting, queries_setting, batches_setting, input_setting, radius_setting,
    seed_setting;

/* Every case has its kind first, and after its workload's settings those of `common_settings`. */
extern const struct setting kind_setting, units_setting, phase_setting, index_setting, map_setting;
extern const struct setting_use common_settings[];

/* The settings of all the workloads, up to a NULL. */
const struct setting *const *all_settings(void);

/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared here */
#define FOR_EACH_SETTING(name)                                                                    \
    for (const struct setting *const *name##_at = all_settings(), *(name); ((name) = *name##_at); \
         name##_at++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* For names that come from a user or a file. NULL if there is none. */
const struct setting *setting_find(const char *name);
