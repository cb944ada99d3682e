/* Tiled's XML, as the trees that its JSON has. */
#pragma once

#include "maps/levels/tree.h"

/* Parses the reader's input as a tileset or a template. The caller releases it. NULL on failure. */
json_t *tmx_load_tree(struct reader *reader);

/* These three note in the reader when memory runs out, and then give NULL. They accept a NULL
 * parent.
 */

/* An object with a string for each of Expat's attributes. */
json_t *tmx_node(struct reader *reader, const char **attributes);

/* Makes `node` a member of `parent`, which then owns it, and returns it. */
json_t *tmx_put(struct reader *reader, json_t *parent, const char *name, json_t *node);

/* Puts an element where JSON has it in `parent`, which owns it, and returns the node that its own
 * elements go in. NULL if they have no bearing on what is solid. */
json_t *tmx_add_child(struct reader *reader, json_t *parent, const char *name,
                      const char **attributes);
