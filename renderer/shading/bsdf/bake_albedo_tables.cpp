// A build step: integrates the AlbedoTables and writes their bytes to the file named by its argument.
#include <fstream>
#include <memory>

#include "glimmer/math/sobol.h"
#include "glimmer/shading/bsdf/albedo_tables.h"
#include "glimmer/shading/bsdf/fresnel.h"
#include "glimmer/shading/bsdf/ggx.h"

namespace glimmer {
namespace {

constexpr uint32_t kSamples = 1024;

float position(uint32_t index, uint32_t count) {
  return static_cast<float>(index) / static_cast<float>(count - 1);
}

void bake_cell(AlbedoTables& tables, uint32_t roughness_index, uint32_t cosine_index) {
  const Ggx ggx{max(square(position(roughness_index, AlbedoTables::kRoughnesses)), 1e-7f)};
  const float cosine = max(AlbedoTables::cosine_at(position(cosine_index, AlbedoTables::kCosines)), 1e-4f);
  const Vec3 wo(safe_sqrt(1.0f - square(cosine)), 0.0f, cosine);
  const auto add = [&](AlbedoTables::Slice& slice, float value) {
    slice[roughness_index][cosine_index] += value / kSamples;
  };

  for (uint32_t sample = 0; sample < kSamples; ++sample) {
    const Vec3 facet = ggx.sample_visible(wo, SobolSampler(0, 0, sample).get2(0));
    const Vec3 mirrored = reflect_about(wo, facet);
    const float reflected = mirrored.z > 0.0f ? ggx.unshadowed(wo, mirrored) : 0.0f;
    const auto through_glass = [&](float eta) {
      const float fresnel = fresnel_dielectric(dot(wo, facet), eta);
      const Vec3 bent = refract_through(wo, facet, eta);
      return fresnel * reflected + (1.0f - fresnel) * (bent.z < 0.0f ? ggx.unshadowed(wo, bent) : 0.0f);
    };
    add(tables.mirror, reflected);
    for (uint32_t ior_index = 0; ior_index < AlbedoTables::kIors; ++ior_index) {
      const float ior = AlbedoTables::ior_at(position(ior_index, AlbedoTables::kIors));
      add(tables.coat[ior_index], reflected * fresnel_dielectric(dot(wo, facet), ior));
      add(tables.glass_entering[ior_index], through_glass(ior));
      add(tables.glass_leaving[ior_index], through_glass(1.0f / ior));
    }
  }
}

}  // namespace
}  // namespace glimmer

int main(int argc, char** argv) {
  using glimmer::AlbedoTables;
  if (argc != 2) return 2;
  const auto tables = std::make_unique<AlbedoTables>();
  for (uint32_t roughness = 0; roughness < AlbedoTables::kRoughnesses; ++roughness) {
    for (uint32_t cosine = 0; cosine < AlbedoTables::kCosines; ++cosine) {
      glimmer::bake_cell(*tables, roughness, cosine);
    }
  }
  std::ofstream file(argv[1], std::ios::binary);
  file.write(reinterpret_cast<const char*>(tables.get()), sizeof(AlbedoTables));
  return file.flush() ? 0 : 1;
}
