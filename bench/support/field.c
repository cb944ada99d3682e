#include "support/field.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/corners.h"
#include "support/words.h"

const char *field_choice(const struct field *field, int place)
{
    static const char *const switches[] = {"on", "off", NULL};
    if (field->type == FIELD_SWITCH)
        return switches[place];
    if (field->type != FIELD_CHOICE)
        return NULL;
    return field->choices ? field->choices[place] : field->choice(place);
}

const char *field_choices(const struct field *field, const char *separator)
{
    const char *all = NULL;
    for (int k = 0; field_choice(field, k); k++)
        all = join_words(all, separator, field_choice(field, k));
    return all;
}

static bool parse_choice(const struct field *field, const char *text, int *place,
                         struct error *error)
{
    for (int k = 0; field_choice(field, k); k++) {
        if (!strcmp(field_choice(field, k), text)) {
            *place = k;
            return true;
        }
    }
    return fail(error, "'%s' is not one of %s", text, field_choices(field, ", "));
}

static bool parse_switch(const char *text, bool *value, struct error *error)
{
    *value = !strcmp(text, "on");
    return *value || !strcmp(text, "off") || fail(error, "'%s' is neither on nor off", text);
}

static bool check_limits(const struct field *field, double value, struct error *error)
{
    if (value < field->least)
        return fail(error, "%.15g is below the limit of %.15g", value, field->least);
    if (value > field->most)
        return fail(error, "%.15g is above the limit of %.15g", value, field->most);
    return true;
}

/* Reads a number that is followed by nothing, or by `unit`. */
static bool parse_number(const char *text, const char *unit, double *value, struct error *error)
{
    char *end;
    *value = strtod(text, &end) + 0.0; /* which turns -0 into 0 */
    if (end == text || !isfinite(*value) || (*end && strcmp(end, unit) != 0))
        return fail(error, "'%s' is not a number", text);
    return true;
}

static bool parse_integer(const struct field *field, const char *text, int *value,
                          struct error *error)
{
    double number;
    if (!parse_number(text, "", &number, error) || number != floor(number))
        return fail(error, "'%s' is not a whole number", text);
    if (!check_limits(field, number, error))
        return false;
    *value = (int)number;
    return true;
}

static bool parse_uint64(const struct field *field, const char *text, uint64_t *value,
                         struct error *error)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || (double)*value < field->least)
        return fail(error, "'%s' is not a whole number from %.0f to 2^64 - 1", text, field->least);
    return true;
}

static bool parse_length(const struct field *field, const char *text, struct length *length,
                         struct error *error)
{
    length->metres = strchr(text, 'm');
    if (!parse_number(text, length->metres ? "m" : "px", &length->value, error))
        return false;
    if (length->metres)
        return length->value >= 0 || fail(error, "%s is negative", text);
    return check_limits(field, length->value, error);
}

static bool parse_range(const struct field *field, const char *text, struct length range[2],
                        struct error *error)
{
    const char *colon = strchr(text, ':');
    const char *low = colon ? internf("%.*s", (int)(colon - text), text) : text;
    if (!parse_length(field, low, &range[0], error) ||
        !parse_length(field, colon ? colon + 1 : text, &range[1], error))
        return false;
    if (range[0].metres != range[1].metres)
        return fail(error, "'%s' mixes pixels and metres", text);
    return range[0].value <= range[1].value || fail(error, "in '%s', MIN is above MAX", text);
}

bool field_next_cell(const char **cursor, int32_t *x, int32_t *y)
{
    char *comma, *end;
    long long column = strtoll(*cursor, &comma, 10);
    if (comma == *cursor || *comma != ',')
        return false;
    long long row = strtoll(comma + 1, &end, 10);
    if (end == comma + 1 || (*end && *end != ' ') || column != (int32_t)column ||
        row != (int32_t)row)
        return false;
    *x = (int32_t)column;
    *y = (int32_t)row;
    *cursor = end;
    return true;
}

static bool check_cells(const char *text, struct error *error)
{
    int32_t x, y;
    const char *cursor = text;
    do {
        if (!field_next_cell(&cursor, &x, &y))
            return fail(error, "'%s' is not X,Y in whole numbers", cursor + strspn(cursor, " "));
    } while (*cursor);
    return true;
}

static bool parse_polygon(const struct field *field, const char *text, const char **polygon,
                          struct error *error)
{
    struct corners corners;
    if (!corners_parse(text, &corners, error))
        return false;
    if ((double)corners.count < field->least)
        return fail(error, "a polygon needs %g corners or more, and this one has %zu", field->least,
                    corners.count);
    *polygon = corners_text(&corners);
    return true;
}

bool field_parse(const struct field *field, const char *text, void *owner, struct error *error)
{
    void *member = (char *)owner + field->offset;
    if (!*text)
        return fail(error, "the value is empty");
    switch (field->type) {
    case FIELD_FLAG:
    case FIELD_SWITCH:
        return parse_switch(text, member, error);
    case FIELD_CHOICE:
        return parse_choice(field, text, member, error);
    case FIELD_INTEGER:
        return parse_integer(field, text, member, error);
    case FIELD_UINT64:
        return parse_uint64(field, text, member, error);
    case FIELD_REAL:
        return parse_number(text, "", member, error) &&
               check_limits(field, *(double *)member, error);
    case FIELD_LENGTH:
        return parse_length(field, text, member, error);
    case FIELD_RANGE:
        return parse_range(field, text, member, error);
    case FIELD_POLYGON:
        return parse_polygon(field, text, member, error);
    case FIELD_PATHS:
        APPEND((struct texts *)member, intern(text));
        return true;
    default:
        *(const char **)member = intern(text);
        return field->type != FIELD_CELLS || check_cells(text, error);
    }
}

static const char *length_text(struct length length)
{
    char digits[NUMBER_ROOM];
    if (isnan(length.value))
        return NULL;
    return internf("%s%s", spell_double(length.value, digits), length.metres ? "m" : "");
}

const char *field_text(const struct field *field, const void *owner)
{
    const void *member = (const char *)owner + field->offset;
    const struct length *lengths = member;
    switch (field->type) {
    case FIELD_FLAG:
    case FIELD_SWITCH:
        return intern(*(const bool *)member ? "on" : "off");
    case FIELD_CHOICE:
        return intern(field_choice(field, *(const int *)member));
    case FIELD_INTEGER:
        return internf("%d", *(const int *)member);
    case FIELD_UINT64:
        return internf("%" PRIu64, *(const uint64_t *)member);
    case FIELD_REAL:
        return length_text((struct length){*(const double *)member, false});
    case FIELD_LENGTH:
        return length_text(*lengths);
    case FIELD_RANGE:
        return internf("%s:%s", length_text(lengths[0]), length_text(lengths[1]));
    case FIELD_PATHS:
        return NULL;
    default:
        return intern(*(const char *const *)member);
    }
}

bool field_is_in_metres(const struct field *field, const void *owner)
{
    const void *member = (const char *)owner + field->offset;
    if (field->type == FIELD_POLYGON)
        return *(const char *const *)member && strchr(*(const char *const *)member, 'm');
    return field_has_unit(field) && ((const struct length *)member)->metres;
}

json_t *field_json(const struct field *field, const void *owner)
{
    const char *text = field_text(field, owner);
    if (field->type == FIELD_FLAG || field->type == FIELD_SWITCH)
        return json_boolean(!strcmp(text, "on"));
    if (!text || field->type > FIELD_LENGTH)
        return json_text(text ? escape_bytes(text) : NULL);
    /* Files hold 15 digits, so a number with more stays text. */
    char *end;
    double number = strtod(text, &end);
    return *end || strlen(text) > 15 ? json_text(text) : json_figure(number);
}

const char *field_text_of_json(const json_t *value)
{
    char digits[NUMBER_ROOM];
    if (json_is_boolean(value))
        return json_is_true(value) ? "on" : "off";
    if (json_is_integer(value))
        return internf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_real(value))
        return intern(spell_double(json_real_value(value), digits));
    return json_is_string(value) ? intern_latest(unescape_bytes(json_string_value(value))) : NULL;
}
