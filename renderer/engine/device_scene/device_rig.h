#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/scene/rig.h"

namespace glimmer {

/// The attributes of a mesh that a rig changes. Those that the mesh lacks are empty.
struct DeviceVertices {
  Buffer<Vec3> positions;
  Buffer<Vec3> normals;
  Buffer<Vec4> tangents;
};

/// A Rig's arrays on the device. Only a pose's joints and weights are sent for each frame.
class DeviceRig {
 public:
  DeviceRig(const Device& device, const Rig& rig);

  /// Makes vertices like `current`, in this pose. They are new, since trees may still be reading the old
  /// ones.
  DeviceVertices deform(const RigPose& pose, const DeviceVertices& current) const;

 private:
  struct Frames {
    Frames(const Device& device, const VertexFrames& frames);

    Buffer<Vec3> positions;
    Buffer<Vec3> normals;
    Buffer<Vec3> tangents;
  };

  Device device_;
  Frames bind_;
  Frames displacements_;
  Buffer<Influence> influences_;
};

}  // namespace glimmer
