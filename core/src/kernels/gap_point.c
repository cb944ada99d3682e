/* Finds the nearest point once the gap is known, by a second search that breaks ties. */
#include "gap_scan.h"

/* Ties in float are broken by the unrounded sum of the two squares, then by ny, then by nx. */
void KERNEL(consider_pixel)(struct gap_search *search, int32_t x, int32_t y)
{
    float dx = distance_to_one(search->across, x, x), dy = distance_to_one(search->down, y, y);
    if (dx * dx + dy * dy != search->squared)
        return;
    double longer = dx > dy ? dx : dy, shorter = dx > dy ? dy : dx;
    double exact = longer * longer + shorter * shorter;
    double rest = shorter * shorter - (exact - longer * longer);
    float nx = into_pixel(search->x, x), ny = into_pixel(search->y, y);
    bool better = exact != search->exact       ? exact < search->exact
                  : rest != search->exact_rest ? rest < search->exact_rest
                  : ny != search->ny           ? ny < search->ny
                                               : nx < search->nx;
    if (better) {
        search->exact = exact;
        search->exact_rest = rest;
        search->nx = nx;
        search->ny = ny;
    }
}

struct nearest KERNEL(locate_nearest)(const hm_mask *mask, const hm_index *index, float x, float y,
                                      float squared, uint32_t seek)
{
    struct gap_search search = search_at(mask, x, y, seek);
    search.squared = squared;
    search.locating = true;
    search.exact = INFINITY;
    search.nx = x;
    search.ny = y;
    if (index && index->flanks && squared > INDEX_FAR && mask_holds(mask, x, y))
        KERNEL(locate_by_flanks)(index, &search);
    else if (squared < (ROW_SCAN_RADIUS - 2) * (ROW_SCAN_RADIUS - 2))
        scan_near(&search, (int32_t)sqrtf(squared) + 3, true);
    else
        KERNEL(scan_far)(&search);
    return (struct nearest){squared, search.nx, search.ny};
}
