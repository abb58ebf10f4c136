// The part of Renderer that makes pictures of its samples and of its scene, and picks.
#include <algorithm>
#include <utility>

#include "glimmer/engine/darkness.h"
#include "glimmer/engine/renderer_state.h"
#include "glimmer/integrator/develop/light_meter.h"
#include "glimmer/integrator/media/sights.h"
#include "glimmer/integrator/ray_query.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {
namespace {

ByteImage present_on_host(const Device& device, const DevelopedFilm& film, const DisplaySettings& display) {
  const Buffer<Rgba8> pixels(device, film.size.pixel_count());
  film.present(device, display, film.size, pixels.data());
  ByteImage image;
  image.size = film.size;
  image.pixels = pixels.download();
  return image;
}

Layers survey_layers(const Device& device, const Shot& shot, uint32_t samples) {
  Survey survey(device);
  // From sample 0, so that the last of several ranges has the layers of the whole.
  Shot whole = shot;
  const uint32_t end = std::exchange(whole.skipped_samples, 0) + samples;
  const FloatImage blank(shot.size);
  Layers layers{blank, blank, blank};
  for (const Strip& strip : Strip::cut(shot.size)) {
    survey.extend(whole, strip, Survey::Reach::FirstSurface, end);
    size_t index = strip.first_pixel();
    for (const SurveyPixel& seen : survey.pixels().download()) {
      layers.albedo.pixels[index] = {seen.albedo, 1.0f};
      layers.normal.pixels[index++] = {seen.normal, 1.0f};
    }
  }
  std::ranges::transform(probe_pixels(device, shot).download(), layers.probe.pixels.begin(),
                         [](const ProbePixel& probe) {
                           return Vec4(probe.depth, static_cast<int32_t>(probe.instance), probe.tests, 1.0f);
                         });
  return layers;
}

std::optional<Pick> first_seen(const Device& device, const DeviceScene& scene, const Ray& ray) {
  const World world = scene.world();
  RayQuery query(device, {&ray, 1});
  query.trace_visible(world.bvh, world.scene);
  const RayHit hit = query.download(world.scene).front();
  if (world.bvh.has_media) {
    const float speed = length(ray.direction);
    const Sight sight{{ray.origin, ray.t_min * speed, ray.direction / speed, min(hit.t, ray.t_max) * speed}};
    const Buffer sights(device, std::vector{sight});
    const Glimpse seen = glimpse_media(device, world, sights.span()).download().front();
    if (is_shown(seen, hit.instance >= 0))
      return Pick{scene.node_of(seen.instance), ray.origin + seen.distance * sight.ray.direction};
  }
  if (hit.instance < 0) return std::nullopt;
  return Pick{scene.node_of(hit.instance), ray.origin + hit.t * ray.direction};
}

}  // namespace

/// A still has a darkroom of its own, so that it depends on its own samples alone.
DevelopedFilm Renderer::State::develop_still(View view, bool meter) {
  DevelopedFilm result;
  const Treatment treatment{.view = view,
                            .denoiser = scene().output.denoiser,
                            .meter = meter,
                            .backdrop = scene().backdrop,
                            .samples = stats.samples,
                            .in_strips = true};
  Darkroom(device).develop(shot(), film, treatment, result);
  denoiser_failure = result.denoiser_failure;
  return result;
}

FloatImage Renderer::radiance() const {
  return state_->with_room([this] { return state_->develop_still(View::Light, false).radiance(); });
}

float Renderer::metered_exposure() const {
  return state_->with_room([this] { return state_->develop_still(View::Light, true).metered_exposure; });
}

ByteImage Renderer::picture() const {
  State& state = *state_;
  return state.with_room([&] {
    const DisplaySettings& display = state.scene().display;
    return present_on_host(state.device, state.develop_still(display.view, display.auto_exposure), display);
  });
}

const std::string& Renderer::denoiser_failure() const { return state_->denoiser_failure; }

std::string Renderer::darkness() {
  State& state = *state_;
  if (state.stats.samples == 0 || !state.with_room([&] { return is_black(state.device, state.film); }))
    return {};
  return explain_darkness(state.scene(), [this](const Ray& ray) { return pick_along(ray); });
}

Layers Renderer::layers() const {
  State& state = *state_;
  return state.with_room([&] { return survey_layers(state.device, state.shot(), state.stats.samples); });
}

Image<uint8_t> Renderer::mask(uint32_t node) const {
  State& state = *state_;
  return state.with_room([&] {
    const std::vector<bool> is_under = nodes_under(state.scene(), node);
    std::vector<uint8_t> values(state.device_scene->instance_count());
    for (uint32_t instance = 0; instance < values.size(); ++instance)
      values[instance] = is_under[state.device_scene->node_of(instance)] ? 255 : 0;
    Image<uint8_t> mask;
    mask.size = state.film.size;
    mask.pixels = mask_pixels(state.device, state.shot(), values).download();
    return mask;
  });
}

bool Renderer::develop(DevelopedFilm& result) {
  // The survey keeps pace with the film. If it starts late, it catches up a little at a time.
  constexpr uint32_t kCatchUp = 4;
  State& state = *state_;
  if (!state.device_scene) return true;
  const DisplaySettings& display = state.scene().display;
  const uint32_t samples = state.stats.samples;
  const Treatment treatment{
      .view = display.view,
      .denoiser = display.denoise ? StillDenoiser::BuiltIn : StillDenoiser::None,
      .meter = display.auto_exposure,
      .backdrop = state.scene().backdrop,
      .samples = samples,
      .survey_budget = samples - std::exchange(state.developed_samples, samples) + kCatchUp};
  return state.with_room([&] { return state.darkroom.develop(state.shot(), state.film, treatment, result); });
}

std::optional<Pick> Renderer::pick(Vec2 point) {
  return state_->device_scene ? pick_along(state_->camera().ray(point)) : std::nullopt;
}

std::optional<Pick> Renderer::pick_along(const Ray& ray) {
  State& state = *state_;
  return state.with_room([&] { return first_seen(state.device, *state.device_scene, ray); });
}

}  // namespace glimmer
