#pragma once

#include <map>
#include <optional>

#include "glimmer/io/import/import.h"
#include "glimmer/io/pbrt/statement.h"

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

}  // namespace glimmer::pbrt
