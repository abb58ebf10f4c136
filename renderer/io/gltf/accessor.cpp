#include "glimmer/io/gltf/accessor.h"

#include <cstring>

namespace glimmer::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are read as they lie");

template <class Number>
double read_component(const char* bytes, bool normalized) {
  Number number{};
  std::memcpy(&number, bytes, sizeof(number));
  if (!normalized || std::is_floating_point_v<Number>) return number;
  return std::max(static_cast<double>(number) / std::numeric_limits<Number>::max(), -1.0);
}

struct ComponentType {
  int code;
  size_t size;
  bool can_index;
  double (*read)(const char* bytes, bool normalized);
};

template <class Number>
constexpr ComponentType component_type(int code) {
  return {code, sizeof(Number), std::is_unsigned_v<Number>, read_component<Number>};
}

constexpr std::array kComponentTypes{component_type<int8_t>(TINYGLTF_COMPONENT_TYPE_BYTE),
                                     component_type<uint8_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE),
                                     component_type<int16_t>(TINYGLTF_COMPONENT_TYPE_SHORT),
                                     component_type<uint16_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT),
                                     component_type<uint32_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT),
                                     component_type<float>(TINYGLTF_COMPONENT_TYPE_FLOAT)};

/// How elements lie in a buffer view.
struct Layout {
  int buffer_view;
  size_t offset;
  size_t count;
  int component_type;
  size_t width;
  bool normalized;
};

/// Elements whose bytes are known to be within their buffer view.
class Elements {
 public:
  Elements(const Document& document, const Layout& layout, Place place) : layout_(layout) {
    const auto type = std::ranges::find(kComponentTypes, layout.component_type, &ComponentType::code);
    if (type == kComponentTypes.end()) document.fail(place, "its component type is unknown");
    type_ = *type;
    bytes_ = document.view_bytes(layout.buffer_view);
    const size_t size = type_.size * layout.width;
    const size_t declared_stride = document.model().bufferViews[layout.buffer_view].byteStride;
    stride_ = declared_stride == 0 ? size : declared_stride;
    if (stride_ < size) document.fail(place, "its elements are larger than their stride");
    // Written without a product, which a false count could make overflow.
    const size_t room = bytes_.size() - std::min(layout.offset, bytes_.size());
    const size_t capacity = room < size ? 0 : (room - size) / stride_ + 1;
    if (layout.count > capacity) document.fail(place, "it reaches past the end of its buffer view");
  }

  bool can_index() const { return type_.can_index; }

  double at(size_t element, size_t component) const {
    return type_.read(&bytes_[layout_.offset + element * stride_ + component * type_.size],
                      layout_.normalized);
  }

  void copy(size_t element, Vec4& vector) const {
    for (size_t axis = 0; axis < layout_.width; ++axis) vector[axis] = static_cast<float>(at(element, axis));
  }
  void copy(size_t element, uint32_t& index) const { index = static_cast<uint32_t>(at(element, 0)); }

 private:
  Layout layout_;
  ComponentType type_{};
  std::string_view bytes_;
  size_t stride_ = 0;
};

template <class Value>
void apply_sparse(const Document& document, Place place, Layout layout, std::vector<Value>& values) {
  const auto& sparse = document.model().accessors[place.index].sparse;
  layout.buffer_view = sparse.values.bufferView;
  layout.offset = sparse.values.byteOffset;
  layout.count = sparse.count;
  const Elements replacements(document, layout, place);
  const Elements targets(document,
                         {sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset),
                          layout.count, sparse.indices.componentType, 1, false},
                         place);
  if (!targets.can_index()) document.fail(place, "its sparse indices must be unsigned integers");
  for (size_t index = 0; index < layout.count; ++index) {
    const auto target = static_cast<size_t>(targets.at(index, 0));
    if (target >= values.size()) document.fail(place, "a sparse index is past its last element");
    replacements.copy(index, values[target]);
  }
}

template <class Value>
std::vector<Value> read_values(const Document& document, Place place, int fewest, int most, Value fill) {
  constexpr size_t kMostWithoutData = 1 << 22;
  const tinygltf::Accessor& accessor = document.at(document.model().accessors, place);
  const int width = tinygltf::GetNumComponentsInType(accessor.type);
  if (width < fewest || width > most) document.fail(place, "its type does not suit its use");
  const Layout layout{accessor.bufferView,    accessor.byteOffset,        accessor.count,
                      accessor.componentType, static_cast<size_t>(width), accessor.normalized};

  std::vector<Value> values;
  if (accessor.bufferView >= 0) {
    const Elements elements(document, layout, place);
    if (std::is_integral_v<Value> && !elements.can_index())
      document.fail(place, "indices must be unsigned integers");
    values.resize(layout.count, fill);
    for (size_t index = 0; index < layout.count; ++index) elements.copy(index, values[index]);
  } else {
    if (layout.count > kMostWithoutData)
      document.fail(place, "it claims a vast number of elements, and has no data");
    values.resize(layout.count, fill);
  }
  if (accessor.sparse.isSparse) apply_sparse(document, place, layout, values);
  return values;
}

}  // namespace

std::vector<Vec4> read_vectors(const Document& document, int accessor, int fewest, int most) {
  return read_values(document, {"accessors", accessor}, fewest, most, Vec4(0, 0, 0, 1));
}

std::vector<uint32_t> read_indices(const Document& document, int accessor) {
  return read_values(document, {"accessors", accessor}, 1, 1, 0u);
}

}  // namespace glimmer::gltf
