#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/integrator/denoise/stages.h"
#include "glimmer/integrator/strip.h"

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
  void forget();

  /// Where to put the estimates for the next run. Only whole pictures can be carried over.
  std::span<Estimate> input(const Strip& strip);

  /// Queues the filter. `samples` is how many each estimate has. The result lasts until the next call.
  std::span<const Filtered> run(const CameraRays& camera, std::span<const SurveyPixel> survey,
                                uint32_t samples);

 private:
  struct StoredView {
    Strip strip;
    CameraRays camera;
    Buffer<Site> sites;
    Buffer<Estimate> estimates;
    Buffer<float> samples;
    bool is_valid = false;

    ViewRecord record() const {
      return {strip.size(), strip.picture().height, camera, sites.span(), estimates.span(), samples.span()};
    }
  };

  Device device_;
  StoredView past_;
  StoredView now_;
  std::array<Buffer<Filtered>, 2> rounds_;  ///< They take turns.
};

}  // namespace glimmer
