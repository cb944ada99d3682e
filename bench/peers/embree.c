/* Rays and scans from Embree 3 or 4. Each straight stretch of a wall's edge is an upright quad, and
 * rays run level through them. Rays go one by one, and a scan's beams in packets. */
#include "peer.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#define PACKET 16 /* quicker than 4 or 8 */
/* Radians. Beams that fan out more in a packet are quicker if they are not called coherent. */
#define COHERENT_FAN 0.45f

struct walls {
    const hm_job *job;
    RTCDevice device;
    RTCScene scene;
    float beam_cos[HM_MAX_BEAMS + PACKET], beam_sin[HM_MAX_BEAMS + PACKET];
};

static void trace_ray(RTCScene scene, struct RTCRayHit *ray)
{
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, ray, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, ray);
#endif
}

static void trace_packet(RTCScene scene, bool coherent, const int *valid, struct RTCRayHit16 *rays)
{
#if RTC_VERSION_MAJOR >= 4
    struct RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    if (coherent)
        arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcIntersect16(valid, scene, rays, &arguments);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    if (coherent)
        context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcIntersect16(valid, scene, &context, rays);
#endif
}

static bool is_solid(const hm_job *job, float x, float y)
{
    if (!(x >= 0 && y >= 0 && x < (float)job->map.width && y < (float)job->map.height))
        return job->outside;
    return job->map.pixels[(int)y * job->map.width + (int)x];
}

/* Whether a pixel's left or upper side parts solid from free. */
static bool has_edge(const hm_job *job, const float pixel[2], int across)
{
    return is_solid(job, pixel[0], pixel[1]) !=
           is_solid(job, pixel[0] - (float)(across == 0), pixel[1] - (float)(across == 1));
}

/* Returns how many quads there are. Unless `corners` is NULL, it gets four for each. */
static size_t list_quads(const hm_job *job, float (*corners)[3])
{
    const int sides[2] = {job->map.width, job->map.height};
    size_t count = 0;
    for (int across = 0; across < 2; across++) {
        const int along = !across;
        for (int line = 0; line <= sides[across]; line++) {
            for (int start = 0, end = 0; end <= sides[along]; end++) {
                float pixel[2];
                pixel[across] = (float)line;
                pixel[along] = (float)end;
                if (has_edge(job, pixel, across))
                    continue;
                for (int k = 0; corners && start < end && k < 4; k++) {
                    float *corner = corners[4 * count + (size_t)k];
                    corner[across] = (float)line;
                    corner[along] = (float)(k == 1 || k == 2 ? end : start);
                    corner[2] = k < 2 ? -1 : 1;
                }
                count += start < end;
                start = end + 1;
            }
        }
    }
    return count;
}

static RTCScene build_scene(RTCDevice device, const hm_job *job)
{
    const size_t count = list_quads(job, NULL);
    RTCGeometry quads = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
    float(*corners)[3] = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0,
                                                 RTC_FORMAT_FLOAT3, sizeof *corners, 4 * count);
    uint32_t *numbers = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                4 * sizeof *numbers, count);
    list_quads(job, corners);
    for (uint32_t k = 0; numbers && k < 4 * count; k++)
        numbers[k] = k;
    rtcCommitGeometry(quads);
    RTCScene scene = rtcNewScene(device);
    rtcAttachGeometry(scene, quads);
    rtcReleaseGeometry(quads);
    rtcCommitScene(scene);
    return scene;
}

static void release(void *state)
{
    struct walls *walls = state;
    rtcReleaseScene(walls->scene);
    rtcReleaseDevice(walls->device); /* Embree 4 needs it to outlive the scene */
    free(walls);
}

static hm_status prepare(const hm_job *job, void **state)
{
    if (!is_exact(job, "ray") && !is_exact(job, "scan"))
        return HM_UNSUPPORTED;
    struct walls *walls = calloc(1, sizeof *walls);
    RTCDevice device =
        walls ? rtcNewDevice("threads=1") : NULL; /* as the library builds its index */
    if (!device) {
        free(walls);
        return HM_NO_MEMORY;
    }
    walls->job = job;
    walls->device = device;
    for (int k = 0; k < job->beams; k++) {
        const double angle = job->beams > 1 ? job->fov * (k / (job->beams - 1.0) - 0.5) : 0;
        walls->beam_cos[k] = (float)cos(angle);
        walls->beam_sin[k] = (float)sin(angle);
    }
    walls->scene = build_scene(device, job);
    const bool built = rtcGetDeviceError(device) == RTC_ERROR_NONE;
    if (built)
        *state = walls;
    else
        release(walls);
    return built ? HM_OK : HM_NO_MEMORY;
}

/* Embree must not be given a NaN or an infinity. */
static float cast_ray(const struct walls *walls, float x, float y, float dx, float dy)
{
    const float length = sqrtf(dx * dx + dy * dy);
    if (!is_in_range(x) || !is_in_range(y) || !is_in_range(dx) || !is_in_range(dy) || length == 0)
        return NAN;
    if (is_solid(walls->job, x, y))
        return 0;
    struct RTCRayHit ray;
    ray.ray = (struct RTCRay){.org_x = x,
                              .org_y = y,
                              .dir_x = dx / length,
                              .dir_y = dy / length,
                              .tfar = walls->job->reach,
                              .mask = ~0u};
    ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    trace_ray(walls->scene, &ray);
    return ray.ray.tfar;
}

static void scan(const struct walls *walls, float x, float y, float angle, float *distance)
{
    const int beams = walls->job->beams;
    const bool valid = is_in_range(x) && is_in_range(y) && is_in_range(angle);
    if (!valid || is_solid(walls->job, x, y)) {
        for (int k = 0; k < beams; k++)
            distance[k] = valid ? 0 : NAN;
        return;
    }
    const bool coherent = PACKET * fabsf(walls->job->fov) < COHERENT_FAN * (float)beams;
    const float cosine = cosf(angle), sine = sinf(angle);
    struct RTCRayHit16 rays = {.ray = {.tnear = {0}}};
    _Alignas(64) int live[PACKET];
    for (int first = 0; first < beams; first += PACKET) {
        const float *beam_cos = walls->beam_cos + first, *beam_sin = walls->beam_sin + first;
        for (int k = 0; k < PACKET; k++) {
            live[k] = -(first + k < beams);
            rays.ray.org_x[k] = x;
            rays.ray.org_y[k] = y;
            rays.ray.dir_x[k] = cosine * beam_cos[k] - sine * beam_sin[k];
            rays.ray.dir_y[k] = sine * beam_cos[k] + cosine * beam_sin[k];
            rays.ray.tfar[k] = walls->job->reach;
            rays.ray.mask[k] = ~0u;
            rays.hit.geomID[k] = RTC_INVALID_GEOMETRY_ID;
        }
        trace_packet(walls->scene, coherent, live, &rays);
        const int count = beams - first < PACKET ? beams - first : PACKET;
        memcpy(distance + first, rays.ray.tfar, (size_t)count * sizeof *distance);
    }
}

static hm_status run(void *state, hm_batch *batch)
{
    const struct walls *walls = state;
    const float *const *in = batch->input;
    float *distance = batch->answer[0];
    if (!strcmp(walls->job->kind, "ray"))
        for (size_t i = 0; i < batch->count; i++)
            distance[i] = cast_ray(walls, in[0][i], in[1][i], in[2][i], in[3][i]);
    else
        for (size_t i = 0; i < batch->count; i++)
            scan(walls, in[0][i], in[1][i], in[2][i], distance + i * (size_t)walls->job->beams);
    return HM_OK;
}

static hm_plugin peer = {.prepare = prepare, .run = run, .release = release};
