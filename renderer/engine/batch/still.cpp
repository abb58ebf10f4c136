#include "glimmer/engine/batch/still.h"

#include "glimmer/io/file_error.h"

namespace glimmer {
namespace {

bool is_transparent(const Backdrop& backdrop) { return backdrop.background == Background::Transparent; }

}  // namespace

void check_still(const std::filesystem::path& path, const Scene& scene) {
  check_image_fits(path, scene.output.size);
  if (is_transparent(scene.backdrop) && image_format_of(path) == ImageFormat::Jpeg) {
    throw FileError(path, "a JPEG cannot have a transparent background; use .png or .exr");
  }
  if (scene.output.denoiser == StillDenoiser::Best) can_use_open_image_denoise();
}

PendingFile take_still(const std::filesystem::path& path, const Renderer& renderer, const Scene& scene,
                       const ImageNotes& notes) {
  if (image_format_of(path) != ImageFormat::Exr) {
    return [path, notes, picture = renderer.picture()] { write_image(path, picture, notes); };
  }
  return [path, notes, backdrop = scene.backdrop, radiance = renderer.radiance(),
          layers = scene.output.layers ? renderer.layers() : PassImages()] {
    write_layers(path, exr_layers(radiance, backdrop, layers), notes);
  };
}

void write_still(const std::filesystem::path& path, const Renderer& renderer, const Scene& scene) {
  take_still(path, renderer, scene, {})();
}

std::vector<ImageLayer> exr_layers(const FloatImage& radiance, const Backdrop& backdrop,
                                   const PassImages& passes) {
  std::vector<ImageLayer> layers{{radiance, {"R", "G", "B", is_transparent(backdrop) ? "A" : nullptr}}};
  for (const auto& [id, image] : passes) {
    if (pass_info(id).is_layer()) layers.push_back({image, pass_info(id).channels});
  }
  return layers;
}

std::string denoiser_name(StillDenoiser denoiser) {
  if (denoiser == StillDenoiser::None) return "none";
  return denoiser == StillDenoiser::Best && can_use_open_image_denoise() ? "Open Image Denoise" : "built-in";
}

}  // namespace glimmer
