// Loads and stores of records that a kernel touches once. A GPU evicts these from its caches first, which
// keeps the scene there.
#pragma once

#include <cstring>

#include "glimmer/math/portable.h"

namespace glimmer {

template <class Record>
GLIMMER_HD Record load_streaming(const Record& stored) {
  static_assert(alignof(Record) >= 16);
#ifdef __CUDA_ARCH__
  constexpr size_t kPieces = sizeof(Record) / sizeof(uint4);
  uint4 pieces[kPieces];
  GLIMMER_UNROLL
  for (size_t i = 0; i < kPieces; ++i) pieces[i] = __ldcs(reinterpret_cast<const uint4*>(&stored) + i);
  Record record;
  memcpy(&record, pieces, sizeof(Record));
  return record;
#else
  return stored;
#endif
}

template <class Record>
GLIMMER_HD void store_streaming(Record& stored, const Record& record) {
  static_assert(alignof(Record) >= 16);
#ifdef __CUDA_ARCH__
  constexpr size_t kPieces = sizeof(Record) / sizeof(uint4);
  uint4 pieces[kPieces];
  memcpy(pieces, &record, sizeof(Record));
  GLIMMER_UNROLL
  for (size_t i = 0; i < kPieces; ++i) __stcs(reinterpret_cast<uint4*>(&stored) + i, pieces[i]);
#else
  stored = record;
#endif
}

}  // namespace glimmer
