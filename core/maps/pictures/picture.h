/* Pictures are taken a row at a time, and never kept in colour.
 *
 * What is solid can depend on the whole picture (is any pixel transparent?), so each pixel is first
 * stored as a byte of flags, looked up from its colour and its alpha, and settled at the end. */
#pragma once

#include "maps/reader.h"

#define PICTURE_MAX_SUM (3 * 255)

/* What robots' mappers write where they have not seen. */
#define UNKNOWN_GREY 205
#define UNKNOWN_COLOUR (UNKNOWN_GREY * 0x010101)

/* The flag of a pixel that has the marked colour. The lower bits are the caller's. */
#define PICTURE_MARKED 0x80

struct picture {
    struct reader *reader;
    uint8_t luma_flags[256], alpha_flags[256];
    uint8_t sum_flags[PICTURE_MAX_SUM + 1]; /* by red + green + blue */
    uint32_t marked_colour;                 /* 0xRRGGBB */
    size_t counts[256];                     /* how many pixels have each byte of flags */
    int orientation;              /* Exif's, from 1 for upright to 8; 0 if there is none */
    uint8_t row[4 * HM_MAX_SIDE]; /* for the decoder to fill, and pass to picture_store */
};

/* These allocate the map, and fill it with flags. */
void decode_png(struct picture *picture);
void decode_netpbm(struct picture *picture);
void decode_bmp(struct picture *picture);
void decode_jpeg(struct picture *picture);

/* Stores `count` pixels of four bytes (red, green, blue, alpha), `step` apart from `to` on. */
void picture_store(struct picture *picture, const uint8_t *rgba, size_t count, uint8_t *to,
                   size_t step);

/* Takes the orientation from Exif data, which is laid out as a TIFF file. The first one counts. */
void picture_note_exif(struct picture *picture, struct span tiff);

/* Turns or mirrors a decoded picture as viewers do, and says so. */
void picture_turn_upright(const struct picture *picture);

/* How many pixels have all the flags `with`, and none of `without`. */
size_t picture_count(const struct picture *picture, uint8_t with, uint8_t without);

/* Whether so many pixels of UNKNOWN_GREY are more than chance would put in a drawing. */
static inline bool is_much_unknown(const struct picture *picture, size_t count)
{
    return count * 100 > map_area(picture->reader->map);
}
