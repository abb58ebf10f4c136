#include "glimmer/io/glimmer/writer/writer.h"

#include "glimmer/io/glimmer/imports/part_matching.h"
#include "glimmer/io/glimmer/schema/embedded.h"

namespace glimmer::native {
namespace {

Json key_json(const std::vector<std::string>& keys, uint32_t index) {
  return index >= keys.size() || keys[index].empty() ? Json() : Json(keys[index]);
}

/// When nodes share a shape or a light, the first of the file's own nodes defines it, and the others refer to
/// that node.
template <class Part, class ToJson>
Json shared_json(std::unordered_map<Part, std::string>& owners, Part part, const std::string* own_key,
                 ToJson to_json) {
  if (const auto owner = owners.find(part); owner != owners.end()) return owner->second;
  if (own_key) owners.emplace(part, *own_key);
  return to_json();
}

Json cameras_json(const Scene& scene, uint32_t first) {
  Json list = Json::array();
  for (uint32_t index = first; index < scene.cameras.size(); ++index) {
    Json entry;
    entry.add("name", scene.cameras[index].name);
    entry.add_missing(camera_json(scene.cameras[index].camera, scene.origin));
    list.push(std::move(entry));
  }
  return list;
}

Json variants_json(uint32_t first, const WriteContext& context) {
  Json list = Json::array();
  for (uint32_t index = first; index < context.scene.variants.size(); ++index) {
    const MaterialVariant& variant = context.scene.variants[index];
    std::map<uint32_t, uint32_t> pending;  // A key may be given only once, and the last assignment wins.
    for (const auto [node, material] : variant.assignments) pending[node] = material;
    Json materials = Json::object();
    for (const MaterialVariant::Assignment assignment : variant.assignments) {
      const auto last = pending.extract(assignment.node);
      if (!last) continue;
      materials.add(context.keys.nodes.at(last.key()), key_json(context.keys.materials, last.mapped()));
    }
    restore_unmatched(materials, context.unmatched.variants, variant.name);
    list.push(Json().add("name", variant.name).add("materials", std::move(materials)));
  }
  return list;
}

/// Writes what the opened file said in place of a field's placeholder, unless the user has changed the field
/// since.
void restore_stated_value(Json& object, const std::string& name, const Unmatched& unmatched) {
  const auto found = unmatched.placeholders.find(name);
  if (found == unmatched.placeholders.end()) return;
  const auto& [stated, substitute] = found->second;
  const Json present = object.find(name) ? *object.find(name) : Json();
  if (present != substitute) return;
  if (stated.is_null()) return object.remove(name);
  object.set(name, stated);
}

using KeysByImport = std::unordered_map<std::string, KeySet>;

/// Any key or text that starts with the key of an import and a slash may be a reference to one of its parts.
void collect_references(const Json& json, KeysByImport& used) {
  const auto note = [&](std::string_view text) {
    const size_t slash = text.find('/');
    const auto import =
        slash == std::string_view::npos ? used.end() : used.find(std::string(text.substr(0, slash)));
    if (import != used.end()) import->second.emplace(text.substr(slash + 1));
  };
  note(json.text());
  for (const Json& item : json.items()) collect_references(item, used);
  for (const auto& [key, value] : json.members()) {
    note(key);
    collect_references(value, used);
  }
}

/// Call it last, when the tree holds every edit and reference.
void add_fingerprints(Json& root, const std::vector<UsedSource>& sources) {
  Json* imports = root.find("imports");
  if (!imports) return;
  KeysByImport used;
  for (const auto& [import, entry] : imports->members()) {
    KeySet& keys = used[import];
    for (const char* section : {"materials", "lights", "nodes"}) {
      if (const Json* edits = entry.find(section)) {
        for (const JsonMember& edit : edits->members()) keys.insert(edit.key);
      }
    }
  }
  collect_references(root, used);
  for (size_t index = 0; index < sources.size(); ++index) {
    auto& [import, entry] = imports->members()[index];
    const KeySet& keys = used.at(import);
    if (keys.empty()) continue;
    entry.add_unless_empty("fingerprints",
                           fingerprints_json(sources[index].source, sources[index].keys, keys));
  }
}

}  // namespace

Json node_json(uint32_t index, const BaseNode& base, WriteContext& context) {
  const Scene& scene = context.scene;
  SceneKeys& keys = context.keys;
  const Node& node = scene.nodes[index];
  const std::string* own_key = base.is_own ? &keys.nodes[index] : nullptr;
  const Geometry* geometry = node.geometry == kNone ? nullptr : scene.geometries[node.geometry].get();
  const auto shape_to_json = [&] { return shape_json(scene.geometries[node.geometry], node.origin); };
  const auto light_to_json = [&] { return light_json(clamp_light(scene.lights[node.light]), {node.name}); };

  Json entry = Json::object();
  if (node.name != base.node.name) entry.add("name", node.name);
  if (node.parent != base.node.parent) entry.add("parent", key_json(keys.nodes, node.parent));
  if (geometry != base.geometry) {
    entry.add("shape", geometry ? shared_json(keys.shapes, geometry, own_key, shape_to_json) : Json());
  }
  if (node.light != base.node.light) {
    entry.add("light",
              node.light == kNone ? Json() : shared_json(keys.lights, node.light, own_key, light_to_json));
  }
  if (Json material = key_json(keys.materials, node.material);
      node.material != base.node.material && material != key_json(keys.materials, base.node.material)) {
    entry.add("material", std::move(material));
  }
  Node unmoved{.parent = node.parent, .animation = base.node.animation, .origin = node.origin};
  place_node(scene, unmoved, base.placement);
  entry.add_missing(placement_json(scene, node, std::move(unmoved), keys));
  if (node.hidden != base.node.hidden) entry.add("hidden", node.hidden);
  if (node.visibility != base.node.visibility)
    entry.add_missing(changed_fields(node.visibility, base.node.visibility));
  if (node.points != base.node.points) entry.add_missing(changed_fields(node.points, base.node.points));
  restore_unmatched(entry, context.unmatched.nodes, node.id);
  return entry;
}

SceneJson to_scene_json(const Scene& scene, const Provenance& provenance) {
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) check_node(scene, index);
  for (uint32_t index = 0; index < scene.materials.size(); ++index) check_material(scene, index);
  const Unmatched none;
  const Unmatched& unmatched = provenance.unmatched ? *provenance.unmatched : none;
  WriteContext context{scene, unmatched, SceneKeys(scene, provenance), unmatched.images};
  for (const JsonMember& image : unmatched.images.members()) context.image_keys.take(image.key);

  SceneJson scene_json;
  Json nodes;  // These come before the imports, whose edits may refer to their shapes and lights.
  for (const uint32_t index : context.keys.own_nodes) {
    const std::string& key = context.keys.nodes[index];
    nodes.add(key, node_json(index, {.node = {.name = key}, .is_own = true}, context));
    scene_json.ids.emplace(key, scene.nodes[index].id);
  }
  Json materials;
  for (const uint32_t index : context.keys.own_materials) {
    const std::string& key = context.keys.materials[index];
    materials.add(key, material_json(index, {.name = key}, scene, context));
  }
  Json imports;
  Imported imported;
  for (const UsedSource& used : context.keys.sources) {
    imports.add(used.source.name, import_json(used, imported, context));
  }

  Json& root = scene_json.root;
  root.add("glimmer", kVersion);
  root.add("camera", camera_json(scene.camera, scene.origin));
  restore_stated_value(root, "camera", unmatched);
  root.add_unless_empty("cameras", cameras_json(scene, imported.cameras));
  root.add_unless_empty("environment", environment_json(context));
  root.add_unless_empty("backdrop", backdrop_json(scene.backdrop));
  root.add_unless_empty("paths", path_settings_json(scene.paths));
  root.add_unless_empty("display", changed_fields(scene.display));
  root.add_unless_empty("output", changed_fields(scene.output));
  root.add_unless_empty("imports", std::move(imports));
  root.add_unless_empty("materials", std::move(materials));
  root.add_unless_empty("nodes", std::move(nodes));
  root.add_unless_empty("variants", variants_json(imported.variants, context));
  Json playback = playback_json(scene);
  for (const char* name : {"path", "turntable"}) restore_stated_value(playback, name, unmatched);
  root.add_unless_empty("playback", std::move(playback));
  root.add_unless_empty("camera_paths", camera_paths_json(scene, imported.camera_paths));
  root.add_unless_empty("images", std::move(context.images));
  add_fingerprints(root, context.keys.sources);
  return scene_json;
}

}  // namespace glimmer::native
