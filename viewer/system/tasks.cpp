#include "viewer/system/tasks.h"

#include "glimmer/io/observers.h"

namespace glimmer::viewer {

TaskProgress Task::progress() const {
  const std::lock_guard lock(mutex_);
  return progress_;
}

void Task::report(TaskProgress progress) {
  const std::lock_guard lock(mutex_);
  progress_ = std::move(progress);
}

Tasks::~Tasks() {
  for (const auto& run : runs_) run->task->cancel();
}

std::weak_ptr<Task> Tasks::start(std::string title, std::function<Finish(Task&)> work) {
  Run& run = *runs_.emplace_back(std::make_unique<Run>());
  run.task = std::make_shared<Task>(std::move(title));
  run.thread = std::jthread([this, &run, job = std::move(work)] {
    try {
      run.finish = job(*run.task);
    } catch (...) {
      run.finish = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    run.ready = true;
    wake_();
  });
  return run.task;
}

Tasks::Finish Tasks::take_ready() {
  Finish finish;
  std::erase_if(runs_, [&](const std::unique_ptr<Run>& run) {
    if (finish || !run->ready) return false;
    if (run->task->should_finish()) finish = std::move(run->finish);
    return true;
  });
  return finish;
}

std::vector<Task*> Tasks::running() const {
  std::vector<Task*> tasks;
  for (const auto& run : runs_) {
    if (!run->task->cancelled()) tasks.push_back(run->task.get());
  }
  return tasks;
}

std::vector<std::string> files_read_by(const std::function<void()>& work, Task* task) {
  std::vector<std::string> files;
  uintmax_t bytes = 0;
  std::mutex mutex;
  const ReadObserver::Listener listener = [&](const std::filesystem::path& file) {
    if (task && task->cancelled()) throw std::runtime_error("cancelled");
    std::error_code missing;
    const uintmax_t size = file_size(file, missing);
    const std::lock_guard lock(mutex);
    if (!missing) bytes += size;
    files.push_back(absolute(file));
    if (!task) return;
    task->report({std::to_string((bytes + 999'999) / 1'000'000) + " MB · file " +
                  std::to_string(files.size()) + " · " + file.filename().string()});
  };
  const ProgressObserver::Listener follow = [&](const LoadStep& step) {
    if (task->cancelled()) throw std::runtime_error("cancelled");
    task->report({step.text, step.fraction});
  };
  const ReadObserver observer(&listener);
  const ProgressObserver follower(task ? &follow : ProgressObserver::current());
  work();
  return files;
}

}  // namespace glimmer::viewer
