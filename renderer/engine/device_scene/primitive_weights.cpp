#include "glimmer/engine/device_scene/primitive_weights.h"

#include <numeric>

#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/device/texture.h"
#include "glimmer/math/sobol.h"

namespace glimmer {
namespace {

/// The texture coordinates of a point that is uniform over a primitive.
Vec2 sample_uv(const Geometry& geometry, uint32_t primitive, uint32_t uv_set, Vec2 u) {
  return geometry.visit(
      [&](const Mesh& mesh) {
        const std::vector<Vec2>& uvs = mesh.uvs[mesh.uvs[uv_set].empty() ? 0 : uv_set];
        if (uvs.empty()) return Vec2(0.0f);
        const UVec3 corners = mesh.triangles[primitive];
        return interpolate(uvs[corners.x], uvs[corners.y], uvs[corners.z], sample_barycentrics(u));
      },
      [&](const ShapeSet& shapes) {
        return visit_shape(shapes[primitive], [&](const auto& shape) {
          return shape.uv(shape.sample(shape.bounds().center(), u));
        });
      },
      [&](const VoxelTree&) { return u; }, [&](const Grid&) { return u; }, [&](const Scan&) { return u; });
}

std::vector<float> measure_brightness(const EmissionPattern& pattern) {
  constexpr uint32_t kLookups = 1u << 19;
  constexpr float kLeastShareOfMean = 0.02f;
  const uint32_t count = pattern.geometry->primitive_count();
  if (!pattern.texture.image || count == 0) return {};

  const DeviceTexture texture(Device::cpu(), pattern.texture.image.on_host(), pattern.texture.sampling);
  const uint32_t samples = std::clamp(kLookups / count, 2u, 1024u);
  std::vector<float> brightness(count);
  parallel_for(count, [&](uint32_t begin, uint32_t end) {
    for (uint32_t primitive = begin; primitive < end; ++primitive) {
      for (uint32_t sample = 0; sample < samples; ++sample) {
        const Vec2 uv = sample_uv(*pattern.geometry, primitive, pattern.binding.uv_set,
                                  SobolSampler(0, primitive, sample).get2(0));
        const Vec4 texel = sample_texture(texture.view(), pattern.binding.uv_transform * Vec3(uv, 1.0f));
        brightness[primitive] += clamp(average(Vec3(texel)), 0.0f, 1e9f) / samples;
      }
    }
  });
  const auto mean = static_cast<float>(std::accumulate(brightness.begin(), brightness.end(), 0.0) / count);
  for (float& value : brightness) value = max(value, max(kLeastShareOfMean * mean, 1e-6f));
  return brightness;
}

}  // namespace

EmissionPattern emission_pattern(const Scene& scene, const Node& node) {
  const TextureBinding& binding = scene.materials[node.material].parameters.texture(TextureSlot::Emission);
  // A placed texture changes with the node's scale, so its lamp is sampled as if it were even.
  if (binding.empty() || binding.is_placed()) return {scene.geometries[node.geometry]};
  return {scene.geometries[node.geometry], scene.textures[binding.texture], binding};
}

PrimitiveWeights::PrimitiveWeights(const Device& device, EmissionPattern pattern)
    : pattern_(std::move(pattern)), brightness_(measure_brightness(pattern_)) {
  std::vector<float> weights(pattern_.geometry->primitive_count());
  for (uint32_t index = 0; index < weights.size(); ++index) {
    weights[index] = brightness(index) * pattern_.geometry->primitive_area(index);
  }
  std::vector<float> cdf;
  total_ = append_cdf(weights, cdf);
  cdf_ = Buffer(device, cdf);
}

}  // namespace glimmer
