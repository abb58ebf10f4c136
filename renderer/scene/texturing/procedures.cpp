#include "glimmer/scene/texturing/procedures.h"

#include "glimmer/math/sobol.h"

namespace glimmer {

TextureBinding with_mean(TextureBinding binding) {
  constexpr uint32_t kSamples = 1024;
  constexpr float kSide = 96.0f;
  if (binding.procedure == Procedure::None) return binding;
  float total = 0.0f;
  for (uint32_t sample = 0; sample < kSamples; ++sample) {
    const SobolSampler sampler(0, 0, sample);
    // Whole cells and places within them are drawn apart, so that both are stratified.
    const Vec3 cell = floor(kSide * Vec3(sampler.get2(0), sampler.get1(1)));
    const Vec3 point = cell + Vec3(sampler.get2(2), sampler.get1(3));
    total += saturate(pattern_at(binding, point, {0.0f, 0.0f, 1.0f}, 0.0f).level);
  }
  binding.settings.mean = total / kSamples;
  return binding;
}

TextureBinding clamp_binding(TextureBinding binding) {
  const auto within = [](Vec3 value, float lowest, float highest) {
    return min(max(value, Vec3(lowest)), Vec3(highest));
  };
  TexturePlacement& placement = binding.placement;
  placement.size = within(placement.size, TexturePlacement::kLeastSize, 1e9f);
  placement.offset = within(placement.offset, -1e12f, 1e12f);
  placement.rotation = within(placement.rotation, -360.0f, 360.0f);
  ProcedureSettings& settings = binding.settings;
  settings.low = within(settings.low, 0.0f, 1.0f);
  settings.high = within(settings.high, 0.0f, 1.0f);
  settings.amount = saturate(settings.amount);
  return binding;
}

}  // namespace glimmer
