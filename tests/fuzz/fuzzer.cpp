// libFuzzer's entry point. docs/dev/fuzzing.md says how to run it.
#include <cstddef>
#include <cstdint>

#include "harness.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  using glimmer::test::Outcome;
  constexpr int kKeepOutOfCorpus = -1;
  const Outcome outcome = glimmer::test::feed_parser({reinterpret_cast<const char*>(bytes), size});
  return outcome == Outcome::Skipped ? kKeepOutOfCorpus : 0;
}
