/* Decodes the tiles of one Tiled layer or chunk as its text arrives. Private to this folder. */
#pragma once

#include <zlib.h>
#include <zstd.h>

#include "input/maps/reader.h"

enum tile_encoding { TILES_ONE_BY_ONE, TILES_CSV, TILES_BASE64 };
enum tile_compression { TILES_UNCOMPRESSED, TILES_ZLIB, TILES_ZSTD };

/* Start from all zeros, with `error` set. */
struct tile_data {
    struct error *error;
    enum tile_encoding encoding;
    enum tile_compression compression;

    struct tile_progress {
        uint8_t *pixels;
        size_t count, done;
        uint64_t tile; /* the one being put together, from digits or bytes */
        unsigned tile_parts;
        bool needs_comma;
        unsigned bits, bit_count; /* base64 that is not yet a byte */
        bool stream_ended;
    } progress;

    z_stream zlib;
    bool zlib_ready;
    ZSTD_DStream *zstd;
};

/* Takes Tiled's names; either may be NULL or empty for none. */
bool tile_data_choose(struct tile_data *data, const char *encoding, const char *compression);

/* Starts on a block of `count` tiles, which become a byte each in `pixels`. */
bool tile_data_begin(struct tile_data *data, uint8_t *pixels, size_t count);
bool tile_data_add_text(struct tile_data *data, struct span text);
bool tile_data_add_tile(struct tile_data *data, long long tile);
bool tile_data_end(struct tile_data *data);

void tile_data_free(struct tile_data *data);
