// A signed distance field as OpenCV's users make it: the precise transform once for each side. It
// measures between pixels' centres, so a look-up is only within about a pixel of the gap.
#include <opencv2/imgproc.hpp>

#include "distance_peer.hpp"

namespace
{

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
    static const hm_plugin plugin = DistancePeer<SignedField>::rebuilding_plugin("opencv-signed");
    return &plugin;
}
