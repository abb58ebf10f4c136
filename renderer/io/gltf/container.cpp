#include "glimmer/io/gltf/container.h"

#include <cstring>

#include "glimmer/io/file_error.h"
#include "glimmer/io/gltf/codes.h"

namespace glimmer::gltf {

Chunks split_into_chunks(std::string_view bytes, const std::filesystem::path& path) {
  if (bytes.size() > UINT32_MAX) throw FileError(path, "the file is larger than 4 GiB");
  if (!bytes.starts_with("glTF")) return {bytes};

  const auto range = [&](size_t offset, size_t size) {
    if (offset + size > bytes.size())
      throw FileError(path, "byte " + std::to_string(bytes.size()), "the file is truncated");
    return bytes.substr(offset, size);
  };
  const auto word_at = [&](size_t offset) {
    uint32_t word = 0;
    std::memcpy(&word, range(offset, sizeof(word)).data(), sizeof(word));
    return word;
  };
  if (word_at(4) != kGlbVersion) throw FileError(path, "byte 4", "only version 2 of glTF can be read");
  const size_t length = range(0, word_at(8)).size();
  if (word_at(kGlbHeaderSize + 4) != kJsonChunk)
    throw FileError(path, "byte 16", "the first chunk is not JSON");

  Chunks chunks{range(kGlbHeaderSize + kChunkHeaderSize, word_at(kGlbHeaderSize))};
  const size_t second = kGlbHeaderSize + kChunkHeaderSize + chunks.json.size();
  if (second < length && word_at(second + 4) == kBinaryChunk)
    chunks.binary = range(second + kChunkHeaderSize, word_at(second));
  return chunks;
}

}  // namespace glimmer::gltf
