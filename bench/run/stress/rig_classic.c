/* The classic loops, which borrow the level's bytes and so see its craters with no repair. */
#include "run/stress/rig.h"

static hm_status prepare(struct rig *rig, enum stage stage, struct solver *solver)
{
    if (!scene_has(rig->level->scene, stage))
        return HM_OK;
    solver->engine = &classic_engine;
    hm_status status = classic_engine.prepare(&solver->job, &solver->state);
    solver->prepared = status == HM_OK;
    return status;
}

static hm_status open_rig(struct rig *rig)
{
    rig->step.job.map = rig->level->cells.picture;
    rig->step.job.cell = 1;
    hm_status status = prepare(rig, STAGE_STEP, &rig->step);
    if (status == HM_OK)
        status = prepare(rig, STAGE_WALLS, &rig->walls);
    if (status == HM_OK)
        status = prepare(rig, STAGE_DISTANCE, &rig->distance);
    return status == HM_OK ? prepare(rig, STAGE_CONTACTS, &rig->contacts) : status;
}

static void close_rig(struct rig *rig)
{
    solver_release(&rig->step);
    solver_release(&rig->walls);
    solver_release(&rig->distance);
    solver_release(&rig->contacts);
}

static hm_status dig(struct rig *rig)
{
    level_dig(rig->level);
    return HM_OK;
}

static hm_status aim(struct rig *rig)
{
    return engine_rebuild_aid(&classic_engine, &rig->step.job, &rig->step.state);
}

static hm_status restart(struct rig *rig)
{
    (void)rig;
    return HM_OK;
}

/* Each loop counts the bytes that it borrows, and here they all borrow the same. */
static size_t memory(const struct rig *rig)
{
    const struct level *level = rig->level;
    bool reads_pixels = rig->walls.prepared || rig->distance.prepared || level->craters;
    bool counted_as_cells = rig->step.prepared && !level->cells.owned;
    size_t pixels = (size_t)level->map.width * (size_t)level->map.height;
    return solver_memory(&rig->step) + solver_memory(&rig->contacts) +
           (reads_pixels && !counted_as_cells ? pixels : 0);
}

const struct rig_methods classic_rig = {open_rig, close_rig, dig, aim, restart, memory};
