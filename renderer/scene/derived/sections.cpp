// A section really cuts its meshes, and closes them again. So glass stays solid, and shadows and caustics are
// those of the cut part, with no code for it in any kernel.
#include <algorithm>

#include "glimmer/scene/derived/caps.h"
#include "glimmer/scene/derived/derivation.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {
namespace {

/// One section, as one node meets it.
struct Cut {
  uint32_t section;
  SectionRecipe recipe;
  Transform to_section;

  /// What is in front of all of these goes.
  std::vector<Plane> planes() const {
    if (!recipe.wedge) return {coordinate_plane(to_section, 2)};
    return {coordinate_plane(to_section, 2), coordinate_plane(to_section, 0)};
  }

  bool removes(Vec3 in_section) const {
    if (recipe.crop) return max_component(magnitudes(in_section)) > 0.5f;
    return in_section.z > 0.0f && (!recipe.wedge || in_section.x > 0.0f);
  }
};

/// Siblings in one place, which may be the faces of a single solid.
struct CutGroup {
  std::vector<Cut> cuts;
  std::vector<uint32_t> nodes;
};

Mesh cut_away(Mesh mesh, const Cut& cut) {
  const std::vector<Plane> planes = cut.planes();
  if (planes.size() == 1) return clip_mesh(std::move(mesh), planes[0]);
  Mesh kept = clip_mesh(mesh, planes[0]);
  // A face that lies in the first plane has been kept once already.
  Mesh front = select_triangles(mesh, [&](uint32_t index) {
    const Triangle t = mesh.triangle(index);
    return max_component({planes[0].height(t.a), planes[0].height(t.b), planes[0].height(t.c)}) > 0.0f;
  });
  append_mesh(kept, clip_mesh(clip_mesh(std::move(front), planes[0].flipped()), planes[1]));
  return kept;
}

/// For each mesh, its caps by one of the cuts, less what the others take away.
std::vector<Mesh> caps_by(const Cut& cut, std::span<const Cut> all, std::span<const Mesh* const> meshes) {
  std::vector<Mesh> caps(meshes.size());
  const std::vector<Plane> planes = cut.planes();
  for (size_t face = 0; face < planes.size() && cut.recipe.caps != Caps::None; ++face) {
    std::vector<Mesh> whole = make_caps(meshes, planes[face]);
    for (size_t index = 0; index < caps.size(); ++index) {
      if (cut.recipe.wedge) whole[index] = clip_mesh(std::move(whole[index]), planes[1 - face].flipped());
      append_mesh(caps[index], whole[index]);
    }
  }
  for (const Cut& other : all) {
    for (Mesh& cap : caps) {
      if (&other != &cut) cap = cut_away(std::move(cap), other);
    }
  }
  return caps;
}

bool is_removed(std::span<const Cut> cuts, Vec3 point) {
  return std::ranges::any_of(
      cuts, [&](const Cut& cut) { return cut.removes(transform_point(cut.to_section, point)); });
}

Scan cut_scan(Scan scan, std::span<const Cut> cuts) {
  scan.cut.resize((scan.size() + 31) / 32);
  for (uint32_t index = 0; index < scan.size(); ++index)
    scan.cut[index / 32] |= uint32_t{is_removed(cuts, scan.data->points[index].center)} << index % 32;
  return scan;
}

/// Points, splats and the balls of a large set are too many to cut, so each stays or goes whole.
SharedGeometry cut_points(const SharedGeometry& geometry, std::span<const Cut> cuts) {
  if (const Scan* scan = geometry->as<Scan>()) return std::make_shared<const Geometry>(cut_scan(*scan, cuts));
  const ShapeSet* shapes = geometry->as<ShapeSet>();
  if (!shapes) return geometry;
  ShapeSet kept;
  std::vector<Vec4> colors;
  for (uint32_t index = 0; index < shapes->size(); ++index) {
    if (is_removed(cuts, geometry->primitive_bounds(index).center())) continue;
    kept.push_back((*shapes)[index]);
    if (!geometry->shape_colors().empty()) colors.push_back(geometry->shape_colors()[index]);
  }
  return std::make_shared<const Geometry>(std::move(kept), std::move(colors));
}

bool must_stay_closed(const Scene& scene, uint32_t node) {
  const MaterialParameters& material = scene.materials[scene.nodes[node].material].parameters;
  return material.is_solid() || material.medium_only;
}

/// Gives a geometry for each node, and then one for each cut, which holds the caps of the section's material.
DerivationCache::Result cut_group(const Scene& scene, const CutGroup& group) {
  std::vector<std::shared_ptr<const Mesh>> surfaces;
  std::vector<const Mesh*> meshes;
  const Mesh nothing;
  for (const uint32_t node : group.nodes) {
    surfaces.push_back(surface_of(scene.geometries[scene.nodes[node].geometry], scene.playback));
    meshes.push_back(surfaces.back() ? surfaces.back().get() : &nothing);
  }
  std::vector<Mesh> parts;
  for (const Mesh* mesh : meshes) {
    Mesh& part = parts.emplace_back(*mesh);
    for (const Cut& cut : group.cuts) part = cut_away(std::move(part), cut);
  }
  for (const Cut& cut : group.cuts) {
    const std::vector<Mesh> caps = caps_by(cut, group.cuts, meshes);
    Mesh painted;
    for (size_t index = 0; index < caps.size(); ++index) {
      if (cut.recipe.caps == Caps::Own || must_stay_closed(scene, group.nodes[index])) {
        append_mesh(parts[index], caps[index]);
      } else {
        append_mesh(painted, transformed_surface(caps[index], cut.to_section));
      }
    }
    parts.push_back(std::move(painted));
  }
  DerivationCache::Result result;
  for (size_t index = 0; index < parts.size(); ++index) {
    result.push_back(index < surfaces.size() && !surfaces[index]
                         ? cut_points(scene.geometries[scene.nodes[group.nodes[index]].geometry], group.cuts)
                         : std::make_shared<const Geometry>(std::move(parts[index])));
  }
  return result;
}

DerivationKey key_of(const Scene& scene, const CutGroup& group) {
  DerivationKey key;
  for (const Cut& cut : group.cuts) {
    key.add(cut.to_section);
    key.bits.insert(key.bits.end(), {uint32_t{cut.recipe.wedge}, uint32_t{cut.recipe.crop},
                                     static_cast<uint32_t>(cut.recipe.caps)});
  }
  for (const uint32_t node : group.nodes) {
    key.add(scene.geometries[scene.nodes[node].geometry], scene.playback);
    key.bits.push_back(must_stay_closed(scene, node));
  }
  return key;
}

/// Finds the cuts that pass through each node's box. Nodes that go whole are added to `removed`.
std::map<uint32_t, std::vector<Cut>> find_cuts(const Scene& source, std::vector<uint32_t>& removed) {
  const std::vector<bool> hidden = hidden_nodes(source);
  std::map<uint32_t, std::vector<Cut>> cuts;
  for (uint32_t section = 0; section < source.nodes.size(); ++section) {
    const auto* recipe = recipe_of<SectionRecipe>(source, section);
    if (!recipe || hidden[section]) continue;
    for (const auto& [node, to_section] : targets_of(source, section)) {
      const Cut cut{section, *recipe, to_section};
      const Geometry& geometry = *source.geometries[source.nodes[node].geometry];
      if (recipe->crop) {
        if (geometry.as<Scan>()) cuts[node].push_back(cut);
        continue;
      }
      const Bounds box = transform_bounds(to_section, geometry.bounds());
      const bool may_leave_box = geometry.rig() && source.playback.time;
      if (box.empty() || (!may_leave_box && !cut.removes(box.upper))) continue;
      if (!may_leave_box && cut.removes(box.lower)) {
        removed.push_back(node);
      } else {
        cuts[node].push_back(cut);
      }
    }
  }
  return cuts;
}

std::vector<CutGroup> group_siblings(const Scene& scene, const std::map<uint32_t, std::vector<Cut>>& cuts) {
  std::vector<CutGroup> groups;
  std::map<DerivationKey, size_t> places;
  for (const auto& [node, own] : cuts) {
    DerivationKey place{.bits = {scene.nodes[node].parent}};
    for (const Cut& cut : own) {
      place.bits.push_back(cut.section);
      place.add(cut.to_section);
    }
    const auto [entry, is_new] = places.try_emplace(place, groups.size());
    if (is_new) groups.push_back({own});
    groups[entry->second].nodes.push_back(node);
  }
  return groups;
}

SharedGeometry joined(const DerivationKey& pieces, DerivationCache& cache) {
  const auto join = [&] {
    Mesh all;
    for (const SharedGeometry& piece : pieces.sources) append_mesh(all, *piece->as<Mesh>());
    return DerivationCache::Result{std::make_shared<const Geometry>(std::move(all))};
  };
  return cache.find_or_make(pieces, join).front();
}

}  // namespace

void cut_sections(Scene& scene, DerivationCache& cache) {
  const Scene source = scene;
  const auto give = [&](uint32_t node, const SharedGeometry& geometry) {
    scene.nodes.edit(node).geometry = scene.geometries.push_back(geometry);
  };
  std::vector<uint32_t> removed;
  std::map<uint32_t, DerivationKey> painted_caps;
  for (const CutGroup& group : group_siblings(source, find_cuts(source, removed))) {
    const DerivationCache::Result& made =
        cache.find_or_make(key_of(source, group), [&] { return cut_group(source, group); });
    for (size_t index = 0; index < group.nodes.size(); ++index) give(group.nodes[index], made[index]);
    for (size_t index = 0; index < group.cuts.size(); ++index) {
      if (group.cuts[index].recipe.caps == Caps::Material)
        painted_caps[group.cuts[index].section].sources.push_back(made[group.nodes.size() + index]);
    }
  }
  for (const auto& [section, pieces] : painted_caps) give(section, joined(pieces, cache));
  if (removed.empty()) return;
  // They keep a geometry, so that the instances keep their numbers.
  const uint32_t nothing = scene.geometries.push_back(joined({}, cache));
  for (const uint32_t node : removed) scene.nodes.edit(node).geometry = nothing;
}

}  // namespace glimmer
