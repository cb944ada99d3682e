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

void KERNEL(locate_nearest)(const hm_mask *mask, const hm_index *index, struct gaps *gaps,
                            int32_t row, uint32_t seek)
{
    struct gap_search search = search_from(mask, gaps, row, seek);
    search.squared = gaps->squared[row];
    search.locating = true;
    search.exact = INFINITY;
    search.nx = search.x;
    search.ny = search.y;
    if (index && index->flanks && search.squared > INDEX_FAR &&
        mask_holds(mask, search.x, search.y))
        KERNEL(locate_by_flanks)(index, &search);
    else if (search.squared < (ROW_SCAN_RADIUS - 2) * (ROW_SCAN_RADIUS - 2))
        scan_near(&search, (int32_t)sqrtf(search.squared) + 3, true);
    else
        KERNEL(scan_far)(&search);
    gaps->nx[row] = search.nx;
    gaps->ny[row] = search.ny;
}
