#pragma once

#include "glimmer/integrator/denoise/denoiser.h"
#include "glimmer/integrator/develop/developed_film.h"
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
  void paint_view(const Shot& shot, const Treatment& treatment, DevelopedFilm& result);
  void resolve_light(const Shot& shot, const Film& film, const Treatment& treatment, DevelopedFilm& result);
  void resolve_backdrop(const Shot& shot, const Film& film, const Treatment& treatment,
                        DevelopedFilm& result);
  void run_open_image_denoise(DevelopedFilm& result) const;

  Device device_;
  Survey survey_;
  Denoiser light_denoiser_;
  Denoiser backdrop_denoiser_;
};

}  // namespace glimmer
