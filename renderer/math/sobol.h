// Owen-scrambled Sobol points, after Burley, "Practical Hash-based Owen Scrambling" (2020). Every draw uses
// the first two Sobol dimensions in an order of its own, so there is no table and no limit on dimensions.
#pragma once

#include "glimmer/math/hash.h"

namespace glimmer {

class SobolSampler {
 public:
  GLIMMER_HD SobolSampler(uint32_t seed, uint32_t pixel, uint32_t sample)
      : pixel_hash_(hash(hash(seed, 0u), pixel)), reversed_sample_(reverse_bits(sample)) {}

  GLIMMER_HD float get1(uint32_t dimension) const {
    const uint32_t key = hash(pixel_hash_, dimension);
    return to_coordinate(shuffled_index(key), hash(key, 0u));
  }

  GLIMMER_HD Vec2 get2(uint32_t dimension) const {
    const uint32_t key = hash(pixel_hash_, dimension);
    const uint32_t index = shuffled_index(key);
    return {to_coordinate(index, hash(key, 0u)), to_coordinate(pascal_transform(index), hash(key, 1u))};
  }

 private:
  /// Flips each bit according to those below it: on a bit-reversed number, an Owen scramble.
  GLIMMER_HD static uint32_t scramble(uint32_t x, uint32_t key) {
    x ^= x * 0x3D20ADEAu;
    x += key;
    x *= (key >> 16) | 1u;
    x ^= x * 0x05526C56u;
    return x ^ (x * 0x53A22864u);
  }

  /// The generator matrix of Sobol's second dimension is Pascal's triangle modulo two.
  GLIMMER_HD static uint32_t pascal_transform(uint32_t x) {
    x ^= (x >> 1) & 0x55555555u;
    x ^= (x >> 2) & 0x33333333u;
    x ^= (x >> 4) & 0x0F0F0F0Fu;
    x ^= (x >> 8) & 0x00FF00FFu;
    return x ^ (x >> 16);
  }

  GLIMMER_HD static float to_coordinate(uint32_t reversed_digits, uint32_t key) {
    return to_unit_float(reverse_bits(scramble(reversed_digits, key)));
  }

  GLIMMER_HD uint32_t shuffled_index(uint32_t key) const {
    return reverse_bits(scramble(reversed_sample_, key));
  }

  uint32_t pixel_hash_;
  uint32_t reversed_sample_;
};

}  // namespace glimmer
