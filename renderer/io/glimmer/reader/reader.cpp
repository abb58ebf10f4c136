// Reads a file's sections in order, and resolves the keys that link them.
#include "glimmer/io/glimmer/reader/reader.h"

#include "glimmer/io/glimmer/imports/file_paths.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/subject.h"

namespace glimmer::native {
namespace {

constexpr uint32_t kMaxMissesWithHints = 10;  // Each hint takes a search of all keys.
constexpr uint32_t kMaxMissesListed = 100;

uint32_t read_version(FieldReader& fields) {
  const JsonView version = fields.require("glimmer");
  if (const double number = version.number_in({.lowest = 1.0, .whole = true}); number <= kVersion)
    return static_cast<uint32_t>(number);
  version.fail("the file is of version " + std::string(version.json().text()) +
               ", and this program reads up to version " + std::to_string(kVersion) +
               "; open it with a newer Glimmer");
}

void read_named_camera(const JsonView& entry, Scene& scene) {
  FieldReader fields(entry);
  scene.cameras.push_back({fields.require("name").text(), read_camera(fields, scene.origin)});
  fields.finish();
}

/// Returns nothing if it names a camera that does not exist, but that an imported file may once have had.
std::optional<Camera> read_view(const JsonView& entry, ReadContext& context) {
  if (!entry.is_text()) {
    FieldReader fields(entry);
    const Camera camera = read_camera(fields, context.scene.origin);
    fields.finish();
    return camera;
  }
  std::vector<std::string_view> names;
  for (const auto& [name, camera] : context.scene.cameras) {
    if (name == entry.text()) return camera;
    names.emplace_back(name);
  }
  const std::string cause = "there is no camera " + excerpt(entry.text());
  const std::string hint = nearest_spelling(entry.text(), names);
  if (context.sources.empty()) entry.fail(cause + hint);
  context.warnings.push_back(entry.warning(cause + ", so the default view is used" + hint));
  return std::nullopt;
}

std::vector<JsonView> members_of(const std::optional<JsonView>& section) {
  return section ? section->members() : std::vector<JsonView>();
}

std::vector<JsonView> items_of(const std::optional<JsonView>& section) {
  return section ? section->items() : std::vector<JsonView>();
}

void read_settings(FieldReader& sections, ReadContext& context) {
  Scene& scene = context.scene;
  if (const auto section = sections.take("environment")) read_environment(*section, context);
  if (const auto section = sections.take("backdrop")) read_backdrop(*section, context);
  if (const auto section = sections.take("paths")) scene.paths = read_path_settings(*section);
  if (const auto section = sections.take("display")) read_fields(*section, scene.display);
  if (const auto section = sections.take("output")) read_fields(*section, scene.output);
}

/// The view, the camera path and the turntable's pivot may all come from an import that is missing.
void record_placeholders(const Json& root, ReadContext& context) {
  const auto member = [](const Json* object, std::string_view name) {
    const Json* found = object ? object->find(name) : nullptr;
    return found ? *found : Json();
  };
  std::map<std::string, Placeholder>& placeholders = context.unmatched.placeholders;
  placeholders["camera"] = {member(&root, "camera"), camera_json(context.scene.camera, context.scene.origin)};
  const Json playback = playback_json(context.scene);
  for (const char* name : {"path", "turntable"})
    placeholders[name] = {member(root.find("playback"), name), member(&playback, name)};
}

/// While imports are missing, only the camera says where in the world the scene is. Taking the origin from it
/// keeps coordinates precise if the scene is saved meanwhile.
void take_origin_from_view(const std::optional<JsonView>& view, ReadContext& context) {
  if (context.missing_imports.empty() || !view || view->is_text()) return;
  DVec3 eye(0.0);
  FieldReader(*view).number("eye", eye);
  context.scene.origin = origin_for_box(eye, eye);
}

OpenedScene finish(const Json& root, ReadContext context, const std::optional<Camera>& camera) {
  Scene& scene = context.scene;
  scene.camera = camera ? *camera : default_camera(subject_bounds(scene), scene.output.size.aspect());
  if (context.misses > kMaxMissesListed) {
    context.warnings.push_back(std::to_string(context.misses - kMaxMissesListed) +
                               " more names match nothing");
  }
  if (context.doubts > kMaxMissesListed)
    context.warnings.push_back(std::to_string(context.doubts - kMaxMissesListed) +
                               " more names are in doubt");
  const bool is_whole = context.missing_imports.empty();
  if (!is_whole) record_placeholders(root, context);
  Provenance provenance{.sources = {context.sources.begin(), context.sources.end()},
                        .unmatched = std::make_shared<const Unmatched>(std::move(context.unmatched)),
                        .opened_materials = scene.materials,
                        .missing_imports = context.missing_imports};
  // An incomplete scene claims to have a camera. Otherwise the caller would frame what is left of it, and the
  // new view would be saved in place of the file's.
  return {std::move(scene), std::move(context.warnings), camera.has_value() || !is_whole,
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

uint32_t ReadContext::find(KeyTable& table, const std::string& key, const JsonView& place) {
  const auto found = table.indices.find(key);
  if (found != table.indices.end()) {
    if (table.doubtful.erase(key) > 0 && ++doubts <= kMaxMissesListed) {
      warnings.push_back(place.warning(std::string(kNamesakeWarning) +
                                       "it is in doubt which of its namesakes is the " + table.kind + " " +
                                       excerpt(key) + "; the likeliest is used, so check it"));
    }
    return found->second;
  }
  const size_t slash = key.find('/');
  if (slash != std::string::npos && missing_keys.contains(key.substr(0, slash))) return kNone;
  if (table.doubtful.contains(key)) {
    if (++doubts <= kMaxMissesListed) {
      warnings.push_back(place.warning(std::string(kNamesakeWarning) +
                                       "none of its namesakes is clearly the " + table.kind + " " +
                                       excerpt(key) + ", so this is kept but has no effect"));
    }
    return kNone;
  }
  const bool is_error = !is_editing && slash == std::string::npos;
  std::vector<std::string_view> keys;
  if (is_error || ++misses <= kMaxMissesWithHints) {
    for (const auto& [known, index] : table.indices) keys.emplace_back(known);
  }
  const std::string cause = "there is no " + table.kind + " " + excerpt(key);
  if (is_error) place.fail(cause + nearest_spelling(key, keys));
  if (misses <= kMaxMissesListed) {
    warnings.push_back(
        place.warning(cause + ", so this is kept but has no effect" + nearest_spelling(key, keys)));
  }
  return kNone;
}

OpenedScene read_scene(const SceneJson& scene_json, const std::filesystem::path& file, Loader& loader) {
  const JsonFile json_file(scene_json.root, file);
  const JsonView root = json_file.root();
  FieldReader sections(root);
  const uint32_t version = read_version(sections);
  // The sections' names are checked first, because a misspelt one would otherwise be reported as a missing
  // material or node.
  for (const char* name :
       {"imports", "images", "materials", "nodes", "variants", "cameras", "camera", "environment", "backdrop",
        "paths", "display", "output", "camera_paths", "playback"}) {
    sections.take(name);
  }
  if (const auto folder = sections.take(kSavedIn)) folder->text();
  sections.finish();

  ReadContext context{loader, version};
  const std::vector<JsonView> imports = members_of(sections.take("imports"));
  for (const JsonView& entry : imports) read_import(entry, context);
  if (const auto section = sections.take("images")) read_images(*section, context);
  for (const JsonView& entry : members_of(sections.take("materials"))) {
    const uint32_t index = add_material(entry, entry.key(), context);
    context.material_keys.define(entry, index);
    context.unmatched.material_keys.emplace(index, entry.key());
  }
  context.unedited_nodes = context.scene.nodes;
  if (const auto section = sections.take("nodes")) read_own_nodes(*section, scene_json, context);
  read_settings(sections, context);

  context.is_editing = true;
  for (size_t index = 0; index < imports.size(); ++index) {
    read_edits(imports[index], *context.sources[index], scene_json.root.find("images"), context);
  }
  for (const JsonView& entry : items_of(sections.take("variants"))) read_variant(entry, context);
  take_origin_from_view(sections.take("camera"), context);
  finish_nodes(root, context);
  std::optional<Camera> camera = add_imported_views(context);

  for (const JsonView& entry : items_of(sections.take("cameras"))) read_named_camera(entry, context.scene);
  if (!camera && !context.scene.cameras.empty()) camera = context.scene.cameras[0].camera;
  if (const auto section = sections.take("camera")) {
    if (const std::optional<Camera> view = read_view(*section, context)) camera = view;
  }
  for (const JsonView& entry : items_of(sections.take("camera_paths")))
    context.scene.camera_paths.push_back(read_camera_path(entry, context.scene.origin));
  if (const auto section = sections.take("playback")) read_playback(*section, context);
  return finish(scene_json.root, std::move(context), camera);
}

}  // namespace glimmer::native
