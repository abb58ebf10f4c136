// The objects and lights of the Add menu.
#pragma once

#include <array>

#include "glimmer/engine/projection.h"
#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

enum class ObjectKind : uint8_t {
  Sphere,
  Box,
  Ground,
  CurvedBackdrop,
  Fog,
  Cloud,
  PointLight,
  SpotLight,
  Sun,
  RectangleLight,
  SphereLight,
  Softbox
};

inline constexpr std::array kObjectKindNames = {
    "Sphere",      "Box",        "Ground plane", "Curved backdrop", "Fog box",      "Cloud",
    "Point light", "Spot light", "Sun",          "Rectangle light", "Sphere light", "Softbox"};

/// What the user is looking at, which decides the place, size and strength of a new object.
struct PlacementContext {
  Projection view;
  Vec3 focus{0.0f};              ///< The surface in the middle of the picture, or else the camera's target.
  float exposure = 0.0f;         ///< In stops, including what auto-exposure adds.
  float brightness = 0.0f;       ///< How bright the picture already is there; see center_brightness().
  std::optional<Vec3> obstacle;  ///< The surface that is seen at light_pixel(), if any.
};

/// The 90th percentile of the linear brightness in the middle of a picture, from 0 to 1.
float center_brightness(const ByteImage& picture);

/// Where in the picture a new light goes. A rectangle goes just above the picture, because its black back
/// would hide the scene.
Vec2 light_pixel(ObjectKind kind, ImageSize size);

/// A shape goes just in front of the focus, the ground under the scene, and fog around it. A light is aimed
/// at the focus, and made strong enough to show there without burning it out. Returns the new node.
uint32_t add_object(Scene& scene, ObjectKind kind, const PlacementContext& context);

/// Moves and turns a light so that the camera sees its reflection at a point of a surface. It keeps its
/// distance from that point.
void place_highlight(Scene& scene, uint32_t light, Vec3 point, Vec3 normal);

}  // namespace glimmer::viewer
