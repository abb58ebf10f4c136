// Where things are in the viewer's window, as the program itself reports it. See docs/dev/viewer.md.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "desktop.h"

namespace glimmer::test {

/// A point that is given relative to a named widget, so that it follows the layout.
struct Place {
  /// `at` runs from (0, 0) at the widget's top left to (1, 1). `shift` is added to that, in widget heights.
  Place(std::string name, Vec2 at = Vec2(0.5f), Vec2 shift = Vec2(0.0f))
      : widget(std::move(name)), fraction(at), offset(shift) {}
  Place(const char* name) : Place(std::string(name)) {}

  Point within(const Rect& rect) const;

  std::string widget;
  Vec2 fraction;
  Vec2 offset;
};

/// At these fractions of the picture's width and height.
inline Place in_picture(float x, float y) { return {"Picture", {x, y}}; }

/// This far from the middle of the picture, in picture heights. The field of view spans the height, so this
/// is the same point of the scene in a picture of any shape.
inline Place in_view(float right, float down) { return {"Picture", Vec2(0.5f), {right, down}}; }

/// The widgets that could be seen and used in the last frame that the viewer drew.
class Widgets {
 public:
  /// There are none if the file has not been written yet.
  explicit Widgets(const std::filesystem::path& report);

  std::optional<Rect> find(const std::string& name) const;
  bool has(const std::string& name) const { return rects_.contains(name); }
  /// The names that start with `prefix`, in alphabetical order.
  std::vector<std::string> names(const std::string& prefix = "") const;

 private:
  std::map<std::string, Rect> rects_;
};

}  // namespace glimmer::test
