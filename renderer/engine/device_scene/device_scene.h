#pragma once

#include "glimmer/accel/bvh/media_bvh.h"
#include "glimmer/engine/device_scene/conditioning.h"
#include "glimmer/engine/device_scene/device_casters.h"
#include "glimmer/engine/device_scene/device_edges.h"
#include "glimmer/engine/device_scene/device_instances.h"
#include "glimmer/engine/device_scene/device_materials.h"
#include "glimmer/engine/device_scene/device_panes.h"
#include "glimmer/engine/device_scene/device_poses.h"
#include "glimmer/engine/device_scene/device_textures.h"
#include "glimmer/scene/derived/derived_geometry.h"

namespace glimmer {

/// The device's copy of a scene. It finds what an edit has changed, and hands that to the parts that hold the
/// materials, geometries, instances and lights, and to the tracer. It starts empty.
class DeviceScene {
 public:
  /// Rays that only look for geometry need no textures, lights or environment.
  enum class Purpose : uint8_t { Rendering, OpaqueRays };

  /// First hits need not know the panes, the casters of caustics, or the solids around the camera.
  enum class Rays : uint8_t { Paths, FirstHits };

  explicit DeviceScene(const Device& device, Purpose purpose = Purpose::Rendering);

  /// Redoes only what differs from the last scene. If it throws, this object must be discarded.
  SceneUpdate update(const Scene& scene, Rays rays = Rays::Paths);

  /// Its labels and sections have been carried out. For rendering, it has been through the conditioner too.
  /// This and instances() may have earlier poses, if the device could take the new ones alone.
  const Scene& scene() const { return scene_; }
  const InstanceTable& instances() const { return instances_.table(); }
  std::span<const PrimitiveSet> primitives() const { return geometries_.primitives(); }
  const std::string& texture_loss() const { return textures_.loss(); }
  Bounds bounds() const { return merge(tracer_->bounds(), media_.view().bounds); }

  /// These two are valid until the next update.
  Tracer& tracer() const { return *tracer_; }
  World world() const;

 private:
  bool can_pose_on_device(const Scene& scene) const;
  bool pose_on_device(const std::shared_ptr<const Poses>& poses);
  void follow_on_host(const Scene& scene);
  void follow(const Scene& scene, bool rebuilds_trees);
  void rebuild_instances(bool rebuilds_trees);
  bool edit_instances(const SceneChanges& changes, MaterialChanges material_changes);
  void update_tracer(TracerChanges changes);
  void rebuild_lights();
  void prepare_for_paths();
  void update_caustics();
  Bounds instance_bounds() const;
  void list_unprobed(const SceneChanges& changes);
  void part_coincident_surfaces(const Scene& scene);

  Device device_;
  bool is_lit_;
  DerivedGeometry derived_;
  GeometryConditioner conditioner_;
  std::vector<uint32_t> unprobed_;  ///< The instances that may have come to coincide with others.
  Scene source_;                    ///< The last scene that the host followed, as it was given.
  Scene scene_;
  SceneUpdate report_;  ///< Of the update under way.

  DeviceTextures textures_;
  DeviceMaterials materials_;
  DeviceGeometries geometries_;
  DeviceInstances instances_;
  DevicePoses poses_;
  DeviceLights lights_;
  DeviceEdges edges_;
  DevicePanes panes_;
  DeviceCasters casters_;
  CausticSplit caustics_;
  std::optional<Interior> around_camera_;  ///< Nothing while it is out of date.
  bool are_casters_stale_ = false;         ///< The panes are then too.
  Bounds standing_bounds_;                 ///< Kept up only while the backdrop has a ground.
  MediaBvh media_;
  TracerKind tracer_kind_ = TracerKind::Bvh;
  std::unique_ptr<Tracer> tracer_;  ///< Last, because its background work reads the geometries.
};

}  // namespace glimmer
