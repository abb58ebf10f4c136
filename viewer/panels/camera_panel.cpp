#include "viewer/panels/camera_panel.h"

#include <fmt/core.h>

#include "viewer/controls/limits.h"
#include "viewer/gui/widgets.h"

namespace glimmer::viewer {
namespace {

std::string as_options(const Camera& camera) {
  const auto point = [](Vec3 p) { return fmt::format("{},{},{}", p.x, p.y, p.z); };
  return fmt::format("--eye {} --target {} --fov {} --aperture {} --focus {}{}", point(camera.eye),
                     point(camera.target), camera.fov, camera.aperture, camera.focus_distance, camera.orthographic ? " --orthographic" : "");
}

}  // namespace

void camera_panel(Camera& camera) {
  const float reach = clamp(distance(camera.eye, camera.target), kMinLength, kMaxLength);

  heading("View");
  point_field({"Position", "Where the camera is."}, camera.eye, 0.005f * reach);
  point_field({"Target", "The point that it looks at and orbits about."}, camera.target, 0.005f * reach);
  slider_field({"Field of view", "From the top of the picture to the bottom."}, camera.fov, kMinFov, kMaxFov,
               "%.2f°");
  switch_field({"Orthographic", "Parallel rays. The picture covers what the field of view covers at the target."}, camera.orthographic);

  heading("Lens");
  magnitude_field({"Aperture", "The lens's diameter, in the scene's units. 0 keeps everything sharp."},
                  camera.aperture, 0.0f, kMaxLength, 0.01f * reach);
  magnitude_field({"Focus", "The distance that is sharp, in the scene's units."}, camera.focus_distance,
                  kMinLength, kMaxLength, 0.01f * reach);

  ImGui::Dummy({0.0f, em(0.25f)});
  if (ImGui::Button("Focus on the target")) camera.focus_distance = reach;
  ImGui::SameLine();
  if (ImGui::Button("Copy as options")) ImGui::SetClipboardText(as_options(camera).c_str());
  tooltip("Copies this view, to paste into a `glimmer render` command.");
}

}  // namespace glimmer::viewer
