#include "maps/levels/tileset.h"

#include <math.h>
#include <stdlib.h>

#include "maps/text/number.h"

static void free_sets(struct tileset *set)
{
    for (struct tileset *next; set; set = next) {
        FOR_EACH (tile, &set->tiles) {
            FOR_EACH (part, &tile->shapes)
                free(part->shape.corners.items);
            free(tile->shapes.items);
        }
        free(set->tiles.items);
        json_decref(set->keyed_tiles);
        next = set->next;
        free(set);
    }
}

void tilesets_free(struct tilesets *tilesets)
{
    free_sets(tilesets->embedded);
    free_sets(tilesets->external);
    for (size_t i = 0; i < tilesets->entries.count; i++)
        json_decref(tilesets->entries.items[i].json);
    free(tilesets->entries.items);
}

static long long first_number(const json_t *entry)
{
    long long first;
    return tree_is_whole(json_object_get(entry, "firstgid"), &first) ? first : 1;
}

void tilesets_add(struct tilesets *tilesets, json_t *entry)
{
    struct tileset_entry added = {.first = first_number(entry), .json = entry};
    if (reader_got_memory(tilesets->reader, LIST_ADD(&tilesets->entries, added)))
        json_incref(entry);
}

/* Tiles and entries both start with the number that they are sorted by. */
static int compare_numbers(const void *left, const void *right)
{
    long long a = *(const long long *)left, b = *(const long long *)right;
    return (a > b) - (a < b);
}

/* Before Tiled 1.2, JSON had a tile's id as its key, and its properties in a table of their own.
 * This gathers each tile's members in set->keyed_tiles. False if there is no memory. */
static bool list_keyed_tiles(struct tileset *set)
{
    json_t *tiles = json_object_get(set->json, "tiles"), *all = set->keyed_tiles = json_object();
    json_t *properties = json_object_get(set->json, "tileproperties");
    bool done = all && (!json_is_object(properties) || json_object_update(all, properties) == 0) &&
                (!json_is_object(tiles) || json_object_update(all, tiles) == 0);
    for (void *at = json_object_iter(all); done && at; at = json_object_iter_next(all, at)) {
        const char *key = json_object_iter_key(at);
        json_t *members = json_object_get(tiles, key), *own = json_object_get(properties, key);
        struct tile tile = {.json = json_object()};
        done = json_object_iter_set_new(all, at, tile.json) == 0 &&
               (!json_is_object(members) || json_object_update(tile.json, members) == 0) &&
               (!own || json_object_set(tile.json, "properties", own) == 0) &&
               (!number_parse_whole(span_of(key), &tile.id) || LIST_ADD(&set->tiles, tile));
    }
    return done;
}

static bool list_tiles(struct tileset *set, struct reader *reader)
{
    const json_t *tiles = json_object_get(set->json, "tiles");
    if (!reader_got_memory(reader, list_keyed_tiles(set)))
        return false;
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        struct tile tile = {.json = json_array_get(tiles, i)};
        if (!tree_whole(tile.json, "id", &tile.id, reader->error))
            return fail_in(reader->error, "a tile");
        if (!LIST_ADD(&set->tiles, tile))
            return fail_memory(reader->error);
    }
    if (set->tiles.count > 0)
        qsort(set->tiles.items, set->tiles.count, sizeof(struct tile), compare_numbers);
    return true;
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

static bool read_grid(struct tileset *set, struct error *error)
{
    const json_t *grid = json_object_get(set->json, "grid");
    set->is_isometric = tree_is(grid, "orientation", "isometric");
    set->diamond = set->tile_size;
    return !set->is_isometric ||
           (tree_vector(grid, "width", "height", &set->diamond, error) &&
            ((set->diamond.x > 0 && set->diamond.y > 0) || fail(error, "its grid has no size")));
}

static struct tileset *read_set(struct tilesets *tilesets, struct tileset **list,
                                const json_t *json, const char *path)
{
    struct error *error = tilesets->reader->error;
    struct tileset *set = malloc(sizeof *set + strlen(path) + 1);
    if (!reader_got_memory(tilesets->reader, set))
        return NULL;
    *set = (struct tileset){
        .next = *list,
        .json = json,
        .tile_size = tilesets->cell,
        .anchor = anchor_of(tree_text(json, "objectalignment", "unspecified")),
        .fits_cell = tree_is(json, "tilerendersize", "grid"),
        .keeps_aspect = tree_is(json, "fillmode", "preserve-aspect-fit"),
    };
    *list = set;
    set->path = memcpy(set + 1, path, strlen(path) + 1);
    if (tree_vector(json, "tilewidth", "tileheight", &set->tile_size, error) &&
        tree_vector(json_object_get(json, "tileoffset"), "x", "y", &set->offset, error) &&
        read_grid(set, error) && list_tiles(set, tilesets->reader))
        return set;
    set->json = NULL; /* so that it is never found */
    error_prefix(error, "\"%s\"", tree_text(json, "name", ""));
    return NULL;
}

/* `entry` stands in the file `from`, and is the tileset or names its file. */
static struct tileset *open_set(struct tilesets *tilesets, const json_t *entry, const char *from)
{
    const char *source = tree_text(entry, "source", NULL);
    char path[PATH_MAX];
    const json_t *json = source ? tree_linked(tilesets->reader, from, source, path) : entry;
    if (!json)
        return NULL;
    if (!source && from == tilesets->map_path)
        return read_set(tilesets, &tilesets->embedded, json, from);
    for (struct tileset *set = tilesets->external; set; set = set->next)
        if (set->json == json)
            return set;
    /* One that names yet another file is refused, which leaves no room for a cycle. */
    if (source && (tree_has(json, "source") || !tree_has(json, "tilewidth") ||
                   strcmp(tree_text(json, "type", "tileset"), "tileset") != 0)) {
        error_set(tilesets->reader->error, "%s is not a tileset", path);
        return NULL;
    }
    return read_set(tilesets, &tilesets->external, json, source ? path : from);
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

static bool read_shapes(struct tilesets *tilesets, struct tile *tile)
{
    struct error *error = tilesets->reader->error;
    const json_t *objects = json_object_get(json_object_get(tile->json, "objectgroup"), "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        struct object object;
        if (!object_read(tilesets->reader, tile->set->path, json_array_get(objects, i), &object))
            return object_fail_in(json_array_get(objects, i), error);
        if (object.tile)
            return fail(error, "one of its collision shapes is a tile itself");
        if (tile->set->is_isometric)
            object.shape.place = lay_on_diamond(tile, object.shape.place);
        struct tile_shape part = {object.shape, object.verdict};
        if (part.shape.form != SHAPE_NONE && !LIST_ADD(&tile->shapes, part)) {
            free(part.shape.corners.items);
            return fail_memory(error);
        }
    }
    return true;
}

/* In a collection of images, each tile has a size of its own, or of a part of its image. */
static bool read_tile(struct tilesets *tilesets, const struct tileset *set, struct tile *tile)
{
    const struct reader *reader = tilesets->reader;
    tile->set = set;
    tile->size = set->tile_size;
    tile->verdict = where_judge(reader, reader->options->where, tile->json);
    if (!tree_vector(tile->json, "imagewidth", "imageheight", &tile->size, reader->error) ||
        !tree_vector(tile->json, "width", "height", &tile->size, reader->error) ||
        !read_shapes(tilesets, tile))
        return false;
    if (reader->options->shapes && !(tile->size.x > 0 && tile->size.y > 0))
        return fail(reader->error, "it has no size");
    tile->keeps_any = tile->shapes.count == 0 && verdict_keeps(tile->verdict);
    for (size_t i = 0; i < tile->shapes.count; i++)
        tile->keeps_any |=
            verdict_keeps(verdict_of_shape(tile->shapes.items[i].verdict, tile->verdict));
    return tile->is_read = true;
}

static const struct tile *tile_in(struct tilesets *tilesets, struct tileset *set, long long id)
{
    struct error *error = tilesets->reader->error;
    struct tile *tile = NULL;
    if (!set) {
        error_prefix(error, "tileset");
        return NULL;
    }
    if (set->tiles.count > 0)
        tile = bsearch(&id, set->tiles.items, set->tiles.count, sizeof *tile, compare_numbers);
    tile = tile ? tile : &set->plain;
    if (tile->is_read || read_tile(tilesets, set, tile))
        return tile;
    error_prefix(error, "tile %lld of \"%s\"", id, tree_text(set->json, "name", ""));
    return NULL;
}

/* The last that starts at or below the number; NULL if there is none. */
static struct tileset_entry *entry_for(struct tilesets *tilesets, uint32_t number)
{
    struct tileset_entry *entries = tilesets->entries.items;
    size_t below = 0, above = tilesets->entries.count;
    if (!tilesets->is_sorted && above > 0)
        qsort(entries, above, sizeof *entries, compare_numbers);
    tilesets->is_sorted = true;
    while (below < above) {
        size_t middle = (below + above) / 2;
        if (entries[middle].first <= number)
            below = middle + 1;
        else
            above = middle;
    }
    return below > 0 ? &entries[below - 1] : NULL;
}

const struct tile *tilesets_find(struct tilesets *tilesets, uint32_t number)
{
    struct tileset_entry *entry = entry_for(tilesets, number & TILE_NUMBER);
    if (!entry) {
        tilesets->none.tile_size = tilesets->cell;
        tilesets->none.anchor = anchor_of("unspecified");
        return tile_in(tilesets, &tilesets->none, 0);
    }
    /* Drawing stops a layer at its first failure, and the next layer needs the message again. */
    if (!entry->set && (!entry->has_failed || tilesets->reader->options->shapes))
        entry->set = open_set(tilesets, entry->json, tilesets->map_path);
    entry->has_failed = !entry->set;
    return tile_in(tilesets, entry->set, (number & TILE_NUMBER) - entry->first);
}

const struct tile *tilesets_find_for(struct tilesets *tilesets, const struct object *object)
{
    if (!object->tileset)
        return tilesets_find(tilesets, object->tile);
    return tile_in(tilesets, open_set(tilesets, object->tileset, object->template_path),
                   (object->tile & TILE_NUMBER) - first_number(object->tileset));
}
