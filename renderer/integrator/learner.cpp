#include "glimmer/integrator/learner.h"

#include <bit>

#include "glimmer/integrator/wave.h"

namespace glimmer {
namespace {

/// A guided sample takes longer, and is less well stratified. That pays only if plain ones are this noisy.
constexpr float kVarianceWorthGuiding = 1.75f;
/// A smaller picture has too few paths to learn from.
constexpr size_t kFewestPixelsToGuide = 2048;
/// After this sample, epochs are too long for a guide to learn much.
constexpr uint32_t kLastSampleToStartGuiding = 64;

/// Until this sample, the guide improves so quickly that each epoch outweighs the last.
constexpr uint32_t kLastDiscountedSample = 64;
constexpr float kDiscount = 0.8f;

}  // namespace

void Learner::restart(bool keeps_guide) {
  guide_.restart(keeps_guide);
  adaptive_.restart();
  next_update_ = 0;
  brightness_ = 0.0f;
}

uint32_t Learner::prepare(const RenderSetup& setup, const Film& film) {
  if (setup.settings.integrator == Integrator::Plain) return kMaxSamples;
  const uint32_t sample = film.light.samples;
  if (sample < next_update_) return next_update_;
  const bool has_doubled = sample > 1 && std::has_single_bit(sample);
  if (has_doubled) take_stock(setup, film);
  guide_.learn(sample, sample_variance_);
  // The guide's cells divide only once in each update, so it gets another in the middle of an epoch.
  next_update_ = has_doubled && guide_.has_started() ? sample + sample / 2 : end_of_epoch(sample);
  return next_update_;
}

void Learner::take_stock(const RenderSetup& setup, const Film& film) {
  const uint32_t sample = film.light.samples;
  const NoiseReading noise = measure_noise(device_, film);
  brightness_ = noise.brightness;
  sample_variance_ = adaptive_.sample_variance(noise, sample);
  const bool can_guide = noise.brightness > 1e-12f && setup.bounce_limits().total > 0 &&
                         film.size.pixel_count() >= kFewestPixelsToGuide &&
                         sample <= kLastSampleToStartGuiding;
  if (can_guide && !guide_.has_started() && (guide_.has_field() || sample_variance_ > kVarianceWorthGuiding))
    guide_.start(film.size, setup.camera.eye(), noise.brightness);
  const bool discounts = guide_.is_improving() && sample > 2 && sample <= kLastDiscountedSample;
  adaptive_.plan(noise, {sample, setup.skipped_samples, discounts ? kDiscount : 1.0f}, film);
}

}  // namespace glimmer
