/* Tiled layers as a pixel for each tile. */
#include "maps/levels/tiled.h"

static void lay_out_chunk(struct tiled *tiled, const struct chunk *chunk, struct box box)
{
    size_t width = (size_t)chunk->width;
    for (size_t y = 0; y < (size_t)chunk->height; y++) {
        uint8_t *row =
            map_row(tiled->reader->map, (int32_t)(chunk->y - (long long)box.top) + (int32_t)y) +
            (chunk->x - (long long)box.left);
        if (chunk->pixels) {
            for (size_t x = 0; x < width; x++)
                row[x] |= chunk->pixels[y * width + x];
        } else {
            const uint32_t *tiles = chunk->tiles + y * width;
            for (size_t x = 0; x < width; x++)
                if (tiles[x] & TILE_NUMBER)
                    row[x] |= tilesets_find(&tiled->tilesets, tiles[x])->keeps_any;
        }
    }
}

static void lay_out_layers(struct tiled *tiled, struct box box)
{
    hm_map *map = tiled->reader->map;
    const struct chunk *first = tiled->layers.items->chunks.items;
    if (tiled->layers.count == 1 && tiled->layers.items->chunks.count == 1 && first->pixels) {
        map->width = (int32_t)first->width;
        map->height = (int32_t)first->height;
        map->pixels = reader_disown(tiled->reader, first->pixels);
        return;
    }
    reader_allocate(tiled->reader, (long long)(box.right - box.left),
                    (long long)(box.bottom - box.top));
    FOR_EACH (layer, &tiled->layers)
        FOR_EACH (chunk, &layer->chunks)
            lay_out_chunk(tiled, chunk, box);
}

void tiled_lay_out_tiles(struct tiled *tiled)
{
    struct reader *reader = tiled->reader;
    const char *where = reader->options->where;
    struct box box = NO_BOX;
    char start[64] = "";
    FOR_EACH (layer, &tiled->layers) {
        struct vector first = tiled->layers.items->offset;
        if (layer->offset.x != first.x || layer->offset.y != first.y)
            reader_fail(reader, "the layers' offsets differ; {shapes} draws them together");
        box = box_join(box, layer->box);
    }
    if (box.left > box.right)
        reader_fail(reader, "the layer %s has no tiles, and so no size", tiled->choice.chosen);
    if (box.left != 0 || box.top != 0)
        snprintf(start, sizeof start, ", from tile (%.0f, %.0f) on", box.left, box.top);
    reader_rule(reader, "any tile of the layer%s %s%s%s%s", tiled->layers.count > 1 ? "s" : "",
                tiled->choice.chosen, where ? " with " : "", where ? where : "", start);
    lay_out_layers(tiled, box);
}
