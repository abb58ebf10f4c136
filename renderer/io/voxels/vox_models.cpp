#include "glimmer/io/voxels/vox_models.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/volumes/grids.h"

namespace glimmer::vox {
namespace {

constexpr uint8_t kPlainEntries = 0;  ///< The key under which all diffuse entries are grouped.
constexpr uint64_t kMaxCloudCells = uint64_t{1} << 30;

/// The single-scattering albedo that gives `color` after multiple scattering, by the fit of Chiang et al.
/// (2016).
Vec3 albedo_for_color(Vec3 color) {
  const Vec3 root = 4.09712f + 4.20863f * color - sqrt(9.59217f + (41.6808f + 17.7126f * color) * color);
  return 1.0f - root * root;
}

}  // namespace

const std::vector<Part>& Models::parts_of(uint32_t model) {
  const auto [known, is_new] = parts_.try_emplace(model);
  std::vector<Part>& parts = known->second;
  if (!is_new) return parts;

  std::map<uint8_t, std::vector<Cell>> solids;
  std::vector<Cell> cloud;
  for (const Cell& cell : filled_cells(file_.models[model])) {
    const MaterialType material_type = file_.palette[cell.entry].material_type;
    (material_type == MaterialType::Cloud
         ? cloud
         : solids[material_type == MaterialType::Diffuse ? kPlainEntries : cell.entry])
        .push_back(cell);
  }
  for (const auto& [entry, cells] : solids) parts.push_back(add_solid(cells, entry));
  if (!cloud.empty()) parts.push_back(add_cloud(cloud));
  return parts;
}

/// Of several voxels in one place, the last counts.
std::vector<Models::Cell> Models::filled_cells(const Model& model) {
  constexpr uint32_t kPlaceBits = 0xFFFFFF;
  std::vector<uint32_t> records(model.voxels.size() / sizeof(uint32_t));
  std::ranges::copy(model.voxels, reinterpret_cast<char*>(records.data()));
  std::ranges::stable_sort(records, {}, [](uint32_t record) { return record & kPlaceBits; });

  std::vector<Cell> cells;
  for (size_t index = 0; index < records.size(); ++index) {
    const uint32_t record = records[index];
    if (index + 1 < records.size() && ((record ^ records[index + 1]) & kPlaceBits) == 0) continue;
    const UVec3 place = UVec3(record, record >> 8, record >> 16) & 0xFFu;
    if (any(greaterThanEqual(place, model.size))) {
      import_.warn("voxels that lie outside their model's size are left out");
    } else if (const auto entry = static_cast<uint8_t>(record >> 24); entry != 0) {
      cells.push_back({IVec3(place) - IVec3(model.size / 2u), entry});
    }
  }
  return cells;
}

/// Only plain voxels carry their colour. That of the others is their material's, where it can be edited.
Part Models::add_solid(std::span<const Cell> cells, uint8_t entry) {
  std::vector<Voxel> voxels;
  voxels.reserve(cells.size());
  for (const Cell& cell : cells) {
    voxels.push_back({.corner = cell.place});
    if (entry == kPlainEntries) voxels.back().color = file_.palette[cell.entry].color;
  }
  const auto [material, is_new] = materials_.try_emplace(entry);
  if (is_new) {
    const Material made =
        entry == kPlainEntries ? Material{"Palette", lambert(Vec3(1.0f))} : to_material(file_.palette, entry);
    material->second = import_.builder().add_material(made.name, made.parameters);
  }
  const auto tree = std::make_shared<const VoxelTree>(std::move(voxels));
  return {import_.scene().geometries.push_back(std::make_shared<const Geometry>(tree)), material->second};
}

/// Artists shade a cloud with many entries of nearly one density, which is what a grid is for.
Part Models::add_cloud(std::span<const Cell> cells) {
  IVec3 lower(INT32_MAX);
  IVec3 upper(INT32_MIN);
  for (const Cell& cell : cells) {
    lower = glm::min(lower, cell.place);
    upper = glm::max(upper, cell.place + 1);
  }
  const UVec3 size(upper - lower);
  cloud_cells_ += uint64_t{size.x} * size.y * size.z;
  if (cloud_cells_ > kMaxCloudCells)
    throw FileError(import_.path(),
                    "its clouds span more than " + std::to_string(kMaxCloudCells) + " voxels");

  Cells density(size);
  Cells albedo(size, 3);
  double phase = 0.0;
  const auto paint = [&](IVec3 place, Vec3 color) {
    const UVec3 cell(glm::clamp(place, lower, upper - 1) - lower);
    for (int channel = 0; channel < 3; ++channel) albedo.set(cell, color[channel], channel);
  };
  // Values are blended between cells, so the empty ones around the cloud need its colour too.
  for (const Cell& cell : cells) {
    const Vec3 color = albedo_for_color(file_.palette[cell.entry].linear_color());
    for (int near = 0; near < 27; ++near)
      paint(cell.place + IVec3(near % 3, near / 3 % 3, near / 9) - 1, color);
  }
  for (const Cell& cell : cells) {
    const Entry& entry = file_.palette[cell.entry];
    density.set(UVec3(cell.place - lower), entry.density);
    paint(cell.place, albedo_for_color(entry.linear_color()));
    phase += entry.phase / static_cast<double>(cells.size());
  }
  const auto grid = std::make_shared<const Grid>(
      Grid{std::move(density), translation(Vec3(lower)) * scaling(Vec3(size)), std::move(albedo)});
  import_.scene().paths.max_depth = kBouncesInSmoke;
  constexpr float kDensityUnit = 10.0f;
  return {import_.scene().geometries.push_back(std::make_shared<const Geometry>(grid)),
          import_.builder().add_material("Cloud",
                                         medium(Vec3(0.0f), Vec3(kDensityUnit), static_cast<float>(phase)))};
}

}  // namespace glimmer::vox
