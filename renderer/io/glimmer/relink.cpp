#include "glimmer/io/glimmer/relink.h"

#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/glimmer/imports/file_search.h"
#include "glimmer/io/glimmer/reader/loader.h"
#include "glimmer/io/glimmer/writer/writer.h"
#include "glimmer/io/observers.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

/// Where `other` would be if it had made the same move as the file that went from `from` to `to`.
fs::path moved_alike(const fs::path& other, const fs::path& from, const fs::path& to) {
  return (to.parent_path() / other.lexically_relative(from.parent_path())).lexically_normal();
}

bool names_file(const Json& object, const fs::path& file) {
  const Json* field = object.find("file");
  return field && field->is_string() && field->string() == file;
}

void remove_users_of(const fs::path& file, Json& json) {
  json.remove_if([&](const JsonMember& member) { return names_file(member.value, file); });
  for (JsonMember& member : json.members()) remove_users_of(file, member.value);
}

}  // namespace

OpenedScene locate_file(const Scene& scene, const Provenance& provenance, const fs::path& missing,
                        const fs::path& found) {
  const fs::path chosen = native::absolute_path(found);
  if (native::is_missing(chosen)) throw FileError(found, "there is no such file");
  native::SceneJson scene_json = native::to_scene_json(scene, provenance);
  const FileSet named = native::paths_in(scene_json.root);
  const native::TailSearch search(named);

  std::map<fs::path, fs::path> moves{{missing, chosen}};
  FileSet guessed;
  for (const fs::path& other : named) {
    if (other == missing || !native::is_missing(other)) continue;
    std::optional<fs::path> place = moved_alike(other, missing, chosen);
    if (native::is_missing(*place)) place = search.find(other, chosen.parent_path());
    if (!place) continue;
    moves.emplace(other, native::absolute_path(*place));
    guessed.insert(moves.at(other));
  }
  native::for_each_path(scene_json.root, [&](std::string& path) {
    if (const auto move = moves.find(path); move != moves.end()) path = move->second;
  });
  // The user has chosen only the one file, so the others are judged as if a model beside it named them.
  return native::reread_scene(scene_json, provenance, native::classify_files(chosen, guessed).outside);
}

OpenedScene forget_file(const Scene& scene, const Provenance& provenance, const fs::path& missing) {
  // The file's camera and playback may name parts of the import that is being dropped, so their placeholders
  // become their values.
  Provenance settled = provenance;
  const auto is_forgotten = [&](const MissingFile& file) { return file.path == missing; };
  if (provenance.unmatched && std::ranges::all_of(provenance.missing_imports, is_forgotten)) {
    native::Unmatched unmatched = *provenance.unmatched;
    unmatched.placeholders.clear();
    settled.unmatched = std::make_shared<const native::Unmatched>(std::move(unmatched));
  }
  native::SceneJson scene_json = native::to_scene_json(scene, settled);
  if (Json* environment = scene_json.root.find("environment")) {
    if (names_file(*environment, missing)) {
      environment->remove("file");
      if (scene.environment.kind == EnvironmentKind::None || scene.environment.kind == EnvironmentKind::Image)
        environment->remove("kind");
    }
  }
  remove_users_of(missing, scene_json.root);
  return native::reread_scene(scene_json, provenance);
}

Scene native::reread_without(const FileSet& refused, const Scene& scene, const Provenance& provenance) {
  const InputFiles known = referenced_files(scene, provenance);
  const ReadObserver::Listener refuse = [&](const fs::path& file) {
    const fs::path path = native::absolute_path(file);
    if (refused.contains(path) || !known.contains(path))
      throw FileError(path,
                      "it is outside the model's folder, and is exported only with your consent, which "
                      "--include-outside gives on the command line");
  };
  const ReadObserver observer(&refuse);
  Scene reread = reload_scene(scene, provenance).scene;
  reread.camera = scene.camera;
  reread.environment = scene.environment;
  return reread;
}

}  // namespace glimmer
