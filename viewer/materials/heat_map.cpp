#include "viewer/materials/heat_map.h"

#include <algorithm>

#include "glimmer/math/rainbow.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer::viewer {
namespace {

/// Both lists are in order, and so is the result.
std::vector<CellScore> merge_scores(std::vector<CellScore> cells, std::span<const CellScore> more) {
  for (CellScore& cell : cells) cell.node = more.front().node;
  const auto middle = cells.insert(cells.end(), more.begin(), more.end());
  std::inplace_merge(cells.begin(), middle, cells.end(), comes_before);
  std::vector<CellScore> merged;
  for (const CellScore& cell : cells) {
    if (merged.empty() || merged.back().cell != cell.cell) merged.push_back({cell.node, cell.cell});
    merged.back().count += cell.count;
    merged.back().sum += cell.sum;
  }
  return merged;
}

}  // namespace

void HeatMap::add(const Scene& scene, std::span<const CellScore> cells) {
  while (!cells.empty()) {
    const uint32_t node = cells.front().node;
    const size_t count = std::ranges::upper_bound(cells, node, {}, &CellScore::node) - cells.begin();
    const auto& voxels = scene.geometries[scene.nodes[node].geometry];
    Layer& layer = layers_[scene.nodes[node].id];
    if (layer.voxels != voxels) layer = {voxels};
    layer.cells = merge_scores(std::move(layer.cells), cells.first(count));
    cells = cells.subspan(count);
  }
}

void HeatMap::paint(HeatMeasure measure) {
  measure_ = measure;
  lowest_ = kInfinity;
  highest_ = -kInfinity;
  for (const auto& [id, layer] : layers_) {
    for (const CellScore& cell : layer.cells) {
      if (!std::isfinite(level_of(cell))) continue;
      lowest_ = std::min(lowest_, level_of(cell));
      highest_ = std::max(highest_, level_of(cell));
    }
  }
  for (auto& [id, layer] : layers_) {
    std::vector<Voxel> voxels;
    voxels.reserve(layer.cells.size());
    for (const CellScore& cell : layer.cells) {
      const double share = highest_ > lowest_ ? (level_of(cell) - lowest_) / (highest_ - lowest_) : 1.0;
      const Vec3 color = rainbow(static_cast<float>(share));
      voxels.push_back({cell.cell, 0, {to_byte(color.x), to_byte(color.y), to_byte(color.z)}});
    }
    layer.painted = std::make_shared<const Geometry>(std::make_shared<const VoxelTree>(std::move(voxels)));
  }
}

/// The painted cells coincide with the map's own faces, and a ray that meets both takes the earlier node. So
/// the painted cells take over the map's node, and the map moves to a new child of it.
void HeatMap::show_in(Scene& scene) const {
  if (layers_.empty()) return;
  const uint32_t grey = scene.materials.push_back({"Unscored", lambert(Vec3(0.12f))});
  const uint32_t heat = scene.materials.push_back({"Heat", {.base_color = Vec3(1.0f), .unlit = true}});
  const uint32_t node_count = scene.nodes.size();
  for (uint32_t index = 0; index < node_count; ++index) {
    const uint32_t geometry = scene.nodes[index].geometry;
    if (geometry == kNone || !scene.geometries[geometry]->as<VoxelTree>()) continue;
    const Layer* layer = layer_of(scene, index);
    scene.nodes.edit(index).material = layer ? heat : grey;
    if (!layer) continue;
    scene.nodes.edit(index).geometry = scene.geometries.push_back(layer->painted);
    scene.nodes.push_back({.parent = index, .geometry = geometry, .material = grey});
  }
  scene.display = {.tone_map = ToneMap::Srgb, .view = scene.display.view, .denoise = scene.display.denoise};
}

std::vector<CellScore> HeatMap::cells(const Scene& scene) const {
  std::vector<CellScore> all;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    const Layer* layer = layer_of(scene, node);
    if (!layer) continue;
    for (const CellScore& cell : layer->cells) all.push_back({node, cell.cell, cell.count, cell.sum});
  }
  return all;
}

size_t HeatMap::cell_count() const {
  size_t count = 0;
  for (const auto& [id, layer] : layers_) count += layer.cells.size();
  return count;
}

double HeatMap::value_at(double share) const {
  const double level = std::lerp(lowest_, highest_, share);
  return measure_ == HeatMeasure::Mean ? level : std::round(std::exp(level));
}

const HeatMap::Layer* HeatMap::layer_of(const Scene& scene, uint32_t node) const {
  const auto found = layers_.find(scene.nodes[node].id);
  const uint32_t geometry = scene.nodes[node].geometry;
  const bool fits =
      found != layers_.end() && geometry != kNone && scene.geometries[geometry] == found->second.voxels;
  return fits ? &found->second : nullptr;
}

double HeatMap::level_of(const CellScore& cell) const {
  return measure_ == HeatMeasure::Mean ? cell.mean() : std::log(static_cast<double>(cell.count));
}

}  // namespace glimmer::viewer
