
#include <array>

#include "glimmer/scene/camera_flight.h"
#include "viewer/editor/viewport.h"
#include "viewer/gui/widgets.h"
#include "viewer/motion/camera_edits.h"
#include "viewer/tools/overlay.h"
#include "viewer/tools/timeline_actions.h"
#include "viewer/tools/tools.h"

namespace glimmer::viewer {
namespace {

constexpr ImU32 kPathColor = IM_COL32(150, 196, 255, 255);

/// Projects a point, but returns nothing if it lands far outside the picture, as one beside the eye does.
std::optional<Vec2> nearby_pixel(const Projection& view, Vec3 position) {
  const Vec2 size(view.size.width, view.size.height);
  const std::optional<Vec2> pixel = view.pixel(position);
  return pixel && glm::distance(*pixel, 0.5f * size) < 8.0f * length(size) ? pixel : std::nullopt;
}

void draw_camera_path(const Overlay& overlay, const Projection& view, CameraPath path) {
  constexpr size_t kMaxSteps = 512;
  // This gives the same curve, and is quicker to evaluate.
  if (path.pacing == Pacing::ConstantSpeed) path.pacing = Pacing::ByKeys;
  const CameraFlight flight(path);
  const size_t steps = std::clamp<size_t>(kMaxSteps / path.keys.size(), 1, 48);
  std::vector<Vec2> run;
  for (size_t key = 0; key + 1 < path.keys.size(); ++key) {
    for (size_t step = key == 0 ? 0 : 1; step <= steps; ++step) {
      const float time =
          glm::mix(path.keys[key].time, path.keys[key + 1].time, static_cast<float>(step) / steps);
      if (const std::optional<Vec2> pixel = nearby_pixel(view, flight.at(time).eye)) {
        run.push_back(*pixel);
      } else {
        overlay.line(run, kPathColor, 1.5f);
        run.clear();
      }
    }
  }
  overlay.line(run, kPathColor, 1.5f);
}

/// Draws a dot at the camera's eye, and a line in the direction of its view.
void draw_viewpoint(const Editor& editor, const Projection& view, const Camera& camera, ImU32 color) {
  const Overlay overlay(editor);
  const float length = 26.0f * editor.ui_scale * view.pixel_size(camera.eye);
  const std::optional<Vec2> eye = nearby_pixel(view, camera.eye);
  const std::optional<Vec2> ahead = nearby_pixel(view, camera.eye + length * camera_axes(camera).forward);
  // The viewpoint that the picture is seen from is not drawn, since rounding could project it anywhere.
  if (!eye || !ahead || distance(camera.eye, view.camera.eye) < 1e-3f * distance(camera.eye, camera.target))
    return;
  overlay.line(std::array{*eye, *ahead}, color, 1.5f);
  overlay.disc(*eye, 4.0f, color);
}

class TimelineTool final : public Tool {
 public:
  explicit TimelineTool(Editor& editor) : editor_(editor) {}

  Actions actions() override { return TimelineActions(editor_).all(); }

  void reset() override { editor_.player.reset(); }

  void draw_overlay() override {
    const Player& player = editor_.player;
    if (player.recording()) {
      const Vec2 top = editor_.layout.to_window({0.5f * editor_.layout.picture.width, em(0.75f)});
      return overlay_label(player.time() > 0.0f ? "Recording. X stops" : "Recording starts when you move",
                           top, 0.5f);
    }
    const CameraPath* path = chosen_path(editor_.scene());
    if (!path || path->keys.empty() || player.follows_path() || editor_.layout.timeline_height == 0) return;
    const Projection view = editor_.viewport.projection();
    draw_camera_path(Overlay(editor_), view, *path);
    for (const CameraKey& key : path->keys) draw_viewpoint(editor_, view, key.camera, kTextColor);
    draw_viewpoint(editor_, view, CameraFlight(*path).at(player.time()), kSelectionColor);
  }

 private:
  Editor& editor_;
};

}  // namespace

std::unique_ptr<Tool> make_timeline_tool(Editor& editor) { return std::make_unique<TimelineTool>(editor); }

}  // namespace glimmer::viewer
