/* Draws free pixels, free pixels beside a wall, or any pixels from a picture, each as likely as any
 * other. */
#pragma once

#include "model/case.h"
#include "model/picture.h"
#include "support/random.h"

struct pixel_sampler {
    hm_picture picture;
    enum placement placement;
    uint32_t count;
    uint32_t *list; /* only where they are too rare to find by trial */
};

/* `count` may come out as 0, and then there is nothing to draw. */
bool pixel_sampler_create(struct pixel_sampler *sampler, hm_picture picture,
                          enum placement placement, struct error *error);
void pixel_sampler_free(struct pixel_sampler *sampler);

void pixel_sampler_draw(const struct pixel_sampler *sampler, struct random *random, int32_t *x,
                        int32_t *y);
