#include "glimmer/scene/subtrees.h"
#include "viewer/editor/viewport.h"
#include "viewer/gui/widgets.h"
#include "viewer/tools/overlay.h"
#include "viewer/tools/tools.h"

namespace glimmer::viewer {
namespace {

constexpr const char* kMeasurePrompt = "Click two points to measure between them. Esc ends";

/// A click near a corner of the mesh is meant for that corner.
Vec3 snapped_to_vertex(const Scene& scene, const Pick& pick, float reach) {
  const uint32_t geometry = pick.node == kNone ? kNone : scene.nodes[pick.node].geometry;
  const Mesh* mesh = geometry == kNone ? nullptr : scene.geometries[geometry]->as<Mesh>();
  if (!mesh) return pick.position;
  const Transform to_world = node_to_world(scene, pick.node);
  Vec3 nearest = pick.position;
  for (const Vec3 local : mesh->positions) {
    const Vec3 vertex = transform_point(to_world, local);
    if (!(distance(vertex, pick.position) < reach)) continue;
    reach = distance(vertex, pick.position);
    nearest = vertex;
  }
  return nearest;
}

class MeasureTool final : public Tool {
 public:
  explicit MeasureTool(Editor& editor) : editor_(editor) {}

  Actions actions() override {
    return {{.menu = Menu::View,
             .name = "Measure",
             .shortcut = {GLFW_KEY_M, true},
             .run = [this] { toggle(); },
             .checked = [this] { return is_on(); }}};
  }

  void draw_overlay() override {
    if (!is_on()) return;
    std::vector<Vec2> pixels;
    for (const Vec3 point : points_) {
      if (const std::optional<Vec2> pixel = editor_.viewport.projection().pixel(point))
        pixels.push_back(*pixel);
    }
    const Overlay overlay(editor_);
    if (pixels.size() == 2) {
      overlay.line(pixels, kSelectionColor, 1.5f);
      const std::string length = format_length(distance(points_[0], points_[1]));
      const Vec2 middle = editor_.layout.to_window(0.5f * (pixels[0] + pixels[1]));
      overlay_label(length.c_str(), middle + Vec2(0.0f, em(0.5f)), 0.5f);
      report_area("Measurement/" + length, middle, Vec2(1.0f));
    }
    for (const Vec2 pixel : pixels) overlay.disc(pixel, 3.0f, kSelectionColor);
  }

 private:
  bool is_on() const { return editor_.point_request && editor_.point_request->prompt == kMeasurePrompt; }

  void toggle() {
    constexpr float kSnapPixels = 8.0f;
    points_.clear();
    if (is_on()) return editor_.point_request.reset();
    const auto add_point = [this](const Pick& pick) {
      if (points_.size() == 2) points_.clear();
      const float reach =
          kSnapPixels * editor_.ui_scale * editor_.viewport.projection().pixel_size(pick.position);
      points_.push_back(snapped_to_vertex(editor_.scene(), pick, reach));
    };
    editor_.point_request = {kMeasurePrompt, add_point, true};
  }

  Editor& editor_;
  std::vector<Vec3> points_;
};

}  // namespace

std::unique_ptr<Tool> make_measure_tool(Editor& editor) { return std::make_unique<MeasureTool>(editor); }

}  // namespace glimmer::viewer
