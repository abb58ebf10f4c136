#include "glimmer/scene/blur_map.h"

namespace glimmer {
namespace {

/// The weighted mean of read(offset), for offsets of at most `most`.
template <class Read>
Vec4 gaussian_mean(float sigma, int most, const Read& read) {
  const int reach = static_cast<int>(min(std::ceil(3.0f * sigma), static_cast<float>(most)));
  Vec4 total(0.0f);
  for (int offset = -reach; offset <= reach; ++offset)
    total += std::exp(-0.5f * square(offset / sigma)) * Vec4(Vec3(read(offset)), 1.0f);
  return total / total.w;
}

}  // namespace

FloatImage shrink_map(const FloatImage& map, uint32_t rows) {
  const ImageSize from = map.size;
  FloatImage small({min(2 * rows, from.width), min(rows, from.height)}, Vec4(0.0f));
  for (uint32_t y = 0; y < from.height; ++y) {
    for (uint32_t x = 0; x < from.width; ++x) {
      small.at(x * small.size.width / from.width, y * small.size.height / from.height) +=
          Vec4(Vec3(map.at(x, y)), 1.0f);
    }
  }
  for (Vec4& texel : small.pixels) texel /= texel.w;
  return small;
}

FloatImage blur_map(const FloatImage& map, float sigma) {
  // With fewer texels to a sigma, their grid would show when the map is magnified.
  constexpr float kTexelsInSigma = 6.0f;
  FloatImage image =
      shrink_map(map, static_cast<uint32_t>(min(std::ceil(kTexelsInSigma * kPi / sigma), 1e4f)));
  const auto width = static_cast<int>(image.size.width);
  const auto height = static_cast<int>(image.size.height);
  FloatImage along_rows(image.size);
  for (int y = 0; y < height; ++y) {
    const float texels = sigma * width / (2.0f * kPi * std::sin(kPi * (y + 0.5f) / height));
    for (int x = 0; x < width; ++x) {
      along_rows.at(x, y) =
          gaussian_mean(texels, width / 2, [&](int step) { return image.at((x + step + width) % width, y); });
    }
  }
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      image.at(x, y) = gaussian_mean(sigma * height / kPi, height, [&](int step) {
        return along_rows.at(x, std::clamp(y + step, 0, height - 1));
      });
    }
  }
  return image;
}

}  // namespace glimmer
