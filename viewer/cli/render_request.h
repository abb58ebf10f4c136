#pragma once

#include "glimmer/device/open_device.h"
#include "glimmer/engine/batch/range.h"
#include "glimmer/engine/batch/shots.h"
#include "viewer/cli/overrides.h"

namespace glimmer::viewer {

/// All that `glimmer render` is told. A range whose end is kNone runs to the scene's last frame or sample.
struct RenderRequest {
  std::string scene;
  std::string output;
  std::string stats;
  std::optional<float> time_limit;
  std::optional<Range> frames;
  std::optional<Range> sample_range;
  std::optional<float> render_scale;
  bool resume = false;
  ShotChoice shots;
  DeviceChoice device;
  LoadChoices loading;
  Overrides overrides;

  /// Each stores what it reads in this request.
  std::vector<OptionGroup> options();

  /// Throws UsageError if the options conflict, and fills in those that others imply.
  void resolve();

  /// Whether the output is frames or a video, and not one still.
  bool is_film(const Scene& loaded) const;

  /// As Batch has it.
  std::optional<float> live_coarseness() const;

  /// These throw UsageError if the scene has none of what is asked for.
  Range frames_of(const Scene& loaded) const;
  Range samples_of(const Scene& loaded) const;

 private:
  bool demands_film() const;
  void check_conflicts() const;
};

}  // namespace glimmer::viewer
