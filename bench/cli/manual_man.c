/* The man page, in roff. */

#include "cli/manual.h"
#include "support/words.h"

static void write_text(FILE *file, const char *text)
{
    if (*text == '.')
        fputs("\\&", file);
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", file);
        else if (*text == '\\')
            fputs("\\e", file);
        else if (*text == '\'')
            fputs("\\(aq", file);
        else if (*text != '`')
            fputc(*text, file);
    }
    fputc('\n', file);
}

static void write_entry(FILE *file, const char *term, const char *description)
{
    fputs(".TP\n.B ", file);
    write_text(file, term);
    write_text(file, description);
}

static void write_command(FILE *file, const struct command *command)
{
    struct texts paragraphs = split(command->description, "\n");
    struct texts examples = split(command->examples, "\n");
    fputs(".SS ", file);
    write_text(file, command_usage(command));
    FOR_EACH (paragraph, &paragraphs) {
        fputs(paragraph > paragraphs.items ? ".PP\n" : "", file);
        write_text(file, *paragraph);
    }
    struct command_options options = command_options(command);
    FOR_EACH (option, &options)
        write_entry(file, option_synopsis(option), option_description(command, option));
    fputs(".PP\nExamples:\n.RS\n.EX\n", file);
    FOR_EACH (example, &examples)
        write_text(file, *example);
    fputs(".EE\n.RE\n", file);
}

void write_man_page(FILE *file)
{
    fprintf(file, ".TH HITMASK 1 \"\" \"hitmask %s\" \"User Commands\"\n.ad l\n.nh\n",
            hm_version());
    fputs(".SH NAME\nhitmask \\- " PROGRAM_SUMMARY "\n"
          ".SH SYNOPSIS\n.B hitmask\n.I COMMAND\n.RI [ OPTION ...]\n.br\n"
          ".B hitmask \\-\\-version\n"
          ".SH DESCRIPTION\nResults go to standard output, and progress and warnings to standard "
          "error.\nA file named \\- is standard input or output.\n"
          "An output file is replaced whole or left as it was.\n",
          file);
    for (size_t k = 0; commands[k]; k++)
        write_entry(file, commands[k]->name, commands[k]->summary);
    fputs(".SH KINDS\n", file);
    for (size_t k = 0; k < kind_count; k++)
        write_entry(file, kinds[k]->name, kind_signature(kinds[k]));
    fputs(".SH COMMANDS\n", file);
    for (size_t k = 0; commands[k]; k++)
        write_command(file, commands[k]);
    fputs(".SH EXIT STATUS\n" EXIT_STATUS_WORDS "\n", file);
}
