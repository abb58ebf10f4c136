#pragma once

#include "glimmer/integrator/denoise/denoiser.h"
#include "glimmer/integrator/develop/developed_film.h"
#include "glimmer/integrator/develop/resolve.h"
#include "glimmer/integrator/film.h"
#include "glimmer/integrator/survey/survey.h"

namespace glimmer {

/// What to make of a film.
struct Treatment {
  View view = View::Light;
  StillDenoiser denoiser = StillDenoiser::None;
  bool meter = false;
  Backdrop backdrop;
  uint32_t samples = 0;                           ///< That every pixel of the film has.
  uint32_t survey_budget = Survey::kMostSamples;  ///< The most samples that the survey may add now.
  /// The same picture in less memory, but nothing is kept for the next.
  bool in_strips = false;
};

/// Develops films. It keeps what it can reuse as a film gains samples, or as the camera moves on.
class Darkroom {
 public:
  explicit Darkroom(const Device& device);

  /// Call it when the film has been reset.
  void restart(bool only_view_changed);

  /// Waits for the device, so that any queue may read the result. Returns false if the survey is still short
  /// of samples, so that developing again would give a better one.
  bool develop(const Shot& shot, const Film& film, const Treatment& treatment, DevelopedFilm& result);

 private:
  struct Job;

  void paint_view(const Job& job);
  void develop_light(const Job& job);
  void resolve_light(const Job& job, const Strip& strip, bool filters);
  void resolve_backdrop(const Job& job, const Strip& strip);
  void run_open_image_denoise(const Job& job);
  /// Surveys a strip and the rows that its denoising draws on. Returns the strip's own pixels.
  std::span<const SurveyPixel> survey_around(const Job& job, const Strip& strip);
  /// Filters the estimates of all the surveyed rows. Returns the strip's own part.
  kernels::Denoised denoise(const Job& job, const Strip& strip, Denoiser& denoiser,
                            std::span<const Estimate> estimates);

  Device device_;
  Survey survey_;
  Denoiser light_denoiser_;
  Denoiser backdrop_denoiser_;
};

}  // namespace glimmer
