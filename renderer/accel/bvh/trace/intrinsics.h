// The instructions that traversal leans on, each with a portable equivalent.
#pragma once

#include <cstring>

#include "glimmer/math/vector.h"

namespace glimmer {

/// Reads a record that no kernel is writing. The GPU does so in 16-byte pieces through its read-only cache.
template <class Record>
GLIMMER_HD Record load_constant(const Record* address) {
  static_assert(alignof(Record) >= 16);
#ifdef __CUDA_ARCH__
  constexpr size_t kPieces = sizeof(Record) / sizeof(uint4);
  uint4 pieces[kPieces];
  GLIMMER_UNROLL
  for (size_t i = 0; i < kPieces; ++i) pieces[i] = __ldg(reinterpret_cast<const uint4*>(address) + i);
  Record record;
  memcpy(&record, pieces, sizeof(Record));
  return record;
#else
  return *address;
#endif
}

/// Within one ulp, for a value and a result that are normal numbers.
GLIMMER_HD float reciprocal(float value) {
#ifdef __CUDA_ARCH__
  float result;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(value));
  return result;
#else
  return 1.0f / value;
#endif
}

/// For numbers that are not negative, which order like integers: one instruction on Hopper.
GLIMMER_HD float max3_nonnegative(float a, float b, float c) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  return __int_as_float(__vimax3_s32(__float_as_int(a), __float_as_int(b), __float_as_int(c)));
#else
  return max(max(a, b), c);
#endif
}

GLIMMER_HD float min3_nonnegative(float a, float b, float c) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  return __int_as_float(__vimin3_s32(__float_as_int(a), __float_as_int(b), __float_as_int(c)));
#else
  return min(min(a, b), c);
#endif
}

}  // namespace glimmer
