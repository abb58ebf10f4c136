// Photons are aimed by starting them where they matter: at a point of a caster, which is then lit like any
// other.
#pragma once

#include <span>

#include "glimmer/math/distribution.h"
#include "glimmer/math/sampling.h"
#include "glimmer/shading/surface_point.h"

namespace glimmer {

/// An instance whose material may cast caustics.
struct Caster {
  uint32_t instance = 0;
  Distribution primitives;  ///< By area.
};

/// Chooses an item with `u`, and stretches that item's share of it to [0, 1) again. A float would run out of
/// digits.
GLIMMER_HD Distribution::Choice choose_and_reuse(const Distribution& distribution, double& u) {
  auto below = static_cast<float>(u);
  if (below > u) below = float_from_bits(float_bits(below) - 1);
  const Distribution::Choice choice = distribution.sample(min(below, kBelowOne));
  const double rest = (u - distribution.cdf[choice.index]) / choice.probability;
  u = rest < 1.0 ? rest : 0.5;
  return choice;
}

/// Lays the surfaces of all casters along the interval [0, 1), such that near numbers give near points.
struct Casters {
  std::span<const Caster> list;
  Distribution among;

  struct Point {
    uint32_t instance;
    uint32_t primitive;
    Vec2 weights{0.0f};  ///< These two are as SurfacePoint takes them.
    Vec3 local_position{0.0f};
    float pdf = 0.0f;  ///< By local area.
  };

  GLIMMER_HD Point sample(const SceneView& scene, double u, Vec2 jitter) const {
    const Distribution::Choice caster = choose_and_reuse(among, u);
    Point point = sample_on(list[caster.index], scene, u, jitter);
    point.pdf *= caster.probability;
    return point;
  }

  GLIMMER_HD static Point sample_on(const Caster& caster, const SceneView& scene, double u, Vec2 jitter) {
    const Distribution::Choice primitive = choose_and_reuse(caster.primitives, u);
    Point point{caster.instance, primitive.index};
    const float area = place(point, scene.geometries[scene.instances[point.instance].geometry].primitives,
                             on_square(u, jitter));
    point.pdf = primitive.probability / area;
    return point;
  }

 private:
  /// Follows the Morton curve through 256 by 256 cells.
  GLIMMER_HD static Vec2 on_square(double u, Vec2 jitter) {
    const auto code = static_cast<uint32_t>(u * 65536.0);
    uint32_t bits = (code | code << 15) & 0x55555555u;
    bits = (bits | bits >> 1) & 0x33333333u;
    bits = (bits | bits >> 2) & 0x0F0F0F0Fu;
    bits = (bits | bits >> 4) & 0x00FF00FFu;
    return glm::min((Vec2(bits & 0xFFu, bits >> 16) + jitter) / 256.0f, Vec2(kBelowOne));
  }

  /// Uniformly over the primitive, whose area it returns.
  GLIMMER_HD static float place(Point& point, const PrimitiveSet& primitives, Vec2 u) {
    if (primitives.voxels) {
      const VoxelSurface face(*primitives.voxels, point.primitive);
      point.local_position = face.sample(u);
      return 1.0f / face.pdf({}, {});
    }
    if (primitives.has_shapes()) {
      return visit_shape(primitives.shape(point.primitive), [&](const auto& shape) {
        point.local_position = shape.project(shape.sample(shape.bounds().center(), u));
        return shape.area();
      });
    }
    point.weights = sample_barycentrics(u);
    return primitives.triangle(point.primitive).area();
  }
};

}  // namespace glimmer
