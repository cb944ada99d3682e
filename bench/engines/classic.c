/* The classic engine: the baseline for speed and the reference for answers. Each kind has a loop
 * that a competent programmer writes first, and that does no needless work. */
#include "engines/classic.h"

#include <stdlib.h>
#include <string.h>

#include "engines/engine.h"
#include "model/picture.h"

static hm_status check_settings(const struct kind *kind, const hm_job *job)
{
    if (!kind_method(kind, job->method))
        return HM_UNSUPPORTED;
    if (job->samples < 1 || !(job->step > 0) || !(job->reach > 0))
        return HM_BAD_ARGUMENT;
    if (job->samples > HM_MAX_SAMPLES || job->step < HM_MIN_STEP ||
        (job->reach > HM_MAX_REACH && !(isinf(job->reach) && job->method == HM_METHOD_EXACT)))
        return HM_OVER_LIMIT;
    bool marches_all_round =
        kind_takes(kind, job->method, TAKES_SAMPLES) && kind_takes(kind, job->method, TAKES_STEP);
    if (marches_all_round && (double)job->samples * job->reach / job->step > HM_MAX_MARCH)
        return HM_OVER_LIMIT;
    return HM_OK;
}

static void release(void *state)
{
    struct classic *classic = state;
    arena_free(&classic->arena);
    free(classic->own);
    free(classic->own_copy);
    free(classic);
}

static hm_status take_map(struct classic *classic)
{
    const hm_job *job = classic->job;
    classic->map = job->shared ? ((const struct classic *)job->shared)->map : job->map;
    if (job->editable && !job->shared) {
        classic->own_copy = malloc(picture_area(job->map));
        if (!classic->own_copy)
            return HM_NO_MEMORY;
        classic->map.pixels = memcpy(classic->own_copy, job->map.pixels, picture_area(job->map));
    }
    if (classic->kind->classic_part)
        return classic->kind->classic_part->prepare(classic);
    classic->terrain = terrain_of(classic->map, job->outside);
    if (classic->kind->needs & NEEDS_SPRITE)
        classic->sprite = terrain_of(job->sprite, HM_FREE);
    return HM_OK;
}

static hm_status prepare(const hm_job *job, void **state)
{
    const struct kind *kind = kind_of_job(job);
    if (!kind)
        return HM_UNSUPPORTED;
    struct classic *classic = malloc(sizeof *classic);
    if (!classic)
        return HM_NO_MEMORY;
    *classic = (struct classic){job, kind, .march = {job->samples, job->step, job->reach}};
    hm_status status = kind->classic_part ? HM_OK : check_settings(kind, job);
    if (status == HM_OK && kind->needs & NEEDS_MAP)
        status = take_map(classic);
    if (status == HM_OK)
        *state = classic;
    else
        release(classic);
    return status;
}

static void *arrange(void *state, const hm_batch *batch)
{
    const struct classic *classic = state;
    const struct kind *kind = classic->kind;
    size_t width = kind->input_count;
    struct arranged_rows *rows =
        kind->arranges_rows ? malloc(sizeof *rows + batch->count * width * sizeof(double)) : NULL;
    if (rows)
        rows->status = HM_OK;
    for (size_t i = 0; rows && i < batch->count; i++) {
        float row[KIND_MAX_INPUTS];
        for (size_t c = 0; c < width; c++)
            rows->values[i * width + c] = row[c] = batch->input[c][i];
        if (kind_row_fault(kind, classic->job, row)) {
            rows->values[i * width] = NAN;
            rows->status = HM_INVALID_ROWS;
        }
    }
    return rows;
}

static hm_status run(void *state, hm_batch *batch)
{
    struct classic *classic = state;
    if (!classic->kind->arranges_rows || batch->arranged)
        return classic->kind->classic(classic, batch);
    hm_batch own = *batch;
    own.arranged = arrange(state, batch);
    hm_status status = own.arranged ? classic->kind->classic(classic, &own) : HM_NO_MEMORY;
    free(own.arranged);
    return status;
}

static hm_status rebuild(void *state)
{
    struct classic *classic = state;
    return classic->own ? classic->kind->classic_part->rebuild(classic) : HM_UNSUPPORTED;
}

static hm_status make_edit(void *state, const hm_edit *edit)
{
    struct classic *classic = state;
    struct terrain *terrain = &classic->terrain;
    if (classic->own_copy)
        picture_edit(classic->map, classic->own_copy, edit);
    if (classic->own)
        return classic->kind->classic_part->follow(classic, edit_extent(edit, classic->map));
    /* A box around the walls that is too large only costs time, unless it is the answer. */
    if (terrain->pixels && (edit->fill == HM_SOLID || classic->job->method == HM_METHOD_BOUNDS))
        *terrain = terrain_of(classic->map, classic->job->outside);
    return HM_OK;
}

static size_t index_memory(const void *state)
{
    return ((const struct classic *)state)->index_bytes;
}

/* The byte a pixel counts, though it is borrowed, as these loops cannot run without it. Of states
 * that share it, the first counts it. */
static size_t memory(const void *state)
{
    const struct classic *classic = state;
    bool counts_pixels = !classic->job->shared && (!classic->skips_pixels || classic->own_copy);
    return (counts_pixels ? picture_area(classic->map) : 0) +
           (size_t)classic->sprite.width * (size_t)classic->sprite.height + classic->arena.bytes;
}

const hm_plugin classic_engine = {HM_PLUGIN_VERSION, "classic", prepare, run,
                                  release,           memory,    arrange, rebuild,
                                  index_memory,      make_edit, NULL};
