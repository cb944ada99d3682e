/* Edits a map and repairs what was built on it, and holds both to ones that are built afresh. */
#include <string.h>

#include "engines/checker/check.h"
#include "engines/library.h"
#include "engines/terrain.h"
#include "model/picture.h"

struct editing {
    struct checker *checker;
    struct scenario after; /* the scenario, with the edits so far painted on its map */
    struct session edited;
    bool is_library; /* which promises more than a plug-in does */
};

static enum check_result refuses_if_stale(struct editing *editing)
{
    const struct scenario *scenario = &editing->after;
    if (!editing->is_library || !scenario->count || scenario->job.agents ||
        !(scenario->kind->needs & NEEDS_INDEX || scenario->kind->library_part))
        return CHECK_RIGHT;
    hm_batch batch = {.count = 1, .ticks = 1};
    return check_call(editing->checker, &editing->edited, scenario->rows, 0, &batch,
                      &editing->checker->other, HM_STALE);
}

/* A repair leaves the paths to targets for a rebuild. An engine that has none declines that. */
static bool rebuild_paths(struct session *session, struct error *error)
{
    return !session->kind->library_part || session_rebuild(session, error) ||
           session_was_declined(session);
}

static enum check_result make_edits(struct editing *editing)
{
    struct scenario *scenario = &editing->after;
    struct session *session = &editing->edited;
    struct error error;
    bool stale = false;
    for (size_t k = 0; k < scenario->edit_count; k++) {
        hm_edit edit = scenario_edit(scenario, k);
        stale |= picture_edit(canvas_picture(&scenario->map), scenario->map.pixels, &edit);
        bool done = session_edit(session, &edit, &error);
        enum check_result outcome = done && stale ? refuses_if_stale(editing) : CHECK_RIGHT;
        if (outcome != CHECK_RIGHT)
            return outcome;
        if (done && (scenario->edits[k].repair || k + 1 == scenario->edit_count)) {
            done = session_repair(session, &error) && rebuild_paths(session, &error);
            stale = false;
        }
        if (session->status == HM_BLOCKED) /* an edit has buried a target */
            return CHECK_UNSUPPORTED;
        if (!done)
            return wrong(editing->checker, session, NO_ROW, "edit %zu failed: %s", k + 1,
                         hm_status_text(session->status));
    }
    return CHECK_RIGHT;
}

static enum check_result compare_pixels(struct editing *editing)
{
    const hm_mask *mask = ((const struct library *)editing->edited.state)->mask;
    struct terrain map =
        terrain_of(canvas_picture(&editing->after.map), editing->after.job.outside);
    for (int32_t y = -1; y <= map.height; y++)
        for (int32_t x = -1; x <= map.width; x++)
            if ((hm_mask_pixel(mask, x, y) == HM_SOLID) != terrain_pixel(&map, x, y))
                return wrong(editing->checker, &editing->edited, NO_ROW, "the pixel %d,%d is wrong",
                             x, y);
    struct pixel_box solid = map.solid;
    hm_box bounds = hm_mask_bounds(mask), tight = {0};
    if (!pixel_box_is_empty(solid))
        tight = (hm_box){solid.left, solid.top, solid.right - solid.left + 1,
                         solid.bottom - solid.top + 1};
    if (memcmp(&bounds, &tight, sizeof bounds) != 0)
        return wrong(editing->checker, &editing->edited, NO_ROW, "the mask's bounds are wrong");
    return CHECK_RIGHT;
}

static enum check_result compare_answers(struct editing *editing)
{
    struct checker *checker = editing->checker;
    struct session fresh;
    enum check_result outcome = check_open(checker, &fresh, checker->paths, NULL);
    if (outcome == CHECK_RIGHT)
        outcome = check_answer_all(checker, &fresh, false, &checker->first);
    session_close(&fresh);
    return outcome == CHECK_RIGHT ? check_same_answers(checker, &editing->edited) : outcome;
}

enum check_result check_edits(struct checker *checker)
{
    const struct scenario *scenario = checker->scenario;
    struct editing editing = {checker, scenario_copy(scenario),
                              .is_library = checker->paths[0].engine == &library_engine};
    /* Of the library's paths, every second one has an index. */
    size_t indexed = 2 * random_below(&checker->random, (uint32_t)checker->path_count / 2) + 1;
    struct session path = checker->paths[editing.is_library ? indexed : 0];
    path.job.editable = 1;
    checker->scenario = &editing.after;
    enum check_result outcome = check_open(checker, &editing.edited, &path, NULL);
    if (outcome == CHECK_RIGHT)
        outcome = make_edits(&editing);
    if (outcome == CHECK_RIGHT && editing.is_library)
        outcome = compare_pixels(&editing);
    if (outcome == CHECK_RIGHT)
        outcome = compare_answers(&editing);
    checker->scenario = scenario;
    session_close(&editing.edited);
    scenario_free(&editing.after);
    checker->fault.after_edits = outcome == CHECK_WRONG;
    return outcome == CHECK_UNSUPPORTED ? CHECK_RIGHT : outcome;
}
