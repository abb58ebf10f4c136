#include "glimmer/engine/device_scene/device_textures.h"

#include <fmt/format.h>

#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/device/texel_packing.h"
#include "glimmer/engine/device_scene/texture_budget.h"
#include "glimmer/scene/derived/derivation.h"

namespace glimmer {
namespace {

/// Nothing unless its pixels were given on this GPU.
std::optional<TextureView> texels_on(const Device& device, const Texture& texture) {
  const GpuImage* image = texture.image.on_gpu();
  if (!image || image->gpu() != device.cuda_queue().ordinal) return std::nullopt;
  return TextureView{.texels = image->view().pixels,
                     .size = image->view().size,
                     .sampling = texture.sampling,
                     .format = image->view().are_floats ? TexelFormat::Rgba32F : TexelFormat::Rgba8};
}

/// Only the host can make one smaller.
std::unique_ptr<DeviceTexture> place_texture(const Device& device, const Texture& texture,
                                             std::optional<TextureStorage> storage) {
  const std::optional<TextureView> texels = texels_on(device, texture);
  if (texels && storage == TextureStorage{texels->size, texels->format})
    return std::make_unique<DeviceTexture>(device, *texels);
  return std::make_unique<DeviceTexture>(device, texture.image.on_host(), texture.sampling,
                                         DeviceTexture::Levels::All, storage);
}

uint64_t count_primitives(const SharedGeometry& geometry) {
  return geometry ? geometry->primitive_count() : 0;
}

}  // namespace

void DeviceTextures::update(const Scene& scene, const SceneChanges& changes) {
  const bool is_first = pixels_ == 0;
  if (is_first) first_free_bytes_ = device_.free_memory();
  make_room_for_picture(scene);
  if (changes.textures.empty() && !changes.removals) return;
  textures_.resize(scene.textures.size());
  for (const uint32_t index : changes.textures) {
    if (!scene.textures[index].image) throw std::invalid_argument("a texture has no image");
    textures_[index].reset();
  }
  const std::vector<TextureStorage> storages =
      device_.is_cuda() ? plan(scene, changes, is_first) : std::vector<TextureStorage>();
  for (size_t change = 0; change < changes.textures.size(); ++change) {
    const uint32_t index = changes.textures[change];
    textures_[index] = place_texture(device_, scene.textures[index],
                                     storages.empty() ? std::nullopt : std::optional(storages[change]));
  }
  std::vector<TextureView> views;
  views.reserve(textures_.size());
  for (const auto& texture : textures_) views.push_back(texture->view());
  views_ = Buffer(device_, views);
  loss_ = describe_loss(scene);
}

/// The picture counts as at least 1080p, and in powers of two, so that a growing window seldom loads them
/// anew.
void DeviceTextures::make_room_for_picture(const Scene& scene) {
  const size_t pixels = std::bit_ceil(std::max(scene.output.size.pixel_count(), size_t{1920} * 1080));
  if (pixels <= pixels_) return;
  pixels_ = pixels;
  size_t held = 0;
  for (const auto& texture : textures_) held += texture_bytes(texture->view());
  uint64_t primitives = 0;
  for (const SharedGeometry& geometry : scene.geometries) primitives += count_primitives(geometry);
  if (device_.is_cuda() && held > texture_budget(first_free_bytes_, primitives, pixels_))
    throw OutOfDeviceMemory("the textures leave no room for a larger picture");
}

/// One for each texture that has changed.
std::vector<TextureStorage> DeviceTextures::plan(const Scene& scene, const SceneChanges& changes,
                                                 bool is_first) const {
  std::vector<TextureStorage> wholes(changes.textures.size());
  run_tasks(static_cast<uint32_t>(wholes.size()), [&](uint32_t change) {
    const Texture& texture = scene.textures[changes.textures[change]];
    const std::optional<TextureView> texels = texels_on(device_, texture);
    wholes[change] = {texture.image.size(),
                      texels ? texels->format : narrowest_format(*texture.image, texture.sampling)};
  });
  uint64_t primitives = 0;
  for (const uint32_t index : changes.geometries) primitives += count_primitives(scene.geometries[index]);
  // The picture of an earlier scene may not have taken all its memory yet, so the first budget holds too.
  size_t budget = texture_budget(first_free_bytes_, primitives, pixels_);
  for (const auto& texture : textures_)
    budget -= texture ? std::min(budget, texture_bytes(texture->view())) : 0;
  std::vector<TextureStorage> fitted =
      fit_textures(wholes, std::min(budget, texture_budget(device_.free_memory(), primitives, 0)));
  if (!is_first && fitted != wholes) throw OutOfDeviceMemory("there is no room for the new textures");
  return fitted;
}

std::string DeviceTextures::describe_loss(const Scene& scene) const {
  uint32_t compressed = 0;
  uint32_t smaller = 0;
  for (uint32_t index = 0; index < textures_.size(); ++index) {
    const TextureView& view = textures_[index]->view();
    compressed += view.format == TexelFormat::Bc7 ? 1 : 0;
    smaller += view.size.pixel_count() < scene.textures[index].image.size().pixel_count() ? 1 : 0;
  }
  if (compressed + smaller == 0) return {};
  return fmt::format(
      "the GPU has too little memory for the textures: of {}, it compressed {} and scaled down {}",
      textures_.size(), compressed, smaller);
}

}  // namespace glimmer
