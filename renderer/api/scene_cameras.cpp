// A scene's camera and its time. The ranges are a .glimmer file's, so what is saved opens again.
#include <bit>

#include "bridge.h"
#include "glimmer/scene/animation.h"

namespace glimmer::api {
namespace {

/// OpenCV's camera has y and z the other way round.
const PreciseTransform kFlippedAxes{glm::dmat3(1, 0, 0, 0, -1, 0, 0, 0, -1)};

/// `inner` has what the public type does not name.
glimmer::Camera with_camera(glimmer::Camera inner, const Camera& camera, DVec3 origin) {
  require(
      is_finite(to_inner(camera.eye)) && is_finite(to_inner(camera.target)) && is_finite(to_inner(camera.up)),
      "the camera's eye, target and up must be finite");
  require(camera.eye != camera.target, "the camera's eye and target are the same point");
  require_within("fov", camera.fov, 1e-6f, 179.999f);
  require_amount("aperture", camera.aperture);
  inner.focus_distance =
      camera.focus_distance.value_or(distance(to_inner(camera.eye), to_inner(camera.target)));
  require_amount("focus_distance", inner.focus_distance);

  // A point that is given back as it was read keeps the digits that the public type lacks.
  if (camera.eye != to_public(inner.eye, origin)) {
    inner.eye = to_inner(camera.eye, origin);
    inner.near_clip = 0.0f;
  }
  if (camera.target != to_public(inner.target, origin)) inner.target = to_inner(camera.target, origin);
  if (camera.fov != inner.fov) inner.aspect = 0.0f;
  inner.up = to_inner(camera.up);
  inner.fov = camera.fov;
  inner.aperture = camera.aperture;
  inner.orthographic = camera.orthographic;
  return inner;
}

LensDistortion to_distortion(const std::array<double, 8>& terms) {
  for (const double term : terms) require_within("distortion", term, -1e9, 1e9);
  return {glimmer::Vec3(terms[0], terms[1], terms[4]), Vec2(terms[2], terms[3]),
          glimmer::Vec3(terms[5], terms[6], terms[7])};
}

std::array<double, 8> terms_of(const LensDistortion& distortion) {
  const auto& [k, p, rational] = distortion;
  return {k.x, k.y, p.x, p.y, k.z, rational.x, rational.y, rational.z};
}

glimmer::Camera from_full(const FullCamera& full, DVec3 origin) {
  const auto relative = [&](const std::array<double, 3>& point) {
    return to_public(relative_point(std::bit_cast<DVec3>(point), origin));
  };
  glimmer::Camera camera = with_camera({},
                                       {relative(full.eye), relative(full.target), full.up, full.fov,
                                        full.aperture, full.focus_distance, full.orthographic},
                                       DVec3(0.0));
  for (const float shift : full.shift) require_within("shift", shift, -1e9f, 1e9f);
  require_amount("near_clip", full.near_clip);
  require_within("aspect", full.aspect, 0.0f, glimmer::Camera::kWidestAspect);
  require_within("pixel_aspect", full.pixel_aspect, 1.0f / glimmer::Camera::kWidestAspect,
                 glimmer::Camera::kWidestAspect);
  camera.panoramic = full.panoramic;
  camera.mirrored = full.mirrored;
  camera.shift = std::bit_cast<Vec2>(full.shift);
  camera.near_clip = full.near_clip;
  camera.aspect = full.aspect;
  camera.pixel_aspect = full.pixel_aspect;
  camera.distortion = to_distortion(full.distortion);
  return camera;
}

std::optional<float> own_focus(const glimmer::Camera& camera) {
  return camera.focus_distance == distance(camera.eye, camera.target) ? std::nullopt
                                                                      : std::optional(camera.focus_distance);
}

ImageSize checked_size(uint32_t width, uint32_t height) {
  require_within("width", width, 1u, kMaxImageSide);
  require_within("height", height, 1u, kMaxImageSide);
  return {width, height};
}

CalibratedCamera to_calibrated(const glimmer::Camera& camera, ImageSize size, DVec3 origin) {
  require(!camera.orthographic && !camera.panoramic, "only a perspective camera can be calibrated");
  const PosedCamera posed = to_posed_camera(camera, size);
  return {to_public(inverse(precise_translation(origin) * widen(posed.to_world) * kFlippedAxes)),
          size.width,
          size.height,
          posed.focal.x,
          posed.focal.y,
          posed.center.x - 0.5,
          posed.center.y - 0.5,
          terms_of(posed.distortion)};
}

}  // namespace

PosedCamera to_inner(const CalibratedCamera& camera, DVec3 origin) {
  const ImageSize size = checked_size(camera.width, camera.height);
  require_within("fx", camera.fx, 1e-3 * size.width, 1e9);
  require_within("fy", camera.fy, 1e-3 * size.height, 1e9);
  require_within<double>("fy / fx", camera.fy / camera.fx, 1.0 / glimmer::Camera::kWidestAspect,
                         glimmer::Camera::kWidestAspect);
  require_within("cx", camera.cx, -1e9, 1e9);
  require_within("cy", camera.cy, -1e9, 1e9);
  const PreciseTransform to_camera = to_inner(camera.world_to_camera);
  const glm::dmat3 skew = transpose(to_camera.linear) * to_camera.linear - glm::dmat3(1.0);
  require(length(skew[0]) + length(skew[1]) + length(skew[2]) < 0.01,
          "world_to_camera must only turn and move, and not scale");
  return {.to_world = narrow(precise_translation(-origin) * inverse(to_camera) * kFlippedAxes),
          .focal = Vec2(camera.fx, camera.fy),
          .center = Vec2(camera.cx + 0.5, camera.cy + 0.5),
          .distortion = to_distortion(camera.distortion)};
}

glimmer::Camera to_inner(const View& view, const glimmer::Scene& scene) {
  if (const auto* camera = std::get_if<FullCamera>(&view)) return from_full(*camera, scene.origin);
  const auto& calibrated = std::get<CalibratedCamera>(view);
  const ImageSize size = scene.output.size;
  if (size != ImageSize{calibrated.width, calibrated.height})
    throw ArgumentError(fmt::format("a camera is calibrated for {}x{}, but the pictures are {}x{}",
                                    calibrated.width, calibrated.height, size.width, size.height));
  return to_camera(to_inner(calibrated, scene.origin), size);
}

CalibratedCamera calibrate(const FullCamera& camera, uint32_t width, uint32_t height) {
  const auto eye = std::bit_cast<DVec3>(camera.eye);
  return to_calibrated(from_full(camera, eye), checked_size(width, height), eye);
}

Camera Scene::camera() const {
  const glimmer::Camera camera = guarded([&] { return state_->moment().camera; });
  return {.eye = to_public(camera.eye, state_->scene.origin),
          .target = to_public(camera.target, state_->scene.origin),
          .up = to_public(camera.up),
          .fov = camera.fov,
          .aperture = camera.aperture,
          .focus_distance = own_focus(camera),
          .orthographic = camera.orthographic};
}

FullCamera Scene::full_camera() const {
  const glimmer::Camera camera = guarded([&] { return state_->moment().camera; });
  const auto stated = [&](glimmer::Vec3 point) {
    return std::bit_cast<std::array<double, 3>>(stated_point(point, state_->scene.origin));
  };
  return {stated(camera.eye),   stated(camera.target),
          to_public(camera.up), camera.fov,
          camera.aperture,      own_focus(camera),
          camera.orthographic,  camera.panoramic,
          camera.mirrored,      {camera.shift.x, camera.shift.y},
          camera.near_clip,     camera.aspect,
          camera.pixel_aspect,  terms_of(camera.distortion)};
}

void Scene::set_camera(const Camera& camera) {
  state_->take_camera(with_camera(state_->seen().camera, camera, state_->scene.origin));
}

void Scene::set_view(const View& view) {
  glimmer::Scene sized{.output = state_->scene.output, .origin = state_->scene.origin};
  if (const auto* calibrated = std::get_if<CalibratedCamera>(&view))
    sized.output.size = checked_size(calibrated->width, calibrated->height);
  state_->take_camera(to_inner(view, sized));
  state_->scene.output = sized.output;
}

CalibratedCamera Scene::calibrated_camera() const {
  return guarded([&] {
    return to_calibrated(state_->moment().camera, state_->scene.output.size, state_->scene.origin);
  });
}

std::vector<std::string> Scene::camera_names() const { return names_of(state_->scene.cameras); }

void Scene::use_camera(std::string_view name) {
  state_->take_camera(state_->scene.cameras[index_named(state_->scene.cameras, name, "camera")].camera);
}

std::optional<float> Scene::time() const { return state_->scene.playback.time; }

void Scene::set_time(std::optional<float> seconds) {
  if (seconds) require_within("time", *seconds, 0.0f, 1e9f);
  state_->scene.playback.time = seconds;
}

float Scene::duration() const { return duration_of(state_->scene); }

std::vector<std::string> Scene::clip_names() const { return names_of(clips_of(state_->scene)); }

void Scene::use_clip(std::string_view name) {
  const std::vector<Clip> clips = clips_of(state_->scene);
  state_->scene.playback.clip = clips[index_named(clips, name, "clip")].name;
}

}  // namespace glimmer::api
