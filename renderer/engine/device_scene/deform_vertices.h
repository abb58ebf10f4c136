#pragma once

#include <span>

#include "glimmer/scene/rig.h"

namespace glimmer::kernels {

/// Morphs and then skins each vertex, as glTF specifies.
struct DeformVertices {
  /// One attribute. Those that are null the mesh or its morph targets lack.
  struct Source {
    const Vec3* bind;
    const Vec3* displacements;
  };

  /// A morph target that has some weight.
  struct ActiveTarget {
    uint32_t target;
    float weight;
  };

  Source position;
  Source normal;
  Source tangent;
  std::span<const ActiveTarget> targets;
  std::span<const Influence> influences;
  std::span<const Transform> joints;
  const Vec4* rest_tangents;  ///< For their signs.
  std::span<Vec3> positions;
  Vec3* normals;
  Vec4* tangents;

  GLIMMER_HD void operator()(uint32_t vertex) const {
    const Transform skin = blend_joints(vertex);
    positions[vertex] = transform_point(skin, morph(position, vertex));
    if (normals) {
      const Vec3 morphed = morph(normal, vertex);
      normals[vertex] = normalize_or(morphed * glm::inverse(skin.linear), morphed);
    }
    if (tangents) {
      const Vec3 morphed = morph(tangent, vertex);
      tangents[vertex] = {normalize_or(skin.linear * morphed, morphed), rest_tangents[vertex].w};
    }
  }

  GLIMMER_HD Vec3 morph(const Source& source, uint32_t vertex) const {
    Vec3 value = source.bind[vertex];
    if (!source.displacements) return value;
    for (const auto [target, weight] : targets)
      value += weight * source.displacements[target * positions.size() + vertex];
    return value;
  }

  /// Quantised weights seldom add up to exactly 1.
  GLIMMER_HD Transform blend_joints(uint32_t vertex) const {
    const size_t count = influences.size() / positions.size();
    Transform total{Mat3(0.0f)};
    float total_weight = 0.0f;
    for (const auto [joint, weight] : influences.subspan(vertex * count, count)) {
      if (weight == 0.0f) continue;
      total = {total.linear + weight * joints[joint].linear,
               total.translation + weight * joints[joint].translation};
      total_weight += weight;
    }
    return total_weight > 0.0f ? Transform{total.linear / total_weight, total.translation / total_weight}
                               : Transform();
  }
};

}  // namespace glimmer::kernels
