#include "maps/levels/tile_data.h"

#include <endian.h>

#include "maps/levels/tileset.h"

/* Noting which tiles are used serves only warnings, and must not slow the largest layers. */
enum { MOST_TILES_NOTED = 1 << 24 };

void tile_data_choose(struct tile_data *data, const char *encoding, const char *compression)
{
    if (!encoding || !*encoding)
        data->encoding = TILES_ONE_BY_ONE;
    else if (span_is(span_of(encoding), "csv"))
        data->encoding = TILES_CSV;
    else if (span_is(span_of(encoding), "base64"))
        data->encoding = TILES_BASE64;
    else
        reader_fail(data->reader, "the encoding \"%s\" is not csv or base64", encoding);

    if (!compression || !*compression || data->encoding != TILES_BASE64)
        data->compression = TILES_UNCOMPRESSED;
    else if (span_is(span_of(compression), "zlib") || span_is(span_of(compression), "gzip"))
        data->compression = TILES_ZLIB;
    else if (span_is(span_of(compression), "zstd"))
        data->compression = TILES_ZSTD;
    else
        reader_fail(data->reader, "the compression \"%s\" is not zlib, gzip or zstd", compression);
}

void tile_data_begin(struct tile_data *data, uint8_t *pixels, uint32_t *tiles, size_t count)
{
    data->progress = (struct tile_progress){.count = count};
    data->progress.pixels = pixels;
    data->progress.tiles = tiles;
    if (data->compression == TILES_ZLIB) {
        enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
        z_stream *inflater = &data->inflater;
        int status = inflater->state ? inflateReset2(inflater, ZLIB_OR_GZIP)
                                     : inflateInit2(inflater, ZLIB_OR_GZIP);
        reader_need_memory(data->reader, status == Z_OK);
    } else if (data->compression == TILES_ZSTD && !data->zstd) {
        data->zstd = ZSTD_createDStream();
        reader_need_memory(data->reader, data->zstd);
    }
}

void tile_data_free(void *context)
{
    struct tile_data *data = context;
    inflateEnd(&data->inflater);
    ZSTD_freeDStream(data->zstd);
}

static uint32_t tile_at(const uint8_t *bytes, size_t index)
{
    uint32_t word;
    memcpy(&word, bytes + 4 * index, 4);
    return le32toh(word);
}

/* Tiles are four bytes each, the lowest first. A loop for each job lets the compiler use vectors.
 */
static void store_tiles(struct tile_data *data)
{
    struct tile_progress *progress = &data->progress;
    const uint8_t *restrict bytes = data->bytes;
    size_t first = progress->stored / 4, count = progress->size / 4 - first;
    progress->stored = progress->size;
    /* A stretch with no tile leaves its memory untouched. */
    if (bytes[0] == 0 && memcmp(bytes, bytes + 1, 4 * count - 1) == 0)
        return;
    for (size_t i = 0; data->notes_use && i < count && first < MOST_TILES_NOTED; i++) {
        uint32_t number = tile_at(bytes, i) & TILE_NUMBER;
        data->is_used[number < COUNT_OF(data->is_used) ? number : 0] = true;
    }
    if (progress->tiles) {
        uint32_t *restrict tiles = progress->tiles + first;
        for (size_t i = 0; i < count; i++)
            tiles[i] = tile_at(bytes, i);
    } else {
        uint8_t *restrict pixels = progress->pixels + first;
        for (size_t i = 0; i < count; i++)
            pixels[i] = (tile_at(bytes, i) & TILE_NUMBER) != 0;
    }
}

/* How much of data->bytes is taken. It is never full. */
static size_t bytes_waiting(const struct tile_data *data)
{
    return data->progress.size - data->progress.stored;
}

/* Counts the bytes that have just been put after those. The check also stops a compression bomb. */
static void add_bytes(struct tile_data *data, size_t size)
{
    struct tile_progress *progress = &data->progress;
    progress->size += size;
    if (progress->size > 4 * progress->count)
        reader_fail(data->reader, "the data holds more than the %zu tiles that its size allows",
                    progress->count);
    if (bytes_waiting(data) == sizeof data->bytes)
        store_tiles(data);
}

void tile_data_add_tile(struct tile_data *data, long long tile)
{
    if (tile < 0 || tile > UINT32_MAX)
        reader_fail(data->reader, "tile %zu is not a whole number from 0 to 4294967295",
                    data->progress.size / 4 + 1);
    uint32_t word = htole32((uint32_t)tile);
    memcpy(data->bytes + bytes_waiting(data), &word, 4);
    add_bytes(data, 4);
}

static void end_number(struct tile_data *data)
{
    if (data->progress.in_number)
        tile_data_add_tile(data, data->progress.number);
    data->progress.in_number = false;
    data->progress.number = 0;
}

static void add_csv(struct tile_data *data, struct span text)
{
    struct tile_progress *progress = &data->progress;
    for (; text.length > 0; text = span_after(text, 1)) {
        char c = text.start[0];
        if (is_digit(c)) {
            if (progress->number <= UINT32_MAX)
                progress->number = progress->number * 10 + (c - '0');
            progress->in_number = progress->needs_comma = true;
            continue;
        }
        if (c != ',' && !is_space(c)) {
            struct span word = span_cut(&text, ',');
            reader_fail(data->reader, "\"%.*s\" stands where a tile's number belongs",
                        SPAN_SHOWN(word));
        }
        end_number(data);
        if (c == ',' && !progress->needs_comma)
            reader_fail(data->reader, "tile %zu is empty", progress->size / 4 + 1);
        progress->needs_comma &= c != ',';
    }
}

static void add_zlib(struct tile_data *data, size_t size)
{
    z_stream *inflater = &data->inflater;
    inflater->next_in = data->packed;
    inflater->avail_in = (uint32_t)size;
    while (!data->progress.stream_ended) {
        size_t room = sizeof data->bytes - bytes_waiting(data);
        inflater->next_out = data->bytes + bytes_waiting(data);
        inflater->avail_out = (uint32_t)room;
        int status = inflate(inflater, Z_NO_FLUSH);
        reader_need_memory(data->reader, status != Z_MEM_ERROR);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            reader_fail(data->reader, "the compressed data is damaged: %s",
                        inflater->msg ? inflater->msg : zError(status));
        data->progress.stream_ended = status == Z_STREAM_END;
        add_bytes(data, room - inflater->avail_out);
        if (inflater->avail_out > 0)
            break;
    }
    if (inflater->avail_in > 0)
        reader_fail(data->reader, "there is more after the compressed data");
}

static void add_zstd(struct tile_data *data, size_t size)
{
    ZSTD_inBuffer in = {data->packed, size, 0};
    for (bool more = true; more;) {
        ZSTD_outBuffer out = {data->bytes, sizeof data->bytes, bytes_waiting(data)};
        size_t status = ZSTD_decompressStream(data->zstd, &out, &in);
        if (ZSTD_isError(status))
            reader_fail(data->reader, "the compressed data is damaged: %s",
                        ZSTD_getErrorName(status));
        data->progress.stream_ended = status == 0;
        add_bytes(data, out.pos - bytes_waiting(data));
        more = in.pos < in.size || (out.pos == out.size && status != 0);
    }
}

/* The size of data->bytes is a multiple of that of data->packed, so plain bytes always fit. */
static void add_packed(struct tile_data *data)
{
    size_t size = data->progress.packed_size;
    data->progress.packed_size = 0;
    if (data->compression == TILES_ZLIB) {
        add_zlib(data, size);
    } else if (data->compression == TILES_ZSTD) {
        add_zstd(data, size);
    } else {
        memcpy(data->bytes + bytes_waiting(data), data->packed, size);
        add_bytes(data, size);
    }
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

static void add_base64(struct tile_data *data, struct span text)
{
    struct tile_progress *progress = &data->progress;
    for (; text.length > 0; text = span_after(text, 1)) {
        int value = base64_value(text.start[0]);
        if (value < 0) {
            if (text.start[0] == '=')
                progress->bit_count = 0;
            else if (!is_space(text.start[0]))
                reader_fail(data->reader, "\"%.*s\" is not base64", SPAN_SHOWN(text));
            continue;
        }
        progress->bits = (progress->bits << 6 | (unsigned)value) & 0xffff;
        progress->bit_count += 6;
        if (progress->bit_count >= 8) {
            progress->bit_count -= 8;
            data->packed[progress->packed_size++] =
                (uint8_t)(progress->bits >> progress->bit_count);
        }
        if (progress->packed_size == sizeof data->packed)
            add_packed(data);
    }
}

void tile_data_add_text(struct tile_data *data, struct span text)
{
    if (data->encoding == TILES_CSV)
        add_csv(data, text);
    else if (data->encoding == TILES_BASE64)
        add_base64(data, text);
    else if (span_trim(text).length > 0)
        reader_fail(data->reader, "the data has text, but no encoding");
}

void tile_data_end(struct tile_data *data)
{
    const struct tile_progress *progress = &data->progress;
    end_number(data);
    if (progress->packed_size > 0)
        add_packed(data);
    if (progress->size < 4 * progress->count)
        reader_fail(data->reader, "the data ends after %zu of its %zu tiles", progress->size / 4,
                    progress->count);
    if (data->compression != TILES_UNCOMPRESSED && !progress->stream_ended)
        reader_fail(data->reader, "the compressed data is cut off");
    if (bytes_waiting(data) > 0)
        store_tiles(data);
}
