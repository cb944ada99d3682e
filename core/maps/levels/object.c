#include "maps/levels/object.h"

#include "maps/text/cells.h"
#include "maps/text/number.h"

/* A small file can use one large template a million times. */
enum { MAX_PARTS = 1 << 24 };

/* An object has only the members in which it differs from its template, which may be NULL. */
static const json_t *holder_of(const json_t *json, const json_t *template, const char *key)
{
    return !template || json_object_get(json, key) ? json : template;
}

static enum shape_form form_of(const json_t *json, const json_t *template)
{
    static const struct {
        const char *key;
        enum shape_form form;
    } forms[] = {{"point", SHAPE_NONE},      {"text", SHAPE_NONE},
                 {"polygon", SHAPE_POLYGON}, {"polyline", SHAPE_POLYLINE},
                 {"ellipse", SHAPE_ELLIPSE}, {"capsule", SHAPE_CAPSULE}};
    /* A form of its own takes the place of the template's, whichever that is. */
    if (template && form_of(json, NULL) != SHAPE_RECTANGLE)
        template = NULL;
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (tree_has(holder_of(json, template, forms[i].key), forms[i].key))
            return forms[i].form;
    return SHAPE_RECTANGLE;
}

bool object_has_body(const json_t *json)
{
    struct vector size = {0, 0};
    enum shape_form form = form_of(json, NULL);
    if (tree_has(json, "template") || tree_has(json, "gid") || form == SHAPE_POLYGON ||
        form == SHAPE_POLYLINE || !tree_try_number(json, "width", &size.x) ||
        !tree_try_number(json, "height", &size.y))
        return true;
    /* Before Tiled had points, a rectangle of no size marked a place. */
    return form != SHAPE_NONE && size.x != 0 && size.y != 0;
}

/* JSON has a list of corners, and TMX has them as points="0,0 16,0 16,8". */
static void read_corners(struct reader *reader, const json_t *json, struct shape *shape)
{
    for (size_t i = 0; i < json_array_size(json); i++) {
        struct vector corner;
        if (!tree_is_number(json_object_get(json_array_get(json, i), "x"), &corner.x) ||
            !tree_is_number(json_object_get(json_array_get(json, i), "y"), &corner.y))
            reader_fail(reader, "corner %zu needs a number for each of x and y", i + 1);
        READER_ADD(reader, &shape->corners, corner);
        reader->parts_read++;
    }
    struct cell_splitter points = cells_of(span_of(tree_text(json, "points", "")), ' ');
    for (struct span point; cells_next(&points, &point);) {
        struct span y = point, x = span_cut(&y, ',');
        struct vector corner;
        if (!number_parse(x, '.', &corner.x) || !number_parse(y, '.', &corner.y))
            reader_fail(reader, "the corner \"%.*s\" is not X,Y", SPAN_SHOWN(point));
        READER_ADD(reader, &shape->corners, corner);
        reader->parts_read++;
    }
    if (shape->corners.count == 0)
        reader_fail(reader, "it has no corners");
}

static const json_t *read_template(struct reader *reader, const char *from, const json_t *json,
                                   struct object *object)
{
    char *path = object->template_path;
    size_t outer = reader_enter(reader, "template: ");
    const json_t *file = tree_linked(reader, from, tree_text(json, "template", ""), path);
    reader_leave(reader, outer);
    const json_t *template = json_object_get(file, "object");
    if (!json_is_object(template))
        reader_fail(reader, "%s is no template: it has no object", path);
    /* Tiled never writes this, and refusing it leaves no room for a cycle. */
    if (tree_has(template, "template"))
        reader_fail(reader, "the template %s has a template itself", path);
    const json_t *properties = json_object_get(template, "properties");
    reader->parts_read += json_array_size(properties) + json_object_size(properties);
    object->verdict =
        verdict_or(object->verdict, where_judge(reader, reader->options->where, template));
    if (!tree_has(json, "gid") && tree_has(template, "gid")) {
        object->tileset = json_object_get(file, "tileset");
        if (!object->tileset)
            reader_fail(reader, "the template %s has a tile, but no tileset", path);
    }
    return template;
}

static void read_members(struct reader *reader, const json_t *json, const json_t *template,
                         struct object *object)
{
    static const char *const keys[] = {"x", "y", "width", "height", "rotation"};
    struct shape *shape = &object->shape;
    struct vector place;
    double degrees, *values[] = {&place.x, &place.y, &shape->size.x, &shape->size.y, &degrees};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        *values[i] = tree_number(reader, holder_of(json, template, keys[i]), keys[i], 0);
    const json_t *tile_holder = holder_of(json, template, "gid");
    long long tile = tree_has(tile_holder, "gid") ? tree_whole(reader, tile_holder, "gid") : 0;
    if (tile < 0 || tile > UINT32_MAX)
        reader_fail(reader, "its gid is not from 0 to 4294967295");
    object->tile = (uint32_t)tile;
    shape->place = transform_turn(degrees, place);
    shape->form = object->tile ? SHAPE_NONE : form_of(json, template);
    const char *key = shape->form == SHAPE_POLYGON ? "polygon" : "polyline";
    if (shape->form == SHAPE_POLYGON || shape->form == SHAPE_POLYLINE)
        read_corners(reader, json_object_get(holder_of(json, template, key), key), shape);
    else if (shape->size.x == 0 || shape->size.y == 0)
        shape->form = SHAPE_NONE;
}

void object_read(struct reader *reader, const char *from, const json_t *json, struct object *object)
{
    object->verdict = where_judge(reader, reader->options->where, json);
    object->shape = (struct shape){0};
    object->tileset = NULL;
    if (reader->parts_read > MAX_PARTS)
        reader_fail(reader, "the objects are over the limit of 2^24 corners and properties");
    const json_t *template =
        tree_has(json, "template") ? read_template(reader, from, json, object) : NULL;
    read_members(reader, json, template, object);
}

size_t object_enter(struct reader *reader, const json_t *json)
{
    long long id;
    if (tree_is_whole(json_object_get(json, "id"), &id))
        return reader_enter(reader, "object %lld: ", id);
    return reader_enter(reader, "an object: ");
}
