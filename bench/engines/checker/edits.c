/* Edits a map and repairs what was built on it, and holds both to ones that are built afresh. */
#include <string.h>

#include "engines/checker/check.h"
#include "engines/library.h"
#include "engines/terrain.h"
#include "model/picture.h"

static bool refuses_if_stale(struct checker *checker, const struct session *edited)
{
    const struct scenario *scenario = checker->scenario;
    if (edited->engine != &library_engine || !scenario->count || scenario->job.agents ||
        !(scenario->kind->needs & NEEDS_INDEX || scenario->kind->library_part))
        return true;
    hm_batch batch = {.count = 1, .ticks = 1};
    return check_call(checker, edited, scenario->rows, 0, &batch, &checker->other, HM_STALE);
}

/* A repair leaves the paths to targets for a rebuild. An engine that has none declines that. */
static bool rebuild_paths(struct session *session, struct error *error)
{
    return !session->kind->library_part || session_rebuild(session, error) ||
           session_was_declined(session);
}

/* Paints each edit on the scenario's map too. */
static bool make_edits(struct checker *checker, struct scenario *scenario, struct session *session)
{
    struct error error;
    bool stale = false;
    for (size_t k = 0; k < scenario->edit_count; k++) {
        hm_edit edit = scenario->edits[k].edit;
        if (edit.shape == HM_EDIT_PICTURE) {
            edit.stride = edit.box.width = scenario->sprite.width;
            edit.box.height = scenario->sprite.height;
            edit.pixels = scenario->sprite.pixels;
        }
        stale |= picture_edit(canvas_picture(&scenario->map), scenario->map.pixels, &edit);
        bool done = session_edit(session, &edit, &error);
        if (done && stale && !refuses_if_stale(checker, session))
            return false;
        if (done && (scenario->edits[k].repair || k + 1 == scenario->edit_count)) {
            done = session_repair(session, &error) && rebuild_paths(session, &error);
            stale = false;
        }
        if (session->status == HM_BLOCKED) /* an edit has buried a target */
            return check_stop(checker, CHECK_UNSUPPORTED);
        if (!done)
            return wrong(checker, session, NO_ROW, "edit %zu failed: %s", k + 1,
                         hm_status_text(session->status));
    }
    return true;
}

static bool compare_pixels(struct checker *checker, const struct session *edited)
{
    const hm_mask *mask = ((const struct library *)edited->state)->mask;
    struct terrain map = terrain_of(edited->job.map, edited->job.outside);
    for (int32_t y = -1; y <= map.height; y++)
        for (int32_t x = -1; x <= map.width; x++)
            if ((hm_mask_pixel(mask, x, y) == HM_SOLID) != terrain_pixel(&map, x, y))
                return wrong(checker, edited, NO_ROW, "the pixel %d,%d is wrong", x, y);
    struct pixel_box solid = map.solid;
    hm_box bounds = hm_mask_bounds(mask), tight = {0};
    if (!pixel_box_is_empty(solid))
        tight = (hm_box){solid.left, solid.top, solid.right - solid.left + 1,
                         solid.bottom - solid.top + 1};
    return !memcmp(&bounds, &tight, sizeof bounds) ||
           wrong(checker, edited, NO_ROW, "the mask's bounds are wrong");
}

void check_edits(struct checker *checker)
{
    const struct scenario *scenario = checker->scenario;
    SCOPED(scenario_free) struct scenario after = scenario_copy(scenario);
    bool is_library = checker->paths[0].engine == &library_engine;
    /* Of the library's paths, every second one has an index. */
    size_t indexed = 2 * random_below(&checker->random, (uint32_t)checker->path_count / 2) + 1;
    struct session path = checker->paths[is_library ? indexed : 0];
    SCOPED(session_close) struct session edited, fresh = {0};
    path.job.editable = 1;
    checker->scenario = &after;
    if (check_open(checker, &edited, &path, NULL) && make_edits(checker, &after, &edited) &&
        (!is_library || compare_pixels(checker, &edited)) &&
        check_open(checker, &fresh, checker->paths, NULL) &&
        check_answer_all(checker, &fresh, false, &checker->first))
        check_same_answers(checker, &edited);
    checker->scenario = scenario;
    checker->fault.after_edits = checker->outcome == CHECK_WRONG;
    if (checker->outcome == CHECK_UNSUPPORTED)
        checker->outcome = CHECK_RIGHT;
}
