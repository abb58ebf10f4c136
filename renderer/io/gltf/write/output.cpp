#include "glimmer/io/gltf/write/output.h"

#include <stdexcept>

#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/text.h"

namespace glimmer::gltf {
namespace {

void pad_to_words(std::string& bytes, char filler) { bytes.resize((bytes.size() + 3) / 4 * 4, filler); }

void check_size(size_t size) {
  if (size > UINT32_MAX)
    throw std::length_error("the scene is larger than the 4 GiB that a .glb file can hold");
}

void append_word(std::string& bytes, size_t word) {
  const auto spelled = std::bit_cast<std::array<char, 4>>(static_cast<uint32_t>(word));
  bytes.append(spelled.begin(), spelled.end());
}

void append_chunk(std::string& bytes, uint32_t type, const std::string& content) {
  append_word(bytes, content.size());
  append_word(bytes, type);
  bytes += content;
}

}  // namespace

uint32_t Output::add_buffer_view(std::span<const std::byte> bytes, uint32_t target) {
  check_size(binary_.size() + bytes.size());
  Json view = Json::object();
  view.add("buffer", 0u).add("byteOffset", binary_.size()).add("byteLength", bytes.size());
  if (target != 0) view.add("target", target);
  binary_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  pad_to_words(binary_, '\0');
  return add("bufferViews", view);
}

void Output::warn(std::string_view message) {
  const auto [line, is_new] = warned_.insert(single_line(message));
  if (is_new) warnings_.push_back(*line);
}

std::string Output::to_glb(Json root) {
  Json extensions = Json::array();
  for (const std::string& name : extensions_) extensions.push(name);
  root.add_unless_empty("extensionsUsed", extensions);
  for (auto& [name, array] : arrays_) root.add(name, std::move(array));
  if (!binary_.empty()) root.add("buffers", Json::array({Json::object().add("byteLength", binary_.size())}));
  std::string json = print_json(root, JsonStyle::Compact);
  root = {};
  pad_to_words(json, ' ');

  const size_t size = kGlbHeaderSize + kChunkHeaderSize + json.size() +
                      (binary_.empty() ? 0 : kChunkHeaderSize + binary_.size());
  check_size(size);
  std::string bytes = "glTF";
  bytes.reserve(size);
  append_word(bytes, kGlbVersion);
  append_word(bytes, size);
  append_chunk(bytes, kJsonChunk, json);
  if (!binary_.empty()) append_chunk(bytes, kBinaryChunk, binary_);
  return bytes;
}

}  // namespace glimmer::gltf
