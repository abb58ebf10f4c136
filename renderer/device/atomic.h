// Atomic operations for kernels, on either device.
#pragma once

#include <atomic>

#include "glimmer/math/portable.h"

namespace glimmer {

#ifdef __CUDA_ARCH__

GLIMMER_HD uint32_t atomic_add(uint32_t& counter, uint32_t amount) { return atomicAdd(&counter, amount); }

GLIMMER_HD void atomic_add(uint64_t& counter, uint64_t amount) {
  atomicAdd(reinterpret_cast<unsigned long long*>(&counter), amount);
}

GLIMMER_HD void atomic_add(double& sum, double amount) { atomicAdd(&sum, amount); }

GLIMMER_HD uint64_t atomic_replace(uint64_t& slot, uint64_t expected, uint64_t value) {
  return atomicCAS(reinterpret_cast<unsigned long long*>(&slot), expected, value);
}

GLIMMER_HD void atomic_max(uint64_t& highest, uint64_t value) {
  atomicMax(reinterpret_cast<unsigned long long*>(&highest), value);
}

GLIMMER_HD uint32_t atomic_hand_over(uint32_t& slot, uint32_t value) {
  uint32_t previous;
  asm volatile("atom.acq_rel.gpu.exch.b32 %0, [%1], %2;"
               : "=r"(previous)
               : "l"(&slot), "r"(value)
               : "memory");
  return previous;
}

#else

/// Returns the value before the addition.
GLIMMER_HD uint32_t atomic_add(uint32_t& counter, uint32_t amount) {
  return std::atomic_ref(counter).fetch_add(amount, std::memory_order_relaxed);
}

GLIMMER_HD void atomic_add(uint64_t& counter, uint64_t amount) {
  std::atomic_ref(counter).fetch_add(amount, std::memory_order_relaxed);
}

GLIMMER_HD void atomic_add(double& sum, double amount) {
  std::atomic_ref(sum).fetch_add(amount, std::memory_order_relaxed);
}

/// Stores `value` only if the slot holds `expected`. Returns what it held.
GLIMMER_HD uint64_t atomic_replace(uint64_t& slot, uint64_t expected, uint64_t value) {
  std::atomic_ref(slot).compare_exchange_strong(expected, value, std::memory_order_relaxed);
  return expected;
}

GLIMMER_HD void atomic_max(uint64_t& highest, uint64_t value) {
  const std::atomic_ref shared(highest);
  uint64_t seen = shared.load(std::memory_order_relaxed);
  while (seen < value && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
}

/// An exchange after which the caller sees everything that the slot's previous writer had written.
GLIMMER_HD uint32_t atomic_hand_over(uint32_t& slot, uint32_t value) {
  return std::atomic_ref(slot).exchange(value, std::memory_order_acq_rel);
}

#endif

}  // namespace glimmer
