/* A program outside the project, in what C and C++ have in common. */
#include <hitmask.h>
#ifndef ONE_FILE
#include <hitmask_plugin.h>
#endif
#include <stdio.h>

int main(void)
{
    const uint8_t pixels[] = {0, 0, 0, 0, 1};
    const float x = 0.5f, y = 0.5f;
    float distance = 0;
    hm_plan_options options = HM_PLAN_OPTIONS;
    hm_mask *mask = NULL;
    hm_plan *plan = NULL;
    hm_status status = hm_mask_from_bytes(pixels, 5, 1, 5, HM_FREE, &mask);
    if (status == HM_OK)
        status = hm_plan_create(&options, &plan);
    if (status == HM_OK)
        status = hm_distance(plan, mask, NULL, 1, &x, &y, NULL, &distance);
    printf("%s, on %s\n", hm_status_text(status), hm_backend_name(hm_backend_best()));
    hm_plan_destroy(plan);
    hm_mask_destroy(mask);
    return distance != 3.5f;
}
