#include "maps/levels/tiled.h"

#include <stdlib.h>
#include <sys/mman.h>

/* The most tiles in all the layers that are kept, as powers of two. With `shapes` or `where` a tile
 * is held in four bytes, and otherwise in one. */
enum { MAX_NUMBERS_LOG2 = 26, MAX_BYTES_LOG2 = 29 };

static void free_layer(struct tiled_layer *layer)
{
    for (size_t k = 0; k < layer->chunks.count; k++) {
        free(layer->chunks.items[k].pixels);
        free(layer->chunks.items[k].tiles);
    }
    free(layer->chunks.items);
    json_decref(layer->json);
}

/* Only `shapes` needs these pairs, so without it a faulty one does no harm. */
static bool read_pair(const struct tiled *tiled, const json_t *json, const char *x_key,
                      const char *y_key, struct vector *pair)
{
    return tree_vector(json, x_key, y_key, pair, tiled->reader->error) ||
           !tiled->reader->options->shapes;
}

bool tiled_begin_map(struct tiled *tiled, const json_t *map)
{
    const char *orientation = tree_text(map, "orientation", "orthogonal");
    struct vector *cell = &tiled->tilesets.cell;
    if (!span_is(span_trim(span_of(orientation)), "orthogonal"))
        return fail(tiled->reader->error, "the map is %s, and only orthogonal maps can be read",
                    orientation);
    tiled->infinite =
        json_is_true(json_object_get(map, "infinite")) || tree_is(map, "infinite", "1");
    if (!read_pair(tiled, map, "width", "height", &tiled->size) ||
        !read_pair(tiled, map, "tilewidth", "tileheight", cell))
        return false;
    return (cell->x >= 1 && cell->y >= 1) || !tiled->reader->options->shapes ||
           reader_fail(tiled->reader, "{shapes} needs the map's tilewidth and tileheight");
}

static bool read_offset(const struct tiled *tiled, const json_t *layer, struct vector *offset)
{
    struct vector own = {0, 0}, outer = tiled->group_offsets[tiled->choice.group_depth];
    if (!read_pair(tiled, layer, "offsetx", "offsety", &own))
        return false;
    *offset = (struct vector){outer.x + own.x, outer.y + own.y};
    return true;
}

bool tiled_enter_group(struct tiled *tiled, const json_t *group)
{
    if (!read_offset(tiled, group, &tiled->group_offsets[tiled->choice.group_depth + 1]))
        return false;
    name_choice_enter_group(&tiled->choice, tree_text(group, "name", ""));
    return true;
}

static bool keep_layer(struct tiled *tiled, json_t *json, bool has_objects, bool is_chosen)
{
    struct tiled_layer layer = {.json = json,
                                .has_objects = has_objects,
                                .is_chosen = is_chosen,
                                .places = tiled->choice.last_places,
                                .box = NO_BOX};
    if (!read_offset(tiled, json, &layer.offset) ||
        !reader_got_memory(tiled->reader, LIST_ADD(&tiled->layers, layer)))
        return false;
    json_incref(json);
    return true;
}

bool tiled_add_object_layer(struct tiled *tiled, json_t *layer)
{
    const json_t *objects = json_object_get(layer, "objects");
    enum offer offer = OFFER_MARKERS;
    for (size_t i = 0; i < json_array_size(objects) && offer == OFFER_MARKERS; i++)
        if (object_has_body(json_array_get(objects, i)))
            offer = OFFER_OBJECTS;
    bool is_chosen = name_choice_offer(&tiled->choice, tree_text(layer, "name", ""), offer);
    return !tiled->reader->options->shapes || keep_layer(tiled, layer, true, is_chosen);
}

bool tiled_add_tile_layer(struct tiled *tiled, json_t *layer, bool *is_kept)
{
    bool is_chosen = name_choice_offer(&tiled->choice, tree_text(layer, "name", ""), OFFER_CELLS);
    tiled->data.notes_use = is_chosen;
    *is_kept = is_chosen || tiled->reader->options->shapes;
    return !*is_kept || keep_layer(tiled, layer, false, is_chosen);
}

static bool grow_box(struct reader *reader, struct tiled_layer *layer, struct chunk chunk)
{
    if (!reader_check_size(reader, chunk.width, chunk.height))
        return false;
    if (chunk.x < INT32_MIN || chunk.x > INT32_MAX || chunk.y < INT32_MIN || chunk.y > INT32_MAX)
        return fail(reader->error, "a chunk's position is out of range");
    double x = (double)chunk.x, y = (double)chunk.y;
    struct box own = {x, y, x + (double)chunk.width, y + (double)chunk.height};
    struct box box = layer->box = box_join(layer->box, own);
    long long width = (long long)(box.right - box.left), height = (long long)(box.bottom - box.top);
    if (!reader_check_size(reader, width, height))
        return false;
    /* Keeps the chunks together within the limit too. */
    layer->tile_count += chunk.width * chunk.height;
    return layer->tile_count <= width * height || fail(reader->error, "the layer's chunks overlap");
}

/* As calloc. With small pages, first touching the largest layer takes as long as unpacking it. */
static void *allocate_large(size_t size)
{
    char *memory = calloc(size, 1);
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 << 20 };
    size_t before = -(uintptr_t)memory % HUGE_PAGE;
    if (memory && size >= 4 * HUGE_PAGE)
        madvise(memory + before, (size - before) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return memory;
}

bool tiled_begin_chunk(struct tiled *tiled, const json_t *json, bool has_position)
{
    struct reader *reader = tiled->reader;
    struct tiled_layer *layer = &tiled->layers.items[tiled->layers.count - 1];
    struct chunk chunk = {0};
    if (has_position && (!tree_whole(json, "x", &chunk.x, reader->error) ||
                         !tree_whole(json, "y", &chunk.y, reader->error)))
        return false;
    if (!tree_whole(json, "width", &chunk.width, reader->error) ||
        !tree_whole(json, "height", &chunk.height, reader->error) ||
        !grow_box(reader, layer, chunk))
        return false;
    size_t count = (size_t)(chunk.width * chunk.height);
    const hm_map_options *options = reader->options;
    bool needs_numbers = options->shapes || options->where;
    int limit = needs_numbers ? MAX_NUMBERS_LOG2 : MAX_BYTES_LOG2;
    const char *option = options->shapes ? "shapes" : options->where ? "where" : "layer";
    tiled->tiles_held += chunk.width * chunk.height;
    if (tiled->tiles_held > 1LL << limit)
        return fail(reader->error, "the layers are over the limit of 2^%d tiles for %s", limit,
                    SPELLED(reader, option, NULL));
    void *cells = allocate_large(count * (needs_numbers ? sizeof *chunk.tiles : 1));
    chunk.tiles = needs_numbers ? cells : NULL;
    chunk.pixels = needs_numbers ? NULL : cells;
    if (!cells || !LIST_ADD(&layer->chunks, chunk)) {
        free(cells);
        return fail_memory(reader->error);
    }
    return tile_data_begin(&tiled->data, chunk.pixels, chunk.tiles, count);
}

static void confirm_layers(struct tiled *tiled)
{
    size_t kept = 0;
    for (size_t i = 0; i < tiled->layers.count; i++) {
        struct tiled_layer *layer = &tiled->layers.items[i];
        layer->is_chosen =
            layer->is_chosen &&
            name_choice_confirm(&tiled->choice, tree_text(layer->json, "name", ""), layer->places);
        if (layer->is_chosen || tiled->reader->options->shapes)
            tiled->layers.items[kept++] = *layer;
        else
            free_layer(layer);
    }
    tiled->layers.count = kept;
}

/* Checks that it is clear which layers were meant, and makes the map of them. */
static bool finish(struct tiled *tiled)
{
    struct reader *reader = tiled->reader;
    reader->input->line = 0;
    if (!name_choice_check(&tiled->choice, reader) ||
        (reader->options->where && !tiled_read_project(reader)))
        return false;
    confirm_layers(tiled);
    if (!(reader->options->shapes ? tiled_draw_shapes(tiled) : tiled_lay_out_tiles(tiled)))
        return false;
    tiled_warn_of_omissions(tiled);
    reader_advise(reader, reader->options->where
                              ? "another {where} or {layer}"
                              : "{layer} with a layer that holds only the walls, or {where}");
    return true;
}

bool tiled_read(struct reader *reader, bool (*read)(struct tiled *tiled, const json_t *root),
                const json_t *root)
{
    struct tiled *tiled = calloc(1, sizeof *tiled); /* too large for the stack */
    if (!tiled)
        return fail_memory(reader->error);
    tiled->reader = tiled->tilesets.reader = reader;
    tiled->tilesets.map_path = reader->input->name;
    tiled->data.error = reader->error;
    tiled->choice = layer_choice(reader->options, "tile layer");
    bool done = read(tiled, root) && finish(tiled);
    for (size_t i = 0; i < tiled->layers.count; i++)
        free_layer(&tiled->layers.items[i]);
    free(tiled->layers.items);
    tilesets_free(&tiled->tilesets);
    tile_data_free(&tiled->data);
    free(tiled);
    return done;
}
