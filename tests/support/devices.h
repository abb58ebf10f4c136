#pragma once

#include <cstdlib>
#include <optional>

#include <gtest/gtest.h>

#include "glimmer/device/device.h"

namespace glimmer::test {

/// The first GPU, if one can be used. With GLIMMER_REQUIRE_CUDA set, not having one is an error.
const std::optional<Device>& gpu();

/// A fixture whose tests run on the CPU and on the GPU. Without a GPU, that half reports itself skipped.
class OnEachDevice : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "cuda" && !gpu()) GTEST_SKIP() << "there is no GPU";
  }

  static Device device() { return GetParam() == "cuda" ? gpu().value() : Device::cpu(); }
};

/// The same, with the CPU's half run once for each of its tracers.
class WithEachTracer : public OnEachDevice {
 protected:
  WithEachTracer() { setenv("GLIMMER_TRACER", GetParam() == "cpu_embree" ? "embree" : "bvh", 1); }
  ~WithEachTracer() override { unsetenv("GLIMMER_TRACER"); }
};

}  // namespace glimmer::test

#define GLIMMER_WITH_EACH_TRACER(Suite)                                               \
  using Suite = glimmer::test::WithEachTracer;                                        \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("cpu_bvh", "cpu_embree", "cuda"), \
                           [](const auto& choice) { return choice.param; })

#define GLIMMER_ON_EACH_DEVICE(Suite)                               \
  using Suite = glimmer::test::OnEachDevice;                        \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values("cpu", "cuda"), \
                           [](const auto& choice) { return choice.param; })
