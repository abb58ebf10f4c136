#include "glimmer/engine/device_scene.h"

#include <numeric>
#include <utility>

#include "glimmer/engine/coincident_surfaces.h"
#include "glimmer/engine/solids_around.h"
#include "glimmer/engine/standing_bounds.h"
#include "glimmer/engine/stopwatch.h"
#include "glimmer/shading/panes.h"

namespace glimmer {
namespace {

/// Each costs a pass over the merged tree and leaves it, which a reloaded file's meshes should not.
constexpr size_t kMostReplacedOneByOne = 4;

bool is_solid(const Material& material) { return material.parameters.is_solid(); }

bool is_clear(const Material& material) { return material.parameters.transmission > 0.0f; }

bool is_scattering_solid(const Material& material) {
  return material.parameters.has_medium() && material.parameters.is_solid();
}

bool has_panes(const Scene& scene) {
  return std::ranges::any_of(scene.materials, [&](const Material& material) {
    return is_pane(material.parameters, scene.paths.solid_panes);
  });
}

/// Adds the nodes that have no parent to `nodes`, which stays in order.
void add_roots(const Scene& scene, std::vector<uint32_t>& nodes) {
  const std::vector<uint32_t> listed = std::exchange(nodes, {});
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].parent == kNone || std::ranges::binary_search(listed, node)) nodes.push_back(node);
  }
}

}  // namespace

DeviceScene::DeviceScene(const Device& device, Purpose purpose)
    : device_(device), is_lit_(purpose == Purpose::Rendering), lights_(device), bvh_(device, {}, {}) {
  rebuild_appearances();
}

SceneUpdate DeviceScene::update(const Scene& scene) {
  const Stopwatch stopwatch;
  check_playback(scene.playback);
  report_ = {};
  const Vec3 last_eye = scene_.camera.eye;
  follow(is_lit_ ? conditioner_.condition(scene) : scene, false);
  if (is_lit_) part_coincident_surfaces(scene);
  if (is_lit_ && (report_.surfaces_changed || scene_.camera.eye != last_eye))
    around_camera_ =
        has_solids_ ? solids_around(scene_, instances_, bvh_.view().bounds, scene_.camera.eye) : Interior();
  report_.environment_built = is_lit_ && lights_.set_environment(scene_.environment);
  device_.synchronize();
  report_.total_ms = stopwatch.milliseconds();
  return report_;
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
        find_coincident_surfaces(device_, world(), scene_, instances_, probed, most_probes);
    if (offsets.empty()) return;
    conditioner_.add_offsets(offsets);
    follow(conditioner_.condition(scene), is_loading);
  }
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

  if (is_lit_) update_textures(changes);
  update_materials(changes);
  if (rebuilds_trees || changes.structure || changes.removals ||
      changes.geometries.size() > kMostReplacedOneByOne) {
    rebuild_instances(rebuilds_trees);
  } else {
    update_instances(before, changes, material_changes);
  }
  const bool may_have_moved =
      changes.structure || material_changes.emission || !changes.nodes.empty() || !changes.geometries.empty();
  if (scene_.backdrop.ground && (may_have_moved || !before.backdrop.ground))
    standing_bounds_ = standing_bounds(scene_);
  if (!changes.materials.empty() || before.paths.solid_panes != scene_.paths.solid_panes)
    has_panes_ = has_panes(scene_);
  if (!changes.materials.empty() || changes.removals) {
    has_solids_ = std::ranges::any_of(scene_.materials, is_solid);
    has_scattering_solids_ = std::ranges::any_of(scene_.materials, is_scattering_solid);
    has_clear_surfaces_ = std::ranges::any_of(scene_.materials, is_clear);
  }
}

World DeviceScene::world() const {
  return {bvh_.view(),
          {bvh_.instances(), appearances_.span(), geometry_views_.span(), materials_.span(),
           texture_views_.span(), bvh_.keys(), visibilities_.data()},
          lights_.view(geometry_views_.span()),
          BackdropView(scene_.backdrop, standing_bounds_, {scene_.camera, scene_.output.size.aspect()}),
          has_panes_,
          has_scattering_solids_ || bvh_.view().has_media,
          has_solids_,
          has_clear_surfaces_,
          around_camera_};
}

void DeviceScene::update_textures(const SceneChanges& changes) {
  if (changes.textures.empty() && !changes.removals) return;
  textures_.resize(scene_.textures.size());
  for (const uint32_t index : changes.textures) {
    const Texture& texture = scene_.textures[index];
    textures_[index] = std::make_unique<DeviceTexture>(device_, texture.image, texture.sampling);
    ++report_.textures_uploaded;
  }
  std::vector<TextureView> views;
  views.reserve(textures_.size());
  for (const auto& texture : textures_) views.push_back(texture->view());
  texture_views_ = Buffer(device_, views);
}

void DeviceScene::update_materials(const SceneChanges& changes) {
  const auto record = [this](uint32_t index) {
    check_material(scene_, index);
    ++report_.materials_uploaded;
    return clamp_to_ranges(scene_.materials[index].parameters);
  };
  if (materials_.size() == scene_.materials.size() && !changes.removals) {
    for (const uint32_t index : changes.materials) materials_.set(index, record(index));
    return;
  }
  std::vector<MaterialParameters> records(scene_.materials.size());
  for (uint32_t index = 0; index < records.size(); ++index) records[index] = record(index);
  materials_ = Buffer(device_, records);
}

Placement DeviceScene::placement_of(uint32_t instance) const {
  return {instances_.to_world(instance),
          scene_.nodes[instances_.node(instance)].geometry,
          instances_.visibility(instance) == Visibility{} ? filtering_of(parameters_of(instance))
                                                          : Filtering::All,
          instances_.is_hidden(instance),
          motion_.range(instance),
          is_medium(instance)};
}

bool DeviceScene::is_medium(uint32_t instance) const {
  const Geometry& geometry = *scene_.geometries[scene_.nodes[instances_.node(instance)].geometry];
  return geometry.grid() || (parameters_of(instance).medium_only && !geometry.voxels());
}

bool DeviceScene::emits(uint32_t instance) const {
  return !instances_.is_hidden(instance) && emittance(parameters_of(instance)) > 0.0f && !is_medium(instance);
}

/// Geometries that are already on the device stay there, and those at the start of the list keep their trees.
void DeviceScene::rebuild_instances(bool rebuilds_trees) {
  instances_ = InstanceTable(scene_);
  uint32_t unmoved = 0;
  while (!rebuilds_trees && unmoved < std::min<size_t>(geometries_.size(), scene_.geometries.size()) &&
         geometries_[unmoved].source() == scene_.geometries[unmoved]) {
    ++unmoved;
  }
  // For another scene the trees go first, so that its memory does not come on top of theirs.
  if (unmoved == 0) bvh_.rearrange({}, 0, {});

  for (; geometries_.size() > unmoved; geometries_.pop_back())
    displaced_.emplace(geometries_.back().source().get(), std::move(geometries_.back()));
  for (uint32_t index = unmoved; index < scene_.geometries.size(); ++index) {
    auto kept = displaced_.extract(scene_.geometries[index].get());
    geometries_.push_back(kept ? std::move(kept.mapped())
                               : DeviceGeometry(device_, scene_.geometries[index]));
    report_.geometries_uploaded += kept ? 0 : 1;
    if (!kept) geometries_.back().pose(device_, scene_.playback);
  }
  if (unmoved == 0) displaced_.clear();
  upload_geometry_views();

  std::vector<PrimitiveSet> primitives;
  primitives.reserve(geometries_.size());
  for (const DeviceGeometry& geometry : geometries_) primitives.push_back(geometry.view().primitives);
  motion_.update(scene_, instances_);
  bvh_.set_keys(motion_.keys());
  std::vector<Placement> placements(instances_.size());
  for (uint32_t index = 0; index < instances_.size(); ++index) placements[index] = placement_of(index);
  run_build([&] { return bvh_.rearrange(std::move(primitives), unmoved, placements); });
  displaced_.clear();
  place_and_pose({});
  report_.instances_uploaded = instances_.size();
  unprobed_.resize(instances_.size());
  std::iota(unprobed_.begin(), unprobed_.end(), 0u);
  update_visibilities();
  rebuild_appearances();
}

void DeviceScene::update_instances(const Scene& before, const SceneChanges& changes,
                                   MaterialChanges material_changes) {
  replace_geometries(changes.geometries);
  bool lights_are_stale = !changes.geometries.empty() || material_changes.emission ||
                          before.paths.light_picking != scene_.paths.light_picking;

  std::vector<uint32_t> changed = instances_.update(scene_, changes.nodes);
  unprobed_ = changed;
  if (material_changes.tracing || material_changes.solidity || !changes.geometries.empty())
    probe_users_of(changes);
  if (std::ranges::any_of(changes.nodes, [&](uint32_t node) {
        return before.nodes[node].visibility != scene_.nodes[node].visibility;
      }))
    update_visibilities();
  const bool has_new_keys = outdates_motion(changes);
  if (has_new_keys) update_motion(changed);

  std::vector<PlacementEdit> edits;
  const auto sync_placement = [&](uint32_t index) {
    const Placement now = placement_of(index);
    if (now != bvh_.placement(index) || (has_new_keys && now.keys.segments > 0))
      edits.push_back({index, now.to_world, now.filtering, now.hidden, now.keys, now.is_medium});
  };
  for (const uint32_t index : changed) {
    sync_placement(index);
    Appearance& appearance = host_appearances_[index];
    lights_are_stale |= appearance.emitter != kNone || emits(index);
    if (std::exchange(appearance.material, instances_.material(index)) != instances_.material(index)) {
      appearances_.set(index, appearance);
    }
  }
  if (material_changes.tracing || !changes.geometries.empty()) {
    edits.clear();
    for (uint32_t index = 0; index < instances_.size(); ++index) sync_placement(index);
  }

  if (!edits.empty()) run_build([&] { return bvh_.edit(edits); });
  report_.instances_uploaded = static_cast<uint32_t>(std::max(changed.size(), edits.size()));
  if (changes.playback || !changes.geometries.empty()) lights_are_stale |= play();
  if (changes.playback || !changes.nodes.empty() || !changes.lights.empty()) {
    lights_are_stale |= lights_.punctual_lights_changed(scene_, instances_);
  }
  if (lights_are_stale) rebuild_appearances();
}

void DeviceScene::probe_users_of(const SceneChanges& changes) {
  for (uint32_t index = 0; index < instances_.size(); ++index) {
    const Node& node = scene_.nodes[instances_.node(index)];
    if (std::ranges::binary_search(changes.materials, node.material) ||
        std::ranges::binary_search(changes.geometries, node.geometry))
      unprobed_.push_back(index);
  }
}

void DeviceScene::update_visibilities() {
  std::vector<Visibility> visibilities(instances_.size());
  for (uint32_t index = 0; index < instances_.size(); ++index)
    visibilities[index] = instances_.visibility(index);
  if (std::ranges::count(visibilities, Visibility{}) == std::ssize(visibilities)) visibilities.clear();
  visibilities_ = Buffer(device_, visibilities);
}

void DeviceScene::replace_geometries(std::span<const uint32_t> indices) {
  if (indices.empty()) return;
  for (const uint32_t index : indices) {
    DeviceGeometry replacement(device_, scene_.geometries[index]);
    run_build([&] { return bvh_.replace_geometry(index, replacement.view().primitives); });
    geometries_[index] = std::move(replacement);
    ++report_.geometries_uploaded;
  }
  upload_geometry_views();
}

void DeviceScene::upload_geometry_views() {
  std::vector<GeometryView> views;
  views.reserve(geometries_.size());
  for (const DeviceGeometry& geometry : geometries_) views.push_back(geometry.view());
  geometry_views_ = Buffer(device_, views);
}

/// Gives each instance its material, and builds the light tables.
void DeviceScene::rebuild_appearances() {
  std::vector<EmittingInstance> emitters;
  host_appearances_.resize(instances_.size());
  for (uint32_t index = 0; index < instances_.size(); ++index) {
    host_appearances_[index] = {.material = instances_.material(index)};
    if (!emits(index)) continue;
    host_appearances_[index].emitter = static_cast<uint32_t>(emitters.size());
    emitters.push_back({index, whereabouts_of(index)});
  }
  appearances_ = Buffer(device_, host_appearances_);
  if (is_lit_) lights_.rebuild(scene_, instances_, emitters);
  report_.lights_built = is_lit_;
}

void DeviceScene::run_build(const std::function<BvhWork()>& build) {
  device_.synchronize();  // Keeps uploads out of the time.
  const Stopwatch stopwatch;
  const BvhWork work = build();
  device_.synchronize();
  report_.build_ms += stopwatch.milliseconds();
  report_.trees_built += work.trees_built;
  report_.top_level_built |= work.top_level_built;
}

}  // namespace glimmer
