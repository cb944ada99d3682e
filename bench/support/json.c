#include "support/json.h"

#include <math.h>

#include "maps/text/json.h"
#include "support/memory.h"
#include "support/words.h"

enum { MAX_FILE_GIB = 1 };

static json_t *read_and_close(struct input *input, struct error *error)
{
    input_begin_text(input);
    json_t *document = input_json(input, "the file is too large", error);
    if (!document)
        input_explain(input, error);
    input_close(input);
    return document;
}

json_t *json_read_bytes(const char *bytes, size_t size, const char *name, struct error *error)
{
    struct input input;
    return input_open_memory(&input, (struct span){bytes, size}, name, MAX_FILE_GIB, error)
               ? read_and_close(&input, error)
               : NULL;
}

json_t *json_read_file(const char *path, struct error *error)
{
    struct input input;
    return input_open(&input, path, MAX_FILE_GIB, error) ? read_and_close(&input, error) : NULL;
}

void json_print(json_t *document, FILE *file)
{
    SCOPED_BLOCK char *text = or_exit(json_dumps(document, JSON_FILE_STYLE));
    fprintf(file, "%s\n", text);
    json_decref(document);
}

json_t *json_document(const char *format, int version)
{
    return or_exit(json_pack("{s:s, s:i}", "format", format, "version", version));
}

bool json_check_format(const json_t *document, const char *format, int newest, struct error *error)
{
    if (json_get_text(document, "format") != intern(format))
        return fail(error, "\"format\" is not \"%s\"", format);
    double version = json_get_figure(document, "version");
    if (json_get_text(document, "version"))
        return fail(error, "\"version\" is in quotes; write it as a number, as in \"version\": %d",
                    newest);
    if (!(version >= 1))
        return fail(error, "\"version\" must be a number from 1 to %d", newest);
    if (version > newest)
        return fail(error, "version %g is newer than this hitmask reads (%d)", version, newest);
    return true;
}

json_t *json_put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, or_exit(value));
    return value;
}

size_t json_number_key(json_t *numbers, const char *key)
{
    if (!json_object_get(numbers, key))
        json_object_set_new_nocheck(numbers, key,
                                    or_exit(json_integer((json_int_t)json_object_size(numbers))));
    return (size_t)json_integer_value(json_object_get(numbers, key));
}

json_t *json_text(const char *text)
{
    return text ? json_string(valid_utf8(text)) : json_null();
}

json_t *json_figure(double value)
{
    if (!isfinite(value))
        return json_null();
    bool whole = fabs(value) < 0x1p53 && value == floor(value);
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

const char *json_get_text(const json_t *object, const char *key)
{
    return intern(json_string_value(json_object_get(object, key)));
}

double json_get_figure(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : (double)NAN;
}
