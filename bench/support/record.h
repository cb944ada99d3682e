/* Stores a struct as a JSON object. One table of its members serves to write it, and to read and
 * check it, so a new member is one line:
 *
 *     {MEMBER(score, "missed", missed)},
 *     {MEMBER(score, "depth", depth), .record = &depth_record},
 *
 * A member is *unset* if it is a NaN, a NULL text, an empty list, or a nested record that is empty
 * or lacks a required member. Reading ignores unknown keys, which a later release may have added.
 */
#pragma once

#include <stdint.h>

#include "support/json.h"
#include "support/memory.h"

enum member_type {
    MEMBER_CUSTOM,   /* through `write` and `read` */
    MEMBER_FIGURE,   /* double */
    MEMBER_SIZE,     /* size_t */
    MEMBER_CHECKSUM, /* uint64_t, as 16 hexadecimal digits */
    MEMBER_FLAG,     /* bool */
    MEMBER_TEXT,     /* const char *, interned */
    MEMBER_RECORD    /* a struct, which `record` describes */
};

struct member {
    const char *key; /* NULL puts a custom member's own straight into its owner's object */
    enum member_type type;
    size_t offset;
    size_t item_size; /* above 0 for a list, as APPEND makes them, of items of the type */
    const struct record *record;
    double least; /* of a number; -INFINITY allows any sign */

    bool required; /* a file without it is refused */
    bool always;   /* if unset it is written as null or [], where others are left out */
    bool rare;     /* a flag that is written only if it is true */
    bool derived;  /* written for other programs, and never read */

    /* These get the whole owner. `write` returns NULL for unset. Either may be missing. */
    json_t *(*write)(const void *owner);
    bool (*read)(json_t *value, void *owner, struct error *error);
};

struct record {
    const struct member *members;
    size_t count;
    /* Runs once the members are read, to check them together and fill in the rest; or NULL. */
    bool (*finish)(void *owner, struct error *error);
};

/* The start of a member of `struct tag`. Its type follows from the field's. */
#define MEMBER(tag, name, field) PLACE_OF(tag, name, field), .type = TYPE_OF(FIELD_OF(tag, field))
#define CHECKSUM(tag, name, field) PLACE_OF(tag, name, field), .type = MEMBER_CHECKSUM
#define LIST(tag, name, field)                                                \
    PLACE_OF(tag, name, field), .type = TYPE_OF(*FIELD_OF(tag, field).items), \
                                .item_size = sizeof(__typeof__(*FIELD_OF(tag, field).items))

/* The start of a record. */
#define MEMBERS(table) .members = (table), .count = COUNT_OF(table)

/* clang-format off */
#define FIELD_OF(tag, field) (((struct tag *)0)->field)
#define PLACE_OF(tag, name, field) .key = (name), .offset = offsetof(struct tag, field)
#define TYPE_OF(value)                                                                        \
    _Generic((value), double: MEMBER_FIGURE, size_t: MEMBER_SIZE,                             \
             bool: MEMBER_FLAG, const char *: MEMBER_TEXT, default: MEMBER_RECORD)
/* clang-format on */

/* Adds the members to `object`, and returns that. */
json_t *record_write(const struct record *record, const void *owner, json_t *object);

/* Prints what record_write would make of `object`, which is not empty, and releases that. It holds
 * only one item of a list at a time. */
void record_print(const struct record *record, const void *owner, json_t *object, FILE *file);

/* `owner` starts as zeros. */
bool record_read(const struct record *record, json_t *object, void *owner, struct error *error);
