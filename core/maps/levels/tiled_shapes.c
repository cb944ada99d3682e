/* Tiled layers in the map's own pixels, placed as Tiled draws them. */
#include <math.h>

#include "maps/levels/tiled.h"

/* Takes a tile's own pixels into the box from (0, 0) to `size`. A tile is transposed before it is
 * flipped, and then still stands on the box's lower-left corner. */
static struct transform fit_tile(const struct tile *tile, uint32_t flips, struct vector size)
{
    struct vector scale = {size.x / tile->size.x, size.y / tile->size.y};
    if (tile->set->keeps_aspect)
        scale.x = scale.y = fmin(scale.x, scale.y);
    struct vector middle = {size.x / 2 + tile->set->offset.x * scale.x,
                            size.y / 2 + tile->set->offset.y * scale.y};
    double x_sign = flips & TILE_FLIPPED_X ? -1 : 1, y_sign = flips & TILE_FLIPPED_Y ? -1 : 1;
    struct transform about_middle = {middle, {scale.x * x_sign, 0}, {0, scale.y * y_sign}};
    if (flips & TILE_TRANSPOSED) {
        double shift = (size.y - size.x) / 2;
        about_middle = (struct transform){
            {middle.x + shift, middle.y + shift}, {0, scale.x * y_sign}, {scale.y * x_sign, 0}};
    }
    return transform_within(about_middle,
                            transform_shift((struct vector){-tile->size.x / 2, -tile->size.y / 2}));
}

static void draw_tile(struct canvas *canvas, const struct tile *tile, struct verdict verdict,
                      struct transform place)
{
    struct shape whole = {
        .form = SHAPE_RECTANGLE, .place = transform_shift(ZERO_VECTOR), .size = tile->size};
    if (tile->shapes.count == 0)
        canvas_draw(canvas, &whole, place, verdict_keeps(verdict));
    FOR_EACH (part, &tile->shapes)
        canvas_draw(canvas, &part->shape, place,
                    verdict_keeps(verdict_of_shape(part->verdict, verdict)));
}

static void draw_cell(struct canvas *canvas, struct tilesets *tilesets, uint32_t number,
                      struct vector lower_left)
{
    const struct tile *tile = tilesets_find(tilesets, number);
    struct vector size = tile->set->fits_cell ? tilesets->cell : tile->size;
    struct transform corner = transform_shift((struct vector){lower_left.x, lower_left.y - size.y});
    draw_tile(canvas, tile, tile->verdict, transform_within(corner, fit_tile(tile, number, size)));
}

static void draw_chunk(struct canvas *canvas, struct tilesets *tilesets, const struct chunk *chunk,
                       struct vector offset)
{
    struct vector cell = tilesets->cell;
    canvas_cover(canvas, (struct vector){(double)chunk->x * cell.x, (double)chunk->y * cell.y},
                 (struct vector){(double)chunk->width * cell.x, (double)chunk->height * cell.y});
    const uint32_t *number = chunk->tiles;
    for (long long y = chunk->y; y < chunk->y + chunk->height; y++) {
        for (long long x = chunk->x; x < chunk->x + chunk->width; x++, number++) {
            struct vector lower_left = {offset.x + (double)x * cell.x,
                                        offset.y + (double)(y + 1) * cell.y};
            if (*number & TILE_NUMBER)
                draw_cell(canvas, tilesets, *number, lower_left);
        }
    }
}

/* It is stretched to the object's size, and turned about the tileset's anchor. */
static void draw_tile_object(struct canvas *canvas, struct tilesets *tilesets,
                             const struct object *object, struct transform layer)
{
    const struct tile *tile = tilesets_find_for(tilesets, object);
    struct vector size = object->shape.size, anchor = tile->set->anchor;
    size =
        (struct vector){size.x != 0 ? size.x : tile->size.x, size.y != 0 ? size.y : tile->size.y};
    struct transform place = transform_within(layer, object->shape.place);
    place = transform_within(
        place, transform_shift((struct vector){-anchor.x * size.x, -anchor.y * size.y}));
    draw_tile(canvas, tile, verdict_or(object->verdict, tile->verdict),
              transform_within(place, fit_tile(tile, object->tile, size)));
}

static void draw_object(struct canvas *canvas, struct tilesets *tilesets, const json_t *json,
                        struct transform layer)
{
    struct reader *reader = tilesets->reader;
    struct object object;
    size_t outer = object_enter(reader, json);
    object_read(reader, tilesets->map_path, json, &object);
    if (object.tile & TILE_NUMBER)
        draw_tile_object(canvas, tilesets, &object, layer);
    else
        canvas_draw(canvas, &object.shape, layer, verdict_keeps(object.verdict));
    free(reader_disown(reader, object.shape.corners.items));
    reader_leave(reader, outer);
}

struct layer_on_canvas {
    struct canvas *canvas;
    struct tilesets *tilesets;
    const struct tiled_layer *layer;
};

static void draw_layer(struct reader *reader, void *context)
{
    const struct layer_on_canvas *part = context;
    const struct tiled_layer *layer = part->layer;
    const json_t *objects = json_object_get(layer->json, "objects");
    size_t outer = reader_enter(reader, "layer \"%s\": ", tree_text(layer->json, "name", ""));
    for (size_t i = 0; layer->has_objects && i < json_array_size(objects); i++)
        draw_object(part->canvas, part->tilesets, json_array_get(objects, i),
                    transform_shift(layer->offset));
    FOR_EACH (chunk, &layer->chunks)
        draw_chunk(part->canvas, part->tilesets, chunk, layer->offset);
    reader_leave(reader, outer);
}

/* The mask covers every layer, so that all choices of them have one size and place. An infinite
 * map is as large as its chunks, and its stated size serves only if it has none. */
static void draw_map(struct canvas *canvas, void *context)
{
    struct tiled *tiled = context;
    struct vector cell = tiled->tilesets.cell;
    tiled->reader->parts_read = 0; /* each pass reads the objects afresh */
    if (!tiled->infinite || tiled->tiles_held == 0)
        canvas_cover(canvas, ZERO_VECTOR,
                     (struct vector){tiled->size.x * cell.x, tiled->size.y * cell.y});
    FOR_EACH (layer, &tiled->layers) {
        struct layer_on_canvas part = {canvas, &tiled->tilesets, layer};
        if (layer->is_chosen)
            draw_layer(tiled->reader, &part);
        else
            canvas_reserve(canvas, draw_layer, &part);
    }
}

void tiled_draw_shapes(struct tiled *tiled)
{
    const char *where = tiled->reader->options->where;
    reader_rule(tiled->reader, "the shapes of %s%s%s", tiled->choice.chosen, where ? " with " : "",
                where ? where : "");
    canvas_make_map(tiled->reader, draw_map, tiled);
}
