#include "maps/format.h"

#include "maps/grids/grid.h"
#include "maps/pictures/picture.h"
#include "maps/text/cells.h"
#include "maps/text/signature.h"

static const struct map_format png = {"PNG", read_picture, USES_SOLID, decode_png};
static const struct map_format netpbm = {"Netpbm", read_picture, USES_SOLID, decode_netpbm};
static const struct map_format bmp = {"BMP", read_picture, USES_SOLID, decode_bmp};
static const struct map_format jpeg = {"JPEG", read_picture, USES_SOLID, decode_jpeg};
static const struct map_format npy = {"NumPy array", read_npy, USES_FREE, NULL};
static const struct map_format moving_ai = {"Moving AI", read_moving_ai, USES_WALLS, NULL};
static const struct map_format grid_lines = {"text grid", read_grid_lines, USES_FREE, NULL};
static const struct map_format grid_array = {"text grid", read_grid_array, USES_FREE, NULL};
static const struct map_format drawing = {"typed level", read_drawing, USES_WALLS, NULL};
static const struct map_format ros = {"ROS map YAML", read_ros, USES_UNKNOWN, NULL};
static const struct map_format tiled_tmx = {"Tiled TMX", read_tiled_tmx, USES_LAYER, NULL};
static const struct map_format tiled_json = {"Tiled JSON", read_json_map, USES_LAYER, NULL};
const struct map_format ldtk_format = {"LDtk", read_json_map, USES_LAYER | USES_LEVEL | USES_FREE,
                                       NULL};

static bool is_netpbm(struct span head, const char *kinds)
{
    return head.length > 2 && head.start[0] == 'P' && is_one_of(head.start[1], kinds) &&
           (is_space(head.start[2]) || head.start[2] == '#');
}

static struct span first_line(struct span text)
{
    struct span line = span_cut(&text, '\n');
    while (line_is_blank(line) && text.length > 0)
        line = span_cut(&text, '\n');
    return span_trim(line);
}

/* Whether the text has `key` as YAML or JSON writes one, and not in a comment. */
static bool has_key(struct span text, const char *key)
{
    while (text.length > 0) {
        struct span line = span_cut(&text, '\n');
        line = span_cut(&line, '#');
        while (line.length > 0) {
            struct span item = span_trim(span_cut(&line, ','));
            while (item.length > 0 && is_one_of(item.start[0], "{\"' "))
                item = span_after(item, 1);
            if (!span_starts(item, key))
                continue;
            item = span_after(item, strlen(key));
            while (item.length > 0 && is_one_of(item.start[0], "\"' \t"))
                item = span_after(item, 1);
            if (span_starts(item, ":"))
                return true;
        }
    }
    return false;
}

/* Two keys, since a grid's title may well say "Resolution: 5 cm". */
static bool is_ros(struct span text)
{
    static const char *const keys[] = {"image",  "resolution",      "origin",
                                       "negate", "occupied_thresh", "free_thresh"};
    int found = 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        found += has_key(text, keys[i]);
    if (span_starts(span_trim(text), "{"))
        return found >= 2 && !has_key(text, "layers") && !has_key(text, "tilesets");
    return found >= 2 || (found == 1 && span_starts(first_line(text), "image"));
}

static bool is_moving_ai(struct span text)
{
    struct span line = first_line(text);
    if (!span_starts(line, "type") && !span_starts(line, "height") && !span_starts(line, "width"))
        return false;
    if (span_has(line, "octile"))
        return true;
    while (text.length > 0)
        if (span_is(span_trim(span_cut(&text, '\n')), "map"))
            return true;
    return false;
}

/* Two cells name a position, bare or with a unit, as "x", "Y1", "x_m", "pos_x" or "x (px)" do. */
static bool is_query_header(struct span line)
{
    static const char *const names[] = {"x", "y", "x1", "y1", "tx", "ty"};
    line = span_after(line, span_starts(line, "#"));
    for (const char *separator = CELL_SEPARATORS; *separator != ' '; separator++) {
        struct cell_splitter cells = cells_of(line, *separator);
        unsigned found = 0;
        for (struct span cell; cells_next(&cells, &cell);) {
            cell = span_after(cell, span_starts(cell, "pos_") ? 4 : 0);
            for (const char *mark = "([_"; *mark; mark++)
                cell = span_trim(span_cut(&(struct span){cell.start, cell.length}, *mark));
            for (size_t i = 0; i < COUNT_OF(names); i++)
                found |= (unsigned)span_is(cell, names[i]) << i;
        }
        if (found & (found - 1))
            return true;
    }
    return false;
}

/* Why text that is in no other format cannot be a grid either; NULL if it may be one. */
static const char *why_no_grid(struct span text)
{
    struct span line = first_line(text);
    if (span_trim(text).length == 0 && text.length < INPUT_BLOCK)
        return "the file is empty";
    if (memchr(text.start, '\0', text.length < 1024 ? text.length : 1024))
        return "this is a binary file in no format that hitmask reads; save a picture as PNG, or "
               "text as UTF-8";
    if (span_starts(line, "version 1") && span_has(text, ".map"))
        return "this is a Moving AI scenario, not a map; give the .map file that it names";
    if (is_query_header(line))
        return "this is a table of queries, not a map";
    return NULL;
}

/* With `walls`, a bracket at the start may be a wall, so XML and JSON must show more than that. */
static bool is_typed_level(struct span text)
{
    return !span_has(text, "<map") && !span_has(text, "\"layers\"") &&
           !span_has(text, "\"layerInstances\"") && !is_moving_ai(text) && !is_ros(text);
}

static const struct map_format *identify_text(struct reader *reader, struct span text,
                                              bool has_walls)
{
    struct span start = span_trim(text);
    if (is_netpbm(start, "123") && !(has_walls && span_has(first_line(text), "#")))
        return &netpbm;
    if (has_walls && is_typed_level(text) && !why_no_grid(text))
        return &drawing;
    if (span_starts(start, "<"))
        return &tiled_tmx;
    if (is_moving_ai(text))
        return &moving_ai;
    if (is_ros(text))
        return &ros;
    if (grid_array_start(text))
        return &grid_array;
    if (span_starts(start, "{") && span_has(text, "\"GMRoom\"")) /* not even valid JSON */
        reader_fail(reader, "this is a GameMaker room, which hitmask does not read; " LEVEL_REMEDY);
    if (span_starts(start, "{"))
        return &tiled_json;
    if (span_starts(start, "//") && has_key(text, "layers"))
        return &tiled_json; /* which will name the comment */
    const char *why = why_no_grid(text);
    if (why)
        reader_fail(reader, "%s", why);
    return is_drawing(text) ? &drawing : &grid_lines;
}

/* Our own readers pass over the Markdown fences round pasted text, but the libraries do not. */
static const struct map_format *identify_fenced(struct reader *reader, struct span text,
                                                bool has_walls)
{
    span_cut(&text, '\n');
    const struct map_format *format = identify_text(reader, text, has_walls);
    if (format != &moving_ai && format != &grid_lines && format != &grid_array &&
        format != &drawing)
        reader_fail(reader, "this is %s inside a Markdown fence; delete the lines of ```",
                    format == &tiled_json ? "JSON" : format->name);
    return format;
}

const struct map_format *format_identify(struct reader *reader, bool has_walls)
{
    struct span head = input_peek(reader->input, 512);
    if (span_starts(head, PNG_SIGNATURE))
        return &png;
    if (is_netpbm(head, "456"))
        return &netpbm;
    if (span_starts(head, JPEG_SIGNATURE))
        return &jpeg;
    if (has_bmp_signature(head))
        return &bmp;
    if (span_starts(head, NUMPY_SIGNATURE))
        return &npy;
    struct signature signature = signature_of(head);
    if (signature.what)
        reader_fail(reader, "this is %s, which hitmask does not read; %s", signature.what,
                    signature.remedy);
    input_begin_text(reader->input);
    /* A fixed length, so that a file and a pipe are told alike. */
    head = input_peek(reader->input, INPUT_BLOCK);
    head.length = head.length < INPUT_BLOCK ? head.length : INPUT_BLOCK;
    return span_starts(head, "```") ? identify_fenced(reader, head, has_walls)
                                    : identify_text(reader, head, has_walls);
}
