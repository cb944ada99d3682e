#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli/manual.h"
#include "support/output.h"
#include "views/summary.h"

static bool is_help(const char *word)
{
    return !strcmp(word, "--help") || !strcmp(word, "-h");
}

static enum exit_status start_command(int argc, char **argv, struct error *error)
{
    const struct command *command = command_find(argv[1], error);
    if (!command)
        return EXIT_BAD_INPUT;
    for (int k = 2; k < argc && strcmp(argv[k], "--") != 0; k++) {
        if (is_help(argv[k])) {
            write_command_help(stdout, command);
            return EXIT_DONE;
        }
    }
    struct invocation invocation;
    bool parsed = invocation_parse(&invocation, command, argc - 2, argv + 2, error);
    invocation.program = argv[0];
    return parsed ? command->run(&invocation, error) : EXIT_BAD_INPUT;
}

static enum exit_status dispatch(int argc, char **argv, struct error *error)
{
    if (argc < 2) {
        write_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (is_help(argv[1])) {
        write_overview(stdout);
        return EXIT_DONE;
    }
    if (!strcmp(argv[1], "--version")) {
        struct run run = run_here("");
        printf("hitmask %s (%s), %s\n", run.version, run.commit, run.compiler);
        return EXIT_DONE;
    }
    return start_command(argc, argv, error);
}

static bool finished;

/* A library or a plug-in may exit with any status, which must not read as a verdict. */
static void catch_early_exit(void)
{
    if (finished)
        return;
    fflush(stdout);
    fputs("hitmask: a library or plug-in ended the run early\n", stderr);
    _Exit(EXIT_BAD_INPUT);
}

int main(int argc, char **argv)
{
    /* A closed pipe or a file size limit then fails a write, which is reported and cleaned up. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    atexit(catch_early_exit);

    struct error error = {""};
    enum exit_status status = dispatch(argc, argv, &error);
    if (status != EXIT_BAD_INPUT && !output_flush(&error))
        status = EXIT_BAD_INPUT;
    fflush(stdout);
    if (status != EXIT_DONE && *error.message)
        error_print(&error);
    finished = true;
    return (int)status;
}
