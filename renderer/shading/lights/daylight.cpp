// Sunlight is followed through one scattering in a spherical atmosphere. Light that has scattered more often
// is taken to be the same in every direction, which lets all further orders be summed as a geometric series.
// Lengths are in kilometres.
#include "glimmer/shading/lights/daylight.h"

#include <array>

#include "glimmer/scene/light.h"
#include "glimmer/shading/lights/environment_map.h"
#include "glimmer/shading/lights/sun.h"

namespace glimmer {
namespace {

constexpr float kEarthRadius = 6371.0f;
constexpr float kTopOfAir = 70.0f;
constexpr float kGroundAlbedo = 0.2f;
constexpr float kLuxAboveAir = 128'000.0f;
constexpr float kSunlight = kLuxAboveAir / (kLumensPerUnit * Daylight::kRealIntensity);
const Vec3 kMicrometres(0.61f, 0.55f, 0.465f);  // The wavelengths that stand for red, green and blue.

/// A constituent of the air, whose density falls exponentially with height.
struct Layer {
  Vec3 depth;  ///< Optical, from the ground straight up.
  float scale_height;
  float albedo;

  float density(float height) const { return std::exp(-height / scale_height); }

  /// How much lies along a ray to space, as a multiple of what lies above the ground.
  float column(float height, float cos_zenith) const {
    if (cos_zenith >= 0.0f) return rising_column(height, cos_zenith);
    const float lowest = (kEarthRadius + height) * safe_sqrt(1.0f - square(cos_zenith)) - kEarthRadius;
    return 2.0f * rising_column(max(lowest, -20.0f), 0.0f) - rising_column(height, -cos_zenith);
  }

 private:
  /// Chapman's function for a thin layer, with exp(y^2) erfc(y) approximated to within 1%.
  float rising_column(float height, float cos_zenith) const {
    constexpr float kFit = 2.7889f;
    const float at_horizon = std::sqrt(0.5f * kPi * (kEarthRadius + height) / scale_height);
    const float y = at_horizon * cos_zenith;
    return density(height) * at_horizon * kFit / ((kFit - 1.0f) * y + std::sqrt(square(y) + square(kFit)));
  }
};

float rayleigh_phase(float cosine) { return 3.0f / (16.0f * kPi) * (1.0f + square(cosine)); }

float henyey_greenstein_phase(float cosine, float g) {
  const float base = 1.0f + square(g) - 2.0f * g * cosine;
  return (1.0f - square(g)) / (4.0f * kPi * base * std::sqrt(base));
}

/// The radiance along a ray is `once` plus `response` times the mean radiance all around.
struct SkyRay {
  Vec3 once{0.0f};
  Vec3 response{0.0f};
};

class Atmosphere {
 public:
  explicit Atmosphere(const Daylight& day) {
    const float elevation = glm::radians(clamp(day.elevation, Daylight::kLowestElevation, 90.0f));
    to_sun_ = {0.0f, std::sin(elevation), -std::cos(elevation)};
    const float haze = 0.046f * (clamp(day.turbidity, 1.0f, Daylight::kHighestTurbidity) - 1.0f);
    layers_ = {{{0.008735f * pow(kMicrometres, Vec3(-4.08f)), 8.0f, 1.0f},  // Molecules, by Rayleigh's law.
                {haze * pow(kMicrometres, Vec3(-1.3f)), 1.2f, 0.9f},        // Aerosols, by Angstrom's.
                {{0.038f, 0.028f, 0.004f}, 25.0f, 0.0f}}};                  // Ozone, which keeps dusk blue.
  }

  float sun_height() const { return max(to_sun_.y, 0.0f); }

  Vec3 sunlight(float height, float cos_zenith) const {
    Vec3 depth(0.0f);
    for (const Layer& layer : layers_) depth += layer.depth * layer.column(height, cos_zenith);
    return kSunlight * exp(-min(depth, Vec3(50.0f)));
  }

  /// From the ground upward. The steps grow, as the air thins.
  SkyRay trace(Vec3 direction) const {
    constexpr int kSteps = 20;
    const float rise = kEarthRadius * direction.y;
    const float to_space = std::sqrt(square(rise) + kTopOfAir * (2.0f * kEarthRadius + kTopOfAir)) - rise;
    const auto distance_at = [&](float step) { return to_space * square(step / kSteps); };
    const float cosine = dot(direction, to_sun_);
    const std::array phases{rayleigh_phase(cosine), henyey_greenstein_phase(cosine, 0.72f), 0.0f};

    SkyRay ray;
    Vec3 transmittance(1.0f);
    for (int step = 0; step < kSteps; ++step) {
      const Vec3 point = Vec3(0.0f, kEarthRadius, 0.0f) + distance_at(step + 0.5f) * direction;
      const float height = length(point) - kEarthRadius;
      const Medium medium = medium_at(height, phases);
      const Vec3 passing = exp(-medium.extinction * (distance_at(step + 1.0f) - distance_at(step)));
      const Vec3 visible_length = transmittance * (1.0f - passing) / medium.extinction;
      ray.once += visible_length * medium.toward_viewer * sunlight(height, dot(normalize(point), to_sun_));
      ray.response += visible_length * medium.scattering;
      transmittance *= passing;
    }
    return ray;
  }

 private:
  struct Medium {
    Vec3 extinction{0.0f};
    Vec3 scattering{0.0f};
    Vec3 toward_viewer{0.0f};
  };

  Medium medium_at(float height, const std::array<float, 3>& phases) const {
    Medium medium;
    for (size_t index = 0; index < layers_.size(); ++index) {
      const Layer& layer = layers_[index];
      const Vec3 extinction = layer.depth * (layer.density(height) / layer.scale_height);
      medium.extinction += extinction;
      medium.scattering += extinction * layer.albedo;
      medium.toward_viewer += extinction * (layer.albedo * phases[index]);
    }
    return medium;
  }

  Vec3 to_sun_{0.0f};
  std::array<Layer, 3> layers_{};
};

struct DiffuseLight {
  Vec3 all_around;  ///< The mean radiance of sky and ground.
  Vec3 ground;
};

DiffuseLight solve_diffuse_light(const Atmosphere& air) {
  constexpr int kSide = 24;
  SkyRay mean;
  SkyRay cosine_weighted;
  for (int row = 0; row < kSide; ++row) {
    const float height = (row + 0.5f) / kSide;
    for (int column = 0; column < kSide; ++column) {
      const SkyRay ray = air.trace(map_direction(0.5f * (column + 0.5f) / kSide, height));
      mean.once += ray.once / square(kSide);
      mean.response += ray.response / square(kSide);
      cosine_weighted.once += 2.0f * height * ray.once / square(kSide);
      cosine_weighted.response += 2.0f * height * ray.response / square(kSide);
    }
  }
  const Vec3 direct = air.sunlight(0.0f, air.sun_height()) * air.sun_height() / kPi;
  const SkyRay ground{kGroundAlbedo * (direct + cosine_weighted.once),
                      kGroundAlbedo * cosine_weighted.response};
  const Vec3 all_around = (mean.once + ground.once) / (2.0f - mean.response - ground.response);
  return {all_around, ground.once + ground.response * all_around};
}

}  // namespace

Vec3 sun_direction(const Environment& environment) {
  const float elevation = clamp(environment.daylight.elevation, Daylight::kLowestElevation, 90.0f);
  const Vec2 up = unit_circle(elevation / 360.0f);
  const Vec2 around = unit_circle((environment.daylight.azimuth - environment.rotation) / 360.0f);
  return normalize_or({up.x * around.y, up.y, -up.x * around.x}, {0, 1, 0});
}

Vec3 sun_irradiance(const Daylight& day) {
  if (!(glm::radians(day.elevation) > -Sun::kRealRadius)) return Vec3(0.0f);
  const Atmosphere air(day);
  return air.sunlight(0.0f, air.sun_height());
}

FloatImage make_daylight_image(const Daylight& day) {
  constexpr ImageSize kSize{256, 128};
  const Atmosphere air(day);
  const DiffuseLight diffuse = solve_diffuse_light(air);
  FloatImage image(kSize);
  for (uint32_t x = 0; x < kSize.width / 2; ++x) {
    for (uint32_t y = 0; y < kSize.height / 2; ++y) {
      const SkyRay ray = air.trace(texel_direction(kSize, x, y));
      image.at(x, y) = {ray.once + ray.response * diffuse.all_around, 1.0f};
    }
    // Far ground is lost in the haze of the horizon.
    const Vec3 haze(image.at(x, kSize.height / 2 - 1));
    for (uint32_t y = kSize.height / 2; y < kSize.height; ++y) {
      image.at(x, y) = {mix(diffuse.ground, haze, std::exp(30.0f * texel_direction(kSize, x, y).y)), 1.0f};
    }
    for (uint32_t y = 0; y < kSize.height; ++y) image.at(kSize.width - 1 - x, y) = image.at(x, y);
  }
  return image;
}

}  // namespace glimmer
