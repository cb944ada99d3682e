#include "maps/levels/tileset.h"

#include <math.h>

#include "maps/text/number.h"

static long long first_number(const json_t *entry)
{
    long long first;
    return tree_is_whole(json_object_get(entry, "firstgid"), &first) ? first : 1;
}

void tilesets_add(struct tilesets *tilesets, json_t *entry)
{
    struct tileset_entry added = {.first = first_number(entry),
                                  .json = tree_own(tilesets->reader, json_incref(entry))};
    READER_ADD(tilesets->reader, &tilesets->entries, added);
}

/* Tiles and entries both start with the number that they are sorted by. */
static int compare_numbers(const void *left, const void *right)
{
    return ORDER(*(const long long *)left, *(const long long *)right);
}

/* Before Tiled 1.2, JSON had a tile's id as its key, and its properties in a table of their own. */
static void list_keyed_tiles(struct reader *reader, struct tileset *set)
{
    json_t *tiles = json_object_get(set->json, "tiles"),
           *properties = json_object_get(set->json, "tileproperties");
    tiles = tree_own(reader, json_is_object(tiles) ? json_deep_copy(tiles) : json_object());
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        json_t *tile = json_object_get(tiles, json_object_iter_key(at));
        if (!json_is_object(tile))
            tile = tree_put(reader, tiles, json_object_iter_key(at), json_object());
        tree_put(reader, tile, "properties", json_incref(json_object_iter_value(at)));
    }
    for (void *at = json_object_iter(tiles); at; at = json_object_iter_next(tiles, at)) {
        struct tile tile = {.json = json_object_iter_value(at)};
        if (number_parse_whole(span_of(json_object_iter_key(at)), &tile.id))
            READER_ADD(reader, &set->tiles, tile);
    }
}

static void list_tiles(struct reader *reader, struct tileset *set)
{
    const json_t *tiles = json_object_get(set->json, "tiles");
    list_keyed_tiles(reader, set);
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        struct tile tile = {.json = json_array_get(tiles, i)};
        if (!tree_is_whole(json_object_get(tile.json, "id"), &tile.id))
            reader_fail(reader, "a tile: \"id\" is missing, or not a whole number");
        READER_ADD(reader, &set->tiles, tile);
    }
    if (set->tiles.count > 0)
        qsort(set->tiles.items, set->tiles.count, sizeof(struct tile), compare_numbers);
}

static struct vector anchor_of(const char *alignment)
{
    if (strcmp(alignment, "unspecified") == 0)
        return (struct vector){0, 1};
    return (struct vector){strstr(alignment, "left")    ? 0
                           : strstr(alignment, "right") ? 1
                                                        : 0.5,
                           strstr(alignment, "top")      ? 0
                           : strstr(alignment, "bottom") ? 1
                                                         : 0.5};
}

static struct tileset *read_set(struct tilesets *tilesets, const json_t *json, const char *path)
{
    struct reader *reader = tilesets->reader;
    const json_t *grid = json_object_get(json, "grid");
    struct tileset *set = reader_memory(reader, sizeof *set);
    size_t outer = reader_enter(reader, "\"%s\": ", tree_text(json, "name", ""));
    set->json = json;
    set->path = reader_own(reader, strdup(path), free);
    set->anchor = anchor_of(tree_text(json, "objectalignment", "unspecified"));
    set->fits_cell = tree_is(json, "tilerendersize", "grid");
    set->keeps_aspect = tree_is(json, "fillmode", "preserve-aspect-fit");
    set->tile_size = tree_vector(reader, json, "tilewidth", "tileheight", tilesets->cell);
    set->offset = tree_vector(reader, json_object_get(json, "tileoffset"), "x", "y", ZERO_VECTOR);
    set->is_isometric = tree_is(grid, "orientation", "isometric");
    if (set->is_isometric) {
        set->diamond = tree_vector(reader, grid, "width", "height", set->tile_size);
        if (set->diamond.x <= 0 || set->diamond.y <= 0)
            reader_fail(reader, "its grid has no size");
    }
    list_tiles(reader, set);
    reader_leave(reader, outer);
    return set;
}

static struct tileset *read_external_set(struct tilesets *tilesets, const json_t *entry,
                                         const char *from)
{
    const char *source = tree_text(entry, "source", NULL);
    char path[PATH_MAX];
    const json_t *json = source ? tree_linked(tilesets->reader, from, source, path) : entry;
    for (struct tileset *set = tilesets->external; set; set = set->next)
        if (set->json == json)
            return set;
    /* One that names yet another file is refused, which leaves no room for a cycle. */
    if (source && (tree_has(json, "source") || !tree_has(json, "tilewidth") ||
                   strcmp(tree_text(json, "type", "tileset"), "tileset") != 0))
        reader_fail(tilesets->reader, "%s is not a tileset", path);
    struct tileset *set = read_set(tilesets, json, source ? path : from);
    set->next = tilesets->external;
    return tilesets->external = set;
}

/* `entry` stands in the file `from`, and is the tileset or names its file. */
static struct tileset *open_set(struct tilesets *tilesets, const json_t *entry, const char *from)
{
    bool is_in_map = from == tilesets->map_path && !tree_text(entry, "source", NULL);
    size_t outer = reader_enter(tilesets->reader, "tileset: ");
    struct tileset *set =
        is_in_map ? read_set(tilesets, entry, from) : read_external_set(tilesets, entry, from);
    reader_leave(tilesets->reader, outer);
    return set;
}

/* Under an isometric grid, a shape lies on the ground: on a diamond at the foot of the tile, whose
 * sides are each as long as it is high. Tiled turns a shape after it has projected it. */
static struct transform lay_on_diamond(const struct tile *tile, struct transform place)
{
    struct vector diamond = tile->set->diamond;
    double slant = diamond.x / diamond.y / 2;
    struct transform slanted = {{0, 0}, {slant, 0.5}, {-slant, 0.5}};
    struct transform ground = slanted;
    ground.origin = (struct vector){floor(diamond.x / 2), tile->size.y - diamond.y};
    place.origin = transform_within(ground, place).origin;
    return transform_within(place, slanted);
}

static void read_shapes(struct reader *reader, struct tile *tile)
{
    const json_t *objects = json_object_get(json_object_get(tile->json, "objectgroup"), "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        struct object object;
        size_t outer = object_enter(reader, json_array_get(objects, i));
        object_read(reader, tile->set->path, json_array_get(objects, i), &object);
        reader_leave(reader, outer);
        if (object.tile)
            reader_fail(reader, "one of its collision shapes is a tile itself");
        if (tile->set->is_isometric)
            object.shape.place = lay_on_diamond(tile, object.shape.place);
        if (object.shape.form != SHAPE_NONE)
            READER_ADD(reader, &tile->shapes, ((struct tile_shape){object.shape, object.verdict}));
    }
}

/* In a collection of images, each tile has a size of its own, or of a part of its image. */
static void read_tile(struct reader *reader, const struct tileset *set, struct tile *tile)
{
    tile->set = set;
    tile->verdict = where_judge(reader, reader->options->where, tile->json);
    tile->size = tree_vector(reader, tile->json, "imagewidth", "imageheight", set->tile_size);
    tile->size = tree_vector(reader, tile->json, "width", "height", tile->size);
    read_shapes(reader, tile);
    if (reader->options->shapes && !(tile->size.x > 0 && tile->size.y > 0))
        reader_fail(reader, "it has no size");
    tile->keeps_any = tile->shapes.count == 0 && verdict_keeps(tile->verdict);
    FOR_EACH (part, &tile->shapes)
        tile->keeps_any |= verdict_keeps(verdict_of_shape(part->verdict, tile->verdict));
    tile->is_read = true;
}

static const struct tile *tile_in(struct reader *reader, struct tileset *set, long long id)
{
    struct tile *tile = NULL;
    if (set->tiles.count > 0)
        tile = bsearch(&id, set->tiles.items, set->tiles.count, sizeof *tile, compare_numbers);
    tile = tile ? tile : &set->plain;
    if (!tile->is_read) {
        size_t outer =
            reader_enter(reader, "tile %lld of \"%s\": ", id, tree_text(set->json, "name", ""));
        read_tile(reader, set, tile);
        reader_leave(reader, outer);
    }
    return tile;
}

/* Numbers that no tileset has get an entry too, whose tiles are all plain. */
void tilesets_sort(struct tilesets *tilesets)
{
    READER_ADD(tilesets->reader, &tilesets->entries,
               ((struct tileset_entry){.first = LLONG_MIN / 2}));
    qsort(tilesets->entries.items, tilesets->entries.count, sizeof(struct tileset_entry),
          compare_numbers);
}

/* The last that starts at or below the number. */
static struct tileset_entry *entry_for(struct tilesets *tilesets, uint32_t number)
{
    size_t found = 0, above = tilesets->entries.count;
    while (found + 1 < above) {
        size_t middle = (found + above) / 2;
        if (tilesets->entries.items[middle].first <= number)
            found = middle;
        else
            above = middle;
    }
    return &tilesets->entries.items[found];
}

const struct tile *tilesets_find(struct tilesets *tilesets, uint32_t number)
{
    struct tileset_entry *entry = entry_for(tilesets, number & TILE_NUMBER);
    if (!entry->set) {
        entry->was_tried = true;
        entry->set = open_set(tilesets, entry->json, tilesets->map_path);
    }
    return tile_in(tilesets->reader, entry->set, (number & TILE_NUMBER) - entry->first);
}

const struct tile *tilesets_find_for(struct tilesets *tilesets, const struct object *object)
{
    if (!object->tileset)
        return tilesets_find(tilesets, object->tile);
    return tile_in(tilesets->reader, open_set(tilesets, object->tileset, object->template_path),
                   (object->tile & TILE_NUMBER) - first_number(object->tileset));
}

struct search {
    struct tilesets *tilesets;
    uint32_t number;
};

static void read_numbered_tile(struct reader *reader, void *context)
{
    const struct search *search = context;
    (void)reader;
    tilesets_find(search->tilesets, search->number);
}

const struct tile *tilesets_try(struct tilesets *tilesets, uint32_t number)
{
    const struct tileset_entry *entry = entry_for(tilesets, number);
    if (entry->was_tried && !entry->set)
        return NULL;
    bool is_read =
        reader_try(tilesets->reader, read_numbered_tile, &(struct search){tilesets, number});
    return is_read ? tilesets_find(tilesets, number) : NULL;
}
