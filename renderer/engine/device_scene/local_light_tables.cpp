#include "glimmer/engine/device_scene/local_light_tables.h"

namespace glimmer {
namespace {

/// Which emitters get a leaf for each primitive. A quad gains nothing by it. If there is no room for all, the
/// largest in the world come first, as they are the least like a point.
std::vector<bool> choose_to_divide(std::span<const PlacedEmitter> emitters) {
  std::vector<std::pair<float, size_t>> by_size;
  for (size_t index = 0; index < emitters.size(); ++index) {
    const PlacedEmitter& emitter = emitters[index];
    const float size = length(transform_bounds(emitter.to_world, emitter.geometry().bounds()).size());
    if (!emitter.whereabouts && emitter.geometry().primitive_count() > 2 && is_finite(size))
      by_size.emplace_back(-size, index);
  }
  std::ranges::sort(by_size);

  std::vector<bool> divided(emitters.size());
  size_t room = LocalLightTables::kMaxLeaves;
  for (const auto& [size, index] : by_size) {
    const uint32_t count = emitters[index].geometry().primitive_count();
    divided[index] = count <= room;
    if (divided[index]) room -= count;
  }
  return divided;
}

struct SourceList {
  std::vector<Emitter> emitters;
  std::vector<LightSource> sources;
  std::vector<LightExtent> extents;  ///< Of the sources that give light; `id` says which.

  void add(LightSource source, LightExtent extent) {
    extent.id = static_cast<uint32_t>(sources.size());
    sources.push_back(source);
    if (extent.is_usable()) extents.push_back(extent);
  }

  void add(const PlacedEmitter& placed, bool is_divided) {
    const auto emitter = static_cast<uint32_t>(emitters.size());
    emitters.push_back({placed.instance, static_cast<uint32_t>(sources.size()),
                        is_divided ? Distribution{} : placed.weights->distribution()});
    if (!is_divided) return add({emitter, 0}, placed.extent());
    for (uint32_t primitive = 0; primitive < placed.geometry().primitive_count(); ++primitive) {
      add({emitter, primitive}, placed.extent(primitive));
    }
  }
};

SourceList list_sources(std::span<const PlacedEmitter> emitters, std::span<const PointLight> points,
                        LightPicking picking) {
  const std::vector<bool> divided =
      picking == LightPicking::ByTree ? choose_to_divide(emitters) : std::vector<bool>(emitters.size());
  SourceList list;
  for (size_t index = 0; index < emitters.size(); ++index) list.add(emitters[index], divided[index]);
  for (uint32_t index = 0; index < points.size(); ++index) list.add({kNone, index}, extent_of(points[index]));
  return list;
}

std::vector<float> power_cdf(std::span<const LightSource> sources, std::span<const PlacedEmitter> emitters,
                             std::span<const PointLight> points) {
  std::vector<float> powers;
  for (const LightSource source : sources) {
    powers.push_back(source.emitter == kNone ? power_of(points[source.index])
                                             : emitters[source.emitter].power());
  }
  std::vector<float> cdf;
  append_cdf(powers, cdf);
  return cdf;
}

}  // namespace

LocalLightTables::LocalLightTables(const Device& device, std::span<const PlacedEmitter> emitters,
                                   std::span<const PointLight> points, LightPicking picking)
    : points_(device, points) {
  SourceList list = list_sources(emitters, points, picking);
  if (picking == LightPicking::ByTree) branches_ = Buffer(device, build_light_tree(list.extents));

  std::vector<LightSource> ranked(list.extents.size());
  std::vector<uint32_t> ranks(list.sources.size(), kNone);
  for (uint32_t rank = 0; rank < ranked.size(); ++rank) {
    ranked[rank] = list.sources[list.extents[rank].id];
    ranks[list.extents[rank].id] = rank;
  }
  if (picking == LightPicking::ByPower) power_cdf_ = Buffer(device, power_cdf(ranked, emitters, points));
  emitters_ = Buffer(device, list.emitters);
  sources_ = Buffer(device, ranked);
  ranks_ = Buffer(device, ranks);
}

LocalLights LocalLightTables::view(std::span<const GeometryView> geometries) const {
  return {.area = {geometries},
          .emitters = emitters_.span(),
          .points = points_.span(),
          .sources = sources_.span(),
          .ranks = ranks_.span(),
          .tree = {branches_.span()},
          .by_power = {power_cdf_.span()}};
}

}  // namespace glimmer
