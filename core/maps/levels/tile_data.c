#include "maps/levels/tile_data.h"

#include <endian.h>

#include "maps/levels/tileset.h"

/* Noting which tiles are used serves only warnings, and must not slow the largest layers. */
enum { MOST_TILES_NOTED = 1 << 24 };

bool tile_data_choose(struct tile_data *data, const char *encoding, const char *compression)
{
    if (!encoding || !*encoding)
        data->encoding = TILES_ONE_BY_ONE;
    else if (span_is(span_of(encoding), "csv"))
        data->encoding = TILES_CSV;
    else if (span_is(span_of(encoding), "base64"))
        data->encoding = TILES_BASE64;
    else
        return fail(data->error, "the encoding \"%s\" is not csv or base64", encoding);

    if (!compression || !*compression || data->encoding != TILES_BASE64)
        data->compression = TILES_UNCOMPRESSED;
    else if (span_is(span_of(compression), "zlib") || span_is(span_of(compression), "gzip"))
        data->compression = TILES_ZLIB;
    else if (span_is(span_of(compression), "zstd"))
        data->compression = TILES_ZSTD;
    else
        return fail(data->error, "the compression \"%s\" is not zlib, gzip or zstd", compression);
    return true;
}

bool tile_data_begin(struct tile_data *data, uint8_t *pixels, uint32_t *tiles, size_t count)
{
    data->progress = (struct tile_progress){.count = count};
    data->progress.pixels = pixels;
    data->progress.tiles = tiles;
    if (data->compression == TILES_ZLIB) {
        enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
        z_stream *inflater = &data->inflater;
        int status = inflater->state ? inflateReset2(inflater, ZLIB_OR_GZIP)
                                     : inflateInit2(inflater, ZLIB_OR_GZIP);
        return status == Z_OK || fail_memory(data->error);
    }
    if (data->compression == TILES_ZSTD && !data->zstd) {
        data->zstd = ZSTD_createDStream();
        return data->zstd || fail_memory(data->error);
    }
    return true;
}

void tile_data_free(struct tile_data *data)
{
    inflateEnd(&data->inflater);
    ZSTD_freeDStream(data->zstd);
}

/* This is also what stops a compression bomb. */
static bool refuse_surplus(const struct tile_data *data)
{
    return fail(data->error, "the data holds more than the %zu tiles that its size allows",
                data->progress.count);
}

static uint32_t tile_at(const uint8_t *bytes, size_t index)
{
    uint32_t word;
    memcpy(&word, bytes + 4 * index, 4);
    return le32toh(word);
}

/* Tiles are four bytes each, the lowest first. A loop for each job lets the compiler use vectors.
 */
static void store_tiles(struct tile_data *data, const uint8_t *restrict bytes, size_t count)
{
    struct tile_progress *progress = &data->progress;
    /* A stretch with no tile leaves its memory untouched. */
    if (bytes[0] == 0 && memcmp(bytes, bytes + 1, 4 * count - 1) == 0) {
        progress->done += count;
        return;
    }
    for (size_t i = 0; data->notes_use && i < count && progress->done < MOST_TILES_NOTED; i++) {
        uint32_t number = tile_at(bytes, i) & TILE_NUMBER;
        data->is_used[number < COUNT_OF(data->is_used) ? number : 0] = true;
    }
    if (progress->tiles) {
        uint32_t *restrict tiles = progress->tiles + progress->done;
        for (size_t i = 0; i < count; i++)
            tiles[i] = tile_at(bytes, i);
    } else {
        uint8_t *restrict pixels = progress->pixels + progress->done;
        for (size_t i = 0; i < count; i++)
            pixels[i] = (tile_at(bytes, i) & TILE_NUMBER) != 0;
    }
    progress->done += count;
}

bool tile_data_add_tile(struct tile_data *data, long long tile)
{
    struct tile_progress *progress = &data->progress;
    if (tile < 0 || tile > UINT32_MAX)
        return fail(data->error, "tile %zu is not a whole number from 0 to 4294967295",
                    progress->done + 1);
    if (progress->done == progress->count)
        return refuse_surplus(data);
    uint32_t word = htole32((uint32_t)tile);
    store_tiles(data, (const uint8_t *)&word, 1);
    return true;
}

static bool end_tile(struct tile_data *data)
{
    long long tile = (long long)data->progress.tile;
    data->progress.tile = data->progress.tile_parts = 0;
    return tile_data_add_tile(data, tile);
}

static bool add_csv(struct tile_data *data, struct span text)
{
    struct tile_progress *progress = &data->progress;
    for (; text.length > 0; text = span_after(text, 1)) {
        char c = text.start[0];
        if (is_digit(c)) {
            if (progress->tile <= UINT32_MAX)
                progress->tile = progress->tile * 10 + (uint64_t)(c - '0');
            progress->tile_parts = progress->needs_comma = true;
            continue;
        }
        if (c != ',' && !is_space(c)) {
            struct span word = span_cut(&text, ',');
            return fail(data->error, "\"%.*s\" stands where a tile's number belongs",
                        SPAN_SHOWN(word));
        }
        if (progress->tile_parts > 0 && !end_tile(data))
            return false;
        if (c == ',' && !progress->needs_comma)
            return fail(data->error, "tile %zu is empty", progress->done + 1);
        progress->needs_comma &= c != ',';
    }
    return true;
}

static bool add_bytes(struct tile_data *data, const uint8_t *bytes, size_t size)
{
    struct tile_progress *progress = &data->progress;
    if ((progress->tile_parts + size + 3) / 4 > progress->count - progress->done)
        return refuse_surplus(data);
    for (size_t i = 0; i < size;) {
        if (progress->tile_parts == 0 && size - i >= 4) {
            store_tiles(data, bytes + i, (size - i) / 4);
            i += (size - i) / 4 * 4;
            continue;
        }
        progress->tile |= (uint64_t)bytes[i++] << 8 * progress->tile_parts++;
        if (progress->tile_parts == 4 && !end_tile(data))
            return false;
    }
    return true;
}

static bool add_zlib(struct tile_data *data, size_t size)
{
    z_stream *inflater = &data->inflater;
    inflater->next_in = data->packed;
    inflater->avail_in = (uint32_t)size;
    while (!data->progress.stream_ended) {
        inflater->next_out = data->bytes;
        inflater->avail_out = sizeof data->bytes;
        int status = inflate(inflater, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR)
            return fail_memory(data->error);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            return fail(data->error, "the compressed data is damaged: %s",
                        inflater->msg ? inflater->msg : zError(status));
        data->progress.stream_ended = status == Z_STREAM_END;
        if (!add_bytes(data, data->bytes, sizeof data->bytes - inflater->avail_out))
            return false;
        if (inflater->avail_out > 0)
            break;
    }
    return inflater->avail_in == 0 || fail(data->error, "there is more after the compressed data");
}

static bool add_zstd(struct tile_data *data, size_t size)
{
    ZSTD_inBuffer in = {data->packed, size, 0};
    for (bool more = true; more;) {
        ZSTD_outBuffer out = {data->bytes, sizeof data->bytes, 0};
        size_t status = ZSTD_decompressStream(data->zstd, &out, &in);
        if (ZSTD_isError(status))
            return fail(data->error, "the compressed data is damaged: %s",
                        ZSTD_getErrorName(status));
        data->progress.stream_ended = status == 0;
        if (!add_bytes(data, data->bytes, out.pos))
            return false;
        more = in.pos < in.size || (out.pos == out.size && status != 0);
    }
    return true;
}

static bool add_packed(struct tile_data *data)
{
    size_t size = data->progress.packed_size;
    data->progress.packed_size = 0;
    if (size == 0)
        return true;
    if (data->compression == TILES_ZLIB)
        return add_zlib(data, size);
    if (data->compression == TILES_ZSTD)
        return add_zstd(data, size);
    return add_bytes(data, data->packed, size);
}

/* With Nettle's base64 decoder in place of this one, a layer took 1.4 times as long to load. */
static int base64_value(char c)
{
    if (is_letter(c))
        return c >= 'a' ? c - 'a' + 26 : c - 'A';
    if (is_digit(c))
        return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

static bool add_base64(struct tile_data *data, struct span text)
{
    struct tile_progress *progress = &data->progress;
    for (; text.length > 0; text = span_after(text, 1)) {
        int value = base64_value(text.start[0]);
        if (value < 0) {
            if (text.start[0] == '=')
                progress->bit_count = 0;
            else if (!is_space(text.start[0]))
                return fail(data->error, "\"%.*s\" is not base64", SPAN_SHOWN(text));
            continue;
        }
        progress->bits = (progress->bits << 6 | (unsigned)value) & 0xffff;
        progress->bit_count += 6;
        if (progress->bit_count >= 8) {
            progress->bit_count -= 8;
            data->packed[progress->packed_size++] =
                (uint8_t)(progress->bits >> progress->bit_count);
        }
        if (progress->packed_size == sizeof data->packed && !add_packed(data))
            return false;
    }
    return true;
}

bool tile_data_add_text(struct tile_data *data, struct span text)
{
    if (data->encoding == TILES_CSV)
        return add_csv(data, text);
    if (data->encoding == TILES_BASE64)
        return add_base64(data, text);
    return span_trim(text).length == 0 || fail(data->error, "the data has text, but no encoding");
}

bool tile_data_end(struct tile_data *data)
{
    const struct tile_progress *progress = &data->progress;
    if (data->encoding == TILES_CSV && progress->tile_parts > 0 && !end_tile(data))
        return false;
    if (!add_packed(data))
        return false;
    if (progress->done < progress->count)
        return fail(data->error, "the data ends after %zu of its %zu tiles", progress->done,
                    progress->count);
    if (data->compression != TILES_UNCOMPRESSED && !progress->stream_ended)
        return fail(data->error, "the compressed data is cut off");
    return true;
}
