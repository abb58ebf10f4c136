#pragma once

#include "glimmer/integrator/adaptive/adaptive_sampler.h"
#include "glimmer/integrator/guiding/guide_learner.h"
#include "glimmer/integrator/world.h"

namespace glimmer {

/// Decides between epochs how the next samples are taken: whether paths are guided, and which pixels get
/// them. It goes by the film and the samples' numbers, and never by the clock.
class Learner {
 public:
  explicit Learner(const Device& device) : device_(device), guide_(device), adaptive_(device) {}

  /// For a film that has been reset. A guide that is kept serves from the first sample.
  void restart(bool keeps_guide);

  /// Call it between samples. Returns the sample at which the next wave must end, at the latest. If it
  /// throws, it can be called again.
  uint32_t prepare(const RenderSetup& setup, const Film& film);

  /// The picture's. It is zero until that has been measured.
  float brightness() const { return brightness_; }

  GuideLearner& guide() { return guide_; }
  const GuideLearner& guide() const { return guide_; }
  const AdaptiveSampler& adaptive() const { return adaptive_; }

 private:
  void take_stock(const RenderSetup& setup, const Film& film);

  Device device_;
  GuideLearner guide_;
  AdaptiveSampler adaptive_;
  uint32_t next_update_ = 0;
  float sample_variance_ = 0.0f;
  float brightness_ = 0.0f;
};

}  // namespace glimmer
