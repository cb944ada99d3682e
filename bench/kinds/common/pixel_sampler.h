/* Draws pixels of one sort from a picture, each as likely as any other. */
#pragma once

#include "engines/picture.h"
#include "support/error.h"
#include "support/random.h"

enum pixel_sort { PIXEL_ANY, PIXEL_FREE, PIXEL_BESIDE_WALL };

struct pixel_sampler {
    hm_picture picture;
    enum pixel_sort sort;
    uint32_t count;
    uint32_t *list; /* only where they are too rare to find by trial */
};

/* `count` may come out as 0, and then there is nothing to draw. */
bool pixel_sampler_create(struct pixel_sampler *sampler, hm_picture picture, enum pixel_sort sort,
                          struct error *error);
void pixel_sampler_free(struct pixel_sampler *sampler);

void pixel_sampler_draw(const struct pixel_sampler *sampler, struct random *random, int32_t *x,
                        int32_t *y);
