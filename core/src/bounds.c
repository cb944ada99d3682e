/* Keeps the bounding box of a mask's solid pixels. Each side is found by a search down the
 * quadtree, which passes over empty space however much there is. */
#include "mask.h"

enum bounds_side { SIDE_LEFT, SIDE_RIGHT, SIDE_TOP, SIDE_BOTTOM };

struct side_search {
    const hm_mask *mask;
    enum bounds_side side;
    /* Between the side and the outermost solid pixel found so far. In the end, it is all free. */
    hm_box margin;
};

/* Cuts the margin back to the solid pixels of `part`, which lies within it and within one tile. */
static void cut_margin(struct side_search *search, hm_box part)
{
    const uint32_t *words = mask_strip(search->mask, part.x / TILE);
    const uint32_t own = strip_columns(part.x / TILE, part.x, box_right(part));
    uint32_t columns = 0;
    for (int32_t y = part.y; y < box_bottom(part); y++)
        columns |= words[y] & own;
    if (!columns)
        return;
    const hm_box old = search->margin;
    int32_t left = old.x, top = old.y, right = box_right(old), bottom = box_bottom(old);
    if (search->side == SIDE_LEFT)
        right = (part.x & -TILE) + zeros_below(columns);
    else if (search->side == SIDE_RIGHT)
        left = (part.x & -TILE) + TILE - zeros_above(columns);
    else if (search->side == SIDE_TOP)
        for (bottom = part.y; !(words[bottom] & own);)
            bottom++;
    else
        for (top = box_bottom(part); !(words[top - 1] & own);)
            top--;
    search->margin = box_between(left, top, right, bottom);
}

/* The part of the margin that lies in a node of the quadtree, which starts at the border's corner.
 */
static hm_box margin_in_node(hm_box margin, int level, int32_t x, int32_t y)
{
    const int32_t size = TILE << level, left = x * size - TILE, top = y * size - TILE;
    return box_common(margin, (hm_box){left, top, size, size});
}

/* Searches the children of a node at `level` + 1, the outermost first. */
static void search_side(struct side_search *search, int level, int32_t parent_x, int32_t parent_y)
{
    static const uint8_t order[4][4] = {{0, 2, 1, 3}, {1, 3, 0, 2}, {0, 1, 2, 3}, {2, 3, 0, 1}};
    const struct level *nodes = &search->mask->levels[level];
    for (int i = 0; i < 4; i++) {
        const int child = order[search->side][i];
        const int32_t x = 2 * parent_x + child % 2, y = 2 * parent_y + child / 2;
        if (x >= nodes->width || y >= nodes->height ||
            !(nodes->contents[y * nodes->width + x] & HAS_SOLID))
            continue;
        const hm_box part = margin_in_node(search->margin, level, x, y);
        if (box_is_empty(part))
            continue;
        if (level > 0)
            search_side(search, level - 1, x, y);
        else
            cut_margin(search, part);
    }
}

static hm_box free_margin(const hm_mask *mask, hm_box box, enum bounds_side side)
{
    struct side_search search = {mask, side, box};
    search_side(&search, mask->level_count - 1, 0, 0);
    return search.margin;
}

/* The tight box around the solid pixels in `box`. Only those of its sides that `cleared` reaches
 * are looked at, and the others must be tight already. */
static hm_box tighten(const hm_mask *mask, hm_box box, hm_box cleared)
{
    cleared = box_common(cleared, box);
    if (box_is_empty(cleared))
        return box;
    int32_t left = box.x, top = box.y, right = box_right(box), bottom = box_bottom(box);
    if (cleared.y == top)
        top = box_bottom(free_margin(mask, box, SIDE_TOP));
    if (box_bottom(cleared) == bottom)
        bottom = free_margin(mask, box_between(left, top, right, bottom), SIDE_BOTTOM).y;
    if (cleared.x == left)
        left = box_right(free_margin(mask, box_between(left, top, right, bottom), SIDE_LEFT));
    if (box_right(cleared) == right)
        right = free_margin(mask, box_between(left, top, right, bottom), SIDE_RIGHT).x;
    box = box_between(left, top, right, bottom);
    return box_is_empty(box) ? (hm_box){0} : box;
}

static int64_t area_of(hm_box box)
{
    return (int64_t)box.width * box.height;
}

/* Of the two parts and the new box, joins the two that leave the least area covered. */
static void grow_parts(hm_box parts[2], hm_box filled)
{
    const hm_box boxes[3] = {parts[0], parts[1], filled};
    int64_t least = INT64_MAX;
    for (int alone = 0; alone < 3; alone++) {
        const hm_box joined = box_union(boxes[(alone + 1) % 3], boxes[(alone + 2) % 3]);
        const int64_t area = area_of(joined) + area_of(boxes[alone]);
        if (area < least) {
            least = area;
            parts[0] = joined;
            parts[1] = boxes[alone];
        }
    }
}

void hm_bounds_repair(hm_mask *mask, hm_box changed, hm_fill fill)
{
    hm_box *parts = mask->bounds_parts;
    if (fill == HM_SOLID) {
        grow_parts(parts, changed);
    } else {
        parts[0] = tighten(mask, parts[0], changed);
        parts[1] = tighten(mask, parts[1], changed);
    }
    mask->bounds = box_union(parts[0], parts[1]);
}
