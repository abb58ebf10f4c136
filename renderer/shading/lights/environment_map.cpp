#include "glimmer/shading/lights/environment_map.h"

#include <algorithm>
#include <numbers>

#include "glimmer/device/cpu/parallel_for.h"

namespace glimmer {
namespace {

constexpr Sampling kMapSampling{.srgb = false, .wrap_u = Wrap::Repeat, .wrap_v = Wrap::Clamp};

/// The mean over a texel of the bilinear blend of it and its neighbours. Sampling by the texel's own value
/// would miss the light that spills from a sun into the dark texels around it.
float filtered(float before, float own, float after) { return 0.75f * own + 0.125f * (before + after); }

std::vector<float> row_brightness(const FloatImage& image, uint32_t y) {
  const uint32_t width = image.size.width;
  const uint32_t above = y == 0 ? 0 : y - 1;
  const uint32_t below = min(y + 1, image.size.height - 1);
  const auto at = [&](uint32_t x, uint32_t row) { return average(Vec3(image.at(x, row))); };
  std::vector<float> blended(width);
  for (uint32_t x = 0; x < width; ++x) blended[x] = filtered(at(x, above), at(x, y), at(x, below));
  std::vector<float> brightness(width);
  for (uint32_t x = 0; x < width; ++x) {
    brightness[x] = filtered(blended[(x + width - 1) % width], blended[x], blended[(x + 1) % width]);
  }
  return brightness;
}

std::vector<MapRow> map_bands(uint32_t rows) {
  const auto edge = [rows](uint32_t row) { return std::cos(std::numbers::pi * row / rows); };
  std::vector<MapRow> bands(rows);
  for (uint32_t row = 0; row < rows; ++row)
    bands[row] = {static_cast<float>(edge(row)), static_cast<float>(edge(row) - edge(row + 1))};
  return bands;
}

}  // namespace

Vec3 texel_direction(ImageSize size, uint32_t x, uint32_t y) {
  return map_direction((x + 0.5f) / size.width, std::cos(kPi * (y + 0.5f) / size.height));
}

FloatImage paint_map(ImageSize size, const std::function<Vec3(Vec3)>& radiance) {
  FloatImage image(size);
  parallel_for(size.height, [&](uint32_t begin, uint32_t end) {
    for (uint32_t y = begin; y < end; ++y) {
      for (uint32_t x = 0; x < size.width; ++x)
        image.at(x, y) = {radiance(texel_direction(size, x, y)), 1.0f};
    }
  });
  return image;
}

EnvironmentMap::EnvironmentMap(const Device& device, const FloatImage& image)
    : texture_(device, std::make_shared<const AnyImage>(image), kMapSampling),
      bands_(device, map_bands(image.size.height)) {
  std::vector<float> column_cdfs;
  std::vector<uint32_t> column_guides;
  std::vector<float> row_weights;
  column_cdfs.reserve(image.size.pixel_count() + image.size.height);
  for (uint32_t y = 0; y < image.size.height; ++y) {
    const std::vector<float> brightness = row_brightness(image, y);
    peak_radiance_ = max(peak_radiance_, std::ranges::max(brightness));
    const double mean = append_cdf(brightness, column_cdfs) / image.size.width;
    const Distribution columns{std::span(column_cdfs).last(image.size.width + 1)};
    for (uint32_t step = 0; step <= EnvironmentLight::kGuideSteps; ++step)
      column_guides.push_back(
          columns.sample(min(static_cast<float>(step) / EnvironmentLight::kGuideSteps, kBelowOne)).index);
    row_weights.push_back(static_cast<float>(mean) * std::sin(kPi * (y + 0.5f) / image.size.height));
  }
  std::vector<float> row_cdf;
  mean_radiance_ = static_cast<float>(append_cdf(row_weights, row_cdf)) * 0.5f * kPi / image.size.height;
  row_cdf_ = Buffer(device, row_cdf);
  column_cdfs_ = Buffer(device, column_cdfs);
  column_guides_ = Buffer(device, column_guides);
}

EnvironmentLight EnvironmentMap::light(float intensity, float degrees) const {
  return {Vec3(intensity),     unit_circle(degrees / 360.0f), texture_.view(), {row_cdf_.span()},
          column_cdfs_.span(), column_guides_.data(),         bands_.data()};
}

}  // namespace glimmer
