/* Draws pixels of one sort from a picture, each as likely as any other. */
#ifndef WORKLOAD_SPOTS_H
#define WORKLOAD_SPOTS_H

#include "hitmask_plugin.h"
#include "support/error.h"
#include "support/random.h"

enum spot_sort { SPOT_ANY, SPOT_FREE, SPOT_BESIDE_WALL };

struct spots {
    hm_picture picture;
    enum spot_sort sort;
    uint32_t count;
    uint32_t *list; /* only where they are too rare to find by trial */
};

/* `count` may come out as 0, and then there is nothing to draw. */
bool spots_find(struct spots *spots, hm_picture picture, enum spot_sort sort, struct error *error);
void spots_free(struct spots *spots);

void spots_draw(const struct spots *spots, struct random *random, int32_t *x, int32_t *y);

/* Whether (x, y) is inside the picture and free. */
static inline bool picture_is_free(hm_picture picture, int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < picture.width && y < picture.height &&
           !picture.pixels[y * picture.width + x];
}

#endif
