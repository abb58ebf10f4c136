// A label becomes a copy of the surface under it, lifted by a hair. So it is traced, lit and exported as any
// other mesh is.
#include "glimmer/scene/derived/derivation.h"

namespace glimmer {
namespace {

Bounds reach_of(const LabelRecipe& label) {
  const Vec3 half(0.5f * label.size, label.depth);
  return {-half, half};
}

/// What lies within the label's reach and faces it, in the label's space.
Mesh surface_under(const LabelRecipe& label, const Mesh& mesh, const Transform& to_label) {
  // On a steeper face the image would be smeared.
  constexpr float kLeastCosine = 0.1f;
  const Bounds reach = reach_of(label);
  const Bounds in_mesh = transform_bounds(inverse(to_label), reach);
  const auto is_near = [&](uint32_t triangle) {
    return !overlap(mesh.triangle(triangle).bounds(), in_mesh).empty();
  };
  const Mesh near = transformed_surface(select_triangles(mesh, is_near), to_label);
  Mesh patch = select_triangles(near, [&](uint32_t triangle) {
    return normalize_or(near.triangle(triangle).scaled_normal(), Vec3(0.0f)).z > kLeastCosine;
  });
  for (uint32_t axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0f, 1.0f})
      patch = clip_mesh(std::move(patch),
                        {with_component(Vec3(0.0f), axis, side), -component(reach.upper, axis)});
  }
  return patch;
}

/// Later labels lie on earlier ones.
Mesh label_mesh(const Scene& scene, const LabelRecipe& label, std::span<const Target> targets,
                uint32_t layer) {
  Mesh mesh;
  float farthest = 0.0f;
  for (const auto& [node, to_label] : targets) {
    const auto surface = surface_of(scene.geometries[scene.nodes[node].geometry], scene.playback);
    if (surface) append_mesh(mesh, surface_under(label, *surface, to_label));
    farthest = max(farthest, length(to_label.translation));
  }
  const float lift =
      (1.0f + layer) * (2e-4f * max(label.size.x, label.size.y) + 32.0f * kRoundoff * farthest);
  for (Vec3& position : mesh.positions) {
    mesh.uvs[0].push_back(0.5f + Vec2(position.x, -position.y) / label.size);
    position.z += lift;
  }
  return mesh;
}

}  // namespace

void project_labels(Scene& scene, DerivationCache& cache) {
  const Scene source = scene;
  std::map<uint32_t, uint32_t> labels_by_parent;
  for (uint32_t node = 0; node < source.nodes.size(); ++node) {
    const auto* label = recipe_of<LabelRecipe>(source, node);
    if (!label) continue;
    const auto geometry_of = [&](const Target& target) {
      return source.geometries[source.nodes[target.node].geometry];
    };
    std::vector<Target> targets = targets_of(source, node);
    std::erase_if(targets, [&](const Target& target) {
      const bool is_near =
          geometry_of(target)->rig() ||
          !overlap(transform_bounds(target.to_tool, geometry_of(target)->bounds()), reach_of(*label)).empty();
      return !is_near || recipe_of<LabelRecipe>(source, target.node) ||
             source.materials[source.nodes[target.node].material].parameters.medium_only;
    });
    const uint32_t layer = labels_by_parent[source.nodes[node].parent]++;
    DerivationKey key;
    key.add(Vec4(label->size, label->depth, layer));
    for (const Target& target : targets) {
      key.add(geometry_of(target), source.playback);
      key.add(target.to_tool);
    }
    const DerivationCache::Result& made = cache.find_or_make(key, [&] {
      return DerivationCache::Result{
          std::make_shared<const Geometry>(label_mesh(source, *label, targets, layer))};
    });
    scene.nodes.edit(node).geometry = scene.geometries.push_back(made.front());
  }
}

}  // namespace glimmer
