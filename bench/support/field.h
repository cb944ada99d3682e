/* A named member of a struct, described once. The command line, --help, the man page, bash
 * completion, suites and result files all read and write members through these descriptions. */
#pragma once

#include <stdint.h>

#include "support/json.h"
#include "support/memory.h"

/* Pixels, or metres on a map that has a place in the world. It is spelled 2, 2px or 0.1m. */
struct length {
    double value;
    bool metres;
};

/* Texts are interned. A NULL text or a NaN number is "not set". */
enum field_type {
    FIELD_FLAG,    /* bool; the option takes no value */
    FIELD_SWITCH,  /* bool, from on or off */
    FIELD_CHOICE,  /* int: its place among the choices */
    FIELD_INTEGER, /* int, from `least` to `most` */
    FIELD_UINT64,  /* uint64_t, from `least` */
    FIELD_REAL,    /* double, from `least` to `most` */
    FIELD_LENGTH,  /* struct length, from `least` to `most` if in pixels */
    FIELD_RANGE,   /* struct length[2], from MIN:MAX or one number for both */
    FIELD_CELLS,   /* const char *: "X,Y X,Y ..." */
    FIELD_POLYGON, /* const char *, as support/corners.h spells it */
    FIELD_TEXT,    /* const char * */
    FIELD_PATH,    /* const char *, a file's name */
    FIELD_PATHS    /* struct texts; the option repeats */
};

struct field {
    const char *name; /* the option is --name */
    enum field_type type;
    size_t offset;
    const char *value_name; /* "N", "FILE"; NULL for flags, switches and choices */
    const char *help;       /* a phrase, without the default */
    double least, most;
    const char *const *choices;       /* from CHOICES, */
    const char *(*choice)(int place); /* or a function that gives NULL past the last */
};

/* The start of a field that is an option: {OPTION("repeat", FIELD_INTEGER, own, repeat, "N",
 * "how many times"), .least = 1, .most = 100}, where `own` is the struct that it lies in. */
#define OPTION(key, kind, values, member, value, phrase)                           \
    .name = (key), .type = (kind), .offset = offsetof(__typeof__(values), member), \
    .value_name = (value), .help = (phrase)

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Whether its value is in pixels or, with "m" after it, in metres. */
static inline bool field_has_unit(const struct field *field)
{
    return field->type == FIELD_LENGTH || field->type == FIELD_RANGE ||
           field->type == FIELD_POLYGON;
}

bool field_is_in_metres(const struct field *field, const void *owner);

/* A choice's or a switch's word at `place`; NULL past the last, and for other types. */
const char *field_choice(const struct field *field, int place);

/* All those words, with `separator` between them; NULL for other types. */
const char *field_choices(const struct field *field, const char *separator);

/* Sets the member of `owner`. The message gives the cause, and leaves the name to the caller. */
bool field_parse(const struct field *field, const char *text, void *owner, struct error *error);

/* The member as field_parse takes it, interned; NULL if it is not set. */
const char *field_text(const struct field *field, const void *owner);

/* The member as a JSON number or boolean where it is one, else as its text, by escape_bytes. */
json_t *field_json(const struct field *field, const void *owner);

/* A JSON string, number or boolean as field_parse takes it; NULL for anything else. */
const char *field_text_of_json(const json_t *value);

/* Reads the next cell of a FIELD_CELLS text and moves *cursor past it. False if none is there. */
bool field_next_cell(const char **cursor, int32_t *x, int32_t *y);
