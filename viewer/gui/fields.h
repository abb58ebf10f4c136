// Labelled fields. A field changes its value only when the user edits it, and then keeps it in range.
#pragma once

#include <initializer_list>

#include "glimmer/math/precise_transform.h"
#include "viewer/gui/widgets.h"

namespace glimmer::viewer {

/// Where fields start, from the left of their window.
inline constexpr float kLabelEms = 7.25f;

struct Label {
  std::string_view name;
  std::string_view help;
  float margin = 0.0f;  ///< Pixels to leave free at the right of the field.
};

/// Draws a label. While it exists, widgets go to the right of that, and their ids need be unique only within
/// the row.
class Row {
 public:
  explicit Row(const Label& label);
  ~Row();
  Row(const Row&) = delete;
  Row& operator=(const Row&) = delete;
};

void slider_field(const Label& label, float& value, float lowest, float highest, const char* format = "%.3f");
/// A field for a range of many orders of magnitude. It drags in proportion to the value, or to `small` if
/// that is larger.
void log_field(const Label& label, float& value, float lowest, float highest, float small,
               const char* format = "%.5g");
/// These show millimetres, of a value in metres.
void length_field(const Label& label, float& metres, float lowest, float highest);
void lengths_field(const Label& label, Vec3& metres, float metres_per_pixel);
void count_field(const Label& label, uint32_t& value, uint32_t lowest, uint32_t highest);
void point_field(const Label& label, Vec3& value, float units_per_pixel);

/// Edits a point that is stored relative to `origin`, and shows its absolute coordinates.
void point_field(const Label& label, Vec3& value, DVec3 origin, float units_per_pixel);
/// The value is linear, and is shown and picked as sRGB.
void color_field(const Label& label, Vec3& value);
/// A colour that may be brighter than white, as a colour and a factor.
void bright_color_field(const Label& label, Vec3& value, float highest);
void checkbox_field(const Label& label, bool& value);
void name_field(const Label& label, std::string& value);

/// Returns the index of the choice, which is `current` unless the user has just changed it.
int choose_index(const Label& label, int current, std::initializer_list<const char*> names);

/// `names` are in the enum's order.
template <class Enum>
void choice_field(const Label& label, Enum& value, std::initializer_list<const char*> names) {
  value = static_cast<Enum>(choose_index(label, static_cast<int>(value), names));
}

}  // namespace glimmer::viewer
