#include "support/record.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A list of any type. It is copied to and from its owner, where `items` has another type. */
struct any_list ITEMS_OF(char);

static struct any_list list_at(const void *place)
{
    struct any_list list;
    memcpy(&list, place, sizeof list);
    return list;
}

static json_t *write_nested(const struct record *record, const void *owner)
{
    json_auto_t *object = record_write(record, owner, json_object());
    bool set = json_object_size(object);
    for (const struct member *m = record->members; m < record->members + record->count; m++)
        set &= !m->required || !json_is_null(json_object_get(object, m->key));
    return set ? json_incref(object) : NULL;
}

/* NULL if it is unset. */
static json_t *write_value(const struct member *member, const void *value)
{
    switch (member->type) {
    case MEMBER_FIGURE:
        return isnan(*(const double *)value) ? NULL : json_figure(*(const double *)value);
    case MEMBER_SIZE:
        return json_integer((json_int_t)(*(const size_t *)value));
    case MEMBER_CHECKSUM:
        return json_sprintf("%016" PRIx64, *(const uint64_t *)value);
    case MEMBER_FLAG:
        return *(const bool *)value || !member->rare ? json_boolean(*(const bool *)value) : NULL;
    case MEMBER_TEXT:
        return *(const char *const *)value ? json_text(*(const char *const *)value) : NULL;
    case MEMBER_RECORD:
        return write_nested(member->record, value);
    default:
        return member->write ? member->write(value) : NULL;
    }
}

static json_t *write_list(const struct member *member, struct any_list list)
{
    json_t *array = list.count || member->required || member->always ? json_array() : NULL;
    for (size_t k = 0; k < list.count; k++) {
        json_t *item = write_value(member, list.items + k * member->item_size);
        json_array_append_new(array, item ? item : json_null());
    }
    return array;
}

json_t *record_write(const struct record *record, const void *owner, json_t *object)
{
    or_exit(object);
    for (const struct member *m = record->members; m < record->members + record->count; m++) {
        const void *place = (const char *)owner + m->offset;
        json_t *value = m->item_size ? write_list(m, list_at(place)) : write_value(m, place);
        if (!m->key)
            json_object_update_new(object, value);
        else if (value || m->required || m->always)
            json_put(object, m->key, value ? value : json_null());
    }
    return object;
}

/* Prints a value as it would look `depth` deep in a document, and releases it. */
static void print_value(json_t *value, int depth, FILE *file)
{
    SCOPED_BLOCK char *text =
        or_exit(json_dumps(value ? value : json_null(), JSON_FILE_STYLE | JSON_ENCODE_ANY));
    const char *line = text;
    for (const char *end; (end = strchr(line, '\n')); line = end + 1)
        fprintf(file, "%.*s\n%*s", (int)(end - line), line, depth, "");
    fputs(line, file);
    json_decref(value);
}

/* Prints and removes an object's members, each after `*separator`. */
static void print_members(json_t *object, const char **separator, FILE *file)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        fprintf(file, "%s\n \"%s\": ", *separator, json_object_iter_key(at));
        print_value(json_incref(json_object_iter_value(at)), 1, file);
        *separator = ",";
    }
    json_object_clear(object);
}

void record_print(const struct record *record, const void *owner, json_t *object, FILE *file)
{
    const char *separator = "{";
    print_members(object, &separator, file);
    for (const struct member *m = record->members; m < record->members + record->count; m++) {
        struct any_list list =
            m->item_size ? list_at((const char *)owner + m->offset) : (struct any_list){0};
        if (!list.count) {
            print_members(record_write(&(struct record){m, 1, NULL}, owner, object), &separator,
                          file);
            continue;
        }
        fprintf(file, ",\n \"%s\": [", m->key);
        for (size_t k = 0; k < list.count; k++) {
            fputs(k ? ",\n  " : "\n  ", file);
            size_t mark = scratch_mark();
            print_value(write_value(m, list.items + k * m->item_size), 2, file);
            scratch_release(mark);
        }
        fputs("\n ]", file);
    }
    fputs("\n}\n", file);
    json_decref(object);
}

static bool read_number(const struct member *member, const json_t *json, void *value,
                        const char *name, struct error *error)
{
    double number = json_number_value(json);
    bool sound = json_is_number(json) && number >= member->least;
    if (member->type == MEMBER_FIGURE) {
        *(double *)value = number;
        return sound || fail(error, "%s must be a number%s", name,
                             isinf(member->least) ? "" : textf(", %g or more", member->least));
    }
    if (!sound || number > INT32_MAX || number != floor(number))
        return fail(error, "%s must be a whole number from %.0f to %d", name, member->least,
                    INT32_MAX);
    *(size_t *)value = (size_t)number;
    return true;
}

/* `name` is the value's place in the file, for messages. */
static bool read_value(const struct member *member, json_t *json, void *value, const char *name,
                       struct error *error)
{
    const char *text = json_string_value(json);
    switch (member->type) {
    case MEMBER_CHECKSUM:
        if (!text || strlen(text) != 16 || strspn(text, "0123456789abcdef") != 16)
            return fail(error, "%s must be 16 hexadecimal digits", name);
        *(uint64_t *)value = strtoull(text, NULL, 16);
        return true;
    case MEMBER_FLAG:
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json) || fail(error, "%s must be true or false", name);
    case MEMBER_TEXT:
        *(const char **)value = intern(text);
        return text || fail(error, "%s must be a text", name);
    case MEMBER_RECORD:
        if (!json_is_object(json))
            return fail(error, "%s must be an object", name);
        return record_read(member->record, json, value, error) || fail_in(error, "%s", name);
    case MEMBER_CUSTOM:
        return !member->read || member->read(json, value, error);
    default:
        return read_number(member, json, value, name, error);
    }
}

static bool read_list(const struct member *member, json_t *array, void *place, struct error *error)
{
    if (!json_is_array(array))
        return fail(error, "\"%s\" must be a list", member->key);
    struct any_list list = {0};
    for (size_t k = 0; k < json_array_size(array); k++) {
        list.items = scratch_make_room(list.items, list.count++, member->item_size);
        memcpy(place, &list, sizeof list);
        void *item = memset(list.items + k * member->item_size, 0, member->item_size);
        char name[128];
        snprintf(name, sizeof name, "item %zu of \"%s\"", k + 1, member->key);
        if (!read_value(member, json_array_get(array, k), item, name, error))
            return false;
    }
    return true;
}

static bool read_member(const struct member *member, json_t *object, void *place,
                        struct error *error)
{
    if (!member->key)
        return !member->read || member->read(object, place, error);
    json_t *json = json_object_get(object, member->key);
    if (!member->required && (!json || json_is_null(json)))
        return true;
    return member->item_size
               ? read_list(member, json, place, error)
               : read_value(member, json, place, internf("\"%s\"", member->key), error);
}

/* Sets every figure to NaN, in nested records too. */
static void record_blank(const struct record *record, void *owner)
{
    for (const struct member *m = record->members; m < record->members + record->count; m++) {
        void *place = (char *)owner + m->offset;
        if (m->type == MEMBER_FIGURE && !m->item_size)
            *(double *)place = NAN;
        else if (m->type == MEMBER_RECORD && !m->item_size)
            record_blank(m->record, place);
    }
}

bool record_read(const struct record *record, json_t *object, void *owner, struct error *error)
{
    record_blank(record, owner);
    for (const struct member *m = record->members; m < record->members + record->count; m++)
        if (!m->derived && !read_member(m, object, (char *)owner + m->offset, error))
            return false;
    return !record->finish || record->finish(owner, error);
}
