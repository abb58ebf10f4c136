#include "glimmer/io/gltf/document.h"

#include <cstring>

#include <fmt/core.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/read_file.h"
#include "glimmer/io/text.h"

namespace glimmer::gltf {
namespace {

namespace fs = std::filesystem;

constexpr auto kSupportedExtensions = std::to_array<std::string_view>(
    {"KHR_lights_punctual", "KHR_materials_anisotropy", "KHR_materials_clearcoat",
     "KHR_materials_diffuse_transmission", "KHR_materials_dispersion", "KHR_materials_emissive_strength",
     "KHR_materials_ior", "KHR_materials_iridescence", "KHR_materials_sheen", "KHR_materials_specular",
     "KHR_materials_transmission", "KHR_materials_unlit", "KHR_materials_volume", "KHR_mesh_quantization",
     "KHR_texture_transform"});

constexpr auto kGeometryCompressions = std::to_array<std::string_view>(
    {"EXT_meshopt_compression", "KHR_draco_mesh_compression", "KHR_meshopt_compression"});

/// Checks a GLB file's lengths, which tinygltf does only in part, and returns its JSON.
std::string_view json_of_glb(std::string_view bytes, const fs::path& path) {
  constexpr size_t kHeaderSize = 12;
  constexpr size_t kChunkHeaderSize = 8;
  const auto require = [&](size_t size) {
    if (size > bytes.size())
      throw FileError(path, fmt::format("byte {}", bytes.size()), "the file is truncated");
  };
  const auto word_at = [&](size_t offset) {
    uint32_t word = 0;
    require(offset + sizeof(word));
    std::memcpy(&word, bytes.data() + offset, sizeof(word));
    return word;
  };
  if (word_at(4) != 2) throw FileError(path, "byte 4", "only version 2 of glTF can be read");
  const size_t length = word_at(8);
  require(length);
  size_t chunk = kHeaderSize;
  do {
    chunk += kChunkHeaderSize + word_at(chunk);
    require(chunk);
  } while (chunk < length);
  return bytes.substr(kHeaderSize + kChunkHeaderSize, word_at(kHeaderSize));
}

/// tinygltf recurses into extras and extensions, so deep nesting would overflow the stack.
void check_nesting(std::string_view json, const fs::path& path) {
  constexpr int kMaxNesting = 128;
  int depth = 0;
  bool in_string = false;
  for (size_t offset = 0; offset < json.size(); ++offset) {
    const char letter = json[offset];
    if (letter == '\\') ++offset;
    if (letter == '"') in_string = !in_string;
    if (in_string) continue;
    if (letter == ']' || letter == '}') --depth;
    if ((letter == '[' || letter == '{') && ++depth > kMaxNesting) {
      throw FileError(path, line_of(json.substr(offset), json),
                      fmt::format("the JSON nests more than {} deep", kMaxNesting));
    }
  }
}

std::string resolve_buffer(const std::string& reference, void* user) {
  const Import& import = *static_cast<const Import*>(user);
  // tinygltf decodes a URI as if it came from a web form, where a plus stands for a space.
  std::string with_pluses = reference;
  std::ranges::replace(with_pluses, ' ', '+');
  std::error_code ignored;
  const bool had_pluses =
      !fs::exists(import.resolve(reference), ignored) && fs::exists(import.resolve(with_pluses), ignored);
  return import.resolve(had_pluses ? with_pluses : reference);
}

bool read_buffer(std::vector<unsigned char>* bytes, std::string* /*error*/, const std::string& path,
                 void* /*user*/) {
  const std::string content = read_file(path);
  bytes->assign(content.begin(), content.end());
  return true;
}

/// Keeps the bytes of a data URI, to be decoded later. Those of a buffer view have not been checked yet.
bool keep_image(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

/// The parser's messages have several lines, and may quote a whole data URI.
std::string first_message(std::string_view messages) {
  return std::string(take_line(messages).substr(0, 240));
}

void refuse_compression(const tinygltf::Model& model, const fs::path& path) {
  for (const std::string& extension : model.extensionsRequired) {
    if (std::ranges::count(kGeometryCompressions, extension) == 0) continue;
    throw FileError(path, "extensionsRequired",
                    extension + " cannot be decoded; export the model without compression");
  }
}

void report_unsupported(const tinygltf::Model& model, Import& import) {
  for (const auto* extensions : {&model.extensionsUsed, &model.extensionsRequired}) {
    for (const std::string& extension : *extensions) {
      if (std::ranges::count(kSupportedExtensions, extension) > 0) continue;
      import.warn("extension " + extension + " is ignored");
    }
  }
  if (!model.animations.empty()) import.warn("animations are ignored");
  if (!model.skins.empty()) import.warn("skins are ignored: meshes keep their bind pose");
}

}  // namespace

std::string Place::text() const { return fmt::format("{}[{}]", array, index); }

Document::Document(std::string_view bytes, Import& import) : path_(import.path()) {
  if (bytes.size() > UINT32_MAX) throw FileError(path_, "the file is larger than 4 GiB");
  const bool is_binary = bytes.starts_with("glTF");
  check_nesting(is_binary ? json_of_glb(bytes, path_) : bytes, path_);

  tinygltf::TinyGLTF parser;
  parser.SetImageLoader(keep_image, nullptr);
  tinygltf::FsCallbacks files{};
  files.FileExists = [](const std::string&, void*) { return true; };  // Reading says better what is wrong.
  files.ExpandFilePath = resolve_buffer;
  files.ReadWholeFile = read_buffer;
  files.user_data = &import;
  parser.SetFsCallbacks(files);

  std::string errors;
  std::string warnings;
  const auto* binary = reinterpret_cast<const unsigned char*>(bytes.data());
  const bool parsed =
      is_binary ? parser.LoadBinaryFromMemory(&model_, &errors, &warnings, binary, bytes.size())
                : parser.LoadASCIIFromString(&model_, &errors, &warnings, bytes.data(), bytes.size(), "");
  refuse_compression(model_, path_);  // First, because it is why such a file fails to parse.
  if (!parsed) throw FileError(path_, "not valid glTF: " + first_message(errors));
  if (!model_.asset.version.starts_with("2."))
    throw FileError(path_, "asset.version", "only version 2 of glTF can be read");
  if (!errors.empty()) import.warn("a malformed part is ignored: " + first_message(errors));
  report_unsupported(model_, import);
}

void Document::fail(Place place, std::string_view cause) const {
  throw FileError(path_, place.text(), cause);
}

std::string_view Document::view_bytes(int buffer_view) const {
  const Place place{"bufferViews", buffer_view};
  const tinygltf::BufferView& view = at(model_.bufferViews, place);
  const std::string_view buffer = as_text(at(model_.buffers, {"buffers", view.buffer}).data);
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset) {
    fail(place, "it reaches past the end of its buffer");
  }
  return buffer.substr(view.byteOffset, view.byteLength);
}

}  // namespace glimmer::gltf
