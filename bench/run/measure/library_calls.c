#include "run/measure/library_calls.h"

#include <stdlib.h>

#include "engines/library.h"
#include "engines/picture.h"

/* Makes room for the answers, on the first call. */
static bool get_ready(struct trial *trial, size_t bytes, struct error *error)
{
    if (trial->session.engine != &library_engine)
        return fail(error, "only the library does %s", trial->session.task);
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

bool call_faces(struct trial *trial, struct error *error)
{
    const struct library *library = trial->session.state;
    const size_t count = trial->workload->batch_size;
    if (!get_ready(trial, count * (3 * sizeof(float) + 2 * sizeof(int32_t)), error))
        return false;
    float *floats = trial->scratch;
    int32_t *pixels = (int32_t *)(floats + 3 * count);
    const hm_ray_hits hits = {floats, pixels, pixels + count, floats + count, floats + 2 * count};
    hm_batch rays;
    batch_slice(&trial->workload->rows, trial->next * count, count, &rays);
    const float **in = rays.input;
    trial->next = (trial->next + 1) % trial->workload->batch_count;
    return accept(trial,
                  hm_ray_hit(library->plan, library->mask, library->index, count, in[0], in[1],
                             in[2], in[3], &hits),
                  error);
}
