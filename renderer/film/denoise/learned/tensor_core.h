// A tensor core's product of a 16x16 and a 16x8 matrix. On a CPU, one thread stands in for all the lanes of a
// warp, so that the kernels which use it can be tested there.
#pragma once

#include <optional>

#include "glimmer/film/denoise/learned/tensor.h"

namespace glimmer {

inline constexpr uint32_t kWarpSize = 32;
#ifdef __CUDA_ARCH__
inline constexpr uint32_t kLanesInThread = 1;
#else
inline constexpr uint32_t kLanesInThread = kWarpSize;
#endif

/// A thread's part of a matrix.
template <class Value>
using Fragment = std::array<Value, kLanesInThread>;

/// Four consecutive channels of a chunk. The instruction numbers them in another order, which is of no
/// account, since it is the same for both factors.
struct alignas(8) Quarter {
  HalfPair low;
  HalfPair high;
};

/// Eight rows of 16 numbers. row_at(row) points to each, or gives nothing for zeros. Four lanes share a row.
template <class RowAt>
GLIMMER_HD Fragment<Quarter> load_rows(uint32_t first_lane, RowAt row_at) {
  Fragment<Quarter> fragment{};
  for (uint32_t slot = 0; slot < kLanesInThread; ++slot) {
    const uint32_t lane = first_lane + slot;
    const std::optional<const Chunk*> row = row_at(lane / 4);
    if (!row) continue;
#ifdef __CUDA_ARCH__
    fragment[slot] = reinterpret_cast<const Quarter*>(*row)[lane % 4];
#else
    fragment[slot] = {(*row)->pairs[size_t{2} * (lane % 4)], (*row)->pairs[size_t{2} * (lane % 4) + 1]};
#endif
  }
  return fragment;
}

/// Writes a lane's part of a row.
GLIMMER_HD void store_quarter(Chunk& row, uint32_t lane, Quarter values) {
#ifdef __CUDA_ARCH__
  reinterpret_cast<Quarter*>(&row)[lane % 4] = values;
#else
  row.pairs[size_t{2} * (lane % 4)] = values.low;
  row.pairs[size_t{2} * (lane % 4) + 1] = values.high;
#endif
}

/// Adds the dot products of the rows of `top` and `bottom` with those of `columns`. A lane gets those of its
/// own row of each, with the columns 2 * (lane % 4) and the next.
GLIMMER_HD void multiply_accumulate(Fragment<Vec4>& sums, const Fragment<Quarter>& top,
                                    const Fragment<Quarter>& bottom, const Fragment<Quarter>& columns) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, "
      "{%0,%1,%2,%3};"
      : "+f"(sums[0].x), "+f"(sums[0].y), "+f"(sums[0].z), "+f"(sums[0].w)
      : "r"(top[0].low.bits()), "r"(bottom[0].low.bits()), "r"(top[0].high.bits()),
        "r"(bottom[0].high.bits()), "r"(columns[0].low.bits()), "r"(columns[0].high.bits()));
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 750
  const auto add_half = [&](HalfPair upper, HalfPair lower, HalfPair column) {
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
        : "+f"(sums[0].x), "+f"(sums[0].y), "+f"(sums[0].z), "+f"(sums[0].w)
        : "r"(upper.bits()), "r"(lower.bits()), "r"(column.bits()));
  };
  add_half(top[0].low, bottom[0].low, columns[0].low);
  add_half(top[0].high, bottom[0].high, columns[0].high);
#elif defined(__CUDA_ARCH__)
  __trap();  // An older GPU is never given this work.
#else
  const auto product = [](const Fragment<Quarter>& rows, size_t row, const Fragment<Quarter>& others,
                          size_t other) {
    float sum = 0.0f;
    for (size_t part = 0; part < 4; ++part) {
      const Quarter a = rows[4 * row + part];
      const Quarter b = others[4 * other + part];
      sum += dot(a.low.unpacked(), b.low.unpacked()) + dot(a.high.unpacked(), b.high.unpacked());
    }
    return sum;
  };
  for (size_t lane = 0; lane < kWarpSize; ++lane) {
    const size_t row = lane / 4;
    const size_t column = 2 * (lane % 4);
    sums[lane] += Vec4(product(top, row, columns, column), product(top, row, columns, column + 1),
                       product(bottom, row, columns, column), product(bottom, row, columns, column + 1));
  }
#endif
}

}  // namespace glimmer
