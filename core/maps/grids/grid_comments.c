/* Comments above and below a grid's rows. */
#include "maps/grids/grid.h"

/* Enough to show what was skipped, from a file that may have any number. */
enum { MOST_COMMENT_WARNINGS = 3 };

bool has_word(struct span line)
{
    for (size_t i = 1; i < line.length; i++)
        if (is_letter(line.start[i - 1]) && line.start[i] >= 'a' && line.start[i] <= 'z' &&
            line.start[i] != line.start[i - 1])
            return true;
    return false;
}

/* "# LEVEL 1" has no small letter, but no row has a mark, a space and then two letters. */
static bool starts_with_capitals(struct span line)
{
    return line.length > 3 && line.start[1] == ' ' && is_letter(line.start[2]) &&
           is_letter(line.start[3]) && line.start[2] != line.start[3];
}

bool is_grid_comment(struct span line)
{
    line = span_trim(line);
    if (span_starts(line, "//"))
        return line.length == 2 || line.start[2] != '/' || has_word(line);
    if (span_starts(line, "; ") && !span_has(span_after(line, 1), ";"))
        return true;
    /* "#.Go.#" is a row that has a word in it. */
    if (!span_starts(line, "# ") && line.length > 0 && line.start[line.length - 1] == '#')
        return false;
    return (span_starts(line, "#") || span_starts(line, ";")) &&
           (has_word(line) || starts_with_capitals(line)) && !is_grid_row(line);
}

void skip_grid_comment(struct reader *reader, struct span line, bool is_below_rows)
{
    if (is_below_rows && !reader->comment_line)
        reader->comment_line = reader->input->line;
    if (reader->comments++ < MOST_COMMENT_WARNINGS)
        reader_warn_at(reader, reader->input->line, "\"%.*s\" is taken as a comment",
                       SPAN_SHOWN(span_trim(line)));
}

void check_no_comment_between(struct reader *reader)
{
    if (reader->comment_line)
        reader_fail(reader,
                    "there are more rows after the comment on line %zu; if they are another level, "
                    "give each a file of its own",
                    reader->comment_line);
}
