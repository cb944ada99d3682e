/* Completion for bash. */
#include <string.h>

#include "cli/manual.h"
#include "hitmask_maps.h"
#include "model/suite.h"

/* The names that a file option takes beside those of files. */
static void write_built_in_names(FILE *file, const struct field *field)
{
    for (size_t k = 0; !strcmp(field->value_name, "MAP") && hm_map_built_in_name(k); k++)
        fprintf(file, " %s", hm_map_built_in_name(k));
    for (size_t k = 0; !strcmp(field->value_name, "SUITE") && built_in_suites[k].name; k++)
        fprintf(file, " %s", built_in_suites[k].name);
}

static void write_option(FILE *file, const struct field *field)
{
    const char *choices = field_choices(field, " ");
    bool files = field->type == FIELD_PATH || field->type == FIELD_PATHS;
    fprintf(file, "        --%s) words='%s", field->name, choices ? choices : "");
    if (files)
        write_built_in_names(file, field);
    fprintf(file, "'%s ;;\n", files ? " files=1" : "");
}

static void write_command(FILE *file, const struct command *command)
{
    struct command_options options = command_options(command);
    fprintf(file, "    %s)\n        case $previous in\n", command->name);
    FOR_EACH (option, &options)
        if (option->field->type != FIELD_FLAG)
            write_option(file, option->field);
    fputs("        *) words='--help", file);
    FOR_EACH (option, &options)
        fprintf(file, " --%s", option->field->name);
    for (size_t k = 0; command_takes_kinds(command) && k < kind_count; k++)
        if (kind_find(kinds[k]->name, NULL) == kinds[k])
            fprintf(file, " %s", kinds[k]->name);
    bool files = command->arguments && strstr(command->arguments, ".json");
    files |= command->arguments && strstr(command->arguments, "FILE");
    fprintf(file, "'%s ;;\n        esac\n        ;;\n", files ? " files=1" : "");
}

void write_bash_completion(FILE *file)
{
    fputs("# shellcheck shell=bash\n"
          "_hitmask() {\n"
          "    local current=$2 previous=$3 words='' files='' command=${COMP_WORDS[1]}\n"
          "    ((COMP_CWORD > 1)) || command=none\n"
          "    case $command in\n"
          "    none) words='--help --version",
          file);
    for (size_t k = 0; commands[k]; k++)
        fprintf(file, " %s", commands[k]->name);
    fputs("' ;;\n", file);
    for (size_t k = 0; commands[k]; k++)
        write_command(file, commands[k]);
    fputs("    esac\n"
          "    mapfile -t COMPREPLY < <(\n"
          "        compgen -W \"$words\" -- \"$current\"\n"
          "        [[ -z $files ]] || compgen -f -- \"$current\"\n"
          "    )\n"
          "}\n"
          "complete -o filenames -F _hitmask hitmask\n",
          file);
}
