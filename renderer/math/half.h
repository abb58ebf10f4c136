// 16-bit floating-point numbers, for storage.
#pragma once

#include <glm/packing.hpp>

#include "glimmer/math/vector.h"

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif

namespace glimmer {

/// Two of them. The first is in the low bits.
class HalfPair {
 public:
  static constexpr float kLargest = 65504.0f;

  HalfPair() = default;

  /// What is out of range becomes the nearest finite number.
  GLIMMER_HD explicit HalfPair(Vec2 values) {
    const Vec2 held(clamp(values.x, -kLargest, kLargest), clamp(values.y, -kLargest, kLargest));
#ifdef __CUDA_ARCH__
    bits_ = __half_as_ushort(__float2half(held.x)) | uint32_t{__half_as_ushort(__float2half(held.y))} << 16;
#else
    bits_ = glm::packHalf2x16(held);
#endif
  }

  GLIMMER_HD Vec2 unpacked() const { return {widen(bits_ << 16), widen(bits_ & 0xFFFF0000u)}; }
  GLIMMER_HD uint32_t bits() const { return bits_; }

 private:
  /// The product corrects the exponent's bias, for denormal numbers too.
  GLIMMER_HD static float widen(uint32_t high) {
    return float_from_bits((high & 0x80000000u) | (high & 0x7FFFFFFFu) >> 3) * 0x1p112f;
  }

  uint32_t bits_ = 0;
};

}  // namespace glimmer
