#include "glimmer/io/import/pattern.h"

#include <stdexcept>

#include <fmt/format.h>

#include "glimmer/io/image/texels.h"
#include "glimmer/math/hash.h"

namespace glimmer {
namespace {

constexpr uint32_t kMaxCost = 64;

std::string key_of(const UvMapping& mapping) {
  return fmt::format("{} {} {} {}", mapping.scale.x, mapping.scale.y, mapping.offset.x, mapping.offset.y);
}

/// The same pattern as a layer over the unit square of the mesh's uv.
Pattern with_mapping_applied(const Pattern& pattern) {
  const auto side = [](float texels) {
    return static_cast<uint32_t>(clamp(std::abs(texels), 512.0f, 2048.0f));
  };
  const Layer& source = *pattern.layer;
  const glm::mat3x2 transform = flipped_uv_transform(source.mapping.scale, source.mapping.offset);
  Layer layer{.name = source.name,
              .key = source.key,
              .size = {side(source.size.width * source.mapping.scale.x),
                       side(source.size.height * source.mapping.scale.y)},
              .at = [inner = pattern.layer,
                     transform](Vec2 point) { return inner->at(transform * Vec3(point, 1.0f)); },
              .cost = source.cost,
              .is_resampled = true};
  return {pattern.factor, std::make_shared<const Layer>(std::move(layer))};
}

std::array<Pattern, 3> with_one_mapping(std::array<Pattern, 3> operands) {
  const auto first =
      std::ranges::find_if(operands, [](const Pattern& each) { return each.layer != nullptr; });
  const auto agrees = [&](const Pattern& each) {
    return !each.layer || each.layer->mapping == first->layer->mapping;
  };
  if (std::ranges::all_of(operands, agrees)) return operands;
  for (Pattern& operand : operands) {
    if (operand.layer) operand = with_mapping_applied(operand);
  }
  return operands;
}

void absorb(const Layer& operand, Layer& layer) {
  if (layer.name.empty()) {
    layer.name = operand.name;
    layer.sampling = operand.sampling;
    layer.mapping = operand.mapping;
  }
  layer.key += operand.key;
  layer.size = {max(layer.size.width, operand.size.width), max(layer.size.height, operand.size.height)};
  layer.sampling.bilinear |= operand.sampling.bilinear;
  layer.cost += operand.cost;
  layer.is_resampled |= operand.is_resampled;
}

}  // namespace

Pattern image_pattern(const AnyImage& image, const std::string& file, const Sampling& sampling,
                      const UvMapping& mapping, std::optional<uint8_t> channel) {
  const auto at = [&image, sampling, channel](Vec2 point) {
    const Vec4 value = image_value(image, sampling, point);
    return channel ? Vec3(value[*channel]) : Vec3(value);
  };
  Layer layer{.name = file.substr(file.find_last_of("/\\") + 1),
              .key = fmt::format("\"{}\" {} {} {} {} {}", file, sampling.srgb, sampling.bilinear,
                                 sampling.wrap_u == Wrap::Repeat, channel ? *channel : -1, key_of(mapping)),
              .size = size_of(image),
              .sampling = sampling,
              .mapping = mapping,
              .at = at,
              .file = file,
              .channel = channel.value_or(0)};
  return {.layer = std::make_shared<const Layer>(std::move(layer))};
}

Pattern checker_pattern(const UvMapping& mapping) {
  const auto at = [](Vec2 point) {
    const Vec2 within = fract(point);
    return Vec3((within.x < 0.5f) == (within.y < 0.5f) ? 1.0f : 0.0f);
  };
  Layer layer{.name = "checkerboard",
              .key = "checkerboard " + key_of(mapping),
              .size = {2, 2},
              .sampling = {.bilinear = false},
              .mapping = {0.5f * mapping.scale, 0.5f * mapping.offset},
              .at = at};
  return {.layer = std::make_shared<const Layer>(std::move(layer))};
}

Pattern derive(std::string_view purpose, Vec3 (*formula)(const Operands&),
               const std::array<Pattern, 3>& operands) {
  const std::array<Pattern, 3> aligned = with_one_mapping(operands);
  Layer layer{.key = std::string(purpose), .at = [formula, aligned](Vec2 point) {
                return formula({aligned[0].at(point), aligned[1].at(point), aligned[2].at(point)});
              }};
  for (const Pattern& operand : aligned) {
    layer.key += fmt::format("({} {} {} ", operand.factor.x, operand.factor.y, operand.factor.z);
    if (operand.layer) absorb(*operand.layer, layer);
    layer.key += ")";
  }
  if (layer.size.pixel_count() == 0) return {layer.at({})};
  if (layer.cost > kMaxCost) {
    throw std::length_error(fmt::format("a texture is made of more than {} others", kMaxCost));
  }
  layer.name += fmt::format(", {}", purpose);
  return {.layer = std::make_shared<const Layer>(std::move(layer))};
}

Pattern multiply(const Pattern& a, const Pattern& b) {
  if (!a.layer || !b.layer) return {a.factor * b.factor, a.layer ? a.layer : b.layer};
  const auto product = [](const Operands& x) { return x[0] * x[1]; };
  return {a.factor * b.factor, derive("scaled", product, {{{.layer = a.layer}, {.layer = b.layer}}}).layer};
}

Pattern blend(const Pattern& from, const Pattern& to, const Pattern& amount) {
  if (from.factor == to.factor && from.layer == to.layer) return from;
  return derive("mixed", [](const Operands& x) { return mix(x[0], x[1], x[2]); }, {from, to, amount});
}

Vec3 mean_value(const Pattern& pattern) {
  constexpr int kProbes = 256;
  if (!pattern.layer) return pattern.factor;
  Random random(0);
  Vec3 total(0.0f);
  for (int probe = 0; probe < kProbes; ++probe) total += pattern.at(random.uniform2());
  return total / float{kProbes};
}

}  // namespace glimmer
