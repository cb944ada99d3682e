#include <math.h>
#include <stdlib.h>
#include <unistd.h>
#include <yaml.h>

#include "maps/pictures/ros.h"
#include "maps/text/number.h"

enum { MAX_YAML_MIB = 1 };

/* Reads events, so that no alias is ever expanded. */
struct ros_parser {
    struct reader *reader;
    struct ros_yaml yaml;
    yaml_parser_t events;
    yaml_event_t event;
    int depth;
    const char *key; /* the one whose value is being read */
};

static void advance(struct ros_parser *parser)
{
    struct reader *reader = parser->reader;
    yaml_event_delete(&parser->event);
    if (!yaml_parser_parse(&parser->events, &parser->event)) {
        const char *problem = parser->events.problem;
        bool has_line = parser->events.error != YAML_READER_ERROR;
        reader->input->line = has_line ? parser->events.problem_mark.line + 1 : 0;
        reader_fail(reader, "not valid YAML: %s", problem ? problem : "out of memory");
    }
    reader->input->line = parser->event.start_mark.line + 1;
    yaml_event_type_t type = parser->event.type;
    if (type == YAML_ALIAS_EVENT)
        reader_fail(reader, "YAML aliases are not supported; write the value out");
    parser->depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
    parser->depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
    reader_require(reader, check_nesting(parser->depth, &reader->error));
}

/* The event's text; empty for a list or a mapping. */
static struct span scalar(const struct ros_parser *parser)
{
    const yaml_event_t *event = &parser->event;
    if (event->type != YAML_SCALAR_EVENT)
        return span_of("");
    return span_trim(
        (struct span){(const char *)event->data.scalar.value, event->data.scalar.length});
}

static _Noreturn void refuse_value(const struct ros_parser *parser, const char *wanted)
{
    struct span text = scalar(parser);
    if (text.length == 0)
        reader_fail(parser->reader, "%s must be %s", parser->key, wanted);
    reader_fail(parser->reader, "%s must be %s, not \"%.*s\"", parser->key, wanted,
                SPAN_SHOWN(text));
}

static bool is_finite_number(const struct ros_parser *parser, double *value)
{
    return number_parse(scalar(parser), '.', value) && isfinite(*value);
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

/* Mappers write the whole path, which goes stale when the two files are copied elsewhere. */
static void look_for_image(struct ros_yaml *yaml, const char *yaml_path, struct span name)
{
    char other[PATH_MAX] = "";
    const char *home = getenv("HOME");
    if (span_starts(name, "~/") && home && *home == '/')
        snprintf(other, sizeof other, "%s%.*s", home, (int)name.length - 1, name.start + 1);
    if (!exists(other)) {
        size_t folder = name.length;
        while (folder > 0 && !is_one_of(name.start[folder - 1], "/\\"))
            folder--;
        if (!linked_path(yaml_path, span_after(name, folder), other, &(struct error){""}) ||
            !exists(other))
            return;
        yaml->image_has_moved = true;
    }
    memcpy(yaml->image, other, sizeof other);
}

static void read_image(struct ros_parser *parser)
{
    struct span name = scalar(parser);
    const struct input *input = parser->reader->input;
    struct ros_yaml *yaml = &parser->yaml;
    if (name.length == 0 || memchr(name.start, '\0', name.length))
        refuse_value(parser, "the name of a picture");
    reader_require(parser->reader,
                   linked_path(input->name, name, yaml->image, &parser->reader->error));
    if (!exists(yaml->image))
        look_for_image(yaml, input->name, name);
    yaml->image_line = input->line;
}

static void read_resolution(struct ros_parser *parser)
{
    double *resolution = &parser->yaml.resolution;
    if (!is_finite_number(parser, resolution) || *resolution <= 0 || !isnormal(*resolution))
        refuse_value(parser, "a number of metres above 0");
}

static void read_origin(struct ros_parser *parser)
{
    static const char wanted[] = "a list of three finite numbers, [x, y, yaw]";
    if (parser->event.type != YAML_SEQUENCE_START_EVENT)
        refuse_value(parser, wanted);
    for (size_t i = 0; i < 3; i++) {
        advance(parser);
        if (!is_finite_number(parser, &parser->yaml.origin[i]))
            refuse_value(parser, wanted);
    }
    advance(parser);
    if (parser->event.type != YAML_SEQUENCE_END_EVENT)
        reader_fail(parser->reader, "origin must be %s", wanted);
}

static void read_threshold(struct ros_parser *parser)
{
    bool is_free = strcmp(parser->key, "free_thresh") == 0;
    double *value = is_free ? &parser->yaml.free_threshold : &parser->yaml.occupied_threshold;
    if (!is_finite_number(parser, value) || *value < 0 || *value > 1)
        refuse_value(parser, "a number from 0 to 1");
}

/* The place of the value among `words`, one of which it must be. */
static size_t read_choice(const struct ros_parser *parser, const char *const *words, size_t count,
                          const char *wanted)
{
    for (size_t i = 0; i < count; i++)
        if (span_is(scalar(parser), words[i]))
            return i;
    refuse_value(parser, wanted);
}

static void read_negate(struct ros_parser *parser)
{
    static const char *const no_and_yes[] = {"false", "true", "no", "yes", "off", "on", "n", "y"};
    double number;
    if (is_finite_number(parser, &number))
        parser->yaml.negate = number != 0;
    else
        parser->yaml.negate =
            read_choice(parser, no_and_yes, COUNT_OF(no_and_yes), "0, 1, true or false") % 2;
}

static void read_mode(struct ros_parser *parser)
{
    static const char *const names[] = {"trinary", "scale", "raw"};
    parser->yaml.mode =
        (enum ros_mode)read_choice(parser, names, COUNT_OF(names), "trinary, scale or raw");
}

static const struct {
    const char *name;
    void (*read)(struct ros_parser *parser);
    bool required;
} keys[] = {
    {"image", read_image, true},
    {"resolution", read_resolution, true},
    {"origin", read_origin, true},
    {"occupied_thresh", read_threshold, true},
    {"free_thresh", read_threshold, true},
    {"negate", read_negate, false},
    {"mode", read_mode, false},
};

/* Moves to the last event of the node that the parser is at. */
static void skip_node(struct ros_parser *parser)
{
    while (parser->depth > 1)
        advance(parser);
}

static void read_entry(struct ros_parser *parser, bool *seen)
{
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        if (!span_is(scalar(parser), keys[key].name))
            continue;
        if (seen[key])
            reader_fail(parser->reader, "%s is given twice", keys[key].name);
        seen[key] = true;
        parser->key = keys[key].name;
        advance(parser);
        keys[key].read(parser);
        return;
    }
    skip_node(parser);
    advance(parser);
    skip_node(parser);
}

static void read_document(struct ros_parser *parser)
{
    struct reader *reader = parser->reader;
    bool seen[COUNT_OF(keys)] = {false};
    do {
        advance(parser);
    } while (parser->event.type == YAML_STREAM_START_EVENT ||
             parser->event.type == YAML_DOCUMENT_START_EVENT);
    if (parser->event.type != YAML_MAPPING_START_EVENT)
        reader_fail(reader, "a ROS map must be lines of \"key: value\"");
    for (advance(parser); parser->depth > 0; advance(parser))
        read_entry(parser, seen);
    reader->input->line = 0;
    for (size_t key = 0; key < COUNT_OF(keys); key++)
        if (keys[key].required && !seen[key])
            reader_fail(reader, "the ROS map has no %s", keys[key].name);
    if (parser->yaml.free_threshold > parser->yaml.occupied_threshold)
        reader_fail(reader, "free_thresh is above occupied_thresh; are they swapped?");
}

/* Text from a web page may have no-break spaces, which YAML takes for letters. One that is inside a
 * word stays, since it may be part of a file's name. Returns the copy's length. */
static size_t copy_with_plain_spaces(struct span text, char *copy)
{
    size_t length = 0;
    for (; text.length > 0; text = span_after(text, 1)) {
        copy[length++] = text.start[0];
        if (!span_starts(text, "\xc2\xa0"))
            continue;
        bool after_word = length > 1 && !is_one_of(copy[length - 2], " \n:,[{-");
        if (!after_word || text.length == 2 || is_one_of(text.start[2], " \n:#")) {
            copy[length - 1] = ' ';
            text = span_after(text, 1);
        }
    }
    return length;
}

static void close_parser(void *context)
{
    struct ros_parser *parser = context;
    yaml_event_delete(&parser->event);
    yaml_parser_delete(&parser->events);
}

struct ros_yaml ros_yaml_read(struct reader *reader)
{
    struct span text = input_peek(reader->input, (MAX_YAML_MIB << 20) + 1);
    if (text.length > MAX_YAML_MIB << 20)
        reader_fail(reader, "the YAML is over the limit of %d MiB", MAX_YAML_MIB);
    char *copy = reader_memory(reader, text.length + 1);
    struct ros_parser *parser = reader_memory(reader, sizeof *parser);
    parser->reader = reader;
    reader_need_memory(reader, yaml_parser_initialize(&parser->events));
    reader_own(reader, parser, close_parser);
    yaml_parser_set_input_string(&parser->events, (const unsigned char *)copy,
                                 copy_with_plain_spaces(text, copy));
    read_document(parser);
    return parser->yaml;
}
