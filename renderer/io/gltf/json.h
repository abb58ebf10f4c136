#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace glimmer::gltf {

class JsonTree;

/// A value within a JsonTree, or the absence of one. Whatever is asked of it is checked, and a value of the
/// wrong kind throws a FileError that names its place. A function without a fallback needs it to exist.
class Json {
 public:
  explicit operator bool() const { return missing_key_.empty(); }

  /// A member of an object. `key` must outlive the result.
  Json operator[](std::string_view key) const;
  Json extension(std::string_view name) const { return (*this)["extensions"][name]; }
  /// A member that is an optional index. Some exporters write -1 instead of leaving it out.
  Json reference(std::string_view key) const;

  /// An absent array is empty.
  size_t size() const;
  std::vector<Json> items() const;
  /// `index` must be below size().
  Json item(size_t index) const;

  bool boolean(bool fallback) const;
  float number() const;
  float number(float fallback) const { return *this ? number() : fallback; }
  size_t whole() const;
  size_t whole(size_t fallback) const { return *this ? whole() : fallback; }
  std::string_view text() const;
  std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }

  /// Fills `numbers` from an array of just that length, or leaves them if it is absent.
  void read(std::span<float> numbers) const;
  void read(std::span<double> numbers) const;

  template <class Vector>
  Vector vector(Vector fallback) const {
    read(std::span(&fallback[0], Vector::length()));
    return fallback;
  }

  /// This number as an index into `array`, and the item that it picks.
  uint32_t index_in(const Json& array) const;
  Json item_of(const Json& array) const { return array.item(index_in(array)); }

  /// As JSON, with its members in a fixed order. Empty if it is absent.
  std::string dump() const;

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  friend JsonTree;

  Json(const JsonTree& tree, const void* value, std::string_view missing_key = {})
      : tree_(&tree), value_(value), missing_key_(missing_key) {}

  void require(bool is_of_kind, std::string_view kind) const;
  /// Such as "meshes[3].name". It takes a search of the whole tree, so it is only for errors.
  std::string place() const;

  const JsonTree* tree_;
  const void* value_;  ///< If it is absent, the object that lacks it.
  std::string_view missing_key_;
};

/// Keeps the JSON library, which is slow to compile, to one source file.
class JsonTree {
 public:
  /// Throws FileError.
  JsonTree(std::string_view text, std::filesystem::path file);
  JsonTree(const JsonTree&) = delete;
  JsonTree& operator=(const JsonTree&) = delete;

  Json root() const { return {*this, root_.get()}; }
  const std::filesystem::path& file() const { return file_; }

 private:
  std::filesystem::path file_;
  std::shared_ptr<const void> root_;
};

}  // namespace glimmer::gltf
