#pragma once

#include <optional>
#include <string>

#include "viewer/app/autosaver.h"
#include "viewer/editor/action.h"

namespace glimmer::viewer {

/// Tells the user when the picture cannot show the document in full. If the device has failed, it saves their
/// work and offers to go on with the CPU.
class DeviceMonitor {
 public:
  /// `cpu_reason` is why the viewer began on the CPU, if a GPU was preferred.
  DeviceMonitor(Editor& editor, Autosaver& autosaver, std::string cpu_reason)
      : editor_(editor), autosaver_(autosaver), cpu_reason_(std::move(cpu_reason)) {}

  /// Call it after each refresh of the viewport.
  void update();

  /// Describes the viewport's degradation, for as long as it has one.
  std::optional<Notice> notice() const;
  Actions actions();
  /// Why the CPU renders in place of a GPU, if it does.
  const std::string& cpu_reason() const { return cpu_reason_; }

 private:
  bool can_switch() const;
  void offer_cpu(const std::string& cause);
  void switch_to_cpu();

  Editor& editor_;
  Autosaver& autosaver_;
  std::string cpu_reason_;
  Degradation::Kind last_reported_ = Degradation::Kind::None;
};

}  // namespace glimmer::viewer
