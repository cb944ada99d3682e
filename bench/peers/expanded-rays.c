/* A scan as one batch of hm_ray, in the libhitmask.so that $HITMASK_LIBRARY names, which may be an
 * older one. The beams are turned into rays before the timer starts. */
#include <dlfcn.h>
#include <hitmask_plugin.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct other_library {
    const hm_job *job;
    void *handle;
    hm_plan *plan;
    hm_mask *mask;
    hm_index *index;
    __typeof__(hm_ray) *ray;
};

/* That library's function of this name. ISO C has no cast from dlsym's result, but it has unions.
 */
#define FUNCTION(library, name)          \
    ((union {                            \
         void *found;                    \
         __typeof__(name) *call;         \
     }){dlsym((library)->handle, #name)} \
         .call)

static void release(void *state)
{
    struct other_library *library = state;
    FUNCTION(library, hm_index_destroy)(library->index);
    FUNCTION(library, hm_mask_destroy)(library->mask);
    FUNCTION(library, hm_plan_destroy)(library->plan);
    dlclose(library->handle);
    free(library);
}

static hm_status build(struct other_library *library)
{
    const hm_job *job = library->job;
    /* Its size leaves out the fields that release 1.0 lacks. */
    hm_plan_options plan = {offsetof(hm_plan_options, slides),
                            job->backend,
                            job->method,
                            job->samples,
                            job->step,
                            .reach = job->reach};
    hm_index_options index = {sizeof index, job->backend, .rays = job->method == HM_METHOD_EXACT};
    hm_status status = FUNCTION(library, hm_plan_create)(&plan, &library->plan);
    if (status == HM_OK)
        status =
            FUNCTION(library, hm_mask_from_bytes)(job->map.pixels, job->map.width, job->map.height,
                                                  job->map.width, job->outside, &library->mask);
    return status == HM_OK
               ? FUNCTION(library, hm_index_create)(library->mask, &index, &library->index)
               : status;
}

static hm_status prepare(const hm_job *job, void **state)
{
    const char *path = getenv("HITMASK_LIBRARY");
    if (strcmp(job->kind, "scan") != 0 || !path)
        return HM_UNSUPPORTED;
    struct other_library *library = malloc(sizeof *library);
    if (!library)
        return HM_NO_MEMORY;
    *library = (struct other_library){job, .handle = dlopen(path, RTLD_NOW | RTLD_LOCAL)};
    if (!library->handle || !(library->ray = FUNCTION(library, hm_ray))) {
        free(library);
        return HM_BAD_ARGUMENT;
    }
    hm_status status = build(library);
    if (status == HM_OK)
        *state = library;
    else
        release(library);
    return status;
}

/* Four columns, one after another: x, y, dx and dy. */
static void *arrange(void *state, const hm_batch *batch)
{
    const hm_job *job = ((const struct other_library *)state)->job;
    const size_t beams = (size_t)job->beams, count = batch->count * beams;
    float *rays = malloc((4 * count + 1) * sizeof *rays);
    for (size_t k = 0; rays && k < count; k++) {
        double turn = beams > 1 ? job->fov * ((double)(k % beams) / (double)(beams - 1) - 0.5) : 0;
        float angle = batch->input[2][k / beams];
        rays[k] = fabsf(angle) <= HM_MAX_COORDINATE ? batch->input[0][k / beams] : NAN;
        rays[count + k] = batch->input[1][k / beams];
        rays[2 * count + k] = (float)cos(angle + turn);
        rays[3 * count + k] = (float)sin(angle + turn);
    }
    return rays;
}

static hm_status run(void *state, hm_batch *batch)
{
    const struct other_library *library = state;
    const size_t count = batch->count * (size_t)library->job->beams;
    float *own = batch->arranged ? NULL : arrange(state, batch),
          *rays = own ? own : batch->arranged;
    if (!rays)
        return HM_NO_MEMORY;
    hm_status status =
        library->ray(library->plan, library->mask, library->index, count, rays, rays + count,
                     rays + 2 * count, rays + 3 * count, batch->answer[0]);
    free(own);
    return status;
}

const hm_plugin *hm_plugin_entry(void)
{
    static const hm_plugin plugin = {HM_PLUGIN_VERSION, "expanded-rays",   prepare, run,
                                     release,           .arrange = arrange};
    return &plugin;
}
