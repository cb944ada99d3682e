/* --help, and the phrases that the man page shares with it. */
#include <stdlib.h>
#include <string.h>

#include "cli/manual.h"
#include "support/words.h"
#include "views/table.h"

enum { DESCRIPTION_COLUMN = 30 };

const char *command_usage(const struct command *command)
{
    return textf("hitmask %s%s%s [OPTION...]", command->name, command->arguments ? " " : "",
                 command->arguments ? command->arguments : "");
}

bool command_takes_kinds(const struct command *command)
{
    return command->arguments && strstr(command->arguments, "KIND");
}

const char *option_synopsis(const struct command_option *option)
{
    const struct field *field = option->field;
    if (field->type == FIELD_FLAG)
        return textf("--%s", field->name);
    return textf("--%s %s%s", field->name,
                 field->value_name ? field->value_name : field_choices(field, "|"),
                 option->takes_list && !option->setting->repeats ? "[,...]" : "");
}

static const char *default_text(const struct command *command, const struct command_option *option)
{
    if (!option->setting)
        return field_text(option->field, option->values);
    struct grid defaults = grid_of(command->defaults);
    const char *text = NULL;
    FOR_EACH (value, grid_values(&defaults, option->field->name))
        text = join_words(text, ",", *value);
    return text ? text : field_text(option->field, default_case());
}

const char *option_description(const struct command *command, const struct command_option *option)
{
    const struct field *field = option->field;
    const char *text = field->help, *usual = default_text(command, option);
    if (field->type == FIELD_CELLS || field->type == FIELD_PATHS ||
        (option->takes_list && option->setting->repeats))
        text = textf("%s; it repeats", text);
    /* A number that the option would refuse stands for "not given". */
    bool numeric = field->type >= FIELD_INTEGER && field->type <= FIELD_REAL;
    if (!usual || field->type == FIELD_FLAG || (numeric && strtod(usual, NULL) < field->least))
        return text;
    return textf("%s (default %s)", text, usual);
}

const char *kind_signature(const struct kind *kind)
{
    const char *text = "";
    for (size_t c = 0; c < kind->input_count; c++)
        text = textf("%s%s ", text, kind->inputs[c].name);
    text = textf("%s->", text);
    for (size_t c = 0; c < kind->answer_count; c++)
        text = textf("%s %s", text, kind->answers[c].name);
    if (kind->other.id != HM_METHOD_EXACT)
        text = textf("%s; %s", text, kind_methods_text(kind, "or"));
    return kind->input_count ? textf("%s (%s)", kind->summary, text) : kind->summary;
}

static void write_entry(FILE *file, const char *term, size_t column, const char *description)
{
    if (strlen(term) + 4 > column)
        fprintf(file, "  %s\n%*s", term, (int)column, "");
    else
        fprintf(file, "  %-*s", (int)column - 2, term);
    write_wrapped(file, description, column, column);
}

void write_overview(FILE *file)
{
    fputs("hitmask " PROGRAM_SUMMARY ".\n\nUsage: hitmask COMMAND [OPTION...]\n\nCommands:\n",
          file);
    for (size_t k = 0; commands[k]; k++)
        write_entry(file, commands[k]->name, 12, commands[k]->summary);
    fputs("\n`hitmask COMMAND --help` gives a command's options, and `hitmask --version` the "
          "version.\n",
          file);
    write_wrapped(file, "Exit status: " EXIT_STATUS_WORDS, 0, 0);
    fputs("\nExample:\n  hitmask sweep --map rooms --max-error 1\n", file);
}

void write_command_help(FILE *file, const struct command *command)
{
    struct texts paragraphs = split(command->description, "\n");
    struct texts examples = split(command->examples, "\n");
    fprintf(file, "Usage: %s\n", command_usage(command));
    FOR_EACH (paragraph, &paragraphs) {
        fputc('\n', file);
        write_wrapped(file, *paragraph, 0, 0);
    }
    if (command_takes_kinds(command)) {
        fputs("\nKinds:\n", file);
        for (size_t k = 0; k < kind_count; k++)
            write_entry(file, kinds[k]->name, 15, kind_signature(kinds[k]));
    }
    fputs("\nOptions:\n", file);
    struct command_options options = command_options(command);
    FOR_EACH (option, &options)
        write_entry(file, option_synopsis(option), DESCRIPTION_COLUMN,
                    option_description(command, option));
    fputs("\nExamples:\n", file);
    FOR_EACH (example, &examples)
        fprintf(file, "  %s\n", *example);
}
