/* Finds a table's header among the titles and comments above its rows. */
#include "input/text/header.h"
#include "maps/text/cells.h"
#include "support/memory.h"
#include "support/words.h"

enum { MAX_TITLE_LINES = 100 };

struct search {
    struct input *input;
    struct rows_columns columns;
    struct header *header;
    struct error *error;
    /* A comment may turn out to be the header, once the line after it shows that there is no other.
     * A complete one names every required column. */
    struct header last, last_complete;
    char last_text[1024];
};

/* Before the separator is known, this guesses the first one that the line holds. */
static bool finish_heading(struct input *input, struct span *line, struct error *error)
{
    const char *separator = CELL_SEPARATORS;
    while (*separator != ',' && !memchr(line->start, *separator, line->length))
        separator++;
    return cells_finish_row(input, line, *separator, error);
}

static const char *list_required(struct rows_columns columns)
{
    const char *list = NULL;
    for (size_t i = 0; i < columns.required; i++)
        list = join_words(list, ", ", columns.names[i]);
    return list;
}

static const char *missing_name(const struct search *search, const struct header *header)
{
    return search->columns.names[header->column_count];
}

static const char *remedy_for_missing(const char *name)
{
    return strcmp(name, "r") == 0 ? "; --radius R gives every row the same r" : "";
}

/* Makes `header` the table's, unless its names are at odds. */
static bool use_header(struct search *search, struct header header)
{
    *search->header = header;
    if (!header.repeated && !header.other_unit)
        return true;
    search->input->line = header.line_number;
    if (header.repeated)
        return fail(search->error, "two columns are named %s", header.repeated);
    return fail(search->error, "some columns are in %s and some in %s; they must have one unit",
                header.unit, header.other_unit);
}

/* For rows that are taken in order, below a comment that names their columns otherwise. */
static bool check_other_names(struct search *search, struct header header)
{
    const struct header *named = &search->last;
    const struct span *names = header_names(span_of(search->last_text), named);
    const char *missing = missing_name(search, named);
    for (size_t i = 0; i < header.column_count; i++) {
        struct span name = names[header.columns[i].cell];
        if (column_has_cell(&header.columns[i]) &&
            names_other_quantity(name, search->columns.names[i])) {
            search->input->line = named->line_number;
            return fail(search->error, "no column is named %s, and \"%.*s\" cannot be read as %s%s",
                        missing, SPAN_SHOWN(name), search->columns.names[i],
                        remedy_for_missing(missing));
        }
    }
    warning("%s:%zu: no column is named %s in \"%.*s\", so they are taken in order, as %s",
            search->input->name, named->line_number, missing,
            SPAN_SHOWN(span_of(search->last_text)), list_required(search->columns));
    header.line_number = named->line_number;
    header.unit = named->unit;
    header.is_tum = named->is_tum;
    header.other_unit = named->other_unit;
    return use_header(search, header);
}

/* Whether the comment just above has a name for each cell, with x and y among them. */
static bool last_comment_names(const struct search *search, size_t cell_count)
{
    static const char *const position[] = {"x", "y"};
    struct header named = header_from_names(span_of(search->last_text),
                                            (struct rows_columns){position, 2, .required = 2});
    return search->last.line_number && search->last.cell_count == cell_count &&
           search->last.column_count < search->columns.required &&
           (named.names_found == 2 || search->last.column_count >= 2);
}

static bool use_order(struct search *search)
{
    struct rows_columns columns = search->columns;
    const struct header *header = search->header;
    size_t count = header->cell_count;
    if (columns.has_answers)
        return fail(search->error,
                    "there is no header, to name the columns of the queries and of the answers");
    if (header->column_count < columns.required)
        return fail(search->error, "the row has %zu of the %zu columns that are needed: %s%s",
                    count, columns.required, list_required(columns),
                    remedy_for_missing(missing_name(search, header)));
    if (last_comment_names(search, count))
        return check_other_names(search, *header);
    return count <= columns.count ||
           fail(search->error,
                "the row has %zu columns, and no header says which of them are %s; add one", count,
                list_required(columns));
}

static void explain_missing(struct search *search, struct span line)
{
    const char *missing = missing_name(search, search->header);
    error_set(search->error, "no column is named %s in \"%.*s\"; the columns needed are %s%s",
              missing, SPAN_SHOWN(line), list_required(search->columns),
              search->header->names_found
                  ? remedy_for_missing(missing)
                  : " (with no header, the first line must be all numbers)");
}

static bool may_be_sentence(const struct header *header)
{
    return header->separator == ' ' && header->cell_count > header->names_found;
}

/* Whether a line that has every name is only a sentence, such as "Points by x and y": its words
 * are split by spaces, and the next line that has anything is not a row of as many cells. */
static bool is_sentence(struct input *input, struct span line, const struct header *header)
{
    struct span next;
    for (size_t offset = 0;
         may_be_sentence(header) && input_look_ahead(input, &line, &offset, &next);)
        if (!line_is_blank(next))
            return cells_count(next, ' ') != header->cell_count;
    return false;
}

/* Reads the input's last line as names. */
static struct header read_names(const struct search *search, struct span line)
{
    struct header header = header_from_names(line, search->columns);
    header.line_number = search->input->line;
    return header;
}

static void note_comment(struct search *search, struct span line)
{
    search->last = read_names(search, line);
    snprintf(search->last_text, sizeof search->last_text, "%.*s", (int)line.length, line.start);
    if (search->last.column_count >= search->columns.required)
        search->last_complete = search->last;
}

/* Whether the complete comment is the header of `row`, since it has a name for each cell. NumPy
 * writes the names as it is given them, so it takes the separator of the numbers. */
static bool adopt_comment(struct search *search, struct span row)
{
    struct header *named = &search->last_complete, numbers;
    if (!named->line_number)
        return false;
    bool is_numbers = header_from_numbers(row, search->columns, &numbers);
    size_t count = is_numbers ? numbers.cell_count : cells_count(row, named->separator);
    if (may_be_sentence(named) ? count != named->cell_count
                               : is_numbers && count > named->cell_count)
        return false;
    if (is_numbers)
        named->separator = numbers.separator;
    return is_numbers || header_from_names(row, search->columns).names_found < 2;
}

/* Names with no space after the mark, as in "#x,y", are a comment too. "#,x,y" has a column "#". */
static bool is_comment_above(struct span line, struct rows_columns columns)
{
    return line_is_comment(line) ||
           (line.length > 1 && line.start[0] == '#' && is_letter(line.start[1]) &&
            header_from_names(line, columns).names_found >= 2);
}

/* Takes the table for a log of poses from a line that names those, or has just one pose's numbers.
 */
static void choose_columns(struct search *search, struct rows_columns asked, struct span line)
{
    struct header numbers;
    if (header_from_names(line, asked).names_found >= 2)
        search->columns = asked;
    else if (header_from_numbers(line, log_columns, &numbers)
                 ? numbers.cell_count == log_columns.count
                 : header_from_names(line, log_columns).names_found >= 2)
        search->columns = log_columns;
}

/* If no line serves, the message is about the one that came closest. */
bool header_search(struct input *input, struct rows_columns asked, struct header *header,
                   struct span *first_row, struct error *error)
{
    struct search search = {.input = input, .columns = asked, .header = header, .error = error};
    size_t titles = 0, closest_line = 0, most_names = 0;
    struct span line;
    error_set(error, "there is no header and no row");
    while (titles < MAX_TITLE_LINES && input_line(input, &line)) {
        if (line_is_blank(line))
            continue;
        if (asked.takes_log)
            choose_columns(&search, asked, line);
        const struct rows_columns columns = search.columns;
        if (is_comment_above(line, columns)) {
            note_comment(&search, line);
            continue;
        }
        if (!finish_heading(input, &line, error))
            return false;
        if (adopt_comment(&search, line)) {
            *first_row = line;
            return use_header(&search, search.last_complete);
        }
        if (header_from_numbers(line, columns, header)) {
            if (titles == 0) {
                *first_row = line;
                return use_order(&search);
            }
            if (header->column_count >= columns.required)
                break;
        }
        search.last.line_number = search.last_complete.line_number = 0;
        *header = read_names(&search, line);
        if (header->column_count >= columns.required) {
            if (!is_sentence(input, line, header))
                return use_header(&search, *header);
            continue;
        }
        titles++;
        if (most_names == 0 || header->names_found > most_names) {
            most_names = header->names_found;
            closest_line = input->line;
            explain_missing(&search, line);
        }
    }
    if (input->failed)
        return false;
    /* A header with no rows below it. */
    if (search.last_complete.line_number)
        return use_header(&search, search.last_complete);
    input->line = closest_line;
    return false;
}
