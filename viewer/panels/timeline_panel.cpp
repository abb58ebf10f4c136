#include "viewer/panels/timeline_panel.h"

#include <fmt/format.h>

#include "viewer/gui/widgets.h"
#include "viewer/panels/timeline_options.h"

namespace glimmer::viewer {
namespace {

constexpr float kTransportEms = 2.0f;
constexpr float kListEms = 8.0f;
constexpr float kMinFullWidthEms = 30.0f;
constexpr float kPopupEms = 19.0f;

enum class Symbol : uint8_t { Play, Pause, StepBack, StepOn };

/// Puts the next item beside the last if `width` fits there, and otherwise on a new line.
void flow(float width, float gap = ImGui::GetStyle().ItemSpacing.x) {
  ImGui::SameLine(0.0f, gap);
  if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void action_button(const char* label, const Action& action, std::string_view help, ImVec2 size = {}) {
  const bool is_on = action.checked && action.checked();
  ImGui::BeginDisabled(!action.is_enabled());
  ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(is_on ? ImGuiCol_Header : ImGuiCol_Button));
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        ImGui::GetStyleColorVec4(is_on ? ImGuiCol_SliderGrab : ImGuiCol_ButtonHovered));
  const bool clicked = ImGui::Button(label, size);
  report_item(std::string_view(label).starts_with("##") ? action.name : label);
  ImGui::PopStyleColor(2);
  ImGui::EndDisabled();
  const std::string key = shortcut_name(action.shortcut);
  tooltip(std::string(help) + (key.empty() ? "" : "\nKey: " + key));
  if (clicked) action.run();
}

struct TimelineButton {
  const char* label;
  const Action& action;
  std::string_view help;
};

/// The buttons wrap as a group, unless they are too wide for any line.
void button_group(std::initializer_list<TimelineButton> buttons) {
  const float gap = em(0.125f);
  float width = -gap;
  for (const TimelineButton& entry : buttons) width += button_width(entry.label) + gap;
  flow(width, em(0.75f));
  for (const TimelineButton& entry : buttons) {
    if (&entry != buttons.begin()) flow(button_width(entry.label), gap);
    action_button(entry.label, entry.action, entry.help);
  }
}

void symbol_button(Symbol symbol, const char* id, const Action& action) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float side = em(kTransportEms);
  action_button(id, action, action.name, {side, side});
  const float sign = symbol == Symbol::StepBack ? -1.0f : 1.0f;
  const auto at = [&](float x, float y) {
    return ImVec2(corner.x + 0.5f * side + sign * em(x), corner.y + 0.5f * side + sign * em(y));
  };
  const ImU32 color =
      action.is_enabled() ? kTextColor : ImGui::GetColorU32(kMutedColor & ~IM_COL32(0, 0, 0, 96));
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (symbol == Symbol::Play) {
    canvas.AddTriangleFilled(at(-0.32f, -0.45f), at(0.5f, 0.0f), at(-0.32f, 0.45f), color);
  } else if (symbol == Symbol::Pause) {
    canvas.AddRectFilled(at(-0.38f, -0.4f), at(-0.13f, 0.4f), color);
    canvas.AddRectFilled(at(0.13f, -0.4f), at(0.38f, 0.4f), color);
  } else {
    canvas.AddRectFilled(at(-0.32f, -0.32f), at(-0.19f, 0.32f), color);
    canvas.AddTriangleFilled(at(-0.07f, -0.32f), at(0.44f, 0.0f), at(-0.07f, 0.32f), color);
  }
  ImGui::SameLine(0.0f, em(0.125f));
}

/// Its width is fixed, so that changing digits do not shake the ruler.
void time_readout(const Editor& editor) {
  const float time = editor.player.time();
  const float fps = editor.scene().playback.fps;
  ImGui::SameLine(0.0f, em(0.75f));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddText(corner, kTextColor, fmt::format("{:.2f} s", time).c_str());
  canvas.AddText({corner.x, corner.y + em(1.0f)}, kMutedColor,
                 fmt::format("frame {:.0f}", time * fps).c_str());
  ImGui::Dummy({em(4.5f), em(kTransportEms)});
}

}  // namespace

uint32_t TimelinePanel::height() const {
  if (!editor_.player.timeline_shown) return 0;
  // A timeline that does not fit is not drawn, and so is not measured. It gets another try whenever its
  // height may have changed.
  const ImageSize viewport = editor_.layout.viewport;
  const bool may_have_changed = viewport.width != viewport_width_ || editor_.ui_scale != ui_scale_;
  return height_ >= viewport.height && may_have_changed ? kUnmeasured : height_;
}

void TimelinePanel::draw(const Action& render_film) {
  const Layout& layout = editor_.layout;
  if (layout.timeline_height == 0) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5f), em(0.5f)});
  begin_fixed_window("Timeline", {0, layout.top + layout.viewport.height},
                     {layout.viewport.width, layout.timeline_height},
                     ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.375f), em(0.375f)});
  if (layout.viewport.width >= em(kMinFullWidthEms)) {
    draw_full(render_film);
  } else {
    draw_compact(render_film);
  }
  height_ = static_cast<uint32_t>(ImGui::GetCursorPosY() + em(0.5f) - em(0.375f));
  viewport_width_ = layout.viewport.width;
  ui_scale_ = editor_.ui_scale;
  ImGui::PopStyleVar();
  ImGui::End();
}

void TimelinePanel::draw_full(const Action& render_film) {
  draw_transport();
  draw_loop(em(kTransportEms));
  time_readout(editor_);
  ImGui::SameLine();
  draw_ruler();
  draw_editing();
  draw_output(render_film);
}

void TimelinePanel::draw_compact(const Action& render_film) {
  draw_transport();
  time_readout(editor_);
  const char* label = "More…";
  flow(button_width(label));
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       max(ImGui::GetContentRegionAvail().x - button_width(label), 0.0f));
  if (button(label, {0.0f, em(kTransportEms)})) ImGui::OpenPopup("more");
  tooltip("Clips, camera paths, turntables and rendering.");
  if (begin_popup_above("more")) {
    draw_editing();
    flow(button_width("Loop"), em(0.75f));
    draw_loop(0.0f);
    draw_output(render_film);
    ImGui::EndPopup();
  }
  draw_ruler();
}

void TimelinePanel::draw_transport() {
  const Player& player = editor_.player;
  symbol_button(Symbol::StepBack, "##back", actions_.previous_frame);
  symbol_button(player.playing() || player.recording() ? Symbol::Pause : Symbol::Play, "##play",
                actions_.play);
  symbol_button(Symbol::StepOn, "##on", actions_.next_frame);
}

void TimelinePanel::draw_loop(float height) {
  action_button("Loop", actions_.loop, "Starts again at the end.", {0.0f, height});
}

void TimelinePanel::draw_ruler() {
  ruler_.draw(editor_, {ImGui::GetContentRegionAvail().x, em(kTransportEms)});
}

void TimelinePanel::draw_editing() {
  ImGui::BeginDisabled(editor_.player.recording());
  ImGui::PushItemWidth(em(kListEms));
  if (!editor_.player.clips().empty()) {
    clip_list(editor_);
    flow(em(kListEms));
  }
  path_list(editor_);
  ImGui::PopItemWidth();
  ImGui::EndDisabled();
  button_group(
      {{"Add key", actions_.add_key, "Keeps this view at the playhead, or after the key that is there."},
       {"Update", actions_.update_key, "Moves the key at the playhead to this view."},
       {"Delete", actions_.delete_key, "Deletes the key at the playhead."},
       {"Record", actions_.record, "Makes a new path of how you fly, until you stop it."}});
  button_group({{"Spin", actions_.spin, "A turntable: the objects turn, and the lights stay."},
                {"Orbit", actions_.orbit, "A turntable: the camera circles the scene."}});
}

void TimelinePanel::draw_output(const Action& render_film) {
  const Action options{.run = [] { ImGui::OpenPopup("options"); },
                       .enabled = [this] { return !editor_.player.recording(); }};
  button_group(
      {{"Options", options, "Frame rate, motion blur, and the path's name, pacing and length."},
       {"Render…", render_film, "Renders a video or numbered frames, as the Render tab sets them up."}});

  if (!begin_popup_above("options")) return;
  timeline_options(editor_);
  ImGui::EndPopup();
}

/// The popup sits on top of the timeline, with its right edge at that of the last item.
bool TimelinePanel::begin_popup_above(const char* id) const {
  const Layout& layout = editor_.layout;
  const float width = min(em(kPopupEms), static_cast<float>(layout.window.width));
  const float foot = static_cast<float>(layout.top + layout.viewport.height) - em(0.25f);
  ImGui::SetNextWindowPos({max(ImGui::GetItemRectMax().x, width), foot}, ImGuiCond_Always, {1.0f, 1.0f});
  ImGui::SetNextWindowSize({width, 0.0f});
  ImGui::SetNextWindowSizeConstraints({0.0f, 0.0f}, {width, max(foot, em(4.0f))});
  return ImGui::BeginPopup(id);
}

}  // namespace glimmer::viewer
