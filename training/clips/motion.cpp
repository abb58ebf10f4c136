#include "motion.h"

namespace glimmer::training {

Shot::Shot(const RandomScene& made, uint32_t side, Dice& dice)
    : scene_(made.scene), object_(made.objects[dice.below(made.objects.size())]) {
  // The picture is small, so a narrow view gives it as much detail in a pixel as a window has.
  const Vec3 eye = made.room.upper *
                   Vec3{dice.uniform(0.05f, 0.95f), dice.uniform(0.25f, 0.8f), dice.uniform(0.05f, 0.95f)};
  const Vec3 target =
      scene_.nodes[object_].transform.translation + dice.scale(0.03f, 0.6f) * dice.direction();
  scene_.camera = {.eye = eye,
                   .target = target,
                   .fov = dice.scale(0.045f, 0.2f) * static_cast<float>(side),
                   .focus_distance = distance(eye, target)};
  if (dice.chance(0.08f)) scene_.camera.aperture = dice.scale(0.005f, 0.08f);
  scene_.output.size = {side, side};
  scene_.paths.seed = dice.bits() / 2;
  scene_.paths.max_depth = 8;
  scene_.display.denoise_filter = DenoiseFilter::Analytic;  // Only its input is recorded.

  const float pixel = scene_.camera.fov / static_cast<float>(side);
  if (dice.chance(0.8f)) travel_ = dice.scale(0.001f, 0.03f) * dice.direction() * Vec3(1.0f, 0.3f, 1.0f);
  if (dice.chance(0.5f) || travel_ == Vec3(0.0f))
    turn_ = pixel * dice.scale(0.2f, 8.0f) * (dice.chance(0.5f) ? 1.0f : -1.0f);
  if (dice.chance(0.2f)) orbit_ = dice.scale(0.2f, 4.0f);
  if (dice.chance(0.2f)) object_travel_ = dice.scale(0.002f, 0.03f) * dice.direction();
  if (dice.chance(0.1f)) object_turn_ = dice.scale(0.2f, 3.0f);
  if (dice.chance(0.07f)) color_drift_ = dice.uniform3(-0.04f, 0.04f);
  if (dice.chance(0.05f)) sky_turn_ = dice.scale(0.1f, 2.0f);
}

Scene Shot::at(int frame) const {
  const auto time = static_cast<float>(frame);
  Scene scene = scene_;
  scene.camera.eye += time * travel_;
  scene.camera.target = scene.camera.eye +
                        rotation({0, 1, 0}, time * turn_).linear * (scene_.camera.target - scene_.camera.eye);
  scene.camera.eye = scene.camera.target +
                     rotation({0, 1, 0}, time * orbit_).linear * (scene.camera.eye - scene.camera.target);
  Node& node = scene.nodes.edit(object_);
  node.transform = {rotation({0, 1, 0}, time * object_turn_).linear * node.transform.linear,
                    node.transform.translation + time * object_travel_};
  Vec3& color = scene.materials.edit(node.material).parameters.base_color;
  color = glm::min(color * glm::exp(time * color_drift_), 1.0f);
  scene.environment.rotation += time * sky_turn_;
  return scene;
}

}  // namespace glimmer::training
