/* A document as a tree of Jansson's values. TMX becomes the tree that Tiled's JSON has, but with
 * every attribute a string, so the getters here take a number in either form. */
#pragma once

#include "maps/levels/vector.h"
#include "maps/reader.h"

struct tiled;

/* Hands the reader a reference to a value, as reader_own does. */
json_t *tree_own(struct reader *reader, json_t *tree);

/* Makes `node` a member of `parent`, which then owns it, and returns it. */
json_t *tree_put(struct reader *reader, json_t *parent, const char *name, json_t *node);

/* These parse the reader's input as JSON or XML, and the reader owns the tree. `tiled` is NULL for
 * a tileset or a template; a map's parts go to it, and the tree is the last. */
json_t *tree_load(struct reader *reader);
json_t *tree_load_xml(struct reader *reader, struct tiled *tiled);

/* The tree of the file, in XML or JSON, that the file `from` calls `name`. Each is read once, and
 * belongs to the reader. `path` gets its place. */
const json_t *tree_linked(struct reader *reader, const char *from, const char *name,
                          char path[PATH_MAX]);

static inline const char *tree_text(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

static inline bool tree_is(const json_t *object, const char *key, const char *text)
{
    return strcmp(tree_text(object, key, ""), text) == 0;
}

/* Whether the member is there, and neither false nor null. */
bool tree_has(const json_t *object, const char *key);

/* Whether the value is a finite number, or a string that spells one. */
bool tree_is_number(const json_t *json, double *value);

/* The same for a whole number. Scripts that rewrite a map may turn 3 into 3.0. */
bool tree_is_whole(const json_t *json, long long *value);

/* A member that must be there. */
long long tree_whole(struct reader *reader, const json_t *object, const char *key);

/* Leaves the value as it is where the member is absent. False if it is there, but no number. */
bool tree_try_number(const json_t *object, const char *key, double *value);

/* These fail in that case. */
double tree_number(struct reader *reader, const json_t *object, const char *key, double otherwise);
struct vector tree_vector(struct reader *reader, const json_t *object, const char *x_key,
                          const char *y_key, struct vector otherwise);
