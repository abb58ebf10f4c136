#include "glimmer/integrator/develop/darkroom.h"

#include "glimmer/integrator/denoise/open_image_denoise.h"
#include "glimmer/integrator/develop/light_meter.h"
#include "glimmer/integrator/develop/paint_view.h"
#include "glimmer/integrator/develop/resolve.h"
#include "glimmer/integrator/resize_buffer.h"

namespace glimmer {
namespace {

bool denoises(const Treatment& treatment) {
  return treatment.denoiser != StillDenoiser::None && treatment.samples > 0;
}

bool needs_survey(const Treatment& treatment) {
  return treatment.view == View::Light ? denoises(treatment)
                                       : treatment.view == View::Albedo || treatment.view == View::Normal;
}

/// The distance to the scene's middle, unless the camera is so near it that the scene's size says more.
float grey_depth(const Shot& shot) {
  const Bounds& bounds = shot.world.bvh.bounds;
  return bounds.empty() ? 1.0f : max(shot.camera.depth(bounds.center()), 0.25f * length(bounds.size()));
}

}  // namespace

Darkroom::Darkroom(const Device& device)
    : device_(device), survey_(device), light_denoiser_(device), backdrop_denoiser_(device) {}

void Darkroom::restart(bool only_view_changed) {
  survey_.restart();
  for (Denoiser* denoiser : {&light_denoiser_, &backdrop_denoiser_}) {
    if (only_view_changed) {
      denoiser->change_view();
    } else {
      denoiser->forget();
    }
  }
}

bool Darkroom::develop(const Shot& shot, const Film& film, const Treatment& treatment,
                       DevelopedFilm& result) {
  const size_t count = film.size.pixel_count();
  const bool is_data = treatment.view != View::Light;
  resize_buffer(result.light, device_, count);
  resize_buffer(result.backdrop, device_,
                is_data || treatment.backdrop.background == Background::Environment ? 0 : count);
  result.size = film.size;
  result.is_data = is_data;
  result.background = treatment.backdrop;
  if (is_data) {
    paint_view(shot, treatment, result);
  } else {
    if (denoises(treatment))
      survey_.extend(shot, Survey::Reach::PastMirrors, treatment.samples, treatment.survey_budget);
    resolve_light(shot, film, treatment, result);
    if (!film.backdrop.empty()) resolve_backdrop(shot, film, treatment, result);
  }
  result.metered_exposure = treatment.meter && !is_data ? meter_exposure(device_, result) : 0.0f;
  device_.synchronize();
  return !needs_survey(treatment) || survey_.samples() >= min(treatment.samples, Survey::kMostSamples);
}

void Darkroom::paint_view(const Shot& shot, const Treatment& treatment, DevelopedFilm& result) {
  Buffer<ProbePixel> probe;
  if (needs_survey(treatment)) {
    survey_.extend(shot, Survey::Reach::FirstSurface, treatment.samples, treatment.survey_budget);
  } else {
    probe = probe_pixels(device_, shot);
  }
  launch(device_, result.light.size(),
         kernels::PaintView{treatment.view, survey_.pixels().span(), probe.span(), grey_depth(shot),
                            result.light.span()});
}

void Darkroom::resolve_light(const Shot& shot, const Film& film, const Treatment& treatment,
                             DevelopedFilm& result) {
  const bool uses_open_image =
      denoises(treatment) && treatment.denoiser == StillDenoiser::Best && has_open_image_denoise();
  const std::span<const SurveyPixel> survey = survey_.pixels().span();
  kernels::Denoised denoised;
  if (denoises(treatment) && !uses_open_image) {
    const std::span<Estimate> estimates = light_denoiser_.input(film.size);
    launch(device_, estimates.size(),
           kernels::EstimateLight{film.pixels.span(), survey, survey_.samples(), estimates});
    denoised = {estimates, light_denoiser_.run(shot.camera, survey, treatment.samples)};
  }
  launch(device_, result.light.size(),
         kernels::ResolveLight{film.pixels.span(), survey, denoised, result.light.span()});
  if (uses_open_image) run_open_image_denoise(result);
}

void Darkroom::resolve_backdrop(const Shot& shot, const Film& film, const Treatment& treatment,
                                DevelopedFilm& result) {
  const std::span<const SurveyPixel> survey = survey_.pixels().span();
  kernels::Denoised denoised;
  if (denoises(treatment)) {
    const std::span<Estimate> estimates = backdrop_denoiser_.input(film.size);
    launch(device_, estimates.size(), kernels::EstimateBackdrop{film.backdrop.span(), survey, estimates});
    denoised = {estimates, backdrop_denoiser_.run(shot.camera, survey, treatment.samples)};
  }
  launch(device_, result.light.size(),
         kernels::ResolveBackdrop{film.backdrop.span(), survey, denoised, result.light.span(),
                                  result.backdrop.span()});
}

void Darkroom::run_open_image_denoise(DevelopedFilm& result) const {
  FloatImage light(result.size);
  FloatImage albedo(result.size);
  FloatImage normal(result.size);
  light.pixels = result.light.download();
  const std::vector<SurveyPixel> survey = survey_.pixels().download();
  for (size_t index = 0; index < survey.size(); ++index) {
    albedo.pixels[index] = {min(survey[index].albedo + survey[index].emission, Vec3(1.0f)), 0.0f};
    normal.pixels[index] = {survey[index].normal, 0.0f};
  }
  open_image_denoise(light, albedo, normal);
  // The network would put a haze on the backdrop, where the scene adds no light.
  for (size_t index = 0; index < survey.size(); ++index) {
    const bool is_backdrop = survey[index].backdrop == 1.0f && survey[index].albedo == Vec3(0.0f);
    light.pixels[index] = {is_backdrop ? Vec3(0.0f) : Vec3(light.pixels[index]), 1.0f};
  }
  result.light.upload(light.pixels);
}

}  // namespace glimmer
