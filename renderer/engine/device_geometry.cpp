#include "glimmer/engine/device_geometry.h"

namespace glimmer {

DeviceGeometry::DeviceGeometry(const Device& device, std::shared_ptr<const Geometry> source)
    : source_(std::move(source)) {
  if (!source_) throw std::invalid_argument("a geometry is missing");
  if (const ShapeSet* shapes = source_->shapes()) {
    shapes_ = Buffer(device, *shapes);
    colors_ = Buffer(device, source_->shape_colors());
  }
  const Mesh* mesh = source_->mesh();
  if (!mesh) return;
  positions_ = Buffer(device, mesh->positions);
  triangles_ = Buffer(device, mesh->triangles);
  normals_ = Buffer(device, mesh->normals);
  tangents_ = Buffer(device, mesh->tangents);
  colors_ = Buffer(device, mesh->colors);
  for (uint32_t set = 0; set < kUvSetCount; ++set) uvs_[set] = Buffer(device, mesh->uvs[set]);
}

GeometryView DeviceGeometry::view() const {
  return {.primitives = {positions_.span(), triangles_.span(), shapes_.span()},
          .normals = normals_.data(),
          .tangents = tangents_.data(),
          .colors = colors_.data(),
          .uvs = {uvs_[0].data(), uvs_[1].data()}};
}

}  // namespace glimmer
