/* Levels that are typed as one character a cell, where spaces are cells and lines may be short. */
#include "maps/grids/grid.h"
#include "maps/text/cells.h"

/* A row is kept as it was typed, since a later one may be longer. */
struct drawing {
    struct reader *reader;
    const char *walls;
    bool has_wide_walls; /* some are not ASCII */
    struct {
        struct typed_row {
            uint8_t *cells;
            size_t length, inked; /* with and without the spaces at its end */
            size_t line;
            bool is_wordy; /* it may be a title */
        } * items;
        size_t count;
    } rows;
    size_t inked_width;
    size_t empty_lines; /* since the last row */
    bool is_indented;   /* some row starts with a space */
};

static bool is_wall(const struct drawing *drawing, struct span character)
{
    if (character.length == 1)
        return is_one_of((unsigned char)character.start[0], drawing->walls);
    return memmem(drawing->walls, strlen(drawing->walls), character.start, character.length);
}

static bool starts_with_letter(const struct drawing *drawing, struct span line)
{
    return line.length > 0 && is_letter(line.start[0]) &&
           !is_wall(drawing, span_first_character(line));
}

/* Whether a run of letters has three different ones, and a vowel. */
static bool has_long_word(struct span line)
{
    uint64_t letters = 0;
    bool has_vowel = false;
    for (size_t i = 0; i < line.length; i++) {
        char c = line.start[i];
        letters = is_letter(c) ? letters | (uint64_t)1 << (c - 'A') : 0;
        has_vowel = letters && (has_vowel || is_one_of(c, "aeiouyAEIOUY"));
        if (has_vowel && __builtin_popcountll(letters) >= 3)
            return true;
    }
    return false;
}

/* Rows are full of runs, such as "  ", ".." and "ggg", and prose has none. */
static bool has_run(struct span line)
{
    const char *c = line.start;
    for (size_t i = 1; i < line.length; i++)
        if (c[i] == c[i - 1] &&
            (is_one_of(c[i], " .") || (is_letter(c[i]) && i > 1 && c[i] == c[i - 2])))
            return true;
    return false;
}

/* Such as "Cellar" or "LEVEL 1": it has no wall, and starts with a capital and small letters or has
 * several words. */
static bool is_prose(const struct drawing *drawing, struct span line)
{
    if (!starts_with_letter(drawing, line) || !has_long_word(line) || has_run(line))
        return false;
    for (struct span rest = line; rest.length > 0; rest = span_after(rest, 1))
        if (is_wall(drawing, span_first_character(rest)))
            return false;
    return span_has(span_trim(line), " ") || (line.start[0] <= 'Z' && has_word(line));
}

/* Such as "Level #1", "cellar", or prose that is indented. */
static bool is_wordy(const struct drawing *drawing, struct span line)
{
    return (starts_with_letter(drawing, line) && has_word(line) && has_long_word(line)) ||
           is_prose(drawing, span_trim(line));
}

static void add_row(struct drawing *drawing, struct span line, size_t number)
{
    struct reader *reader = drawing->reader;
    uint8_t cells[HM_MAX_SIDE];
    struct typed_row row = {.line = number, .is_wordy = is_wordy(drawing, line)};
    drawing->is_indented |= span_starts(line, " ") && span_trim(line).length > 0;
    for (struct span character; line.length > 0; line = span_after(line, character.length)) {
        character = span_first_character(line);
        if (character.start[0] == '\t' && !is_wall(drawing, character)) {
            if (span_trim(line).length == 0)
                break;
            reader_fail(
                reader,
                "cell %zu is a tab, whose width is unknown; write one character for each cell",
                row.length + 1);
        }
        if (row.length == HM_MAX_SIDE)
            reader_fail(reader, "the row is over the limit of %d cells", HM_MAX_SIDE);
        if (!reader->options->walls && !is_one_of(character.start[0], "#. "))
            reader_fail(reader, "cell %zu: \"%.*s\" is not '#', '.' or a space" WALLS_HINT,
                        row.length + 1, SPAN_SHOWN(character));
        if (drawing->has_wide_walls && span_is(character, REPLACEMENT_CHARACTER))
            reader_fail(reader, "cell %zu is not UTF-8; save the file as UTF-8", row.length + 1);
        cells[row.length++] = is_wall(drawing, character);
        if (cells[row.length - 1] || span_trim(character).length > 0)
            row.inked = row.length;
    }
    drawing->inked_width = row.inked > drawing->inked_width ? row.inked : drawing->inked_width;
    size_t widest = row.length > drawing->inked_width ? row.length : drawing->inked_width;
    reader_check_size(reader, widest > 0 ? (long long)widest : 1,
                      (long long)drawing->rows.count + 1);
    row.cells = memcpy(reader_memory(reader, row.length + 1), cells, row.length);
    READER_ADD(reader, &drawing->rows, row);
}

/* As collections of Sokoban levels write a title. */
static bool is_quoted_title(struct span line)
{
    return line.length > 0 && is_one_of(line.start[0], "'\"") &&
           line.start[line.length - 1] == line.start[0] && has_long_word(line) && !has_run(line);
}

/* A row of a level may start as a comment does and spell a word, but then it ends in a wall. */
static bool is_comment(const struct drawing *drawing, struct span line)
{
    line = span_trim(line);
    return (is_grid_comment(line) || is_quoted_title(line)) &&
           !(is_wall(drawing, span_first_character(line)) &&
             is_wall(drawing, span_after(line, line.length - 1)));
}

static void refuse_title(struct reader *reader, size_t line)
{
    reader->input->line = line;
    reader_fail(reader, "this may be a title or a row; put // before a title, or write '.' "
                        "for each letter of a row");
}

/* Whether the level's first row comes next, and is as long as this line. */
static bool fits_first_row(const struct drawing *drawing, struct span *line, struct span *next)
{
    size_t offset = 0;
    return drawing->inked_width == 0 &&
           input_look_ahead(drawing->reader->input, line, &offset, next) &&
           next->length == line->length && !is_prose(drawing, *next) && !is_comment(drawing, *next);
}

static void take_line(struct drawing *drawing, struct span line)
{
    struct reader *reader = drawing->reader;
    size_t count = drawing->rows.count;
    bool continues = drawing->inked_width > 0 && drawing->empty_lines == 0 &&
                     line.length == drawing->rows.items[count - 1].length;
    if (line.length == 0 || span_starts(line, "```")) {
        drawing->empty_lines += count > 0;
        return;
    }
    struct span next;
    bool is_title = !continues && is_prose(drawing, line);
    if (is_title && fits_first_row(drawing, &line, &next)) {
        if (!has_long_word(next)) /* or else the level's cells are letters */
            refuse_title(reader, reader->input->line);
    } else if (is_title || is_comment(drawing, line)) {
        skip_grid_comment(reader, line, drawing->inked_width > 0);
        return;
    }
    if (span_trim(line).length > 0)
        check_no_comment_between(reader);
    for (; drawing->empty_lines > 0; drawing->empty_lines--)
        add_row(drawing, span_of(""), reader->input->line - drawing->empty_lines);
    add_row(drawing, line, reader->input->line);
}

/* Spaces that fill a line to the map's width are cells, and so make it a row. */
static bool is_blank(const struct drawing *drawing, const struct typed_row *row)
{
    return row->inked == 0 && row->length < drawing->inked_width;
}

/* Spaces at the ends of lines widen the map only as far as they pad uneven rows to one length. */
static size_t width_of(const struct drawing *drawing)
{
    size_t shortest = SIZE_MAX, longest = 0;
    bool is_uneven = false;
    FOR_EACH (row, &drawing->rows) {
        if (is_blank(drawing, row))
            continue;
        shortest = row->length < shortest ? row->length : shortest;
        longest = row->length > longest ? row->length : longest;
        is_uneven |= row->inked < drawing->inked_width;
    }
    size_t width = is_uneven && shortest > drawing->inked_width ? shortest : drawing->inked_width;
    if (width < longest)
        reader_warn(drawing->reader,
                    "spaces at the ends of lines are left out, so the map is %zu cells wide",
                    width);
    return width;
}

/* An editor trims a row of spaces to nothing. But where no row starts with a space, or every other
 * line is blank, such a line more likely parts two levels, or came with the pasting. */
static void check_blank_lines(const struct drawing *drawing, const struct typed_row *rows,
                              size_t count)
{
    struct reader *reader = drawing->reader;
    size_t blanks = 0, first_line = 0;
    for (size_t y = 0; y < count; y++)
        if (is_blank(drawing, &rows[y]) && blanks++ == 0)
            first_line = rows[y].line;
    if (blanks == 0)
        return;
    if (!drawing->is_indented || (blanks > 1 && 2 * blanks + 1 == count)) {
        reader->input->line = first_line;
        reader_fail(reader, "a blank line stands between rows; delete it, or if it is a row, "
                            "put a free character such as '.' in it");
    }
    reader_warn_at(reader, first_line, "a blank line is read as a row of free cells");
}

/* A first or last line with words is a row only if it is as long as the one next to it. */
static void check_no_title(struct reader *reader, const struct typed_row *first,
                           const struct typed_row *last)
{
    if (first->is_wordy && first->length != first[1].length)
        refuse_title(reader, first->line);
    if (last->is_wordy && last->length != last[-1].length)
        refuse_title(reader, last->line);
}

void read_drawing(struct reader *reader)
{
    const char *walls = reader->options->walls;
    struct drawing drawing = {.reader = reader, .walls = walls ? walls : "#"};
    for (const char *c = drawing.walls; *c; c++)
        drawing.has_wide_walls |= (unsigned char)*c >= 0x80;
    for (struct span line; input_line(reader->input, &line);)
        take_line(&drawing, line);
    if (drawing.inked_width == 0 || !drawing.rows.items)
        reader_fail(reader, "the grid has no rows");

    const struct typed_row *first = drawing.rows.items, *last = first + drawing.rows.count - 1;
    while (is_blank(&drawing, first))
        first++;
    while (is_blank(&drawing, last))
        last--;
    size_t height = (size_t)(last - first) + 1;
    if (height > 1)
        check_no_title(reader, first, last);
    check_blank_lines(&drawing, first, height);
    reader_allocate(reader, (long long)width_of(&drawing), (long long)height);
    for (int32_t y = 0; y < reader->map->height; y++)
        memcpy(map_row(reader->map, y), first[y].cells, first[y].inked);
    reader_rule(reader, "any of the characters \"%.*s\"", SPAN_SHOWN(span_of(drawing.walls)));
    reader_advise(reader, "{walls} with the characters that are solid");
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
