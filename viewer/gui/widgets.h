// The widgets that panels are made of. Text is always shown as it is, and never read as a format or as an
// ImGui id, so names from files are safe. Each widget adds itself to the widget report, under the name that
// it shows.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "glimmer/math/vector.h"
#include "viewer/gui/theme.h"
#include "viewer/gui/widget_report.h"

namespace glimmer::viewer {

void text(std::string_view content, ImU32 color = kTextColor);
/// Text that names the widget beside it. It is not reported, since that widget has the same name.
void label_text(std::string_view content, ImU32 color = kTextColor);
/// Text that wraps at `width`, or at the window's edge if that is 0.
void paragraph(std::string_view content, ImU32 color = kTextColor, float width = 0.0f);
/// Starts a section, whose name goes before those of its widgets in the report.
void heading(std::string_view content);
/// Shows help while the pointer is over the last item.
void tooltip(std::string_view content);
/// Draws a label on a dark background over the picture. `anchor` is a point on its top edge, and `pivot` says
/// which, from 0 at the left to 1 at the right.
void overlay_label(const char* content, Vec2 anchor, float pivot);

/// A window with no frame, at a place that the user cannot change. Close it with ImGui::End().
void begin_fixed_window(const char* name, Vec2 corner, Vec2 size, ImGuiWindowFlags flags = 0);
/// A window that floats over the picture and fits its content. `pivot` is the point of it, from (0, 0) to (1,
/// 1), that lies at `anchor`.
void begin_floating_window(const char* name, Vec2 anchor, Vec2 pivot, ImGuiWindowFlags flags = 0);

/// Shades the window, and begins a dialog in its middle. If that succeeds, close it with end_dialog().
/// A height of 0 fits the content.
bool begin_dialog(const char* name, Vec2 size);
void end_dialog(bool answered);

bool button(const char* name, ImVec2 size = {});
float button_width(const char* name);

/// Close it with ImGui::EndMenu() if it is open.
bool begin_menu(const char* name, bool enabled = true);
/// It shows `label`, if there is one, in place of its name.
bool menu_item(const char* name, const char* shortcut, bool checked, bool enabled,
               const char* label = nullptr);

/// A picture with a caption under it, which can be clicked. Without a texture it is a blank.
bool tile(std::string_view caption, ImTextureID picture, Vec2 size, bool is_chosen = false);

/// "12.5 mm", "3.2 m" and so on.
std::string format_length(float metres);
/// "120 × 80 × 45 mm".
std::string format_dimensions(Vec3 metres);

/// One of `count` buttons that share a line equally. `place` counts from 0.
bool row_button(const char* name, int place, int count, std::string_view help, bool enabled = true);

/// An empty row of a list or a menu. What is drawn next goes on top of it. Returns whether it was clicked.
bool selectable_row(size_t row, bool is_selected = false, float height = 0.0f);

/// A list that drops down. It shows `if_none` while `current` is past the end. Returns the index that the
/// user has just chosen, or kNone.
uint32_t combo_box(std::string_view name, const std::vector<std::string>& names, size_t current,
                   std::string_view help = {}, const char* if_none = "");

struct ListRows {
  uint32_t count = 0;
  uint32_t in_view = 1;
  uint32_t selected = kNone;
  bool reveal = false;  ///< Scrolls to the selected row.
  std::string_view if_empty;
  float row_height = 0.0f;  ///< If it is zero, that of a line of text.
};

/// Calls `draw_row` only for the rows in view. Returns the one that was clicked, or kNone.
uint32_t list_box(const ListRows& rows, const std::function<void(uint32_t row)>& draw_row);

}  // namespace glimmer::viewer
