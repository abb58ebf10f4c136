#include "glimmer/io/gltf/draco.h"

#include <draco/compression/decode.h>

#include "glimmer/io/gltf/codes.h"

namespace glimmer::gltf {
namespace {

std::optional<ComponentCode> to_component_code(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8:
      return ComponentCode::Byte;
    case draco::DT_UINT8:
      return ComponentCode::UnsignedByte;
    case draco::DT_INT16:
      return ComponentCode::Short;
    case draco::DT_UINT16:
      return ComponentCode::UnsignedShort;
    case draco::DT_UINT32:
      return ComponentCode::UnsignedInt;
    case draco::DT_FLOAT32:
      return ComponentCode::Float;
    default:
      return std::nullopt;
  }
}

/// Draco lets points share values. This gives each its own, as an accessor has them.
bool unshare_values(draco::PointAttribute& attribute, uint32_t point_count) {
  if (attribute.is_mapping_identity()) return attribute.size() >= point_count;
  if (attribute.indices_map_size() < point_count) return false;
  const auto stride = static_cast<size_t>(attribute.byte_stride());
  std::vector<uint8_t> values(point_count * stride);
  for (uint32_t point = 0; point < point_count; ++point) {
    const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
    if (value.value() >= attribute.size()) return false;
    std::copy_n(attribute.GetAddress(value), stride, &values[point * stride]);
  }
  attribute.SetIdentityMapping();
  return attribute.Reset(point_count) && attribute.buffer()->Update(values.data(), std::ssize(values));
}

}  // namespace

DracoPrimitive::DracoPrimitive(const Document& document, const JsonView& compression)
    : compression_(compression) {
  const std::string_view bytes = document.view_bytes(compression["bufferView"]);
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto result = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
  if (!result.ok()) compression.fail("the compressed data is damaged: " + result.status().error_msg_string());
  decoded_ = std::move(result).value();

  for (int32_t index = 0; index < decoded_->num_attributes(); ++index) {
    draco::PointAttribute& attribute = *decoded_->attribute(index);
    document.claim_memory(decoded_->num_points(), attribute.byte_stride());
    if (!attribute.buffer() || !unshare_values(attribute, decoded_->num_points()))
      compression.fail("the compressed data lacks values for some vertices");
  }
  const auto* mesh = dynamic_cast<const draco::Mesh*>(decoded_.get());
  for (uint32_t face = 0; mesh && face < mesh->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh->face(draco::FaceIndex(face))) {
      if (corner.value() >= mesh->num_points())
        compression.fail("a triangle uses a vertex that does not exist");
      corners_.push_back(corner.value());
    }
  }
}

std::optional<Layout> DracoPrimitive::attribute(std::string_view name) const {
  const JsonView id = compression_["attributes"][name];
  if (!id) return std::nullopt;
  const draco::PointAttribute* found = decoded_->GetAttributeByUniqueId(id.whole());
  if (!found) id.fail("the compressed data has no such attribute");
  const std::optional<ComponentCode> code = to_component_code(found->data_type());
  if (!code) id.fail("its component type is not one of glTF's");
  const draco::DataBuffer& values = *found->buffer();
  return Layout{.bytes = {reinterpret_cast<const char*>(values.data()), values.data_size()},
                .count = decoded_->num_points(),
                .component_code = static_cast<size_t>(*code),
                .width = static_cast<size_t>(found->num_components())};
}

}  // namespace glimmer::gltf
