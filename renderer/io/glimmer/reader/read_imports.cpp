// Imported files, and the edits to them.
#include <utility>

#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/glimmer/imports/part_matching.h"
#include "glimmer/io/glimmer/reader/reader.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/read_observer.h"

namespace glimmer::native {
namespace {

void edit_node(const JsonView& entry, uint32_t index, Reading& reading) {
  read_node(entry, index == kNone ? reading.scene.nodes.push_back({}) : index, reading);
  if (index == kNone || entry.json().find("shape") || !entry.json().find("material")) return;
  const Node& node = reading.scene.nodes[index];
  if (node.geometry != kNone || node.material == kNone) return;
  reading.warnings.push_back(entry.warning(
      "the node has no shape, so its material is kept but has no effect; give it to its parts"));
}

void edit_material(const JsonView& entry, uint32_t index, Reading& reading) {
  Material material = index == kNone ? Material{} : reading.scene.materials[index];
  Json missing = read_material(entry, material, reading);
  if (index == kNone) return;
  reading.scene.materials.edit(index) = std::move(material);
  if (!missing.empty()) reading.unmatched.materials[index] = std::move(missing);
}

void edit_light(const JsonView& entry, uint32_t index, Reading& reading) {
  PunctualLight light = index == kNone ? PunctualLight{} : reading.scene.lights[index];
  read_fields(entry, light);
  if (index != kNone) reading.scene.lights.edit(index) = clamp_light(std::move(light));
}

struct EditSection {
  std::string_view name;
  KeyTable Reading::* keys;
  void (*edit)(const JsonView& entry, uint32_t index,
               Reading& reading);  ///< With kNone, it edits a stand-in.
};

constexpr auto kEditSections = std::to_array<EditSection>({
    {"materials", &Reading::material_keys, edit_material},
    {"lights", &Reading::light_keys, edit_light},
    {"nodes", &Reading::node_keys, edit_node},
});

void add_keys(const Source& source, uint32_t first_node, Reading& reading) {
  const SourceKeys keys = keys_of(source);
  const auto add = [&](KeyTable& table, PartKind kind, uint32_t first) {
    for (const std::string& key : keys[kind]) table.indices.emplace(source.name + '/' + key, first++);
    for (const std::string& key : source.doubtful_keys[kind]) table.doubtful.insert(source.name + '/' + key);
  };
  add(reading.node_keys, PartKind::Node, first_node);
  add(reading.material_keys, PartKind::Material, source.first_material);
  add(reading.light_keys, PartKind::Light, source.first_light);
  add(reading.image_keys, PartKind::Image, reading.images.size());
  for (const Texture& texture : source.original.textures) reading.images.push_back(texture);
}

FileReferences read_redirects(const JsonView& section) {
  FileReferences redirects;
  for (const JsonView& entry : section.members()) {
    FieldReader fields(entry);
    redirects.emplace(entry.key(), fields.require("file").text());
    fields.finish();
  }
  return redirects;
}

LoadOptions read_load_options(FieldReader& fields) {
  LoadOptions options;
  fields.choice("up", options.up, kUpAxisNames);
  if (const auto units = fields.take("units")) {
    options.scale = units->is_text() ? kMetresInUnits[units->choice(kUnitNames)]
                                     : static_cast<float>(units->number_in({kLeastScale, kGreatestScale}));
  }
  fields.text("scene", options.scene);
  fields.text("variant", options.variant);
  if (const auto redirects = fields.take("redirects")) options.redirects = read_redirects(*redirects);
  return options;
}

/// Completes the source as one that is empty, and that keeps all that its entry says.
void stand_in_for_missing(const JsonView& entry, const JsonView& file, Source& source, Reading& reading) {
  constexpr size_t kListed = 100;
  ReadObserver::report(source.path);  // The window reloads if the file comes back.
  source.is_missing = true;
  source.dependencies = std::make_shared<const Dependencies>(Dependencies{source.path});
  fill_source(source, {});
  for (const char* name : {"cameras", "camera_paths", "variants"}) {
    if (const Json* choice = entry.json().find(name)) source.choices.add(name, *choice);
  }
  reading.missing_keys.insert(source.name);
  if (!reading.missing_paths.insert(source.path).second) return;
  reading.missing_imports.push_back({.path = source.path, .is_import = true});
  if (reading.missing_paths.size() <= kListed) {
    reading.warnings.push_back(
        file.warning(source.path.string() + " is missing, so it is not shown; the edits to it are kept"));
  } else if (reading.missing_paths.size() == kListed + 1) {
    reading.warnings.emplace_back("more imports are missing");
  }
}

void load_source(const JsonView& entry, const JsonView& file, Source& source, Reading& reading) {
  if (is_missing(source.path)) return stand_in_for_missing(entry, file, source, reading);
  try {
    reading.loader.load(source, reading.warnings, reading.missing_imports);
  } catch (const FileError& error) {
    file.fail(error.what());
  }
}

/// An edit that matches nothing is still checked, so that a mistake in it does not lie in wait.
void check_unmatched_edit(const EditSection& section, const JsonView& edit, Reading& reading) {
  // It is tried on an empty scene, since a copy of the real one for each edit would take quadratic time.
  Scene scene = std::exchange(reading.scene, {});
  auto textures_by_image = std::exchange(reading.textures_by_image, {});
  const uint32_t indexed_textures = std::exchange(reading.indexed_textures, 0);
  auto materials = std::exchange(reading.unmatched.materials, {});
  const size_t deletions = reading.deleted_nodes.size();
  section.edit(edit, kNone, reading);
  reading.scene = std::move(scene);
  reading.textures_by_image = std::move(textures_by_image);
  reading.indexed_textures = indexed_textures;
  reading.unmatched.materials = std::move(materials);
  reading.deleted_nodes.resize(deletions);
  reading.unmatched.nodes.erase(Node{}.id);
}

void keep_images_of(const Json& edit, const Json& images, Json& kept) {
  for (const auto& [key, value] : edit.members()) {
    const Json* image = key == "image" ? images.find(value.text()) : nullptr;
    if (image && !kept.find(value.text())) kept.add(value.text(), *image);
    keep_images_of(value, images, kept);
  }
}

}  // namespace

void read_import(const JsonView& entry, Reading& reading) {
  check_own_key(entry);
  FieldReader fields(entry);
  const JsonView file = fields.require("file");
  const std::optional<JsonView> placement = fields.take("transform");
  ImportedViews& views = reading.views.emplace_back();
  if (placement) views.placement = read_transform(*placement);
  Source& source = *reading.sources.emplace_back(std::make_shared<Source>(
      Source{entry.key(), file.text(), read_load_options(fields), placement.has_value()}));
  const std::optional<JsonView> fingerprints = fields.take("fingerprints");
  bool with_variants = true;
  fields.flag("cameras", views.with_cameras);
  views.with_paths = views.with_cameras;
  fields.flag("camera_paths", views.with_paths);
  fields.flag("variants", with_variants);
  for (const EditSection& section : kEditSections) fields.take(section.name);
  fields.finish();

  Scene& scene = reading.scene;
  const uint32_t first_node = scene.nodes.size();
  load_source(entry, file, source, reading);
  if (fingerprints) recognise_parts(*fingerprints, source);
  append_source(source, scene, reading.geometries);
  add_keys(source, first_node, reading);
  if (has_origins(source.original)) {
    for (const Node& node : source.original.nodes)
      reading.placements[node.id] = stated_placement(source.original, node);
  }
  if (source.grouped) reading.placements[scene.nodes[first_node].id] = {views.placement};
  if (with_variants) append_variants(source, first_node, scene);
}

std::optional<Camera> add_imported_views(Reading& reading) {
  Scene& scene = reading.scene;
  std::optional<Camera> first;
  for (size_t index = 0; index < reading.sources.size(); ++index) {
    const auto& [placement, with_cameras, with_paths] = reading.views[index];
    const Views views = placed_views(*reading.sources[index], placement, scene.origin);
    if (with_paths) {
      for (const CameraPath& path : views.paths) scene.camera_paths.push_back(path);
    }
    if (!with_cameras) continue;
    for (const NamedCamera& camera : views.cameras) scene.cameras.push_back(camera);
    if (!first) first = views.in_use;
  }
  return first;
}

void read_edits(const JsonView& import, Source& source, const Json* images, Reading& reading) {
  FieldReader fields(import);
  for (const EditSection& section : kEditSections) {
    const std::optional<JsonView> edits = fields.take(section.name);
    if (!edits) continue;
    for (const JsonView& edit : edits->members()) {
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
