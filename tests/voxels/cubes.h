// Voxels without a tree: what the tests build trees from, and compare them with.
#pragma once

#include <optional>

#include "glimmer/scene/voxel_tree.h"
#include "support/scenes.h"

namespace glimmer::test {

/// Of every size up to 8, in random order and colours, within 32 cells of a corner that is a multiple of 8.
std::vector<Voxel> scatter_voxels(Random& random, IVec3 corner = IVec3(-16));

/// Every cell from `lower` up to but not including `upper`.
std::vector<Voxel> fill_cells(IVec3 lower, IVec3 upper);

uint32_t add_voxels(Scene& scene, std::vector<Voxel> voxels,
                    const MaterialParameters& material = lambert(Vec3(0.8f)),
                    const Transform& transform = {});

/// Twelve triangles for each, with its colour.
Mesh as_boxes(std::span<const Voxel> voxels);

struct CubeHit {
  double t;
  IVec3 cell;
  Vec3 normal;
};

/// Where a ray first enters or leaves the union of the voxels, by trying each of them in double precision.
std::optional<CubeHit> first_crossing(std::span<const Voxel> voxels, glm::dvec3 origin, glm::dvec3 direction,
                                      double t_min = 0.0);

}  // namespace glimmer::test
