#include "viewer/app/opener.h"

#include <algorithm>
#include <utility>

#include "glimmer/io/paths.h"
#include "glimmer/platform/system.h"
#include "viewer/editor/viewport.h"
#include "viewer/objects/resting.h"
#include "viewer/system/console.h"
#include "viewer/tools/camera_commands.h"
#include "viewer/tools/environment_commands.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

bool is_environment_map(const std::string& path) {
  return std::ranges::count(environment_map_request().extensions, lowercase_extension(path)) > 0;
}

std::string file_name(const std::string& path) { return fs::path(path).filename(); }

/// Stands the selection on the surface in the middle of the picture, unless it is in view already. A survey
/// keeps its place on the map, and the camera goes to it. So it does to what is far too large or too small.
void bring_into_view(Editor& editor, const Pick& focus) {
  Scene& scene = editor.scene();
  const Projection view = editor.viewport.projection();
  const Bounds bounds = editor.selection.bounds(scene);
  if (bounds.empty()) return;
  const auto suits_view = [&](Vec3 place) {
    const float pixels = length(bounds.size()) / view.pixel_size(place);
    return pixels > 0.01f * view.size.height && pixels < 3.0f * view.size.height;
  };
  const std::optional<Vec2> pixel = view.pixel(bounds.center());
  const bool is_in_picture =
      pixel && glm::clamp(*pixel, Vec2(0.0f), Vec2(view.size.width, view.size.height)) == *pixel;
  if (is_in_picture && suits_view(bounds.center())) return;
  if (scene.origin != DVec3(0.0) || !suits_view(focus.position)) return frame_selection(editor);
  place_on_surface(scene, editor.selected_nodes(), focus.position, focus.normal);
  editor.notifications.info("It was moved into view. Undo puts it back where its file has it");
}

}  // namespace

void Opener::open_first(const DocumentSource& source) {
  loader_.load(
      source, [this, source](const LoadedDocument& loaded) { replace_document(source, loaded); },
      [this](const std::exception_ptr& error) { first_failure_ = error; });
}

void Opener::throw_if_first_failed() const {
  if (first_failure_) std::rethrow_exception(first_failure_);
}

void Opener::open(const std::string& location, const Callback& then) {
  saver_.confirm_close([this, location, then] { load(document_.source_at(location), then); });
}

void Opener::open_files(const std::vector<std::string>& paths) {
  std::vector<std::string> scenes;
  std::string map;
  for (const std::string& path : paths)
    (is_environment_map(path) ? map : scenes.emplace_back()) = fs::absolute(path);

  const auto load_map = [this, map] {
    if (!map.empty()) load_environment_map(editor_, map);
  };
  if (scenes.empty())
    return document_.is_open() ? load_map() : editor_.notifications.warning("Open a scene first");
  open(scenes.front(), [this, load_map, others = std::vector(scenes.begin() + 1, scenes.end())] {
    load_map();
    if (!others.empty()) add(others);
  });
}

void Opener::revert() {
  saver_.confirm_close([this] { load(document_.source(), {}); });
}

void Opener::add(const std::vector<std::string>& paths, const Callback& then) {
  const auto group = std::make_shared<uint32_t>();
  const auto add_all = [paths, group](Document& document) {
    const AddedFile added = add_files(document.scene, document.provenance, {paths.begin(), paths.end()});
    document.warnings.insert(document.warnings.end(), added.warnings.begin(), added.warnings.end());
    *group = added.node;
  };
  loader_.edit("Adding " + file_name(paths.front()), add_all, [this, group, then] {
    document_.commit();
    editor_.selection.select_node(editor_.scene(), *group);
    editor_.tab = Tab::Objects;
    if (then) then();
  });
}

void Opener::add_in_view(const std::string& path) {
  add({path},
      [this] { with_focus(editor_, [this](const Pick& focus) { bring_into_view(editor_, focus); }); });
}

void Opener::reinterpret(const ImportOfNode& import) {
  if (loader_.is_loading()) return editor_.notifications.warning("Wait for the load to end, or cancel it");
  const auto read_again = [import](Document& document) {
    OpenedScene opened = reinterpret_import(document.scene, document.provenance, import);
    document.scene = std::move(opened.scene);
    document.provenance = std::move(opened.provenance);
  };
  loader_.edit("Reading " + import.name, read_again, [this] {
    frame_scene(editor_);
    editor_.document.first_view = editor_.scene().camera;
    document_.history().mark_camera_edit();
    document_.commit();
  });
}

void Opener::offer_recovery(Autosaver& autosaver) {
  const std::shared_ptr<Autosave> autosave = Autosave::find_abandoned(state_folder());
  if (!autosave) return;
  // The document is read from the autosave, but goes by the name of the file that was being edited.
  const DocumentSource source{autosave->origin(), document_.source_at(autosave->scene_file()).load};
  const auto recover = [this, &autosaver, autosave, source] {
    load(source, [this, &autosaver, autosave] {
      std::error_code ignored;
      document_.mark_recovered(fs::last_write_time(autosave->scene_file(), ignored));
      files_.stop_watching(autosave->scene_file());
      autosaver.take_over(autosave);
    });
  };
  editor_.dialogs.ask(
      {"Glimmer ended with unsaved work on " + source.name() + ". Do you want it back?",
       {{"Recover", recover}, {"Discard", [autosave] { autosave->discard(); }}, {"Not now"}}});
}

void Opener::go_back_if_too_large() {
  const Viewport& viewport = editor_.viewport;
  if (!previous_ || !viewport.has_tried_scene()) return;
  Previous previous = *std::exchange(previous_, std::nullopt);
  const Degradation degradation = viewport.degradation();
  if (degradation.kind != Degradation::Kind::EarlierScene && degradation.kind != Degradation::Kind::Halted)
    return;
  document_.commit();
  if (document_.unsaved()) return;  // Going back would lose new edits or recovered work.
  const std::string refused = document_.name();
  document_.restore(std::move(previous.snapshot));
  begin_document(previous.files);
  editor_.notifications.error("Cannot show " + refused + ": " + degradation.cause + ". Back to " +
                              document_.name() + ".");
}

void Opener::load(const DocumentSource& source, const Callback& then) {
  loader_.load(source,
               [this, source, then, version = document_.history().version()](const LoadedDocument& loaded) {
                 const Callback replace = [this, source, then, loaded] {
                   replace_document(source, loaded);
                   if (then) then();
                 };
                 document_.finish_edits();
                 if (document_.history().version() == version) return replace();
                 saver_.confirm_close(replace);  // The old document was edited while this one loaded.
               });
}

void Opener::replace_document(const DocumentSource& source, const LoadedDocument& loaded) {
  if (document_.is_open() && !previous_) previous_ = Previous{document_.snapshot(), files_.files()};
  document_.open(source, loaded.document);
  for (const std::string& warning : loaded.document.warnings) say("warning: " + warning);
  begin_document(loaded.files);
  warn_of_ambiguous_edits(editor_);
  locator_.begin_scene();
}

/// Drops what belonged to the last document. `files` are those that the new one was read from.
void Opener::begin_document(const std::vector<std::string>& files) {
  const DocumentSource& source = document_.source();
  loader_.cancel();
  files_.reset(files);
  editor_.selection.select_node(editor_.scene(), kNone);
  editor_.selection.select_material(0);
  editor_.background.begin_scene();
  editor_.dialogs.begin_scene(source.is_file() ? fs::path(source.location).parent_path() : "");
  editor_.picker.cancel();
  editor_.viewport.begin_scene();
  on_replaced_();
}

}  // namespace glimmer::viewer
