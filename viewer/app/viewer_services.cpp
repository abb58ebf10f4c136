#include "viewer/app/viewer_services.h"

#include <algorithm>
#include <utility>

#include "glimmer/io/paths.h"
#include "glimmer/platform/desktop_dialog.h"
#include "viewer/editor/viewport.h"
#include "viewer/system/console.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;

constexpr double kProgressInterval = 0.1;

}  // namespace

ViewerServices::ViewerServices(Viewport& viewport, std::function<void()> show_scene)
    : viewport_(viewport), show_scene_(std::move(show_scene)), jobs_(Window::wake), tasks_(Window::wake) {
  std::error_code error;
  const fs::path working_folder = fs::current_path(error);
  open_folder_ = save_folder_ = error ? "/" : working_folder;
}

void ViewerServices::announce(Tone tone, const std::string& message) {
  say(message);
  notices_.post({tone, one_line(message)});
}

void ViewerServices::run_job(std::string note, std::function<Finish()> work) {
  jobs_.start(std::move(note), [this, job = std::move(work), scene = scene_number_]() -> Finish {
    try {
      Finish finish;
      const std::vector<std::string> files = files_read_by([&] { finish = job(); });
      return [this, scene, finish, files] {
        if (scene != scene_number_) return;
        if (on_read_) on_read_(files);
        survive(finish);
      };
    } catch (const std::exception& error) {
      return [this, message = describe(error)] { announce(Tone::Error, message); };
    }
  });
}

std::weak_ptr<Task> ViewerServices::run_task(std::string title, std::function<Finish(Task&)> work) {
  return tasks_.start(std::move(title), std::move(work));
}

void ViewerServices::ask_for_file(FileRequest request, std::function<void(const std::string&)> chosen) {
  cancel(desktop_dialog_);
  file_request_ = request;
  on_file_ = std::move(chosen);
  if (!has_desktop_dialog()) return browser_.open(std::move(request), folder());

  desktop_dialog_ = run_task("Choose a file in the dialog", [this, request, start = folder()](Task& task) {
    return [this, path = run_desktop_dialog(request, start, task.stop_token())] {
      if (!path) return browser_.open(file_request_, folder());
      if (!path->empty()) take_file(*path, true);
    };
  });
}

/// `may_replace` if the user has already been asked about a file of exactly this name.
void ViewerServices::take_file(fs::path path, bool may_replace) {
  folder() = path.parent_path();
  const bool saving = !file_request_.save_as.empty();
  const std::vector<std::string>& extensions = file_request_.extensions;
  if (saving && !extensions.empty() && std::ranges::count(extensions, lowercase_extension(path)) == 0) {
    path += extensions.front();
    may_replace = false;
  }
  if (saving && check_output_) check_output_(path);
  const auto use = [this, path] {
    if (const auto chosen = std::exchange(on_file_, {})) chosen(path);
  };
  std::error_code ignored;
  if (!saving || may_replace || !fs::exists(path, ignored)) return use();
  ask({path.filename().string() + " exists already. Replace it?", {{"Replace", use}, {"Cancel"}}});
}

void ViewerServices::pick(Vec2 pixel, std::function<void(const std::optional<Pick>&)> answered) {
  show_scene_();  // The click must see the moves that came just before it.
  viewport_.request_pick(pixel);
  on_pick_ = std::move(answered);
}

void ViewerServices::survive(const std::function<void()>& step) {
  try {
    if (step) step();
  } catch (const std::exception& error) {
    announce(Tone::Error, describe(error));
  }
}

void ViewerServices::change_scene(const fs::path& scene_folder) {
  // Until the first scene, nothing can have been meant for one.
  if (scene_number_++ > 0) {
    cancel(desktop_dialog_);
    browser_.press({.code = GLFW_KEY_ESCAPE});
    on_file_ = {};
    on_pick_ = {};
  }
  if (!scene_folder.empty()) open_folder_ = save_folder_ = scene_folder;
}

void ViewerServices::deliver(uint32_t node_count) {
  std::optional<Pick> pick;
  if (viewport_.take_pick(pick) && on_pick_) {
    if (pick && pick->node >= node_count) pick->node = kNone;
    survive([&] { std::exchange(on_pick_, {})(pick); });
  }
  jobs_.finish_ready();
  while (const Finish finish = tasks_.take_ready()) survive(finish);
}

void ViewerServices::press(const InputEvent& key) {
  if (browser_.is_open()) return browser_.press(key);
  questions_.press(key);
}

void ViewerServices::draw(const Layout& layout, std::vector<Notice> standing) {
  for (std::string& note : jobs_.notes()) {
    if (!note.empty()) standing.push_back({Tone::News, std::move(note)});
  }
  notices_.draw(layout, std::move(standing));
  task_list(layout, tasks_.running());
  if (!browser_.is_open()) return survive(questions_.draw());
  if (const std::optional<std::string> path = browser_.draw()) survive([&] { take_file(*path, false); });
}

double ViewerServices::seconds_until_change() const {
  const auto is_working = [](const Task* task) { return !task->progress().detail.empty(); };
  const double soonest = notices_.seconds_until_change();
  return std::ranges::any_of(tasks_.running(), is_working) ? std::min(soonest, kProgressInterval) : soonest;
}

}  // namespace glimmer::viewer
