#include "glimmer/io/image/blocks/etc1s.h"

#include <algorithm>

namespace glimmer {
namespace {

void require_intact(bool holds) {
  if (!holds) throw std::runtime_error("the image is damaged");
}

/// A number in chunks of `width` bits, each followed by a bit that says whether there is another.
uint32_t read_chunked(BitReader& bits, uint32_t width) {
  uint32_t value = 0;
  for (uint32_t shift = 0;; shift += width) {
    require_intact(shift < 32);
    value |= bits.read(width) << shift;
    if (bits.read(1) == 0) return value;
  }
}

std::array<Rgba8, 4> etc1s_palette(UVec3 color, uint32_t intensity) {
  constexpr std::array kNear{2, 5, 9, 13, 18, 24, 33, 47};
  constexpr std::array kFar{8, 17, 29, 42, 60, 80, 106, 183};
  const auto shifted = [&](int shift) {
    const auto channel = [&](uint32_t value) {
      return static_cast<uint8_t>(std::clamp(static_cast<int>(repeat_bits(value, 5, 8)) + shift, 0, 255));
    };
    return Rgba8{channel(color.r), channel(color.g), channel(color.b)};
  };
  return {shifted(-kFar[intensity]), shifted(-kNear[intensity]), shifted(kNear[intensity]),
          shifted(kFar[intensity])};
}

std::vector<std::array<Rgba8, 4>> read_etc1s_palettes(BitReader bits, uint32_t count) {
  const std::array color_steps{HuffmanCode::read(bits), HuffmanCode::read(bits), HuffmanCode::read(bits)};
  const HuffmanCode intensity_steps = HuffmanCode::read(bits);
  const bool is_grey = bits.read(1) == 1;
  std::vector<std::array<Rgba8, 4>> palettes;
  UVec3 color(16);
  uint32_t intensity = 0;
  while (palettes.size() < count) {
    intensity = (intensity + intensity_steps.decode(bits)) % 8;
    for (int channel = 0; channel < (is_grey ? 1 : 3); ++channel) {
      uint32_t& value = color[channel];
      value = (value + color_steps[value < 10 ? 0 : value < 22 ? 1 : 2].decode(bits)) % 32;
    }
    palettes.push_back(etc1s_palette(is_grey ? UVec3(color.r) : color, intensity));
  }
  return palettes;
}

std::vector<uint32_t> read_etc1s_selectors(BitReader bits, uint32_t count) {
  require_intact(bits.read(2) == 0 && count > 0);
  std::vector<uint32_t> selectors;
  if (const bool is_plain = bits.read(1) == 1; is_plain) {
    while (selectors.size() < count) selectors.push_back(bits.read(32));
    return selectors;
  }
  const HuffmanCode row_changes = HuffmanCode::read(bits);
  selectors.push_back(bits.read(32));
  while (selectors.size() < count) {
    uint32_t selector = selectors.back();
    for (int row = 0; row < 4; ++row) selector ^= (row_changes.decode(bits) & 255) << (8 * row);
    selectors.push_back(selector);
  }
  return selectors;
}

/// Gives the endpoint of each block in turn. It is a neighbour's, or a step from the last.
class EndpointStream {
 public:
  EndpointStream(const HuffmanCode& predictions, const HuffmanCode& steps, uint32_t count, uint32_t columns)
      : predictions_(predictions),
        steps_(steps),
        count_(count),
        groups_((columns + 1) / 2),
        rows_{std::vector<uint32_t>(columns), std::vector<uint32_t>(columns)} {}

  uint32_t next(uint32_t column, uint32_t row, BitReader& bits) {
    enum Prediction : uint8_t { Left, Above, AboveLeft, Step };
    if (column % 2 == 0 && row % 2 == 0) groups_[column / 2] = next_group(bits);
    const uint32_t prediction = (groups_[column / 2] >> (4 * (row % 2) + 2 * (column % 2))) & 3;
    const std::vector<uint32_t>& above = rows_[1 - row % 2];
    require_intact(prediction != AboveLeft || column > 0);
    if (prediction == Above) last_ = above[column];
    if (prediction == AboveLeft) last_ = above[column - 1];
    if (prediction == Step) last_ = (last_ + steps_.decode(bits)) % count_;
    return rows_[row % 2][column] = last_;
  }

 private:
  /// The predictions for two by two blocks.
  uint32_t next_group(BitReader& bits) {
    constexpr uint32_t kRepeat = 256;
    if (repeats_ > 0) {
      --repeats_;
    } else if (const uint32_t symbol = predictions_.decode(bits); symbol == kRepeat) {
      repeats_ = read_chunked(bits, 4) + 2;
    } else {
      last_group_ = symbol;
    }
    return last_group_;
  }

  const HuffmanCode& predictions_;
  const HuffmanCode& steps_;
  uint32_t count_;
  std::vector<uint32_t> groups_;
  std::array<std::vector<uint32_t>, 2> rows_;
  uint32_t last_ = 0;
  uint32_t last_group_ = 0;
  uint32_t repeats_ = 0;
};

/// Gives the selector of each block in turn. It is named outright, or by its place among recent ones.
class SelectorStream {
 public:
  SelectorStream(const HuffmanCode& symbols, const HuffmanCode& runs, uint32_t count, uint32_t history_size)
      : symbols_(symbols), runs_(runs), count_(count), history_(history_size), next_slot_(history_size / 2) {}

  uint32_t next(BitReader& bits) {
    const uint32_t symbol = next_symbol(bits);
    if (symbol < count_) return remember(symbol);
    const uint32_t slot = symbol - count_;
    require_intact(slot < history_.size());
    std::swap(history_[slot], history_[slot / 2]);
    return history_[slot / 2];
  }

 private:
  /// A run repeats the first of the recent selectors.
  uint32_t next_symbol(BitReader& bits) {
    constexpr uint32_t kLongRun = 63;
    if (repeats_ > 0) {
      --repeats_;
      return count_;
    }
    const uint32_t symbol = symbols_.decode(bits);
    if (symbol != count_ + history_.size()) return symbol;
    const uint32_t run = runs_.decode(bits);
    repeats_ = (run == kLongRun ? read_chunked(bits, 7) : run) + 2;
    return count_;
  }

  uint32_t remember(uint32_t selector) {
    if (history_.empty()) return selector;
    history_[next_slot_] = selector;
    if (++next_slot_ == history_.size()) next_slot_ = history_.size() / 2;
    return selector;
  }

  const HuffmanCode& symbols_;
  const HuffmanCode& runs_;
  uint32_t count_;
  std::vector<uint32_t> history_;
  size_t next_slot_;
  uint32_t repeats_ = 0;
};

}  // namespace

Etc1sDecoder::Etc1sDecoder(const Sections& sections) : Etc1sDecoder(sections, BitReader(sections.tables)) {}

Etc1sDecoder::Etc1sDecoder(const Sections& sections, BitReader tables)
    : palettes_(read_etc1s_palettes(BitReader(sections.endpoints), sections.endpoint_count)),
      selectors_(read_etc1s_selectors(BitReader(sections.selectors), sections.selector_count)),
      predictions_(HuffmanCode::read(tables)),
      endpoint_steps_(HuffmanCode::read(tables)),
      selector_symbols_(HuffmanCode::read(tables)),
      selector_runs_(HuffmanCode::read(tables)),
      history_size_(tables.read(13)) {
  require_intact(!palettes_.empty());
}

ByteImage Etc1sDecoder::decode_slice(std::string_view bytes, ImageSize size) const {
  const ImageSize blocks = size_in_blocks(size);
  BitReader bits(bytes);
  EndpointStream endpoints(predictions_, endpoint_steps_, palettes_.size(), blocks.width);
  SelectorStream selectors(selector_symbols_, selector_runs_, selectors_.size(), history_size_);
  // A few bytes can hold a huge blank image, so memory is taken only as rows arrive.
  ByteImage image;
  for (uint32_t row = 0; row < blocks.height; ++row) {
    image.size = {size.width, std::min(4 * row + 4, size.height)};
    image.pixels.resize(image.size.pixel_count());
    for (uint32_t column = 0; column < blocks.width; ++column) {
      const Palette& palette = palettes_[endpoints.next(column, row, bits)];
      const uint32_t selector = selectors_[selectors.next(bits)];
      TexelBlock block;
      for (size_t texel = 0; texel < block.size(); ++texel)
        block[texel] = palette[(selector >> (2 * texel)) & 3];
      put_block(block, column, row, image);
    }
  }
  return image;
}

}  // namespace glimmer
