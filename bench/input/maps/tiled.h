/* What Tiled's two formats share: choosing a layer, and laying out its chunks. Private to this
 * folder. A finite layer is one chunk. */
#pragma once

#include "input/maps/tile_data.h"

struct chunk {
    long long x, y, width, height;
    uint8_t *pixels;
};

struct tiled {
    struct reader *reader;
    struct tile_data data;

    char path[512]; /* of the open groups, as in "/house/upstairs" */
    size_t path_lengths[MAP_MAX_NESTING + 1], group_depth;
    char layers[640], matches[256]; /* lists, for messages */
    size_t layer_count, match_count;
    char chosen[64];

    struct chunk *chunks;
    size_t chunk_count, chunk_capacity;
    long long left, top, right, bottom, tile_count;
};

void tiled_init(struct tiled *tiled, struct reader *reader);
void tiled_free(struct tiled *tiled);

/* NULL means that the file names none. */
bool tiled_check_orientation(const struct tiled *tiled, const char *orientation);

/* The caller has checked the nesting. */
void tiled_enter_group(struct tiled *tiled, const char *name);
void tiled_leave_group(struct tiled *tiled);

/* Notes a tile layer, and says whether it is the one to read. */
bool tiled_offer_layer(struct tiled *tiled, const char *name);

/* Adds a chunk to that layer, and begins tiled->data on it. */
bool tiled_begin_chunk(struct tiled *tiled, struct chunk chunk);

/* Checks that exactly one layer was meant, and makes the map of it. */
bool tiled_finish(struct tiled *tiled);
