#include "viewer/tools/light_markers.h"

#include "glimmer/math/frame.h"
#include "glimmer/math/sampling.h"
#include "glimmer/scene/subtrees.h"
#include "viewer/editor/viewport.h"
#include "viewer/tools/overlay.h"

namespace glimmer::viewer {
namespace {

/// More markers would hide the picture. The selected light is always marked.
constexpr size_t kMaxMarkers = 256;
constexpr float kMarkerRadius = 11.0f;
constexpr ImU32 kMarkerColor = IM_COL32(255, 244, 214, 255);

void draw_star(const Overlay& overlay, Vec2 center, float radius, ImU32 color) {
  constexpr int kRays = 8;
  overlay.disc(center, 3.5f, color);
  for (int ray = 0; ray < kRays; ++ray) {
    const Vec2 tip = radius * unit_circle(static_cast<float>(ray) / kRays);
    overlay.line(std::array{center + 0.6f * tip, center + tip}, color, 1.25f);
  }
}

/// Draws the direction in which a light shines, and a spot's cone. `length` is in world units.
void draw_beam(const Overlay& overlay, const Projection& view, const PunctualLight& light,
               const Transform& to_world, float length, ImU32 color) {
  constexpr int kSteps = 32;
  const Frame frame = frame_about(normalize_or(-to_world.linear[2], {0, 0, -1}));
  const auto draw_path = [&](const std::vector<Vec3>& offsets) {
    std::vector<Vec2> points;
    for (const Vec3 offset : offsets) {
      if (const auto pixel = view.pixel(to_world.translation + length * frame.to_world(offset)))
        points.push_back(*pixel);
    }
    if (points.size() == offsets.size()) overlay.line(points, color, 1.0f);
  };
  if (light.kind == LightKind::Directional) return draw_path({{0, 0, 0.15f}, {0, 0, 1}});
  const Vec2 slope = unit_circle(light.outer_angle / 360.0f);
  std::vector<Vec3> rim;
  for (int step = 0; step <= kSteps; ++step) {
    rim.emplace_back(slope.y * unit_circle(static_cast<float>(step) / kSteps), slope.x);
    if (step % (kSteps / 4) == 1) draw_path({0.15f * rim.back(), rim.back()});
  }
  draw_path(rim);
}

}  // namespace

void LightMarkers::find_lights() {
  const Scene& scene = editor_.scene();
  if (scene.lights.empty()) {
    markers_.clear();
    nodes_ = {};
  }
  if (scene.lights.empty() || (nodes_ == scene.nodes && playback_ == scene.playback)) return;
  playback_ = scene.playback;
  nodes_ = scene.nodes;
  markers_.clear();
  const std::vector<bool> hidden = hidden_nodes(scene);
  for (uint32_t node = 0; node < nodes_.size(); ++node) {
    if (nodes_[node].light != kNone && !hidden[node]) markers_.push_back({node, node_to_world(scene, node)});
  }
}

std::vector<LightMarkers::ScreenMarker> LightMarkers::in_view() {
  find_lights();
  const Projection view = editor_.viewport.projection();
  const uint32_t selected = editor_.selected_node();
  std::vector<ScreenMarker> visible;
  for (const Marker& marker : markers_) {
    if (visible.size() >= kMaxMarkers && marker.node != selected) continue;
    const std::optional<Vec2> pixel = view.pixel(marker.to_world.translation);
    if (pixel && *pixel == glm::clamp(*pixel, Vec2(0.0f), Vec2(view.size.width, view.size.height)))
      visible.push_back({&marker, *pixel});
  }
  return visible;
}

bool LightMarkers::handle(const InputEvent& event) {
  if (event.kind != InputEvent::Kind::ButtonDown || event.code != GLFW_MOUSE_BUTTON_LEFT) return false;
  const std::vector<ScreenMarker> visible = in_view();
  const auto gap = [&](const ScreenMarker& shown) { return glm::distance(shown.pixel, event.pointer); };
  const auto nearest = std::ranges::min_element(visible, {}, gap);
  if (nearest == visible.end() || gap(*nearest) > kMarkerRadius * editor_.ui_scale) return false;
  editor_.selection.select_node(editor_.scene(), nearest->marker->node);
  if (editor_.tab != Tab::Lighting) editor_.tab = Tab::Objects;
  return true;
}

void LightMarkers::draw() {
  const Scene& scene = editor_.scene();
  const Overlay overlay(editor_);
  const Projection view = editor_.viewport.projection();
  for (const auto& [marker, pixel] : in_view()) {
    const bool is_selected = marker->node == editor_.selected_node();
    const ImU32 color = is_selected ? kSelectionColor : kMarkerColor;
    draw_star(overlay, pixel, kMarkerRadius * editor_.ui_scale, color);
    const PunctualLight& light = scene.lights[scene.nodes[marker->node].light];
    if (!is_selected || light.kind == LightKind::Point) continue;
    const float length = 130.0f * editor_.ui_scale * view.pixel_size(marker->to_world.translation);
    draw_beam(overlay, view, light, marker->to_world, length, color);
  }
}

}  // namespace glimmer::viewer
