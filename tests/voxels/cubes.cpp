#include "cubes.h"

#include <algorithm>

#include "glimmer/scene/hierarchy.h"

namespace glimmer::test {
namespace {

void scatter_within(Random& random, IVec3 corner, uint8_t level, std::vector<Voxel>& voxels) {
  const float luck = random.uniform();
  if (level <= 3 && luck < 0.15f) {
    const Vec3 color = random.uniform3(0.3f, 0.9f);
    voxels.push_back({corner, level, {to_byte(color.x), to_byte(color.y), to_byte(color.z)}});
  } else if (level > 3 || (level > 0 && luck < 0.5f)) {
    for (int octant = 0; octant < 8; ++octant) {
      const IVec3 step(octant & 1, octant >> 1 & 1, octant >> 2);
      scatter_within(random, corner + step * (1 << (level - 1)), level - 1, voxels);
    }
  }
}

struct Stay {
  CubeHit in{-kInfinity};
  CubeHit out{kInfinity};
};

std::optional<Stay> stay_in(const Voxel& voxel, glm::dvec3 origin, glm::dvec3 direction) {
  const IVec3 lower(voxel.corner);
  const IVec3 upper = lower + voxel.side();
  Stay stay;
  for (uint32_t axis = 0; axis < 3; ++axis) {
    const int a = static_cast<int>(axis);
    if (direction[a] == 0.0) {
      if (origin[a] < lower[a] || origin[a] >= upper[a]) return std::nullopt;
      continue;
    }
    const double to_lower = (lower[a] - origin[a]) / direction[a];
    const double to_upper = (upper[a] - origin[a]) / direction[a];
    const Vec3 ahead = with_component(Vec3(0.0f), axis, direction[a] > 0.0 ? 1.0f : -1.0f);
    if (std::min(to_lower, to_upper) > stay.in.t) stay.in = {std::min(to_lower, to_upper), {}, -ahead};
    if (std::max(to_lower, to_upper) < stay.out.t) stay.out = {std::max(to_lower, to_upper), {}, ahead};
  }
  if (stay.in.t > stay.out.t) return std::nullopt;
  for (CubeHit* end : {&stay.in, &stay.out})
    end->cell = glm::clamp(IVec3(glm::floor(origin + end->t * direction)), lower, upper - 1);
  return stay;
}

}  // namespace

std::vector<Voxel> scatter_voxels(Random& random, IVec3 corner) {
  std::vector<Voxel> voxels;
  scatter_within(random, corner, 5, voxels);
  for (size_t index = 1; index < voxels.size(); ++index)
    std::swap(voxels[index], voxels[random.bits() % index]);
  return voxels;
}

std::vector<Voxel> fill_cells(IVec3 lower, IVec3 upper) {
  std::vector<Voxel> voxels;
  for (int x = lower.x; x < upper.x; ++x) {
    for (int y = lower.y; y < upper.y; ++y) {
      for (int z = lower.z; z < upper.z; ++z) voxels.push_back({{x, y, z}});
    }
  }
  return voxels;
}

uint32_t add_voxels(Scene& scene, std::vector<Voxel> voxels, const MaterialParameters& material,
                    const Transform& transform) {
  const auto tree = std::make_shared<const VoxelTree>(std::move(voxels));
  return scene.nodes.push_back(
      {.name = "Voxels",
       .transform = transform,
       .geometry = scene.geometries.push_back(std::make_shared<const Geometry>(tree)),
       .material = scene.materials.push_back({"Voxels", material}),
       .id = new_node_id()});
}

Mesh as_boxes(std::span<const Voxel> voxels) {
  Mesh all;
  for (const Voxel& voxel : voxels) {
    const Mesh box = make_box(voxel.bounds().size());
    for (const UVec3 corners : box.triangles)
      all.triangles.push_back(corners + static_cast<uint32_t>(all.positions.size()));
    for (const Vec3 position : box.positions) all.positions.push_back(position + voxel.bounds().center());
    all.colors.resize(all.positions.size(), Vec4(voxel.linear_color(), 1.0f));
  }
  return all;
}

std::optional<CubeHit> first_crossing(std::span<const Voxel> voxels, glm::dvec3 origin, glm::dvec3 direction,
                                      double t_min) {
  std::vector<Stay> stays;
  for (const Voxel& voxel : voxels) {
    if (const std::optional<Stay> stay = stay_in(voxel, origin, direction)) stays.push_back(*stay);
  }
  std::ranges::sort(stays, {}, [](const Stay& stay) { return stay.in.t; });
  for (size_t index = 0; index < stays.size(); ++index) {
    const Stay& stay = stays[index];
    if (stay.in.t >= t_min && (index == 0 || stays[index - 1].out.t < stay.in.t)) return stay.in;
    if (stay.out.t >= t_min && (index + 1 == stays.size() || stays[index + 1].in.t > stay.out.t))
      return stay.out;
  }
  return std::nullopt;
}

}  // namespace glimmer::test
