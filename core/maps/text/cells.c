/* libcsv measured 1.6 times as slow, and cannot take a run of spaces as one separator. */
#include "maps/text/cells.h"

enum { MAX_LINES_IN_ROW = 256 };

static bool separates(char c, char separator)
{
    return separator == ' ' ? is_space(c) : c == separator;
}

/* The offset of the quote that closes the one at offset 0, or the text's length. */
static size_t closing_quote(struct span text)
{
    for (size_t i = 1; i < text.length; i++) {
        if (text.start[i] != '"')
            continue;
        if (i + 1 == text.length || text.start[i + 1] != '"')
            return i;
        i++;
    }
    return text.length;
}

bool cells_next(struct cell_splitter *cells, struct span *cell)
{
    struct span rest = cells->rest;
    char separator = cells->separator;
    while (rest.length > 0 && is_space(rest.start[0]) && (separator != '\t' || *rest.start != '\t'))
        rest = span_after(rest, 1);
    if (cells->ended || (separator == ' ' && rest.length == 0))
        return false;

    bool quoted = rest.length > 0 && rest.start[0] == '"';
    size_t quote = quoted ? closing_quote(rest) : 0, end = quote;
    while (end < rest.length && !separates(rest.start[end], separator))
        end++;
    *cell = span_trim((struct span){rest.start, end});
    if (quoted && cell->length == quote + 1)
        *cell = span_trim((struct span){rest.start + 1, quote - 1});
    cells->open_quote = quoted && quote == rest.length;
    cells->ended = end == rest.length;
    cells->rest = span_after(rest, end + !cells->ended);
    return true;
}

size_t cells_count(struct span line, char separator)
{
    struct cell_splitter cells = cells_of(line, separator);
    struct span cell;
    size_t count = 0;
    for (size_t seen = 1; cells_next(&cells, &cell); seen++)
        if (cell.length > 0)
            count = seen;
    return count;
}

/* Whether a quoted cell goes on in the next line. */
static bool cells_continue(struct span line, char separator)
{
    if (!memchr(line.start, '"', line.length))
        return false;
    struct cell_splitter cells = cells_of(line, separator);
    struct span cell;
    while (cells_next(&cells, &cell))
        continue;
    return cells.open_quote;
}

bool cells_finish_row(struct input *input, struct span *line, char separator, struct error *error)
{
    for (int lines = 1; cells_continue(*line, separator); lines++) {
        if (lines == MAX_LINES_IN_ROW)
            return fail(error, "a quote opens here and does not close within %d lines", lines);
        if (!input_extend_line(input, line))
            return fail(error, "a quote opens here and never closes");
    }
    return true;
}

bool line_is_blank(struct span line)
{
    if (line.length > 0 && is_digit(line.start[0]))
        return false;
    if (span_starts(line, "```"))
        return true;
    if (span_starts(line, "sep=") || span_starts(line, "\"sep="))
        line = span_after(line, line.start[0] == '"' ? 5 : 4);
    line = span_trim(line);
    while (line.length > 0 && is_one_of(line.start[0], CELL_SEPARATORS "\""))
        line = span_trim(span_after(line, 1));
    return line.length == 0;
}
