#include "workload/spots.h"

#include <stdlib.h>

static bool is_spot(const struct spots *spots, int32_t x, int32_t y)
{
    int32_t width = spots->picture.width, height = spots->picture.height;
    const uint8_t *pixel = &spots->picture.pixels[y * width + x];
    if (spots->sort != SPOT_BESIDE_WALL)
        return spots->sort == SPOT_ANY || !*pixel;
    return !*pixel && ((x > 0 && pixel[-1]) || (x + 1 < width && pixel[1]) ||
                       (y > 0 && pixel[-width]) || (y + 1 < height && pixel[width]));
}

/* Counts the spots, and lists them if there is a list. */
static uint32_t scan(const struct spots spots)
{
    uint32_t count = 0;
    for (int32_t y = 0; y < spots.picture.height; y++) {
        for (int32_t x = 0; x < spots.picture.width; x++) {
            bool found = is_spot(&spots, x, y);
            if (spots.list && found)
                spots.list[count] = (uint32_t)(y * spots.picture.width + x);
            count += found;
        }
    }
    return count;
}

bool spots_find(struct spots *spots, hm_picture picture, enum spot_sort sort, struct error *error)
{
    *spots = (struct spots){.picture = picture, .sort = sort};
    spots->count = scan(*spots);
    if (!spots->count || spots->count >= (uint32_t)(picture.width * picture.height) / 16)
        return true;
    spots->list = malloc(spots->count * sizeof *spots->list);
    if (!spots->list)
        return fail_memory(error);
    scan(*spots);
    return true;
}

void spots_free(struct spots *spots)
{
    free(spots->list);
}

void spots_draw(const struct spots *spots, struct random *random, int32_t *x, int32_t *y)
{
    uint32_t width = (uint32_t)spots->picture.width, height = (uint32_t)spots->picture.height;
    do {
        uint32_t at = spots->list ? spots->list[random_below(random, spots->count)]
                                  : random_below(random, width * height);
        *x = (int32_t)(at % width);
        *y = (int32_t)(at / width);
    } while (!is_spot(spots, *x, *y));
}
