#include "glimmer/engine/device_scene/device_rig.h"

#include "glimmer/device/launch.h"
#include "glimmer/engine/device_scene/deform_vertices.h"

namespace glimmer {

DeviceRig::Frames::Frames(const Device& device, const VertexFrames& frames)
    : positions(device, frames.positions),
      normals(device, frames.normals),
      tangents(device, frames.tangents) {}

DeviceRig::DeviceRig(const Device& device, const Rig& rig)
    : device_(device),
      bind_(device, rig.bind),
      displacements_(device, rig.displacements),
      influences_(device, rig.influences) {}

DeviceVertices DeviceRig::deform(const RigPose& pose, const DeviceVertices& current) const {
  std::vector<kernels::DeformVertices::ActiveTarget> active;
  for (uint32_t target = 0; target < pose.weights.size(); ++target) {
    if (pose.weights[target] != 0.0f) active.push_back({target, pose.weights[target]});
  }
  const Buffer targets(device_, active);
  const Buffer joints(device_, pose.joints);
  DeviceVertices result{{device_, current.positions.size()},
                        {device_, current.normals.size()},
                        {device_, current.tangents.size()}};
  launch(device_, result.positions.size(),
         kernels::DeformVertices{{bind_.positions.data(), displacements_.positions.data()},
                                 {bind_.normals.data(), displacements_.normals.data()},
                                 {bind_.tangents.data(), displacements_.tangents.data()},
                                 targets.span(),
                                 influences_.span(),
                                 joints.span(),
                                 current.tangents.data(),
                                 result.positions.span(),
                                 result.normals.data(),
                                 result.tangents.data()});
  return result;
}

}  // namespace glimmer
