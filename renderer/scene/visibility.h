#pragma once

#include <array>
#include <string_view>

#include "glimmer/math/portable.h"

namespace glimmer {

/// What a ray is for, which decides the objects that it can meet. A path only ever moves down this list.
enum class RayType : uint8_t {
  Camera,   ///< From the camera, directly or through smooth glass.
  Glossy,   ///< Reflected or refracted, but never diffusely.
  Diffuse,  ///< It looks for the light that falls on a surface or a medium. Shadow rays are of this type too.
};

/// Which types of ray meet an object. One that emits lights the scene whatever these say.
struct Visibility {
  bool seen_by_camera = true;
  bool seen_in_reflections = true;
  /// Without shadows, light passes through an object. On a point, spot or directional light it means that
  /// nothing blocks that light.
  bool casts_shadows = true;

  bool operator==(const Visibility&) const = default;

  GLIMMER_HD bool admits(RayType type) const {
    if (type == RayType::Camera) return seen_by_camera;
    return type == RayType::Glossy ? seen_in_reflections : casts_shadows;
  }
};

struct VisibilityField {
  using Member = bool Visibility::*;

  std::string_view name;  ///< In files.
  Member member;
};

inline constexpr auto kVisibilityFields = std::to_array<VisibilityField>({
    {"seen_by_camera", &Visibility::seen_by_camera},
    {"seen_in_reflections", &Visibility::seen_in_reflections},
    {"casts_shadows", &Visibility::casts_shadows},
});

/// What is left of a node's own visibility under a parent that has `inherited`.
inline Visibility restricted(Visibility own, Visibility inherited) {
  return {own.seen_by_camera && inherited.seen_by_camera,
          own.seen_in_reflections && inherited.seen_in_reflections,
          own.casts_shadows && inherited.casts_shadows};
}

}  // namespace glimmer
