// A file's sections in order, and the keys that link them.
#include "glimmer/io/glimmer/reader/reader.h"

#include "glimmer/io/glimmer/imports/file_paths.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/subject.h"

namespace glimmer::native {
namespace {

constexpr uint32_t kMissesWithHints = 10;  // A hint looks at every key.
constexpr uint32_t kMissesListed = 100;

void check_version(FieldReader& fields) {
  const JsonView version = fields.require("glimmer");
  if (version.number_in({.lowest = 1.0, .whole = true}) <= kVersion) return;
  version.fail("the file is of version " + std::string(version.json().text()) +
               ", and this program reads up to version " + std::to_string(kVersion) +
               "; open it with a newer Glimmer");
}

void read_named_camera(const JsonView& entry, Scene& scene) {
  FieldReader fields(entry);
  scene.cameras.push_back({fields.require("name").text(), read_camera(fields, scene.origin)});
  fields.finish();
}

/// Nothing if it names a camera that an imported file may have had.
std::optional<Camera> read_view(const JsonView& entry, Reading& reading) {
  if (!entry.is_text()) {
    FieldReader fields(entry);
    const Camera camera = read_camera(fields, reading.scene.origin);
    fields.finish();
    return camera;
  }
  std::vector<std::string_view> names;
  for (const auto& [name, camera] : reading.scene.cameras) {
    if (name == entry.text()) return camera;
    names.emplace_back(name);
  }
  const std::string cause = "there is no camera " + excerpt(entry.text());
  const std::string hint = nearest_spelling(entry.text(), names);
  if (reading.sources.empty()) entry.fail(cause + hint);
  reading.warnings.push_back(entry.warning(cause + ", so the default view is used" + hint));
  return std::nullopt;
}

std::vector<JsonView> members_of(const std::optional<JsonView>& section) {
  return section ? section->members() : std::vector<JsonView>();
}

std::vector<JsonView> items_of(const std::optional<JsonView>& section) {
  return section ? section->items() : std::vector<JsonView>();
}

void read_settings(FieldReader& sections, Reading& reading) {
  Scene& scene = reading.scene;
  if (const auto section = sections.take("environment")) read_environment(*section, reading);
  if (const auto section = sections.take("backdrop")) read_fields(*section, scene.backdrop);
  if (const auto section = sections.take("paths")) scene.paths = read_path_settings(*section);
  if (const auto section = sections.take("display")) read_fields(*section, scene.display);
  if (const auto section = sections.take("output")) read_fields(*section, scene.output);
}

/// The view, the camera path and the turntable's pivot may all come from an import that is missing.
void note_stand_ins(const Json& root, Reading& reading) {
  const auto member = [](const Json* object, std::string_view name) {
    const Json* found = object ? object->find(name) : nullptr;
    return found ? *found : Json();
  };
  std::map<std::string, StandIn>& stand_ins = reading.unmatched.stand_ins;
  stand_ins["camera"] = {member(&root, "camera"), camera_json(reading.scene.camera, reading.scene.origin)};
  const Json playback = playback_json(reading.scene);
  for (const char* name : {"path", "turntable"})
    stand_ins[name] = {member(root.find("playback"), name), member(&playback, name)};
}

/// While imports are missing, only the view tells where the scene is. What is saved meanwhile keeps its
/// digits.
void take_origin_from_view(const std::optional<JsonView>& view, Reading& reading) {
  if (reading.missing_imports.empty() || !view || view->is_text()) return;
  DVec3 eye(0.0);
  FieldReader(*view).number("eye", eye);
  reading.scene.origin = origin_for_box(eye, eye);
}

OpenedScene finish(const Json& root, Reading reading, const std::optional<Camera>& camera) {
  Scene& scene = reading.scene;
  scene.camera = camera ? *camera : default_camera(subject_bounds(scene), scene.output.size.aspect());
  if (reading.misses > kMissesListed) {
    reading.warnings.push_back(std::to_string(reading.misses - kMissesListed) + " more names match nothing");
  }
  if (reading.doubts > kMissesListed)
    reading.warnings.push_back(std::to_string(reading.doubts - kMissesListed) + " more names are in doubt");
  const bool is_whole = reading.missing_imports.empty();
  if (!is_whole) note_stand_ins(root, reading);
  Provenance provenance{.sources = {reading.sources.begin(), reading.sources.end()},
                        .unmatched = std::make_shared<const Unmatched>(std::move(reading.unmatched)),
                        .opened_materials = scene.materials,
                        .missing_imports = reading.missing_imports};
  // Framing what is left of the scene would replace the stand-in for its camera.
  return {std::move(scene), std::move(reading.warnings), camera.has_value() || !is_whole,
          std::move(provenance)};
}

}  // namespace

void check_own_key(const JsonView& entry) {
  if (entry.key().find('/') == std::string::npos) return;
  entry.fail("a slash in a key is only for what is imported; put it in a 'name' field");
}

void KeyTable::define(const JsonView& entry, uint32_t index) {
  check_own_key(entry);
  indices.emplace(entry.key(), index);
}

uint32_t Reading::find(KeyTable& table, const std::string& key, const JsonView& place) {
  const auto found = table.indices.find(key);
  if (found != table.indices.end()) {
    if (table.doubtful.erase(key) > 0 && ++doubts <= kMissesListed) {
      warnings.push_back(place.warning(std::string(kNamesakeWarning) +
                                       "it is in doubt which of its namesakes is the " + table.kind + " " +
                                       excerpt(key) + "; the likeliest is used, so check it"));
    }
    return found->second;
  }
  const size_t slash = key.find('/');
  if (slash != std::string::npos && missing_keys.contains(key.substr(0, slash))) return kNone;
  if (table.doubtful.contains(key)) {
    if (++doubts <= kMissesListed) {
      warnings.push_back(place.warning(std::string(kNamesakeWarning) +
                                       "none of its namesakes is clearly the " + table.kind + " " +
                                       excerpt(key) + ", so this is kept but has no effect"));
    }
    return kNone;
  }
  const bool is_error = !is_editing && slash == std::string::npos;
  std::vector<std::string_view> keys;
  if (is_error || ++misses <= kMissesWithHints) {
    for (const auto& [known, index] : table.indices) keys.emplace_back(known);
  }
  const std::string cause = "there is no " + table.kind + " " + excerpt(key);
  if (is_error) place.fail(cause + nearest_spelling(key, keys));
  if (misses <= kMissesListed) {
    warnings.push_back(
        place.warning(cause + ", so this is kept but has no effect" + nearest_spelling(key, keys)));
  }
  return kNone;
}

OpenedScene read_scene(const Description& description, const std::filesystem::path& file, Loader& loader) {
  const JsonFile json_file(description.root, file);
  const JsonView root = json_file.root();
  FieldReader sections(root);
  check_version(sections);
  // First, because a misspelt section would otherwise show as a missing material or node.
  for (const char* name :
       {"imports", "images", "materials", "nodes", "variants", "cameras", "camera", "environment", "backdrop",
        "paths", "display", "output", "camera_paths", "playback"}) {
    sections.take(name);
  }
  if (const auto folder = sections.take(kSavedIn)) folder->text();
  sections.finish();

  Reading reading{loader};
  const std::vector<JsonView> imports = members_of(sections.take("imports"));
  for (const JsonView& entry : imports) read_import(entry, reading);
  if (const auto section = sections.take("images")) read_images(*section, reading);
  for (const JsonView& entry : members_of(sections.take("materials"))) {
    const uint32_t index = add_material(entry, entry.key(), reading);
    reading.material_keys.define(entry, index);
    reading.unmatched.material_keys.emplace(index, entry.key());
  }
  reading.unedited_nodes = reading.scene.nodes;
  if (const auto section = sections.take("nodes")) read_own_nodes(*section, description, reading);
  read_settings(sections, reading);

  reading.is_editing = true;
  for (size_t index = 0; index < imports.size(); ++index) {
    read_edits(imports[index], *reading.sources[index], description.root.find("images"), reading);
  }
  for (const JsonView& entry : items_of(sections.take("variants"))) read_variant(entry, reading);
  take_origin_from_view(sections.take("camera"), reading);
  finish_nodes(root, reading);
  std::optional<Camera> camera = add_imported_views(reading);

  for (const JsonView& entry : items_of(sections.take("cameras"))) read_named_camera(entry, reading.scene);
  if (!camera && !reading.scene.cameras.empty()) camera = reading.scene.cameras[0].camera;
  if (const auto section = sections.take("camera")) {
    if (const std::optional<Camera> view = read_view(*section, reading)) camera = view;
  }
  for (const JsonView& entry : items_of(sections.take("camera_paths")))
    reading.scene.camera_paths.push_back(read_camera_path(entry, reading.scene.origin));
  if (const auto section = sections.take("playback")) read_playback(*section, reading);
  return finish(description.root, std::move(reading), camera);
}

}  // namespace glimmer::native
