/* Most numbers are converted here, by Clinger's fast path. That measured five times as fast as
 * strtod, which would nearly double the time that `hitmask query` takes. */
#include "maps/text/number.h"

#include <math.h>
#include <stdlib.h>

#include "maps/list.h"
#include "maps/text/cells.h"

/* Room for any double that "%f" prints. */
#define MAX_LENGTH 400
#define MAX_EXACT (1LL << 53)

/* Sets *sign to 1 or -1. */
static struct span take_sign(struct span text, int *sign)
{
    bool is_ascii = text.length > 0 && (text.start[0] == '-' || text.start[0] == '+');
    size_t length = is_ascii                                                         ? 1
                    : text.length >= 3 && memcmp(text.start, "\xe2\x88\x92", 3) == 0 ? 3
                                                                                     : 0;
    *sign = length > 0 && text.start[0] != '+' ? -1 : 1;
    return span_after(text, length);
}

/* Takes the leading digits off `text` and appends them to `value`, which stops at MAX_EXACT. */
static size_t take_digits(struct span *text, long long *value)
{
    size_t count = 0;
    long long sum = *value;
    for (; count < text->length && is_digit(text->start[count]); count++) {
        sum = sum * 10 + (text->start[count] - '0');
        sum = sum < MAX_EXACT ? sum : MAX_EXACT;
    }
    *value = sum;
    *text = span_after(*text, count);
    return count;
}

bool number_parse_whole(struct span text, long long *value)
{
    *value = 0;
    return take_digits(&text, value) > 0 && text.length == 0;
}

/* The program and hm_map_load run under the C locale, so strtod takes a point. */
static double convert_slowly(struct span text)
{
    char copy[MAX_LENGTH + 1];
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] == ',')
            copy[length++] = '.';
        else if (text.start[i] == '\xe2') /* the first of U+2212's three bytes */
            copy[length++] = '-';
        else if (!(text.start[i] & 0x80))
            copy[length++] = text.start[i];
    }
    copy[length] = '\0';
    return strtod(copy, NULL);
}

bool number_parse(struct span text, char mark, double *value)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    int sign;
    struct span rest = take_sign(text, &sign), magnitude = rest;
    if (text.length > MAX_LENGTH)
        return false;
    long long digits = 0, exponent = 0;
    size_t before = take_digits(&rest, &digits), after = 0;
    if (rest.length > 0 && rest.start[0] == mark) {
        rest = span_after(rest, 1);
        after = take_digits(&rest, &digits);
    }
    if (before + after == 0) {
        *value = copysign(span_is(magnitude, "nan") ? NAN : INFINITY, sign);
        return span_is(magnitude, "nan") || span_is(magnitude, "inf") ||
               span_is(magnitude, "infinity");
    }
    if (rest.length > 0) {
        int exponent_sign;
        if ((rest.start[0] != 'e' && rest.start[0] != 'E') ||
            !number_parse_whole(take_sign(span_after(rest, 1), &exponent_sign), &exponent))
            return false;
        exponent *= exponent_sign;
    }
    exponent -= (long long)after;
    /* With both operands exact, the one operation rounds correctly. */
    if (digits == MAX_EXACT || llabs(exponent) > 22)
        *value = convert_slowly(text);
    else if (exponent < 0)
        *value = sign * (double)digits / powers[-exponent];
    else
        *value = sign * (double)digits * powers[exponent];
    return true;
}

static char other_mark(char mark)
{
    return mark == ',' ? '.' : ',';
}

/* Reads 1,234,567.5 and the like, whose thousands are grouped by `group`. */
static bool parse_grouped(struct span text, const char *group, char mark, double *value)
{
    struct span rest = take_sign(text, &(int){0});
    char copy[MAX_LENGTH + 3], *end = mempcpy(copy, text.start, text.length - rest.length);
    if (rest.length > MAX_LENGTH || span_starts(rest, "0"))
        return false;
    for (size_t groups = 0;; groups++) {
        const char *start = rest.start;
        size_t count = take_digits(&rest, &(long long){0});
        if (count > 3 || count < (groups > 0 ? 3u : 1u))
            return false;
        end = mempcpy(end, start, count);
        if (!span_starts(rest, group)) {
            end = mempcpy(end, rest.start, rest.length);
            return groups > 0 &&
                   number_parse((struct span){copy, (size_t)(end - copy)}, mark, value);
        }
        rest = span_after(rest, strlen(group));
    }
}

/* A plain space is no group: "100 200" is more likely two numbers that lost their separator. */
static bool parse_with_mark(struct span cell, char mark, double *value)
{
    const char *const groups[] = {mark == ',' ? "." : ",", "'", "\xc2\xa0", "\xe2\x80\xaf"};
    if (number_parse(cell, mark, value))
        return true;
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (parse_grouped(cell, groups[i], mark, value))
            return true;
    return false;
}

bool is_number(struct span cell)
{
    double value;
    return parse_with_mark(cell, '.', &value) || parse_with_mark(cell, ',', &value);
}

/* Semicolons go with decimal commas, and every other separator with points. */
static char usual_mark(const struct number_style *style)
{
    return style->separator == ';' ? ',' : '.';
}

/* 1,234 or 1.234: either a little over one, or over a thousand. */
static bool read_doubtful(struct number_style *style, struct span cell, double *value,
                          struct error *error)
{
    char mark = span_has(cell, ",") ? ',' : '.';
    if (!style->settled && mark != usual_mark(style))
        return fail(error,
                    "\"%.*s\" is ambiguous: its '%c' may mark decimals or thousands; save the "
                    "numbers with no thousands separators, and '%c' as the decimal mark",
                    SPAN_SHOWN(cell), mark, usual_mark(style));
    if (!style->settled)
        style->mark = mark;
    return parse_with_mark(cell, style->mark, value);
}

bool number_read(struct number_style *style, struct span cell, double *value, struct error *error)
{
    /* Until the mark is settled, only numbers that have none are quick. */
    if (number_parse(cell, (char)(style->settled ? style->mark : '0'), value))
        return true;
    if (cell.length == 0)
        return fail(error, "the cell is empty, where a number belongs");
    double with_point, with_comma;
    bool point = parse_with_mark(cell, '.', &with_point);
    bool comma = parse_with_mark(cell, ',', &with_comma);
    if (!point && !comma)
        return fail(error, "\"%.*s\" is not a number", SPAN_SHOWN(cell));
    *value = point ? with_point : with_comma;
    if (point && comma)
        return with_point == with_comma || read_doubtful(style, cell, value, error);
    char mark = point ? '.' : ',';
    if (style->mark == other_mark(mark))
        return fail(error,
                    "\"%.*s\" has '%c' as its decimal mark, but earlier numbers have '%c'; save "
                    "the numbers with one decimal mark and no thousands separators",
                    SPAN_SHOWN(cell), mark, style->mark);
    style->mark = mark;
    style->settled = true;
    return true;
}

/* Settles the style if a number of the line does, and says whether one was refused. */
static bool try_line(struct number_style *style, struct span line)
{
    struct cell_splitter cells = cells_of(line, style->separator);
    struct span cell;
    struct error ignored;
    bool has_refused = false;
    for (int at = 0; !style->settled && cells_next(&cells, &cell); at += at < 63) {
        struct number_style trial = *style;
        double value;
        if (!(style->ignored_cells >> at & 1) && is_number(cell))
            has_refused |= !number_read(&trial, cell, &value, &ignored);
        if (trial.settled)
            *style = trial;
    }
    return has_refused;
}

void number_style_settle(struct number_style *style, struct input *input, struct span *line)
{
    /* Between commas, only a quoted cell can hold one. */
    int sign = style->separator == ',' ? '"' : other_mark(usual_mark(style));
    if (style->settled || !memchr(line->start, sign, line->length) || !try_line(style, *line))
        return;
    struct span later;
    for (size_t offset = 0; !style->settled && input_look_ahead(input, line, &offset, &later);)
        if (!line_is_comment(later) && !span_starts(later, "//"))
            try_line(style, later);
}
