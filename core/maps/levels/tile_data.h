/* Decodes the tiles of one Tiled layer or chunk as its text arrives. */
#pragma once

#include <zlib.h>
#include <zstd.h>

#include "maps/reader.h"

enum tile_encoding { TILES_ONE_BY_ONE, TILES_CSV, TILES_BASE64 };
enum tile_compression { TILES_UNCOMPRESSED, TILES_ZLIB, TILES_ZSTD };

/* Start from all zeros, with `reader` set. */
struct tile_data {
    struct reader *reader;
    enum tile_encoding encoding;
    enum tile_compression compression;

    struct tile_progress {
        uint8_t *pixels;
        uint32_t *tiles;
        size_t count;
        size_t size, stored; /* bytes so far, at four a tile; those not yet stored are in `bytes` */
        long long number;    /* the one being put together from digits */
        bool in_number, needs_comma;
        unsigned bits, bit_count; /* base64 that is not yet a byte */
        size_t packed_size;
        bool stream_ended;
    } progress;

    bool notes_use;         /* whether the next blocks count in `is_used` */
    bool is_used[1 << 16];  /* by a tile's number, over all blocks; higher ones are not noted */
    uint8_t packed[16384];  /* bytes from base64, until there are enough to be worth unpacking */
    uint8_t bytes[1 << 18]; /* tiles in any encoding, until there are enough to store */

    z_stream inflater;
    ZSTD_DStream *zstd;
};

/* Takes Tiled's names; either may be NULL or empty for none. */
void tile_data_choose(struct tile_data *data, const char *encoding, const char *compression);

/* Starts on a block of `count` tiles, which go in `tiles`, or if that is NULL, become a byte each
 * in `pixels`. Either starts as zeros. */
void tile_data_begin(struct tile_data *data, uint8_t *pixels, uint32_t *tiles, size_t count);
void tile_data_add_text(struct tile_data *data, struct span text);
void tile_data_add_tile(struct tile_data *data, long long tile);
void tile_data_end(struct tile_data *data);

/* Releases what a struct tile_data holds. */
void tile_data_free(void *context);
