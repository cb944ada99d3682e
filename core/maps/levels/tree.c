#include "maps/levels/tree.h"

#include <math.h>

#include "maps/text/number.h"

static void release_tree(void *tree)
{
    json_decref(tree);
}

json_t *tree_own(struct reader *reader, json_t *tree)
{
    return reader_own(reader, tree, release_tree);
}

json_t *tree_put(struct reader *reader, json_t *parent, const char *name, json_t *node)
{
    reader_need_memory(reader, json_object_set_new_nocheck(parent, name, node) == 0);
    return node;
}

json_t *tree_load(struct reader *reader)
{
    json_t *tree =
        input_json(reader->input, "save a map this large with base64 layers", &reader->error);
    reader_require(reader, tree);
    return tree_own(reader, tree);
}

static void read_tree(struct reader *reader, void *path)
{
    input_begin_text(reader->input);
    bool is_xml = span_starts(span_trim(input_peek(reader->input, INPUT_BLOCK)), "<");
    json_t *tree = is_xml ? tree_load_xml(reader, NULL) : tree_load(reader);
    tree_put(reader, reader->trees, path, json_incref(tree));
}

const json_t *tree_linked(struct reader *reader, const char *from, const char *name,
                          char path[PATH_MAX])
{
    reader_require(reader, linked_path(from, span_of(name), path, &reader->error));
    if (!reader->trees)
        reader->trees = tree_own(reader, json_object());
    if (!json_object_get(reader->trees, path))
        linked_read(reader, path, read_tree, path);
    return json_object_get(reader->trees, path);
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

long long tree_whole(struct reader *reader, const json_t *object, const char *key)
{
    long long value;
    if (!tree_is_whole(json_object_get(object, key), &value))
        reader_fail(reader, "\"%s\" is missing, or not a whole number", key);
    return value;
}

bool tree_try_number(const json_t *object, const char *key, double *value)
{
    const json_t *member = json_object_get(object, key);
    double number;
    if (!tree_is_number(member, &number))
        return !member;
    *value = number;
    return true;
}

double tree_number(struct reader *reader, const json_t *object, const char *key, double otherwise)
{
    if (!tree_try_number(object, key, &otherwise))
        reader_fail(reader, "\"%s\" is not a number", key);
    return otherwise;
}

struct vector tree_vector(struct reader *reader, const json_t *object, const char *x_key,
                          const char *y_key, struct vector otherwise)
{
    double x = tree_number(reader, object, x_key, otherwise.x);
    return (struct vector){x, tree_number(reader, object, y_key, otherwise.y)};
}
