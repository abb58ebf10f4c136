// Writes lights and the backdrop.
#include "glimmer/io/glimmer/writer/writer.h"

namespace glimmer::native {

Json light_json(const PunctualLight& light, PunctualLight base) {
  if (light.profile_path == base.profile_path) return changed_fields(light, base);
  // A profile brings an intensity of its own, so the light's is written whatever it is.
  base.intensity = light.intensity == 0.0f ? 1.0f : 0.0f;
  return changed_fields(light, base)
      .add("profile", light.profile_path.empty() ? Json() : Json().add("file", light.profile_path));
}

Json backdrop_json(const Backdrop& backdrop) {
  if (backdrop.image_path.empty()) return changed_fields(backdrop);
  return changed_fields(backdrop, {.background = Background::Image}).add("file", backdrop.image_path);
}

}  // namespace glimmer::native
