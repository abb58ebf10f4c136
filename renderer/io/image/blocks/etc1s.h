// ETC1S under BasisLZ, as the KTX 2 specification defines it. Each block names an endpoint and a selector, in
// codebooks that all the images of a file share.
#pragma once

#include "glimmer/io/image/blocks/blocks.h"
#include "glimmer/io/image/blocks/huffman.h"

namespace glimmer {

/// Damaged data throws std::runtime_error.
class Etc1sDecoder {
 public:
  struct Sections {
    uint32_t endpoint_count = 0;
    uint32_t selector_count = 0;
    std::string_view endpoints;
    std::string_view selectors;
    std::string_view tables;
  };

  explicit Etc1sDecoder(const Sections& sections);

  /// The result is opaque, since alpha has a slice of its own.
  ByteImage decode_slice(std::string_view bytes, ImageSize size) const;

 private:
  /// The four colours that a block's texels choose from.
  using Palette = std::array<Rgba8, 4>;

  Etc1sDecoder(const Sections& sections, BitReader tables);

  std::vector<Palette> palettes_;
  std::vector<uint32_t> selectors_;  ///< Two bits for each texel.
  // These are read in the order of their declarations.
  HuffmanCode predictions_;
  HuffmanCode endpoint_steps_;
  HuffmanCode selector_symbols_;
  HuffmanCode selector_runs_;
  uint32_t history_size_;
};

}  // namespace glimmer
