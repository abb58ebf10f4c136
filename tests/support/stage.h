#pragma once

#include "glimmer/engine/renderer.h"
#include "support/scenes.h"

namespace glimmer::test {

inline const Vec3 kX(1, 0, 0);
inline const Vec3 kY(0, 1, 0);
inline const Vec3 kZ(0, 0, 1);

/// A scene under construction, with a small image.
struct Stage {
  Scene scene{.output = {{16, 16}, 256}};
  SceneBuilder builder{scene, "test"};

  uint32_t material(const MaterialParameters& parameters) { return builder.add_material("", parameters); }

  /// A level square that faces up.
  void add_floor(float height, float side, const MaterialParameters& parameters) {
    builder.add_mesh("Floor", make_quad(height * kY, side * kZ, side * kX), material(parameters));
  }

  /// A grey floor, and a camera that sees only the point at its origin.
  void look_at_floor() {
    add_floor(0.0f, 100.0f, lambert(Vec3(0.5f)));
    scene.camera = {.eye = {0.0f, 0.2f, 0.3f}, .fov = 0.01f};
    scene.paths.max_depth = 1;
  }
};

/// A renderer that has finished the scene.
struct Rendered : Renderer {
  Rendered(const Device& device, const Scene& scene) : Renderer(device) { redo(scene); }

  SceneUpdate redo(const Scene& scene) {
    const SceneUpdate update = set_scene(scene);
    render();
    return update;
  }
};

}  // namespace glimmer::test
