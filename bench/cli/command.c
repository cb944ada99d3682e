#include "cli/command.h"

#include <string.h>

#include "support/words.h"

/* meson.build defines COMMANDS as COMMAND(sweep) COMMAND(agents) and so on. */
#define COMMAND(name) extern const struct command name##_command;
COMMANDS
#undef COMMAND
#define COMMAND(name) &name##_command,
const struct command *const commands[] = {COMMANDS NULL};

const struct command *command_find(const char *name, struct error *error)
{
    for (size_t k = 0; commands[k]; k++)
        if (!strcmp(commands[k]->name, name))
            return commands[k];
    return fail_with(NULL, error, "'%s' is not a command; `hitmask --help` lists them", name);
}

static bool leaves_out(const struct command *command, const struct setting *setting)
{
    for (const char *const *name = command->except; name && *name; name++)
        if (!strcmp(*name, setting->field.name))
            return true;
    return false;
}

struct command_options command_options(const struct command *command)
{
    struct command_options options = {0};
    FOR_EACH_SETTING (setting) {
        bool list = setting->lists && setting->category & command->lists;
        if (setting->category & (command->takes | command->lists) && !leaves_out(command, setting))
            APPEND(&options, ((struct command_option){&setting->field, setting, list, NULL}));
    }
    for (size_t g = 0; command->groups[g]; g++) {
        const struct option_group *group = command->groups[g];
        for (size_t f = 0; f < group->count; f++)
            APPEND(&options,
                   ((struct command_option){.field = &group->fields[f], .values = group->values}));
    }
    return options;
}

struct parser {
    struct invocation *invocation;
    const struct command *command;
    struct command_options options;
    char *const *next, *const *end;
    struct texts taken; /* the options so far */
};

static void take_setting(struct grid *given, const struct command_option *option, const char *text)
{
    const struct setting *setting = option->setting;
    const char *name = setting->field.name;
    if (setting->joined_by && grid_has(given, name))
        text = join_words(grid_values(given, name)->items[0], setting->joined_by, text);
    if (!option->takes_list)
        grid_set(given, name, NULL);
    struct texts values = split(text, option->takes_list && !setting->repeats ? "," : "");
    FOR_EACH (value, &values)
        grid_add(given, name, *value);
}

/* A later number or choice overrides an earlier one. But whoever gives two names means both. */
static bool takes_only_one(const struct command_option *option)
{
    return (option->field->type == FIELD_TEXT || option->field->type == FIELD_PATH) &&
           !option->takes_list && !(option->setting && option->setting->joined_by);
}

static const struct command_option *find_option(const struct parser *parser, const char *name)
{
    FOR_EACH (option, &parser->options)
        if (!strncmp(name, "--", 2) && !strcmp(option->field->name, name + 2))
            return option;
    return NULL;
}

static bool take_option(struct parser *parser, const char *word, struct error *error)
{
    const char *equals = strchr(word, '='), *text = equals ? equals + 1 : NULL;
    const char *name = internf("%.*s", (int)strcspn(word, "="), word);
    const struct command_option *option = find_option(parser, name);
    if (!option)
        return fail(error, "%s is not an option of %s; `hitmask %s --help` lists them", name,
                    parser->command->name, parser->command->name);
    if (option->field->type == FIELD_FLAG) {
        if (text)
            return fail(error, "%s takes no value", name);
        text = "on";
    } else if (!text) {
        if (parser->next == parser->end || !strncmp(*parser->next, "--", 2))
            return fail(error, "%s needs a value", name);
        text = *parser->next++;
    }
    if (!texts_add_new(&parser->taken, name) && takes_only_one(option))
        return fail(error, "%s: this command takes only one", name);
    if (!option->setting)
        return field_parse(option->field, text, option->values, error) ||
               fail_in(error, "%s", name);
    take_setting(&parser->invocation->given, option, text);
    return true;
}

static bool take_words(struct parser *parser, struct error *error)
{
    const char *passes = parser->command->passes;
    for (bool options_end = false; parser->next < parser->end;) {
        const char *word = *parser->next++;
        if (options_end || word[0] != '-' || !word[1])
            APPEND(&parser->invocation->arguments, word);
        else if (!strcmp(word, "--"))
            options_end = true;
        else if (passes && !strncmp(word, passes, strlen(passes)))
            APPEND(&parser->invocation->passed, word);
        else if (!take_option(parser, word, error))
            return false;
    }
    return true;
}

static bool check_arguments(const struct texts *arguments, const struct command *command,
                            struct error *error)
{
    if (arguments->count < command->least_arguments)
        return fail(error, "usage: hitmask %s %s [OPTION...]", command->name, command->arguments);
    if (arguments->count > command->most_arguments)
        return fail(error, "%s does not expect '%s'; see `hitmask %s --help`", command->name,
                    arguments->items[command->most_arguments], command->name);
    return true;
}

static bool check_settings(struct invocation *invocation, struct error *error)
{
    struct error about_setting;
    return grid_first(&invocation->defaults, &invocation->given, &invocation->work,
                      &about_setting) ||
           fail(error, "--%s", about_setting.message);
}

static const char *quote_command(const struct command *command, int count, char *const *words)
{
    char *line = NULL;
    FILE *file = or_exit(open_memstream(&line, &(size_t){0}));
    fprintf(file, "hitmask %s", command->name);
    for (int k = 0; k < count; k++)
        fprintf(file, " %s", shell_word(words[k]));
    fclose(file);
    return intern_latest(scratch_adopt(or_exit(line)));
}

bool invocation_parse(struct invocation *invocation, const struct command *command, int count,
                      char *const *words, struct error *error)
{
    *invocation = (struct invocation){.command_line = quote_command(command, count, words),
                                      .defaults = grid_of(command->defaults)};
    struct parser parser = {invocation, command, command_options(command), words,
                            .end = words + count};
    return take_words(&parser, error) && check_arguments(&invocation->arguments, command, error) &&
           check_settings(invocation, error);
}
