#include "engines/upkeep.h"

#include "model/picture.h"

bool upkeep_build(struct trial *trial, struct error *error)
{
    return session_rebuild(&trial->session, error);
}

bool upkeep_prepare(struct trial *trial, struct error *error)
{
    session_release(&trial->session);
    return session_prepare(&trial->session, error);
}

static hm_edit next_crater(struct trial *trial)
{
    const struct batch *rows = &trial->rows->rows;
    const struct bench_case *work = &trial->result.work;
    size_t row = trial->next % rows->count;
    trial->next = row + 1;
    float at[2];
    for (size_t c = 0; c < COUNT_OF(at); c++)
        at[c] = rows->kind->input_count
                    ? rows->input[c][row]
                    : (float)((batch_answer(rows, c, row) + 0.5) * trial->session.job.cell);
    double r = length_pixels(work->radius[1], trial->result.metres_per_pixel);
    return (hm_edit){HM_EDIT_DISC, HM_FREE, .x = at[0], at[1], (float)r};
}

static bool restore_walls(struct session *session, hm_box box, struct error *error)
{
    hm_picture map = session->job.map;
    hm_edit walls = {HM_EDIT_PICTURE, HM_SOLID, box, .stride = map.width,
                     .pixels = &map.pixels[box.y * map.width + box.x]};
    return session_edit(session, &walls, error) && session_repair(session, error);
}

bool upkeep_repair(struct trial *trial, struct error *error)
{
    struct session *session = &trial->session;
    hm_edit crater = next_crater(trial);
    hm_box box = edit_extent(&crater, session->job.map);
    return !box.width || !box.height ||
           (session_edit(session, &crater, error) && session_repair(session, error) &&
            restore_walls(session, box, error));
}

bool upkeep_edit(struct trial *trial, struct error *error)
{
    struct session *session = &trial->session;
    hm_edit crater = next_crater(trial);
    hm_box box = edit_extent(&crater, session->job.map);
    if (!box.width || !box.height)
        return true;
    const hm_edit pixel = {HM_EDIT_BOX, HM_FREE, .box = {box.x, box.y, 1, 1}};
    const hm_edit strip = {HM_EDIT_BOX, HM_FREE,
                           .box = {box.x, box.y, box.width, (box.height + 1) / 2}};
    return session_edit(session, &pixel, error) && session_edit(session, &strip, error) &&
           session_edit(session, &crater, error) && restore_walls(session, box, error);
}
