#pragma once

#include "viewer/editor/notifications.h"
#include "viewer/system/jobs.h"
#include "viewer/system/tasks.h"

namespace glimmer::viewer {

/// Runs work on other threads, so that the window never waits. The work returns a callback, which then runs
/// on the window's thread. What either of them throws is posted as an error.
class BackgroundWork {
 public:
  using ReadListener = std::function<void(const std::vector<std::string>& files)>;

  explicit BackgroundWork(Notifications& notifications);

  /// Starts short work for the open scene, and shows `note` meanwhile unless it is empty. Jobs finish in the
  /// order in which they started. The callback is dropped if another scene has been opened by then.
  void run_job(std::string note, std::function<Callback()> work);

  /// Starts long work that shows its progress and can be cancelled. It goes on when another scene is opened.
  std::weak_ptr<Task> run_task(std::string title, std::function<Callback(Task&)> work);

  /// A task for the open scene, which is treated as a job otherwise. It holds up no job, such as a save.
  std::weak_ptr<Task> run_scene_task(std::string title, std::function<Callback()> work);

  /// `listener` is told which files each job has read, such as a texture that the user chose.
  void report_reads_to(ReadListener listener) { on_read_ = std::move(listener); }

  /// Drops the callbacks of the jobs that are running, since they were meant for the last scene.
  void begin_scene() { ++scene_number_; }

  /// Runs the callbacks of the work that has ended.
  void finish_ready();
  /// Waits for all the jobs, and runs their callbacks.
  void finish_jobs() { jobs_.finish_all(); }

  std::vector<Notice> job_notices() const;
  std::vector<Task*> tasks() const { return tasks_.running(); }
  /// The time until progress should be drawn again. It is infinite if no task reports any.
  double seconds_until_change() const;

 private:
  /// Runs `work` on the calling thread. `task` may be null.
  Callback run_for_scene(uint64_t scene, const std::function<Callback()>& work, Task* task);

  Notifications& notifications_;
  ReadListener on_read_;
  uint64_t scene_number_ = 0;
  Jobs jobs_;
  Tasks tasks_;
};

}  // namespace glimmer::viewer
