#include "glimmer/engine/device_scene/device_scene.h"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <numeric>
#include <utility>

#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/engine/device_scene/coincident_surfaces.h"
#include "glimmer/engine/device_scene/solids_around.h"
#include "glimmer/engine/device_scene/standing_bounds.h"
#include "glimmer/engine/stopwatch.h"

namespace glimmer {
namespace {

/// A replaced geometry leaves the merged tree, which a reloaded file's meshes should not.
constexpr size_t kMostReplacedOneByOne = 4;

/// Adds the nodes that have no parent to `nodes`, which stays in order.
void add_roots(const Scene& scene, std::vector<uint32_t>& nodes) {
  const std::vector<uint32_t> listed = std::exchange(nodes, {});
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].parent == kNone || std::ranges::binary_search(listed, node)) nodes.push_back(node);
  }
}

}  // namespace

DeviceScene::DeviceScene(const Device& device, Purpose purpose)
    : device_(device),
      is_lit_(purpose == Purpose::Rendering),
      textures_(device),
      materials_(device),
      geometries_(device),
      instances_(device),
      poses_(device),
      lights_(device),
      edges_(device),
      panes_(device),
      casters_(device),
      media_(device),
      tracer_(make_tracer(device, tracer_kind_)) {
  rebuild_lights();
}

SceneUpdate DeviceScene::update(const Scene& scene, Rays rays) {
  const Stopwatch stopwatch;
  check_playback(scene.playback);
  report_ = {};
  const bool may_put_off = rays == Rays::FirstHits || !is_lit_;
  if (can_pose_on_device(scene) && (may_put_off || !do_paths_need_poses_on_host(scene)) &&
      (scene.poses == poses_.applied() || pose_on_device(scene.poses))) {
    Scene rest = scene;
    rest.poses = source_.poses;
    follow_on_host(rest);
  } else {
    if (poses_.applied()) report_.restarted = report_.surfaces_changed = true;
    poses_.undo(instances_, *tracer_);
    follow_on_host(scene);
  }
  if (!may_put_off) prepare_for_paths();
  device_.synchronize();
  report_.total_ms = stopwatch.milliseconds();
  return report_;
}

/// Whether it differs from what the host has in the poses of the same nodes, and in no other surface.
bool DeviceScene::can_pose_on_device(const Scene& scene) const {
  if (!scene.poses || !source_.poses || scene.poses == source_.poses ||
      scene.poses->posed() != source_.poses->posed() || derived_.follows_nodes())
    return false;
  Scene rest = scene;
  rest.poses = source_.poses;
  return !compare_scenes(source_, rest).surfaces;
}

bool DeviceScene::pose_on_device(const std::shared_ptr<const Poses>& poses) {
  report_.restarted = report_.surfaces_changed = report_.top_level_built = true;
  return poses_.apply(poses, scene_, instances_, *tracer_);
}

void DeviceScene::follow_on_host(const Scene& scene) {
  source_ = scene;
  const Vec3 last_eye = scene_.camera.eye;
  const Scene derived = derived_.apply(scene);
  follow(is_lit_ ? conditioner_.condition(derived) : derived, false);
  if (is_lit_) {
    part_coincident_surfaces(derived);
    if (report_.surfaces_changed || scene_.camera.eye != last_eye) around_camera_.reset();
    report_.environment_built = lights_.set_environment(scene_.environment);
    lights_.set_background_blur(scene_.backdrop.background == Background::Environment ? scene_.backdrop.blur
                                                                                      : 0.0f);
    if (report_.surfaces_changed) edges_.update(scene_, instances());
    are_casters_stale_ |= report_.surfaces_changed;
  }
}

void DeviceScene::prepare_for_paths() {
  if (!around_camera_)
    around_camera_ = materials_.features().solids
                         ? solids_around(scene_, instances(), bounds(), scene_.camera.eye)
                         : Interior();
  if (!are_casters_stale_) return;
  panes_.rebuild(scene_, instances(), world(), *tracer_);
  update_caustics();
  are_casters_stale_ = false;
}

World DeviceScene::world() const {
  World world{.scene = instances_.view(),
              .media = media_.view(),
              .lights = lights_.view(geometries_.views()),
              .backdrop = {scene_, standing_bounds_, lights_.blurred_background()},
              .has = materials_.features(),
              .around_camera = around_camera_.value_or(Interior()),
              .caustics = caustics_,
              .casters = casters_.view()};
  world.scene.geometries = geometries_.views();
  world.scene.materials = materials_.materials();
  world.scene.textures = textures_.views();
  world.scene.panes = panes_.view();
  world.has.media |= !world.media.empty();
  world.scene.sharp_edges = edges_.view();
  world.scene.has_placed_textures = world.has.placed_textures;
  world.scene.has_placed_cutouts = world.has.placed_cutouts;
  world.has.general |= world.scene.visibilities || geometries_.has_voxels_or_scans();
  world.has.shapes = std::ranges::any_of(geometries_.primitives(), &PrimitiveSet::has_shapes);
  world.has.splats = geometries_.splat_clouds() > 0;
  world.has.only_splats = geometries_.splat_clouds() == geometries_.size();
  return world;
}

void DeviceScene::follow(const Scene& scene, bool rebuilds_trees) {
  const Scene before = std::exchange(scene_, scene);
  SceneChanges changes = compare_scenes(before, scene_);
  const MaterialChanges material_changes = compare_materials(before, scene_, changes);
  // A turntable leaves lamps where they are, so a root may move by starting or ceasing to be one.
  if (material_changes.emission && scene_.playback.turntable.kind == TurntableKind::Spin)
    add_roots(scene_, changes.nodes);
  report_.restarted |= changes.image;
  report_.surfaces_changed |= changes.surfaces;

  if (is_lit_) {
    textures_.update(scene_, changes);
    report_.textures_uploaded += static_cast<uint32_t>(changes.textures.size());
  }
  materials_.update(scene_, changes, report_);
  if (rebuilds_trees || changes.structure || changes.removals ||
      changes.geometries.size() > kMostReplacedOneByOne) {
    rebuild_instances(rebuilds_trees);
    rebuild_lights();
  } else if (edit_instances(changes, material_changes) ||
             before.paths.light_picking != scene_.paths.light_picking) {
    rebuild_lights();
  }

  const bool may_have_moved = changes.structure || material_changes.emission || !changes.nodes.empty() ||
                              !changes.geometries.empty() || before.poses != scene_.poses;
  if (scene_.backdrop.ground && (may_have_moved || !before.backdrop.ground))
    standing_bounds_ = standing_bounds(scene_);
}

/// The geometries at the start of the list that have not changed keep their trees.
void DeviceScene::rebuild_instances(bool rebuilds_trees) {
  const uint32_t kept = rebuilds_trees ? 0 : geometries_.count_in_place(scene_);
  // For another scene the trees go first, so that its memory does not come on top of theirs.
  if (kept == 0) {
    tracer_->update({}, {.kept_geometries = 0});
    media_ = MediaBvh(device_);
  }
  report_.geometries_uploaded += geometries_.rearrange(scene_, kept);
  const std::vector<uint32_t> deformed = geometries_.pose(scene_.playback).deformed;
  if (kept == 0) geometries_.free_retired();
  instances_.rebuild(scene_, geometries_);
  update_tracer({.kept_geometries = kept, .deformed_geometries = deformed});

  report_.instances_uploaded = instances().size();
  unprobed_.resize(instances().size());
  std::iota(unprobed_.begin(), unprobed_.end(), 0u);
}

/// Returns whether the light tables are out of date.
bool DeviceScene::edit_instances(const SceneChanges& changes, MaterialChanges material_changes) {
  const bool has_new_geometry = !changes.geometries.empty();
  geometries_.replace(scene_, changes.geometries);
  report_.geometries_uploaded += static_cast<uint32_t>(changes.geometries.size());
  const DeviceInstances::Changes edit =
      instances_.edit(scene_, geometries_, changes.nodes, material_changes.tracing || has_new_geometry);
  unprobed_ = edit.edited;
  if (material_changes.tracing || material_changes.solidity || has_new_geometry) list_unprobed(changes);

  DeviceInstances::Changes play;
  DeviceGeometries::Posing posing;
  if (changes.playback || has_new_geometry) {
    play = instances_.play(scene_, geometries_);
    posing = geometries_.pose(scene_.playback);
  }
  std::vector<uint32_t> retraced;
  retraced.reserve(edit.retraced.size() + play.retraced.size());
  std::ranges::set_union(edit.retraced, play.retraced, std::back_inserter(retraced));
  update_tracer({.instances = retraced,
                 .replaced_geometries = changes.geometries,
                 .deformed_geometries = posing.deformed});
  report_.instances_uploaded = static_cast<uint32_t>(std::max(edit.edited.size(), retraced.size()));

  if (has_new_geometry || material_changes.emission || edit.affects_lights || play.affects_lights ||
      posing.any_switched)
    return true;
  const bool lights_may_differ = changes.playback || !changes.nodes.empty() || !changes.lights.empty();
  return lights_may_differ && lights_.punctual_lights_changed(scene_, instances());
}

void DeviceScene::update_tracer(TracerChanges changes) {
  report_.geometries_deformed += static_cast<uint32_t>(changes.deformed_geometries.size());
  // Ray queries promise the same hits on both devices, which only Glimmer's own BVH gives.
  const TracerKind kind = geometries_.has_voxels_or_scans() || instances_.may_blur()
                              ? TracerKind::Bvh
                              : available_tracer(device_, is_lit_ ? TracerKind::Embree : TracerKind::Bvh);
  const SceneView view = instances_.view();
  const TracerScene scene{geometries_.primitives(), instances_.records(), view.instances, view.keys};
  if (std::exchange(tracer_kind_, kind) != kind) {
    tracer_ = make_tracer(device_, kind);
    changes = {.kept_geometries = 0};
  }
  if (!changes.kept_geometries && changes.instances.empty() && changes.replaced_geometries.empty() &&
      changes.deformed_geometries.empty())
    return;

  device_.synchronize();  // This keeps uploads out of the time.
  const Stopwatch stopwatch;
  for (const TracerWork work : {tracer_->update(scene, changes), media_.update(scene, changes)}) {
    report_.trees_built += work.trees_built;
    report_.top_level_built |= work.top_level_built;
  }
  geometries_.free_retired();
  device_.synchronize();
  report_.build_ms += stopwatch.milliseconds();
}

void DeviceScene::rebuild_lights() {
  const std::vector<EmittingInstance> emitters = instances_.number_emitters(scene_, geometries_);
  if (is_lit_) lights_.rebuild(scene_, instances(), emitters);
  report_.lights_built = is_lit_;
}

void DeviceScene::update_caustics() {
  const PathSettings& paths = scene_.paths;
  const bool may_trace_photons = paths.integrator == Integrator::Auto &&
                                 paths.light_search == LightSearch::Both && paths.bounce_limits().total > 1 &&
                                 std::ranges::any_of(scene_.materials, [](const Material& material) {
                                   return may_cast_caustics(material.parameters);
                                 });
  caustics_ = may_trace_photons ? lights_.caustic_split(instance_bounds()) : CausticSplit{};
  if (!caustics_.is_on()) return casters_.clear();
  casters_.rebuild(scene_, instances(), [&](const MaterialParameters& material) {
    return may_cast_caustics(material) || caustics_.is_lamp(material);
  });
  if (casters_.view().list.empty()) caustics_ = {};
}

/// Unlike the tracer's bounds, these do not depend on the edits that led to the scene.
Bounds DeviceScene::instance_bounds() const {
  if (poses_.applied()) return tracer_->bounds();  // The host does not know where they are.
  const std::span<const Instance> records = instances_.records();
  Bounds all;
  std::mutex mutex;
  parallel_for(instances().size(), [&](uint32_t begin, uint32_t end) {
    Bounds bounds;
    for (const Instance& record : records.subspan(begin, end - begin)) {
      const Bounds box = transform_bounds(record.to_world, scene_.geometries[record.geometry]->bounds());
      if (!record.is_hidden && is_within_reach(box)) bounds = merge(bounds, box);
    }
    const std::scoped_lock lock(mutex);
    all = merge(all, bounds);
  });
  return all;
}

/// Adds the users of the materials and geometries that have changed.
void DeviceScene::list_unprobed(const SceneChanges& changes) {
  for (uint32_t index = 0; index < instances().size(); ++index) {
    const Node& node = scene_.nodes[instances().node(index)];
    if (std::ranges::binary_search(changes.materials, node.material) ||
        std::ranges::binary_search(changes.geometries, node.geometry))
      unprobed_.push_back(index);
  }
}

/// Each round can bring to light a decal that lay on another decal.
void DeviceScene::part_coincident_surfaces(const Scene& scene) {
  constexpr int kMostRounds = 3;
  const bool is_loading = report_.geometries_uploaded > kMostReplacedOneByOne ||
                          report_.geometries_uploaded == geometries_.size();
  const uint32_t most_probes = is_loading ? 1u << 16 : 1u << 11;
  const std::vector<uint32_t> probed = std::exchange(unprobed_, {});
  for (int round = 0; round < kMostRounds; ++round) {
    const std::vector<SurfaceOffset> offsets =
        find_coincident_surfaces(device_, *tracer_, world().scene, scene_, instances(), probed, most_probes);
    if (offsets.empty()) return;
    conditioner_.add_offsets(offsets);
    follow(conditioner_.condition(scene), is_loading);
  }
}

}  // namespace glimmer
