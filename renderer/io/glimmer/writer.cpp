#include "glimmer/io/glimmer/writer.h"

#include "glimmer/io/glimmer/contents.h"
#include "glimmer/io/glimmer/motion.h"
#include "glimmer/io/glimmer/writing.h"
#include "glimmer/io/import/load_options.h"

namespace glimmer::native {
namespace {

/// A node as the file would give it if its entry were empty, with the scene's indices.
struct BaseNode {
  Node node;
  const Geometry* geometry = nullptr;
  bool is_own = false;
};

Json key_json(const std::vector<std::string>& keys, uint32_t index) {
  return index >= keys.size() || keys[index].empty() ? Json() : Json::string(keys[index]);
}

/// Of the nodes that share a shape or a light, the first of the file's own spells it out for the rest.
template <class Part, class Spell>
Json shared_json(std::unordered_map<Part, std::string>& holders, Part part, const std::string* own_key,
                 Spell spell) {
  if (const auto holder = holders.find(part); holder != holders.end()) return Json::string(holder->second);
  if (own_key) holders.emplace(part, *own_key);
  return spell();
}

Json node_json(uint32_t index, const BaseNode& base, Writing& writing) {
  const Scene& scene = writing.scene;
  SceneKeys& keys = writing.keys;
  const Node& node = scene.nodes[index];
  const std::string* own_key = base.is_own ? &keys.nodes[index] : nullptr;
  const Geometry* geometry = node.geometry == kNone ? nullptr : scene.geometries[node.geometry].get();
  const auto spell_shape = [&] { return shape_json(scene.geometries[node.geometry]); };
  const auto spell_light = [&] { return changed_fields(clamp_light(scene.lights[node.light]), {node.name}); };

  Json entry = Json::object();
  if (node.name != base.node.name) entry.add("name", Json::string(node.name));
  if (node.parent != base.node.parent) entry.add("parent", key_json(keys.nodes, node.parent));
  if (geometry != base.geometry) {
    entry.add("shape", geometry ? shared_json(keys.shapes, geometry, own_key, spell_shape) : Json());
  }
  if (node.light != base.node.light) {
    entry.add("light",
              node.light == kNone ? Json() : shared_json(keys.lights, node.light, own_key, spell_light));
  }
  if (Json material = key_json(keys.materials, node.material);
      node.material != base.node.material && material != key_json(keys.materials, base.node.material)) {
    entry.add("material", std::move(material));
  }
  entry.complete_from(placement_json(node, base.node, keys));
  if (node.hidden != base.node.hidden) entry.add("hidden", Json::boolean(node.hidden));
  restore_unmatched(entry, writing.unmatched.nodes, node.id);
  return entry;
}

Transform group_transform(const UsedSource& used, const Scene& scene) {
  return used.source.grouped && used.nodes[0] != kNone ? scene.nodes[used.nodes[0]].transform : Transform{};
}

BaseNode base_node(const UsedSource& used, uint32_t index, const Scene& scene) {
  constexpr uint32_t kDeleted = kNone - 1;  // Differs from any parent that the node can have now.
  const Source& source = used.source;
  BaseNode base{source.original.nodes[index]};
  Node& node = base.node;
  if (node.parent != kNone) node.parent = std::min(used.nodes[node.parent], kDeleted);
  if (node.material != kNone) node.material += source.first_material;
  if (node.light != kNone) node.light += source.first_light;
  if (node.geometry != kNone) base.geometry = source.original.geometries[node.geometry].get();
  if (source.grouped && index == 0) node.transform = group_transform(used, scene);
  return base;
}

Json node_edits(const UsedSource& used, Writing& writing) {
  Json edits;
  for (uint32_t index = 0; index < used.nodes.size(); ++index) {
    const uint32_t parent = used.source.original.nodes[index].parent;
    Json edit;
    if (used.nodes[index] != kNone) {
      edit = node_json(used.nodes[index], base_node(used, index, writing.scene), writing);
    } else if (parent == kNone || used.nodes[parent] != kNone) {
      edit.add("deleted", Json::boolean(true));
    }
    edits.add_unless_empty(used.keys.nodes[index], std::move(edit));
  }
  return edits;
}

Json material_edits(const UsedSource& used, Writing& writing) {
  const Scene& original = used.source.original;
  Json edits;
  for (uint32_t index = 0; index < original.materials.size(); ++index) {
    const uint32_t placed = used.source.first_material + index;
    if (placed >= writing.scene.materials.size()) break;
    edits.add_unless_empty(used.keys.materials[index],
                           material_json(placed, original.materials[index], original, writing));
  }
  return edits;
}

Json light_edits(const UsedSource& used, const Scene& scene) {
  const SharedVector<PunctualLight>& originals = used.source.original.lights;
  Json edits;
  for (uint32_t index = 0; index < originals.size(); ++index) {
    const uint32_t placed = used.source.first_light + index;
    if (placed >= scene.lights.size()) break;
    edits.add_unless_empty(used.keys.lights[index], changed_fields(scene.lights[placed], originals[index]));
  }
  return edits;
}

Json options_json(const LoadOptions& options) {
  Json entry;
  if (options.up != UpAxis::Usual) {
    entry.add("up", Json::string(std::string(split_choices(kUpAxisNames)[static_cast<size_t>(options.up)])));
  }
  if (options.scale != 1.0f) {
    const size_t unit = std::ranges::find(kMetresInUnits, options.scale) - kMetresInUnits.begin();
    entry.add("units", unit < kMetresInUnits.size()
                           ? Json::string(std::string(split_choices(kUnitNames)[unit]))
                           : Json{.kind = Json::Kind::Number, .text = spell_number(options.scale)});
  }
  if (!options.scene.empty()) entry.add("scene", Json::string(options.scene));
  if (!options.variant.empty()) entry.add("variant", Json::string(options.variant));
  return entry;
}

/// How many of the scene's cameras, paths and variants the imports so far account for.
struct Imported {
  uint32_t cameras = 0;
  uint32_t camera_paths = 0;
  uint32_t variants = 0;
};

/// Steps over `expected`, if that is what comes next in the list.
template <class T>
bool skip(const SharedVector<T>& list, uint32_t& position, const std::vector<T>& expected) {
  if (expected.size() > list.size() - position) return false;
  for (uint32_t index = 0; index < expected.size(); ++index) {
    if (list[position + index] != expected[index]) return false;
  }
  position += expected.size();
  return true;
}

Json import_json(const UsedSource& used, Imported& imported, Writing& writing) {
  const Scene& scene = writing.scene;
  const Source& source = used.source;
  const Transform transform = group_transform(used, scene);
  std::vector<NamedCamera> cameras;
  for (const auto& [name, camera] : source.original.cameras) {
    cameras.push_back({name, transform_camera(transform, camera)});
  }
  std::vector<CameraPath> paths;
  for (const CameraPath& path : source.original.camera_paths)
    paths.push_back(transform_path(transform, path));

  Json entry;
  entry.add("file", Json::string(source.path));
  entry.complete_from(options_json(source.options));
  if (source.grouped) entry.add("transform", transform_json(transform));
  const bool with_cameras = skip(scene.cameras, imported.cameras, cameras);
  const bool with_paths = skip(scene.camera_paths, imported.camera_paths, paths);
  if (!with_cameras) entry.add("cameras", Json::boolean(false));
  if (with_paths != with_cameras && !paths.empty()) entry.add("camera_paths", Json::boolean(with_paths));
  if (!skip(scene.variants, imported.variants, placed_variants(source, used.nodes))) {
    entry.add("variants", Json::boolean(false));
  }
  const auto add_edits = [&](std::string_view section, Json edits) {
    if (const auto kept = source.unmatched.find(section); kept != source.unmatched.end()) {
      for (const Json& edit : kept->second.items) edits.add(edit.key, edit);
    }
    entry.add_unless_empty(section, std::move(edits));
  };
  add_edits("materials", material_edits(used, writing));
  add_edits("lights", light_edits(used, scene));
  add_edits("nodes", node_edits(used, writing));
  return entry;
}

Json cameras_json(const Scene& scene, uint32_t first) {
  Json list = Json::array();
  for (uint32_t index = first; index < scene.cameras.size(); ++index) {
    Json& entry = list.items.emplace_back();
    entry.add("name", Json::string(scene.cameras[index].name));
    entry.complete_from(camera_json(scene.cameras[index].camera));
  }
  return list;
}

Json variants_json(uint32_t first, const Writing& writing) {
  Json list = Json::array();
  for (uint32_t index = first; index < writing.scene.variants.size(); ++index) {
    const MaterialVariant& variant = writing.scene.variants[index];
    std::map<uint32_t, uint32_t> pending;  // A key may be given only once, and the last assignment wins.
    for (const auto [node, material] : variant.assignments) pending[node] = material;
    Json materials = Json::object();
    for (const MaterialVariant::Assignment assignment : variant.assignments) {
      const auto last = pending.extract(assignment.node);
      if (!last) continue;
      materials.add(writing.keys.nodes.at(last.key()), key_json(writing.keys.materials, last.mapped()));
    }
    restore_unmatched(materials, writing.unmatched.variants, variant.name);
    Json& entry = list.items.emplace_back();
    entry.add("name", Json::string(variant.name));
    entry.add("materials", std::move(materials));
  }
  return list;
}

}  // namespace

Description describe_scene(const Scene& scene, const Provenance& provenance) {
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) check_node(scene, index);
  for (uint32_t index = 0; index < scene.materials.size(); ++index) check_material(scene, index);
  const Unmatched none;
  const Unmatched& unmatched = provenance.unmatched ? *provenance.unmatched : none;
  Writing writing{scene, unmatched, SceneKeys(scene, provenance), unmatched.images};
  for (const Json& image : unmatched.images.items) writing.image_keys.take(image.key);

  Description description;
  Json nodes;  // Before the imports, whose edits may share their shapes and lights.
  for (const uint32_t index : writing.keys.own_nodes) {
    const std::string& key = writing.keys.nodes[index];
    nodes.add(key, node_json(index, {.node = {.name = key}, .is_own = true}, writing));
    description.ids.emplace(key, scene.nodes[index].id);
  }
  Json materials;
  for (const uint32_t index : writing.keys.own_materials) {
    const std::string& key = writing.keys.materials[index];
    materials.add(key, material_json(index, {.name = key}, scene, writing));
  }
  Json imports;
  Imported imported;
  for (const UsedSource& used : writing.keys.sources) {
    imports.add(used.source.name, import_json(used, imported, writing));
  }

  Json& root = description.root;
  root.add("glimmer", {.kind = Json::Kind::Number, .text = std::to_string(kVersion)});
  root.add("camera", camera_json(scene.camera));
  root.add_unless_empty("cameras", cameras_json(scene, imported.cameras));
  root.add_unless_empty("environment", environment_json(writing));
  root.add_unless_empty("backdrop", changed_fields(scene.backdrop));
  root.add_unless_empty("paths", changed_fields(scene.paths));
  root.add_unless_empty("display", changed_fields(scene.display));
  root.add_unless_empty("output", changed_fields(scene.output));
  root.add_unless_empty("imports", std::move(imports));
  root.add_unless_empty("materials", std::move(materials));
  root.add_unless_empty("nodes", std::move(nodes));
  root.add_unless_empty("variants", variants_json(imported.variants, writing));
  root.add_unless_empty("playback", playback_json(scene));
  root.add_unless_empty("camera_paths", camera_paths_json(scene, imported.camera_paths));
  root.add_unless_empty("images", std::move(writing.images));
  return description;
}

}  // namespace glimmer::native
