#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/film/denoise/stages.h"
#include "glimmer/film/strip.h"

namespace glimmer {

/// Smooths a picture of estimates along its surfaces, and carries them over from one view to the next.
class Denoiser {
 public:
  explicit Denoiser(Device device) : device_(std::move(device)) {}

  /// How many rows away a pixel can still affect another's result.
  static uint32_t reach();

  /// Only the camera has changed, so the last estimates still hold for the surfaces that they show.
  void change_view();
  /// The scene has changed, and no trace of it may stay.
  void drop_history();

  /// Where to put the estimates for the next run. Only whole pictures can be carried over.
  std::span<Estimate> input(const Strip& strip);

  /// Queues the filter. `samples` is how many each estimate has. The result lasts until the next call.
  std::span<const Filtered> run(const CameraRays& camera, std::span<const GuidePixel> guides,
                                uint32_t samples);

 private:
  struct StoredFrame {
    Strip strip;
    CameraRays camera;
    Buffer<SurfaceKey> surfaces;
    Buffer<Estimate> estimates;
    Buffer<float> samples;
    bool is_valid = false;

    DenoiserFrame record() const {
      return {strip.size(),    strip.picture().height, camera,
              surfaces.span(), estimates.span(),       samples.span()};
    }
  };

  Device device_;
  StoredFrame past_;
  StoredFrame now_;
  std::array<Buffer<Filtered>, 2> buffers_;  ///< They take turns.
};

}  // namespace glimmer
