#include "input/maps/levels/tmx.h"

json_t *tmx_node(const char **attributes)
{
    json_t *node = or_exit(json_object());
    for (; *attributes; attributes += 2)
        json_object_set_new_nocheck(node, attributes[0],
                                    or_exit(json_string_nocheck(attributes[1])));
    return node;
}

static json_t *append(json_t *parent, const char *list_name, json_t *node)
{
    if (!json_is_array(json_object_get(parent, list_name)))
        json_object_set_new(parent, list_name, json_array());
    return json_array_append_new(json_object_get(parent, list_name), node) == 0 ? node
                                                                                : or_exit(NULL);
}

static json_t *put(json_t *parent, const char *name, json_t *node)
{
    return json_object_set_new(parent, name, node) == 0 ? node : or_exit(NULL);
}

static void take_image_size(json_t *parent, const char **attributes)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], "width") == 0)
            put(parent, "imagewidth", json_string_nocheck(attributes[1]));
        if (strcmp(attributes[0], "height") == 0)
            put(parent, "imageheight", json_string_nocheck(attributes[1]));
    }
}

json_t *tmx_add_child(json_t *parent, const char *name, const char **attributes)
{
    static const char *const members[] = {"objectgroup", "tileset", "tileoffset", "ellipse",
                                          "point",       "polygon", "capsule",    "polyline",
                                          "text",        "grid"};
    if (strcmp(name, "properties") == 0)
        return parent;
    if (strcmp(name, "property") == 0)
        return append(parent, "properties", tmx_node(attributes));
    if (strcmp(name, "tile") == 0)
        return append(parent, "tiles", tmx_node(attributes));
    if (strcmp(name, "object") == 0 && strcmp(tree_text(parent, "type", ""), "template") == 0)
        return put(parent, name, tmx_node(attributes));
    if (strcmp(name, "object") == 0)
        return append(parent, "objects", tmx_node(attributes));
    if (strcmp(name, "image") == 0)
        take_image_size(parent, attributes);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (strcmp(name, members[i]) == 0)
            return put(parent, name, tmx_node(attributes));
    return NULL;
}
