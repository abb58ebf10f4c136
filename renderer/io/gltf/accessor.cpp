#include "glimmer/io/gltf/accessor.h"

#include <cstring>

#include "glimmer/io/gltf/codes.h"

namespace glimmer::gltf {
namespace {

template <class Number>
double read_component(const char* bytes, bool normalized) {
  Number number{};
  std::memcpy(&number, bytes, sizeof(number));
  if (!normalized || std::is_floating_point_v<Number>) return number;
  return std::max(static_cast<double>(number) / std::numeric_limits<Number>::max(), -1.0);
}

struct ComponentType {
  size_t code;
  size_t size;
  bool can_index;
  double (*read)(const char* bytes, bool normalized);
};

template <class Number>
constexpr ComponentType component_type(ComponentCode code) {
  return {static_cast<size_t>(code), sizeof(Number), std::is_unsigned_v<Number>, read_component<Number>};
}

constexpr std::array kComponentTypes{component_type<int8_t>(ComponentCode::Byte),
                                     component_type<uint8_t>(ComponentCode::UnsignedByte),
                                     component_type<int16_t>(ComponentCode::Short),
                                     component_type<uint16_t>(ComponentCode::UnsignedShort),
                                     component_type<uint32_t>(ComponentCode::UnsignedInt),
                                     component_type<float>(ComponentCode::Float)};

/// Returns zero for a type that the reader has no use for.
size_t width_of(std::string_view type) {
  if (type == "MAT4") return 16;
  const auto found = std::ranges::find(kVectorTypes, type);
  return found == kVectorTypes.end() ? 0 : found - kVectorTypes.begin() + 1;
}

/// Completes `layout` from an object that has a bufferView and a byteOffset.
Elements elements_of(const Document& document, const JsonView& source, Layout layout) {
  const std::string_view view = document.view_bytes(source["bufferView"]);
  layout.bytes = view.substr(std::min(source["byteOffset"].whole(0), view.size()));
  layout.stride = document.at("bufferViews", source["bufferView"])["byteStride"].whole(0);
  return {layout, source};
}

}  // namespace

Elements::Elements(const Layout& layout, const JsonView& place) : layout_(layout) {
  const auto type = std::ranges::find(kComponentTypes, layout.component_code, &ComponentType::code);
  if (type == kComponentTypes.end()) place.fail("its component type is unknown");
  component_size_ = type->size;
  can_index_ = type->can_index && !layout.normalized;
  read_ = type->read;
  const size_t size = type->size * layout.width;
  if (layout_.stride == 0) layout_.stride = size;
  if (layout_.stride < size) place.fail("its elements are larger than their stride");
  // This divides, because a false count could make a product overflow.
  const size_t room = layout.bytes.size();
  const size_t capacity = room < size ? 0 : (room - size) / layout_.stride + 1;
  if (layout.count > capacity) place.fail("it reaches past the end of its buffer view");
}

Accessor::Accessor(const Document& document, const JsonView& index, size_t fewest, size_t most,
                   const Layout* decompressed)
    : json_(document.at("accessors", index)) {
  constexpr size_t kMaxWithoutData = 1 << 22;
  Layout layout = decompressed ? *decompressed
                               : Layout{.count = json_["count"].whole(),
                                        .component_code = json_["componentType"].whole(),
                                        .width = width_of(json_["type"].text())};
  layout.normalized = json_["normalized"].boolean(false);
  count_ = layout.count;
  width_ = layout.width;
  if (width_ < fewest || width_ > most) json_.fail("its type does not suit its use");

  if (decompressed) {
    dense_.emplace(layout, json_);
  } else if (optional_index(json_, "bufferView")) {
    dense_ = elements_of(document, json_, layout);
  } else if (count_ > kMaxWithoutData) {
    json_.fail("it claims a vast number of elements, and has no data");
  }
  if (count_ > UINT32_MAX) json_.fail("it has more elements than can be indexed");
  if (json_["sparse"]) read_sparse(document, layout);
}

void Accessor::read_sparse(const Document& document, Layout layout) {
  const JsonView sparse = json_["sparse"];
  layout.count = sparse["count"].whole();
  replacements_ = elements_of(document, sparse["values"], layout);
  const Elements targets =
      elements_of(document, sparse["indices"],
                  {.count = layout.count, .component_code = sparse["indices"]["componentType"].whole()});
  if (!targets.can_index()) sparse.fail("its indices must be unsigned integers");
  document.claim_memory(layout.count, sizeof(replaced_[0]));
  for (size_t index = 0; index < layout.count; ++index) {
    replaced_.emplace_back(static_cast<size_t>(targets.at(index, 0)), index);
    if (replaced_.back().first >= count_) sparse.fail("an index is past the accessor's last element");
  }
  std::ranges::sort(replaced_);
}

void Accessor::require_size(size_t count, std::string_view things) const {
  if (count_ == count) return;
  json_.fail("it has " + std::to_string(count_) + " values for " + std::to_string(count) + " " +
             std::string(things));
}

std::pair<const Elements*, size_t> Accessor::locate(size_t element) const {
  const auto found = std::ranges::lower_bound(replaced_, std::pair{element, size_t{0}});
  if (found != replaced_.end() && found->first == element) return {&*replacements_, found->second};
  return {dense_ ? &*dense_ : nullptr, element};
}

Vec4 Accessor::vector(size_t element, size_t first) const {
  const auto [elements, index] = locate(element);
  Vec4 value(0.0f, 0.0f, 0.0f, 1.0f);
  for (int axis = 0; axis < 4 && first + axis < width_; ++axis)
    value[axis] = elements ? static_cast<float>(elements->at(index, first + axis)) : 0.0f;
  return value;
}

std::vector<uint32_t> Accessor::indices(size_t limit) const {
  if ((dense_ && !dense_->can_index()) || (replacements_ && !replacements_->can_index()))
    json_.fail("indices must be unsigned integers");
  std::vector<uint32_t> values(count_);
  for (size_t element = 0; element < count_; ++element) {
    const auto [elements, index] = locate(element);
    values[element] = elements ? static_cast<uint32_t>(elements->at(index, 0)) : 0;
    if (values[element] < limit) continue;
    json_.fail("it uses vertex " + std::to_string(values[element]) + ", and there are " +
               std::to_string(limit));
  }
  return values;
}

}  // namespace glimmer::gltf
