#include "run/measure/crater.h"

#include <math.h>

static int32_t clamp(float value, int32_t low, int32_t high)
{
    return (int32_t)fminf(fmaxf(value, (float)low), (float)high);
}

/* Makes the map's solid pixels solid again in the box around the disc. */
static hm_status mend(hm_mask *mask, hm_picture map, float x, float y, float r)
{
    int32_t left = clamp(x - r - 1, 0, map.width - 1), top = clamp(y - r - 1, 0, map.height - 1);
    int32_t right = clamp(x + r + 2, left + 1, map.width);
    int32_t bottom = clamp(y + r + 2, top + 1, map.height);
    hm_mask *walls;
    hm_status status = hm_mask_from_bytes(&map.pixels[top * map.width + left], right - left,
                                          bottom - top, map.width, HM_FREE, &walls);
    if (status == HM_OK)
        status = hm_mask_fill_mask(mask, walls, left, top, HM_SOLID);
    hm_mask_destroy(walls);
    return status;
}

bool crater_dig_and_mend(const struct solver *solver, float x, float y, struct error *error)
{
    hm_mask *mask = library_mask(solver->state);
    float r = (float)length_pixels(solver->work.radius[1], solver->map->frame.resolution);
    hm_status status = hm_mask_fill_disc(mask, x, y, r, HM_FREE);
    if (status == HM_OK)
        status = library_repair(solver->state);
    if (status == HM_OK)
        status = mend(mask, solver->job.map, x, y, r);
    if (status == HM_OK)
        status = library_repair(solver->state);
    return status == HM_OK || fail(error, "cannot dig a crater: %s", hm_status_text(status));
}
