#pragma once

#include <map>
#include <optional>

#include "glimmer/io/import/import.h"
#include "glimmer/io/pbrt/statement.h"
#include "glimmer/math/precise_transform.h"
#include "glimmer/math/transform.h"

namespace glimmer::pbrt {

/// The state that statements inherit, and that AttributeBegin saves.
struct Attributes {
  Transform transform;  ///< In a finished Description, as the shutter opens.
  Transform end_transform;
  uint32_t material = kNone;    ///< Index into Description::materials.
  uint32_t area_light = kNone;  ///< Index into Description::area_lights.
  uint32_t inside = kNone;      ///< Index into Description::media, as is the next.
  uint32_t outside = kNone;
  uint32_t object = kNone;  ///< Which ObjectBegin block this is within, counted from 0.
  bool reversed = false;
  bool moves_at_start = true;  ///< Which of the two transforms ActiveTransform lets statements change.
  bool moves_at_end = true;

  bool operator==(const Attributes&) const = default;
};

struct Placed {
  Statement statement;
  Attributes attributes;
};

/// A scene in pbrt's own terms, with includes read and each statement's attributes worked out.
struct Description {
  std::map<std::string, Placed> options;  ///< Camera, Film, Sampler, Integrator and PixelFilter, by keyword.
  std::vector<Statement> textures;
  std::vector<Statement> materials;
  std::vector<Statement> area_lights;
  std::vector<Placed> media;
  std::vector<Placed> lights;
  std::vector<Placed> shapes;
  std::vector<Placed> instances;
  std::map<std::string, uint32_t> objects;
  std::map<std::string, uint32_t> named_materials;
  std::map<std::string, uint32_t> named_media;
  Vec2 transform_times{0.0f, 1.0f};
};

Description describe(std::string_view text, Import& import);

/// What `current` becomes, if the statement is one such as Translate or LookAt.
std::optional<PreciseTransform> apply_transform(const Statement& statement, const PreciseTransform& current);

// In motion.cpp: with ActiveTransform, a thing is in one place at the first of the TransformTimes, and in
// another at the second.

Vec2 read_transform_times(const Statement& statement);

/// Replaces each pair of transforms with those at which the camera's shutter opens and closes.
void fit_motion_to_shutter(Description& description, Import& import);

/// The node, with the attributes' transforms applied after its own.
Node placed_node(Node node, const Attributes& attributes);

CameraMotion camera_motion(const Placed& camera);

}  // namespace glimmer::pbrt
