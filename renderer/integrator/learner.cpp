#include "glimmer/integrator/learner.h"

#include <algorithm>
#include <bit>

#include "glimmer/integrator/wave.h"

namespace glimmer {
namespace {

/// A guided sample takes longer, and is less well stratified. That pays only if plain ones are this noisy.
constexpr float kVarianceWorthGuiding = 1.75f;
/// A flight has only single samples to go by, and those show about two thirds of the variance that 16 do.
constexpr float kVarianceWorthGuidingInFlight = 1.0f;
/// A smaller picture has too few paths to learn from.
constexpr size_t kFewestPixelsToGuide = 2048;
/// After this sample, epochs are too long for a guide to learn much.
constexpr uint32_t kLastSampleToStartGuiding = 64;

/// Until this sample, the guide improves so quickly that each epoch outweighs the last.
constexpr uint32_t kLastDiscountedSample = 64;
constexpr float kDiscount = 0.8f;

/// A lesson begins at this sample, since it takes two to measure a pixel's noise.
constexpr uint32_t kFirstLessonSample = 2;

/// A view that gets this many samples is at rest, and has a lesson of its own.
constexpr uint32_t kSamplesAtRest = 4;
/// Fewer brief views in a row may be previews of one picture.
constexpr uint32_t kSamplesOfAFlight = 5;
constexpr uint32_t kMostSamplesBetweenFlightUpdates = 8;
/// The cells are laid out around the camera, so a flight soon needs new ones.
constexpr uint32_t kLongestFlightLesson = 64;

}  // namespace

void Learner::restart(const Film* last_view) {
  flight_ = last_view && last_view->light.samples < kSamplesAtRest ? extended_flight(*last_view) : Flight{};
  if (flight_.lesson_samples == 0) guide_.restart(last_view != nullptr);
  adaptive_.restart();
  next_update_ = 0;
  noise_ = {};
}

Learner::Flight Learner::extended_flight(const Film& last_view) const {
  const uint32_t samples = last_view.light.samples;
  Flight flight = flight_;
  flight.samples_since_update += samples;
  if (flight.lesson_samples > 0) flight.lesson_samples += samples;
  if (flight.lesson_samples >= kLongestFlightLesson) flight.lesson_samples = 0;
  const uint32_t interval = flight.lesson_samples == 0
                                ? kSamplesOfAFlight
                                : std::clamp(flight.lesson_samples / 3, 1u, kMostSamplesBetweenFlightUpdates);
  if (samples == 0 || flight.samples_since_update < interval) return flight;
  const NoiseReading reading = measure_noise(device_, last_view);
  return {flight.lesson_samples, 0, Noise{reading.brightness, adaptive_.sample_variance(reading, samples)}};
}

uint32_t Learner::prepare(const RenderSetup& setup, const Film& film) {
  if (setup.settings.integrator == Integrator::Plain) return kMaxSamples;
  const uint32_t sample = film.light.samples;
  if (sample < next_update_) return next_update_;
  // Frames without jitter share their random numbers, and a guide that had learned those would bias them.
  if (sample >= kSamplesAtRest || !setup.frame.jitter) end_flight();
  if (flight_.noise) learn_in_flight(setup, film);
  const bool has_doubled = sample > 1 && std::has_single_bit(sample);
  if (has_doubled) take_stock(setup, film);
  if (flight_.lesson_samples == 0) guide_.learn(sample, noise_.sample_variance);
  // The guide's cells divide only once in each update, so it gets another in the middle of an epoch.
  next_update_ = has_doubled && guide_.has_started() ? sample + sample / 2 : end_of_epoch(sample);
  return next_update_;
}

void Learner::learn_in_flight(const RenderSetup& setup, const Film& film) {
  start_guide_if_it_pays(setup, film.size, *flight_.noise, kVarianceWorthGuidingInFlight);
  if (guide_.has_started()) {
    flight_.lesson_samples = max(flight_.lesson_samples, kFirstLessonSample);
    guide_.learn(flight_.lesson_samples, flight_.noise->sample_variance);
  }
  flight_.noise.reset();
}

void Learner::end_flight() {
  // A field that has had few samples would only hold up the new one.
  if (flight_.lesson_samples > 0)
    guide_.restart(!guide_.is_improving() || flight_.lesson_samples >= GuideLearner::kSamplesToReplaceElder);
  flight_ = {};
}

void Learner::start_guide_if_it_pays(const RenderSetup& setup, ImageSize image, Noise noise,
                                     float least_variance) {
  const bool can_guide = noise.brightness > 1e-12f && setup.bounce_limits().total > 0 &&
                         image.pixel_count() >= kFewestPixelsToGuide;
  if (can_guide && !guide_.has_started() && (guide_.has_field() || noise.sample_variance > least_variance))
    guide_.start(image, setup.camera.eye(), noise.brightness);
}

void Learner::take_stock(const RenderSetup& setup, const Film& film) {
  const uint32_t sample = film.light.samples;
  const NoiseReading noise = measure_noise(device_, film);
  noise_ = {noise.brightness, adaptive_.sample_variance(noise, sample)};
  if (sample <= kLastSampleToStartGuiding)
    start_guide_if_it_pays(setup, film.size, noise_, kVarianceWorthGuiding);
  const bool discounts = guide_.is_improving() && sample > 2 && sample <= kLastDiscountedSample;
  adaptive_.plan(noise, {sample, setup.skipped_samples, discounts ? kDiscount : 1.0f}, film);
}

}  // namespace glimmer
