#include "input/text/header.h"

#include "maps/text/cells.h"
#include "maps/text/number.h"
#include "support/memory.h"

/* A spreadsheet keeps the mark of NumPy's header as part of the first name. */
struct span bare_name(struct span cell)
{
    if (span_starts(cell, "# "))
        cell = span_trim(span_after(cell, 1));
    if (cell.length > 2 && cell.start[0] == '\'' && cell.start[cell.length - 1] == '\'')
        cell = (struct span){cell.start + 1, cell.length - 2};
    if (cell.length > 0 && is_one_of(cell.start[cell.length - 1], ")]")) {
        struct span rest = cell;
        char closer = cell.start[cell.length - 1];
        struct span name = span_cut(&rest, closer == ')' ? '(' : '[');
        span_cut(&rest, closer);
        if (rest.length == 0)
            return span_trim(name);
    }
    return cell;
}

/* Other names that loggers give a column. They count only where the exact name is absent. */
static const struct {
    const char *name, *aliases[8];
} other_names[] = {
    {"x", {"x_m", "x_px", "pos_x", "tx"}},
    {"y", {"y_m", "y_px", "pos_y", "ty"}},
    {"goal_x", {"goal x", "goalx", "goal-x", "goal.x", "x_goal", "gx"}},
    {"goal_y", {"goal y", "goaly", "goal-y", "goal.y", "y_goal", "gy"}},
    {"r", {"radius", "r_m", "r_px", "radius_m", "radius_px"}},
    {"angle",
     {"yaw", "theta", "psi_rad", "yaw_rad", "theta_rad", "yaw_deg", "theta_deg", "angle_deg"}},
    {"angle1", {"yaw1", "theta1"}},
    {"angle2", {"yaw2", "theta2"}},
};

const struct rows_columns log_columns = {(const char *const[]){"x", "y", "angle"}, 3, .required = 3,
                                         .is_log = true};

enum likeness { UNLIKE, ALIAS, EXACT };

static enum likeness likeness(struct span name, const char *wanted)
{
    for (size_t i = 0; i < COUNT_OF(other_names); i++)
        for (size_t k = 0; k < COUNT_OF(other_names[i].aliases) && other_names[i].aliases[k]; k++)
            if (span_is(name, other_names[i].aliases[k]) && !strcmp(wanted, other_names[i].name))
                return ALIAS;
    return span_is(name, wanted) ? EXACT : UNLIKE;
}

/* A degree sign that was not saved as UTF-8 has been replaced. */
static bool says_degrees(struct span cell)
{
    return span_has(cell, "deg") || span_has(cell, "Deg") || span_has(cell, "\xc2\xb0") ||
           span_has(cell, REPLACEMENT_CHARACTER);
}

static bool is_angle(const char *wanted)
{
    return span_starts(span_of(wanted), "angle");
}

bool names_other_quantity(struct span cell, const char *wanted)
{
    struct span name = bare_name(cell);
    static const char *const angles[] = {"angle", "yaw", "theta", "psi", "heading"};
    static const char *const others[] = {"x",  "y",  "z",    "tz",        "r",     "w",
                                         "h",  "dx", "dy",   "qx",        "qy",    "qz",
                                         "qw", "t",  "time", "timestamp", "stamp", "id"};
    for (size_t i = 0; i < COUNT_OF(angles); i++)
        if (span_starts(name, angles[i]))
            return !is_angle(wanted) || says_degrees(cell);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (likeness(name, others[i]) != UNLIKE)
            return strcmp(wanted, others[i]) != 0;
    return false;
}

/* The unit of length that a name gives, as in "x_m" or "x (mm)"; or NULL. */
static const char *unit_of(struct span cell)
{
    static const char *const spellings[][2] = {
        {"px", "px"}, {"pixels", "px"}, {"m", "m"},   {"metres", "m"}, {"meters", "m"},
        {"mm", "mm"}, {"cm", "cm"},     {"km", "km"}, {"in", "in"},    {"ft", "ft"}};
    size_t end = cell.length;
    while (end > 0 && is_one_of(cell.start[end - 1], ")]' "))
        end--;
    size_t start = end;
    while (start > 0 && is_letter(cell.start[start - 1]))
        start--;
    for (size_t i = 0; start > 0 && i < COUNT_OF(spellings); i++)
        if (span_is((struct span){cell.start + start, end - start}, spellings[i][0]))
            return spellings[i][1];
    return NULL;
}

/* The next cell of a header. Where spaces separate, "x [m]" is still one name. */
static bool next_name(struct cell_splitter *cells, struct span *name)
{
    if (!cells_next(cells, name))
        return false;
    struct cell_splitter ahead = *cells;
    struct span unit;
    if (cells->separator == ' ' && cells_next(&ahead, &unit) && unit.length > 2 &&
        is_one_of(unit.start[0], "([") && is_one_of(unit.start[unit.length - 1], ")]")) {
        name->length = (size_t)(unit.start - name->start) + unit.length;
        *cells = ahead;
    }
    return true;
}

/* The best cell for one name. */
struct match {
    enum likeness likeness;
    bool tied;
    struct span name;
    struct header_column column;
};

/* If the name `may_repeat`, its first cell is the one. */
static struct match find_name(struct cell_splitter cells, const char *wanted, bool may_repeat)
{
    struct match match = {UNLIKE, .name = span_of("")};
    struct span name;
    for (size_t cell = 0; next_name(&cells, &name); cell++) {
        enum likeness like = likeness(bare_name(name), wanted);
        if (like == UNLIKE || like < match.likeness || (may_repeat && match.likeness == EXACT))
            continue;
        bool in_degrees = is_angle(wanted) && says_degrees(name);
        match = (struct match){
            like, like == match.likeness, name, {SOURCE_NUMBER, cell, in_degrees, false}};
    }
    return match;
}

const char *const quaternion_names[] = {"qx", "qy", "qz", "qw"};

/* The angle, or else a whole quaternion. */
static struct match find_angle(struct cell_splitter cells, struct header *header)
{
    struct match angle = find_name(cells, "angle", false);
    bool tied = false;
    for (size_t k = 0; k < COUNT_OF(quaternion_names); k++) {
        struct match part = find_name(cells, quaternion_names[k], false);
        if (angle.likeness != UNLIKE || part.likeness == UNLIKE)
            return angle;
        header->quaternion[k] = part.column.cell;
        tied |= part.tied;
    }
    return (struct match){ALIAS, tied, span_of(""), {SOURCE_NUMBER, .from_quaternion = true}};
}

static void note_unit(struct header *header, const char *unit)
{
    if (!header->unit)
        header->unit = unit;
    else if (unit && strcmp(unit, header->unit) != 0)
        header->other_unit = unit;
}

/* Where a name is among the first `count` columns; `count` if it is not. */
static size_t place_of(struct rows_columns columns, size_t count, const char *name)
{
    size_t i = 0;
    while (i < count && strcmp(columns.names[i], name) != 0)
        i++;
    return i;
}

/* The column that the given radius would stand for; past the required ones if there is none. */
static size_t given_radius_place(struct rows_columns columns)
{
    return columns.offers_radius ? place_of(columns, columns.required, "r") : columns.required;
}

static void use_angle_as_direction(struct header *header, struct rows_columns columns,
                                   const struct match *angle)
{
    size_t dx = place_of(columns, columns.count, "dx");
    if (angle->likeness == UNLIKE || dx + 1 >= columns.count || header->columns[dx].source ||
        header->columns[dx + 1].source)
        return;
    header->columns[dx] = header->columns[dx + 1] = angle->column;
    header->columns[dx].source = SOURCE_COSINE;
    header->columns[dx + 1].source = SOURCE_SINE;
    header->names_found++;
    if (angle->tied)
        header->repeated = "angle";
}

static struct header split_names(struct span line, char separator, struct rows_columns columns)
{
    struct header header = {.separator = separator,
                            .name_separator = separator,
                            .has_names = true,
                            .is_log = columns.is_log};
    struct cell_splitter cells = cells_of(line, separator);
    struct match angle = find_angle(cells, &header);
    for (size_t i = 0; i < columns.count; i++) {
        struct match match = find_name(cells, columns.names[i], columns.has_answers);
        if (match.likeness == UNLIKE && !strcmp(columns.names[i], "angle"))
            match = angle;
        note_unit(&header, unit_of(match.name));
        header.is_tum |= span_is(bare_name(match.name), "tx");
        header.columns[i] = match.column;
        header.names_found += match.likeness != UNLIKE;
        if (match.tied)
            header.repeated = columns.names[i];
    }
    for (struct span name; next_name(&cells, &name);)
        header.cell_count++;
    use_angle_as_direction(&header, columns, &angle);
    size_t r = given_radius_place(columns);
    if (r < columns.required && !header.columns[r].source)
        header.columns[r].source = SOURCE_GIVEN_RADIUS;
    while (header.column_count < columns.count && header.columns[header.column_count].source)
        header.column_count++;
    return header;
}

/* NumPy writes its header as a comment. */
static struct span without_comment_mark(struct span line)
{
    bool marked = span_starts(line, "#") && line.length > 1 && !is_one_of(line.start[1], "\t;|,");
    return span_after(line, marked);
}

struct span *header_names(struct span line, const struct header *header)
{
    struct cell_splitter cells = cells_of(without_comment_mark(line), header->name_separator);
    struct span *names = allocate(header->cell_count, sizeof *names);
    scratch_adopt(names);
    for (size_t cell = 0; cell < header->cell_count; cell++)
        if (!next_name(&cells, &names[cell]))
            names[cell] = span_of("");
    return names;
}

struct header header_from_names(struct span line, struct rows_columns columns)
{
    struct header best = {0};
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        struct header header = split_names(without_comment_mark(line), *separator, columns);
        if (!best.separator || header.names_found > best.names_found)
            best = header;
    }
    if (columns.has_answers)
        best.line = internf("%.*s", (int)line.length, line.start);
    return best;
}

static bool starts_with_numbers(struct span line, char separator, size_t count)
{
    struct cell_splitter cells = cells_of(line, separator);
    struct span cell;
    while (count > 0 && cells_next(&cells, &cell) && is_number(cell))
        count--;
    return count == 0;
}

static struct header take_in_order(char separator, size_t cell_count, struct rows_columns columns)
{
    struct header header = {
        .separator = separator, .cell_count = cell_count, .is_log = columns.is_log};
    size_t r = given_radius_place(columns), cell = 0;
    bool lacks_radius = r < columns.required && cell_count + 1 == columns.required;
    for (size_t i = 0; i < columns.count; i++, header.column_count++) {
        if (lacks_radius && i == r)
            header.columns[i].source = SOURCE_GIVEN_RADIUS;
        else if (cell < cell_count)
            header.columns[i] = (struct header_column){.source = SOURCE_NUMBER, .cell = cell++};
        else
            break;
    }
    return header;
}

bool header_from_numbers(struct span line, struct rows_columns columns, struct header *header)
{
    for (const char *separator = CELL_SEPARATORS; *separator; separator++) {
        size_t count = cells_count(line, *separator);
        /* "1,5" is two cells, not one with a decimal comma. */
        if (count < (*separator == ',' ? 1u : 2u) || !starts_with_numbers(line, *separator, count))
            continue;
        *header = take_in_order(*separator, count, columns);
        return true;
    }
    return false;
}
