// Connects Dear ImGui to the window. ImGui's own backends are not used, because distributions package them in
// different places, and before version 1.87 they drop input that comes and goes within a frame.
#pragma once

#include <bitset>
#include <memory>
#include <optional>

#include <imgui.h>

#include "glimmer/engine/stopwatch.h"
#include "glimmer/math/image.h"
#include "viewer/gui/gui_renderer.h"
#include "viewer/gui/widget_report.h"
#include "viewer/window/input.h"

namespace glimmer::viewer {

class Gui {
 public:
  explicit Gui(float ui_scale);

  /// ImGui sees only the state at the start of a frame, so run a frame after each event.
  void feed(const InputEvent& event);

  /// Widgets go between these two. Neither draws, so a frame is cheap.
  void begin_frame(ImageSize window);
  void end_frame();

  /// Draws the last frame.
  void draw() const;
  /// Writes where its widgets are, if $GLIMMER_WIDGET_REPORT names a file. Call it once the frame is on
  /// screen.
  void write_report();

  /// Closes any menus, lists and pickers, and returns whether there were any.
  static bool close_popups();

  bool wants_pointer() const { return ImGui::GetIO().WantCaptureMouse; }
  bool typing() const { return ImGui::GetIO().WantTextInput; }
  /// Whether a drag, anywhere in the window, or the editing of a field is under way.
  bool busy() const { return ImGui::IsAnyMouseDown() || ImGui::IsAnyItemActive(); }
  /// Whether it needs frames even without input, as it does while a held key repeats.
  bool animating() const { return typing() && editing_keys_held_.any(); }

 private:
  void feed_key(const InputEvent& event);

  std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)> context_;
  GuiRenderer renderer_;
  std::optional<WidgetReport> report_;
  Stopwatch frame_clock_;
  std::bitset<16> editing_keys_held_;
};

}  // namespace glimmer::viewer
