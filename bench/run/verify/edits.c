/* Edits a mask and repairs what was built on it, and holds both to ones that are built afresh. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engines/classic/terrain.h"
#include "engines/engine.h"
#include "run/verify/check.h"

struct workshop {
    struct checker *checker;
    struct scenario after; /* the scenario, with the edits so far painted on its map */
    struct session edited;
    hm_mask *stamp;
};

static bool paint_pixel(struct canvas *map, int32_t x, int32_t y, hm_fill fill)
{
    return canvas_fill(map, (hm_box){x, y, 1, 1}, fill == HM_SOLID);
}

static bool paint_disc(struct canvas *map, const struct edit *edit)
{
    bool changed = false;
    int32_t span = (int32_t)edit->r + 2;
    for (int32_t y = (int32_t)edit->y - span; y <= (int32_t)edit->y + span; y++) {
        for (int32_t x = (int32_t)edit->x - span; x <= (int32_t)edit->x + span; x++) {
            double dx = x + 0.5 - edit->x, dy = y + 0.5 - edit->y;
            if (dx * dx + dy * dy <= (double)edit->r * edit->r)
                changed |= paint_pixel(map, x, y, edit->fill);
        }
    }
    return changed;
}

static bool paint_sprite(struct canvas *map, const struct canvas *sprite, const struct edit *edit)
{
    bool changed = false;
    for (int32_t y = 0; y < sprite->height; y++)
        for (int32_t x = 0; x < sprite->width; x++)
            if (sprite->pixels[y * sprite->width + x])
                changed |= paint_pixel(map, edit->box.x + x, edit->box.y + y, edit->fill);
    return changed;
}

/* Makes the edit on both the mask and the plain map, and sets *changed if a pixel changes. */
static hm_status apply(struct workshop *shop, const struct edit *edit, bool *changed)
{
    hm_mask *mask = library_mask(shop->edited.state);
    struct canvas *map = &shop->after.map;
    switch (edit->shape) {
    case EDIT_PIXEL:
        *changed |= paint_pixel(map, edit->box.x, edit->box.y, edit->fill);
        return hm_mask_fill_pixel(mask, edit->box.x, edit->box.y, edit->fill);
    case EDIT_BOX:
        *changed |= canvas_fill(map, edit->box, edit->fill == HM_SOLID);
        return hm_mask_fill_box(mask, edit->box, edit->fill);
    case EDIT_DISC:
        *changed |= paint_disc(map, edit);
        return hm_mask_fill_disc(mask, edit->x, edit->y, edit->r, edit->fill);
    case EDIT_SPRITE:
        *changed |= paint_sprite(map, &shop->after.sprite, edit);
        return hm_mask_fill_mask(mask, shop->stamp, edit->box.x, edit->box.y, edit->fill);
    }
    return HM_BAD_ARGUMENT;
}

static enum check_result refuses_if_stale(struct workshop *shop)
{
    const struct scenario *scenario = &shop->after;
    if (!scenario->count || !(scenario->kind->uses_index || scenario->kind->result == RESULT_STATE))
        return CHECK_RIGHT;
    hm_batch batch = {.count = 1, .ticks = 1};
    return session_run(shop->checker, &shop->edited, scenario->rows, 0, &batch,
                       &shop->checker->other, HM_STALE);
}

static enum check_result make_edits(struct workshop *shop)
{
    const struct scenario *scenario = &shop->after;
    bool stale = false;
    for (size_t k = 0; k < scenario->edit_count; k++) {
        hm_status status = apply(shop, &scenario->edits[k], &stale);
        enum check_result outcome = status == HM_OK && stale ? refuses_if_stale(shop) : CHECK_RIGHT;
        if (outcome != CHECK_RIGHT)
            return outcome;
        if (status == HM_OK && (scenario->edits[k].repair || k + 1 == scenario->edit_count)) {
            status = library_repair(shop->edited.state);
            stale = false;
        }
        if (status == HM_BLOCKED) /* an edit has buried a target */
            return CHECK_UNSUPPORTED;
        if (status != HM_OK)
            return wrong(shop->checker, shop->edited.path, NO_ROW, "edit %zu failed: %s", k + 1,
                         hm_status_text(status));
    }
    return CHECK_RIGHT;
}

static enum check_result compare_pixels(struct workshop *shop)
{
    const hm_mask *mask = library_mask(shop->edited.state);
    struct terrain map = terrain_of(canvas_picture(&shop->after.map), shop->after.job.outside);
    for (int32_t y = -1; y <= map.height; y++)
        for (int32_t x = -1; x <= map.width; x++)
            if ((hm_mask_pixel(mask, x, y) == HM_SOLID) != terrain_pixel(&map, x, y))
                return wrong(shop->checker, shop->edited.path, NO_ROW, "the pixel %d,%d is wrong",
                             x, y);
    struct pixel_box solid = map.solid;
    hm_box bounds = hm_mask_bounds(mask), tight = {0};
    if (!pixel_box_is_empty(solid))
        tight = (hm_box){solid.left, solid.top, solid.right - solid.left + 1,
                         solid.bottom - solid.top + 1};
    if (memcmp(&bounds, &tight, sizeof bounds) != 0)
        return wrong(shop->checker, shop->edited.path, NO_ROW, "the mask's bounds are wrong");
    return CHECK_RIGHT;
}

static enum check_result compare_answers(struct workshop *shop)
{
    struct checker *checker = shop->checker;
    const struct scenario *scenario = &shop->after;
    bool agents = scenario->kind->result == RESULT_STATE;
    struct session fresh;
    enum check_result outcome = session_open(checker, &fresh, checker->paths, NULL);
    if (outcome == CHECK_RIGHT)
        outcome = agents ? walk_agents(checker, &fresh, &checker->first)
                         : session_answer(checker, &fresh, scenario->rows, scenario->count, false,
                                          &checker->first);
    session_close(&fresh);
    if (outcome != CHECK_RIGHT)
        return outcome;
    return (agents ? compare_agents : compare_queries)(checker, &shop->edited);
}

static enum check_result work(struct workshop *shop)
{
    struct checker *checker = shop->checker;
    const struct canvas *sprite = &shop->after.sprite;
    if (hm_mask_from_bytes(sprite->pixels, sprite->width, sprite->height, sprite->width, HM_SOLID,
                           &shop->stamp) != HM_OK)
        return CHECK_NO_MEMORY;
    /* Every second path has an index. */
    size_t path = 2 * random_below(&checker->random, (uint32_t)checker->path_count / 2) + 1;
    enum check_result outcome = session_open(checker, &shop->edited, &checker->paths[path], NULL);
    if (outcome == CHECK_RIGHT)
        outcome = make_edits(shop);
    if (outcome == CHECK_RIGHT)
        outcome = compare_pixels(shop);
    if (outcome == CHECK_RIGHT)
        outcome = compare_answers(shop);
    return outcome;
}

enum check_result check_edits(struct checker *checker)
{
    const struct scenario *scenario = checker->scenario;
    struct workshop shop = {.checker = checker};
    enum check_result outcome = CHECK_NO_MEMORY;
    if (scenario_copy(&shop.after, scenario)) {
        checker->scenario = &shop.after;
        outcome = work(&shop);
        checker->scenario = scenario;
    }
    session_close(&shop.edited);
    hm_mask_destroy(shop.stamp);
    scenario_free(&shop.after);
    checker->fault.after_edits = outcome == CHECK_WRONG;
    return outcome == CHECK_UNSUPPORTED ? CHECK_RIGHT : outcome;
}
