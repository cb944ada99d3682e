#include "maps/levels/tree.h"

#include <math.h>

#include "maps/text/number.h"

json_t *tree_load(struct reader *reader)
{
    return input_json(reader->input, "save a map this large with base64 layers", reader->error);
}

static bool read_tree(struct reader *reader, void *context)
{
    json_t **tree = context;
    input_begin_text(reader->input);
    bool is_xml = span_starts(span_trim(input_peek(reader->input, INPUT_BLOCK)), "<");
    *tree = is_xml ? tree_load_xml(reader, NULL) : tree_load(reader);
    return *tree;
}

const json_t *tree_linked(struct reader *reader, const char *from, const char *name,
                          char path[PATH_MAX])
{
    if (!linked_path(from, span_of(name), path, reader->error))
        return NULL;
    json_t *tree = json_object_get(reader->trees, path);
    if (tree)
        return tree;
    if (!linked_read(reader, path, read_tree, &tree)) {
        json_decref(tree);
        return NULL;
    }
    if (!reader->trees)
        reader->trees = json_object();
    bool kept = json_object_set_new_nocheck(reader->trees, path, tree) == 0;
    return reader_got_memory(reader, kept) ? tree : NULL;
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
