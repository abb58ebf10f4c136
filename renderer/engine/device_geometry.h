#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/scene/geometry.h"
#include "glimmer/shading/scene_view.h"

namespace glimmer {

/// A Geometry's arrays on the device.
class DeviceGeometry {
 public:
  DeviceGeometry(const Device& device, std::shared_ptr<const Geometry> source);

  const std::shared_ptr<const Geometry>& source() const { return source_; }
  GeometryView view() const;

 private:
  std::shared_ptr<const Geometry> source_;
  Buffer<Vec3> positions_;
  Buffer<UVec3> triangles_;
  Buffer<Shape> shapes_;
  Buffer<Vec3> normals_;
  Buffer<Vec4> tangents_;
  Buffer<Vec4> colors_;
  std::array<Buffer<Vec2>, kUvSetCount> uvs_;
};

}  // namespace glimmer
