#include <utility>

#include "glimmer/io/glimmer/scene_file.h"
#include "viewer/app/session.h"
#include "viewer/tools/camera_commands.h"

namespace glimmer::viewer {
namespace {

uint32_t material_named(const Scene& scene, const std::string& name, uint32_t likeliest) {
  if (likeliest < scene.materials.size() && scene.materials[likeliest].name == name) return likeliest;
  for (uint32_t index = 0; index < scene.materials.size(); ++index) {
    if (scene.materials[index].name == name) return index;
  }
  return likeliest;
}

}  // namespace

void Session::watch(const std::vector<std::string>& files) {
  for (const std::string& file : files) watcher_.watch(file);
  watched_files_.insert(files.begin(), files.end());
  all_inputs_.add(FileSet(files.begin(), files.end()), InputRole::SceneData);
}

void Session::notice_changed_files() {
  for (const std::string& path : watcher_.take_changes()) {
    (has_own_file() && path == origin_.source ? own_file_changed_ : imports_changed_) = true;
  }
  if (!preferences_->reload || is_loading() || saving_) return;
  if (std::exchange(own_file_changed_, false) && own_file_time() != own_file_time_) {
    if (!unsaved()) return reload(true);
    services_.announce(Tone::Warning,
                       name() + " has changed on disk. Your edits are kept; File > Revert loads it");
  }
  if (std::exchange(imports_changed_, false)) reload(false);
}

/// `whole` reads the scene's own file too, and so is for when there are no edits to keep.
void Session::reload(bool whole) {
  const auto read_again = [whole, origin = origin_, size = framing_size(),
                           saved = editor_.scene()](const Document& document) -> OpenedScene {
    if (!whole || differ_apart_from_view(saved, document.scene))
      return reload_scene(document.scene, document.provenance);
    Document loaded = origin.load(size);
    return {std::move(loaded.scene), std::move(loaded.warnings), true, std::move(loaded.provenance)};
  };
  reread(read_again, [this, whole, time = own_file_time()] {
    if (whole && !unsaved()) own_file_time_ = time;
    services_.announce(Tone::News, "Reloaded " + name());
  });
}

/// As a reload, but for a change to the scene's paths, which is work to be saved.
void Session::relink(const FileLocator::Reread& read, const Step& then) {
  reread(read, [this, then] {
    history_.mark_unsaved();
    then();
  });
}

void Session::reread(const FileLocator::Reread& read, const Step& then) {
  struct FoundView {
    Camera camera;
    bool needs_framing = false;
  };
  // The view is kept, unless it only stood in for that of an import which has now been found.
  const auto view = std::make_shared<std::optional<FoundView>>();
  const auto change = [read, view](Document& document) {
    OpenedScene opened = read(document);
    const bool has_found =
        opened.provenance.missing_imports.size() < document.provenance.missing_imports.size();
    view->reset();
    if (has_found && opened.scene.camera != document.scene.camera)
      *view = {opened.scene.camera, !opened.has_camera};
    document.scene = std::move(opened.scene);
    document.provenance = std::move(opened.provenance);
    document.warnings = std::move(opened.warnings);
  };
  const uint32_t material = editor_.selected_material();
  const std::string material_name = material == kNone ? "" : editor_.scene().materials[material].name;
  rework("Reloading " + name(), change, [this, then, view, material, material_name] {
    if (*view) {
      editor_.scene().camera = (*view)->camera;
      if ((*view)->needs_framing) frame_scene(editor_);
      editor_.first_view = editor_.scene().camera;
    }
    history_.commit_reload(editor_.document);
    editor_.selection.select_material(
        material_named(editor_.scene(), material_name, material == kNone ? 0 : material));
    announce_doubts();
    then();
  });
}

/// An edit that may be on the wrong part must not go unnoticed among the other warnings.
void Session::announce_doubts() {
  const auto is_doubt = [](const std::string& warning) {
    return warning.find(kNamesakeWarning) != std::string::npos;
  };
  const std::vector<std::string>& warnings = editor_.document.warnings;
  const auto first = std::ranges::find_if(warnings, is_doubt);
  if (first == warnings.end()) return;
  const bool has_more = std::any_of(first + 1, warnings.end(), is_doubt);
  services_.announce(Tone::Warning, "Check your edits: " + first->substr(first->find(kNamesakeWarning)) +
                                        (has_more ? ". The warnings in the status bar name the others" : ""));
}

}  // namespace glimmer::viewer
