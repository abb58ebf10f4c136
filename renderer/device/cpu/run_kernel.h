// A kernel's loop on one CPU thread.
#pragma once

#include <cstdint>

namespace glimmer {

/// A kernel that takes much of a frame's time declares `kIsHot`. Everything that it calls is then inlined, as
/// on a GPU, since vectors that are passed between functions go through memory. That is slow to compile, so
/// others do without.
template <class Kernel>
concept HotKernel = Kernel::kIsHot;

/// A kernel may have a member `prefetch(index, end)`, to ask for the memory that items after `index` will
/// need.
template <class Kernel>
void run_items(const Kernel& kernel, std::uint32_t begin, std::uint32_t end) {
  for (std::uint32_t index = begin; index < end; ++index) {
    if constexpr (requires { kernel.prefetch(index, end); }) kernel.prefetch(index, end);
    kernel(index);
  }
}

#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

/// FMA is left out, so that every CPU rounds alike.
template <class Kernel>
[[gnu::flatten, gnu::target("avx2,bmi,bmi2")]] void run_items_with_avx2(const Kernel& kernel,
                                                                        std::uint32_t begin,
                                                                        std::uint32_t end) {
  run_items(kernel, begin, end);
}

template <HotKernel Kernel>
void run_on_thread(const Kernel& kernel, std::uint32_t begin, std::uint32_t end) {
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
    return run_items_with_avx2(kernel, begin, end);
  run_items(kernel, begin, end);
}

#endif

template <class Kernel>
void run_on_thread(const Kernel& kernel, std::uint32_t begin, std::uint32_t end) {
  run_items(kernel, begin, end);
}

}  // namespace glimmer
