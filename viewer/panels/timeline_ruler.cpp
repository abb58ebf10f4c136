#include "viewer/panels/timeline_ruler.h"

#include <algorithm>

#include <fmt/format.h>

#include "viewer/gui/widgets.h"
#include "viewer/motion/camera_edits.h"
#include "viewer/tools/overlay.h"

namespace glimmer::viewer {
namespace {

/// Maps times to positions in the window. The numbers are in the upper half, and the keys in the lower.
struct TimeScale {
  Vec2 corner;
  Vec2 size;
  float span;  ///< In seconds.

  float left() const { return corner.x + em(0.5f); }
  float width() const { return max(size.x - 2.0f * em(0.5f), 1.0f); }
  float x_of(float time) const { return std::round(left() + width() * saturate(time / span)); }
  float time_at(float x) const { return max(span * (x - left()) / width(), 0.0f); }
  float y_of(float share) const { return std::round(corner.y + share * size.y); }
};

/// With a camera path, the ruler extends past the last key, so that another can be added.
float seconds_in_view(const Editor& editor) {
  constexpr float kStretch = 5.0f;
  const Player& player = editor.player;
  if (!chosen_path(editor.scene()) && !player.recording())
    return player.duration() > 0.0f ? player.duration() : kStretch;
  return kStretch * (std::floor(max(1.1f * player.duration(), player.time() - 1e-3f) / kStretch) + 1.0f);
}

/// Rounds up to 1, 2 or 5 times a power of ten.
float nice_step_above(float least) {
  const float power = std::pow(10.0f, std::floor(std::log10(least)));
  for (const float factor : {1.0f, 2.0f, 5.0f}) {
    if (factor * power >= least) return factor * power;
  }
  return 10.0f * power;
}

void draw_scale(const TimeScale& scale, float duration) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const auto fill_to = [&](float time, ImGuiCol color) {
    canvas.AddRectFilled({scale.left(), scale.y_of(0.6f)}, {scale.x_of(time), scale.y_of(0.9f)},
                         ImGui::GetColorU32(color), em(0.125f));
  };
  fill_to(scale.span, ImGuiCol_FrameBg);
  if (duration > 0.0f) fill_to(duration, ImGuiCol_Header);

  const float step = nice_step_above(max(scale.span * em(4.0f) / scale.width(), 0.01f));
  for (int tick = 0; tick * step <= scale.span; ++tick) {
    const float x = scale.x_of(tick * step);
    canvas.AddRectFilled({x, scale.y_of(0.25f)}, {x + 1.0f, scale.y_of(0.6f)},
                         ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    const std::string label = fmt::format("{:g} s", tick * step);
    if (x + em(0.25f) + ImGui::CalcTextSize(label.c_str()).x < scale.corner.x + scale.size.x)
      canvas.AddText({x + em(0.25f), scale.corner.y}, kMutedColor, label.c_str());
  }
}

void draw_playhead(const TimeScale& scale, float time, ImU32 color) {
  const float x = scale.x_of(time);
  ImGui::GetWindowDrawList()->AddRectFilled({x - em(0.07f), scale.y_of(0.0f)},
                                            {x + em(0.07f), scale.y_of(1.0f)}, color);
}

void draw_key(const TimeScale& scale, float time, ImU32 color, float radius) {
  const ImVec2 center(scale.x_of(time), scale.y_of(0.75f));
  ImGui::GetWindowDrawList()->AddNgonFilled(center, radius + em(0.125f), kBackgroundColor, 4);
  ImGui::GetWindowDrawList()->AddNgonFilled(center, radius, color, 4);
}

uint32_t key_under(const TimeScale& scale, const std::vector<float>& times, ImVec2 pointer) {
  const auto gap = [&](float time) { return std::abs(scale.x_of(time) - pointer.x); };
  const auto nearest = std::ranges::min_element(times, {}, gap);
  const bool found = nearest != times.end() && gap(*nearest) <= em(0.5f) && pointer.y >= scale.y_of(0.5f);
  return found ? static_cast<uint32_t>(nearest - times.begin()) : kNone;
}

std::vector<float> key_times(const Editor& editor) {
  const CameraPath* path = chosen_path(editor.scene());
  return path && !editor.player.recording() ? arrival_times(*path) : std::vector<float>();
}

/// The playhead follows a key that is dragged, so that the picture shows that key's view.
void drag_on_scale(Editor& editor, const TimeScale& scale, uint32_t key) {
  Scene& scene = editor.scene();
  const float fps = scene.playback.fps;
  const float time = nearest_frame_time(scale.time_at(ImGui::GetMousePos().x), fps);
  const CameraPath* path = chosen_path(scene);
  editor.player.pause();
  if (!path || key >= path->keys.size())
    return editor.player.seek(min(time, path ? scale.span : editor.player.last_frame_time()));
  CameraPath& edited = scene.camera_paths.edit(scene.playback.path);
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, em(0.25f)) && key_at(edited, time, fps) != key)
    move_key(edited, key, time, fps);
  editor.player.seek(arrival_times(edited)[key]);
}

}  // namespace

void TimelineRuler::draw(Editor& editor, Vec2 size) {
  const Player& player = editor.player;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::InvisibleButton("ruler", {max(size.x, 1.0f), size.y});
  if (!ImGui::IsItemActive()) drag_.reset();
  const TimeScale scale{{corner.x, corner.y}, size, drag_ ? drag_->span : seconds_in_view(editor)};

  report_area("Timeline/Ruler", {scale.left(), corner.y}, {scale.width(), size.y});

  const uint32_t hovered =
      ImGui::IsItemHovered() ? key_under(scale, key_times(editor), ImGui::GetMousePos()) : kNone;
  if (ImGui::IsItemActivated()) drag_ = Drag{hovered, scale.span, key_times(editor).size()};
  if (drag_ && drag_->key_count != key_times(editor).size()) drag_->key = kNone;
  if (drag_) drag_on_scale(editor, scale, drag_->key);

  draw_scale(scale, player.recording() ? player.time() : player.duration());
  draw_playhead(scale, player.time(),
                player.recording() ? kErrorColor : ImGui::GetColorU32(ImGuiCol_CheckMark));
  const std::vector<float> times = key_times(editor);
  if (times.empty()) return;
  const uint32_t current = key_at(*chosen_path(editor.scene()), player.time(), editor.scene().playback.fps);
  for (uint32_t key = 0; key < times.size(); ++key) {
    draw_key(scale, times[key], key == current ? kSelectionColor : kTextColor,
             em(key == (drag_ ? drag_->key : hovered) ? 0.45f : 0.375f));
  }
}

}  // namespace glimmer::viewer
