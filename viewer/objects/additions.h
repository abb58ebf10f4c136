// What the Add menu adds.
#pragma once

#include <array>

#include "glimmer/engine/projection.h"
#include "glimmer/scene/scene.h"

namespace glimmer::viewer {

enum class Addition : uint8_t {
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

inline constexpr std::array kAdditionNames = {"Sphere",          "Box",         "Ground plane", "Fog box",
                                              "Cloud",           "Point light", "Spot light",   "Sun",
                                              "Rectangle light", "Sphere light"};

/// What the user is looking at.
struct Site {
  Projection view;
  Vec3 focus{0.0f};       ///< The surface in the middle of the picture, or else the camera's target.
  float exposure = 0.0f;  ///< In stops, with what auto-exposure adds.
};

/// A shape goes just in front of the focus, the ground under the scene, and fog around it. A light goes where
/// it can be seen, and is aimed at the focus and made strong enough to show there. Returns the new node.
uint32_t add_object(Scene& scene, Addition kind, const Site& site);

}  // namespace glimmer::viewer
