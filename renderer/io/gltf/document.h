#pragma once

#include <span>

#include <tiny_gltf.h>

#include "glimmer/io/import/import.h"

namespace glimmer::gltf {

/// Where in the JSON something is, such as meshes[3].
struct Place {
  std::string_view array;
  int index = 0;

  std::string text() const;
};

/// A parsed file. tinygltf checks few indices and no byte ranges, so everything is reached through here.
class Document {
 public:
  /// Throws FileError, as does every check below.
  Document(std::string_view bytes, Import& import);

  const tinygltf::Model& model() const { return model_; }

  [[noreturn]] void fail(Place place, std::string_view cause) const;

  template <class Item>
  const Item& at(const std::vector<Item>& items, Place place) const {
    if (static_cast<size_t>(place.index) >= items.size())
      fail(place, "it is referred to, but does not exist");
    return items[place.index];
  }

  std::string_view view_bytes(int buffer_view) const;

  /// `numbers` as a vector, or `fallback` if there are none.
  template <class Vector>
  Vector to_vector(std::span<const double> numbers, Vector fallback, Place place) const {
    if (numbers.empty()) return fallback;
    if (std::ssize(numbers) != Vector::length()) fail(place, "a vector has the wrong number of components");
    for (int axis = 0; axis < Vector::length(); ++axis) fallback[axis] = static_cast<float>(numbers[axis]);
    return fallback;
  }

 private:
  std::filesystem::path path_;
  tinygltf::Model model_;
};

/// The item's name or, if it has none, its place.
inline std::string name_or_place(const std::string& name, Place place) {
  return name.empty() ? place.text() : name;
}

inline std::string_view as_text(const std::vector<unsigned char>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace glimmer::gltf
