/* Says what a Tiled map has that the game may collide with, and that the options left out. */
#include "maps/levels/tiled.h"

/* A tileset that cannot be read is passed over, since the mask did not need it. */
static const struct tile *used_tile(struct tiled *tiled, uint32_t number)
{
    return tiled->data.is_used[number] ? tilesets_try(&tiled->tilesets, number) : NULL;
}

static bool some_tile_lacks(struct tiled *tiled, const char *property)
{
    for (uint32_t number = 1; number < COUNT_OF(tiled->data.is_used); number++) {
        const struct tile *tile = used_tile(tiled, number);
        if (tile && !verdict_keeps(where_judge(tiled->reader, property, tile->json)))
            return true;
    }
    return false;
}

void tiled_warn_of_omissions(struct tiled *tiled)
{
    struct reader *reader = tiled->reader;
    const hm_map_options *options = reader->options;
    struct vector cell = tiled->tilesets.cell;
    bool have_shapes = false, differ_in_size = false;
    const char *wall_property = NULL; /* which one of the tiles has */
    for (uint32_t number = 1; number < COUNT_OF(tiled->data.is_used); number++) {
        const struct tile *tile = used_tile(tiled, number);
        if (!tile)
            continue;
        have_shapes |= tile->shapes.count > 0;
        differ_in_size |=
            !tile->set->fits_cell && (tile->size.x != cell.x || tile->size.y != cell.y);
        if (!wall_property)
            wall_property = where_suggestion(tile->json);
    }
    if (!options->where && wall_property && some_tile_lacks(tiled, wall_property))
        reader_warn(reader, "every tile is read as solid, though only some have \"%s\"; try %s",
                    wall_property, SPELLED(reader, "where", wall_property));
    if (options->shapes)
        return;
    if (have_shapes)
        reader_warn(reader, "the tiles' own collision shapes are left out; {shapes} draws them");
    else if (differ_in_size)
        reader_warn(reader,
                    "tiles that are not of the map's size are read as one cell; {shapes} draws "
                    "them whole");
    FOR_EACH (layer, &tiled->layers)
        if (layer->offset.x != 0 || layer->offset.y != 0)
            reader_warn(reader,
                        "the layer's offset of (%g, %g) px is left out; {shapes} applies it",
                        layer->offset.x, layer->offset.y);
    if (tiled->choice.objects_left_out[0])
        reader_warn(
            reader,
            "the objects in %s are left out; if they are walls, try {shapes} with a {layer} "
            "for each layer",
            tiled->choice.objects_left_out);
}
