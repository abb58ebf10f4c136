#pragma once

#include "glimmer/math/vector.h"

namespace glimmer {

/// A permutation of the 32-bit integers in which every input bit affects every output bit.
GLIMMER_HD uint32_t hash(uint32_t x) {
  x = (x ^ (x >> 16)) * 0x21F0AAADu;
  x = (x ^ (x >> 15)) * 0x735A2D97u;
  return x ^ (x >> 15);
}

/// Mixes `value` into an existing hash.
GLIMMER_HD uint32_t hash(uint32_t state, uint32_t value) { return hash(state + 0x9E3779B9u * (value + 1)); }

GLIMMER_HD uint32_t hash(uint32_t state, Vec3 v) {
  return hash(hash(hash(state, float_bits(v.x)), float_bits(v.y)), float_bits(v.z));
}

/// The high bits as a number in [0, 1). It is never rounded up to 1.
GLIMMER_HD float to_unit_float(uint32_t bits) { return static_cast<float>(bits >> 8) * 0x1p-24f; }

/// A small generator whose sequence is the same everywhere, unlike the standard distributions'.
class Random {
 public:
  GLIMMER_HD explicit Random(uint32_t seed) : state_(hash(seed, 0u)) {}

  GLIMMER_HD uint32_t bits() { return hash(state_, counter_++); }
  GLIMMER_HD float uniform() { return to_unit_float(bits()); }
  GLIMMER_HD float uniform(float low, float high) { return low + (high - low) * uniform(); }
  GLIMMER_HD Vec2 uniform2() { return Vec2{uniform(), uniform()}; }
  GLIMMER_HD Vec3 uniform3(float low, float high) {
    return Vec3{uniform(low, high), uniform(low, high), uniform(low, high)};
  }

 private:
  uint32_t state_;
  uint32_t counter_ = 0;
};

}  // namespace glimmer
