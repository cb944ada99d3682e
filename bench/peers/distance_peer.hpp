// Makes a plug-in for exact `distance` out of a class with these members:
//
//   explicit Peer(const hm_job &job);
//   float gap(float x, float y, float limit) const;  // any value >= limit if the gap is
//   size_t memory() const;
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <exception>

#include <hitmask_plugin.h>

template <class Peer> class DistancePeer
{
  public:
    static constexpr hm_plugin plugin(const char *name)
    {
        hm_plugin plugin = {};
        plugin.version = HM_PLUGIN_VERSION;
        plugin.name = name;
        plugin.prepare = prepare;
        plugin.run = run;
        plugin.release = release;
        plugin.memory = memory;
        return plugin;
    }

    // For a Peer that also has `void build()`, which `--phase build` then times alone.
    static constexpr hm_plugin rebuilding_plugin(const char *name)
    {
        hm_plugin made = plugin(name);
        made.rebuild = [](void *state) {
            static_cast<DistancePeer *>(state)->peer.build();
            return HM_OK;
        };
        return made;
    }

  private:
    Peer peer;
    float reach;
    bool has_radius;

    explicit DistancePeer(const hm_job &job)
        : peer(job), reach(job.reach), has_radius(std::strcmp(job.shape, "circle") == 0)
    {
    }

    static hm_status prepare(const hm_job *job, void **state)
    {
        if (std::strcmp(job->kind, "distance") != 0 || job->method != HM_METHOD_EXACT)
            return HM_UNSUPPORTED;
        try {
            *state = new DistancePeer(*job);
        } catch (const std::exception &) {
            return HM_NO_MEMORY;
        }
        return HM_OK;
    }

    static hm_status run(void *state, hm_batch *batch)
    {
        const auto &self = *static_cast<const DistancePeer *>(state);
        const float *xs = batch->input[0], *ys = batch->input[1];
        const float *radii = self.has_radius ? batch->input[2] : nullptr;
        auto *distance = static_cast<float *>(batch->answer[0]);
        const float reach = self.reach;
        hm_status status = HM_OK;
        for (size_t i = 0; i < batch->count; i++) {
            float x = xs[i], y = ys[i], r = radii ? radii[i] : 0;
            if (std::fabs(x) <= HM_MAX_COORDINATE && std::fabs(y) <= HM_MAX_COORDINATE && r >= 0 &&
                r <= HM_MAX_COORDINATE) {
                distance[i] = std::min(reach, std::max(0.0f, self.peer.gap(x, y, reach + r) - r));
            } else {
                distance[i] = NAN;
                status = HM_INVALID_ROWS;
            }
        }
        return status;
    }

    static void release(void *state)
    {
        delete static_cast<DistancePeer *>(state);
    }

    static size_t memory(const void *state)
    {
        return static_cast<const DistancePeer *>(state)->peer.memory();
    }
};
