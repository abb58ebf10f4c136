// What comes before WorldBegin. The fallback values are pbrt's defaults.
#include "glimmer/io/pbrt/convert.h"
#include "glimmer/io/pbrt/description.h"

namespace glimmer::pbrt {
namespace {

ImageSize to_image_size(const Statement& film) {
  film.ignore({"filename", "savefp16"});
  return {film.integer("xresolution", 1280, 1, kMaxImageSide),
          film.integer("yresolution", 720, 1, kMaxImageSide)};
}

uint32_t to_sample_count(const Statement& sampler) {
  constexpr uint32_t kMaxStrata = 4096;
  sampler.ignore({"seed", "randomization", "jitter"});
  if (sampler.subject() != "stratified") return sampler.integer("pixelsamples", 16, 1, kMaxSamples);
  return sampler.integer("xsamples", 4, 1, kMaxStrata) * sampler.integer("ysamples", 4, 1, kMaxStrata);
}

uint32_t to_max_depth(const Statement& integrator, Import& import) {
  integrator.ignore({"lightsampler"});
  if (integrator.subject() == "ambientocclusion") {
    report_substitute(integrator, integrator.subject(), "replaced by path tracing", import);
  }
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
    statement.ignore({"B", "C", "tau"});
  }
  const Vec2 radii(statement.real("xradius", filter.radius), statement.real("yradius", filter.radius));
  if (!(radii.x > 0.0f && radii.y > 0.0f && filter.sigma > 0.0f)) statement.fail("its size must be positive");
  if (radii.x != radii.y) import.warn("the pixel filter's two radii are replaced by their mean");
  filter.radius = 0.5f * radii.x + 0.5f * radii.y;
  return filter;
}

/// The part of the image plane that the film covers. By default its shorter side is from -1 to 1.
struct Window {
  Vec2 center;
  float height;
};

Window to_window(const Statement& camera, float film_aspect, Import& import) {
  const float aspect = camera.real("frameaspectratio", film_aspect);
  Vec2 size = 2.0f * Vec2(aspect, 1.0f) / min(aspect, 1.0f);
  Vec2 center(0.0f);
  if (const std::vector<Vec4> edges = camera.vectors<Vec4>("float", "screenwindow"); !edges.empty()) {
    size = {edges[0].y - edges[0].x, edges[0].w - edges[0].z};
    center = 0.5f * Vec2(edges[0].x + edges[0].y, edges[0].z + edges[0].w);
  }
  if (!(size.x > 0.0f && size.y > 0.0f && is_finite(Vec3(center, size.x + size.y) / size.y))) {
    camera.fail("its window must have a positive size");
  }
  if (std::abs(size.x / size.y / film_aspect - 1.0f) > 0.01f) {
    import.warn("the camera's window has another shape than the film, so only its height is kept");
  }
  return {center, size.y};
}

Camera to_lens(const Statement& camera, const Window& window) {
  const bool is_realistic = camera.subject() == "realistic";
  const float fov = camera.real("fov", is_realistic ? Camera().fov : 90.0f);
  if (!(fov > 0.0f && fov < 180.0f)) camera.fail("fov must be between 0 and 180");
  const Camera lens{
      .fov = glm::degrees(2.0f * std::atan(std::tan(0.5f * glm::radians(fov)) * 0.5f * window.height)),
      .aperture = 2.0f * camera.real("lensradius", 0.0f),
      .focus_distance = camera.real("focaldistance", 1e6f),
      .shift = window.center / window.height};
  if (lens.aperture < 0.0f || lens.focus_distance <= 0.0f)
    camera.fail("the lens's measures must be positive");
  return lens;
}

void place_camera(const Placed& camera, Import& import) {
  const Statement& statement = camera.statement;
  const bool is_orthographic = statement.subject() == "orthographic";
  if (statement.subject() != "perspective" && !is_orthographic) {
    report_substitute(statement, statement.subject(), "replaced by a perspective one", import);
  }
  const Transform to_world = inverse(camera.attributes.transform);
  if (!is_finite(to_world.linear) || !is_finite(to_world.translation))
    statement.fail("its transform is singular");
  const Mat3& axes = to_world.linear;
  const Window window = to_window(statement, import.scene().output.size.aspect(), import);
  import.place_camera(to_world.translation, {normalize(axes[0]), normalize(axes[1]), normalize(axes[2])},
                      to_lens(statement, window), "Camera",
                      is_orthographic ? window.height * length(axes[1]) : 0.0f);
  Scene& scene = import.scene();
  scene.camera.motion = camera_motion(camera);
  scene.cameras.edit(0).camera = scene.camera;
}

/// pbrt scales what it writes by the film's speed and the shutter's time. Here they set the exposure.
void apply_sensor(const Statement& film, const Statement& camera, DisplaySettings& display) {
  const float time = std::abs(camera.real("shutterclose", 1.0f) - camera.real("shutteropen", 0.0f));
  const float gain = film.real("iso", 100.0f) / 100.0f * (time > 0.0f ? time : 1.0f);
  if (!(gain > 0.0f && is_finite(gain))) film.fail("iso must be positive");
  display.exposure = std::log2(gain);
  const float white = film.real("whitebalance", 0.0f);
  if (white > 0.0f) {
    display.temperature =
        clamp(white, DisplaySettings::kLowestTemperature, DisplaySettings::kHighestTemperature);
  }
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
  apply_sensor(option("Film"), option("Camera"), scene.display);
  if (description.options.contains("Camera")) place_camera(description.options.at("Camera"), import);
  for (const auto& [keyword, placed] : description.options) report_unread(placed.statement, import);
}

}  // namespace glimmer::pbrt
