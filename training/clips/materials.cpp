#include "materials.h"

#include <functional>

namespace glimmer::training {
namespace {

constexpr uint32_t kTextureSide = 256;

/// From 0 to 1 over the unit square, and it tiles.
using Pattern = std::function<float(Vec2)>;

float value_noise(uint32_t seed, Vec2 point, uint32_t cells) {
  const Vec2 position = point * static_cast<float>(cells);
  const glm::uvec2 corner(position);
  const Vec2 weight = glm::smoothstep(0.0f, 1.0f, position - Vec2(corner));
  const auto at = [&](uint32_t x, uint32_t y) {
    return to_unit_float(hash(hash(seed, (corner.x + x) % cells), (corner.y + y) % cells));
  };
  return glm::mix(glm::mix(at(0, 0), at(1, 0), weight.x), glm::mix(at(0, 1), at(1, 1), weight.x), weight.y);
}

Pattern random_pattern(Dice& dice) {
  const auto clouds = [seed = dice.bits(), persistence = dice.uniform(0.5f, 1.0f)](Vec2 point) {
    float sum = 0.0f;
    float weight = 1.0f;
    for (uint32_t cells = 4; cells <= 64; cells *= 2, weight *= persistence)
      sum += weight * (value_noise(seed + cells, point, cells) - 0.5f);
    return saturate(0.5f + 0.6f * sum);
  };
  const Vec2 counts(1 + dice.below(8), 1 + dice.below(8));
  switch (dice.below(4)) {
    case 0:  // Tiles with grout.
      return [=, grout = dice.scale(0.02f, 0.15f), seed = dice.bits()](Vec2 point) {
        const Vec2 inside = glm::fract(point * counts);
        const glm::uvec2 tile(point * counts);
        return min(inside.x, inside.y) < grout
                   ? 0.0f
                   : 0.5f + 0.25f * (to_unit_float(hash(seed + tile.x, tile.y)) + clouds(point));
      };
    case 1:  // Grain.
      return [=](Vec2 point) {
        return 0.5f + 0.5f * unit_circle(3.0f * counts.x * point.x + counts.y * clouds(point)).x;
      };
    case 2:  // Patches with sharp edges.
      return [=](Vec2 point) { return clouds(point) > 0.5f ? 1.0f : 0.0f; };
    default:
      return clouds;
  }
}

TextureBinding add_texture(SceneBuilder& builder, bool is_color, float repeats,
                           const std::function<Vec3(Vec2)>& color_at) {
  ByteImage image({kTextureSide, kTextureSide});
  for (uint32_t index = 0; index < image.pixels.size(); ++index) {
    const Vec3 color =
        color_at(Vec2(glm::uvec2(index % kTextureSide, index / kTextureSide)) / float{kTextureSide});
    image.pixels[index] = {to_byte(color.x), to_byte(color.y), to_byte(color.z), 255};
  }
  return {.texture = builder.add_texture(
              {"", std::make_shared<const AnyImage>(std::move(image)), {.srgb = is_color}}),
          .uv_transform = glm::mat3x2(repeats)};
}

void add_maps(SceneBuilder& builder, Dice& dice, MaterialParameters& material, float repeats) {
  const Pattern pattern = random_pattern(dice);
  if (dice.chance(0.8f)) {
    const Vec3 dark = dice.tint(0.5f) * dice.uniform(0.15f, 0.95f);
    material.texture(TextureSlot::BaseColor) = add_texture(
        builder, true, repeats, [&](Vec2 point) { return mix(dark, Vec3(1.0f), pattern(point)); });
  }
  if (dice.chance(0.2f))
    material.texture(TextureSlot::Roughness) =
        add_texture(builder, false, repeats, [&](Vec2 point) { return Vec3(1.0f - 0.7f * pattern(point)); });
  if (!dice.chance(0.3f)) return;
  const float height = dice.scale(0.2f, 3.0f);
  material.texture(TextureSlot::Normal) = add_texture(builder, false, repeats, [&](Vec2 point) {
    const auto slope = [&](Vec2 step) {
      return height * (pattern(point) - pattern(glm::fract(point + step / float{kTextureSide})));
    };
    return 0.5f + 0.5f * normalize(Vec3(slope({1, 0}), slope({0, 1}), 1.0f));
  });
}

MaterialParameters random_paint(Dice& dice) {
  return {
      .base_color = dice.tint() * (dice.chance(0.6f) ? dice.uniform(0.5f, 0.9f) : dice.scale(0.02f, 0.6f)),
      .roughness = dice.chance(0.5f) ? dice.uniform(0.4f, 1.0f) : dice.scale(0.03f, 0.5f),
      .specular = dice.chance(0.35f) ? 0.0f : 1.0f};
}

}  // namespace

uint32_t add_wall_material(SceneBuilder& builder, Dice& dice) {
  MaterialParameters material = random_paint(dice);
  if (dice.chance(0.5f)) material.base_color = dice.tint(0.3f) * dice.uniform(0.6f, 0.85f);
  if (dice.chance(0.5f)) add_maps(builder, dice, material, dice.scale(1.0f, 12.0f));
  return builder.add_material("", material);
}

uint32_t add_object_material(SceneBuilder& builder, Dice& dice) {
  MaterialParameters material = random_paint(dice);
  const float kind = dice.uniform();
  const float polish = dice.chance(0.35f) ? 0.0f : dice.scale(0.05f, 0.6f);
  if (kind < 0.2f) {
    material = {
        .base_color = dice.tint(0.4f) * dice.uniform(0.4f, 1.0f), .metallic = 1.0f, .roughness = polish};
    if (dice.chance(0.2f)) material.anisotropy = dice.uniform();
  } else if (kind < 0.3f) {
    material = {.base_color = dice.tint(0.3f),
                .roughness = dice.chance(0.5f) ? 0.0f : polish,
                .ior = dice.uniform(1.3f, 1.8f),
                .transmission = 1.0f,
                .thin_walled = dice.chance(0.3f)};
    if (dice.chance(0.15f)) material.medium_density = dice.scale(1.0f, 20.0f);
  } else if (kind < 0.36f) {
    material.clearcoat = 1.0f;
  } else if (kind < 0.4f) {
    material.sheen_color = dice.tint() * dice.uniform();
  } else if (kind < 0.42f) {
    material.emission_color = dice.tint();
    material.emission_strength = dice.scale(0.05f, 3.0f);
  }
  if (dice.chance(0.35f)) add_maps(builder, dice, material, dice.scale(0.3f, 4.0f));
  return builder.add_material("", material);
}

uint32_t add_leaf_material(SceneBuilder& builder, Dice& dice) {
  MaterialParameters material = random_paint(dice);
  material.thin_walled = true;
  material.diffuse_transmission = dice.chance(0.5f) ? 0.3f : 0.0f;
  material.alpha_mode = AlphaMode::Mask;
  material.texture(TextureSlot::Opacity) = add_texture(builder, false, 1.0f, [](Vec2 point) {
    return Vec3(std::abs(point.x - 0.5f) < 1.6f * point.y * (1.0f - point.y) ? 1.0f : 0.0f);
  });
  return builder.add_material("", material);
}

}  // namespace glimmer::training
