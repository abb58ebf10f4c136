#include "glimmer/device/mip_levels.h"

#include "glimmer/device/launch.h"

namespace glimmer {

Buffer<std::byte> add_levels_on_device(const Device& device, TextureView& texture) {
  texture.levels = level_count(texture.size);
  Buffer<std::byte> texels(device, texture_bytes(texture) - texture.level_bytes(0));
  texture.mip_texels = texels.data();
  std::byte* next = texels.data();
  for (uint32_t level = 1; level < texture.levels; next += texture.level_bytes(level++)) {
    TextureView finer = texture;
    finer.texels = texture.level_texels(level - 1);
    finer.size = texture.level_size(level - 1);
    const ImageSize size = texture.level_size(level);
    launch(device, size.pixel_count(), kernels::HalveLevel{finer, size, next});
  }
  return texels;
}

}  // namespace glimmer
