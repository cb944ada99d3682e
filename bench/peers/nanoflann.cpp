// Exact distance from nanoflann's k-d tree over the solid pixels that border on free space.
#include <array>
#include <vector>

#include <nanoflann.hpp>

#include "distance_peer.hpp"

namespace
{

constexpr size_t leaf_size = 16; // faster than 8, 32 or 48

struct Border {
    std::vector<std::array<float, 2>> centres;

    explicit Border(const hm_picture &map)
    {
        for (int y = 0; y < map.height; y++) {
            for (int x = 0; x < map.width; x++) {
                const uint8_t *at = map.pixels + y * map.width + x;
                bool on_edge = x == 0 || y == 0 || x == map.width - 1 || y == map.height - 1;
                if (*at && (on_edge || !(at[-1] && at[1] && at[-map.width] && at[map.width])))
                    centres.push_back({static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f});
            }
        }
    }

    size_t kdtree_get_point_count() const
    {
        return centres.size();
    }

    float kdtree_get_pt(size_t point, size_t axis) const
    {
        return centres[point][axis];
    }

    template <class Box> bool kdtree_get_bbox(Box & /*box*/) const
    {
        return false;
    }
};

// The squared distance to a pixel's square, not its centre, so that one search is exact.
struct SquareMetric {
    using ElementType = float;
    using DistanceType = float;

    const Border &border;

    explicit SquareMetric(const Border &source) : border(source)
    {
    }

    static float accum_dist(float from, float centre, size_t /*axis*/)
    {
        float beyond = from - std::min(std::max(from, centre - 0.5f), centre + 0.5f);
        return beyond * beyond;
    }

    float evalMetric(const float *from, uint32_t point, size_t /*axes*/) const
    {
        const auto &centre = border.centres[point];
        return accum_dist(from[0], centre[0], 0) + accum_dist(from[1], centre[1], 1);
    }
};

// Keeps the least distance alone. It starts at the limit, which prunes the search.
struct Closest {
    using DistanceType = float;
    using IndexType = uint32_t;

    float squared;

    bool addPoint(float candidate, uint32_t /*point*/)
    {
        squared = std::min(squared, candidate);
        return true;
    }

    float worstDist() const
    {
        return squared;
    }

    static bool full()
    {
        return true;
    }

    static void sort()
    {
    }
};

class Tree
{
  public:
    explicit Tree(const hm_job &job)
        : map(job.map), solid_outside(job.outside == HM_SOLID), border(job.map),
          tree(2, border, nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size))
    {
        tree_bytes = tree.usedMemory(tree);
    }

    float gap(float x, float y, float limit) const
    {
        auto width = static_cast<float>(map.width), height = static_cast<float>(map.height);
        bool inside = x >= 0 && y >= 0 && x < width && y < height;
        if (inside ? map.pixels[static_cast<int>(y) * map.width + static_cast<int>(x)]
                   : solid_outside)
            return 0;
        float edge = solid_outside ? std::min({x, y, width - x, height - y}) : INFINITY;
        float bound = std::min(limit, edge), from[2] = {x, y};
        Closest closest{bound * bound};
        tree.findNeighbors(closest, from, {});
        return closest.squared < bound * bound ? std::sqrt(closest.squared) : edge;
    }

    size_t memory() const
    {
        return tree_bytes + border.centres.capacity() * sizeof border.centres[0];
    }

  private:
    hm_picture map;
    bool solid_outside;
    Border border;
    nanoflann::KDTreeSingleIndexAdaptor<SquareMetric, Border, 2> tree;
    size_t tree_bytes;
};

} // namespace

const hm_plugin *hm_plugin_entry()
{
    static const hm_plugin plugin = DistancePeer<Tree>::plugin("nanoflann");
    return &plugin;
}
