#include "viewer/app/session.h"

#include <utility>

#include "glimmer/io/samples.h"
#include "viewer/app/exporter.h"
#include "viewer/gui/widgets.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

constexpr float kNameEms = 8.0f;

FileRequest scene_request(const char* title) {
  FileRequest request{title, scene_extensions()};
  request.extensions.emplace_back(".gz");
  return request;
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

Action starting_group(Action action) {
  action.starts_group = true;
  return action;
}

}  // namespace

Session::Session(const ViewerSetup& setup, Editor& editor, StoredPreferences& preferences, Callback on_opened,
                 std::function<void(Scene&)> adjust_scene)
    : setup_(setup),
      editor_(editor),
      preferences_(preferences),
      on_opened_(std::move(on_opened)),
      render_jobs_(editor, document_, files_, std::move(adjust_scene)) {
  editor.background.report_reads_to(
      [this](const std::vector<std::string>& files) { files_.add_job_inputs(files); });
  editor.dialogs.check_outputs_with([this](const fs::path& path) { files_.check_outputs({path}); });
}

void Session::start() {
  opener_.open_first({setup_.scene, setup_.load});
  opener_.offer_recovery(autosaver_);
}

void Session::update(bool editing) {
  opener_.throw_if_first_failed();
  editing_ = editing;
  render_jobs_.update();
  if (!document_.is_open()) return;
  if (!editing) {
    document_.commit();
    reloader_.update(preferences_->reload && !saver_.is_saving());
  }
  autosaver_.update();
}

void Session::end() {
  editor_.background.finish_jobs();
  document_.finish_edits();
  if (has_quit_ || !document_.unsaved()) return autosaver_.discard();
  say(autosaver_.save_now());
}

void Session::request_quit() {
  if (editor_.dialogs.is_open()) return;
  const Callback quit = [this] { saver_.confirm_close([this] { has_quit_ = true; }); };
  if (!render_jobs_.is_rendering()) return quit();
  editor_.dialogs.ask({"A render to a file is still under way.", {{"Quit anyway", quit}, {"Cancel"}}});
}

void Session::on_replaced() {
  reloader_.reset();
  saver_.reset();
  autosaver_.reset();
  on_opened_();
}

Actions Session::actions() {
  Actions all;
  for (const Actions& group : {opening_actions(), output_actions(), undo_actions()})
    all.insert(all.end(), group.begin(), group.end());
  all.push_back(starting_group({Menu::File, "Quit", {GLFW_KEY_Q, true}, [this] { request_quit(); }}));
  return all;
}

Actions Session::opening_actions() {
  const auto ask_to_open = [this] {
    editor_.dialogs.ask_for_file(scene_request("Open a scene"),
                                 [this](const std::string& path) { opener_.open_files({path}); });
  };
  const auto ask_to_add = [this] {
    editor_.dialogs.ask_for_file(scene_request("Add a file to the scene"),
                                 [this](const std::string& path) { opener_.add_in_view(path); });
  };
  const auto cancel_loading = [this] {
    loader_.cancel();
    editor_.notifications.info("Loading was cancelled");
  };
  const auto toggle_reloading = [this] {
    preferences_.change([on = !preferences_->reload](Preferences& preferences) { preferences.reload = on; });
  };
  const auto has_scene = [this] { return document_.is_open(); };
  const auto has_loaded = [this] { return document_.is_open() && !is_loading(); };
  const auto reloads = [this] { return preferences_->reload; };
  return {{Menu::File, "Open…", {GLFW_KEY_O, true}, ask_to_open},
          {.menu = Menu::File, .name = "Open a recent file", .submenu = [this] { list_recent_files(); }},
          {.menu = Menu::File, .name = "Open a sample", .submenu = [this] { list_samples(); }},
          {Menu::File, "Add a file…", {GLFW_KEY_I, true}, ask_to_add, has_loaded},
          {Menu::File, "Locate missing files…", {}, [this] { locator_.ask_about_all(); }, has_loaded},
          starting_group({Menu::File, "Revert", {}, [this] { opener_.revert(); }, has_scene}),
          {Menu::File, "Cancel loading", {GLFW_KEY_ESCAPE}, cancel_loading, [this] { return is_loading(); }},
          {Menu::File, "Reload files that change", {}, toggle_reloading, {}, reloads}};
}

Actions Session::output_actions() {
  const auto has_scene = [this] { return document_.is_open(); };
  const auto collect = [this] { ask_to_collect(editor_, document_); };
  const auto export_glb = [this] { ask_to_export_glb(editor_, document_); };
  const auto screenshot = [this] { save_picture(editor_, document_); };
  return {starting_group({Menu::File, "Save", {GLFW_KEY_S, true}, [this] { saver_.save(); }, has_scene}),
          {Menu::File, "Save as…", {GLFW_KEY_S, true, true}, [this] { saver_.save_as(); }, has_scene},
          {Menu::File, "Collect files…", {}, collect, has_scene},
          {Menu::File, "Export as glTF…", {GLFW_KEY_E, true}, export_glb, has_scene},
          render_jobs_.still_action(),
          render_jobs_.series_action({.every_variant = true}),
          render_jobs_.series_action({.every_camera = true}),
          render_jobs_.film_action(),
          {Menu::File, "Save the picture", {GLFW_KEY_P}, screenshot, {}, {}, {GLFW_KEY_F12}}};
}

Actions Session::undo_actions() {
  const auto undo = [this] { document_.history().undo(editor_.document); };
  const auto redo = [this] { document_.history().redo(editor_.document); };
  const auto can_undo = [this] { return !editing_ && document_.history().can_undo(); };
  const auto can_redo = [this] { return !editing_ && document_.history().can_redo(); };
  Actions actions{{Menu::Edit, "Undo", {GLFW_KEY_Z, true}, undo, can_undo},
                  {Menu::Edit, "Redo", {GLFW_KEY_Z, true, true}, redo, can_redo}};
  actions[0].label = [this] { return "Undo " + document_.history().undo_name(); };
  actions[1].label = [this] { return "Redo " + document_.history().redo_name(); };
  return actions;
}

void Session::list_recent_files() {
  const std::vector<std::string> files = preferences_->recent_files;
  for (const std::string& file : files) {
    const fs::path path = file;
    if (described_item(&file - files.data(), path.filename(), path.parent_path().string()))
      opener_.open(file);
  }
  if (files.empty()) text("None yet", kMutedColor);
}

void Session::list_samples() {
  for (const SampleScene& sample : sample_scenes()) {
    const std::string name(sample.name);
    if (described_item(&sample - sample_scenes().data(), name, sample.description)) opener_.open(name);
  }
}

}  // namespace glimmer::viewer
