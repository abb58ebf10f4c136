#include "glimmer/engine/device_scene/device_poses.h"

#include "glimmer/engine/device_scene/placed_lights.h"
#include "glimmer/scene/animation.h"

namespace glimmer {
namespace {

/// There are none unless every posed node is a lone instance that stands still between poses.
std::vector<PoseTarget> find_targets(const Scene& scene, const DeviceInstances& instances,
                                     const Tracer& tracer) {
  const InstanceTable& table = instances.table();
  std::vector<PoseTarget> targets;
  std::vector<uint32_t> moved;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    const uint32_t parent = scene.nodes[node].parent;
    if (is_posed(scene, parent)) return {};
    if (!is_posed(scene, node)) continue;
    const uint32_t instance = table.instance_of(node);
    if (instance == kNone || may_move(scene, node) || instances.records()[instance].moves()) return {};
    if (table.is_hidden(instance)) continue;
    targets.push_back({parent == kNone ? Transform{} : table.node_to_world(parent),
                       scene.poses->posed()->slots[node], instance});
    moved.push_back(instance);
  }
  return tracer.can_follow_on_device(moved) ? targets : std::vector<PoseTarget>();
}

}  // namespace

bool do_paths_need_poses_on_host(const Scene& scene) {
  std::vector<uint8_t> needs_host;
  needs_host.reserve(scene.materials.size());
  for (const Material& material : scene.materials) {
    const MaterialParameters& parameters = material.parameters;
    needs_host.push_back(emittance(parameters) > 0.0f || parameters.is_solid() ||
                         parameters.edge_radius > 0.0f);
  }
  return scene.backdrop.ground || std::ranges::any_of(scene.poses->posed()->nodes, [&](uint32_t index) {
           const Node& node = scene.nodes[index];
           return node.light != kNone || node.geometry == kNone || needs_host[node.material];
         });
}

bool DevicePoses::apply(const std::shared_ptr<const Poses>& poses, const Scene& scene,
                        DeviceInstances& instances, Tracer& tracer) {
  if (!applied_) targets_ = Buffer(device_, find_targets(scene, instances, tracer));
  if (targets_.empty()) return false;
  applied_ = poses;

  const bool is_here = poses->on_gpu() && poses->on_gpu()->gpu() == device_.cuda_queue().ordinal;
  const Buffer<Transform> copy(device_, is_here ? std::span<const Transform>() : poses->transforms());
  const auto flat_count = zeroed_buffer<uint32_t>(device_, 1);
  launch(device_, targets_.size(),
         kernels::PoseInstances{targets_.span(), is_here ? poses->on_gpu()->view() : copy.data(),
                                instances.device_records(), flat_count.data()});
  tracer.follow_on_device();
  // An instance that is flat has no space of its own, so the host must merge it with the others.
  if (download_value(device_, flat_count.data()) > 0) undo(instances, tracer);
  return applied_ != nullptr;
}

void DevicePoses::undo(DeviceInstances& instances, Tracer& tracer) {
  if (!std::exchange(applied_, nullptr)) return;
  instances.restore_records();
  tracer.follow_on_device();
}

}  // namespace glimmer
