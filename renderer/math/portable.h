// What lets one function compile for both the CPU and the GPU: its annotation, and scalar operations that
// each processor has its own instruction for.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#ifdef __CUDACC__
#define GLIMMER_HD __host__ __device__ __forceinline__
#define GLIMMER_HD_OUTLINED __host__ __device__ __noinline__ inline
#else
#define GLIMMER_HD inline
/// For a long function that few scenes need, and that would otherwise be copied into every caller. What it
/// calls is inlined by force, since GCC has spent its allowance for that on the kernels.
#define GLIMMER_HD_OUTLINED [[gnu::noinline, gnu::flatten]] inline
#endif

#ifdef __CUDA_ARCH__
#define GLIMMER_UNROLL _Pragma("unroll")
#define GLIMMER_DONT_UNROLL _Pragma("unroll 1")
#else
#define GLIMMER_DONT_UNROLL
#define GLIMMER_UNROLL
#endif

namespace glimmer {

using std::int32_t;
using std::size_t;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

/// The index that refers to nothing. Read as a signed number it is -1.
inline constexpr uint32_t kNone = 0xFFFFFFFFu;

#ifdef __CUDA_ARCH__

GLIMMER_HD uint32_t float_bits(float value) { return __float_as_uint(value); }
GLIMMER_HD float float_from_bits(uint32_t bits) { return __uint_as_float(bits); }
GLIMMER_HD uint32_t count_bits(uint32_t bits) { return __popc(bits); }
GLIMMER_HD uint32_t highest_bit(uint32_t bits) { return 31 - __clz(static_cast<int>(bits)); }
GLIMMER_HD uint32_t reverse_bits(uint32_t bits) { return __brev(bits); }
GLIMMER_HD float min(float a, float b) { return fminf(a, b); }
GLIMMER_HD float max(float a, float b) { return fmaxf(a, b); }
GLIMMER_HD float saturate(float value) { return __saturatef(value); }
GLIMMER_HD float multiply_add(float a, float b, float c) { return __fmaf_rn(a, b, c); }

GLIMMER_HD float difference_of_products(float a, float b, float c, float d) {
  const float rounded = __fmul_rn(c, d);
  return __fadd_rn(__fmaf_rn(a, b, -rounded), __fmaf_rn(-c, d, rounded));  // Kahan's method.
}

#else

GLIMMER_HD uint32_t float_bits(float value) { return std::bit_cast<uint32_t>(value); }
GLIMMER_HD float float_from_bits(uint32_t bits) { return std::bit_cast<float>(bits); }
GLIMMER_HD uint32_t count_bits(uint32_t bits) { return std::popcount(bits); }

/// The position of the highest set bit; `bits` must not be zero.
GLIMMER_HD uint32_t highest_bit(uint32_t bits) { return 31 - std::countl_zero(bits); }

GLIMMER_HD uint32_t reverse_bits(uint32_t bits) {
  bits = ((bits & 0x55555555u) << 1) | ((bits >> 1) & 0x55555555u);
  bits = ((bits & 0x33333333u) << 2) | ((bits >> 2) & 0x33333333u);
  bits = ((bits & 0x0F0F0F0Fu) << 4) | ((bits >> 4) & 0x0F0F0F0Fu);
  return __builtin_bswap32(bits);
}

/// If `a` is NaN, these give `b` on both processors.
GLIMMER_HD float min(float a, float b) { return a < b ? a : b; }
GLIMMER_HD float max(float a, float b) { return a > b ? a : b; }

/// Clamps to [0, 1]; NaN becomes 0.
GLIMMER_HD float saturate(float value) { return min(max(value, 0.0f), 1.0f); }

/// a * b + c, rounded the same way wherever it is called: fused on the GPU, never on the CPU.
GLIMMER_HD float multiply_add(float a, float b, float c) { return a * b + c; }

/// a * b - c * d without cancellation: the sign is exact and the value is within two ulps.
GLIMMER_HD float difference_of_products(float a, float b, float c, float d) {
  return static_cast<float>(static_cast<double>(a) * b - static_cast<double>(c) * d);
}

#endif

GLIMMER_HD uint32_t min(uint32_t a, uint32_t b) { return a < b ? a : b; }
GLIMMER_HD uint32_t max(uint32_t a, uint32_t b) { return a > b ? a : b; }

}  // namespace glimmer
