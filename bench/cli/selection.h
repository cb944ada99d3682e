/* Which cases a command works on: those of a suite or of its own defaults, as the command line
 * changes and narrows them. */
#pragma once

#include "cli/command.h"

/* --suite, --filter and --shard. */
extern const struct option_group selection_options;

struct selection_rules {
    struct texts kinds;        /* only these; none means the defaults' kinds, or all of a suite's */
    const char *default_suite; /* in place of the command's defaults, without --suite; or NULL */
    /* Without --suite, add the program's own loops and the scalar backend; and without --filter
     * either, the cheapest setting within a budget. */
    bool references;
    bool names_backend;  /* without --suite, call the best backend by its name, not "auto" */
    bool plugins_beside; /* --plugin adds cases, and does not replace the library in them */
};

struct selection {
    struct cases cases; /* this shard's. Only a shard can be empty */
    const char *suite;  /* --suite, or NULL */
    const char *plan;   /* as in struct run */
    size_t shard, shards;
};

/* Free the selection even if this fails. */
bool select_cases(const struct invocation *invocation, struct selection_rules rules,
                  struct selection *selection, struct error *error);

static inline void selection_free(struct selection *selection)
{
    cases_free(&selection->cases);
}

/* Warns of each given setting in `parts` that none of the cases uses. The seed, the map and the
 * engine are let be, so that one set of them serves every command. */
#define PARTS_WARNED_OF (PART_ROWS | PART_QUESTION | PART_METHOD | PART_BUDGET)
void warn_of_idle_settings(const struct invocation *invocation, const struct bench_case *cases,
                           size_t count, unsigned parts);
