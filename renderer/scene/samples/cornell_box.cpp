#include "glimmer/scene/mesh_shapes.h"
#include "glimmer/scene/samples/samples.h"
#include "glimmer/scene/scene_builder.h"

namespace glimmer {

Scene make_cornell_box() {
  Scene scene;
  SceneBuilder builder(scene, "cornell-box");
  const uint32_t white = builder.add_material("White walls", lambert({0.74f, 0.73f, 0.70f}));
  const uint32_t red = builder.add_material("Red wall", lambert({0.62f, 0.06f, 0.05f}));
  const uint32_t green = builder.add_material("Green wall", lambert({0.11f, 0.46f, 0.13f}));
  const uint32_t tall = builder.add_material("Tall block", lambert(Vec3(0.73f)));
  const uint32_t low = builder.add_material("Short block", lambert(Vec3(0.73f)));
  const uint32_t lamp = builder.add_material("Lamp", emitter({19.0f, 16.0f, 12.0f}));

  const Vec3 x(2, 0, 0);
  const Vec3 y(0, 2, 0);
  const Vec3 z(0, 0, 2);
  builder.add_mesh("Floor", make_quad({0, 0, 0}, z, x), white);
  builder.add_mesh("Ceiling", make_quad({0, 2, 0}, x, z), white);
  builder.add_mesh("Back wall", make_quad({0, 1, -1}, x, y), white);
  builder.add_mesh("Left wall", make_quad({-1, 1, 0}, y, z), red);
  builder.add_mesh("Right wall", make_quad({1, 1, 0}, z, y), green);
  builder.add_mesh("Lamp", make_quad({0, 1.995f, 0}, 0.26f * x, 0.22f * z), lamp);
  // The blocks stand a hair above the floor, so that they can be turned into glass.
  builder.add_mesh("Tall block", make_box({0.6f, 1.2f, 0.6f}), tall,
                   translation({-0.35f, 0.6005f, -0.3f}) * rotation(y, 18.0f));
  builder.add_mesh("Short block", make_box(Vec3(0.6f)), low,
                   translation({0.35f, 0.3005f, 0.35f}) * rotation(y, -17.0f));

  scene.camera = {.eye = {0, 1, 4.4f}, .target = {0, 1, 0}, .fov = 33.0f, .focus_distance = 4.4f};
  scene.output.size = {900, 900};
  return scene;
}

}  // namespace glimmer
