/* A Tiled layer as a pixel for each tile. */
#include "input/maps/levels/tiled.h"

static bool put_kept_tiles(struct tilesets *tilesets, const uint32_t *tiles, size_t count,
                           uint8_t *pixels)
{
    for (size_t i = 0; i < count; i++) {
        if (!(tiles[i] & TILE_NUMBER))
            continue;
        const struct tile *tile = tilesets_find(tilesets, tiles[i]);
        if (!tile)
            return false;
        pixels[i] = tile->keeps_any;
    }
    return true;
}

static bool lay_out_chunks(struct tiled *tiled, struct tiled_layer *layer)
{
    struct map *map = tiled->reader->map;
    struct chunk *chunks = layer->chunks.items;
    if (layer->chunks.count == 1 && chunks->pixels) {
        map->width = (int32_t)chunks->width;
        map->height = (int32_t)chunks->height;
        map->pixels = chunks->pixels;
        chunks->pixels = NULL;
        return true;
    }
    if (!reader_allocate(tiled->reader, layer->right - layer->left, layer->bottom - layer->top))
        return false;
    for (const struct chunk *chunk = chunks; chunk < chunks + layer->chunks.count; chunk++) {
        size_t width = (size_t)chunk->width;
        for (size_t y = 0; y < (size_t)chunk->height; y++) {
            uint8_t *row = map_row(map, (int32_t)(chunk->y - layer->top) + (int32_t)y) +
                           (chunk->x - layer->left);
            if (chunk->pixels)
                memcpy(row, chunk->pixels + y * width, width);
            else if (!put_kept_tiles(&tiled->tilesets, chunk->tiles + y * width, width, row))
                return false;
        }
    }
    return true;
}

bool tiled_lay_out_tiles(struct tiled *tiled)
{
    struct reader *reader = tiled->reader;
    struct tiled_layer *layer = tiled->layers.items;
    const char *where = reader->options->where;
    char start[64] = "";
    if (layer->chunks.count == 0)
        return fail(reader->error, "the layer %s has no tiles, and so no size",
                    tiled->choice.chosen);
    if (layer->left != 0 || layer->top != 0)
        snprintf(start, sizeof start, ", from tile (%lld, %lld) on", layer->left, layer->top);
    reader_rule(reader, "any tile of the layer %s%s%s%s", tiled->choice.chosen,
                where ? " with " : "", where ? where : "", start);
    return lay_out_chunks(tiled, layer);
}
