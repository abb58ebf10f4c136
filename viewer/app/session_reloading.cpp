#include <utility>

#include "viewer/app/session.h"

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
                           saved = editor_.scene()](Document& document) {
    if (whole && !differ_apart_from_view(saved, document.scene)) {
      document = origin.load(size);
      return;
    }
    OpenedScene opened = reload_scene(document.scene, document.provenance);
    document.scene = std::move(opened.scene);
    document.provenance = std::move(opened.provenance);
    document.warnings = std::move(opened.warnings);
  };
  const uint32_t material = editor_.selected_material();
  const std::string material_name = material == kNone ? "" : editor_.scene().materials[material].name;
  rework("Reloading " + name(), read_again, [this, material, material_name, whole, time = own_file_time()] {
    if (whole && !unsaved()) own_file_time_ = time;
    history_.commit_reload(editor_.document);
    editor_.selection.select_material(material_named(editor_.scene(), material_name, material));
    services_.announce(Tone::News, "Reloaded " + name());
  });
}

}  // namespace glimmer::viewer
