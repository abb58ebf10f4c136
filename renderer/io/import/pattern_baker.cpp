#include "glimmer/io/import/pattern_baker.h"

#include <numeric>
#include <stdexcept>

#include <fmt/format.h>

#include "glimmer/io/image/texels.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/math/hash.h"

namespace glimmer {
namespace {

/// Texels times their cost, for one file. Any formula costs at least 2, so this also bounds the memory.
constexpr uint64_t kMaxWork = uint64_t{1} << 32;

template <class Pixel, class Function>
Image<Pixel> make_image(ImageSize size, Function pixel_at) {
  Image<Pixel> image(size);
  run_jobs(size.height, [&](size_t y) {
    for (uint32_t x = 0; x < size.width; ++x) image.at(x, y) = pixel_at(x, static_cast<uint32_t>(y));
  });
  return image;
}

/// Uses a table that is indexed by the square root of the value, in which the sRGB curve is nearly linear.
uint8_t to_srgb_byte(float linear) {
  constexpr size_t kSteps = 4096;
  static const std::array<uint8_t, kSteps + 1> bytes = [] {
    std::array<uint8_t, kSteps + 1> table{};
    for (size_t step = 0; step <= kSteps; ++step) {
      table[step] = to_byte(linear_to_srgb(square(static_cast<float>(step) / kSteps)));
    }
    return table;
  }();
  return bytes[static_cast<size_t>(std::rint(std::sqrt(saturate(linear)) * kSteps))];
}

ByteImage bake_colors(const Layer& layer) {
  return make_image<Rgba8>(layer.size, [&](uint32_t x, uint32_t y) {
    const Vec3 color = layer.at(texel_center(x, y, layer.size));
    return Rgba8{to_srgb_byte(color.x), to_srgb_byte(color.y), to_srgb_byte(color.z)};
  });
}

/// How fast the layer's value grows with the mesh's u and v, at each texel.
Image<Vec2> find_gradients(const Layer& layer) {
  const ImageSize size = layer.size;
  const Image<float> heights =
      make_image<float>(size, [&](uint32_t x, uint32_t y) { return layer.at(texel_center(x, y, size)).x; });
  const bool repeats = layer.sampling.wrap_u == Wrap::Repeat;
  const auto before = [&](uint32_t at, uint32_t count) {
    return at > 0 || repeats ? (at + count - 1) % count : at;
  };
  const auto after = [&](uint32_t at, uint32_t count) {
    return at + 1 < count || repeats ? (at + 1) % count : at;
  };
  const Vec2 per_uv = 0.5f * Vec2(size.width, size.height) * layer.mapping.scale;
  return make_image<Vec2>(size, [&](uint32_t x, uint32_t y) {
    return per_uv * Vec2(heights.at(after(x, size.width), y) - heights.at(before(x, size.width), y),
                         heights.at(x, before(y, size.height)) - heights.at(x, after(y, size.height)));
  });
}

float root_mean_square(const Image<Vec2>& image) {
  const auto add = [](double total, Vec2 value) { return total + dot(value, value); };
  const double total = std::accumulate(image.pixels.begin(), image.pixels.end(), 0.0, add);
  return static_cast<float>(std::sqrt(total / static_cast<double>(image.pixels.size())));
}

ByteImage bake_normals(const Layer& layer, float slope_per_gradient, Import& import) {
  constexpr float kSteepest = 0.5f;
  const Image<Vec2> gradients = find_gradients(layer);
  const float typical_slope = std::abs(slope_per_gradient) * root_mean_square(gradients);
  if (typical_slope > kSteepest) {
    import.warn("bump maps that are steep nearly everywhere are lowered");
    slope_per_gradient *= kSteepest / typical_slope;
  }
  return make_image<Rgba8>(layer.size, [&](uint32_t x, uint32_t y) {
    const Vec3 normal = normalize_or({-slope_per_gradient * gradients.at(x, y), 1.0f}, {0, 0, 1});
    return encode_texel({0.5f + 0.5f * normal, 1.0f}, false);
  });
}

Texture to_texture(std::string name, ByteImage image, Sampling sampling, bool srgb) {
  sampling.srgb = srgb;
  return {std::move(name), std::make_shared<const AnyImage>(std::move(image)), sampling};
}

}  // namespace

BoundPattern PatternBaker::bind(const Pattern& pattern) {
  if (!pattern.layer) return {pattern.factor};
  const Layer& layer = *pattern.layer;
  if (layer.file.empty()) {
    const auto bake = [&] { return to_texture(layer.name, bake_colors(layer), layer.sampling, true); };
    return {pattern.factor, binding(layer, layer.key, bake)};
  }
  return {pattern.factor,
          {.texture = images_.texture(layer.file, layer.sampling),
           .channel = layer.channel,
           .uv_transform = flipped_uv_transform(layer.mapping.scale, layer.mapping.offset)}};
}

TextureBinding PatternBaker::bind_bumps(const Pattern& heights, float uv_length) {
  const float slope = heights.factor.x / uv_length;
  if (!heights.layer || slope == 0.0f || !is_finite(slope)) return {};
  const Layer& layer = *heights.layer;
  return binding(layer, fmt::format("bumps {} {}", slope, layer.key), [&] {
    return to_texture(layer.name + ", normals", bake_normals(layer, slope, import_), layer.sampling, false);
  });
}

TextureBinding PatternBaker::binding(const Layer& layer, const std::string& key,
                                     const std::function<Texture()>& bake) {
  if (!baked_.contains(key)) {
    work_ += layer.size.pixel_count() * max(layer.cost, 2u);
    if (work_ > kMaxWork) throw std::length_error("too many textures have to be computed from others");
    if (layer.is_resampled) {
      import_.warn(
          "textures that are combined at different scales are resampled, and repeat with each unit of uv");
    }
    baked_[key] = import_.builder().add_texture(bake());
  }
  return {.texture = baked_[key],
          .uv_transform = flipped_uv_transform(layer.mapping.scale, layer.mapping.offset)};
}

bool is_normal_map(const AnyImage& image) {
  constexpr int kProbes = 256;
  Random random(0);
  int votes = 0;
  for (int probe = 0; probe < kProbes; ++probe) {
    const Vec3 color = image_value(image, {.srgb = false, .bilinear = false}, random.uniform2());
    const Vec3 vector = 2.0f * color - 1.0f;
    if (vector.z > max(vector.x, vector.y) + 0.25f && std::abs(length(vector) - 1.0f) < 0.25f) ++votes;
  }
  return votes >
         kProbes / 8;  // The share is low because much of an atlas may be blank. A grey texel never counts.
}

}  // namespace glimmer
