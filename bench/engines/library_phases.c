/* The phases that time a function of the library which no kind answers with. Each is the library's
 * engine with another `run`. */
#include "engines/engine.h"
#include "engines/library.h"
#include "model/picture.h"

void *library_scratch(struct library *library, size_t bytes)
{
    return library->scratch =
               library->scratch ? library->scratch : arena_take(&library->arena, bytes, 1);
}

/* The distance field of the whole map. It is signed if the kind's distances are. */
static hm_status run_field(void *state, hm_batch *batch)
{
    struct library *library = state;
    hm_picture map = library->job->map;
    hm_field_options options = HM_FIELD_OPTIONS;
    (void)batch;
    options.backend = library->job->backend;
    options.is_signed = library->kind->answers[0].role == COLUMN_SIGNED_DISTANCE;
    float *field = library_scratch(library, picture_area(map) * sizeof *field);
    return field ? hm_distance_field(library->mask, &options, field,
                                     map.width * (ptrdiff_t)sizeof *field)
                 : HM_NO_MEMORY;
}

static hm_status run_faces(void *library, hm_batch *batch)
{
    return ((struct library *)library)->kind->faces(library, batch);
}

static hm_status run_singles(void *library, hm_batch *batch)
{
    return ((struct library *)library)->kind->singles(library, batch);
}

/* The bytes serve as a picture of bits too, and a diamond is drawn on that. */
static hm_status copy_mask(const hm_mask *mask, uint8_t *bytes)
{
    const int32_t width = hm_mask_width(mask), height = hm_mask_height(mask);
    const hm_box all = {0, 0, width, height};
    const float right = (float)width, bottom = (float)height;
    const float x[] = {right / 2, right, right / 2, 0}, y[] = {0, bottom / 2, bottom, bottom / 2};
    hm_mask *copy = NULL;
    hm_status status = hm_mask_to_bytes(mask, all, bytes, width);
    if (status == HM_OK)
        status = hm_mask_from_bits(bytes, width, height, width, HM_MSB_FIRST, HM_SOLID, &copy);
    if (status == HM_OK)
        status = hm_mask_fill_polygon(copy, COUNT_OF(x), x, y, HM_FREE);
    if (status == HM_OK)
        status = hm_mask_copy_box(copy, all, mask, 0, 0);
    hm_mask_destroy(copy);
    return status;
}

/* Copies the map out of the mask and into a new one, by each function that does so. */
static hm_status run_copy(void *state, hm_batch *batch)
{
    struct library *library = state;
    hm_status status = library->kind->copy ? library->kind->copy(library, batch) : HM_UNSUPPORTED;
    if (status != HM_UNSUPPORTED)
        return status;
    uint8_t *bytes = library_scratch(library, picture_area(library->job->map));
    return bytes ? copy_mask(library->mask, bytes) : HM_NO_MEMORY;
}

static hm_status rebuild_afresh(void *state)
{
    ((struct library *)state)->builds_afresh = true;
    return library_engine.rebuild(state);
}

const hm_plugin *library_engine_in(enum phase phase)
{
    static hm_status (*const runs[PHASE_COUNT])(void *,
                                                hm_batch *) = {[PHASE_FIELD] = run_field,
                                                               [PHASE_FACES] = run_faces,
                                                               [PHASE_SINGLES] = run_singles,
                                                               [PHASE_COPY] = run_copy};
    static hm_plugin engines[PHASE_COUNT];
    engines[phase] = library_engine;
    if (runs[phase])
        engines[phase].run = runs[phase];
    engines[PHASE_BUILD].rebuild = rebuild_afresh;
    return &engines[phase];
}
