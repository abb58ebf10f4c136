#pragma once

#include "glimmer/math/sampling.h"
#include "glimmer/shading/bsdf/bsdf_inputs.h"

namespace glimmer {

/// Lambertian reflection and transmission.
class DiffuseLobe {
 public:
  /// `share` is how much of the light reaches it.
  GLIMMER_HD DiffuseLobe(const BsdfInputs& inputs, float share)
      : reflected_(inputs.base_color * (share * (1.0f - inputs.diffuse_transmission))),
        albedo_(average(reflected_)) {
    if (inputs.diffuse_transmission == 0.0f) return;
    passed_ = inputs.diffuse_transmission_color * (share * inputs.diffuse_transmission);
    albedo_ += average(passed_);
    if (albedo_ > 1e-30f) pass_chance_ = average(passed_) / albedo_;
  }

  GLIMMER_HD float albedo() const { return albedo_; }

  GLIMMER_HD BsdfValue evaluate(Vec3 wi) const {
    const float density = std::abs(wi.z) / kPi;
    const float pdf = (wi.z < 0.0f ? pass_chance_ : 1.0f - pass_chance_) * density;
    return {(wi.z < 0.0f ? passed_ : reflected_) * density, pdf, pdf};
  }

  GLIMMER_HD LobeSample sample(float u_side, Vec2 u) const {
    const bool passes = pass_chance_ > 0.0f && u_side < pass_chance_;
    return {.direction = sample_cosine_hemisphere(u) * Vec3(1.0f, 1.0f, passes ? -1.0f : 1.0f),
            .passes = passes,
            .is_diffuse = true};
  }

 private:
  Vec3 reflected_;
  float albedo_;
  Vec3 passed_{0.0f};
  float pass_chance_ = 0.0f;
};

}  // namespace glimmer
