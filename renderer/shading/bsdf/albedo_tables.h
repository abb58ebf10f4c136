// How much light a rough surface returns after meeting one microfacet. The material uses it to share energy
// between its layers, and to put back what further bounces among the microfacets would return.
#pragma once

#include <array>

#include "glimmer/math/vector.h"

namespace glimmer {

struct AlbedoTables {
  static constexpr uint32_t kCosines = 32;
  static constexpr uint32_t kRoughnesses = 32;
  static constexpr uint32_t kIors = 16;
  static constexpr float kHighestIor = 4.0f;

  using Slice = std::array<std::array<float, kCosines>, kRoughnesses>;
  using Volume = std::array<Slice, kIors>;

  struct Refraction {
    Volume glass;
    Volume refractor;
  };

  // MicrofacetAlbedos says what these hold.
  Slice mirror;
  Slice mirror_cosine;
  Volume coat;
  Refraction entering;  ///< Toward the higher index.
  Refraction leaving;

  Slice sheen;  ///< Of white Fibers.

  // Each axis runs over [0, 1], spaced closely where the albedo changes fast.
  GLIMMER_HD static float cosine_axis(float cosine) { return std::sqrt(cosine); }
  GLIMMER_HD static float ior_axis(float ior) { return safe_sqrt((ior - 1.0f) / (kHighestIor - 1.0f)); }
  static float cosine_at(float position) { return square(position); }
  static float ior_at(float position) { return 1.0f + (kHighestIor - 1.0f) * square(position); }

  GLIMMER_HD static float look_up(const Slice& slice, float cosine, float roughness) {
    const float along_row = cosine_axis(cosine);
    return blend(slice, roughness,
                 [&](const auto& row) { return blend(row, along_row, [](float v) { return v; }); });
  }

  GLIMMER_HD static float look_up(const Volume& volume, float cosine, float roughness, float ior) {
    return blend(volume, ior_axis(ior),
                 [&](const Slice& slice) { return look_up(slice, cosine, roughness); });
  }

 private:
  template <class Entry, size_t Count, class Read>
  GLIMMER_HD static float blend(const std::array<Entry, Count>& entries, float position, Read read) {
    const float scaled = saturate(position) * (Count - 1);
    const uint32_t index = min(static_cast<uint32_t>(scaled), uint32_t{Count - 2});
    const float low = read(entries[index]);
    return low + (scaled - static_cast<float>(index)) * (read(entries[index + 1]) - low);
  }
};

/// The tables, in host memory.
const AlbedoTables& albedo_tables();

}  // namespace glimmer
