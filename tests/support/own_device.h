// For tests that limit a device's memory or make it fail.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <functional>

#include "support/devices.h"

namespace glimmer::test {

/// Of the same kind, but with a ledger of its own.
inline Device reopened(const Device& device) { return device.is_cuda() ? Device::cuda() : Device::cpu(); }

/// A GPU's failure ends CUDA for the whole process, so the test is started again in another to run `body`.
inline void in_own_process(const std::function<void()>& body) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto run = [&] {
    body();
    const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int index = 0; index < result.total_part_count(); ++index) {
      const testing::TestPartResult& part = result.GetTestPartResult(index);
      std::fprintf(stderr, "line %d: %s\n", part.line_number(), part.message());
    }
    std::_Exit(result.Failed() ? 1 : 0);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

}  // namespace glimmer::test
