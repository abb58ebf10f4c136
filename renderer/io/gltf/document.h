#pragma once

#include <atomic>

#include "glimmer/io/import/import.h"
#include "glimmer/io/json/json_view.h"

namespace glimmer::gltf {

/// The parts of a GLB file. Any other file is all JSON.
struct Chunks {
  std::string_view json;
  std::string_view binary;
};

/// A parsed file and the bytes that it refers to. Threads may share it.
class Document {
 public:
  /// `bytes` must outlive it. Throws FileError, as does every check below.
  Document(std::string_view bytes, const Import& import);

  JsonView root() const { return file_.root(); }

  /// The item of a top-level array, such as "accessors", that `index` refers to.
  JsonView at(std::string_view array, const JsonView& index) const { return index.item_of(root()[array]); }

  /// The name of the program that wrote the file, or nothing.
  std::string_view generator() const { return root()["asset"]["generator"].json().text(); }

  /// The content of the buffer view that `index` refers to, decompressed.
  std::string_view view_bytes(const JsonView& index) const {
    return views_[index.index_in(root()["bufferViews"])];
  }

  /// Call it before allocating `count` things of `size` bytes. It throws once the total is out of proportion
  /// to the file, since compression, sharing and instancing let a small file ask for any amount of memory.
  void claim_memory(size_t count, size_t size) const;

 private:
  Document(Chunks chunks, const Import& import);

  void load_buffers(std::string_view binary_chunk, const Import& import);
  void load_views();
  /// The bytes that an object with buffer, byteOffset and byteLength picks out.
  std::string_view range_of(const JsonView& range) const;

  Json json_;
  JsonFile file_;
  std::vector<std::string> loaded_buffers_;
  std::vector<std::string_view> buffers_;
  std::vector<std::string> decompressed_views_;
  std::vector<std::string_view> views_;
  size_t memory_budget_ = 0;
  mutable std::atomic<size_t> claimed_memory_ = 0;
};

/// `extras` are read only from the files of Glimmer and its converters, since others may put anything there.
inline bool is_from_glimmer(const Document& document) { return document.generator() == "Glimmer"; }

/// The object that `json` has for one of glTF's extensions.
inline JsonView extension_of(const JsonView& json, std::string_view name) { return json["extensions"][name]; }

/// A member that is an optional index. Some exporters write -1 instead of leaving it out, so that counts as
/// absent.
JsonView optional_index(const JsonView& object, std::string_view key);

/// Turns a URI into a path for Import::resolve.
std::string file_reference(std::string_view uri, const Import& import);

/// The item's name or, if it has none, its place, such as "meshes[3]".
std::string name_or_place(const JsonView& item, std::string_view array, size_t index);

}  // namespace glimmer::gltf
