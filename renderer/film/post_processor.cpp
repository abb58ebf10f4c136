#include "glimmer/film/post_processor.h"

#include "glimmer/device/launch.h"
#include "glimmer/film/denoise/open_image_denoise.h"
#include "glimmer/film/light_meter.h"
#include "glimmer/film/paint_view.h"

namespace glimmer {

struct PostProcessor::Job {
  const Film& film;
  const PostSettings& settings;
  const AovSource& provide;
  ProcessedImage& result;
  std::vector<Strip> strips;

  bool denoises() const { return settings.denoiser != StillDenoiser::None && film.light.samples > 0; }

  /// Filters the estimates of `rows`, and returns the part that belongs to `strip`.
  kernels::Denoised denoise(Denoiser& denoiser, std::span<const Estimate> estimates, const Strip& rows,
                            const Strip& strip) const {
    const auto [results, lineages] =
        denoiser.run({settings.camera, film.guides.part(rows), film.light.samples, settings.step,
                      settings.is_learned, settings.watcher});
    return {strip.part_of(estimates, rows), strip.part_of(results, rows), strip.part_of(lineages, rows)};
  }
};

PostProcessor::PostProcessor(const Device& device)
    : device_(device),
      light_denoiser_(device, Denoiser::Signal::Light),
      backdrop_denoiser_(device, Denoiser::Signal::Shadow) {}

void PostProcessor::next_frame() {
  light_denoiser_.next_frame();
  backdrop_denoiser_.next_frame();
}

void PostProcessor::drop_history() {
  light_denoiser_.drop_history();
  backdrop_denoiser_.drop_history();
}

void PostProcessor::run(const Film& film, const PostSettings& settings, const AovSource& provide,
                        ProcessedImage& result) {
  const size_t count = film.size.pixel_count();
  const bool is_data = settings.view != View::Light;
  resize_buffer(result.light, device_, count);
  resize_buffer(result.backdrop, device_,
                is_data || settings.backdrop.background == Background::Environment ? 0 : count);
  result.size = film.size;
  result.is_data = is_data;
  result.background = settings.backdrop;
  result.crop = settings.crop;
  const auto plate = settings.backdrop.background == Background::Image ? settings.backdrop.image : nullptr;
  if (plate != backplate_source_) backplate_ = upload_backplate(device_, settings.backdrop);
  backplate_source_ = plate;
  result.backplate = backplate_;

  const Job job{film, settings, provide, result,
                settings.in_strips ? Strip::cut(film.size) : std::vector{Strip(film.size)}};
  if (is_data) {
    paint_view(job);
  } else {
    resolve_light(job);
    if (!film.backdrop.pixels.empty()) {
      for (const Strip& strip : job.strips) resolve_backdrop(job, strip);
    }
  }
  const bool meters = settings.meter && !is_data && settings.indoors != 0.0f;
  const float reading = meters ? meter_exposure(device_, result) : 0.0f;
  result.metered_exposure = settings.indoors ? *settings.indoors * max(reading, 0.0f) : reading;
  device_.synchronize();
}

void PostProcessor::paint_view(const Job& job) const {
  const View view = job.settings.view;
  const bool shows_surfaces = view == View::Albedo || view == View::Normal;
  for (const Strip& strip : job.strips) {
    job.provide(shows_surfaces ? Aov::Surfaces : Aov::Centers, strip);
    kernels::PaintView kernel{.view = view,
                              .grey_depth = job.settings.grey_depth,
                              .colors = strip.part_of(job.result.light.span())};
    if (shows_surfaces) {
      kernel.surfaces = job.film.surfaces.part(strip);
    } else {
      kernel.centers = job.film.centers.part(strip);
    }
    launch(device_, kernel.colors.size(), kernel);
  }
}

void PostProcessor::resolve_light(const Job& job) {
  job.result.denoiser_failure.clear();
  try {
    if (job.denoises() && job.settings.denoiser == StillDenoiser::Best && has_open_image_denoise()) {
      for (const Strip& strip : job.strips) resolve_light(job, strip, false);
      return run_open_image_denoise(job);
    }
  } catch (const OpenImageDenoiseError& error) {
    job.result.denoiser_failure = error.what();
  } catch (const std::bad_alloc&) {
    job.result.denoiser_failure = "there is not enough memory for Open Image Denoise";
  }
  for (const Strip& strip : job.strips) resolve_light(job, strip, job.denoises());
}

void PostProcessor::resolve_light(const Job& job, const Strip& strip, bool filters) {
  const Film& film = job.film;
  kernels::ResolveLight kernel{.film = film.light_in(strip), .light = strip.part_of(job.result.light.span())};
  if (filters) {
    const Strip rows = prepare_guides(job, strip);
    const std::span<Estimate> estimates = light_denoiser_.input(rows);
    launch(device_, estimates.size(),
           kernels::EstimateLight{film.light_in(rows), film.guides.part(rows), film.guides.samples,
                                  film.guides.samples < film.light.samples, estimates});
    kernel.guides = film.guides.part(strip);
    kernel.denoised = job.denoise(light_denoiser_, estimates, rows, strip);
  }
  launch(device_, kernel.light.size(), kernel);
}

void PostProcessor::resolve_backdrop(const Job& job, const Strip& strip) {
  const Film& film = job.film;
  kernels::ResolveBackdrop kernel{.film = film.backdrop.part(strip),
                                  .light = strip.part_of(job.result.light.span()),
                                  .shares = strip.part_of(job.result.backdrop.span())};
  if (job.denoises()) {
    const Strip rows = prepare_guides(job, strip);
    const std::span<Estimate> estimates = backdrop_denoiser_.input(rows);
    launch(device_, estimates.size(),
           kernels::EstimateBackdrop{film.backdrop.part(rows), film.guides.part(rows), estimates});
    kernel.guides = film.guides.part(strip);
    kernel.denoised = job.denoise(backdrop_denoiser_, estimates, rows, strip);
  }
  launch(device_, kernel.light.size(), kernel);
}

void PostProcessor::run_open_image_denoise(const Job& job) const {
  FloatImage light(job.film.size);
  FloatImage albedo(job.film.size);
  FloatImage normal(job.film.size);
  std::vector<bool> is_backdrop(light.pixels.size());
  for (const Strip& strip : job.strips) {
    prepare_guides(job, strip);
    size_t index = strip.first_pixel();
    for (const GuidePixel& guide : download<GuidePixel>(device_, job.film.guides.part(strip))) {
      albedo.pixels[index] = {min(guide.albedo + guide.emission, Vec3(1.0f)), 0.0f};
      normal.pixels[index] = {guide.normal, 0.0f};
      is_backdrop[index++] = guide.backdrop == 1.0f && guide.albedo == Vec3(0.0f);
    }
  }
  light.pixels = job.result.light.download();
  open_image_denoise(light, albedo, normal);
  // The network would put a haze on the backdrop, where the scene adds no light.
  for (size_t index = 0; index < is_backdrop.size(); ++index)
    light.pixels[index] = {is_backdrop[index] ? Vec3(0.0f) : Vec3(light.pixels[index]), 1.0f};
  job.result.light.upload(light.pixels);
}

Strip PostProcessor::prepare_guides(const Job& job, const Strip& strip) const {
  const Strip rows = strip.widened(Denoiser::reach(job.settings.is_learned, kernels::FillGuides::kRadius));
  job.provide(Aov::Guides, rows);
  launch(device_, rows.size().pixel_count(), kernels::FillGuides{rows.size(), job.film.guides.part(rows)});
  return rows;
}

Image<uint8_t> mask_instances(const Device& device, const Film& film, std::span<const uint8_t> values) {
  const Buffer<uint8_t> device_values(device, values);
  const Buffer<uint8_t> pixels(device, film.size.pixel_count());
  launch(device, pixels.size(),
         kernels::MaskInstances{film.centers.pixels.span(), device_values.span(), pixels.span()});
  Image<uint8_t> mask;
  mask.size = film.size;
  mask.pixels = pixels.download();
  return mask;
}

}  // namespace glimmer
