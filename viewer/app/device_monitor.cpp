#include "viewer/app/device_monitor.h"

#include <utility>

#include <fmt/format.h>

#include "viewer/editor/viewport.h"
#include "viewer/system/console.h"

namespace glimmer::viewer {
namespace {

Notice describe_degradation(const Degradation& degradation) {
  switch (degradation.kind) {
    case Degradation::Kind::Coarser:
      return {Severity::Warning,
              fmt::format("The picture has fewer pixels than the window: {}.", degradation.cause)};
    case Degradation::Kind::EarlierScene:
      return {Severity::Error,
              fmt::format("The picture lacks your latest edits: {}. They can still be saved. To "
                          "see the scene as it is, undo them or remove something else.",
                          degradation.cause)};
    case Degradation::Kind::DeviceFailed:
      return {Severity::Error, fmt::format("Rendering has stopped: {}.", degradation.cause)};
    default:
      return {Severity::Error, fmt::format("Cannot render: {}.", degradation.cause)};
  }
}

}  // namespace

void DeviceMonitor::update() {
  const Degradation degradation = editor_.viewport.degradation();
  if (std::exchange(last_reported_, degradation.kind) == degradation.kind || !degradation) return;
  say(describe_degradation(degradation).text);
  if (degradation.kind == Degradation::Kind::DeviceFailed) offer_cpu(degradation.cause);
}

std::optional<Notice> DeviceMonitor::notice() const {
  const Degradation degradation = editor_.viewport.degradation();
  if (!degradation) return std::nullopt;
  Notice result = describe_degradation(degradation);
  if (can_switch()) result.text += " View > Switch to the CPU goes on without the GPU.";
  return result;
}

Actions DeviceMonitor::actions() {
  return {{.menu = Menu::View,
           .name = "Switch to the CPU",
           .run = [this] { switch_to_cpu(); },
           .enabled = [this] { return can_switch(); },
           .starts_group = true}};
}

bool DeviceMonitor::can_switch() const {
  const Viewport& viewport = editor_.viewport;
  return viewport.is_on_gpu() || viewport.degradation().kind == Degradation::Kind::DeviceFailed;
}

/// The work is saved first, because a driver that has failed may still crash the process.
void DeviceMonitor::offer_cpu(const std::string& cause) {
  std::string kept;
  editor_.notifications.catch_errors([&] { kept = autosaver_.save_now(); });
  if (!kept.empty()) say(kept);
  editor_.dialogs.ask(
      {fmt::format("Rendering has stopped: {}.\n\nYou can go on with the same scene, edits and undo "
                   "history on the CPU, more slowly. {}",
                   cause, kept.empty() ? "" : "If Glimmer ends first, " + kept + "."),
       {{"Switch to the CPU", [this] { switch_to_cpu(); }}, {"Not now"}},
       true});
}

void DeviceMonitor::switch_to_cpu() {
  Viewport& viewport = editor_.viewport;
  const Degradation degradation = viewport.degradation();
  viewport.move_to(Device::cpu());
  cpu_reason_ = degradation.kind == Degradation::Kind::DeviceFailed ? degradation.cause
                                                                    : "it was chosen in the View menu";
  editor_.notifications.info("Now rendering on the CPU");
}

}  // namespace glimmer::viewer
