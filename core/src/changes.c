/* A ring buffer of the boxes of a mask's latest edits, from which indexes and grids repair
 * themselves. */
#include "mask.h"

/* Edits that stay within a box of this side share an entry, so that drawing pixel by pixel does
 * not push the others out of the ring. */
#define SHARED_SIDE 48

static struct change *logged_change(const hm_mask *mask, uint64_t number)
{
    return &mask->changes[number % mask->change_capacity];
}

void hm_changes_add(hm_mask *mask, hm_box box)
{
    if (mask->change_count > 0) {
        hm_box shared = box_union(logged_change(mask, mask->change_count - 1)->box, box);
        if (shared.width <= SHARED_SIDE && shared.height <= SHARED_SIDE) {
            box = shared;
            mask->change_count--;
        }
    }
    *logged_change(mask, mask->change_count++) = (struct change){box, ++mask->generation};
}

void hm_changes_replay(const hm_mask *mask, uint64_t *generation, int32_t halo,
                       void (*repair)(void *object, hm_box changed), void *object)
{
    uint64_t first = mask->change_count;
    int64_t budget = (int64_t)mask->width * mask->height;
    for (; first > 0 && logged_change(mask, first - 1)->generation > *generation; first--) {
        hm_box work = box_grow(logged_change(mask, first - 1)->box, halo, halo);
        work = box_clip(work, mask->width, mask->height);
        budget -= (int64_t)work.width * work.height;
        if (budget < 0 || mask->change_count - first == mask->change_capacity) {
            repair(object, mask_area(mask));
            first = mask->change_count;
            break;
        }
    }
    for (; first < mask->change_count; first++)
        repair(object, logged_change(mask, first)->box);
    *generation = mask->generation;
}
