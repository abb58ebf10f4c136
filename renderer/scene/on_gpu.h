#pragma once

#include <atomic>
#include <functional>
#include <mutex>

namespace glimmer {

/// A value that a caller gave in a GPU's memory. That GPU renders from it there, so it is downloaded only if
/// something on the host asks for it.
template <class View, class Value>
class OnGpu {
 public:
  /// `download` also owns the memory that `view` points to.
  OnGpu(int gpu, View view, std::function<Value()> download)
      : gpu_(gpu), view_(std::move(view)), download_(std::move(download)) {}

  /// CUDA's number for it. Tests use the CPU's, which is -1.
  int gpu() const { return gpu_; }
  const View& view() const { return view_; }
  bool is_downloaded() const { return is_downloaded_; }

  const Value& on_host() const {
    if (is_downloaded_) return value_;
    const std::scoped_lock lock(mutex_);
    if (!is_downloaded_) value_ = download_();
    is_downloaded_ = true;
    return value_;
  }

 private:
  int gpu_;
  View view_;
  std::function<Value()> download_;
  mutable std::mutex mutex_;
  mutable std::atomic<bool> is_downloaded_ = false;
  mutable Value value_;
};

}  // namespace glimmer
