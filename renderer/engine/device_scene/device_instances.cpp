#include "glimmer/engine/device_scene/device_instances.h"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "glimmer/device/cpu/parallel_for.h"
#include "glimmer/engine/device_scene/device_materials.h"

namespace glimmer {

void DeviceInstances::rebuild(const Scene& scene, const DeviceGeometries& geometries) {
  table_ = InstanceTable(scene);
  std::vector<uint32_t> moving;
  update_motion(scene, moving);
  records_.resize(table_.size());
  visibilities_.resize(table_.size());
  parallel_for(table_.size(), [&](uint32_t begin, uint32_t end) {
    for (uint32_t index = begin; index < end; ++index) {
      records_[index] = make_record(scene, geometries, index);
      visibilities_[index] = table_.visibility(index);
    }
  });
  device_records_ = Buffer(device_, records_);
  upload_visibilities();
}

DeviceInstances::Changes DeviceInstances::edit(const Scene& scene, const DeviceGeometries& geometries,
                                               std::span<const uint32_t> nodes, bool checks_all) {
  Changes changes{table_.update(scene, nodes)};
  const bool has_new_keys =
      motion_.has_candidates()
          ? !nodes.empty() || checks_all
          : std::ranges::any_of(nodes, [&](uint32_t node) { return glimmer::may_blur(scene, node); });
  std::vector<uint32_t> suspects = changes.edited;
  if (has_new_keys) update_motion(scene, suspects);

  bool has_new_visibility = false;
  for (const uint32_t index : suspects) {
    Appearance& appearance = appearances_[index];
    changes.affects_lights |=
        appearance.emitter != kNone || emittance(scene.materials[table_.material(index)].parameters) > 0.0f;
    has_new_visibility |=
        std::exchange(visibilities_[index], table_.visibility(index)) != table_.visibility(index);
    if (std::exchange(appearance.material, table_.material(index)) != table_.material(index))
      device_appearances_.set(index, appearance);
  }
  if (has_new_visibility) upload_visibilities();

  if (checks_all) {
    suspects.resize(table_.size());
    std::iota(suspects.begin(), suspects.end(), 0u);
  }
  for (const uint32_t index : suspects) {
    const Instance record = make_record(scene, geometries, index);
    if (std::exchange(records_[index], record) != record || (has_new_keys && record.moves()))
      changes.retraced.push_back(index);
  }
  upload_records(changes.retraced);
  return changes;
}

DeviceInstances::Changes DeviceInstances::play(const Scene& scene, const DeviceGeometries& geometries) {
  std::vector<uint32_t> moved = table_.play(scene);
  if (scene.playback.shutter > 0.0f || motion_.has_candidates()) update_motion(scene, moved);
  parallel_for(static_cast<uint32_t>(moved.size()), [&](uint32_t begin, uint32_t end) {
    for (const uint32_t index : std::span(moved).subspan(begin, end - begin)) {
      Instance& record = records_[index];
      place_instance(record, table_.to_world(index), motion_.range(index),
                     geometries.primitives()[record.geometry]);
    }
  });
  upload_records(moved);
  const bool moves_emitter =
      std::ranges::any_of(moved, [&](uint32_t index) { return appearances_[index].emitter != kNone; });
  return {.retraced = std::move(moved), .affects_lights = moves_emitter};
}

std::vector<EmittingInstance> DeviceInstances::number_emitters(const Scene& scene,
                                                               const DeviceGeometries& geometries) {
  std::vector<EmittingInstance> emitters;
  appearances_.resize(table_.size());
  for (uint32_t index = 0; index < table_.size(); ++index) {
    appearances_[index] = {.material = table_.material(index)};
    const Instance& record = records_[index];
    if (!record.is_surface() || geometries.primitives()[record.geometry].scan.gaussians ||
        !(emittance(scene.materials[table_.material(index)].parameters) > 0.0f))
      continue;
    appearances_[index].emitter = static_cast<uint32_t>(emitters.size());
    EmittingInstance& emitter = emitters.emplace_back(EmittingInstance{index});
    const Bounds& box = geometries[record.geometry].source()->bounds();
    if (geometries[record.geometry].is_deformed())
      emitter.whereabouts = transform_bounds(record.to_world, box);
    if (record.moves()) emitter.whereabouts = swept_bounds(motion_.keys().data(), record.key_range(), box);
  }
  device_appearances_ = Buffer(device_, appearances_);
  return emitters;
}

SceneView DeviceInstances::view() const {
  return {.instances = device_records_.span(),
          .appearances = device_appearances_.span(),
          .keys = device_keys_.data(),
          .visibilities = device_visibilities_.data()};
}

Instance DeviceInstances::make_record(const Scene& scene, const DeviceGeometries& geometries,
                                      uint32_t index) const {
  const uint32_t geometry = scene.nodes[table_.node(index)].geometry;
  const GeometryView view = geometries[geometry].view();
  const MaterialParameters& material = scene.materials[table_.material(index)].parameters;
  Instance record{
      .geometry = geometry,
      .filtering = table_.visibility(index) == Visibility{} ? filtering_of(material) : Filtering::All,
      .is_hidden = table_.is_hidden(index),
      .is_medium =
          view.grid || (material.medium_only && !view.primitives.voxels && view.primitives.scan.empty())};
  place_instance(record, table_.to_world(index), motion_.range(index), view.primitives);
  return record;
}

/// Adds the instances whose keys have changed to `changed`, which stays in order.
void DeviceInstances::update_motion(const Scene& scene, std::vector<uint32_t>& changed) {
  std::vector<uint32_t> both;
  std::ranges::set_union(changed, motion_.update(scene, table_), std::back_inserter(both));
  changed = std::move(both);
  device_keys_ = Buffer(device_, motion_.keys());
}

void DeviceInstances::upload_records(std::span<const uint32_t> changed) {
  // One copy costs about as much as sending a few hundred more records.
  if (changed.size() * 256 > records_.size()) return device_records_.upload(records_);
  for (const uint32_t index : changed) device_records_.set(index, records_[index]);
}

void DeviceInstances::upload_visibilities() {
  const bool is_all_seen = std::ranges::count(visibilities_, Visibility{}) == std::ssize(visibilities_);
  device_visibilities_ = is_all_seen ? Buffer<Visibility>() : Buffer(device_, visibilities_);
}

}  // namespace glimmer
