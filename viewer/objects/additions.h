// What the Add menu adds.
#pragma once

#include <array>

#include "glimmer/engine/projection.h"
#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

enum class ObjectKind : uint8_t {
  Sphere,
  Box,
  Ground,
  Fog,
  Cloud,
  PointLight,
  SpotLight,
  Sun,
  RectangleLight,
  SphereLight
};

inline constexpr std::array kObjectKindNames = {"Sphere",          "Box",         "Ground plane", "Fog box",
                                                "Cloud",           "Point light", "Spot light",   "Sun",
                                                "Rectangle light", "Sphere light"};

/// What the user is looking at.
struct PlacementContext {
  Projection view;
  Vec3 focus{0.0f};              ///< The surface in the middle of the picture, or else the camera's target.
  float exposure = 0.0f;         ///< In stops, with what auto-exposure adds.
  float brightness = 0.0f;       ///< How brightly things there show already; see center_brightness().
  std::optional<Vec3> obstacle;  ///< The surface that is seen at light_pixel(), if any.
};

/// The linear value, up to 1, that the brighter things in the middle of a picture reach.
float center_brightness(const ByteImage& picture);

/// Where a light goes in the picture. A rectangle is just above it, since its back is black.
Vec2 light_pixel(ObjectKind kind, ImageSize size);

/// A shape goes just in front of the focus, the ground under the scene, and fog around it. A light is aimed
/// at the focus, and made strong enough to show there without burning it out. Returns the new node.
uint32_t add_object(Scene& scene, ObjectKind kind, const PlacementContext& context);

}  // namespace glimmer::viewer
