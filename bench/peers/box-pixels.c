/* A box's move as many games make it: one loop over the pixels where the box would end, and it
 * stays if any is solid. It neither closes up to a wall nor slides, so it is the least that a move
 * costs. */
#include "peer.h"

static hm_status prepare(const hm_job *job, void **state)
{
    *state = (void *)job;
    return !strcmp(job->kind, "box-move") ? HM_OK : HM_UNSUPPORTED;
}

static bool is_blocked(const hm_job *job, float left, float top, float right, float bottom)
{
    const float width = (float)job->map.width, height = (float)job->map.height;
    if (!(left >= 0 && top >= 0 && right <= width && bottom <= height)) {
        if (job->outside)
            return true;
        left = fminf(fmaxf(left, 0), width);
        top = fminf(fmaxf(top, 0), height);
        right = fmaxf(fminf(right, width), 0);
        bottom = fmaxf(fminf(bottom, height), 0);
    }
    if (!(left < right && top < bottom))
        return false;
    const int end_x = (int)right + ((float)(int)right < right),
              end_y = (int)bottom + ((float)(int)bottom < bottom);
    for (int y = (int)top; y < end_y; y++)
        for (int x = (int)left; x < end_x; x++)
            if (job->map.pixels[y * job->map.width + x])
                return true;
    return false;
}

static hm_status run(void *state, hm_batch *batch)
{
    const float **in = batch->input;
    float *end_x = batch->answer[0], *end_y = batch->answer[1], *nx = batch->answer[2],
          *ny = batch->answer[3];
    for (size_t i = 0; i < batch->count; i++) {
        const float x = in[0][i] + in[4][i], y = in[1][i] + in[5][i];
        const bool blocked = is_blocked(state, x, y, x + in[2][i], y + in[3][i]);
        end_x[i] = blocked ? in[0][i] : x;
        end_y[i] = blocked ? in[1][i] : y;
        nx[i] = ny[i] = 0;
    }
    return HM_OK;
}

static hm_plugin peer = {.prepare = prepare, .run = run};
