/* Says what a Tiled map has that the game may collide with, and that the options left out. */
#include "input/maps/levels/tiled.h"
#include "support/words.h"

struct used_tiles {
    bool have_shapes, differ_in_size;
    const char *wall_property; /* which one of them has */
};

/* A tileset that cannot be read is passed over, since the mask did not need it. */
static const struct tile *used_tile(struct tiled *tiled, uint32_t number)
{
    return tiled->data.is_used[number] ? tilesets_find(&tiled->tilesets, number) : NULL;
}

static struct used_tiles survey_tiles(struct tiled *tiled)
{
    struct used_tiles used = {0};
    struct vector cell = tiled->tilesets.cell;
    for (uint32_t number = 1; number < COUNT_OF(tiled->data.is_used); number++) {
        const struct tile *tile = used_tile(tiled, number);
        if (!tile)
            continue;
        used.have_shapes |= tile->shapes.count > 0;
        used.differ_in_size |=
            !tile->set->fits_cell && (tile->size.x != cell.x || tile->size.y != cell.y);
        if (!used.wall_property)
            used.wall_property = where_suggestion(tile->json);
    }
    return used;
}

static bool some_tile_lacks(struct tiled *tiled, const char *property)
{
    for (uint32_t number = 1; number < COUNT_OF(tiled->data.is_used); number++) {
        const struct tile *tile = used_tile(tiled, number);
        if (tile && !verdict_keeps(where_judge(property, tile->json)))
            return true;
    }
    return false;
}

void tiled_warn_of_omissions(struct tiled *tiled)
{
    const struct map_options *options = tiled->reader->options;
    const char *name = tiled->reader->input->name;
    struct used_tiles used = survey_tiles(tiled);
    if (!options->where && used.wall_property && some_tile_lacks(tiled, used.wall_property))
        warning("%s: every tile is read as solid, though only some have \"%s\"; try --where %s",
                name, used.wall_property, shell_word(used.wall_property));
    if (options->shapes)
        return;
    if (used.have_shapes)
        warning("%s: the tiles' own collision shapes are left out; --shapes draws them", name);
    else if (used.differ_in_size)
        warning("%s: tiles that are not of the map's size are read as one cell; --shapes draws "
                "them whole",
                name);
    FOR_EACH (layer, &tiled->layers)
        if (layer->offset.x != 0 || layer->offset.y != 0)
            warning("%s: the layer's offset of (%g, %g) px is left out; --shapes applies it", name,
                    layer->offset.x, layer->offset.y);
    if (tiled->choice.objects_left_out[0])
        warning(
            "%s: the objects in %s are left out; if they are walls, try --shapes with a --layer "
            "for each layer",
            name, tiled->choice.objects_left_out);
}
