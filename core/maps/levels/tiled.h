/* A Tiled map, as its TMX or JSON reader hands it over: a part at a time, each as a tree, and the
 * tiles of the chosen layers as a stream. A finite layer is one chunk. */
#pragma once

#include "maps/levels/name_choice.h"
#include "maps/levels/tile_data.h"
#include "maps/levels/tileset.h"

struct chunk {
    long long x, y, width, height;
    /* It has one of these: a byte that says whether a tile is there, or which tile it is. */
    uint8_t *pixels;
    uint32_t *tiles;
};

struct tiled_layer {
    const json_t *json;
    bool has_objects;
    bool is_chosen;       /* under `shapes` the others are kept too, since the mask covers them */
    uint64_t places;      /* in `layer`; see name_choice_confirm */
    struct vector offset; /* with those of its groups */
    struct ITEMS_OF(struct chunk) chunks;
    struct box box; /* around its chunks */
    long long tile_count;
};

struct tiled {
    struct reader *reader;
    struct tile_data data;
    struct tilesets tilesets;
    struct name_choice choice;
    struct vector size; /* in tiles */
    bool infinite;
    struct vector group_offsets[MAX_NESTING + 1];
    struct ITEMS_OF(struct tiled_layer) layers;
    long long tiles_held;
};

/* The reader owns it. */
struct tiled *tiled_create(struct reader *reader);

void tiled_begin_map(struct tiled *tiled, const json_t *map);

/* The caller has checked the nesting, and leaves the group with name_choice_leave_group. */
void tiled_enter_group(struct tiled *tiled, const json_t *group);

/* Says whether the layer is kept. If so, and it has cells, its chunks are to follow. */
bool tiled_add_layer(struct tiled *tiled, json_t *json, enum offer offer);
void tiled_add_object_layer(struct tiled *tiled, json_t *layer);

/* Adds a chunk of the size that `json` gives to that layer, and begins tiled->data on it. */
void tiled_begin_chunk(struct tiled *tiled, const json_t *json, bool has_position);

/* Checks that it is clear which layers were meant, and makes the reader's map of them. */
void tiled_finish(struct tiled *tiled);

/* Sets reader->types, from the project that the map belongs to, if there is one. */
void tiled_read_project(struct reader *reader);

/* The two ways to make the map: a pixel a tile, and `shapes`. */
void tiled_lay_out_tiles(struct tiled *tiled);
void tiled_draw_shapes(struct tiled *tiled);

/* Warns of what the game may collide with, and the mask lacks. */
void tiled_warn_of_omissions(struct tiled *tiled);
