/* A command declares what it takes, and parsing, --help, the man page and bash completion all
 * follow from that. To add one, define NAME_command in NAME.c and list NAME in meson.build. */
#pragma once

#include "model/cases.h"

enum exit_status { EXIT_DONE, EXIT_CHECK_FAILED, EXIT_BAD_INPUT, EXIT_INCONCLUSIVE };

/* Options that are not settings of a case. `values` is the struct that the fields lie in. It is
 * static and starts with the defaults, which --help shows. */
struct option_group {
    const struct field *fields;
    size_t count;
    void *values;
};

#define OPTION_GROUP(fields, values) \
    (&(const struct option_group){fields, COUNT_OF(fields), &(values)})

struct invocation {
    const char *program;      /* as it was started */
    const char *command_line; /* as a shell would take it */
    struct texts arguments;   /* the words that are not options */
    struct texts passed;      /* the options that start with the command's `passes` */
    struct grid given;        /* the settings on the command line, checked */
    struct grid defaults;     /* the command's own */
    struct bench_case work;   /* the first combination of the two; it has no kind yet */
};

struct command {
    const char *name;
    const char *arguments; /* for the usage line, such as "KIND [FILE]"; or NULL */
    size_t least_arguments, most_arguments;
    const char *summary;     /* one line */
    const char *description; /* paragraphs, with "\n" between them */
    const char *examples;    /* command lines, with "\n" between them */

    unsigned takes;            /* the categories of settings of which it takes one value */
    unsigned lists;            /* those of which it takes several, where a setting allows that */
    const char *const *except; /* names of those settings that make no sense for it, from CHOICES */
    const char *defaults;      /* for grid_of(), where they are not default_case's; or NULL */
    const struct option_group *groups[8]; /* up to the first NULL */
    const char *passes; /* options that start with this are left for the command; or NULL */

    /* A message left in `error` is printed, whatever the status. */
    enum exit_status (*run)(const struct invocation *invocation, struct error *error);
};

/* It ends with NULL. */
extern const struct command *const commands[];

/* NULL, with a message, if there is none of that name. */
const struct command *command_find(const char *name, struct error *error);

/* One option of a command: a setting, or else a member of `values`. */
struct command_option {
    const struct field *field;
    const struct setting *setting;
    bool takes_list;
    void *values;
};

struct command_options ITEMS_OF(struct command_option);

/* A scratch list. */
struct command_options command_options(const struct command *command);

/* Reads the words after the command's name. Its lists are scratch lists. */
bool invocation_parse(struct invocation *invocation, const struct command *command, int count,
                      char *const *words, struct error *error);

/* Whether the user gave this setting. */
static inline bool invocation_has(const struct invocation *invocation, const char *setting)
{
    return grid_has(&invocation->given, setting);
}

static inline enum exit_status exit_unless(bool done)
{
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
