#include "glimmer/integrator/develop/darkroom.h"

#include "glimmer/integrator/denoise/open_image_denoise.h"
#include "glimmer/integrator/develop/light_meter.h"
#include "glimmer/integrator/develop/paint_view.h"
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

struct Darkroom::Job {
  const Shot& shot;
  const Film& film;
  const Treatment& treatment;
  DevelopedFilm& result;
  std::vector<Strip> strips;
};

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
  const Job job{shot, film, treatment, result,
                treatment.in_strips ? Strip::cut(film.size) : std::vector{Strip(film.size)}};
  if (is_data) {
    paint_view(job);
  } else {
    develop_light(job);
    if (!film.backdrop.empty()) {
      for (const Strip& strip : job.strips) resolve_backdrop(job, strip);
    }
  }
  result.metered_exposure = treatment.meter && !is_data ? meter_exposure(device_, result) : 0.0f;
  device_.synchronize();
  return !needs_survey(treatment) || survey_.samples() >= min(treatment.samples, Survey::kMostSamples);
}

void Darkroom::paint_view(const Job& job) {
  const Treatment& treatment = job.treatment;
  const Buffer<ProbePixel> probe =
      needs_survey(treatment) ? Buffer<ProbePixel>() : probe_pixels(device_, job.shot);
  for (const Strip& strip : job.strips) {
    if (needs_survey(treatment))
      survey_.extend(job.shot, strip, Survey::Reach::FirstSurface, treatment.samples,
                     treatment.survey_budget);
    launch(device_, strip.size().pixel_count(),
           kernels::PaintView{treatment.view, survey_.pixels().span(), strip.part_of(probe.span()),
                              grey_depth(job.shot), strip.part_of(job.result.light.span())});
  }
}

void Darkroom::develop_light(const Job& job) {
  job.result.denoiser_failure.clear();
  try {
    if (denoises(job.treatment) && job.treatment.denoiser == StillDenoiser::Best &&
        has_open_image_denoise()) {
      for (const Strip& strip : job.strips) resolve_light(job, strip, false);
      return run_open_image_denoise(job);
    }
  } catch (const OpenImageDenoiseError& error) {
    job.result.denoiser_failure = error.what();
  } catch (const std::bad_alloc&) {
    job.result.denoiser_failure = "there is not enough memory for Open Image Denoise";
  }
  for (const Strip& strip : job.strips) resolve_light(job, strip, denoises(job.treatment));
}

void Darkroom::resolve_light(const Job& job, const Strip& strip, bool filters) {
  const std::span<const FilmPixel> film = job.film.pixels.span();
  kernels::ResolveLight kernel{.film = strip.part_of(film), .light = strip.part_of(job.result.light.span())};
  if (filters) {
    kernel.survey = survey_around(job, strip);
    const std::span<Estimate> estimates = light_denoiser_.input(survey_.strip());
    launch(device_, estimates.size(),
           kernels::EstimateLight{survey_.strip().part_of(film), survey_.pixels().span(), survey_.samples(),
                                  estimates});
    kernel.denoised = denoise(job, strip, light_denoiser_, estimates);
  }
  launch(device_, kernel.light.size(), kernel);
}

void Darkroom::resolve_backdrop(const Job& job, const Strip& strip) {
  const std::span<const BackdropPixel> film = job.film.backdrop.span();
  kernels::ResolveBackdrop kernel{.film = strip.part_of(film),
                                  .light = strip.part_of(job.result.light.span()),
                                  .shares = strip.part_of(job.result.backdrop.span())};
  if (denoises(job.treatment)) {
    kernel.survey = survey_around(job, strip);
    const std::span<Estimate> estimates = backdrop_denoiser_.input(survey_.strip());
    launch(device_, estimates.size(),
           kernels::EstimateBackdrop{survey_.strip().part_of(film), survey_.pixels().span(), estimates});
    kernel.denoised = denoise(job, strip, backdrop_denoiser_, estimates);
  }
  launch(device_, kernel.light.size(), kernel);
}

void Darkroom::run_open_image_denoise(const Job& job) {
  FloatImage light(job.film.size);
  FloatImage albedo(job.film.size);
  FloatImage normal(job.film.size);
  std::vector<bool> is_backdrop(light.pixels.size());
  for (const Strip& strip : job.strips) {
    survey_around(job, strip);
    size_t index = survey_.strip().first_pixel();
    for (const SurveyPixel& seen : survey_.pixels().download()) {
      albedo.pixels[index] = {min(seen.albedo + seen.emission, Vec3(1.0f)), 0.0f};
      normal.pixels[index] = {seen.normal, 0.0f};
      is_backdrop[index++] = seen.backdrop == 1.0f && seen.albedo == Vec3(0.0f);
    }
  }
  light.pixels = job.result.light.download();
  open_image_denoise(light, albedo, normal);
  // The network would put a haze on the backdrop, where the scene adds no light.
  for (size_t index = 0; index < is_backdrop.size(); ++index)
    light.pixels[index] = {is_backdrop[index] ? Vec3(0.0f) : Vec3(light.pixels[index]), 1.0f};
  job.result.light.upload(light.pixels);
}

std::span<const SurveyPixel> Darkroom::survey_around(const Job& job, const Strip& strip) {
  survey_.extend(job.shot, strip.widened(Denoiser::reach()), Survey::Reach::PastMirrors,
                 job.treatment.samples, job.treatment.survey_budget);
  return strip.part_of(survey_.pixels().span(), survey_.strip());
}

kernels::Denoised Darkroom::denoise(const Job& job, const Strip& strip, Denoiser& denoiser,
                                    std::span<const Estimate> estimates) {
  const std::span<const Filtered> results =
      denoiser.run(job.shot.camera, survey_.pixels().span(), job.treatment.samples);
  return {strip.part_of(estimates, survey_.strip()), strip.part_of(results, survey_.strip())};
}

}  // namespace glimmer
