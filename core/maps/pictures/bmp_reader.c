/* BMP pictures. stb_image decodes the pixels, from a plain copy of the file: one kind of header, a
 * full palette, and every row. Given the eight files in tests/seeds/bmp as they are, it refused
 * four, among them the run-length coding that Nav2 may write, and it took the others when cut off.
 */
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

/* Shows the next `size` bytes, and leaves them unread. */
static const uint8_t *peek_bytes(struct reader *reader, size_t size)
{
    struct span ready = input_peek(reader->input, size);
    if (ready.length < size)
        reader_fail(reader, "the BMP is cut off");
    return (const uint8_t *)ready.start;
}

static void read_bytes(struct reader *reader, uint8_t *bytes, size_t size)
{
    if (input_read(reader->input, bytes, size) != size)
        reader_fail(reader, "the BMP is cut off");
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
static void read_head(struct bmp *bmp)
{
    struct reader *reader = bmp->reader;
    uint8_t *head = memcpy(bmp->head, peek_bytes(reader, AT_MASKS), AT_MASKS);
    size_t offset = little_endian(head + AT_PIXELS_OFFSET, 4);
    size_t info_size = little_endian(head + AT_INFO_SIZE, 4), info_end = AT_INFO_SIZE + info_size;
    uint32_t depth = little_endian(head + AT_DEPTH, 2);
    bmp->coding = little_endian(head + AT_CODING, 4);
    if (info_size < LEAST_INFO_SIZE || info_size > MOST_INFO_SIZE ||
        !is_supported(bmp->coding, depth))
        reader_fail(reader, "the BMP is damaged, or of a rare kind; save it as PNG");
    if (offset < info_end + (depth <= 8 ? 4 : 0) || offset > INPUT_MAX_LINE)
        reader_fail(reader, "the BMP is damaged: its pixels cannot start at byte %zu", offset);
    /* The height is negative if the top row comes first. */
    reader_allocate(reader, (int32_t)little_endian(head + AT_WIDTH, 4),
                    llabs((int32_t)little_endian(head + AT_HEIGHT, 4)));
    const uint8_t *file = peek_bytes(reader, offset);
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

static void unpack_runs(const struct bmp *bmp, uint8_t *rows)
{
    size_t height = (size_t)bmp->reader->map->height;
    uint8_t pair[2], bytes[256];
    for (size_t x = 0, y = 0; y < height;) {
        read_bytes(bmp->reader, pair, 2);
        if (pair[0] > 0) {
            put_run(bmp, rows + y * bmp->stride, &x, pair[0], &pair[1], 0);
        } else if (pair[1] == END_OF_PICTURE) {
            break;
        } else if (pair[1] == END_OF_ROW) {
            x = 0;
            y++;
        } else if (pair[1] == JUMP) {
            read_bytes(bmp->reader, pair, 2);
            x += pair[0];
            y += pair[1];
        } else {
            size_t size = bmp->coding == RUNS_OF_8_BITS ? pair[1] : (pair[1] + 1u) / 2;
            read_bytes(bmp->reader, bytes, size + size % 2);
            put_run(bmp, rows + y * bmp->stride, &x, pair[1], bytes, 1);
        }
    }
}

void decode_bmp(struct picture *picture)
{
    struct reader *reader = picture->reader;
    struct bmp bmp = {.reader = reader};
    read_head(&bmp);
    size_t size = bmp.head_size + bmp.stride * (size_t)reader->map->height;
    uint8_t *copy = memcpy(reader_memory(reader, size), bmp.head, bmp.head_size);
    if (is_run_coded(&bmp))
        unpack_runs(&bmp, copy + bmp.head_size);
    else
        read_bytes(reader, copy + bmp.head_size, size - bmp.head_size);
    int width, height;
    uint8_t *rgba = stbi_load_from_memory(copy, (int)size, &width, &height, NULL, 4);
    if (!rgba)
        reader_fail(reader, "the BMP is damaged, or memory ran out");
    picture_store(picture, rgba, map_area(reader->map), reader->map->pixels, 1);
    stbi_image_free(rgba);
}
