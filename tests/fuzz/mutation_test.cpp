// The fuzzer's property, on a fixed sequence of mutations of its seeds.
#include <algorithm>
#include <array>
#include <filesystem>

#include <gtest/gtest.h>

#include "glimmer/math/hash.h"
#include "harness.h"
#include "support/files.h"

namespace glimmer::test {
namespace {

std::vector<std::string> seed_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(GLIMMER_SEEDS_DIR))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

/// Changes a byte, drops or repeats a stretch, or swaps a number for an extreme one. The first line stays.
std::string mutated(std::string input, Random& random) {
  constexpr std::array kExtremes{"0", "-1", "1e38", "1e-44", "nan", "4294967296", "2147483647"};
  const size_t body = input.find('\n') + 1;
  const size_t at = body + random.bits() % (input.size() - body);
  const size_t length = 1 + random.bits() % 24;
  const uint32_t kind = random.bits() % 6;
  if (kind == 0) return input.replace(at, 1, 1, static_cast<char>(random.bits()));
  if (kind == 1) return input.erase(at, length).append(" ");
  if (kind == 2) return input.insert(at, input.substr(at, length));
  const size_t number = std::min(input.find_first_of("0123456789", at), input.size());
  return input.replace(number, input.find_first_not_of("0123456789.", number) - number,
                       kExtremes[random.bits() % kExtremes.size()]);
}

using Mutations = testing::TestWithParam<std::string>;

TEST_P(Mutations, GiveASceneOrAOneLineError) {
  const std::string seed = read_whole_file(std::filesystem::path(GLIMMER_SEEDS_DIR) / GetParam());
  ASSERT_EQ(feed_parser(seed), Outcome::Read);
  Random random(1);
  int tried = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::string input = mutated(seed, random);
    if (trial % 2 == 1) input = mutated(input, random);
    EXPECT_NO_THROW(tried += feed_parser(input) != Outcome::Skipped) << input;
  }
  EXPECT_GT(tried, 200);
}

INSTANTIATE_TEST_SUITE_P(, Mutations, testing::ValuesIn(seed_names()),
                         [](const auto& seed) { return seed.param; });

}  // namespace
}  // namespace glimmer::test
