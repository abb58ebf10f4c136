// Edits the Cornell box, saves it and loads it again, renders it, and measures it with rays.
#include <iostream>
#include <vector>

#include <glimmer/ray_tracer.h>
#include <glimmer/renderer.h>
#include <glimmer/scene.h>

namespace {

using namespace glimmer::api;

void edit(Scene& scene) {
  const size_t gold = scene.find_material("Tall block");
  scene.set_material(gold, "base_color", Vec3{1.0f, 0.74f, 0.32f});
  scene.set_material(gold, "metallic", 1.0f);
  scene.set_material(gold, "roughness", 0.3f);

  const size_t block = scene.find_node("Short block");
  Transform lifted = scene.node(block).transform;
  lifted.translation.y = 0.5f;
  scene.set_transform(block, lifted);

  scene.set_settings({.width = 128, .height = 128, .samples = 16, .denoise = true});
}

void render(Scene scene, const Device& device) {
  Renderer renderer(scene, device);
  renderer.render();
  renderer.write("box.png");
  std::cout << "box.png has " << renderer.samples() << " samples\n";

  // Only this material goes to the device again.
  scene.set_material(scene.find_material("Lamp"), "emission_color", Vec3{0.3f, 0.5f, 1.0f});
  renderer.set_scene(scene);
  while (!renderer.finished()) renderer.step();  // A window could show renderer.picture() after each.
  renderer.write("blue-box.exr");
}

void measure(const Scene& scene, const Device& device) {
  const std::vector<Ray> rays = {{.origin = {0.35f, 1.5f, 0.35f}, .direction = {0.0f, -1.0f, 0.0f}},
                                 {.origin = {0.0f, 1.5f, 0.0f}, .direction = {-1.0f, 0.0f, 0.0f}},
                                 {.origin = {0.0f, 1.5f, 0.0f}, .direction = {0.0f, 0.0f, 1.0f}}};
  for (const std::optional<Hit>& hit : RayTracer(scene, device).trace(rays)) {
    if (hit) {
      std::cout << "hit " << scene.node(hit->node).name << " at " << hit->t << '\n';
    } else {
      std::cout << "missed\n";
    }
  }
}

}  // namespace

int main() {
  try {
    Scene box = Scene::sample("cornell-box");
    edit(box);
    box.save("box.glimmer");

    const Scene scene = Scene::load("box.glimmer");
    for (const std::string& warning : scene.warnings()) std::cerr << "warning: " << warning << '\n';

    const Device device;
    std::cerr << "Glimmer " << version() << " on " << device.name() << '\n';
    std::cout.precision(3);
    render(scene, device);
    measure(scene, device);
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
