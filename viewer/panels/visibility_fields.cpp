#include "viewer/panels/visibility_fields.h"

#include "viewer/gui/widgets.h"

namespace glimmer::viewer {

void visibility_fields(Scene& scene, uint32_t node) {
  const Node& before = scene.nodes[node];
  Visibility visibility = before.visibility;
  heading("Visibility");
  const bool is_point = before.light != kNone && before.geometry == kNone;  // No ray can meet such a light.
  if (!is_point) {
    switch_field(
        {"To the camera", "When this is off it still gives light, casts shadows and shows in mirrors."},
        visibility.seen_by_camera);
    switch_field({"In reflections", "Whether it shows in mirrors and glossy surfaces, and through glass."},
                 visibility.seen_in_reflections);
  }
  switch_field({"Casts shadows", is_point ? "When this is off its light passes through everything."
                                          : "When this is off light passes through it."},
               visibility.casts_shadows);
  if (visibility != before.visibility) scene.nodes.edit(node).visibility = visibility;
}

}  // namespace glimmer::viewer
