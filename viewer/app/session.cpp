#include "viewer/app/session.h"

#include <utility>

#include "glimmer/io/paths.h"
#include "glimmer/io/samples.h"
#include "viewer/app/exporter.h"
#include "viewer/editor/viewport.h"
#include "viewer/gui/widgets.h"
#include "viewer/system/console.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

constexpr float kNameEms = 8.0f;

FileRequest scene_request(const char* title) {
  return {title,
          {".glimmer", ".glb", ".gltf", ".obj", ".ply", ".stl", ".pbrt", ".vox", ".bt", ".ot", ".vdb",
           ".nvdb", ".nrrd", ".nhdr", ".vol", ".gz"}};
}

/// A menu item whose words are never read as an ImGui id.
bool described_item(ptrdiff_t row, const std::string& name, std::string_view description) {
  ImGui::PushID(static_cast<int>(row));
  const bool chosen = ImGui::Selectable("##item");
  ImGui::PopID();
  ImGui::SameLine(0.0f, 0.0f);
  text(one_line(name));
  ImGui::SameLine(0.0f, max(em(kNameEms) - ImGui::GetItemRectSize().x, 0.0f) + em(1.0f));
  text(one_line(description), kMutedColor);
  return chosen;
}

}  // namespace

Session::Session(const ViewerSetup& setup, Editor& editor, ViewerServices& services,
                 StoredPreferences& preferences, std::function<void()> on_opened,
                 std::function<void(Scene&)> adjust_shown)
    : setup_(setup),
      editor_(editor),
      services_(services),
      preferences_(preferences),
      on_opened_(std::move(on_opened)),
      adjust_shown_(std::move(adjust_shown)),
      locator_(editor, services, std::bind_front(&Session::relink, this)),
      watcher_(Window::wake) {
  services_.report_reads_to([this](const std::vector<std::string>& files) {
    watch(files);
    job_inputs_.add(FileSet(files.begin(), files.end()), InputRole::JobData);
  });
  services_.check_outputs_with([this](const fs::path& path) { check_outputs({path}); });
}

void Session::update(bool editing) {
  if (first_failure_) std::rethrow_exception(first_failure_);
  editing_ = editing;
  // A render to a file may have had the memory that the picture lacks.
  if (std::exchange(was_rendering_, !rendering_.expired()) && !was_rendering_)
    services_.viewport().try_again();
  if (!has_scene_) return;
  if (!editing) {
    history_.commit(editor_.document);
    notice_changed_files();
  }
  keep_autosave();
}

void Session::request_quit() {
  if (services_.has_dialog()) return;
  const Step quit = [this] { before_dropping_work([this] { has_quit_ = true; }); };
  if (!is_running(rendering_)) return quit();
  services_.ask({"A render to a file is still under way.", {{"Quit anyway", quit}, {"Cancel"}}});
}

Actions Session::actions() {
  const auto with_scene = [this] { return has_scene_; };
  const auto ask_to_open = [this] {
    services_.ask_for_file(scene_request("Open a scene"),
                           [this](const std::string& path) { take_dropped({path}); });
  };
  const auto ask_to_add = [this] {
    services_.ask_for_file(scene_request("Add a file to the scene"),
                           [this](const std::string& path) { add({path}); });
  };
  const auto export_glb = [this] {
    const bool would_clash = lowercase_extension(origin_.source) == ".glb";
    ask_to_export_glb(
        services_, [this] { return editor_.document; }, suggested_name(would_clash ? "-edited.glb" : ".glb"));
  };
  const auto collect = [this] {
    ask_to_collect(services_, [this] { return document_to_keep(); }, suggested_name("-collected.glimmer"));
  };
  const auto toggle_reloading = [this] {
    preferences_.change([on = !preferences_->reload](Preferences& preferences) { preferences.reload = on; });
  };
  const auto can_undo = [this] { return !editing_ && history_.can_undo(); };
  const auto can_redo = [this] { return !editing_ && history_.can_redo(); };
  const auto group = [](Action action) {
    action.starts_group = true;
    return action;
  };
  return {
      {Menu::File, "Open…", {GLFW_KEY_O, true}, ask_to_open},
      {.menu = Menu::File, .name = "Open a recent file", .submenu = [this] { list_recent_files(); }},
      {.menu = Menu::File, .name = "Open a sample", .submenu = [this] { list_samples(); }},
      {Menu::File,
       "Add a file…",
       {GLFW_KEY_I, true},
       ask_to_add,
       [this] { return has_scene_ && !is_loading(); }},
      {Menu::File,
       "Locate missing files…",
       {},
       [this] { locator_.ask_about_all(); },
       [this] { return has_scene_ && !is_loading(); }},
      group({Menu::File,
             "Revert",
             {},
             [this] { before_dropping_work([this] { load(origin_, {}); }); },
             with_scene}),
      {Menu::File,
       "Cancel loading",
       {GLFW_KEY_ESCAPE},
       [this] {
         cancel(loading_);
         services_.announce(Tone::News, "Loading was cancelled");
       },
       [this] { return is_loading(); }},
      {Menu::File,
       "Reload files that change",
       {},
       toggle_reloading,
       {},
       [this] { return preferences_->reload; }},
      group({Menu::File, "Save", {GLFW_KEY_S, true}, [this] { save({}); }, with_scene}),
      {Menu::File, "Save as…", {GLFW_KEY_S, true, true}, [this] { save_as({}); }, with_scene},
      {Menu::File, "Collect files…", {}, collect, with_scene},
      {Menu::File, "Export as glTF…", {GLFW_KEY_E, true}, export_glb, with_scene},
      render_action(),
      film_action(),
      {Menu::File, "Save the picture", {GLFW_KEY_P}, [this] { save_picture(); }, {}, {}, {GLFW_KEY_F12}},
      group({Menu::File, "Quit", {GLFW_KEY_Q, true}, [this] { request_quit(); }}),
      {Menu::Edit, "Undo", {GLFW_KEY_Z, true}, [this] { history_.undo(editor_.document); }, can_undo},
      {Menu::Edit, "Redo", {GLFW_KEY_Z, true, true}, [this] { history_.redo(editor_.document); }, can_redo}};
}

void Session::list_recent_files() {
  const std::vector<std::string> files = preferences_->recent_files;
  for (const std::string& file : files) {
    const fs::path path = file;
    if (described_item(&file - files.data(), path.filename(), path.parent_path().string())) open(file);
  }
  if (files.empty()) text("None yet", kMutedColor);
}

void Session::list_samples() {
  for (const SampleScene& sample : sample_scenes()) {
    const std::string name(sample.name);
    if (described_item(&sample - sample_scenes().data(), name, sample.description)) open(name);
  }
}

}  // namespace glimmer::viewer
