#pragma once

#include "glimmer/io/gltf/accessor.h"

namespace draco {
class PointCloud;
}

namespace glimmer::gltf {

/// A primitive that KHR_draco_mesh_compression held.
class DracoPrimitive {
 public:
  /// Decodes what the extension's object refers to. Throws FileError.
  DracoPrimitive(const Document& document, const JsonView& compression);

  /// Three for each triangle. Empty for a point cloud.
  const std::vector<uint32_t>& corners() const { return corners_; }

  /// Returns nothing if the attribute is not among the compressed ones. Its bytes are valid for as long as
  /// this object is.
  std::optional<Layout> attribute(std::string_view name) const;

 private:
  JsonView compression_;
  std::shared_ptr<draco::PointCloud> decoded_;
  std::vector<uint32_t> corners_;
};

}  // namespace glimmer::gltf
