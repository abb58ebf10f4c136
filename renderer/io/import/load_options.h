// The LoadOptions that apply to every format. The scene has y up, and is in metres.
#pragma once

#include <array>

#include "glimmer/io/load_scene.h"

namespace glimmer {

inline constexpr std::string_view kUpAxisNames = "y|z|x|-y";  // In UpAxis's order.
inline constexpr std::string_view kUnitNames = "mm|cm|m|in|ft";
inline constexpr std::array kMetresInUnits = {0.001f, 0.01f, 1.0f, 0.0254f, 0.3048f};
inline constexpr float kLeastScale = 1e-9f;
inline constexpr float kGreatestScale = 1e9f;
inline constexpr float kLeastFineness = 0.125f;
inline constexpr float kGreatestFineness = 16.0f;

/// The camera that sees the transformed scene as `camera` sees the original.
Camera transform_camera(const Transform& transform, Camera camera);

CameraPath transform_path(const Transform& transform, CameraPath path);

/// From a file's coordinates to the scene's.
Transform orientation(UpAxis up, float scale);

/// Turns and scales the scene. Its cameras, its lights' reach and the depth of its glass follow, so that it
/// looks the same. The environment stays as it is.
void orient_scene(Scene& scene, UpAxis up, float scale);

/// Applies the options to a scene that no reader has applied them to: a .glimmer file or a built-in one.
/// Throws std::invalid_argument if they name a variant or a scene that it does not have.
void apply_load_options(Scene& scene, const LoadOptions& options);

}  // namespace glimmer
