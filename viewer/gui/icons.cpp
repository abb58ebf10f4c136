#include "viewer/gui/icons.h"

#include <cmath>
#include <initializer_list>

#include <glm/trigonometric.hpp>

#include "glimmer/math/vector.h"

namespace glimmer::viewer {
namespace {

/// Draws on a grid that runs from -10 to 10, with y down.
struct IconPen {
  static constexpr float kGrid = 20.0f;
  static constexpr int kStep = 15;  ///< In degrees, along an arc.

  ImDrawList& canvas;
  Vec2 middle;
  float unit;
  ImU32 color;
  Vec2 right{1.0f, 0.0f};
  Vec2 down{0.0f, 1.0f};

  IconPen mirrored() const { return {canvas, middle, unit, color, -right, down}; }
  IconPen turned() const { return {canvas, middle, unit, color, down, -right}; }

  void line(std::initializer_list<Vec2> points, ImDrawFlags flags = 0) const {
    for (const Vec2 point : points) go_to(point);
    stroke(flags);
  }

  void loop(std::initializer_list<Vec2> points) const { line(points, ImDrawFlags_Closed); }
  void box(Vec2 low, Vec2 high) const { loop({low, {high.x, low.y}, high, {low.x, high.y}}); }

  /// The angles are in degrees, clockwise from the right.
  void arc(Vec2 center, float radius, int from, int to, ImDrawFlags flags = 0) const {
    for (int degrees = from; degrees <= to; degrees += kStep) {
      const float angle = glm::radians(static_cast<float>(degrees));
      go_to(center + radius * Vec2(std::cos(angle), std::sin(angle)));
    }
    stroke(flags);
  }

  void circle(Vec2 center, float radius) const { arc(center, radius, kStep, 360, ImDrawFlags_Closed); }

  /// Draws a line in each of the four quarter turns.
  void all_round(std::initializer_list<Vec2> points) const {
    for (const IconPen& pen : {*this, turned(), turned().turned(), turned().turned().turned()})
      pen.line(points);
  }

  void go_to(Vec2 point) const {
    const Vec2 pixel = middle + unit * (point.x * right + point.y * down);
    canvas.PathLineTo({pixel.x, pixel.y});
  }

  void stroke(ImDrawFlags flags) const { canvas.PathStroke(color, flags, std::round(1.4f * unit)); }
};

void draw_undo(const IconPen& pen) {
  pen.line({{-3, -7}, {-7, -3}, {-3, 1}});
  pen.line({{-7, -3}, {2, -3}});
  pen.arc({2, 2}, 5, -90, 90);
  pen.line({{2, 7}, {-2, 7}});
}

void draw_strokes(const IconPen& pen, Icon icon) {
  switch (icon) {
    case Icon::Open:
      pen.line({{-8, 6}, {-8, -6}, {-3, -6}, {-1, -4}, {6, -4}, {6, -1}});
      return pen.loop({{-8, 6}, {-5, -1}, {9, -1}, {6, 6}});
    case Icon::Save:
      pen.loop({{-7, -7}, {4, -7}, {7, -4}, {7, 7}, {-7, 7}});
      pen.line({{-4, -7}, {-4, -3}, {2, -3}, {2, -7}});
      return pen.line({{-4, 7}, {-4, 1}, {4, 1}, {4, 7}});
    case Icon::Undo:
      return draw_undo(pen);
    case Icon::Redo:
      return draw_undo(pen.mirrored());
    case Icon::Move:
      pen.all_round({{0, 0}, {8, 0}});
      return pen.all_round({{5.5f, -2.5f}, {8, 0}, {5.5f, 2.5f}});
    case Icon::Rotate:
      pen.arc({0, 0}, 7, 15, 330);
      return pen.line({{7, -8}, {7, -3}, {2, -3}});
    case Icon::Scale:
      pen.box({-7, 0}, {0, 7});
      pen.line({{0, 0}, {7, -7}});
      return pen.line({{1, -7}, {7, -7}, {7, -1}});
    case Icon::Drop:
      pen.line({{0, -8}, {0, 3}});
      pen.line({{-4, -1}, {0, 3}, {4, -1}});
      return pen.line({{-7, 7}, {8, 7}});
    case Icon::Label:
      pen.loop({{-7, -7}, {0, -7}, {8, 1}, {1, 8}, {-7, 0}});
      return pen.circle({-3, -3}, 1);
    case Icon::Section:
      pen.arc({-1.5f, 1.5f}, 7, 0, 270);
      pen.line({{-1.5f, -5.5f}, {-1.5f, 1.5f}, {5.5f, 1.5f}});
      pen.arc({2, -2}, 6, 270, 360);
      return pen.line({{2, -8}, {2, -2}, {8, -2}});
    case Icon::Highlight:
      pen.circle({0, 0}, 3.5f);
      pen.all_round({{6, 0}, {9, 0}});
      return pen.all_round({{4.3f, 4.3f}, {6.3f, 6.3f}});
    case Icon::Measure:
      pen.box({-9, -4}, {9, 4});
      for (const float x : {-6.0f, 0.0f, 6.0f}) pen.line({{x, -4}, {x, 1}});
      for (const float x : {-3.0f, 3.0f}) pen.line({{x, -4}, {x, -1}});
      return;
    case Icon::Frame:
      pen.circle({0, 0}, 3);
      return pen.all_round({{3, -7}, {7, -7}, {7, -3}});
    case Icon::FullScreen:
      pen.all_round({{2, -2}, {7, -7}});
      return pen.all_round({{3, -7}, {7, -7}, {7, -3}});
    case Icon::Render:
      pen.loop({{-8, -4}, {-4, -4}, {-2, -7}, {2, -7}, {4, -4}, {8, -4}, {8, 7}, {-8, 7}});
      return pen.circle({0, 1}, 3);
  }
}

}  // namespace

void draw_icon(ImDrawList& canvas, Icon icon, ImVec2 corner, float size, ImU32 color) {
  // Lines through the centres of pixels are the sharpest.
  const Vec2 middle = glm::floor(Vec2(corner.x, corner.y) + 0.5f * size) + 0.5f;
  draw_strokes({canvas, middle, size / IconPen::kGrid, color}, icon);
}

}  // namespace glimmer::viewer
