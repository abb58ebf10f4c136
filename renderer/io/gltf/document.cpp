#include "glimmer/io/gltf/document.h"

#include <cstring>

#include "glimmer/io/encodings.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/gltf/codes.h"
#include "glimmer/io/gltf/meshopt.h"
#include "glimmer/io/import/parallel.h"

namespace glimmer::gltf {
namespace {

constexpr size_t kMemoryForAnyFile = size_t{1} << 30;
constexpr size_t kMemoryPerByteOfData = 1000;

/// `item` is a buffer or a buffer view.
JsonView meshopt_extension(const JsonView& item) {
  const JsonView ratified = extension_of(item, "KHR_meshopt_compression");
  return ratified ? ratified : extension_of(item, "EXT_meshopt_compression");
}

std::string read_uri(const JsonView& uri, const Import& import) {
  if (!is_data_uri(uri.text())) return import.read_raw_data(file_reference(uri.text(), import));
  std::optional<std::string> bytes = decode_data_uri(uri.text());
  if (!bytes) uri.fail("it is not a valid data URI");
  return std::move(*bytes);
}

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

}  // namespace

Document::Document(std::string_view bytes, const Import& import)
    : Document(split_into_chunks(bytes, import.path()), import) {}

Document::Document(Chunks chunks, const Import& import)
    : json_(parse_json(chunks.json, import.path(), JsonDialect::Gltf)),
      file_(json_, import.path(), JsonDialect::Gltf) {
  if (!json_.is_object()) throw FileError(import.path(), "not valid glTF: it is not a JSON object");
  const JsonView version = root()["asset"]["version"];
  if (!version.text().starts_with("2.")) version.fail("only version 2 of glTF can be read");
  load_buffers(chunks.binary, import);
  memory_budget_ = kMemoryForAnyFile;
  for (const std::string_view buffer : buffers_) memory_budget_ += kMemoryPerByteOfData * buffer.size();
  load_views();
}

void Document::claim_memory(size_t count, size_t size) const {
  const bool fits_alone = count <= memory_budget_ / std::max<size_t>(size, 1);
  if (fits_alone && claimed_memory_.fetch_add(count * size) + count * size <= memory_budget_) return;
  throw FileError(file_.path(), "it would unpack to more than " + std::to_string(memory_budget_ >> 20) +
                                    " MiB, which is the limit for a file of its size");
}

void Document::load_buffers(std::string_view binary_chunk, const Import& import) {
  const std::vector<JsonView> buffers = root()["buffers"].items();
  loaded_buffers_.resize(buffers.size());
  buffers_.resize(buffers.size());
  run_jobs(buffers.size(), [&](size_t index) {
    const JsonView& buffer = buffers[index];
    const bool has_uri = !buffer["uri"].text("").empty();
    // Such a buffer has no data. It only reserves room for what compressed views decode to.
    if (meshopt_extension(buffer)["fallback"].boolean(false) || (!has_uri && index > 0)) return;
    if (has_uri) loaded_buffers_[index] = read_uri(buffer["uri"], import);
    buffers_[index] = has_uri ? loaded_buffers_[index] : binary_chunk;
    if (buffer["byteLength"].whole() > buffers_[index].size())
      buffer.fail("it is truncated: only " + std::to_string(buffers_[index].size()) + " bytes are there");
  });
}

void Document::load_views() {
  const std::vector<JsonView> views = root()["bufferViews"].items();
  decompressed_views_.resize(views.size());
  views_.resize(views.size());
  run_jobs(views.size(), [&](size_t index) {
    const JsonView compression = meshopt_extension(views[index]);
    if (compression) {
      claim_memory(compression["count"].whole(), compression["byteStride"].whole());
      decompressed_views_[index] = decode_meshopt(compression, range_of(compression));
    }
    views_[index] = compression ? decompressed_views_[index] : range_of(views[index]);
  });
}

std::string_view Document::range_of(const JsonView& range) const {
  const std::string_view buffer = buffers_[range["buffer"].index_in(root()["buffers"])];
  const size_t offset = range["byteOffset"].whole(0);
  const size_t length = range["byteLength"].whole();
  if (offset > buffer.size() || length > buffer.size() - offset)
    range.fail("it reaches past the end of its buffer");
  return buffer.substr(offset, length);
}

JsonView optional_index(const JsonView& object, std::string_view key) {
  const JsonView member = object[key];
  return member.json().is_number() && member.number() == -1.0f ? object.absent(key) : member;
}

std::string file_reference(std::string_view uri, const Import& import) {
  const std::string decoded = percent_decoded(uri);
  std::string with_spaces = decoded;
  std::ranges::replace(with_spaces, '+', ' ');
  // Some exporters escape nothing, and some escape as a web form does.
  for (const std::string& spelling : {decoded, std::string(uri), with_spaces}) {
    std::error_code ignored;
    if (std::filesystem::exists(import.locate(spelling), ignored)) return spelling;
  }
  return percent_decoded(uri);
}

std::string name_or_place(const JsonView& item, std::string_view array, size_t index) {
  const std::string_view name = item["name"].text("");
  return name.empty() ? std::string(array) + "[" + std::to_string(index) + "]" : std::string(name);
}

}  // namespace glimmer::gltf
