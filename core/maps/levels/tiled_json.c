/* Tiled's JSON, which is held whole. Only once it is parsed can it be told from LDtk's. */
#include "maps/format.h"
#include "maps/levels/tiled.h"
#include "maps/text/signature.h"

static bool read_tiles(struct tiled *tiled, const json_t *data)
{
    if (json_is_string(data) && tiled->data.encoding == TILES_BASE64)
        return tile_data_add_text(&tiled->data,
                                  (struct span){json_string_value(data), json_string_length(data)});
    if (!json_is_array(data) || tiled->data.encoding == TILES_BASE64)
        return fail(tiled->reader->error,
                    "\"data\" must be an array, or a string with \"encoding\": \"base64\"");
    for (size_t i = 0; i < json_array_size(data); i++) {
        long long tile;
        if (!tile_data_add_tile(&tiled->data,
                                tree_is_whole(json_array_get(data, i), &tile) ? tile : -1))
            return false;
    }
    return true;
}

static bool read_chunk(struct tiled *tiled, const json_t *object, bool has_position)
{
    return tiled_begin_chunk(tiled, object, has_position) &&
           read_tiles(tiled, json_object_get(object, "data")) && tile_data_end(&tiled->data);
}

static bool read_chunks(struct tiled *tiled, const json_t *layer)
{
    const json_t *chunks = json_object_get(layer, "chunks");
    if (!tile_data_choose(&tiled->data, tree_text(layer, "encoding", NULL),
                          tree_text(layer, "compression", NULL)))
        return false;
    if (!json_is_array(chunks))
        return read_chunk(tiled, layer, false);
    for (size_t i = 0; i < json_array_size(chunks); i++)
        if (!read_chunk(tiled, json_array_get(chunks, i), true))
            return fail_in(tiled->reader->error, "chunk %zu", i + 1);
    return true;
}

static bool read_layers(struct tiled *tiled, const json_t *parent);

static bool read_layer(struct tiled *tiled, json_t *layer)
{
    struct span type = span_of(tree_text(layer, "type", ""));
    bool is_kept;
    if (span_is(type, "objectgroup"))
        return tiled_add_object_layer(tiled, layer);
    if (span_is(type, "tilelayer"))
        return tiled_add_tile_layer(tiled, layer, &is_kept) &&
               (!is_kept || read_chunks(tiled, layer));
    if (span_is(type, "group")) {
        if (!tiled_enter_group(tiled, layer) || !read_layers(tiled, layer))
            return false;
        name_choice_leave_group(&tiled->choice);
    }
    return true;
}

static bool read_layers(struct tiled *tiled, const json_t *parent)
{
    const json_t *layers = json_object_get(parent, "layers");
    for (size_t i = 0; i < json_array_size(layers); i++)
        if (!read_layer(tiled, json_array_get(layers, i)))
            return fail_in(tiled->reader->error, "layer \"%.60s\"",
                           tree_text(json_array_get(layers, i), "name", ""));
    return true;
}

static bool read_parts(struct tiled *tiled, const json_t *root)
{
    const json_t *tilesets = json_object_get(root, "tilesets");
    for (size_t i = 0; i < json_array_size(tilesets); i++)
        tilesets_add(&tiled->tilesets, json_array_get(tilesets, i));
    return tiled_begin_map(tiled, root) && read_layers(tiled, root);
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

static bool read_document(struct reader *reader, const json_t *root)
{
    for (size_t i = 0; i < COUNT_OF(others) && !json_object_get(root, "tilesets"); i++)
        if (json_object_get(root, others[i].key))
            return fail(reader->error, "this is %s, which hitmask does not read; %s",
                        others[i].what, others[i].remedy);
    if (json_is_array(json_object_get(root, "layers")))
        return tiled_read(reader, read_parts, root);
    if (json_object_get(root, "levels") || json_object_get(root, "worlds") ||
        json_object_get(root, "layerInstances")) {
        reader->format = &ldtk_format;
        return read_ldtk(reader, root);
    }
    if (tree_is(root, "type", "tileset"))
        return fail(reader->error, "this is a Tiled tileset, not a map");
    return fail(reader->error,
                "this is JSON, but no Tiled map or LDtk project: it has no "
                "\"layers\" or \"levels\" (for a grid, save the nested array alone)");
}

bool read_json_map(struct reader *reader)
{
    json_auto_t *root = tree_load(reader);
    return root && read_document(reader, root);
}
