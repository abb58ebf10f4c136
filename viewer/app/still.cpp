#include "viewer/app/still.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/image/write_image.h"

namespace glimmer::viewer {
namespace {

bool is_transparent(const Scene& scene) { return scene.backdrop.background == Background::Transparent; }

void write_exr(const std::filesystem::path& path, const Renderer& renderer, const Scene& scene) {
  const FloatImage radiance = renderer.radiance();
  std::vector<ImageLayer> layers{{radiance, {"R", "G", "B", is_transparent(scene) ? "A" : nullptr}}};
  const Layers data = scene.output.layers ? renderer.layers() : Layers{};
  if (scene.output.layers) {
    layers.push_back({data.albedo, {"albedo.R", "albedo.G", "albedo.B"}});
    layers.push_back({data.normal, {"normal.X", "normal.Y", "normal.Z"}});
    layers.push_back({data.probe, {"depth.Z", "id.V", "cost.V"}});
  }
  write_layers(path, layers);
}

}  // namespace

void check_still(const std::filesystem::path& path, const Scene& scene) {
  check_image_fits(path, scene.output.size);
  if (is_transparent(scene) && image_format_of(path) == ImageFormat::Jpeg) {
    throw FileError(path, "a JPEG cannot have a transparent background; use .png or .exr");
  }
  if (scene.output.denoiser == StillDenoiser::Best) can_use_open_image_denoise();
}

void write_still(const std::filesystem::path& path, const Renderer& renderer, const Scene& scene) {
  if (image_format_of(path) == ImageFormat::Exr) return write_exr(path, renderer, scene);
  write_image(path, renderer.picture());
}

std::string denoiser_name(StillDenoiser denoiser) {
  if (denoiser == StillDenoiser::None) return "none";
  return denoiser == StillDenoiser::Best && can_use_open_image_denoise() ? "Open Image Denoise" : "built-in";
}

}  // namespace glimmer::viewer
