#include "glimmer/film/moving_picture.h"

namespace glimmer {

MovingPicture::MovingPicture(const Device& device)
    : device_(device), processor_(device), light_(device), backdrop_(device) {}

void MovingPicture::next_frame() {
  processor_.next_frame();
  light_.next_frame();
  backdrop_.next_frame();
}

void MovingPicture::drop_history() {
  processor_.drop_history();
  light_.drop_history();
  backdrop_.drop_history();
}

void MovingPicture::run(const Film& film, const PostSettings& settings, const AovSource& provide,
                        ProcessedImage& result) {
  if (settings.view != View::Light || settings.denoiser == StillDenoiser::None || film.light.samples == 0) {
    drop_history();
    return processor_.run(film, settings, provide, result);
  }
  ProcessedImage rendered;
  processor_.run(film, settings, provide, rendered);
  const size_t count = settings.shown_size.pixel_count();
  resize_buffer(result.light, device_, count);
  resize_buffer(result.backdrop, device_, rendered.backdrop.empty() ? 0 : count);
  result.size = settings.shown_size;
  result.is_data = false;
  result.background = rendered.background;
  result.backplate = rendered.backplate;
  result.crop = rendered.crop;
  result.metered_exposure = rendered.metered_exposure;

  Upscaler::Job job{film, settings.camera, settings.filter, settings.step, settings.shown_size};
  light_.run(job, rendered.light.span(), result.light.span());
  job.step.changes = {};  // They are of the light.
  if (!result.backdrop.empty()) backdrop_.run(job, rendered.backdrop.span(), result.backdrop.span());
  device_.synchronize();
}

}  // namespace glimmer
