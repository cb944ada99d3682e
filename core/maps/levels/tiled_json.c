/* Tiled's JSON, which is held whole. Only once it is parsed can it be told from LDtk's. */
#include "maps/format.h"
#include "maps/levels/tiled.h"
#include "maps/text/signature.h"

static void read_chunk(struct tiled *tiled, const json_t *chunk, bool has_position)
{
    const json_t *tiles = json_object_get(chunk, "data");
    tiled_begin_chunk(tiled, chunk, has_position);
    if (tiled->data.encoding == TILES_BASE64 ? !json_is_string(tiles) : !json_is_array(tiles))
        reader_fail(tiled->reader,
                    "\"data\" must be an array, or a string with \"encoding\": \"base64\"");
    if (json_is_string(tiles))
        tile_data_add_text(&tiled->data,
                           (struct span){json_string_value(tiles), json_string_length(tiles)});
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        long long tile;
        tile_data_add_tile(&tiled->data,
                           tree_is_whole(json_array_get(tiles, i), &tile) ? tile : -1);
    }
    tile_data_end(&tiled->data);
}

static void read_chunks(struct tiled *tiled, const json_t *layer)
{
    const json_t *chunks = json_object_get(layer, "chunks");
    tile_data_choose(&tiled->data, tree_text(layer, "encoding", NULL),
                     tree_text(layer, "compression", NULL));
    if (!json_is_array(chunks))
        read_chunk(tiled, layer, false);
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        size_t outer = reader_enter(tiled->reader, "chunk %zu: ", i + 1);
        read_chunk(tiled, json_array_get(chunks, i), true);
        reader_leave(tiled->reader, outer);
    }
}

static void read_layers(struct tiled *tiled, const json_t *parent)
{
    const json_t *layers = json_object_get(parent, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++) {
        json_t *layer = json_array_get(layers, i);
        struct span type = span_of(tree_text(layer, "type", ""));
        size_t outer =
            reader_enter(tiled->reader, "layer \"%.60s\": ", tree_text(layer, "name", ""));
        if (span_is(type, "objectgroup")) {
            tiled_add_object_layer(tiled, layer);
        } else if (span_is(type, "tilelayer") && tiled_add_layer(tiled, layer, OFFER_CELLS)) {
            read_chunks(tiled, layer);
        } else if (span_is(type, "group")) {
            tiled_enter_group(tiled, layer);
            read_layers(tiled, layer);
            name_choice_leave_group(&tiled->choice);
        }
        reader_leave(tiled->reader, outer);
    }
}

static void read_tiled(struct reader *reader, const json_t *root)
{
    struct tiled *tiled = tiled_create(reader);
    const json_t *tilesets = json_object_get(root, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++)
        tilesets_add(&tiled->tilesets, json_array_get(tilesets, i));
    tiled_begin_map(tiled, root);
    read_layers(tiled, root);
    tiled_finish(tiled);
}

/* JSON of other kinds, each known by one member. */
static const struct {
    const char *key, *what, *remedy;
} others[] = {
    {"ogmoVersion", "an Ogmo level or project", LEVEL_REMEDY},
    {"mapWidth", "a Sprite Fusion map", LEVEL_REMEDY},
    {"tilesetId", "an RPG Maker map", LEVEL_REMEDY},
    {"maps", "a Tiled world", "give one of its maps"},
    {"patterns", "a Tiled world", "give one of its maps"},
    {"folders", "a Tiled project", "give one of its maps"},
};

void read_json_map(struct reader *reader)
{
    const json_t *root = tree_load(reader);
    for (size_t i = 0; i < COUNT_OF(others) && !json_object_get(root, "tilesets"); i++)
        if (json_object_get(root, others[i].key))
            reader_fail(reader, "this is %s, which hitmask does not read; %s", others[i].what,
                        others[i].remedy);
    if (json_is_array(json_object_get(root, "layers"))) {
        read_tiled(reader, root);
    } else if (json_object_get(root, "levels") || json_object_get(root, "worlds") ||
               json_object_get(root, "layerInstances")) {
        reader->format = &ldtk_format;
        read_ldtk(reader, root);
    } else if (tree_is(root, "type", "tileset")) {
        reader_fail(reader, "this is a Tiled tileset, not a map");
    } else {
        reader_fail(reader, "this is JSON, but no Tiled map or LDtk project: it has no "
                            "\"layers\" or \"levels\" (for a grid, save the nested array alone)");
    }
}
