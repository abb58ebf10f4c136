#include "viewer/panels/backdrop_panel.h"

#include "viewer/controls/limits.h"
#include "viewer/gui/widgets.h"

namespace glimmer::viewer {

void backdrop_panel(Backdrop& backdrop) {
  heading("Backdrop");
  ImGui::PushID("backdrop");
  choice_field({"Background", "What is seen behind the scene. It does not change the lighting."},
               backdrop.background, {"Environment", "Colour", "Transparent"});
  if (backdrop.background == Background::Color) {
    color_field({"Colour", "Shown exactly, whatever the exposure and the tone map."}, backdrop.color);
  }
  switch_field({"Ground", "An endless floor under the scene, of which only the shadows show."},
               backdrop.ground);
  if (backdrop.ground) {
    magnitude_field({"Height", "Above the scene's lowest point."}, backdrop.ground_offset, -kMaxLength,
                    kMaxLength, 0.1f);
  }
  ImGui::PopID();
}

}  // namespace glimmer::viewer
