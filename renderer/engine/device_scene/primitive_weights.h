#pragma once

#include "glimmer/device/buffer.h"
#include "glimmer/math/distribution.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

/// What decides how an emitter's light is shared among its primitives.
struct EmissionPattern {
  std::shared_ptr<const Geometry> geometry;
  Texture texture;  ///< Without an image, the light is even.
  TextureBinding binding;

  bool operator==(const EmissionPattern&) const = default;
};

EmissionPattern emission_pattern(const Scene& scene, const Node& node);

/// How bright each primitive of an emitter is. It outlasts a change of transform, colour or strength.
class PrimitiveWeights {
 public:
  PrimitiveWeights(const Device& device, EmissionPattern pattern);

  const EmissionPattern& pattern() const { return pattern_; }

  /// The mean of the texture over a primitive. It is never zero, since an estimate can miss a bright speck.
  float brightness(uint32_t primitive) const { return brightness_.empty() ? 1.0f : brightness_[primitive]; }

  /// The sum of brightness times local area.
  double total() const { return total_; }

  /// By their shares of that, on the device.
  Distribution distribution() const { return {cdf_.span()}; }

 private:
  EmissionPattern pattern_;
  std::vector<float> brightness_;
  double total_ = 0.0;
  Buffer<float> cdf_;
};

}  // namespace glimmer
