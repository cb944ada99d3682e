#include "engines/plain.h"

#include <stdlib.h>

#include "engines/engine.h"
#include "engines/terrain.h"
#include "model/batch.h"
#include "model/picture.h"

static hm_status prepare(const hm_job *job, void **state)
{
    const struct kind *kind = kind_find(job->kind, job->shape);
    if (!kind || !kind_has_plain(kind, job->method))
        return HM_UNSUPPORTED;
    bool has_beams = kind->width;
    int count = has_beams ? job->beams : job->samples;
    struct plain *plain = malloc(sizeof *plain + (size_t)count * sizeof *plain->directions);
    if (!plain)
        return HM_NO_MEMORY;
    struct plain_direction *directions = (struct plain_direction *)(plain + 1);
    *plain = (struct plain){.job = job,
                            .kind = kind,
                            .pixels = job->map.pixels,
                            .width = job->map.width,
                            .height = job->map.height,
                            .outside = job->outside == HM_SOLID,
                            .samples = count,
                            .step = job->step,
                            .reach = job->reach,
                            .directions = directions};
    for (int k = 0; k < count; k++) {
        struct vector direction =
            has_beams ? vector_at(beam_angle(job, k)) : classic_direction(k, count);
        directions[k] = (struct plain_direction){(float)direction.x, (float)direction.y};
    }
    *state = plain;
    return HM_OK;
}

uint64_t plain_count_lookups(const void *state, const struct batch *batch, size_t first,
                             size_t count, const float *clearances)
{
    struct plain plain = *(const struct plain *)state;
    hm_batch slice;
    uint64_t lookups;
    plain.clearances = clearances ? clearances + first : NULL;
    batch_slice(batch, first, count, &slice);
    batch->kind->plain(&plain, &slice, &lookups);
    return lookups;
}

static hm_status run(void *state, hm_batch *batch)
{
    return ((const struct plain *)state)->kind->plain(state, batch, NULL);
}

/* The byte a pixel counts, though it is borrowed, as these loops cannot run without it. */
static size_t memory(const void *state)
{
    return picture_area(((const struct plain *)state)->job->map);
}

const hm_plugin plain_engine = {.version = HM_PLUGIN_VERSION,
                                .name = "plain",
                                .prepare = prepare,
                                .run = run,
                                .release = free,
                                .memory = memory};
