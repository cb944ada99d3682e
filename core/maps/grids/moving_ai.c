/* The maps of the Moving AI pathfinding benchmarks. */
#include "maps/reader.h"
#include "maps/text/cells.h"
#include "maps/text/number.h"

/* What the format's letters mean. 'E' is an emitter in the League of Robot Runners' maps. */
#define SOLID_LETTERS "@OTW"
#define FREE_LETTERS ".GSE"

enum { UNKNOWN_LETTER = 2 };

static void read_header(struct reader *reader)
{
    long long width = -1, height = -1;
    struct span line;
    while (input_line(reader->input, &line)) {
        struct cell_splitter words = cells_of(line, ' ');
        struct span key;
        if (line_is_blank(line) || !cells_next(&words, &key))
            continue;
        if (span_is(key, "type") && span_is(span_trim(words.rest), "octile-corner"))
            reader_fail(reader, "this Moving AI map is of the type octile-corner, which "
                                "hitmask does not read; it reads the type octile");
        if (span_is(key, "type"))
            continue;
        if (span_is(key, "map")) {
            if (width < 0 || height < 0)
                reader_fail(reader, "the header has no %s", width < 0 ? "width" : "height");
            reader_allocate(reader, width, height);
            return;
        }
        if (!span_is(key, "width") && !span_is(key, "height"))
            reader_fail(reader, "\"%.*s\" stands where type, height, width or map belongs",
                        SPAN_SHOWN(key));
        struct span value = span_trim(words.rest);
        if (!number_parse_whole(value, span_is(key, "width") ? &width : &height))
            reader_fail(reader, "the %.*s \"%.*s\" is not a whole number", SPAN_SHOWN(key),
                        SPAN_SHOWN(value));
    }
    reader_fail(reader, "the file is cut off before the line \"map\"");
}

static void read_row(struct reader *reader, const uint8_t *meanings, struct span line, int32_t y)
{
    const hm_map *map = reader->map;
    size_t width = (size_t)map->width;
    if (y == map->height)
        reader_fail(reader, "there are more rows than the height of %d", map->height);
    /* A space is a cell like any other, unless the row is too long with it. */
    while (line.length > width && is_space(line.start[line.length - 1]))
        line.length--;
    if (line.length > width)
        line = span_trim(line);
    if (line.length != width)
        reader_fail(reader, "the row has %zu cells, but the width is %zu", line.length, width);
    uint8_t *row = map_row(map, y);
    for (size_t x = 0; x < width; x++)
        row[x] = meanings[(uint8_t)line.start[x]];
    const uint8_t *unknown = memchr(row, UNKNOWN_LETTER, width);
    if (!unknown)
        return;
    struct span letter = span_first_character(span_after(line, (size_t)(unknown - row)));
    reader_fail(reader,
                "cell %td: \"%.*s\" is neither solid (" SOLID_LETTERS ") nor free (" FREE_LETTERS
                ") in this format; name all the solid characters with {walls}",
                unknown - row + 1, SPAN_SHOWN(letter));
}

void read_moving_ai(struct reader *reader)
{
    read_header(reader);
    const char *given = reader->options->walls, *walls = given ? given : SOLID_LETTERS;
    uint8_t meanings[256];
    for (int c = 0; c < 256; c++)
        meanings[c] = is_one_of(c, walls)                   ? 1
                      : given || is_one_of(c, FREE_LETTERS) ? 0
                                                            : UNKNOWN_LETTER;
    int32_t y = 0;
    for (struct span line; input_line(reader->input, &line);)
        if (span_trim(line).length > 0 && !span_is(line, "```"))
            read_row(reader, meanings, line, y++);
    if (y < reader->map->height)
        reader_fail(reader, "the file is cut off after %d of its %d rows", y, reader->map->height);
    reader_rule(reader, "any of the characters \"%.*s\"", SPAN_SHOWN(span_of(walls)));
    reader->has_advised = true; /* the letters leave no doubt of what is solid */
}
