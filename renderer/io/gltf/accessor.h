#pragma once

#include "glimmer/io/gltf/document.h"
#include "glimmer/math/transform.h"

namespace glimmer::gltf {

/// How elements lie in memory.
struct Layout {
  std::string_view bytes;
  size_t count = 0;
  size_t component_code = 0;
  size_t width = 1;   ///< Components in an element.
  size_t stride = 0;  ///< Zero if they are tightly packed.
  bool normalized = false;
};

/// Elements that are known to lie within their bytes.
class Elements {
 public:
  /// Throws an error about `place` if the elements reach past their bytes.
  Elements(const Layout& layout, const JsonView& place);

  bool can_index() const { return can_index_; }
  double at(size_t element, size_t component) const {
    return read_(&layout_.bytes[element * layout_.stride + component * component_size_], layout_.normalized);
  }

 private:
  Layout layout_;
  size_t component_size_ = 0;
  bool can_index_ = false;
  double (*read_)(const char* bytes, bool normalized) = nullptr;
};

/// Reads an accessor, whatever its component type and layout. Making one checks it, and copies no elements.
class Accessor {
 public:
  /// Opens the accessor that `index` refers to. Its elements must have from `fewest` to `most` components. If
  /// `decompressed` is not null, it is read in place of the buffer view.
  Accessor(const Document& document, const JsonView& index, size_t fewest, size_t most,
           const Layout* decompressed = nullptr);

  size_t size() const { return count_; }
  size_t width() const { return width_; }
  void require_size(size_t count, std::string_view things) const;

  /// Up to four components from `first` on. Those that the element lacks are taken from (0, 0, 0, 1).
  Vec4 vector(size_t element, size_t first = 0) const;

  /// Of a matrix of 4 by 4.
  Transform transform(size_t element) const {
    const auto column = [&](size_t first) { return Vec3(vector(element, first)); };
    return {Mat3(column(0), column(4), column(8)), column(12)};
  }

  /// All of its elements, each of which must be below `limit`.
  std::vector<uint32_t> indices(size_t limit) const;

 private:
  void read_sparse(const Document& document, Layout layout);
  /// The array that holds an element, and its index there. The array is null if the element is all zeros.
  std::pair<const Elements*, size_t> locate(size_t element) const;

  JsonView json_;
  size_t count_ = 0;
  size_t width_ = 0;
  std::optional<Elements> dense_;
  std::optional<Elements> replacements_;
  std::vector<std::pair<size_t, size_t>> replaced_;  ///< Elements in order, each with its replacement.
};

}  // namespace glimmer::gltf
