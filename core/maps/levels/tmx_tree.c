#include "maps/levels/tmx.h"

json_t *tmx_put(struct reader *reader, json_t *parent, const char *name, json_t *node)
{
    return reader_got_memory(reader, json_object_set_new_nocheck(parent, name, node) == 0) ? node
                                                                                           : NULL;
}

json_t *tmx_node(struct reader *reader, const char **attributes)
{
    json_t *node = json_object();
    for (; *attributes; attributes += 2)
        tmx_put(reader, node, attributes[0], json_string_nocheck(attributes[1]));
    return reader_got_memory(reader, node) ? node : NULL;
}

static json_t *append(struct reader *reader, json_t *parent, const char *list_name, json_t *node)
{
    json_t *list = json_object_get(parent, list_name);
    if (!json_is_array(list))
        list = tmx_put(reader, parent, list_name, json_array());
    return reader_got_memory(reader, json_array_append_new(list, node) == 0) ? node : NULL;
}

static void take_image_size(struct reader *reader, json_t *parent, const char **attributes)
{
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], "width") == 0)
            tmx_put(reader, parent, "imagewidth", json_string_nocheck(attributes[1]));
        if (strcmp(attributes[0], "height") == 0)
            tmx_put(reader, parent, "imageheight", json_string_nocheck(attributes[1]));
    }
}

json_t *tmx_add_child(struct reader *reader, json_t *parent, const char *name,
                      const char **attributes)
{
    static const char *const members[] = {"objectgroup", "tileset", "tileoffset", "ellipse",
                                          "point",       "polygon", "capsule",    "polyline",
                                          "text",        "grid"};
    if (strcmp(name, "properties") == 0)
        return parent;
    if (strcmp(name, "property") == 0)
        return append(reader, parent, "properties", tmx_node(reader, attributes));
    if (strcmp(name, "tile") == 0)
        return append(reader, parent, "tiles", tmx_node(reader, attributes));
    if (strcmp(name, "object") == 0 && strcmp(tree_text(parent, "type", ""), "template") == 0)
        return tmx_put(reader, parent, name, tmx_node(reader, attributes));
    if (strcmp(name, "object") == 0)
        return append(reader, parent, "objects", tmx_node(reader, attributes));
    if (strcmp(name, "image") == 0)
        take_image_size(reader, parent, attributes);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (strcmp(name, members[i]) == 0)
            return tmx_put(reader, parent, name, tmx_node(reader, attributes));
    return NULL;
}
