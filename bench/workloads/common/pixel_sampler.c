#include "workloads/common/pixel_sampler.h"

#include <stdlib.h>

static bool is_wanted(const struct pixel_sampler *sampler, int32_t x, int32_t y)
{
    int32_t width = sampler->picture.width, height = sampler->picture.height;
    const uint8_t *pixel = &sampler->picture.pixels[y * width + x];
    if (sampler->placement != PLACEMENT_NEAR_WALL)
        return sampler->placement == PLACEMENT_ANYWHERE || !*pixel;
    return !*pixel && ((x > 0 && pixel[-1]) || (x + 1 < width && pixel[1]) ||
                       (y > 0 && pixel[-width]) || (y + 1 < height && pixel[width]));
}

/* Counts the wanted pixels, and lists them if there is a list. */
static uint32_t scan(const struct pixel_sampler sampler)
{
    uint32_t count = 0;
    for (int32_t y = 0; y < sampler.picture.height; y++) {
        for (int32_t x = 0; x < sampler.picture.width; x++) {
            bool found = is_wanted(&sampler, x, y);
            if (sampler.list && found)
                sampler.list[count] = (uint32_t)(y * sampler.picture.width + x);
            count += found;
        }
    }
    return count;
}

bool pixel_sampler_create(struct pixel_sampler *sampler, hm_picture picture,
                          enum placement placement, struct error *error)
{
    *sampler = (struct pixel_sampler){.picture = picture, .placement = placement};
    sampler->count = scan(*sampler);
    if (!sampler->count || sampler->count >= (uint32_t)(picture.width * picture.height) / 16)
        return true;
    sampler->list = malloc(sampler->count * sizeof *sampler->list);
    if (!sampler->list)
        return fail_memory(error);
    scan(*sampler);
    return true;
}

void pixel_sampler_free(struct pixel_sampler *sampler)
{
    free(sampler->list);
}

void pixel_sampler_draw(const struct pixel_sampler *sampler, struct random *random, int32_t *x,
                        int32_t *y)
{
    uint32_t width = (uint32_t)sampler->picture.width, height = (uint32_t)sampler->picture.height;
    do {
        uint32_t at = sampler->list ? sampler->list[random_below(random, sampler->count)]
                                    : random_below(random, width * height);
        *x = (int32_t)(at % width);
        *y = (int32_t)(at / width);
    } while (!is_wanted(sampler, *x, *y));
}
