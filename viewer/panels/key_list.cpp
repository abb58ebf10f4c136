#include "viewer/panels/key_list.h"

#include <array>

#include "viewer/gui/widgets.h"

namespace glimmer::viewer {
namespace {

struct Control {
  std::string_view group;
  std::string_view input;
  std::string_view effect;
};

constexpr auto kControls = std::to_array<Control>({
    {"Mouse", "Click", "Select a surface's material"},
    {"", "Drag", "Orbit"},
    {"", "Middle or Shift drag", "Pan"},
    {"", "Right drag", "Look around"},
    {"", "Wheel", "Zoom or, while flying, change speed"},
    {"Camera", "W A S D", "Fly; Shift is faster"},
    {"", "Q E", "Down and up"},
    {"", "F", "Frame the scene"},
    {"", "Home", "Return to the first view"},
    {"Window", "P or F12", "Save the picture"},
    {"", "Tab", "Hide or show the panels"},
    {"", "F1", "Hide or show this list"},
    {"", "Ctrl+Q", "Quit"},
    {"Fields", "Drag", "Change a number"},
    {"", "Click", "Type it"},
});

}  // namespace

void key_list(const Layout& layout) {
  begin_floating_window("keys", 0.5f * Vec2(layout.picture.width, layout.picture.height), Vec2(0.5f));
  for (const Control& control : kControls) {
    if (!control.group.empty()) heading(control.group);
    text(control.input);
    ImGui::SameLine(em(10.5f));
    text(control.effect);
  }
  ImGui::End();
}

}  // namespace glimmer::viewer
