// Infinite lights. All of them are added into the scene's one environment.
#include "glimmer/io/file_error.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/image/texels.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/io/pbrt/convert.h"
#include "glimmer/io/pbrt/spectra.h"

namespace glimmer::pbrt {
namespace {

constexpr uint32_t kFewestRows = 64;
constexpr uint32_t kMaxRows = 4096;
constexpr size_t kMaxImages = 8;

/// Clarberg's equal-area map of the sphere onto an octahedron, unfolded with +z in the middle.
Vec2 equal_area_point(Vec3 direction) {
  const Vec3 size = magnitudes(direction);
  const float radius = safe_sqrt(1.0f - size.z);
  const float v = radius * std::atan2(size.y, size.x) * (2.0f / kPi);
  const Vec2 point = direction.z < 0.0f ? 1.0f - Vec2(v, radius - v) : Vec2(radius - v, v);
  return 0.5f + 0.5f * Vec2(std::copysign(point.x, direction.x), std::copysign(point.y, direction.y));
}

/// As pbrt-v3 has it: +z at the top, and +x at the left edge.
Vec2 latitude_longitude_point(Vec3 direction) {
  return {glm::fract(std::atan2(direction.y, direction.x) / (2.0f * kPi)),
          std::acos(clamp(direction.z, -1.0f, 1.0f)) / kPi};
}

struct ImageLight {
  AnyImage image;
  ImageSize size;
  Mat3 to_light;
  float scale;

  bool is_equal_area() const { return size.width == size.height; }

  /// A latitude-longitude map with this many rows keeps the image's detail.
  uint32_t rows() const {
    return std::clamp(is_equal_area() ? size.height - size.height / 8 : size.height, kFewestRows, kMaxRows);
  }

  Vec3 radiance(Vec3 world_direction) const {
    const Vec3 direction = normalize_or(to_light * world_direction, {0, 0, 1});
    const Vec2 point = is_equal_area() ? equal_area_point(direction) : latitude_longitude_point(direction);
    return scale * Vec3(image_value(image, {.wrap_u = Wrap::Clamp, .wrap_v = Wrap::Clamp}, point));
  }
};

/// What pbrt takes an equal-area image's illuminance toward +z to be. It is half of the true one.
float measured_illuminance(const FloatImage& image) {
  const auto side = static_cast<float>(image.size.width);
  double total = 0.0;
  for (uint32_t y = 0; y < image.size.height; ++y) {
    for (uint32_t x = 0; x < image.size.width; ++x) {
      const Vec2 from_middle = abs(2.0f * (Vec2(x, y) + 0.5f) / side - 1.0f);
      total += luminance(image.at(x, y)) * max(1.0f - square(from_middle.x + from_middle.y), 0.0f);
    }
  }
  return static_cast<float>(total) * 2.0f * kPi / square(side);
}

std::optional<ImageLight> to_image_light(const Placed& light, const std::string& file, Import& import) {
  const Statement& statement = light.statement;
  const Mat3 to_light = precise_inverse(light.attributes.transform.linear);
  if (!is_finite(to_light)) statement.fail("its transform is singular");
  float scale = max(statement.real("scale", 1.0f), 0.0f);
  const float illuminance = statement.real("illuminance", 0.0f);
  try {
    FloatImage image = read_environment_map(import.resolve(file));
    const ImageSize size = image.size;
    if (size.width != size.height) {
      import.warn("an infinite light's image is not square, so it is read as latitude and longitude");
    } else if (illuminance > 0.0f) {
      scale *= illuminance / max(measured_illuminance(image), 1e-20f);
    }
    return ImageLight{std::move(image), size, to_light, scale};
  } catch (const FileError& error) {
    import.warn(std::string("an infinite light is left out: ") + error.what());
    return std::nullopt;
  }
}

Vec3 uniform_radiance(const Statement& light, Import& import) {
  const float illuminance = light.real("illuminance", 0.0f);
  const float scale = light.real("scale", 1.0f) * (illuminance > 0.0f ? illuminance / kPi : 1.0f);
  return max(scale * color_of(light, "L", SpectrumType::Illuminant, Vec3(1.0f), import), Vec3(0.0f));
}

/// In the scene's layout: +y at the top, -z in the middle.
FloatImage resample(std::span<const ImageLight> lights, Vec3 uniform) {
  uint32_t rows = 0;
  for (const ImageLight& light : lights) rows = max(rows, light.rows());
  FloatImage map({2 * rows, rows});
  run_jobs(rows, [&](size_t y) {
    const Vec2 down = unit_circle((static_cast<float>(y) + 0.5f) / map.size.width);
    for (uint32_t x = 0; x < map.size.width; ++x) {
      const Vec2 around = down.y * unit_circle((static_cast<float>(x) + 0.5f) / map.size.width);
      Vec3 radiance = uniform;
      for (const ImageLight& light : lights) radiance += light.radiance({-around.y, down.x, around.x});
      map.at(x, y) = {radiance, 1.0f};
    }
  });
  clamp_to_radiance(map);
  return map;
}

}  // namespace

void add_environment(const Description& description, Import& import) {
  Environment& environment = import.scene().environment;
  Vec3 uniform(0.0f);
  std::vector<ImageLight> images;
  for (const Placed& light : description.lights) {
    const Statement& statement = light.statement;
    if (statement.subject() != "infinite") continue;
    const std::string file = statement.text("string", "filename");
    if (file.empty()) {
      uniform += uniform_radiance(statement, import);
      if (!is_finite(uniform)) statement.fail("its radiance is too great");
      environment.kind = EnvironmentKind::Color;
      environment.color = uniform;
    } else if (images.size() == kMaxImages) {
      statement.fail("at most " + std::to_string(kMaxImages) + " infinite lights may have images");
    } else if (std::optional<ImageLight> image = to_image_light(light, file, import)) {
      images.push_back(std::move(*image));
      environment.image_name = import.resolve(file).filename();
    }
    report_unread(statement, import);
  }
  if (images.empty()) return;
  environment.kind = EnvironmentKind::Image;
  environment.image = std::make_shared<const FloatImage>(resample(images, uniform));
}

}  // namespace glimmer::pbrt
