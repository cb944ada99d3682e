/* Contacts from one of Chipmunk's spatial indexes, which is kept from frame to frame as a game
 * keeps it. The build chooses the index with CHIPMUNK_INDEX. */
#include "peer.h"
#include <chipmunk/chipmunk.h>

static const enum { SPATIAL_HASH, BOX_TREE, SWEEP } index_type = CHIPMUNK_INDEX;

/* Tuned on moving circles of one size that cover a tenth of the plane. */
#define CELL_DIAMETERS 4.0
#define FRAMES_AHEAD 12

struct circle {
    float x, y, r;
    float dx, dy; /* its last move */
};

struct crowd {
    cpSpatialIndex *index;
    struct circle *circles;
    size_t count;
    double cell;
    hm_batch *batch;
};

static cpBB circle_box(void *object)
{
    const struct circle *circle = object;
    return cpBBNewForCircle(cpv(circle->x, circle->y), circle->r);
}

/* The tree pads each box by a tenth of this, and leaves it alone until the circle gets out. */
static cpVect circle_velocity(void *object)
{
    const struct circle *circle = object;
    return cpvmult(cpv(circle->dx, circle->dy), 10 * FRAMES_AHEAD);
}

static cpCollisionID test_pair(void *first, void *second, cpCollisionID id, void *data)
{
    const struct circle *a = first, *b = second;
    double dx = (double)a->x - b->x, dy = (double)a->y - b->y, radii = (double)a->r + b->r;
    if (dx * dx + dy * dy >= radii * radii || a->r < 0 || b->r < 0)
        return id;
    const struct crowd *crowd = data;
    hm_batch *batch = crowd->batch;
    if (batch->found < batch->capacity) {
        uint32_t *i = batch->answer[0], *j = batch->answer[1];
        i[batch->found] = (uint32_t)((a < b ? a : b) - crowd->circles);
        j[batch->found] = (uint32_t)((a < b ? b : a) - crowd->circles);
    }
    batch->found++;
    return id;
}

/* Returns the largest radius. An invalid row becomes a speck that test_pair never reports. */
static float move_circles(struct crowd *crowd, hm_status *status)
{
    const float *const *in = crowd->batch->input;
    float largest = 0;
    for (size_t i = 0; i < crowd->count; i++) {
        struct circle *circle = &crowd->circles[i];
        float x = in[0][i], y = in[1][i], r = in[2][i];
        if (is_in_range(x) && is_in_range(y) && is_in_range(r) && r >= 0) {
            /* A jump, unlike a step, says nothing of the next frame. */
            bool step = fabsf(x - circle->x) + fabsf(y - circle->y) < 2 * r;
            *circle = (struct circle){x, y, r, step ? x - circle->x : 0, step ? y - circle->y : 0};
            largest = r > largest ? r : largest;
        } else {
            *circle = (struct circle){.r = -0x1p-100f};
            *status = HM_INVALID_ROWS;
        }
    }
    return largest;
}

static void build_index(struct crowd *crowd)
{
    if (index_type == SPATIAL_HASH) {
        crowd->index = cpSpaceHashNew(crowd->cell, (int)crowd->count + 1, circle_box, NULL);
    } else if (index_type == BOX_TREE) {
        crowd->index = cpBBTreeNew(circle_box, NULL);
        cpBBTreeSetVelocityFunc(crowd->index, circle_velocity);
    } else {
        crowd->index = cpSweep1DNew(circle_box, NULL);
    }
    for (size_t i = 0; i < crowd->count; i++)
        cpSpatialIndexInsert(crowd->index, &crowd->circles[i], i);
}

static void drop_index(struct crowd *crowd)
{
    cpSpatialIndexFree(crowd->index);
    crowd->index = NULL;
}

static hm_status run(void *state, hm_batch *batch)
{
    struct crowd *crowd = state;
    if (batch->count != crowd->count) {
        drop_index(crowd);
        free(crowd->circles);
        crowd->circles = calloc(batch->count + 1, sizeof *crowd->circles);
        crowd->count = crowd->circles ? batch->count : 0;
        if (!crowd->circles)
            return HM_NO_MEMORY;
    }
    crowd->batch = batch;
    hm_status status = HM_OK;
    double cell = fmax(CELL_DIAMETERS * 2 * move_circles(crowd, &status), 1);
    if (!crowd->index || cell > 2 * crowd->cell || cell < crowd->cell / 2) {
        drop_index(crowd);
        crowd->cell = cell;
        build_index(crowd);
    }
    batch->found = 0;
    cpSpatialIndexReindexQuery(crowd->index, test_pair, crowd);
    return batch->found > batch->capacity ? HM_BUFFER_TOO_SMALL : status;
}

static hm_status prepare(const hm_job *job, void **state)
{
    if (strcmp(job->kind, "contacts") != 0)
        return HM_UNSUPPORTED;
    *state = calloc(1, sizeof(struct crowd));
    return *state ? HM_OK : HM_NO_MEMORY;
}

static void release(void *state)
{
    struct crowd *crowd = state;
    drop_index(crowd);
    free(crowd->circles);
    free(crowd);
}

static hm_plugin peer = {.prepare = prepare, .run = run, .release = release};
