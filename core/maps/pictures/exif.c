/* The orientation in a JPEG's or a PNG's Exif data, which has viewers turn or mirror it. */
#include "maps/pictures/picture.h"

enum { ORIENTATION_TAG = 0x112, ENTRY_SIZE = 12, VALUE_IN_ENTRY = 8 };

/* 0 past the end of the data. */
static size_t number_at(struct span tiff, size_t offset, size_t size)
{
    if (offset > tiff.length || size > tiff.length - offset)
        return 0;
    return (size_t)number_in((const uint8_t *)tiff.start + offset, size, *tiff.start == 'M');
}

/* The first directory describes the picture. The next is its thumbnail's, and does not count. */
void picture_note_exif(struct picture *picture, struct span tiff)
{
    size_t directory = number_at(tiff, 4, 4), count = number_at(tiff, directory, 2);
    for (size_t i = 0; i < count && !picture->orientation; i++) {
        size_t entry = directory + 2 + i * ENTRY_SIZE;
        size_t value = number_at(tiff, entry + VALUE_IN_ENTRY, 2);
        if (number_at(tiff, entry, 2) == ORIENTATION_TAG && value <= 8)
            picture->orientation = (int)value;
    }
}

void picture_turn_upright(const struct picture *picture)
{
    struct reader *reader = picture->reader;
    int orientation = picture->orientation;
    if (orientation <= 1)
        return;
    hm_map *map = reader->map, stored = *map;
    bool transposed = orientation >= 5, from_right = orientation % 4 >= 2,
         from_bottom = orientation % 4 == 0 || orientation % 4 == 3;
    map->pixels = NULL;
    reader_own(reader, stored.pixels, free);
    reader_allocate(reader, transposed ? stored.height : stored.width,
                    transposed ? stored.width : stored.height);
    for (int32_t row = 0; row < stored.height; row++) {
        for (int32_t column = 0; column < stored.width; column++) {
            int32_t x = transposed ? row : column, y = transposed ? column : row;
            map_row(map,
                    from_bottom ? map->height - 1 - y : y)[from_right ? map->width - 1 - x : x] =
                map_row(&stored, row)[column];
        }
    }
    reader_warn(reader,
                "the picture is turned or mirrored as its Exif data says, as viewers show it; if "
                "your program ignores Exif, save the picture without it");
}
