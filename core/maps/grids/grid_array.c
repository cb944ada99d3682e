/* Grids as JSON, Python, ActionScript or C writes them: [[0, 0, 0], [1, 1, 0]]. The whole map may
 * be on one line, so this reads by bytes. */
#include "maps/grids/grid.h"

#define OPENERS "[{"
#define CLOSERS "]}"

enum { MAX_CELL = 64 };

static bool starts_comment(struct span text)
{
    return span_starts(text, "//") || span_starts(text, "# ") || span_starts(text, "```");
}

static struct span skip_comments(struct span text)
{
    while (starts_comment(text = span_trim(text)))
        span_cut(&text, '\n');
    return text;
}

const char *grid_array_start(struct span text)
{
    text = skip_comments(text);
    if (text.length > 0 && is_letter(text.start[0])) {
        struct span rest = text, name = span_cut(&rest, '=');
        if (span_has(name, "\n"))
            return NULL;
        text = span_trim(rest);
    }
    if (text.length == 0 || !is_one_of(text.start[0], OPENERS))
        return NULL;
    /* Neither a JSON object, nor a title such as "[Level 1]". */
    struct span inside = skip_comments(span_after(text, 1));
    if (text.start[0] == '{')
        return span_starts(inside, "{") ? text.start : NULL;
    return inside.length > 0 && is_letter(inside.start[0]) ? NULL : text.start;
}

/* Passes white space and comments, and returns the next byte. */
static int next_token(struct input *input)
{
    for (bool in_comment = false;; input_skip(input, 1)) {
        int c = input_peek_byte(input);
        if (c == '/' || c == '#' || c == '`')
            in_comment |= starts_comment(input_peek(input, 3));
        if (c == EOF || (!in_comment && !is_space(c)))
            return c;
        if (c == '\n') {
            input->line++;
            in_comment = false;
        }
    }
}

static bool ends_cell(char c)
{
    return c == ',' || is_space(c) || c == ']' || c == '}' || c == '[' || c == '{' || c == '/';
}

static void read_cell(struct grid *grid)
{
    struct input *input = grid->reader->input;
    struct span text = input_peek(input, MAX_CELL), cell = {text.start, 1};
    while (cell.length < text.length && cell.length < MAX_CELL &&
           !ends_cell(text.start[cell.length]))
        cell.length++;
    if (cell.length == MAX_CELL)
        reader_fail(grid->reader, "\"%.*s\" is too long for a cell", SPAN_SHOWN(cell));
    input_skip(input, cell.length);
    if (cell.length > 2 && is_one_of(cell.start[0], "\"'") &&
        cell.start[cell.length - 1] == cell.start[0])
        cell = (struct span){cell.start + 1, cell.length - 2};
    grid_add_cell(grid, cell);
}

/* Reads from after a row's opening bracket. NumPy separates cells by spaces alone. */
static void read_row(struct grid *grid)
{
    struct input *input = grid->reader->input;
    bool after_cell = false;
    for (int c; (c = next_token(input)) != ']' && c != '}'; after_cell = c != ',') {
        if (c == EOF)
            reader_fail(grid->reader, "the file is cut off inside a row");
        if (c == '[' || c == '{')
            reader_fail(
                grid->reader,
                "the nesting is too deep: a grid is an array of rows, each an array of numbers");
        if (c != ',')
            read_cell(grid);
        else if (after_cell)
            input_skip(input, 1);
        else
            grid_add_cell(grid, span_of("")); /* which is refused */
    }
    input_skip(input, 1);
    grid_end_row(grid);
}

/* Reads rows, and the commas between them, up to whatever else comes. */
static void read_row_list(struct grid *grid)
{
    struct input *input = grid->reader->input;
    for (int c; is_one_of(c = next_token(input), OPENERS ",");) {
        input_skip(input, 1);
        if (c != ',')
            read_row(grid);
    }
}

static void refuse_token(struct grid *grid, const char *expected)
{
    struct span rest = input_peek(grid->reader->input, MAX_CELL);
    struct span line = span_cut(&rest, '\n');
    if (line.length == 0)
        reader_fail(grid->reader, "the file is cut off where %s belongs", expected);
    reader_fail(grid->reader, "\"%.*s\" stands where %s belongs", SPAN_SHOWN(line), expected);
}

static void read_rows(struct grid *grid)
{
    struct input *input = grid->reader->input;
    struct span head = input_peek(input, 1);
    const char *bracket = grid_array_start(head);
    if (!bracket)
        reader_fail(grid->reader, "the array has no opening bracket");
    input->line = 1;
    for (const char *c = head.start; c < bracket; c++)
        input->line += *c == '\n';
    input_skip(input, (size_t)(bracket - head.start) + 1);

    if (is_one_of(next_token(input), OPENERS CLOSERS)) {
        read_row_list(grid);
        if (!is_one_of(next_token(input), CLOSERS))
            refuse_token(grid, "a row or the closing bracket");
        input_skip(input, 1);
    } else {
        /* Rows with no bracket round them all. */
        read_row(grid);
        read_row_list(grid);
        if (grid->reader->map->height == 1)
            reader_fail(grid->reader,
                        "a flat array does not say how wide the map is; put each row in brackets");
    }
    if (is_one_of(next_token(input), ";,"))
        input_skip(input, 1);
    if (next_token(input) != EOF)
        refuse_token(grid, "the end of the file");
}

void read_grid_array(struct reader *reader)
{
    grid_read(reader, read_rows);
}
