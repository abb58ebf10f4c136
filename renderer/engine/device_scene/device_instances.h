#pragma once

#include "glimmer/engine/device_scene/device_geometries.h"
#include "glimmer/engine/device_scene/device_lights.h"
#include "glimmer/engine/device_scene/instance_table.h"
#include "glimmer/engine/device_scene/shutter_motion.h"

namespace glimmer {

/// A scene's instances on the device: their places, motion keys, materials and visibility. Tracers and
/// shading both read them.
class DeviceInstances {
 public:
  explicit DeviceInstances(Device device) : device_(std::move(device)) {}

  /// Which instances an update has affected, in ascending order.
  struct Changes {
    std::vector<uint32_t> edited;
    std::vector<uint32_t> retraced;  ///< Those that a tracer would see differently.
    bool affects_lights = false;
  };

  /// For a scene whose nodes or geometries have been added, removed or renumbered. Follow it with
  /// number_emitters().
  void rebuild(const Scene& scene, const DeviceGeometries& geometries);

  /// Follows changes to these nodes. With `checks_all`, it also looks for changes to the others' materials
  /// and geometry.
  Changes edit(const Scene& scene, const DeviceGeometries& geometries, std::span<const uint32_t> nodes,
               bool checks_all);

  /// Takes the instances to the playback's moment.
  Changes play(const Scene& scene, const DeviceGeometries& geometries);

  /// Gives each instance its material and its place among the emitters. Returns those, in that order.
  std::vector<EmittingInstance> number_emitters(const Scene& scene, const DeviceGeometries& geometries);

  const InstanceTable& table() const { return table_; }
  std::span<const Instance> records() const { return records_; }
  /// What is written here lasts until restore_records(), which must come before any other change.
  std::span<Instance> device_records() const { return device_records_.span(); }
  void restore_records() { device_records_.upload(records_); }
  bool may_blur() const { return motion_.has_candidates(); }

  /// Fills in the members that are about instances.
  SceneView view() const;

 private:
  Instance make_record(const Scene& scene, const DeviceGeometries& geometries, uint32_t index) const;

  void update_motion(const Scene& scene, std::vector<uint32_t>& changed);
  void upload_records(std::span<const uint32_t> changed);
  void upload_visibilities();

  Device device_;
  InstanceTable table_;
  ShutterMotion motion_;
  std::vector<Instance> records_;
  std::vector<Appearance> appearances_;
  std::vector<Visibility> visibilities_;
  Buffer<Instance> device_records_;
  Buffer<Decomposed> device_keys_;
  Buffer<Appearance> device_appearances_;
  Buffer<Visibility> device_visibilities_;  ///< Empty if every ray can meet every instance.
};

}  // namespace glimmer
