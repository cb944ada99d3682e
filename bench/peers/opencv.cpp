// Distance by look-up in OpenCV's precise distance transform. The transform runs on the pixels'
// corners, where it gives the gap exactly; between corners the answer is approximate. With
// BILINEAR it blends the four corners around a point, and otherwise it takes the closest.
#include <vector>

#include <opencv2/imgproc.hpp>

#include "distance_peer.hpp"

namespace
{

// 0 at each corner that a solid pixel touches, and 1 at the others.
cv::Mat free_corners(const hm_picture &map, uint8_t outside)
{
    const int width = map.width;
    cv::Mat corners(map.height + 1, width + 1, CV_8U);
    const std::vector<uint8_t> beyond(static_cast<size_t>(width), outside);
    for (int y = 0; y <= map.height; y++) {
        const uint8_t *above = y > 0 ? map.pixels + (y - 1) * width : beyond.data();
        const uint8_t *below = y < map.height ? map.pixels + y * width : beyond.data();
        uint8_t *row = corners.ptr(y);
        row[0] = !(outside | above[0] | below[0]);
        for (int x = 1; x < width; x++)
            row[x] = !(above[x - 1] | above[x] | below[x - 1] | below[x]);
        row[width] = !(outside | above[width - 1] | below[width - 1]);
    }
    return corners;
}

class Transform
{
  public:
    explicit Transform(const hm_job &job)
        : width(static_cast<float>(job.map.width)), height(static_cast<float>(job.map.height)),
          solid_outside(job.outside == HM_SOLID)
    {
        cv::setNumThreads(0); // the library builds its index on one thread too
        cv::distanceTransform(free_corners(job.map, solid_outside), gaps, cv::DIST_L2,
                              cv::DIST_MASK_PRECISE, CV_32F);
    }

    float gap(float x, float y, float /*limit*/) const
    {
        if (x >= 0 && y >= 0 && x < width && y < height)
            return look_up(x, y);
        if (solid_outside)
            return 0;
        // Beyond the edge the transform gives only a lower bound.
        float edge_x = std::clamp(x, 0.0f, std::nextafter(width, 0.0f));
        float edge_y = std::clamp(y, 0.0f, std::nextafter(height, 0.0f));
        return std::hypot(x - edge_x, y - edge_y, look_up(edge_x, edge_y));
    }

    size_t memory() const
    {
        return gaps.total() * gaps.elemSize();
    }

  private:
    float width, height;
    bool solid_outside;
    cv::Mat gaps;

    float look_up(float x, float y) const
    {
        const auto *all = reinterpret_cast<const float *>(gaps.data);
#ifdef BILINEAR
        int i = static_cast<int>(x), j = static_cast<int>(y);
        float u = x - static_cast<float>(i), v = y - static_cast<float>(j);
        const float *top = all + j * gaps.cols + i, *bottom = top + gaps.cols;
        float above = top[0] + u * (top[1] - top[0]);
        float below = bottom[0] + u * (bottom[1] - bottom[0]);
        return above + v * (below - above);
#else
        return all[cvRound(y) * gaps.cols + cvRound(x)];
#endif
    }
};

// A signed field as OpenCV's users make it: the precise transform once for each side. It measures
// between pixels' centres, so a look-up is only within about a pixel of the gap.
class SignedField
{
  public:
    explicit SignedField(const hm_job &job)
        : solid(job.map.height, job.map.width, CV_8U, const_cast<uint8_t *>(job.map.pixels)),
          free(solid == 0)
    {
        cv::setNumThreads(0); // the library makes its field on one thread too
        build();
    }

    // Only the two transforms, into arrays that exist already.
    void build()
    {
        cv::distanceTransform(free, gaps, cv::DIST_L2, cv::DIST_MASK_PRECISE, CV_32F);
        cv::distanceTransform(solid, depths, cv::DIST_L2, cv::DIST_MASK_PRECISE, CV_32F);
    }

    float gap(float x, float y, float /*limit*/) const
    {
        return gaps.at<float>(std::clamp(static_cast<int>(y), 0, gaps.rows - 1),
                              std::clamp(static_cast<int>(x), 0, gaps.cols - 1)) -
               0.5f;
    }

    size_t memory() const
    {
        return 2 * gaps.total() * gaps.elemSize();
    }

  private:
    cv::Mat solid, free, gaps, depths;
};

} // namespace

const hm_plugin *hm_plugin_entry()
{
    static const hm_plugin plugin = std::strcmp(PLUGIN_NAME, "opencv-signed") == 0
                                        ? DistancePeer<SignedField>::rebuilding_plugin(PLUGIN_NAME)
                                        : DistancePeer<Transform>::plugin(PLUGIN_NAME);
    return &plugin;
}
