/* The exact ray and line of sight as a careful programmer writes them: in float, cell by cell over
 * a byte a pixel, with one addition a step. It starts on the map, or finds nothing, and it slips
 * through corners. */
#include "peer.h"

static hm_status prepare(const hm_job *job, void **state)
{
    *state = (void *)job;
    return is_exact(job, "ray") || is_exact(job, "sight") ? HM_OK : HM_UNSUPPORTED;
}

static inline float walk(const hm_job *job, float x, float y, float dx, float dy, float length,
                         float reach)
{
    const int width = job->map.width, height = job->map.height;
    if (!(x >= 0 && y >= 0 && x < (float)width && y < (float)height && length > 0))
        return job->outside ? 0 : reach;
    int column = (int)x, row = (int)y;
    const int step_x = dx < 0 ? -1 : 1, step_y = dy < 0 ? -1 : 1;
    const float pace_x = length / fabsf(dx), pace_y = length / fabsf(dy);
    float next_x = fabsf((float)(column + (dx >= 0)) - x) * pace_x;
    float next_y = fabsf((float)(row + (dy >= 0)) - y) * pace_y;
    for (float distance = 0; distance < reach;) {
        if ((unsigned)column >= (unsigned)width || (unsigned)row >= (unsigned)height)
            return job->outside ? distance : reach;
        if (job->map.pixels[row * width + column])
            return distance;
        if (next_x < next_y) {
            distance = next_x;
            next_x += pace_x;
            column += step_x;
        } else {
            distance = next_y;
            next_y += pace_y;
            row += step_y;
        }
    }
    return reach;
}

static void cast_rays(const hm_job *job, const hm_batch *batch)
{
    const float *const *in = batch->input;
    float *distance = batch->answer[0];
    for (size_t i = 0; i < batch->count; i++) {
        const float dx = in[2][i], dy = in[3][i];
        distance[i] = walk(job, in[0][i], in[1][i], dx, dy, sqrtf(dx * dx + dy * dy), job->reach);
    }
}

/* With time counted in lengths of the line, it needs no square root. */
static void look_along_lines(const hm_job *job, const hm_batch *batch)
{
    const float *const *in = batch->input;
    uint8_t *hit = batch->answer[0];
    for (size_t i = 0; i < batch->count; i++)
        hit[i] = walk(job, in[0][i], in[1][i], in[2][i] - in[0][i], in[3][i] - in[1][i], 1, 1) < 1;
}

static hm_status run(void *state, hm_batch *batch)
{
    const hm_job *job = state;
    (strcmp(job->kind, "ray") ? look_along_lines : cast_rays)(job, batch);
    return HM_OK;
}

static hm_plugin peer = {.prepare = prepare, .run = run};
