#include "glimmer/io/glimmer/schema/patterns.h"

#include "glimmer/math/color.h"
#include "glimmer/math/hash.h"
#include "glimmer/math/sampling.h"

namespace glimmer::native {
namespace {

constexpr ImageSize kMarbleSize{512, 256};
constexpr ImageSize kRipplesSize{256, 256};

float value_noise(Vec3 point) {
  const Vec3 cell = floor(point);
  const Vec3 weight = smoothstep(0.0f, 1.0f, point - cell);
  float total = 0.0f;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 side(corner & 1, (corner >> 1) & 1, corner >> 2);
    const Vec3 share = mix(1.0f - weight, weight, side);
    total += share.x * share.y * share.z * to_unit_float(hash(7u, cell + side));
  }
  return total;
}

/// Veined stone, without a seam on a sphere.
ByteImage make_marble(Vec3 stone, Vec3 veins) {
  ByteImage image(kMarbleSize);
  for (uint32_t y = 0; y < image.size.height; ++y) {
    const Vec2 meridian = unit_circle(0.5f * (y + 0.5f) / image.size.height);
    for (uint32_t x = 0; x < image.size.width; ++x) {
      const Vec2 around = meridian.y * unit_circle((x + 0.5f) / image.size.width);
      const Vec3 point(around.y, meridian.x, around.x);
      float swirl = 0.0f;
      for (const float octave : {1.5f, 3.0f, 7.0f, 16.0f})
        swirl += value_noise(point * octave + 20.0f) / octave;
      const float vein = std::pow(1.0f - std::abs(std::sin(2.5f * (point.x + point.y) + 9.0f * swirl)), 4.0f);
      const Vec3 color = mix(stone, veins, vein);
      image.at(x, y) = {to_byte(color.x), to_byte(color.y), to_byte(color.z)};
    }
  }
  return image;
}

/// An environment map whose colour is linear in the height of a direction.
FloatImage make_gradient(Vec3 bottom, Vec3 top) {
  FloatImage image({1, 64});
  for (uint32_t y = 0; y < image.size.height; ++y) {
    const float height = 0.5f + 0.5f * std::cos(kPi * (y + 0.5f) / image.size.height);
    image.at(0, y) = {mix(bottom, top, height), 1.0f};
  }
  return image;
}

/// A normal map of waves that cross. Each has a whole number of periods along both sides, so it tiles. It is
/// in floats, because a caustic would show the steps of bytes.
FloatImage make_ripples() {
  constexpr int kWaves = 16;
  constexpr float kSlope = 0.04f;
  struct Ripple {
    Vec2 periods;
    float phase;
  };
  Random random(3);
  std::array<Ripple, kWaves> ripples;
  for (int index = 0; index < kWaves; ++index) {
    const Vec2 heading = unit_circle((index + random.uniform()) / (2 * kWaves));
    ripples[index].periods = round(random.uniform(3.0f, 9.0f) * heading);
    ripples[index].phase = random.uniform();
  }
  FloatImage image(kRipplesSize);
  for (uint32_t y = 0; y < image.size.height; ++y) {
    for (uint32_t x = 0; x < image.size.width; ++x) {
      const Vec2 point = (Vec2(x, y) + 0.5f) / Vec2(image.size.width, image.size.height);
      Vec2 slope(0.0f);
      for (const auto& [periods, phase] : ripples)
        slope += kSlope * normalize(periods) * unit_circle(dot(periods, point) + phase).x;
      // Rows run down, and green leans the normal up.
      image.at(x, y) = {0.5f + 0.5f * normalize(Vec3(-slope.x, slope.y, 1.0f)), 1.0f};
    }
  }
  return image;
}

}  // namespace

AnyImage read_pattern(const JsonView& object, FieldReader& fields, SizeBudget& budget) {
  enum class Pattern : uint8_t { Gradient, Marble, Ripples };
  const auto pattern = static_cast<Pattern>(fields.require("pattern").choice("gradient|marble|ripples"));
  if (pattern == Pattern::Ripples) {
    fields.finish();
    budget.spend(kRipplesSize.pixel_count(), object);
    return make_ripples();
  }
  const bool is_marble = pattern == Pattern::Marble;
  const NumberRange range{.lowest = 0.0,
                          .highest = is_marble ? 1.0 : 1e9,
                          .uniform = true,
                          .color = is_marble ? ColorSpace::Srgb : ColorSpace::Linear};
  Vec3 first(1.0f);
  Vec3 second(0.0f);
  fields.number(is_marble ? "stone" : "bottom", first, range);
  fields.number(is_marble ? "veins" : "top", second, range);
  fields.finish();
  if (!is_marble) return make_gradient(first, second);
  budget.spend(kMarbleSize.pixel_count(), object);
  return make_marble(first, second);
}

}  // namespace glimmer::native
