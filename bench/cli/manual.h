/* Everything that describes the command line, written from the commands' own declarations. */
#pragma once

#include "cli/command.h"

#define PROGRAM_SUMMARY "times and scores 2D collision queries on bit-packed masks"

#define EXIT_STATUS_WORDS                                                                        \
    "0 done; 1 a check failed (a wrong answer, a regression, or no setting within the budget); " \
    "2 bad usage or input; 3 inconclusive."

void write_overview(FILE *file);
void write_command_help(FILE *file, const struct command *command);
void write_man_page(FILE *file);
void write_bash_completion(FILE *file);

/* "hitmask query KIND [FILE] [OPTION...]". */
const char *command_usage(const struct command *command);

/* "--samples N[,...]". */
const char *option_synopsis(const struct command_option *option);

/* The option's help, with its default in this command. */
const char *option_description(const struct command *command, const struct command_option *option);

/* Whether the command's arguments start with a kind. */
bool command_takes_kinds(const struct command *command);

/* "x y r -> hit; exact, ring". */
const char *kind_signature(const struct kind *kind);
