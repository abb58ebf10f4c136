// The parts that panels are made of. Text is always shown as it is, never read as a format or as an ImGui id,
// so names from files are safe. A field changes its value only when the user edits it, and keeps it in range.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "glimmer/math/precise_transform.h"
#include "glimmer/math/vector.h"
#include "viewer/gui/theme.h"

namespace glimmer::viewer {

void text(std::string_view content, ImU32 color = kTextColor);
/// Wraps at `width`, or at the window's edge.
void paragraph(std::string_view content, ImU32 color = kTextColor, float width = 0.0f);
void heading(std::string_view content);
/// For the item before it.
void tooltip(std::string_view content);
/// A dot of a linear colour. The next item goes beside it.
void swatch(Vec3 color);
/// Words on a dark plate, over the picture. `pivot` is how far along its top edge `anchor` lies, from 0 to 1.
void overlay_label(const char* content, Vec2 anchor, float pivot);

/// A window with no frame, at a place that the user cannot change. Close it with ImGui::End().
void begin_fixed_window(const char* id, Vec2 corner, Vec2 size, ImGuiWindowFlags flags = 0);
/// One that floats over the picture and fits its content. `pivot` is the point of it, from (0, 0) to (1, 1),
/// that lies at `anchor`.
void begin_floating_window(const char* id, Vec2 anchor, Vec2 pivot, ImGuiWindowFlags flags = 0);

/// Where fields start, from the left of their window.
inline constexpr float kLabelEms = 7.25f;

struct Label {
  std::string_view name;
  std::string_view help;
  float margin = 0.0f;  ///< Pixels to leave free at the right of the field.
};

/// While it lives, widgets go to the right of a label, and their ids need be unique only within the row.
class Row {
 public:
  explicit Row(const Label& label);
  ~Row();
  Row(const Row&) = delete;
  Row& operator=(const Row&) = delete;
};

void slider_field(const Label& label, float& value, float lowest, float highest, const char* format = "%.3f");
/// For a range of many orders of magnitude: it drags in proportion to the value, or to `small` below that.
void log_field(const Label& label, float& value, float lowest, float highest, float small,
               const char* format = "%.5g");
void count_field(const Label& label, uint32_t& value, uint32_t lowest, uint32_t highest);
void point_field(const Label& label, Vec3& value, float units_per_pixel);

/// For a point that is held relative to `origin`, and shown in full.
void point_field(const Label& label, Vec3& value, DVec3 origin, float units_per_pixel);
/// The value is linear, and is shown and picked as sRGB.
void color_field(const Label& label, Vec3& value);
void checkbox_field(const Label& label, bool& value);
void name_field(const Label& label, std::string& value);

float button_width(const char* name);

/// One of `count` buttons that share a line equally. `place` counts from 0.
bool row_button(const char* name, int place, int count, std::string_view help, bool enabled = true);

/// A line of a list or a menu, with no words of its own: what is drawn next goes on top of it. Returns
/// whether it was clicked.
bool selectable_row(size_t row, bool is_selected = false);

/// A list that drops down. It shows `if_none` while `current` is past the end. Returns the index that the
/// user has just chosen, or kNone.
uint32_t combo_box(const char* id, const std::vector<std::string>& names, size_t current,
                   std::string_view help = {}, const char* if_none = "");

struct ListRows {
  uint32_t count = 0;
  uint32_t in_view = 1;
  uint32_t selected = kNone;
  bool reveal = false;  ///< Scrolls to the selected row.
  std::string_view if_empty;
};

/// Calls `draw_row` only for the rows in view. Returns the one that was clicked, or kNone.
uint32_t list_box(const ListRows& rows, const std::function<void(uint32_t row)>& draw_row);

/// Returns the index of the choice, which is `current` unless the user has just changed it.
int choose_index(const Label& label, int current, std::initializer_list<const char*> names);

/// `names` are in the enum's order.
template <class Enum>
void choice_field(const Label& label, Enum& value, std::initializer_list<const char*> names) {
  value = static_cast<Enum>(choose_index(label, static_cast<int>(value), names));
}

}  // namespace glimmer::viewer
