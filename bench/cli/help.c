#include "cli/manual.h"

static struct {
    bool man, bash;
} own;

static const struct field own_fields[] = {
    {OPTION("man", FIELD_FLAG, own, man, NULL, "print the man page's source")},
    {OPTION("bash-completion", FIELD_FLAG, own, bash, NULL, "print a completion script for bash")},
};

static enum exit_status help(const struct invocation *invocation, struct error *error)
{
    if (own.man) {
        write_man_page(stdout);
    } else if (own.bash) {
        write_bash_completion(stdout);
    } else if (!invocation->arguments.count) {
        write_overview(stdout);
    } else {
        const struct command *command = command_find(invocation->arguments.items[0], error);
        if (!command)
            return EXIT_BAD_INPUT;
        write_command_help(stdout, command);
    }
    return EXIT_DONE;
}

const struct command help_command = {
    .name = "help",
    .arguments = "[COMMAND]",
    .most_arguments = 1,
    .summary = "a command's options, the man page, or completion for bash",
    .description = "Describes the program, or one command.",
    .examples = "hitmask help sweep\nhitmask help --man | man -l -",
    .groups = {OPTION_GROUP(own_fields, own)},
    .run = help,
};
