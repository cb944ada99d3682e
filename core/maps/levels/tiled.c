#include "maps/levels/tiled.h"

#include <sys/mman.h>

/* The most tiles in all the layers that are kept, as powers of two. With `shapes` or `where` a tile
 * is held in four bytes, and otherwise in one. */
enum { MAX_NUMBERS_LOG2 = 26, MAX_BYTES_LOG2 = 29 };

struct tiled *tiled_create(struct reader *reader)
{
    struct tiled *tiled = reader_memory(reader, sizeof *tiled); /* too large for the stack */
    tiled->reader = tiled->tilesets.reader = tiled->data.reader = reader;
    tiled->tilesets.map_path = reader->input->name;
    tiled->choice = layer_choice(reader->options, "tile layer");
    reader_own(reader, &tiled->data, tile_data_free);
    return tiled;
}

/* Only `shapes` needs these pairs, so without it a faulty one does no harm. */
static struct vector read_pair(struct reader *reader, const json_t *json, const char *x_key,
                               const char *y_key)
{
    struct vector pair = {0, 0};
    if (reader->options->shapes)
        return tree_vector(reader, json, x_key, y_key, pair);
    if (tree_try_number(json, x_key, &pair.x))
        tree_try_number(json, y_key, &pair.y);
    return pair;
}

void tiled_begin_map(struct tiled *tiled, const json_t *map)
{
    struct reader *reader = tiled->reader;
    const char *orientation = tree_text(map, "orientation", "orthogonal");
    if (!span_is(span_trim(span_of(orientation)), "orthogonal"))
        reader_fail(reader, "the map is %s, and only orthogonal maps can be read", orientation);
    tiled->infinite =
        json_is_true(json_object_get(map, "infinite")) || tree_is(map, "infinite", "1");
    tiled->size = read_pair(reader, map, "width", "height");
    struct vector cell = tiled->tilesets.cell = read_pair(reader, map, "tilewidth", "tileheight");
    if (reader->options->shapes && (cell.x < 1 || cell.y < 1))
        reader_fail(reader, "{shapes} needs the map's tilewidth and tileheight");
}

static struct vector offset_of(const struct tiled *tiled, const json_t *layer)
{
    struct vector own = read_pair(tiled->reader, layer, "offsetx", "offsety");
    struct vector outer = tiled->group_offsets[tiled->choice.group_depth];
    return (struct vector){outer.x + own.x, outer.y + own.y};
}

void tiled_enter_group(struct tiled *tiled, const json_t *group)
{
    tiled->group_offsets[tiled->choice.group_depth + 1] = offset_of(tiled, group);
    name_choice_enter_group(&tiled->choice, tree_text(group, "name", ""));
}

bool tiled_add_layer(struct tiled *tiled, json_t *json, enum offer offer)
{
    bool is_chosen = name_choice_offer(&tiled->choice, tree_text(json, "name", ""), offer);
    tiled->data.notes_use = is_chosen;
    if (!is_chosen && !tiled->reader->options->shapes)
        return false;
    struct tiled_layer layer = {.json = tree_own(tiled->reader, json_incref(json)),
                                .has_objects = offer != OFFER_CELLS,
                                .is_chosen = is_chosen,
                                .places = tiled->choice.last_places,
                                .offset = offset_of(tiled, json),
                                .box = NO_BOX};
    READER_ADD(tiled->reader, &tiled->layers, layer);
    return true;
}

void tiled_add_object_layer(struct tiled *tiled, json_t *layer)
{
    const json_t *objects = json_object_get(layer, "objects");
    enum offer offer = OFFER_MARKERS;
    for (size_t i = 0; i < json_array_size(objects) && offer == OFFER_MARKERS; i++)
        if (object_has_body(json_array_get(objects, i)))
            offer = OFFER_OBJECTS;
    tiled_add_layer(tiled, layer, offer);
}

static void grow_box(struct reader *reader, struct tiled_layer *layer, struct chunk chunk)
{
    reader_check_size(reader, chunk.width, chunk.height);
    if (chunk.x < INT32_MIN || chunk.x > INT32_MAX || chunk.y < INT32_MIN || chunk.y > INT32_MAX)
        reader_fail(reader, "a chunk's position is out of range");
    double x = (double)chunk.x, y = (double)chunk.y;
    struct box own = {x, y, x + (double)chunk.width, y + (double)chunk.height};
    struct box box = layer->box = box_join(layer->box, own);
    long long width = (long long)(box.right - box.left), height = (long long)(box.bottom - box.top);
    reader_check_size(reader, width, height);
    /* Keeps the chunks together within the limit too. */
    layer->tile_count += chunk.width * chunk.height;
    if (layer->tile_count > width * height)
        reader_fail(reader, "the layer's chunks overlap");
}

/* As reader_memory. With small pages, first touching the largest layer takes as long as unpacking
 * it. */
static void *allocate_large(struct reader *reader, size_t size)
{
    char *memory = reader_memory(reader, size);
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 << 20 };
    size_t before = -(uintptr_t)memory % HUGE_PAGE;
    if (size >= 4 * HUGE_PAGE)
        madvise(memory + before, (size - before) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return memory;
}

void tiled_begin_chunk(struct tiled *tiled, const json_t *json, bool has_position)
{
    struct reader *reader = tiled->reader;
    struct tiled_layer *layer = &tiled->layers.items[tiled->layers.count - 1];
    struct chunk chunk = {0};
    chunk.x = has_position ? tree_whole(reader, json, "x") : 0;
    chunk.y = has_position ? tree_whole(reader, json, "y") : 0;
    chunk.width = tree_whole(reader, json, "width");
    chunk.height = tree_whole(reader, json, "height");
    grow_box(reader, layer, chunk);
    size_t count = (size_t)(chunk.width * chunk.height);
    const hm_map_options *options = reader->options;
    bool needs_numbers = options->shapes || options->where;
    int limit = needs_numbers ? MAX_NUMBERS_LOG2 : MAX_BYTES_LOG2;
    const char *option = options->shapes ? "shapes" : options->where ? "where" : "layer";
    tiled->tiles_held += chunk.width * chunk.height;
    if (tiled->tiles_held > 1LL << limit)
        reader_fail(reader, "the layers are over the limit of 2^%d tiles for %s", limit,
                    SPELLED(reader, option, NULL));
    chunk.tiles = needs_numbers ? allocate_large(reader, count * sizeof *chunk.tiles) : NULL;
    chunk.pixels = needs_numbers ? NULL : allocate_large(reader, count);
    READER_ADD(reader, &layer->chunks, chunk);
    tile_data_begin(&tiled->data, chunk.pixels, chunk.tiles, count);
}

static void confirm_layers(struct tiled *tiled)
{
    FOR_EACH (layer, &tiled->layers)
        layer->is_chosen =
            layer->is_chosen &&
            name_choice_confirm(&tiled->choice, tree_text(layer->json, "name", ""), layer->places);
    KEEP_IF(layer, &tiled->layers, layer->is_chosen || tiled->reader->options->shapes);
}

void tiled_finish(struct tiled *tiled)
{
    struct reader *reader = tiled->reader;
    reader->input->line = 0;
    name_choice_check(&tiled->choice, reader);
    if (reader->options->where)
        tiled_read_project(reader);
    confirm_layers(tiled);
    tilesets_sort(&tiled->tilesets);
    if (reader->options->shapes)
        tiled_draw_shapes(tiled);
    else
        tiled_lay_out_tiles(tiled);
    tiled_warn_of_omissions(tiled);
    reader_advise(reader, reader->options->where
                              ? "another {where} or {layer}"
                              : "{layer} with a layer that holds only the walls, or {where}");
}
