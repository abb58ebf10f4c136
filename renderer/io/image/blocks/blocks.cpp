#include "glimmer/io/image/blocks/blocks.h"

#include <stdexcept>

#include "glimmer/io/import/parallel.h"

namespace glimmer {

void put_block(const TexelBlock& block, uint32_t column, uint32_t row, ByteImage& image) {
  for (uint32_t y = 0; y < std::min(4u, image.size.height - 4 * row); ++y) {
    for (uint32_t x = 0; x < std::min(4u, image.size.width - 4 * column); ++x)
      image.at(4 * column + x, 4 * row + y) = block[4 * y + x];
  }
}

ByteImage decode_texels(std::string_view bytes, ImageSize size, const BlockFormat& format) {
  const ImageSize blocks = size_in_blocks(size);
  if (bytes.size() / format.bytes < blocks.pixel_count()) throw std::runtime_error("the image is truncated");
  ByteImage image(size);
  run_jobs(blocks.height, [&](size_t row) {
    for (uint32_t column = 0; column < blocks.width; ++column) {
      const std::string_view block = bytes.substr((row * blocks.width + column) * format.bytes, format.bytes);
      put_block(format.decode(block), column, row, image);
    }
  });
  return image;
}

}  // namespace glimmer
