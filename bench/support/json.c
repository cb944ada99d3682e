#include "support/json.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"
#include "support/output.h"
#include "support/words.h"

#define MAX_BYTES ((size_t)1 << 30)

/* Windows PowerShell saves what a program prints as UTF-16. */
static json_t *read_utf16(const char *bytes, size_t size, const char *name, struct error *error)
{
    size_t room = 2 * size, left = room;
    char *copy = memcpy(allocate(size, 1), bytes, size), *from = copy;
    char *text = allocate(room, 1), *to = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool opened = (intptr_t)converter != -1;
    json_t *document = NULL;
    if (!opened || iconv(converter, &from, &size, &to, &left) == (size_t)-1)
        error_set(error, "%s: cannot be read as UTF-16; save it as UTF-8", name);
    else
        document = json_read_bytes(text, room - left, name, error);
    if (opened)
        iconv_close(converter);
    free(text);
    free(copy);
    return document;
}

static void explain_fault(const char *bytes, size_t size, const json_error_t *fault,
                          const char *name, struct error *error)
{
    size_t blank = 0;
    while (blank < size && isspace((unsigned char)bytes[blank]))
        blank++;
    if (blank == size)
        error_set(error, "%s: the file is empty", name);
    else if (size - blank >= 3 && !memcmp(bytes + blank, "```", 3))
        error_set(error, "%s: this is inside a Markdown fence; delete the lines of ```", name);
    else if (json_error_code(fault) == json_error_premature_end_of_input)
        error_set(error, "%s:%d: not valid JSON: the file is cut off", name, fault->line);
    else
        error_set(error, "%s:%d: not valid JSON: %s", name, fault->line, fault->text);
}

json_t *json_read_bytes(const char *bytes, size_t size, const char *name, struct error *error)
{
    if (size >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2)))
        return read_utf16(bytes, size, name, error);
    size_t mark = size >= 3 && !memcmp(bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
    json_error_t fault;
    json_t *document = json_loadb(bytes + mark, size - mark, JSON_REJECT_DUPLICATES, &fault);
    if (!document)
        explain_fault(bytes + mark, size - mark, &fault, name, error);
    return document;
}

static bool read_all(FILE *file, char **bytes, size_t *size, struct error *error)
{
    for (size_t room = 1 << 16; room <= MAX_BYTES; room *= 2) {
        char *grown = realloc(*bytes, room);
        if (!grown)
            return fail_memory(error);
        *bytes = grown;
        *size += fread(grown + *size, 1, room - *size, file);
        if (*size < room)
            return !ferror(file) || fail(error, "cannot read: %s", strerror(errno));
    }
    return fail(error, "larger than the limit of 1 GiB for a JSON file");
}

json_t *json_read_file(const char *path, struct error *error)
{
    bool standard = !strcmp(path, "-");
    const char *name = input_name(path);
    FILE *file = standard ? stdin : fopen(path, "rb");
    if (!file) {
        error_set(error, "%s: cannot open: %s", path, strerror(errno));
        return NULL;
    }
    char *bytes = NULL;
    size_t size = 0;
    bool read = read_all(file, &bytes, &size, error) || fail_in(error, "%s", name);
    if (!standard)
        fclose(file);
    json_t *document = read ? json_read_bytes(bytes, size, name, error) : NULL;
    free(bytes);
    return document;
}

bool json_write_file(json_t *document, const char *path, struct error *error)
{
    char *text = or_exit(json_dumps(document, JSON_FILE_STYLE));
    json_decref(document);
    struct output output;
    bool opened = output_open(&output, path, error);
    if (opened)
        fprintf(output.file, "%s\n", text);
    free(text);
    return opened && output_close(&output, error);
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
