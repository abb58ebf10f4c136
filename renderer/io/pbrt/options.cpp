// What comes before WorldBegin. The fallback values are pbrt's defaults.
#include "glimmer/io/pbrt/convert.h"

namespace glimmer::pbrt {
namespace {

ImageSize to_image_size(const Statement& film) {
  film.disregard({"filename", "savefp16"});
  return {film.integer("xresolution", 1280, 1, kMaxImageSide),
          film.integer("yresolution", 720, 1, kMaxImageSide)};
}

uint32_t to_sample_count(const Statement& sampler) {
  constexpr uint32_t kMostStrata = 4096;
  sampler.disregard({"seed", "randomization", "jitter"});
  if (sampler.subject() != "stratified") return sampler.integer("pixelsamples", 16, 1, kMaxSamples);
  return sampler.integer("xsamples", 4, 1, kMostStrata) * sampler.integer("ysamples", 4, 1, kMostStrata);
}

uint32_t to_max_depth(const Statement& integrator, Import& import) {
  integrator.disregard({"lightsampler"});
  const uint32_t depth = integrator.integer("maxdepth", 5, 0, INT32_MAX);
  if (depth > kMaxDepth) import.warn("maxdepth is lowered to " + std::to_string(kMaxDepth));
  return min(depth, kMaxDepth);
}

PixelFilter to_filter(const Statement& statement, Import& import) {
  PixelFilter filter{FilterKind::Gaussian, 1.5f, statement.real("sigma", 0.5f)};
  if (statement.subject() == "box") {
    filter = {FilterKind::Box, 0.5f};
  } else if (statement.subject() == "triangle") {
    filter = {FilterKind::Tent, 2.0f};
  } else if (statement.subject() != "gaussian") {
    report_substitute(statement, statement.subject(), "replaced by a Gaussian", import);
  }
  const Vec2 radii(statement.real("xradius", filter.radius), statement.real("yradius", filter.radius));
  if (!(radii.x > 0.0f && radii.y > 0.0f && filter.sigma > 0.0f)) statement.fail("its size must be positive");
  if (radii.x != radii.y) import.warn("the pixel filter's two radii are replaced by their mean");
  filter.radius = 0.5f * radii.x + 0.5f * radii.y;
  return filter;
}

Camera to_lens(const Statement& camera, float aspect) {
  camera.disregard({"shutteropen", "shutterclose"});
  const float shorter_side_fov = camera.real("fov", 90.0f);
  if (!(shorter_side_fov > 0.0f && shorter_side_fov < 180.0f)) camera.fail("fov must be between 0 and 180");
  const float portrait_fov =
      glm::degrees(2.0f * std::atan(std::tan(0.5f * glm::radians(shorter_side_fov)) / aspect));
  const Camera lens{.fov = aspect < 1.0f ? portrait_fov : shorter_side_fov,
                    .aperture = 2.0f * camera.real("lensradius", 0.0f),
                    .focus_distance = camera.real("focaldistance", 1e6f)};
  if (lens.aperture < 0.0f || lens.focus_distance <= 0.0f)
    camera.fail("the lens's measures must be positive");
  return lens;
}

void place_camera(const Placed& camera, Import& import) {
  const Statement& statement = camera.statement;
  if (statement.subject() != "perspective") {
    report_substitute(statement, statement.subject(), "replaced by a perspective one", import);
  }
  const Transform to_world = inverse(camera.attributes.transform);
  if (!is_finite(to_world.linear) || !is_finite(to_world.translation))
    statement.fail("its transform is singular");
  const Mat3& axes = to_world.linear;
  import.place_camera(to_world.translation, {normalize(axes[0]), normalize(axes[1]), normalize(axes[2])},
                      to_lens(statement, import.scene().output.size.aspect()));
}

}  // namespace

void apply_options(const Description& description, Import& import) {
  const Statement absent{.arguments = {.strings = {"gaussian"}}};  // Only the filter's kind matters.
  const auto option = [&](const std::string& keyword) -> const Statement& {
    const auto found = description.options.find(keyword);
    return found == description.options.end() ? absent : found->second.statement;
  };
  Scene& scene = import.scene();
  scene.output = {to_image_size(option("Film")), to_sample_count(option("Sampler"))};
  scene.paths.max_depth = to_max_depth(option("Integrator"), import);
  scene.paths.filter = to_filter(option("PixelFilter"), import);
  if (description.options.contains("Camera")) place_camera(description.options.at("Camera"), import);
  for (const auto& [keyword, placed] : description.options) report_unread(placed.statement, import);
}

}  // namespace glimmer::pbrt
