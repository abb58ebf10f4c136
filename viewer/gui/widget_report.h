// Tells the window tests where the widgets are, so that they can find them by name. Nothing is collected
// unless $GLIMMER_WIDGET_REPORT names a file. ImGui's own hooks for this are compiled out of the packaged
// library.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "glimmer/math/vector.h"

struct ImGuiWindow;

namespace glimmer::viewer {

/// Collects the names and rectangles of one frame's widgets, and writes them to a file. Each line is "left
/// top width height name", in pixels. A name that repeats gets "#2", "#3" and so on.
class WidgetReport {
 public:
  explicit WidgetReport(std::filesystem::path file) : file_(std::move(file)) {}

  void begin_frame();
  /// Replaces the file in one step, unless it already holds this frame's widgets. Throws if it cannot.
  void write();

  void add(const std::string& name, Vec2 corner, Vec2 size);
  /// Starts the names of the widgets in `window` with `name`.
  void name_window(const ImGuiWindow* window, std::string_view name);
  void begin_section(const ImGuiWindow* window, std::string_view name);
  /// How the names of the widgets in `window` start now. A popup or a child window continues its parent's
  /// names. It is empty if no window among them has a name, as with a tooltip.
  std::string prefix_in(const ImGuiWindow* window) const;

 private:
  struct Prefix {
    std::string window;
    std::string section;
  };

  std::filesystem::path file_;
  std::map<const ImGuiWindow*, Prefix> prefixes_;
  std::map<std::string, int> uses_;
  std::string lines_;
  std::string written_;
};

// These add to the report that ImGuiIO::UserData points to, and return at once if there is none. They leave
// out a widget that is disabled or scrolled out of view.

/// Reports the window that has just begun. The names of its widgets start with its own.
void report_window(std::string_view name);
/// Puts `name` between the window's name and those of the widgets that follow. An empty one ends the section.
void report_section(std::string_view name);
/// Reports the last ImGui item.
void report_item(std::string_view name);
/// Reports the stretch of the last item between two fractions of its width, as "name/part".
void report_part(std::string_view name, std::string_view part, float from, float to);
/// Reports the menu or combo box that has just begun. If it is open, its entries are "name/entry".
void report_opener(std::string_view name, bool is_open);
/// Reports a rectangle that is not an ImGui item, under exactly this name.
void report_area(std::string_view name, Vec2 corner, Vec2 size);

}  // namespace glimmer::viewer
