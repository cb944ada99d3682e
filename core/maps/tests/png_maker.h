/* Builds PNG files a chunk at a time, including ones that libpng would refuse to write. */
#pragma once

#include <arpa/inet.h>
#include <zlib.h>

#include "checks.h"

static inline void put_chunk(FILE *file, const char *type, const void *data, size_t size)
{
    uint32_t length = htonl((uint32_t)size);
    uint32_t sum = htonl((uint32_t)crc32(crc32(0, (const Bytef *)type, 4), data, (uInt)size));
    fwrite(&length, 4, 1, file);
    fwrite(type, 4, 1, file);
    fwrite(data, 1, size, file);
    fwrite(&sum, 4, 1, file);
}

/* 8 bits a sample. `rows` have their filter bytes. Returns the file's path. */
static inline const char *make_png(uint32_t width, uint32_t height, uint8_t colour_type,
                                   struct span rows, int compression_level)
{
    const char *path = scratch_write("made.png", BYTES("\x89PNG\r\n\x1a\n"));
    const struct {
        uint32_t width, height;
        uint8_t rest[5];
    } header = {htonl(width), htonl(height), {8, colour_type}};
    uLongf size = compressBound(rows.length);
    Bytef *packed = malloc(size);
    assert_int_equal(
        compress2(packed, &size, (const Bytef *)rows.start, rows.length, compression_level), Z_OK);
    FILE *file = fopen(path, "ab");
    put_chunk(file, "IHDR", &header, 13);
    put_chunk(file, "IDAT", packed, size);
    put_chunk(file, "IEND", "", 0);
    fclose(file);
    free(packed);
    return path;
}
