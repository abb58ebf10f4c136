#include "glimmer/io/image/blocks/huffman.h"

namespace glimmer {
namespace {

[[noreturn]] void refuse_code() { throw std::runtime_error("the image is damaged"); }

/// A symbol that stands for several lengths.
struct LengthRun {
  uint32_t bits;
  uint32_t least;
  bool repeats_last;  ///< Otherwise they are zero.
};

constexpr auto kLengthRuns =
    std::to_array<LengthRun>({{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}});

}  // namespace

HuffmanCode::HuffmanCode(std::span<const uint8_t> lengths) {
  for (uint32_t length = 1; length <= kLongest; ++length) {
    for (size_t symbol = 0; symbol < lengths.size(); ++symbol) {
      if (lengths[symbol] != length) continue;
      symbols_.push_back(symbol);
      ++counts_[length];
    }
  }
}

HuffmanCode HuffmanCode::read(BitReader& bits) {
  constexpr auto kOrder =
      std::to_array<uint8_t>({17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16});
  const uint32_t symbol_count = bits.read(14);
  if (symbol_count == 0) return HuffmanCode({});
  const uint32_t stored = bits.read(5);
  if (stored > kOrder.size()) refuse_code();
  std::array<uint8_t, kOrder.size()> lengths_of_lengths{};
  for (uint32_t index = 0; index < stored; ++index) lengths_of_lengths[kOrder[index]] = bits.read(3);

  const HuffmanCode code_of_lengths(lengths_of_lengths);
  std::vector<uint8_t> lengths;
  while (lengths.size() < symbol_count) {
    const uint32_t symbol = code_of_lengths.decode(bits);
    if (symbol <= kLongest) {
      lengths.push_back(symbol);
      continue;
    }
    const LengthRun& run = kLengthRuns[symbol - kLongest - 1];
    if (run.repeats_last && lengths.empty()) refuse_code();
    const uint8_t length = run.repeats_last ? lengths.back() : 0;
    lengths.insert(lengths.end(), run.least + bits.read(run.bits), length);
  }
  if (lengths.size() != symbol_count) refuse_code();
  return HuffmanCode(lengths);
}

uint32_t HuffmanCode::decode(BitReader& bits) const {
  // `rank` is the code so far, counted from the first code of its length.
  uint32_t rank = 0;
  uint32_t shorter = 0;
  for (uint32_t length = 1; length <= kLongest; ++length) {
    rank = 2 * rank + bits.read(1);
    if (rank < counts_[length]) return symbols_[shorter + rank];
    rank -= counts_[length];
    shorter += counts_[length];
  }
  refuse_code();
}

}  // namespace glimmer
