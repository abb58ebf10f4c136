#include "viewer/system/jobs.h"

namespace glimmer::viewer {

void Jobs::start(std::string note, std::function<Finish()> work) {
  std::packaged_task<Finish()> task(std::move(work));
  std::future<Finish> result = task.get_future();
  std::jthread thread([this, job = std::move(task)]() mutable {
    job();
    wake_();  // std::async could not do this, since its result is ready only after its function returns.
  });
  jobs_.push_back({std::move(note), std::move(result), std::move(thread)});
}

void Jobs::finish_ready() {
  while (!jobs_.empty() &&
         jobs_.front().result.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    finish_oldest();
  }
}

void Jobs::finish_all() {
  while (!jobs_.empty()) finish_oldest();
}

std::vector<std::string> Jobs::notes() const {
  std::vector<std::string> notes;
  notes.reserve(jobs_.size());
  for (const Job& job : jobs_) notes.push_back(job.note);
  return notes;
}

void Jobs::finish_oldest() {
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  job.result.get()();
}

}  // namespace glimmer::viewer
