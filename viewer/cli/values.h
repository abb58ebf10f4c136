// Readers of options' values. None depends on the locale, and each throws UsageError, saying what it
// expected.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "glimmer/engine/batch/range.h"
#include "glimmer/io/text.h"
#include "glimmer/math/image.h"
#include "glimmer/math/precise_transform.h"
#include "glimmer/scene/environment.h"

namespace glimmer::viewer {

/// Any text but the empty one.
std::string parse_name(const std::string& text);

uint32_t parse_count(std::string_view text, uint32_t lowest, uint32_t highest);
float parse_number(std::string_view text, float lowest, float highest);

/// "X,Y,Z".
Vec3 parse_triple(std::string_view text, float lowest, float highest);

/// The same, in full precision, and no farther from zero than `reach` along any axis.
DVec3 parse_point(std::string_view text, double reach);

/// "#RRGGBB" in sRGB, as a linear colour.
Vec3 parse_hex_color(std::string_view text);

/// "WxH".
ImageSize parse_size(std::string_view text);

/// "X,Y,W,H", in pixels.
glm::uvec4 parse_rectangle(std::string_view text);

/// "LATITUDE,LONGITUDE,YYYY-MM-DDTHH:MM+HH:MM". The time is UTC if it ends in Z.
SunClock parse_sun_clock(std::string_view text);

/// "A:B", which stops just before B; "A:", whose end is kNone; or "A" alone.
Range parse_range(std::string_view text, uint32_t highest_end);

/// The position of `text` among `choices`, which are written "one|two|three".
size_t parse_choice(std::string_view text, std::string_view choices);

/// The index of the item that has this name or, failing that, this number. Throws std::invalid_argument,
/// naming the choices. `kind` is such as "camera".
template <class Items>
uint32_t find_named(const Items& items, const std::string& wanted, const std::string& kind) {
  std::string known;
  for (uint32_t index = 0; index < items.size(); ++index) {
    if (items[index].name == wanted) return index;
    known += (known.empty() ? "" : ", ") + excerpt(items[index].name);
  }
  const uint32_t number = glimmer::parse_number<uint32_t>(wanted).value_or(kNone);
  if (number < items.size()) return number;
  throw std::invalid_argument("there is no " + kind + " " + excerpt(wanted) + "; it has " +
                              (known.empty() ? "none" : known));
}

}  // namespace glimmer::viewer
