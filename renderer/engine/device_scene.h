#pragma once

#include <unordered_map>

#include "glimmer/accel/scene_bvh.h"
#include "glimmer/engine/conditioning.h"
#include "glimmer/engine/device_geometry.h"
#include "glimmer/engine/device_lights.h"
#include "glimmer/engine/instance_table.h"
#include "glimmer/engine/material_changes.h"
#include "glimmer/engine/reports.h"
#include "glimmer/engine/shutter_motion.h"
#include "glimmer/integrator/world.h"
#include "glimmer/scene/changes.h"

namespace glimmer {

/// The device's copy of a scene. It starts empty.
class DeviceScene {
 public:
  /// Rays that only look for geometry need no textures, lights or environment.
  enum class Purpose : uint8_t { Rendering, OpaqueRays };

  explicit DeviceScene(const Device& device, Purpose purpose = Purpose::Rendering);

  /// Redoes only what differs from the last scene. If it throws, this object must be discarded.
  SceneUpdate update(const Scene& scene);

  /// For rendering, its geometry has been through the conditioner.
  const Scene& scene() const { return scene_; }
  uint32_t node_of(uint32_t instance) const { return instances_.node(instance); }
  uint32_t instance_count() const { return instances_.size(); }
  SceneBvh& bvh() { return bvh_; }

  /// Valid until the next update or refinement.
  World world() const;

 private:
  void follow(const Scene& scene, bool rebuilds_trees);
  void part_coincident_surfaces(const Scene& scene);
  void probe_users_of(const SceneChanges& changes);
  void update_visibilities();
  void update_textures(const SceneChanges& changes);
  void update_materials(const SceneChanges& changes);
  void rebuild_instances(bool rebuilds_trees);
  void update_instances(const Scene& before, const SceneChanges& changes, MaterialChanges material_changes);
  void replace_geometries(std::span<const uint32_t> indices);
  void upload_geometry_views();
  void rebuild_appearances();
  void run_build(const std::function<BvhWork()>& build);

  // In device_scene_motion.cpp.
  bool play();
  bool place_and_pose(std::span<const uint32_t> moved);
  bool outdates_motion(const SceneChanges& changes) const;
  void update_motion(std::vector<uint32_t>& changed);
  std::optional<Bounds> whereabouts_of(uint32_t instance) const;

  Placement placement_of(uint32_t instance) const;
  bool is_medium(uint32_t instance) const;
  bool emits(uint32_t instance) const;
  const MaterialParameters& parameters_of(uint32_t instance) const {
    return scene_.materials[instances_.material(instance)].parameters;
  }

  Device device_;
  bool is_lit_;
  GeometryConditioner conditioner_;
  std::vector<uint32_t> unprobed_;  ///< The instances that may have come to coincide with others.
  Scene scene_;
  SceneUpdate report_;  ///< Of the update under way.

  std::vector<std::unique_ptr<DeviceTexture>> textures_;
  Buffer<TextureView> texture_views_;
  Buffer<MaterialParameters> materials_;
  bool has_panes_ = false;
  bool has_solids_ = false;
  bool has_scattering_solids_ = false;
  bool has_clear_surfaces_ = false;
  Interior around_camera_;
  std::vector<DeviceGeometry> geometries_;
  /// During an update, those that have lost their index. The trees may read them until they are rearranged.
  std::unordered_multimap<const Geometry*, DeviceGeometry> displaced_;
  /// Likewise, the last pose's vertices. As members, they outlast the refiner if an update throws.
  std::vector<DeviceVertices> retired_;
  Buffer<GeometryView> geometry_views_;
  InstanceTable instances_;
  ShutterMotion motion_;
  Bounds standing_bounds_;  ///< Kept up only while the backdrop has a ground.
  std::vector<Appearance> host_appearances_;
  Buffer<Appearance> appearances_;
  Buffer<Visibility> visibilities_;  ///< Empty if every ray can meet every instance.
  DeviceLights lights_;
  SceneBvh bvh_;  ///< Last, because its background work reads the geometries.
};

}  // namespace glimmer
