// The kernels that lay the media in front of what a survey or a probe has found.
#pragma once

#include "glimmer/integrator/camera_rays.h"
#include "glimmer/integrator/media/sights.h"
#include "glimmer/integrator/survey/survey_pixel.h"
#include "glimmer/shading/media/passage.h"

namespace glimmer::kernels {

struct GlimpseMedia {
  static constexpr int kResidentBlocks = 4;

  BvhView bvh;
  SceneView scene;
  std::span<const Sight> sights;
  std::span<Glimpse> glimpses;

  GLIMMER_HD void operator()(uint32_t index) const {
    GlimpseTaker taker(sights[index].ray.t_max);
    Passage{bvh, scene, sights[index].ray, sights[index].moment}.track(taker);
    glimpses[index] = taker.glimpse();
  }
};

/// Adds one sample, of surfaces and the media before them, to each pixel of a survey.
struct VeilSurvey {
  uint32_t sample;
  bool guides_denoiser;
  std::span<const Sight> sights;
  std::span<const Glimpse> glimpses;
  std::span<const SurveyPixel> surfaces;
  std::span<SurveyPixel> pixels;

  GLIMMER_HD void operator()(uint32_t index) const {
    const SurveyPixel seen = veiled(surfaces[index], glimpses[index], sights[index].ray);
    SurveyPixel mean = sample == 0 ? SurveyPixel{} : pixels[index];
    mean.add(seen, sample + 1);
    if (seen.hits > 0.0f) mean.spread += seen.spread / mean.hits;
    pixels[index] = mean;
  }

  /// The sky that shows through a medium is taken away, as it is around it, which leaves the medium's own
  /// light smooth up to its edge. A lamp would leave too much noise behind, so it scales the pixel like an
  /// albedo.
  GLIMMER_HD SurveyPixel veiled(SurveyPixel seen, const Glimpse& glimpse, const Ray& ray) const {
    if (glimpse.opacity == 0.0f) return seen;
    if (guides_denoiser && seen.hits > 0.0f) {
      seen.albedo += seen.emission;
      seen.emission = Vec3(0.0f);
    }
    seen.albedo = mix(seen.albedo, guides_denoiser ? glimpse.albedo + glimpse.emission : glimpse.albedo,
                      glimpse.opacity);
    seen.emission *= 1.0f - glimpse.opacity;
    seen.backdrop *= 1.0f - glimpse.opacity;
    const float share = seen.hits > 0.0f ? glimpse.opacity : 1.0f;
    seen.hits = 1.0f;
    seen.normal = mix(seen.normal, -ray.direction, share);
    seen.position = mix(seen.position, ray.origin + glimpse.distance * ray.direction, share);
    seen.matte *= 1.0f - share;
    seen.spread = share * glimpse.spread;
    return seen;
  }
};

struct VeilProbes {
  CameraRays camera;
  std::span<const Sight> sights;
  std::span<const Glimpse> glimpses;
  std::span<ProbePixel> pixels;

  GLIMMER_HD void operator()(uint32_t index) const {
    const Glimpse glimpse = glimpses[index];
    ProbePixel& pixel = pixels[index];
    if (is_shown(glimpse, false)) pixel.medium = glimpse.instance;
    if (!is_shown(glimpse, pixel.instance != kNone)) return;
    pixel.instance = glimpse.instance;
    pixel.depth = camera.depth(sights[index].ray.origin + glimpse.distance * sights[index].ray.direction);
  }
};

}  // namespace glimmer::kernels
