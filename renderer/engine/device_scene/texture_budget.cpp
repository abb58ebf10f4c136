#include "glimmer/engine/device_scene/texture_budget.h"

#include <algorithm>
#include <queue>

namespace glimmer {
namespace {

/// A smaller texture would lose much and save little.
constexpr size_t kFewestTexelsToReduce = size_t{128} * 128;

/// The largest level must be of whole blocks.
TextureStorage storage_of(ImageSize size, TexelFormat format) {
  const uint32_t side = block_side(format);
  return {{(size.width + side - 1) / side * side, (size.height + side - 1) / side * side}, format};
}

/// One channel of bytes is as small as BC7 already.
TextureStorage compressed(const TextureStorage& storage) {
  const bool gains = storage.format == TexelFormat::Rgba8 || storage.format == TexelFormat::GreyAlpha8;
  return gains ? storage_of(storage.size, TexelFormat::Bc7) : storage;
}

TextureStorage halved(const TextureStorage& storage) {
  return storage_of(TextureView{.size = storage.size}.level_size(1), storage.format);
}

}  // namespace

size_t texture_budget(size_t free_bytes, uint64_t primitives, size_t pixels) {
  constexpr size_t kBytesForPrimitive = 128;
  constexpr size_t kMoreWhileBuilding = 80;
  // For the film, guiding, the denoiser and small queues. Beyond 4K, most of that is done in strips.
  constexpr size_t kBytesForPixel = 512;
  const size_t picture =
      std::min(kBytesForPixel * std::min<size_t>(pixels, size_t{3840} * 2160), free_bytes / 2);
  const size_t needed = kBytesForPrimitive * primitives + std::max(kMoreWhileBuilding * primitives, picture);
  // These are estimates, so they never take it all.
  return free_bytes - std::min(needed, free_bytes - free_bytes / 8);
}

std::vector<TextureStorage> fit_textures(std::span<const TextureStorage> wholes, size_t budget) {
  std::vector<TextureStorage> fitted(wholes.begin(), wholes.end());
  size_t total = 0;
  for (const TextureStorage& storage : fitted) total += storage.bytes();
  for (const auto reduced : {compressed, halved}) {
    std::priority_queue<std::pair<size_t, size_t>> largest;
    for (size_t index = 0; index < fitted.size(); ++index) largest.emplace(fitted[index].bytes(), index);
    while (total > budget && !largest.empty()) {
      const auto [bytes, index] = largest.top();
      largest.pop();
      const TextureStorage smaller = reduced(fitted[index]);
      if (fitted[index].size.pixel_count() < kFewestTexelsToReduce || smaller.bytes() >= bytes) continue;
      fitted[index] = smaller;
      total -= bytes - smaller.bytes();
      largest.emplace(smaller.bytes(), index);
    }
  }
  return fitted;
}

}  // namespace glimmer
