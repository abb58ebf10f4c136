#pragma once

#include <optional>

#include "glimmer/integrator/adaptive/adaptive_sampler.h"
#include "glimmer/integrator/guiding/guide_learner.h"
#include "glimmer/integrator/world.h"

namespace glimmer {

/// Decides between epochs how the next samples are taken: whether paths are guided, and which pixels get
/// them. It goes by the film and the samples' numbers, and never by the clock.
class Learner {
 public:
  explicit Learner(const Device& device) : device_(device), guide_(device), adaptive_(device) {}

  /// Call it before the film is reset. If the next view is of the same scene, pass the film: the guide then
  /// serves from the first sample. If it throws, nothing has changed.
  void restart(const Film* last_view);

  /// Call it between samples. Returns the sample at which the next wave must end, at the latest. If it
  /// throws, it can be called again.
  uint32_t prepare(const RenderSetup& setup, const Film& film);

  /// The picture's. It is zero until that has been measured.
  float brightness() const { return noise_.brightness; }

  GuideLearner& guide() { return guide_; }
  const GuideLearner& guide() const { return guide_; }
  const AdaptiveSampler& adaptive() const { return adaptive_; }

 private:
  /// What decides whether a picture is worth guiding.
  struct Noise {
    float brightness = 0.0f;
    float sample_variance = 0.0f;
  };

  /// A series of views, none of which has had enough samples to learn from. They teach one guide together.
  struct Flight {
    uint32_t lesson_samples = 0;  ///< Zero while the guide is not learning from it.
    uint32_t samples_since_update = 0;
    std::optional<Noise> noise;  ///< Of the last view, if an update is due.
  };

  Flight extended_flight(const Film& last_view) const;
  void learn_in_flight(const RenderSetup& setup, const Film& film);
  void end_flight();
  void take_stock(const RenderSetup& setup, const Film& film);
  void start_guide_if_it_pays(const RenderSetup& setup, ImageSize image, Noise noise, float least_variance);

  Device device_;
  GuideLearner guide_;
  AdaptiveSampler adaptive_;
  uint32_t next_update_ = 0;
  Noise noise_;
  Flight flight_;
};

}  // namespace glimmer
