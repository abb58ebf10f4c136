// stb writes no text of its own, so notes are spliced into what it has encoded.
#include <zlib.h>

#include "glimmer/io/image/codecs.h"

namespace glimmer {
namespace {

std::string big_endian(size_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

}  // namespace

std::string with_png_notes(std::string png, const ImageNotes& notes) {
  constexpr size_t kEndOfHeader = 33;  // The signature and the IHDR chunk.
  for (const auto& [key, text] : notes) {
    const std::string chunk = std::string("tEXt").append(key).append(1, '\0').append(text);
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
    png.insert(kEndOfHeader, big_endian(chunk.size() - 4, 4).append(chunk).append(big_endian(checksum, 4)));
  }
  return png;
}

std::string with_jpeg_notes(std::string jpeg, const ImageNotes& notes) {
  constexpr size_t kEndOfHeader = 20;  // The start marker and the JFIF segment.
  for (const auto& [key, text] : notes) {
    const std::string comment = std::string(key).append("=").append(text);
    jpeg.insert(kEndOfHeader,
                std::string("\xFF\xFE").append(big_endian(comment.size() + 2, 2)).append(comment));
  }
  return jpeg;
}

}  // namespace glimmer
