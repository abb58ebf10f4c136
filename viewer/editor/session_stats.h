#pragma once

#include "glimmer/engine/reports.h"
#include "glimmer/math/image.h"
#include "viewer/display/transfer.h"

namespace glimmer::viewer {

class Mean {
 public:
  void add(double value) {
    total_ += value;
    ++count_;
  }

  uint64_t count() const { return count_; }
  double value() const { return count_ > 0 ? total_ / count_ : 0.0; }

 private:
  double total_ = 0.0;
  uint64_t count_ = 0;
};

/// Measures samples per second of wall-clock time, over the frames since the last edit.
class SampleRate {
 public:
  void observe(uint32_t samples, double seconds) {
    const bool continues = first_.samples > 0 && samples >= latest_samples_;
    latest_samples_ = samples;
    if (!continues) {
      first_ = {samples, seconds};
    } else if (samples > first_.samples) {
      rate_ = (samples - first_.samples) / (seconds - first_.seconds);
    }
  }

  /// An edit starts a new run, so that the time spent at rest before it does not count.
  void interrupt() { first_ = {}; }

  double value() const { return rate_; }

 private:
  struct Observation {
    uint32_t samples = 0;
    double seconds = 0.0;
  };

  Observation first_;
  uint32_t latest_samples_ = 0;
  double rate_ = 0.0;
};

/// What the status bar shows and --stats records.
struct SessionStats {
  std::string device;
  DisplayPath display;
  double load_ms = 0.0;
  /// The longest build of acceleration structures, which is that of the whole scene.
  double build_ms = 0.0;
  double edit_ms = 0.0;  ///< The device's work for the last edit that restarted the image.
  /// The time for one sample. It keeps its value over a restart, whose first frame has no samples.
  double frame_ms = 0.0;
  ImageSize size;
  RenderStats render;  ///< These are of the picture in the window.
  SampleRate samples_per_second;
  Mean develop_ms;  ///< Denoising and metering, once for each new frame.
  Mean present_ms;  ///< From the renderer's film to OpenGL's texture, once for each new frame.
  Mean swap_ms;
  double first_picture_ms = 0.0;  ///< From the start of the process until a picture was on the screen.
  /// The longest time from waking to having drawn, which is how long input could be kept waiting.
  double longest_response_ms = 0.0;
};

}  // namespace glimmer::viewer
