#include "viewer/app/reloader.h"

#include <utility>

#include "glimmer/io/glimmer/scene_file.h"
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

void Reloader::update(bool may_reload) {
  for (const std::string& path : files_.take_changes()) {
    const bool is_own_file = document_.has_own_file() && path == document_.source().location;
    (is_own_file ? own_file_changed_ : imports_changed_) = true;
  }
  if (!may_reload || loader_.is_loading()) return;
  if (std::exchange(own_file_changed_, false) && document_.changed_on_disk()) {
    if (!document_.unsaved()) return reload(true);
    editor_.notifications.warning(document_.name() +
                                  " has changed on disk. Your edits are kept; File > Revert loads it");
  }
  if (std::exchange(imports_changed_, false)) reload(false);
}

/// Reading the document's own file would lose edits, so that is skipped if the user makes one meanwhile.
void Reloader::reload(bool with_own_file) {
  const auto read_again = [with_own_file, source = document_.source(), size = loader_.framing_size(),
                           saved = editor_.scene()](const Document& document) -> OpenedScene {
    if (!with_own_file || differ_apart_from_view(saved, document.scene))
      return reload_scene(document.scene, document.provenance);
    Document loaded = source.load(size);
    return {std::move(loaded.scene), std::move(loaded.warnings), true, std::move(loaded.provenance)};
  };
  reread(read_again, [this, with_own_file, time = document_.file_time()] {
    if (with_own_file && !document_.unsaved()) document_.mark_synced(time);
    editor_.notifications.info("Reloaded " + document_.name());
  });
}

void Reloader::relink(const Reread& read, const Callback& then) {
  reread(read, [this, then] {
    document_.history().mark_unsaved();
    then();
  });
}

void Reloader::reread(const Reread& read, const Callback& then) {
  struct FoundView {
    Camera camera;
    bool needs_framing = false;
  };
  // The view is normally kept. But if a missing import has been found, the view so far was only a
  // placeholder, and the import's own replaces it.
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
  loader_.edit("Reloading " + document_.name(), change, [this, then, view, material, material_name] {
    if (*view) {
      editor_.scene().camera = (*view)->camera;
      if ((*view)->needs_framing) frame_scene(editor_);
      editor_.document.first_view = editor_.scene().camera;
    }
    document_.history().commit_reload(editor_.document);
    editor_.selection.select_material(
        material_named(editor_.scene(), material_name, material == kNone ? 0 : material));
    warn_of_ambiguous_edits(editor_);
    then();
  });
}

void warn_of_ambiguous_edits(Editor& editor) {
  const auto is_ambiguity = [](const std::string& warning) {
    return warning.find(kNamesakeWarning) != std::string::npos;
  };
  const std::vector<std::string>& warnings = editor.document.warnings;
  const auto first = std::ranges::find_if(warnings, is_ambiguity);
  if (first == warnings.end()) return;
  const bool has_more = std::any_of(first + 1, warnings.end(), is_ambiguity);
  editor.notifications.warning("Check your edits: " + first->substr(first->find(kNamesakeWarning)) +
                               (has_more ? ". The warnings in the status bar name the others" : ""));
}

}  // namespace glimmer::viewer
