// The scene as kernels see it: read-only arrays in device memory, passed by value.
#pragma once

#include "glimmer/device/texture_view.h"
#include "glimmer/geometry/instance.h"
#include "glimmer/math/distribution.h"
#include "glimmer/scene/material_parameters.h"
#include "glimmer/scene/visibility.h"

namespace glimmer {

struct GridView;

/// An attribute that the mesh lacks is null.
struct GeometryView {
  PrimitiveSet primitives;
  const Vec3* normals = nullptr;
  const Vec4* tangents = nullptr;
  const Vec4* colors = nullptr;  ///< By vertex, or by shape.
  std::array<const Vec2*, 2> uvs{};
  const GridView* grid = nullptr;        ///< If it is one, its primitives are only its box.
  const Vec3* rest_positions = nullptr;  ///< Null unless it is deformed. Placed textures stick to these.
  ScanColors scan_colors;

  GLIMMER_HD const VoxelTreeView* voxels(Moment /*when*/) const { return primitives.voxels; }
  GLIMMER_HD static const VoxelTreeView* voxels(Moving /*when*/) { return nullptr; }
  GLIMMER_HD static const VoxelTreeView* voxels(Static /*when*/) { return nullptr; }
  GLIMMER_HD bool is_scan(Moment /*when*/) const { return !primitives.scan.empty(); }
  GLIMMER_HD static bool is_scan(Moving /*when*/) { return false; }
  GLIMMER_HD static bool is_scan(Static /*when*/) { return false; }
  template <class When>
  GLIMMER_HD bool is_shapes(When /*when*/) const {
    return !std::is_same_v<When, StaticMeshes> && !primitives.shapes.empty();
  }
};

/// A mesh's SharpEdgeLists. Both are null unless it wears a material with rounded edges.
struct SharpEdges {
  const uint32_t* starts = nullptr;
  const uint32_t* edges = nullptr;
};

struct alignas(8) Appearance {
  uint32_t material = 0;
  uint32_t emitter = kNone;  ///< Its place among the emitters, if it gives off light.
};

/// The instances that are panes, as panes.h describes them.
struct Panes {
  const uint8_t* flags = nullptr;  ///< One for each instance; null if none is a pane.
  float roughest = 0.0f;           ///< Up to this roughness, a pane counts as smooth.

  GLIMMER_HD bool contains(uint32_t instance) const { return flags && flags[instance] != 0; }
};

struct SceneView {
  std::span<const Instance> instances;
  std::span<const Appearance> appearances;  ///< One for each instance.
  std::span<const GeometryView> geometries;
  std::span<const MaterialParameters> materials;
  std::span<const TextureView> textures;
  const Decomposed* keys = nullptr;          ///< Null if no instance moves.
  const Visibility* visibilities = nullptr;  ///< One for each instance; null if every ray can meet them all.
  Panes panes;
  const SharpEdges* sharp_edges = nullptr;  ///< One for each geometry; null if no edge is rounded.
  bool has_placed_textures = false;         ///< Bump and rounded edges count too.
  bool has_placed_cutouts = false;

  GLIMMER_HD Visibility visibility(uint32_t instance) const {
    return visibilities && instance != kNone ? visibilities[instance] : Visibility{};
  }

  GLIMMER_HD bool holds_splats(uint32_t instance) const {
    return instance != kNone && geometries[instances[instance].geometry].primitives.scan.gaussians != nullptr;
  }

  /// An instance where it is at that time. Bind the result to a const reference.
  GLIMMER_HD const Instance& instance_at(uint32_t index, Static /*when*/) const { return instances[index]; }
  GLIMMER_HD Instance instance_at(uint32_t index, Moment when) const {
    Instance instance = instances[index];
    if (instance.moves()) {
      instance.to_world = transform_at(keys, instance.key_range(), when);
      instance.to_local = glm::inverse(instance.to_world.linear);
    }
    return instance;
  }
};

}  // namespace glimmer
