#include "maps/levels/object.h"

#include <math.h>
#include <stdlib.h>

#include "maps/text/cells.h"
#include "maps/text/number.h"

/* A small file can use one large template a million times. */
enum { MAX_PARTS = 1 << 24 };

/* An object has only the members in which it differs from its template, which may be NULL. */
static const json_t *holder_of(const json_t *json, const json_t *template, const char *key)
{
    return json_object_get(json, key) ? json : template;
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
        form == SHAPE_POLYLINE || !tree_vector(json, "width", "height", &size, &(struct error){""}))
        return true;
    /* Before Tiled had points, a rectangle of no size marked a place. */
    return form != SHAPE_NONE && size.x != 0 && size.y != 0;
}

/* JSON has a list of corners, and TMX has them as points="0,0 16,0 16,8". */
static bool read_corners(const json_t *json, struct shape *shape, struct error *error)
{
    for (size_t i = 0; i < json_array_size(json); i++) {
        struct vector corner = {NAN, NAN};
        if (!tree_vector(json_array_get(json, i), "x", "y", &corner, error) ||
            isnan(corner.x + corner.y))
            return fail(error, "corner %zu needs a number for each of x and y", i + 1);
        if (!LIST_ADD(&shape->corners, corner))
            return fail_memory(error);
    }
    struct cell_splitter points = cells_of(span_of(tree_text(json, "points", "")), ' ');
    for (struct span point; cells_next(&points, &point);) {
        struct span y = point, x = span_cut(&y, ',');
        struct vector corner;
        if (!number_parse(x, '.', &corner.x) || !number_parse(y, '.', &corner.y))
            return fail(error, "the corner \"%.*s\" is not X,Y", SPAN_SHOWN(point));
        if (!LIST_ADD(&shape->corners, corner))
            return fail_memory(error);
    }
    return shape->corners.count > 0 || fail(error, "it has no corners");
}

static bool read_members(const json_t *json, const json_t *template, struct object *object,
                         struct error *error)
{
    static const char *const keys[] = {"x", "y", "width", "height", "rotation"};
    struct shape *shape = &object->shape;
    struct vector place = {0, 0};
    double degrees = 0, *values[] = {&place.x, &place.y, &shape->size.x, &shape->size.y, &degrees};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (!tree_number(holder_of(json, template, keys[i]), keys[i], values[i], error))
            return false;
    const json_t *tile_holder = holder_of(json, template, "gid");
    long long tile = 0;
    if (tree_has(tile_holder, "gid") && !tree_whole(tile_holder, "gid", &tile, error))
        return false;
    if (tile < 0 || tile > UINT32_MAX)
        return fail(error, "its gid is not from 0 to 4294967295");
    object->tile = (uint32_t)tile;
    shape->place = transform_turn(degrees, place);
    shape->form = object->tile ? SHAPE_NONE : form_of(json, template);
    const char *key = shape->form == SHAPE_POLYGON ? "polygon" : "polyline";
    if (shape->form == SHAPE_POLYGON || shape->form == SHAPE_POLYLINE)
        return read_corners(json_object_get(holder_of(json, template, key), key), shape, error);
    if (shape->size.x == 0 || shape->size.y == 0)
        shape->form = SHAPE_NONE;
    return true;
}

static bool read_over_template(struct reader *reader, const char *from, const json_t *json,
                               struct object *object)
{
    const char *path = object->template_path;
    const json_t *file =
        tree_linked(reader, from, tree_text(json, "template", ""), object->template_path);
    const json_t *template = json_object_get(file, "object");
    if (!file)
        return fail_in(reader->error, "template");
    if (!json_is_object(template))
        return fail(reader->error, "%s is no template: it has no object", path);
    /* Tiled never writes this, and refusing it leaves no room for a cycle. */
    if (tree_has(template, "template"))
        return fail(reader->error, "the template %s has a template itself", path);
    const json_t *properties = json_object_get(template, "properties");
    reader->parts_read += json_array_size(properties) + json_object_size(properties);
    object->verdict =
        verdict_or(object->verdict, where_judge(reader, reader->options->where, template));
    if (!tree_has(json, "gid") && tree_has(template, "gid")) {
        object->tileset = json_object_get(file, "tileset");
        if (!object->tileset)
            return fail(reader->error, "the template %s has a tile, but no tileset", path);
    }
    return read_members(json, template, object, reader->error);
}

bool object_read(struct reader *reader, const char *from, const json_t *json, struct object *object)
{
    object->verdict = where_judge(reader, reader->options->where, json);
    object->shape = (struct shape){0};
    object->tileset = NULL;
    if (reader->parts_read > MAX_PARTS)
        return fail(reader->error, "the objects are over the limit of 2^24 corners and properties");
    bool done = tree_has(json, "template") ? read_over_template(reader, from, json, object)
                                           : read_members(json, NULL, object, reader->error);
    reader->parts_read += object->shape.corners.count;
    if (!done)
        free(object->shape.corners.items);
    return done;
}

bool object_fail_in(const json_t *json, struct error *error)
{
    long long id;
    if (tree_is_whole(json_object_get(json, "id"), &id))
        return fail_in(error, "object %lld", id);
    return fail_in(error, "an object");
}
