#pragma once

#include "3mf/package.h"
#include "common/glb_writer.h"

namespace glimmer::converters {

/// What the corners of triangles can refer to: named materials, colours, or places in a texture.
struct PropertyGroup {
  enum class Kind : uint8_t { Materials, Colors, Texture };

  Kind kind = Kind::Materials;
  std::vector<Vec4> values;        ///< Linear colours, or UVs.
  std::vector<std::string> names;  ///< Of materials.
  MapSource image;
};

/// The objects and property groups of one part of a package, by their ids.
class Resources {
 public:
  Resources(Package& package, const std::string& part);

  /// Throws std::runtime_error if there is no such object.
  pugi::xml_node object(uint32_t id) const;
  /// The result is null if there is no such group.
  const PropertyGroup* group(uint32_t id) const;

 private:
  PropertyGroup read_texture_group(pugi::xml_node element, Package& package) const;
  PropertyGroup read_layers(pugi::xml_node element) const;

  std::map<uint32_t, pugi::xml_node> elements_;
  std::map<uint32_t, PropertyGroup> groups_;
};

}  // namespace glimmer::converters
