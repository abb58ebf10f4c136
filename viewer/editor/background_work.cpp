#include "viewer/editor/background_work.h"

#include <algorithm>
#include <utility>

#include "viewer/system/console.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {

BackgroundWork::BackgroundWork(Notifications& notifications)
    : notifications_(notifications), jobs_(Window::wake), tasks_(Window::wake) {}

void BackgroundWork::run_job(std::string note, std::function<Callback()> work) {
  jobs_.start(std::move(note), [this, job = std::move(work), scene = scene_number_]() -> Callback {
    try {
      return run_for_scene(scene, job, nullptr);
    } catch (const std::exception& error) {
      return [this, message = describe(error)] { notifications_.error(message); };
    }
  });
}

std::weak_ptr<Task> BackgroundWork::run_task(std::string title, std::function<Callback(Task&)> work) {
  return tasks_.start(std::move(title), std::move(work));
}

std::weak_ptr<Task> BackgroundWork::run_scene_task(std::string title, std::function<Callback()> work) {
  return run_task(std::move(title), [this, job = std::move(work), scene = scene_number_](Task& task) {
    return run_for_scene(scene, job, &task);
  });
}

Callback BackgroundWork::run_for_scene(uint64_t scene, const std::function<Callback()>& work, Task* task) {
  Callback finish;
  const std::vector<std::string> files = files_read_by([&] { finish = work(); }, task);
  return [this, scene, finish, files] {
    if (scene != scene_number_) return;
    if (on_read_) on_read_(files);
    notifications_.catch_errors(finish);
  };
}

void BackgroundWork::finish_ready() {
  jobs_.finish_ready();
  while (const Callback finish = tasks_.take_ready()) notifications_.catch_errors(finish);
}

std::vector<Notice> BackgroundWork::job_notices() const {
  std::vector<Notice> notices;
  for (std::string& note : jobs_.notes()) {
    if (!note.empty()) notices.push_back({Severity::Info, std::move(note)});
  }
  return notices;
}

double BackgroundWork::seconds_until_change() const {
  constexpr double kProgressInterval = 0.1;
  const auto has_progress = [](const Task* task) { return !task->progress().detail.empty(); };
  return std::ranges::any_of(tasks_.running(), has_progress) ? kProgressInterval : kInfinity;
}

}  // namespace glimmer::viewer
