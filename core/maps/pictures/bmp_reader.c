/* BMP pictures. stb_image decodes the pixels, from a plain copy of the file: one kind of header, a
 * full palette, and every row. Given the eight files in tests/seeds/bmp as they are, it refused
 * four, among them the run-length coding that Nav2 may write, and it took the others when cut off.
 */
#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-function" /* most of stb_image's are */
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC        /* a game may have its own copy */
#define STBI_NO_FAILURE_STRINGS /* which it keeps in a global */
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) ((void)0)
#include <stb/stb_image.h>

#include "maps/pictures/picture.h"

/* Places in the file, and sizes, in bytes. */
enum {
    AT_PIXELS_OFFSET = 10,
    AT_INFO_SIZE = 14,
    AT_WIDTH = 18,
    AT_HEIGHT = 22,
    AT_DEPTH = 28,
    AT_CODING = 30,
    AT_MASKS = 54,
    AT_ALPHA_MASK = 66,
    MASKS_SIZE = 16,
    LEAST_INFO_SIZE = 40,
    PLAIN_INFO_SIZE = 108,
    MOST_INFO_SIZE = 124,
    PLAIN_HEADER_SIZE = AT_INFO_SIZE + PLAIN_INFO_SIZE,
    PALETTE_SIZE = 256 * 4
};

enum coding { PLAIN, RUNS_OF_8_BITS, RUNS_OF_4_BITS, BIT_MASKS };

struct bmp {
    struct reader *reader;
    uint8_t head[PLAIN_HEADER_SIZE + PALETTE_SIZE]; /* of the copy */
    size_t head_size, stride;
    uint32_t coding;
};

static void put_number(uint8_t *bytes, size_t size, size_t value)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static bool is_run_coded(const struct bmp *bmp)
{
    return bmp->coding == RUNS_OF_8_BITS || bmp->coding == RUNS_OF_4_BITS;
}

static bool cut_off(const struct bmp *bmp)
{
    return fail(bmp->reader->error, "the BMP is cut off");
}

static bool is_supported(uint32_t coding, uint32_t depth)
{
    if (coding == PLAIN)
        return depth == 1 || depth == 4 || (depth % 8 == 0 && depth >= 8 && depth <= 32);
    if (coding == BIT_MASKS)
        return depth == 16 || depth == 32;
    return (coding == RUNS_OF_8_BITS && depth == 8) || (coding == RUNS_OF_4_BITS && depth == 4);
}

/* Copies what the file has from `from` up to `end`, as far as there is room. */
static void copy_part(uint8_t *to, size_t room, const uint8_t *file, size_t from, size_t end)
{
    if (end > from)
        memcpy(to, file + from, end - from < room ? end - from : room);
}

/* Reads up to the pixels, and makes the head of the copy. */
static bool read_head(struct bmp *bmp)
{
    struct reader *reader = bmp->reader;
    struct span start = input_peek(reader->input, AT_MASKS);
    if (start.length < AT_MASKS)
        return cut_off(bmp);
    uint8_t *head = memcpy(bmp->head, start.start, AT_MASKS);
    size_t offset = little_endian(head + AT_PIXELS_OFFSET, 4);
    size_t info_size = little_endian(head + AT_INFO_SIZE, 4), info_end = AT_INFO_SIZE + info_size;
    uint32_t depth = little_endian(head + AT_DEPTH, 2);
    bmp->coding = little_endian(head + AT_CODING, 4);
    if (info_size < LEAST_INFO_SIZE || info_size > MOST_INFO_SIZE ||
        !is_supported(bmp->coding, depth))
        return fail(reader->error, "the BMP is damaged, or of a rare kind; save it as PNG");
    if (offset < info_end + (depth <= 8 ? 4 : 0) || offset > INPUT_MAX_LINE)
        return fail(reader->error, "the BMP is damaged: its pixels cannot start at byte %zu",
                    offset);
    /* The height is negative if the top row comes first. */
    if (!reader_allocate(reader, (int32_t)little_endian(head + AT_WIDTH, 4),
                         llabs((int32_t)little_endian(head + AT_HEIGHT, 4))))
        return false;
    start = input_peek(reader->input, offset);
    if (start.length < offset)
        return cut_off(bmp);
    const uint8_t *file = (const uint8_t *)start.start;
    /* The shortest header has three masks after it, and no mask for alpha. */
    copy_part(head + AT_MASKS, info_size < 56 ? MASKS_SIZE - 4 : MASKS_SIZE, file, AT_MASKS,
              offset);
    copy_part(head + PLAIN_HEADER_SIZE, PALETTE_SIZE, file, info_end, offset);
    input_skip(reader->input, offset);
    /* A pixel's fourth byte is alpha only if the header has a mask for it. */
    if (bmp->coding == PLAIN && depth == 32 && little_endian(head + AT_ALPHA_MASK, 4) == 0) {
        put_number(head + AT_CODING, 4, BIT_MASKS);
        for (size_t i = 0; i < 3; i++)
            put_number(head + AT_MASKS + 4 * i, 4, 0xff0000u >> 8 * i);
    }
    if (is_run_coded(bmp)) {
        put_number(head + AT_CODING, 4, PLAIN);
        put_number(head + AT_DEPTH, 2, depth = 8);
    }
    bmp->head_size = PLAIN_HEADER_SIZE + (depth <= 8 ? PALETTE_SIZE : 0);
    bmp->stride = ((size_t)reader->map->width * depth + 31) / 32 * 4;
    put_number(head + AT_INFO_SIZE, 4, PLAIN_INFO_SIZE);
    put_number(head + AT_PIXELS_OFFSET, 4, bmp->head_size);
    return true;
}

/* Puts a run at *x of a row. `next` is 1 if each pixel has its own place in `bytes`, and 0 if the
 * first byte repeats. Some writers run on past the row's end. */
static void put_run(const struct bmp *bmp, uint8_t *row, size_t *x, size_t count,
                    const uint8_t *bytes, size_t next)
{
    for (size_t i = 0; i < count && *x < bmp->stride; i++)
        row[(*x)++] = bmp->coding == RUNS_OF_8_BITS ? bytes[i * next]
                                                    : bytes[i / 2 * next] >> (i % 2 ? 0 : 4) & 15;
}

/* The data is pairs of a count and a colour. After a count of 0 comes one of these codes, or the
 * number of pixels that are then written out. */
enum { END_OF_ROW, END_OF_PICTURE, JUMP };

static bool unpack_runs(const struct bmp *bmp, uint8_t *rows)
{
    struct input *input = bmp->reader->input;
    size_t height = (size_t)bmp->reader->map->height;
    uint8_t pair[2], bytes[256];
    for (size_t x = 0, y = 0; y < height;) {
        if (input_read(input, pair, 2) != 2)
            return cut_off(bmp);
        if (pair[0] > 0) {
            put_run(bmp, rows + y * bmp->stride, &x, pair[0], &pair[1], 0);
        } else if (pair[1] == END_OF_PICTURE) {
            break;
        } else if (pair[1] == END_OF_ROW) {
            x = 0;
            y++;
        } else if (pair[1] == JUMP) {
            if (input_read(input, pair, 2) != 2)
                return cut_off(bmp);
            x += pair[0];
            y += pair[1];
        } else {
            size_t size = bmp->coding == RUNS_OF_8_BITS ? pair[1] : (pair[1] + 1u) / 2;
            if (input_read(input, bytes, size + size % 2) != size + size % 2)
                return cut_off(bmp);
            put_run(bmp, rows + y * bmp->stride, &x, pair[1], bytes, 1);
        }
    }
    return true;
}

static bool decode_copy(struct picture *picture, const uint8_t *copy, size_t size)
{
    const hm_map *map = picture->reader->map;
    int width, height;
    uint8_t *rgba = stbi_load_from_memory(copy, (int)size, &width, &height, NULL, 4);
    if (!rgba)
        return fail(picture->reader->error, "the BMP is damaged, or memory ran out");
    picture_store(picture, rgba, map_area(map), map->pixels, 1);
    stbi_image_free(rgba);
    return true;
}

bool decode_bmp(struct picture *picture)
{
    struct reader *reader = picture->reader;
    struct bmp bmp = {.reader = reader};
    if (!read_head(&bmp))
        return false;
    size_t size = bmp.stride * (size_t)reader->map->height;
    uint8_t *copy = calloc(bmp.head_size + size, 1);
    if (!copy)
        return fail_memory(reader->error);
    memcpy(copy, bmp.head, bmp.head_size);
    uint8_t *rows = copy + bmp.head_size;
    bool whole = is_run_coded(&bmp)
                     ? unpack_runs(&bmp, rows)
                     : input_read(reader->input, rows, size) == size || cut_off(&bmp);
    bool done = whole && decode_copy(picture, copy, bmp.head_size + size);
    free(copy);
    return done;
}
