/* What a load tells its caller beside the map: an error, warnings, its rule and the files read. */
#include "maps/reader.h"

const char *reader_spell(const struct reader *reader, const char *option, const char *value,
                         char text[OPTION_ROOM])
{
    if (reader->options->spell)
        reader->options->spell(option, value, text, OPTION_ROOM);
    else
        snprintf(text, OPTION_ROOM, "%s%s%s", option, value ? "=" : "", value ? value : "");
    return text;
}

/* The result is a format too, so each '%' in a spelling is doubled. */
static void expand(const struct reader *reader, const char *format, char *text, size_t size)
{
    char *end = text + size - 1;
    for (struct span rest = span_of(format); rest.length > 0;) {
        struct span plain = span_cut(&rest, '{'), mark = span_cut(&rest, '}');
        if (plain.length + 2 * OPTION_ROOM > (size_t)(end - text))
            break;
        text = mempcpy(text, plain.start, plain.length);
        if (mark.length == 0)
            continue;
        char option[OPTION_ROOM / 4];
        snprintf(option, sizeof option, "%.*s", (int)mark.length, mark.start);
        char *value = strchr(option, ' ');
        if (value)
            *value++ = '\0';
        for (const char *c = SPELLED(reader, option, value); *c; c++)
            text = *c == '%' ? mempcpy(text, "%%", 2) : mempcpy(text, c, 1);
    }
    *text = '\0';
}

/* The formats are our own, and the compiler has checked them before they are expanded. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

void reader_word(const struct reader *reader, struct error *message, const char *format, ...)
{
    char expanded[2 * sizeof message->message];
    expand(reader, format, expanded, sizeof expanded);
    va_list arguments;
    va_start(arguments, format);
    error_set_list(message, expanded, arguments);
    va_end(arguments);
}

static void add_once(struct reader *reader, hm_map_texts *texts, const char *text)
{
    FOR_EACH (item, texts)
        if (strcmp(*item, text) == 0)
            return;
    char *copy = strdup(text);
    if (!copy || !LIST_ADD(texts, copy)) {
        free(copy);
        reader->out_of_memory = true;
    }
}

void reader_add_warning(struct reader *reader, size_t line)
{
    error_place(&reader->warning, reader->input ? reader->input->name : reader->name, line);
    if (reader->map->warnings.count < HM_MAP_MAX_WARNINGS)
        add_once(reader, &reader->map->warnings, reader->warning.message);
}

void reader_note_file(struct reader *reader, const char *path)
{
    add_once(reader, &reader->map->files, path);
}
