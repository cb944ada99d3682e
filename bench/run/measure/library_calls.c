#include "run/measure/library_calls.h"

#include <stdlib.h>

#include "engines/library.h"
#include "engines/picture.h"

static bool is_library(const struct trial *trial, struct error *error)
{
    return trial->session.engine == &library_engine ||
           fail(error, "only the library does %s", trial->session.task);
}

/* Makes room for the answers, on the first call. */
static bool get_ready(struct trial *trial, size_t bytes, struct error *error)
{
    if (!is_library(trial, error))
        return false;
    if (!trial->scratch)
        trial->scratch = malloc(bytes);
    return trial->scratch || fail_memory(error);
}

static bool accept(const struct trial *trial, hm_status status, struct error *error)
{
    return status == HM_OK || fail(error, "%s: %s", trial->session.task, hm_status_text(status));
}

bool call_field(struct trial *trial, struct error *error)
{
    const struct session *session = &trial->session;
    const struct library *library = session->state;
    if (!get_ready(trial, picture_area(session->job.map) * sizeof(float), error))
        return false;
    hm_field_options options = HM_FIELD_OPTIONS;
    options.backend = session->job.backend;
    options.is_signed = session->kind->answers[0].role == COLUMN_SIGNED_DISTANCE;
    ptrdiff_t stride = session->job.map.width * (ptrdiff_t)sizeof(float);
    return accept(trial, hm_distance_field(library->mask, &options, trial->scratch, stride), error);
}

static hm_batch next_batch(struct trial *trial)
{
    hm_batch batch;
    batch_slice(&trial->workload->rows, trial->next * trial->batch_size, trial->batch_size, &batch);
    trial->next = trial->next + 1 < trial->cycle ? trial->next + 1 : 0;
    return batch;
}

bool call_faces(struct trial *trial, struct error *error)
{
    const struct library *library = trial->session.state;
    const size_t count = trial->workload->batch_size;
    if (!get_ready(trial, count * (3 * sizeof(float) + 2 * sizeof(int32_t)), error))
        return false;
    float *floats = trial->scratch;
    int32_t *pixels = (int32_t *)(floats + 3 * count);
    const hm_ray_hits hits = {floats, pixels, pixels + count, floats + count, floats + 2 * count};
    const hm_batch rays = next_batch(trial);
    const float *const *in = rays.input;
    hm_status status;
    if (rays.count == 1)
        hm_ray_hit_one(library->plan, library->mask, library->index, *in[0], *in[1], *in[2], *in[3],
                       &status);
    else
        status = hm_ray_hit(library->plan, library->mask, library->index, rays.count, in[0], in[1],
                            in[2], in[3], &hits);
    return accept(trial, status, error);
}

bool call_singles(struct trial *trial, struct error *error)
{
    if (!is_library(trial, error))
        return false;
    const hm_batch batch = next_batch(trial);
    trial->session.kind->singles(trial->session.state, &batch);
    return true;
}

static bool copy_steps(struct trial *trial, struct error *error)
{
    const struct library *library = trial->session.state;
    const struct batch *starts = &trial->workload->rows;
    const int32_t *x = starts->answer[0], *y = starts->answer[1];
    if (!get_ready(trial, starts->count * (sizeof(float) + 1), error))
        return false;
    float *cost = trial->scratch;
    uint8_t *direction = (uint8_t *)(cost + starts->count);
    if (!accept(trial, hm_flow_read(library->flow, starts->count, x, y, direction, cost), error))
        return false;
    for (size_t i = 0; i < starts->count; i++)
        hm_grid_move(library->grid, direction[i], &(int32_t){x[i]}, &(int32_t){y[i]});
    return true;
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

bool call_copies(struct trial *trial, struct error *error)
{
    const struct library *library = trial->session.state;
    if (!is_library(trial, error))
        return false;
    if (library->flow)
        return copy_steps(trial, error);
    return get_ready(trial, picture_area(trial->session.job.map), error) &&
           accept(trial, copy_mask(library->mask, trial->scratch), error);
}
