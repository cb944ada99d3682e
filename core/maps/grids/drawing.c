/* Levels that are typed as one character a cell, where spaces are cells and lines may be short. */
#include <stdlib.h>

#include "maps/grids/grid.h"
#include "maps/text/cells.h"

/* A row is kept as it was typed, since a later one may be longer. */
struct drawing {
    struct reader *reader;
    const char *walls;
    bool has_wide_walls; /* some are not ASCII */
    bool only_symbols;   /* '#', '.' and spaces, as when no `walls` is given */
    struct {
        struct typed_row {
            uint8_t *cells;
            size_t length;
        } * items;
        size_t count;
    } rows;
    size_t width, inked_width; /* with and without the spaces at the ends of lines */
    size_t empty_lines;        /* since the last row */
};

static bool is_wall(const struct drawing *drawing, struct span character)
{
    if (character.length == 1)
        return is_one_of((unsigned char)character.start[0], drawing->walls);
    return memmem(drawing->walls, strlen(drawing->walls), character.start, character.length);
}

static bool add_row(struct drawing *drawing, struct span line)
{
    struct reader *reader = drawing->reader;
    uint8_t cells[HM_MAX_SIDE];
    size_t length = 0, inked = 0;
    for (struct span character; line.length > 0; line = span_after(line, character.length)) {
        character = span_first_character(line);
        if (length == HM_MAX_SIDE)
            return fail(reader->error, "the row is over the limit of %d cells", HM_MAX_SIDE);
        if (drawing->only_symbols && !is_one_of(character.start[0], "#. "))
            return reader_fail(reader, "cell %zu: \"%.*s\" is not '#', '.' or a space" WALLS_HINT,
                               length + 1, SPAN_SHOWN(character));
        if (drawing->has_wide_walls && span_is(character, REPLACEMENT_CHARACTER))
            return fail(reader->error, "cell %zu is not UTF-8; save the file as UTF-8", length + 1);
        if (character.start[0] == '\t' && !is_wall(drawing, character))
            reader_warn(reader, "a tab is read as one free cell");
        cells[length++] = is_wall(drawing, character);
        inked = cells[length - 1] || !is_space(character.start[0]) ? length : inked;
    }
    drawing->inked_width = inked > drawing->inked_width ? inked : drawing->inked_width;
    drawing->width = length > drawing->width ? length : drawing->width;
    if (!reader_check_size(reader, (long long)drawing->width, (long long)drawing->rows.count + 1))
        return false;
    struct typed_row row = {malloc(length + 1), length};
    if (!row.cells || !LIST_ADD(&drawing->rows, row)) {
        free(row.cells);
        return fail_memory(reader->error);
    }
    memcpy(row.cells, cells, length);
    return true;
}

/* A row of a level may start as a comment does and spell a word, but then it ends in a wall. */
static bool is_comment(const struct drawing *drawing, struct span line)
{
    line = span_trim(line);
    return is_grid_comment(line) && !(is_wall(drawing, span_first_character(line)) &&
                                      is_wall(drawing, span_after(line, line.length - 1)));
}

/* A title has no mark to tell it by, so it is read as a row, aloud. */
static void warn_of_words(const struct drawing *drawing, struct span line)
{
    struct reader *reader = drawing->reader;
    if (has_word(line) && is_letter(line.start[0]) && !is_wall(drawing, span_first_character(line)))
        reader_warn_at(reader, reader->input->line,
                       "\"%.*s\" is read as a row of the map; if it is a title, put // before it",
                       SPAN_SHOWN(line));
}

static bool take_line(struct drawing *drawing, struct span line)
{
    struct reader *reader = drawing->reader;
    if (line.length == 0 || span_starts(line, "```")) {
        drawing->empty_lines += drawing->rows.count > 0;
        return true;
    }
    if (is_comment(drawing, line)) {
        skip_grid_comment(reader, line, drawing->rows.count > 0);
        return true;
    }
    if (!check_no_comment_between(reader))
        return false;
    if (drawing->empty_lines > 0 || span_trim(line).length == 0)
        reader_warn(reader, "a blank line is read as a row of free cells");
    if (drawing->rows.count == 0 || drawing->empty_lines > 0)
        warn_of_words(drawing, line);
    for (; drawing->empty_lines > 0; drawing->empty_lines--)
        if (!add_row(drawing, span_of("")))
            return false;
    return add_row(drawing, line);
}

static bool read_rows(struct drawing *drawing)
{
    struct reader *reader = drawing->reader;
    for (struct span line; input_line(reader->input, &line);)
        if (!take_line(drawing, line))
            return false;
    if (drawing->rows.count == 0)
        return fail(reader->error, "the grid has no rows");
    if (!reader_allocate(reader, (long long)drawing->width, (long long)drawing->rows.count))
        return false;
    if (drawing->inked_width < drawing->width)
        reader_warn(reader,
                    "spaces at the ends of lines make the map %zu cells wide, in place of %zu",
                    drawing->width, drawing->inked_width);
    for (int32_t y = 0; y < reader->map->height; y++)
        memcpy(map_row(reader->map, y), drawing->rows.items[y].cells,
               drawing->rows.items[y].length);
    return true;
}

bool read_drawing(struct reader *reader)
{
    const char *walls = reader->options->walls;
    struct drawing drawing = {
        .reader = reader, .walls = walls ? walls : "#", .only_symbols = !walls};
    for (const char *c = drawing.walls; *c; c++)
        drawing.has_wide_walls |= (unsigned char)*c >= 0x80;
    bool done = read_rows(&drawing);
    for (size_t y = 0; y < drawing.rows.count; y++)
        free(drawing.rows.items[y].cells);
    free(drawing.rows.items);
    reader_rule(reader, "any of the characters \"%.*s\"", SPAN_SHOWN(span_of(drawing.walls)));
    reader_advise(reader, "{walls} with the characters that are solid");
    return done;
}

/* What the lines of a file show about its spaces. */
struct spacing {
    size_t rows;
    size_t indent, length, cells; /* of the first row */
    bool touching;                /* two symbols have no space between them */
    bool inner_space, wide_space; /* one space, or several, between symbols */
    bool uneven_indent, uneven_length, uneven_cells;
};

static void note_spacing(struct spacing *spacing, struct span line)
{
    struct span symbols = span_trim(line);
    size_t indent = (size_t)(symbols.start - line.start), cells = 0;
    for (size_t i = 0; i < symbols.length; i++) {
        bool space = symbols.start[i] == ' ', after_space = i > 0 && symbols.start[i - 1] == ' ';
        cells += !space;
        spacing->touching |= i > 0 && !space && !after_space;
        spacing->inner_space |= space;
        spacing->wide_space |= space && after_space;
    }
    if (spacing->rows++ == 0) {
        spacing->indent = indent;
        spacing->length = line.length;
        spacing->cells = cells;
    }
    spacing->uneven_indent |= indent != spacing->indent;
    spacing->uneven_length |= line.length != spacing->length;
    spacing->uneven_cells |= cells != spacing->cells;
}

bool is_drawing(struct span text)
{
    struct spacing spacing = {0};
    bool is_whole = text.length < INPUT_BLOCK;
    while (text.length > 0) {
        struct span line = span_cut(&text, '\n');
        if (line_is_blank(line) || is_grid_comment(line) || (text.length == 0 && !is_whole))
            continue;
        for (size_t i = 0; i < line.length; i++)
            if (!is_one_of(line.start[i], "#. "))
                return false;
        note_spacing(&spacing, line);
    }
    if (!spacing.touching)
        return spacing.wide_space && spacing.uneven_cells;
    return spacing.inner_space || spacing.uneven_indent ||
           (spacing.uneven_cells && !spacing.uneven_length);
}
