// A build step: integrates the AlbedoTables and writes their bytes to the file named by its argument.
#include <fstream>
#include <memory>

#include "glimmer/math/sobol.h"
#include "glimmer/shading/bsdf/microfacet_albedos.h"
#include "glimmer/shading/bsdf/sheen_layer.h"

namespace glimmer {
namespace {

constexpr uint32_t kSamples = 1024;

float position(uint32_t index, uint32_t count) {
  return static_cast<float>(index) / static_cast<float>(count - 1);
}

/// One roughness, seen from one direction.
class Cell {
 public:
  Cell(uint32_t row, uint32_t column)
      : row_(row), column_(column), roughness_(position(row, AlbedoTables::kRoughnesses)) {
    const float cosine = max(AlbedoTables::cosine_at(position(column, AlbedoTables::kCosines)), 1e-4f);
    wo_ = {safe_sqrt(1.0f - square(cosine)), 0.0f, cosine};
  }

  void bake_microfacets(AlbedoTables& tables) const {
    const Ggx ggx{Vec2(max(square(roughness_), 1e-7f))};
    std::array<Vec3, kSamples> microfacets{};
    for (uint32_t sample = 0; sample < kSamples; ++sample)
      microfacets[sample] = ggx.sample_visible(wo_, point(sample));

    for (uint32_t layer = 0; layer < AlbedoTables::kIors; ++layer) {
      const float ior = AlbedoTables::ior_at(position(layer, AlbedoTables::kIors));
      MicrofacetAlbedos entering;
      MicrofacetAlbedos leaving;
      for (const Vec3 microfacet : microfacets) {
        entering.add_reflection(ggx, wo_, microfacet, ior, 1.0f / kSamples);
        entering.add_refraction(ggx, wo_, microfacet, ior, 1.0f / kSamples);
        leaving.add_refraction(ggx, wo_, microfacet, 1.0f / ior, 1.0f / kSamples);
      }
      in(tables.mirror) = entering.mirror;
      in(tables.mirror_cosine) = entering.cosine;
      in(tables.coat[layer]) = entering.coat;
      in(tables.entering.glass[layer]) = entering.glass;
      in(tables.entering.refractor[layer]) = entering.refractor;
      in(tables.leaving.glass[layer]) = leaving.glass;
      in(tables.leaving.refractor[layer]) = leaving.refractor;
    }
  }

  void bake_sheen(AlbedoTables& tables) const {
    constexpr uint32_t kSheenSamples = 4 * kSamples;  // They are not placed by importance.
    const Fibers fibers(max(roughness_, 0.5f * SheenLayer::kLeastRoughness), wo_);
    for (uint32_t sample = 0; sample < kSheenSamples; ++sample) {
      in(tables.sheen) +=
          fibers.reflected(sample_spherical_cap(point(sample), 1.0f)) * 2.0f * kPi / kSheenSamples;
    }
  }

 private:
  static Vec2 point(uint32_t sample) { return SobolSampler(0, 0, sample).get2(0); }
  float& in(AlbedoTables::Slice& slice) const { return slice[row_][column_]; }

  uint32_t row_;
  uint32_t column_;
  float roughness_;
  Vec3 wo_{0.0f};
};

}  // namespace
}  // namespace glimmer

int main(int argc, char** argv) {
  using glimmer::AlbedoTables;
  if (argc != 2) return 2;
  const auto tables = std::make_unique<AlbedoTables>();
  for (uint32_t roughness = 0; roughness < AlbedoTables::kRoughnesses; ++roughness) {
    for (uint32_t cosine = 0; cosine < AlbedoTables::kCosines; ++cosine) {
      const glimmer::Cell cell(roughness, cosine);
      cell.bake_microfacets(*tables);
      cell.bake_sheen(*tables);
    }
  }
  std::ofstream file(argv[1], std::ios::binary);
  file.write(reinterpret_cast<const char*>(tables.get()), sizeof(AlbedoTables));
  return file.flush() ? 0 : 1;
}
