#pragma once

#include <array>
#include <span>
#include <vector>

#include <imgui.h>

#include "viewer/editor/editor.h"

namespace glimmer::viewer {

inline constexpr ImU32 kSelectionColor = IM_COL32(255, 160, 40, 255);

/// Draws over the picture, with a dark edge so that it shows on any colour. Points are in the picture's
/// pixels, and widths are for a UI scale of 1.
class Overlay {
 public:
  explicit Overlay(const Editor& editor) : layout_(editor.layout), scale_(editor.ui_scale) {}

  void line(std::span<const Vec2> points, ImU32 color, float width) const {
    const std::vector<ImVec2> path = in_window(points);
    const auto count = static_cast<int>(path.size());
    canvas_.AddPolyline(path.data(), count, kEdgeColor, 0, (width + 2.0f) * scale_);
    canvas_.AddPolyline(path.data(), count, color, 0, width * scale_);
  }

  void polygon(std::span<const Vec2> corners, ImU32 color) const {
    const std::vector<ImVec2> path = in_window(corners);
    const auto count = static_cast<int>(path.size());
    canvas_.AddPolyline(path.data(), count, kEdgeColor, ImDrawFlags_Closed, 2.0f * scale_);
    canvas_.AddConvexPolyFilled(path.data(), count, color);
  }

  void box(Vec2 corner, Vec2 opposite, ImU32 color) const {
    line(std::array{corner, Vec2(opposite.x, corner.y), opposite, Vec2(corner.x, opposite.y), corner}, color,
         1.0f);
  }

  void disc(Vec2 center, float radius, ImU32 color) const {
    canvas_.AddCircleFilled(in_window(center), (radius + 1.0f) * scale_, kEdgeColor);
    canvas_.AddCircleFilled(in_window(center), radius * scale_, color);
  }

 private:
  static constexpr ImU32 kEdgeColor = IM_COL32(0, 0, 0, 130);

  ImVec2 in_window(Vec2 point) const { return {layout_.to_window(point).x, layout_.to_window(point).y}; }

  std::vector<ImVec2> in_window(std::span<const Vec2> points) const {
    std::vector<ImVec2> path;
    for (const Vec2 point : points) path.push_back(in_window(point));
    return path;
  }

  ImDrawList& canvas_ = *ImGui::GetBackgroundDrawList();
  Layout layout_;
  float scale_;
};

}  // namespace glimmer::viewer
