/* Makes masks, and reads them back. */
#include "mask.h"

#include <string.h>

#include "memory.h"

/* A mask logs one edit for this many pixels. Repairing more would cost as much as a rebuild. */
#define PIXELS_PER_CHANGE 32768
#define LEAST_CHANGES 16

static uint64_t lay_out_mask(hm_mask *mask, void *block)
{
    struct layout layout = {block, sizeof *mask};
    LAY_ARRAY(&layout, mask->words, (uint64_t)mask->tiles_x * (uint64_t)mask->stride);
    LAY_ARRAY(&layout, mask->clearance, (uint64_t)mask->blocks_x * (uint64_t)mask->blocks_y);
    LAY_ARRAY(&layout, mask->changes, mask->change_capacity);
    mask->level_count = 0;
    for (int32_t x = mask->tiles_x, y = mask->tiles_y;; x = (x + 1) / 2, y = (y + 1) / 2) {
        uint8_t *contents = lay_array(&layout, (uint64_t)x * (uint64_t)y, 1);
        mask->levels[mask->level_count++] = (struct level){contents, x, y};
        if (x == 1 && y == 1)
            return layout.size;
    }
}

/* A mask whose every pixel has the outside's value, and whose summaries are yet to be built. */
static hm_mask *allocate_mask(int32_t width, int32_t height, hm_fill outside)
{
    hm_mask shape = {.width = width, .height = height, .outside = outside ? UINT32_MAX : 0};
    shape.width_rank = float_rank((float)width);
    shape.height_rank = float_rank((float)height);
    shape.tiles_x = (width + TILE - 1) / TILE + 2;
    shape.tiles_y = (height + TILE - 1) / TILE + 2;
    /* An odd number of cache lines, so that one row of every strip does not share a cache set. */
    shape.stride = shape.tiles_y * TILE + 16;
    shape.blocks_x = shape.tiles_x * (TILE / BLOCK);
    shape.blocks_y = shape.tiles_y * (TILE / BLOCK);
    shape.change_capacity = (uint64_t)max_int(width * height / PIXELS_PER_CHANGE, LEAST_CHANGES);
    hm_mask *mask = hm_allocate(lay_out_mask(&shape, NULL));
    if (!mask)
        return NULL;
    *mask = shape;
    mask->memory = (size_t)lay_out_mask(mask, mask);
    uint8_t *words = (uint8_t *)mask->words, *end = (uint8_t *)mask + mask->memory;
    memset(words, outside ? 0xff : 0, (size_t)(mask->clearance - words));
    memset(mask->clearance, 0, (size_t)(end - mask->clearance));
    mask->words += mask->stride + TILE;
    return mask;
}

/* Packs `count` pixels, at most 32, that start at column `x` of a caller's row. */
typedef uint32_t packer(const uint8_t *row, int32_t x, int32_t count);

static uint32_t pack_bytes(const uint8_t *row, int32_t x, int32_t count)
{
    uint32_t word = 0;
    int32_t i = 0;
#if defined(_WIN32) || (defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
    for (; i + 8 <= count; i += 8) {
        const uint64_t low_bits = 0x7f7f7f7f7f7f7f7f;
        uint64_t bytes;
        memcpy(&bytes, row + x + i, sizeof bytes);
        uint64_t nonzero = (((bytes & low_bits) + low_bits) | bytes) & ~low_bits;
        word |= (uint32_t)(nonzero * 0x0002040810204081 >> 56) << i; /* gathers the top bits */
    }
#endif
    for (; i < count; i++)
        word |= (uint32_t)(row[x + i] != 0) << i;
    return word;
}

static uint32_t pack_lsb_first(const uint8_t *row, int32_t x, int32_t count)
{
    uint32_t word = 0;
    for (int32_t i = 0; i < count; i += 8)
        word |= (uint32_t)row[(x + i) / 8] << i;
    return word;
}

static uint32_t pack_msb_first(const uint8_t *row, int32_t x, int32_t count)
{
    return reverse_bits_of_bytes(pack_lsb_first(row, x, count));
}

/* A NULL packer makes every pixel free. */
static hm_status build_mask(const uint8_t *rows, int32_t width, int32_t height, ptrdiff_t stride,
                            packer *pack, bool rows_are_valid, hm_fill outside, hm_mask **result)
{
    if (!result)
        return HM_BAD_ARGUMENT;
    *result = NULL;
    if (!rows_are_valid || width < 1 || height < 1 || (outside != HM_FREE && outside != HM_SOLID))
        return HM_BAD_ARGUMENT;
    if (width > HM_MAX_SIDE || height > HM_MAX_SIDE || (int64_t)width * height > HM_MAX_PIXELS)
        return HM_OVER_LIMIT;
    if (!rounds_as_written())
        return HM_BAD_BUILD;
    hm_mask *mask = allocate_mask(width, height, outside);
    if (!mask)
        return HM_NO_MEMORY;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x += TILE) {
            uint32_t inside = strip_columns(x / TILE, 0, width);
            uint32_t word = pack ? pack(rows + y * stride, x, min_int(width - x, TILE)) : 0;
            mask_strip(mask, x / TILE)[y] = (word & inside) | (mask->outside & ~inside);
        }
    }
    hm_summary_build(mask);
    *result = mask;
    return HM_OK;
}

static bool rows_fit(const void *rows, ptrdiff_t stride, int64_t row_bytes)
{
    return rows && (stride >= row_bytes || stride <= -row_bytes);
}

hm_status hm_mask_create(int32_t width, int32_t height, hm_fill outside, hm_mask **mask)
{
    return build_mask(NULL, width, height, 0, NULL, true, outside, mask);
}

hm_status hm_mask_from_bytes(const void *rows, int32_t width, int32_t height, ptrdiff_t stride,
                             hm_fill outside, hm_mask **mask)
{
    const bool are_valid = rows_fit(rows, stride, width);
    return build_mask(rows, width, height, stride, pack_bytes, are_valid, outside, mask);
}

hm_status hm_mask_from_bits(const void *rows, int32_t width, int32_t height, ptrdiff_t stride,
                            hm_bit_order order, hm_fill outside, hm_mask **mask)
{
    const bool are_valid = rows_fit(rows, stride, ((int64_t)width + 7) / 8) &&
                           (order == HM_LSB_FIRST || order == HM_MSB_FIRST);
    packer *pack = order == HM_LSB_FIRST ? pack_lsb_first : pack_msb_first;
    return build_mask(rows, width, height, stride, pack, are_valid, outside, mask);
}

void hm_mask_destroy(hm_mask *mask)
{
    hm_release(mask);
}

int32_t hm_mask_width(const hm_mask *mask)
{
    return mask ? mask->width : 0;
}

int32_t hm_mask_height(const hm_mask *mask)
{
    return mask ? mask->height : 0;
}

size_t hm_mask_memory(const hm_mask *mask)
{
    return mask ? mask->memory : 0;
}

hm_fill hm_mask_pixel(const hm_mask *mask, int32_t x, int32_t y)
{
    return mask && mask_solid(mask, x, y) ? HM_SOLID : HM_FREE;
}

hm_box hm_mask_bounds(const hm_mask *mask)
{
    return mask ? mask->bounds : (hm_box){0};
}

/* Writes `count` pixels, at most 32, as bytes. A table gives four at a time. */
static void unpack_bytes(uint32_t bits, int32_t count, uint8_t *bytes)
{
    static const uint8_t fours[16][4] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0},
                                         {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
                                         {0, 0, 0, 1}, {1, 0, 0, 1}, {0, 1, 0, 1}, {1, 1, 0, 1},
                                         {0, 0, 1, 1}, {1, 0, 1, 1}, {0, 1, 1, 1}, {1, 1, 1, 1}};
    int32_t i = 0;
    for (; i + 4 <= count; i += 4)
        memcpy(bytes + i, fours[bits >> i & 15], 4);
    for (; i < count; i++)
        bytes[i] = bits >> i & 1;
}

hm_status hm_mask_to_bytes(const hm_mask *mask, hm_box box, void *rows, ptrdiff_t stride)
{
    if (!mask || box.width < 0 || box.height < 0)
        return HM_BAD_ARGUMENT;
    if (box_is_empty(box))
        return HM_OK;
    if (!rows_fit(rows, stride, box.width))
        return HM_BAD_ARGUMENT;
    for (int32_t y = 0; y < box.height; y++) {
        uint8_t *row = (uint8_t *)rows + y * stride;
        for (int64_t x = 0; x < box.width; x += TILE)
            unpack_bytes(mask_bits(mask, box.x + x, (int64_t)box.y + y),
                         clamp_int(box.width - x, 0, TILE), row + x);
    }
    return HM_OK;
}

bool hm_mask_any_solid(const hm_mask *mask, hm_box box)
{
    for (int32_t strip = box.x / TILE; strip * TILE < box_right(box); strip++) {
        const uint32_t *rows = mask_strip(mask, strip);
        uint32_t solid = 0;
        for (int32_t y = box.y; y < box_bottom(box); y++)
            solid |= rows[y];
        if (solid & strip_columns(strip, box.x, box_right(box)))
            return true;
    }
    return false;
}
