// Noise-free facts about what each pixel shows. They are traced apart from the paths and only when wanted, so
// they cost a plain render nothing, and can be had after the fact.
#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/integrator/shot.h"
#include "glimmer/integrator/strip.h"
#include "glimmer/integrator/survey/survey_pixel.h"

namespace glimmer {

class Survey {
 public:
  /// More would not make its edges look any smoother.
  static constexpr uint32_t kMostSamples = 64;

  enum class Reach : uint8_t {
    FirstSurface,
    PastMirrors,  ///< To what is seen in smooth metal and through smooth glass.
  };

  explicit Survey(Device device) : device_(std::move(device)) {}

  /// For when the shot has changed.
  void restart() { samples_ = 0; }

  /// Queues the work to have `wanted` samples of a strip, but no more than `budget` new ones.
  void extend(const Shot& shot, const Strip& strip, Reach reach, uint32_t wanted,
              uint32_t budget = kMostSamples);

  uint32_t samples() const { return samples_; }
  const Strip& strip() const { return strip_; }
  const Buffer<SurveyPixel>& pixels() const { return pixels_; }

 private:
  Device device_;
  Buffer<SurveyPixel> pixels_;
  Strip strip_;
  uint32_t samples_ = 0;
  Reach reach_ = Reach::FirstSurface;
};

Buffer<ProbePixel> probe_pixels(const Device& device, const Shot& shot);

/// For each pixel, the value of the instance that it shows, or 0. `values` is in host memory.
Buffer<uint8_t> mask_pixels(const Device& device, const Shot& shot, std::span<const uint8_t> values);

}  // namespace glimmer
