// Material inputs that the scene's textures cannot express as they stand, such as a mix of two images or a
// map of heights. They are kept as formulas, and become images only when a material uses them.
#pragma once

#include <functional>

#include "glimmer/io/import/texture_set.h"

namespace glimmer {

/// Takes a mesh's uv, with v upward, to an image's.
struct UvMapping {
  Vec2 scale{1.0f};
  Vec2 offset{0.0f};

  bool operator==(const UvMapping&) const = default;
};

/// The part of a Pattern that varies over a surface: an image, or a formula of images.
struct Layer {
  std::string name;
  std::string key;  ///< Layers with the same key have the same values.
  ImageSize size;   ///< Enough texels to hold its detail.
  Sampling sampling;
  UvMapping mapping;
  std::function<Vec3(Vec2)> at;  ///< Linear. (0, 0) is the top left.
  std::string file;              ///< Set if it is that image, unchanged.
  uint8_t channel = 0;           ///< Of that image, if the layer is a scalar.
  uint32_t cost = 1;             ///< How many images and formulas one value takes.
  bool is_resampled = false;  ///< It joins layers of different mappings, so it holds for uv in [0, 1] only.
};

/// A constant, times a layer if it has one. A scalar has the same value in each channel.
struct Pattern {
  Vec3 factor{1.0f};
  std::shared_ptr<const Layer> layer;

  Vec3 at(Vec2 point) const { return layer ? factor * layer->at(point) : factor; }
};

/// An image's colour, or one of its channels. `image` must outlive the pattern.
Pattern image_pattern(const AnyImage& image, const std::string& file, const Sampling& sampling,
                      const UvMapping& mapping, std::optional<uint8_t> channel = std::nullopt);

/// 0 in the unit square of uv at the origin, and 1 in those beside it.
Pattern checker_pattern(const UvMapping& mapping);

using Operands = std::array<Vec3, 3>;

/// The pattern whose value is formula(the operands' values). `purpose` names the formula, and no other.
/// Throws std::length_error if formulas are nested beyond reason.
Pattern derive(std::string_view purpose, Vec3 (*formula)(const Operands&),
               const std::array<Pattern, 3>& operands);

Pattern multiply(const Pattern& a, const Pattern& b);
Pattern blend(const Pattern& from, const Pattern& to, const Pattern& amount);

/// An estimate, from a few hundred values.
Vec3 mean_value(const Pattern& pattern);

}  // namespace glimmer
