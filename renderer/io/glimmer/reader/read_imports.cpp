// Reads imported files, and the edits to them.
#include <utility>

#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/glimmer/imports/part_matching.h"
#include "glimmer/io/glimmer/reader/reader.h"
#include "glimmer/io/import/decompress.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/observers.h"
#include "glimmer/io/paths.h"

namespace glimmer::native {
namespace {

void edit_node(const JsonView& entry, uint32_t index, ReadContext& context) {
  read_node(entry, index == kNone ? context.scene.nodes.push_back({}) : index, context);
  if (index == kNone || entry.json().find("shape") || !entry.json().find("material")) return;
  const Node& node = context.scene.nodes[index];
  if (node.geometry != kNone || node.material == kNone) return;
  context.warnings.push_back(entry.warning(
      "the node has no shape, so its material is kept but has no effect; give it to its parts"));
}

void edit_material(const JsonView& entry, uint32_t index, ReadContext& context) {
  Material material = index == kNone ? Material{} : context.scene.materials[index];
  Json missing = read_material(entry, material, context);
  if (index == kNone) return;
  context.scene.materials.edit(index) = std::move(material);
  if (!missing.empty()) context.unmatched.materials[index] = std::move(missing);
}

void edit_light(const JsonView& entry, uint32_t index, ReadContext& context) {
  PunctualLight light = index == kNone ? PunctualLight{} : context.scene.lights[index];
  read_light(entry, light, context);
  if (index != kNone) context.scene.lights.edit(index) = clamp_light(std::move(light));
}

struct EditSection {
  std::string_view name;
  KeyTable ReadContext::* keys;
  void (*edit)(const JsonView& entry, uint32_t index,
               ReadContext& context);  ///< With kNone, it only checks the edit.
};

constexpr auto kEditSections = std::to_array<EditSection>({
    {"materials", &ReadContext::material_keys, edit_material},
    {"lights", &ReadContext::light_keys, edit_light},
    {"nodes", &ReadContext::node_keys, edit_node},
});

void add_keys(const Source& source, uint32_t first_node, ReadContext& context) {
  const SourceKeys keys = keys_of(source);
  const auto add = [&](KeyTable& table, PartKind kind, uint32_t first) {
    for (const std::string& key : keys[kind]) table.indices.emplace(source.name + '/' + key, first++);
    for (const std::string& key : source.doubtful_keys[kind]) table.doubtful.insert(source.name + '/' + key);
  };
  add(context.node_keys, PartKind::Node, first_node);
  add(context.material_keys, PartKind::Material, source.first_material);
  add(context.light_keys, PartKind::Light, source.first_light);
  add(context.image_keys, PartKind::Image, context.images.size());
  for (const Texture& texture : source.original.textures) context.images.push_back(texture);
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
  fields.number("fineness", options.fineness, {kLeastFineness, kGreatestFineness});
  fields.text("scene", options.scene);
  fields.text("variant", options.variant);
  if (const auto redirects = fields.take("redirects")) options.redirects = read_redirects(*redirects);
  return options;
}

/// Makes the source an empty one that remembers its entry, so that saving loses nothing.
void make_placeholder_source(const JsonView& entry, const JsonView& file, Source& source,
                             ReadContext& context) {
  constexpr size_t kListed = 100;
  ReadObserver::report(source.path);  // The window reloads if the file comes back.
  source.is_missing = true;
  source.dependencies = std::make_shared<const Dependencies>(Dependencies{source.path});
  fill_source(source, {});
  for (const char* name : {"cameras", "camera_paths", "variants"}) {
    if (const Json* choice = entry.json().find(name)) source.choices.add(name, *choice);
  }
  context.missing_keys.insert(source.name);
  if (!context.missing_paths.insert(source.path).second) return;
  context.missing_imports.push_back({.path = source.path, .is_import = true});
  if (context.missing_paths.size() <= kListed) {
    context.warnings.push_back(
        file.warning(source.path.string() + " is missing, so it is not shown; the edits to it are kept"));
  } else if (context.missing_paths.size() == kListed + 1) {
    context.warnings.emplace_back("more imports are missing");
  }
}

void load_source(const JsonView& entry, const JsonView& file, Source& source, ReadContext& context) {
  if (is_missing(source.path)) return make_placeholder_source(entry, file, source, context);
  try {
    context.loader.load(source, context.warnings, context.missing_imports);
  } catch (const FileError& error) {
    file.fail(error.what());
  }
}

/// An edit that matches nothing is still checked, so that a mistake in it is reported now, and not when its
/// part comes back.
void check_unmatched_edit(const EditSection& section, const JsonView& edit, ReadContext& context) {
  // It is tried on an empty scene, since a copy of the real one for each edit would take quadratic time.
  Scene scene = std::exchange(context.scene, {});
  auto textures_by_image = std::exchange(context.textures_by_image, {});
  const uint32_t indexed_textures = std::exchange(context.indexed_textures, 0);
  auto materials = std::exchange(context.unmatched.materials, {});
  const size_t deletions = context.deleted_nodes.size();
  section.edit(edit, kNone, context);
  context.scene = std::move(scene);
  context.textures_by_image = std::move(textures_by_image);
  context.indexed_textures = indexed_textures;
  context.unmatched.materials = std::move(materials);
  context.deleted_nodes.resize(deletions);
  context.unmatched.nodes.erase(Node{}.id);
}

void keep_images_of(const Json& edit, const Json& images, Json& kept) {
  for (const auto& [key, value] : edit.members()) {
    const Json* image = key == "image" ? images.find(value.text()) : nullptr;
    if (image && !kept.find(value.text())) kept.add(value.text(), *image);
    keep_images_of(value, images, kept);
  }
}

}  // namespace

void read_import(const JsonView& entry, ReadContext& context) {
  check_own_key(entry);
  FieldReader fields(entry);
  const JsonView file = fields.require("file");
  const std::optional<JsonView> placement = fields.take("transform");
  ImportedViews& views = context.views.emplace_back();
  if (placement) views.placement = read_transform(*placement);
  Source& source = *context.sources.emplace_back(std::make_shared<Source>(
      Source{entry.key(), file.text(), read_load_options(fields), placement.has_value()}));
  // Before version 3, every PLY had y up, and the scene's cameras and objects were placed by that.
  if (context.version < 3 && source.options.up == UpAxis::Usual &&
      lowercase_extension(without_gzip_extension(source.path)) == ".ply")
    source.options.up = UpAxis::Y;
  const std::optional<JsonView> fingerprints = fields.take("fingerprints");
  bool with_variants = true;
  fields.flag("cameras", views.with_cameras);
  views.with_paths = views.with_cameras;
  fields.flag("camera_paths", views.with_paths);
  fields.flag("variants", with_variants);
  for (const EditSection& section : kEditSections) fields.take(section.name);
  fields.finish();

  Scene& scene = context.scene;
  const uint32_t first_node = scene.nodes.size();
  load_source(entry, file, source, context);
  if (fingerprints) match_saved_parts(*fingerprints, source);
  append_source(source, scene, context.geometries);
  add_keys(source, first_node, context);
  if (has_origins(source.original)) {
    for (const Node& node : source.original.nodes)
      context.placements[node.id] = stated_placement(source.original, node);
  }
  if (source.grouped) context.placements[scene.nodes[first_node].id] = {views.placement};
  if (with_variants) append_variants(source, first_node, scene);
}

std::optional<Camera> add_imported_views(ReadContext& context) {
  Scene& scene = context.scene;
  std::optional<Camera> first;
  for (size_t index = 0; index < context.sources.size(); ++index) {
    const auto& [placement, with_cameras, with_paths] = context.views[index];
    const Views views = placed_views(*context.sources[index], placement, scene.origin);
    if (with_paths) {
      for (const CameraPath& path : views.paths) scene.camera_paths.push_back(path);
    }
    if (!with_cameras) continue;
    for (const NamedCamera& camera : views.cameras) scene.cameras.push_back(camera);
    if (!first) first = views.in_use;
  }
  return first;
}

void read_edits(const JsonView& import, Source& source, const Json* images, ReadContext& context) {
  FieldReader fields(import);
  for (const EditSection& section : kEditSections) {
    const std::optional<JsonView> edits = fields.take(section.name);
    if (!edits) continue;
    for (const JsonView& edit : edits->members()) {
      const uint32_t index = context.find(context.*section.keys, source.name + '/' + edit.key(), edit);
      if (index != kNone) {
        section.edit(edit, index, context);
        continue;
      }
      check_unmatched_edit(section, edit, context);
      source.unmatched[edits->key()].add(edit.key(), edit.json());
      if (images) keep_images_of(edit.json(), *images, context.unmatched.images);
    }
  }
}

}  // namespace glimmer::native
