#include "glimmer/engine/batch/still.h"

#include "glimmer/engine/batch/compositing.h"
#include "glimmer/io/file_error.h"

namespace glimmer {

void check_still(const std::filesystem::path& path, const Scene& scene) {
  check_image_fits(path, scene.output.size);
  if (scene.backdrop.background == Background::Transparent && image_format_of(path) == ImageFormat::Jpeg) {
    throw FileError(path, "a JPEG cannot have a transparent background; use .png or .exr");
  }
  if (scene.output.denoiser == StillDenoiser::Best) can_use_open_image_denoise();
}

PendingFile take_still(const std::filesystem::path& path, const Renderer& renderer, const Scene& scene,
                       const ImageNotes& notes) {
  if (image_format_of(path) != ImageFormat::Exr) {
    return [path, notes, picture = renderer.picture()] { write_image(path, picture, notes); };
  }
  FloatImage radiance = renderer.radiance();
  ImageNotes all_notes = notes;
  std::vector<FloatImage> parts;
  PassImages passes;
  if (scene.output.layers) {
    parts = renderer.snapshot().light_parts(radiance, scene.output.denoiser != StillDenoiser::None);
    add_layers(renderer, scene, passes, all_notes);
  }
  return [path, notes = std::move(all_notes), matrices = camera_matrices(scene), backdrop = scene.backdrop,
          radiance = std::move(radiance), parts = std::move(parts), passes = std::move(passes)] {
    write_layers(path, exr_layers(radiance, backdrop, parts, passes), notes, matrices);
  };
}

void write_still(const std::filesystem::path& path, const Renderer& renderer, const Scene& scene) {
  take_still(path, renderer, scene, {})();
}

std::string denoiser_name(StillDenoiser denoiser) {
  if (denoiser == StillDenoiser::None) return "none";
  return denoiser == StillDenoiser::Best && can_use_open_image_denoise() ? "Open Image Denoise" : "built-in";
}

}  // namespace glimmer
