// Imported files, and the edits to them.
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/reading.h"
#include "glimmer/io/import/load_options.h"

namespace glimmer::native {
namespace {

void edit_node(const Value& entry, uint32_t index, Reading& reading) {
  read_node(entry, index == kNone ? reading.scene.nodes.push_back({}) : index, reading);
  if (index == kNone || entry.json().find("shape") || !entry.json().find("material")) return;
  const Node& node = reading.scene.nodes[index];
  if (node.geometry != kNone || node.material == kNone) return;
  reading.warnings.push_back(
      entry.remark("the node has no shape, so its material is kept but has no effect; give it to its parts"));
}

void edit_material(const Value& entry, uint32_t index, Reading& reading) {
  Material material = index == kNone ? Material{} : reading.scene.materials[index];
  Json missing = read_material(entry, material, reading);
  if (index == kNone) return;
  reading.scene.materials.edit(index) = std::move(material);
  if (!missing.items.empty()) reading.unmatched.materials[index] = std::move(missing);
}

void edit_light(const Value& entry, uint32_t index, Reading& reading) {
  PunctualLight light = index == kNone ? PunctualLight{} : reading.scene.lights[index];
  read_fields(entry, light);
  if (index != kNone) reading.scene.lights.edit(index) = clamp_light(std::move(light));
}

struct EditSection {
  std::string_view name;
  KeyTable Reading::* keys;
  void (*edit)(const Value& entry, uint32_t index, Reading& reading);  ///< With kNone, it edits a stand-in.
};

constexpr auto kEditSections = std::to_array<EditSection>({
    {"materials", &Reading::material_keys, edit_material},
    {"lights", &Reading::light_keys, edit_light},
    {"nodes", &Reading::node_keys, edit_node},
});

void add_keys(KeyTable& table, const Source& source, const std::vector<std::string>& keys, uint32_t first) {
  for (const std::string& key : keys) table.indices.emplace(source.name + '/' + key, first++);
}

void add_keys(const Source& source, uint32_t first_node, Reading& reading) {
  const SourceKeys keys(source);
  add_keys(reading.node_keys, source, keys.nodes, first_node);
  add_keys(reading.material_keys, source, keys.materials, source.first_material);
  add_keys(reading.light_keys, source, keys.lights, source.first_light);
  add_keys(reading.image_keys, source, keys.textures, reading.images.size());
  for (const Texture& texture : source.original.textures) reading.images.push_back(texture);
}

LoadOptions read_load_options(FieldReader& fields) {
  LoadOptions options;
  fields.choice("up", options.up, kUpAxisNames);
  if (const auto units = fields.take("units")) {
    options.scale = units->is_text() ? kMetresInUnits[units->choice(kUnitNames)]
                                     : static_cast<float>(units->number({kLeastScale, kGreatestScale}));
  }
  fields.text("scene", options.scene);
  fields.text("variant", options.variant);
  return options;
}

/// An edit that matches nothing is still checked, so that a mistake in it does not lie in wait.
void check_unmatched_edit(const EditSection& section, const Value& edit, Reading& reading) {
  const Scene scene = reading.scene;
  const size_t deletions = reading.deleted_nodes.size();
  section.edit(edit, kNone, reading);
  reading.scene = scene;
  reading.deleted_nodes.resize(deletions);
  auto& materials = reading.unmatched.materials;
  materials.erase(materials.lower_bound(scene.materials.size()), materials.end());
  reading.unmatched.nodes.erase(Node{}.id);
}

void keep_images_of(const Json& edit, const Json& images, Json& kept) {
  const Json* image = edit.key == "image" ? images.find(edit.text) : nullptr;
  if (image && !kept.find(image->key)) kept.add(image->key, *image);
  for (const Json& item : edit.items) keep_images_of(item, images, kept);
}

}  // namespace

std::optional<Camera> read_import(const Value& entry, Reading& reading) {
  check_own_key(entry);
  FieldReader fields(entry);
  const Value file = fields.require("file");
  const std::optional<Value> placement = fields.take("transform");
  const Transform transform = placement ? read_transform(*placement) : Transform{};
  const Source wanted{entry.key(), file.text(), read_load_options(fields), placement.has_value()};
  bool with_cameras = true;
  bool with_variants = true;
  fields.flag("cameras", with_cameras);
  bool with_paths = with_cameras;
  fields.flag("camera_paths", with_paths);
  fields.flag("variants", with_variants);
  for (const EditSection& section : kEditSections) fields.take(section.name);
  fields.finish();

  Scene& scene = reading.scene;
  const uint32_t first_node = scene.nodes.size();
  try {
    reading.sources.push_back(reading.loader.import(wanted, scene, reading.warnings));
  } catch (const FileError& error) {
    file.fail(error.what());
  }
  const Source& source = *reading.sources.back();
  add_keys(source, first_node, reading);
  if (source.grouped) scene.nodes.edit(first_node).transform = transform;
  if (with_variants) append_variants(source, first_node, scene);
  if (with_paths) {
    for (const CameraPath& path : source.original.camera_paths)
      scene.camera_paths.push_back(transform_path(transform, path));
  }
  if (!with_cameras) return std::nullopt;
  for (const auto& [name, camera] : source.original.cameras) {
    scene.cameras.push_back({name, transform_camera(transform, camera)});
  }
  return source.has_camera ? std::optional(transform_camera(transform, source.original.camera))
                           : std::nullopt;
}

void read_edits(const Value& import, Source& source, const Json* images, Reading& reading) {
  FieldReader fields(import);
  for (const EditSection& section : kEditSections) {
    const std::optional<Value> edits = fields.take(section.name);
    if (!edits) continue;
    for (const Value& edit : edits->members()) {
      const uint32_t index = reading.find(reading.*section.keys, source.name + '/' + edit.key(), edit);
      if (index != kNone) {
        section.edit(edit, index, reading);
        continue;
      }
      check_unmatched_edit(section, edit, reading);
      source.unmatched[edits->key()].add(edit.key(), edit.json());
      if (images) keep_images_of(edit.json(), *images, reading.unmatched.images);
    }
  }
}

}  // namespace glimmer::native
