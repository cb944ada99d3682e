/* A document as a tree of Jansson's values. TMX becomes the tree that Tiled's JSON has, but with
 * every attribute a string, so the getters here take a number in either form. */
#pragma once

#include "maps/levels/vector.h"
#include "maps/reader.h"

struct tiled;

/* These parse the reader's input as JSON or XML. The caller releases the tree. NULL on failure.
 * `tiled` is NULL for a tileset or a template; a map's parts go to it, and the tree is the last. */
json_t *tree_load(struct reader *reader);
json_t *tree_load_xml(struct reader *reader, struct tiled *tiled);

/* The tree of the file, in XML or JSON, that the file `from` calls `name`. Each is read once, and
 * belongs to the reader. `path` gets its place. NULL on failure. */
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
bool tree_whole(const json_t *object, const char *key, long long *value, struct error *error);

/* These leave the value as it is where a member is absent. */
bool tree_number(const json_t *object, const char *key, double *value, struct error *error);
bool tree_vector(const json_t *object, const char *x_key, const char *y_key, struct vector *value,
                 struct error *error);
