#include "input/maps/levels/tree.h"

#include <math.h>

#include "input/text/number.h"

/* Watches the text on its way to Jansson, whose own limit on nesting is far above ours. */
struct nesting_watch {
    struct reader *reader;
    size_t line;
    int depth;
    bool in_string, escaped, too_deep;
};

static size_t read_and_watch(void *buffer, size_t size, void *context)
{
    struct nesting_watch *watch = context;
    const char *text = buffer;
    size = watch->too_deep ? 0 : input_read(watch->reader->input, buffer, size);
    for (size_t i = 0; i < size; i++) {
        char c = text[i];
        watch->line += c == '\n';
        if (watch->in_string) {
            watch->in_string = watch->escaped || c != '"';
            watch->escaped = !watch->escaped && c == '\\';
            continue;
        }
        watch->in_string = c == '"';
        watch->depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        watch->too_deep = !reader_check_nesting(watch->reader, watch->depth);
        if (watch->too_deep)
            return 0;
    }
    return size;
}

json_t *tree_load(struct reader *reader)
{
    struct nesting_watch watch = {.reader = reader, .line = 1};
    json_error_t problem;
    json_t *root = json_load_callback(read_and_watch, &watch, JSON_REJECT_DUPLICATES, &problem);
    if (watch.too_deep) {
        reader->input->line = watch.line;
        json_decref(root);
        return NULL;
    }
    if (root)
        return root;
    reader->input->line = problem.line > 0 ? (size_t)problem.line : 0;
    if (!problem.text[0] || json_error_code(&problem) == json_error_out_of_memory)
        error_set(reader->error, "out of memory; save a map this large with base64 layers");
    else if (json_error_code(&problem) == json_error_premature_end_of_input)
        error_set(reader->error, "not valid JSON: the file is cut off");
    else
        error_set(reader->error, "not valid JSON: %s", problem.text);
    return NULL;
}

bool tree_has(const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);
    return member && !json_is_false(member) && !json_is_null(member);
}

bool tree_is_number(const json_t *json, double *value)
{
    *value = json_number_value(json);
    if (!json_is_string(json))
        return json_is_number(json);
    return number_parse(span_trim(span_of(json_string_value(json))), '.', value) &&
           isfinite(*value);
}

bool tree_is_whole(const json_t *json, long long *value)
{
    double number;
    if (!tree_is_number(json, &number) || number != floor(number) || fabs(number) > 0x1p53)
        return false;
    *value = (long long)number;
    return true;
}

bool tree_whole(const json_t *object, const char *key, long long *value, struct error *error)
{
    return tree_is_whole(json_object_get(object, key), value) ||
           fail(error, "\"%s\" is missing, or not a whole number", key);
}

bool tree_number(const json_t *object, const char *key, double *value, struct error *error)
{
    const json_t *member = json_object_get(object, key);
    double number;
    if (!member)
        return true;
    if (!tree_is_number(member, &number))
        return fail(error, "\"%s\" is not a number", key);
    *value = number;
    return true;
}

bool tree_vector(const json_t *object, const char *x_key, const char *y_key, struct vector *value,
                 struct error *error)
{
    return tree_number(object, x_key, &value->x, error) &&
           tree_number(object, y_key, &value->y, error);
}
