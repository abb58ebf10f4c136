// The error that is left after a given time.
#pragma once

#include <filesystem>

#include "glimmer/engine/renderer.h"

namespace glimmer::bench {

struct TimedImage {
  FloatImage image;
  RenderStats stats;
};

/// Stops at the first whole sample after that long. If `picture` is not empty, the image is saved there.
TimedImage render_for(Renderer& renderer, const Scene& scene, double milliseconds,
                      const std::filesystem::path& picture = {});

/// Two independent renders of one scene. Multiplying an image's differences from both leaves their own noise
/// out, as if they had fully converged.
struct Reference {
  TimedImage first;
  TimedImage second;
};

enum class ErrorScale : uint8_t {
  ImageMean,  ///< Plain squared error, in units of the image's mean.
  Pixel,      ///< Relative: each pixel's over its own square, plus 1% of the mean's.
};

/// The mean squared error, times the milliseconds that the image took: lower converges sooner.
double error_by_time(const TimedImage& result, const Reference& reference, ErrorScale scale);

}  // namespace glimmer::bench
