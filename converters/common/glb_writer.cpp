#include "common/glb_writer.h"

#include <glm/gtc/type_ptr.hpp>

#include "common/weld.h"
#include "glimmer/io/encodings.h"

namespace glimmer::converters {

uint32_t GlbWriter::add_node(const std::string& name, uint32_t parent, const glm::dmat4& to_parent) {
  Json& node = nodes_.emplace_back(Json().add("name", name));
  if (to_parent != glm::dmat4(1.0)) {
    const double* const numbers = glm::value_ptr(to_parent);
    node.add("matrix", Json::array(std::vector<Json>(numbers, numbers + 16)));
  }
  children_.emplace_back();
  const auto index = static_cast<uint32_t>(nodes_.size() - 1);
  (parent == kNone ? roots_ : children_[parent]).push(index);
  return index;
}

void GlbWriter::extend_node(uint32_t index, std::string_view extension, Json content) {
  if (!nodes_[index].find("extensions")) nodes_[index].add("extensions", Json::object());
  nodes_[index].find("extensions")->set(extension, std::move(content));
}

Json GlbWriter::write_primitive(Primitive primitive) {
  for (const UVec3 triangle : primitive.mesh.triangles)
    primitive.corners.insert(primitive.corners.end(), {triangle.x, triangle.y, triangle.z});
  weld(primitive);
  const auto put = [&](Json& object, std::string_view name, const auto& values) {
    if (!values.empty()) object.add(name, add_floats(values));
  };
  const Mesh& mesh = primitive.mesh;
  Json attributes;
  put(attributes, "POSITION", mesh.positions);
  put(attributes, "NORMAL", mesh.normals);
  put(attributes, "COLOR_0", mesh.colors);
  put(attributes, "TEXCOORD_0", mesh.uvs[0]);
  put(attributes, "TEXCOORD_1", mesh.uvs[1]);
  add_influences(primitive.influences, mesh.positions.size(), attributes);
  Json targets;
  for (const VertexFrames& displacements : primitive.displacements) {
    Json target = Json::object();
    put(target, "POSITION", displacements.positions);
    put(target, "NORMAL", displacements.normals);
    targets.push(std::move(target));
  }
  const Json indices =
      gltf::describe_values<uint32_t>(primitive.corners, gltf::ComponentCode::UnsignedInt, 1, 0, output_);
  return Json()
      .add("attributes", std::move(attributes))
      .add("indices", add("accessors", indices))
      .add("mode", static_cast<uint32_t>(primitive.mode))
      .add("material", primitive.material)
      .add_unless_empty("targets", std::move(targets));
}

void GlbWriter::add_influences(const std::vector<Influence>& influences, size_t vertex_count,
                               Json& attributes) {
  const size_t stride = influences.size() / vertex_count;
  for (size_t set = 0; set < stride / 4; ++set) {
    std::vector<uint16_t> joints;
    std::vector<float> weights;
    for (size_t vertex = 0; vertex < vertex_count; ++vertex) {
      for (const Influence& influence : std::span(influences).subspan(vertex * stride + 4 * set, 4)) {
        joints.push_back(influence.joint);
        weights.push_back(influence.weight);
      }
    }
    const Json described =
        gltf::describe_values<uint16_t>(joints, gltf::ComponentCode::UnsignedShort, 4, 0, output_);
    attributes.add("JOINTS_" + std::to_string(set), add("accessors", described))
        .add("WEIGHTS_" + std::to_string(set), add_floats(weights, 4));
  }
}

uint32_t GlbWriter::add_mesh(Json primitives, Json weights) {
  return add("meshes",
             Json().add("primitives", std::move(primitives)).add_unless_empty("weights", std::move(weights)));
}

Json GlbWriter::use_image(const MapSource& source) {
  const auto [image, is_new] = images_.try_emplace({source.path, source.bytes.data()});
  if (is_new) {
    image->second =
        add("images",
            source.bytes.empty()
                ? Json().add("uri", percent_encoded(source.path))
                : Json()
                      .add("name", source.path)
                      .add("bufferView", output_.add_buffer_view(std::as_bytes(std::span(source.bytes)), 0)));
  }
  const uint32_t sampler =
      add("samplers", Json()
                          .add("wrapS", gltf::kWrapCodes[static_cast<size_t>(source.wrap_u)])
                          .add("wrapT", gltf::kWrapCodes[static_cast<size_t>(source.wrap_v)]));
  return Json().add("index", add("textures", Json().add("source", image->second).add("sampler", sampler)));
}

uint32_t GlbWriter::add_material(const MaterialDescription& material) {
  Json json;
  json.add("name", material.name)
      .add("doubleSided", true)
      .add("alphaMode", material.is_see_through ? "BLEND" : "OPAQUE")
      .add("extras", Json().add("fields", material.fields).add("maps", material.maps));
  // This is what makes the reader generate tangents.
  if (const Json* normals = material.maps.find("normal_strength")) json.add("normalTexture", *normals);
  return add("materials", json);
}

std::string GlbWriter::finish() && {
  for (size_t index = 0; index < nodes_.size(); ++index)
    add("nodes", std::move(nodes_[index]).add_unless_empty("children", std::move(children_[index])));
  return output_.to_glb(
      Json()
          .add("asset", Json().add("version", "2.0").add("generator", "Glimmer"))
          .add("scene", add("scenes", Json().add("nodes", roots_)))
          .add("extensions", Json().add("KHR_lights_punctual", Json().add("lights", lights_))));
}

}  // namespace glimmer::converters
