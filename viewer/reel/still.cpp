#include "viewer/reel/still.h"

#include "glimmer/io/file_error.h"

namespace glimmer::viewer {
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
          layers = wanted_layers(renderer, scene)] {
    write_layers(path, exr_layers(radiance, backdrop, layers), notes);
  };
}

void write_still(const std::filesystem::path& path, const Renderer& renderer, const Scene& scene) {
  take_still(path, renderer, scene, {})();
}

std::optional<Layers> wanted_layers(const Renderer& renderer, const Scene& scene) {
  return scene.output.layers ? std::optional(renderer.layers()) : std::nullopt;
}

std::vector<ImageLayer> exr_layers(const FloatImage& radiance, const Backdrop& backdrop,
                                   const std::optional<Layers>& layers) {
  const ImageLayer color{radiance, {"R", "G", "B", is_transparent(backdrop) ? "A" : nullptr}};
  if (!layers) return {color};
  return {color,
          {layers->albedo, kLayerChannels[0]},
          {layers->normal, kLayerChannels[1]},
          {layers->probe, kLayerChannels[2]}};
}

std::string denoiser_name(StillDenoiser denoiser) {
  if (denoiser == StillDenoiser::None) return "none";
  return denoiser == StillDenoiser::Best && can_use_open_image_denoise() ? "Open Image Denoise" : "built-in";
}

}  // namespace glimmer::viewer
