#include "glimmer/engine/batch/compositing.h"

#include <bit>
#include <cstring>

#include <fmt/format.h>

#include "glimmer/io/glimmer/imports/source.h"
#include "glimmer/scene/scores.h"

namespace glimmer {
namespace {

constexpr std::array<ChannelNames, 3> kLightPartChannels = {{{"emission.R", "emission.G", "emission.B"},
                                                             {"direct.R", "direct.G", "direct.B"},
                                                             {"indirect.R", "indirect.G", "indirect.B"}}};

/// Cryptomatte's id: the name's MurmurHash3, changed where it would not be the bits of a normal float.
uint32_t matte_id(std::string_view name) {
  uint32_t state = 0;
  for (size_t start = 0; start < name.size(); start += 4) {
    const size_t length = std::min<size_t>(name.size() - start, 4);
    uint32_t word = 0;
    std::memcpy(&word, &name[start], length);
    state ^= std::rotl(word * 0xCC9E2D51u, 15) * 0x1B873593u;
    if (length == 4) state = std::rotl(state, 13) * 5 + 0xE6546B64u;
  }
  state ^= static_cast<uint32_t>(name.size());
  state = (state ^ state >> 16) * 0x85EBCA6Bu;
  state = (state ^ state >> 13) * 0xC2B2AE35u;
  state ^= state >> 16;
  const uint32_t exponent = state >> 23 & 0xFF;
  return exponent == 0 || exponent == 0xFF ? state ^ 1u << 23 : state;
}

/// The ids of one kind of matte, and the notes that name them. Namesakes are told apart as a scene's keys
/// are.
class Manifest {
 public:
  uint32_t add(const std::string& name) {
    const std::string unique = names_.take(name);
    const uint32_t id = matte_id(unique);
    ids_.add(unique, fmt::format("{:08x}", id));
    return id;
  }

  void describe(const std::string& layer, ImageNotes& notes) const {
    const std::string prefix = fmt::format("{}{:07x}/", kMatteNotePrefix, matte_id(layer) >> 4);
    notes[prefix + "name"] = layer;
    notes[prefix + "hash"] = "MurmurHash3_32";
    notes[prefix + "conversion"] = "uint32_to_float32";
    notes[prefix + "manifest"] = print_json(ids_, JsonStyle::Compact);
  }

 private:
  native::KeyMaker names_;
  Json ids_ = Json::object();
};

/// From the camera's space to (0, 0) at the picture's top left and (1, 1) at its bottom right.
glm::mat4 projection_of(const PosedCamera& camera, Vec2 whole, const Region& crop, float near) {
  const Vec2 scale = Vec2(1.0f, -1.0f) * camera.focal / whole / crop.size();
  const Vec2 center = (camera.center / whole - crop.lower) / crop.size();
  const Vec4 right(scale.x, 0, 0, 0);
  const Vec4 up(0, scale.y, 0, 0);
  if (camera.orthographic) return {right, up, Vec4(0, 0, 1, 0), Vec4(center, 0, 1)};
  return {right, up, Vec4(center, 1, 1), Vec4(0, 0, -near, 0)};
}

}  // namespace

ExrMatrices camera_matrices(const Scene& scene) {
  constexpr float kNearest = 1e-3f;
  const OutputSettings& output = scene.output;
  const glm::uvec2 whole = glm::round(Vec2(output.size.width, output.size.height) / output.crop.size());
  const PosedCamera camera = to_posed_camera(scene.camera, {whole.x, whole.y});
  PreciseTransform to_world = precise_translation(scene.origin) * widen(camera.to_world);
  to_world.linear[2] = -to_world.linear[2];  // OpenEXR's camera looks along +z.
  const Transform to_camera = narrow(inverse(to_world));
  glm::mat4 view(to_camera.linear);
  view[3] = {to_camera.translation, 1.0f};
  ExrMatrices matrices{{"worldToCamera", view}};
  if (!scene.camera.panoramic)
    matrices["worldToNDC"] =
        projection_of(camera, whole, output.crop, max(scene.camera.near_clip, kNearest)) * view;
  return matrices;
}

void add_layers(const Renderer& renderer, const Scene& scene, PassImages& passes, ImageNotes& notes) {
  Manifest objects;
  Manifest materials;
  MatteIds ids;
  for (const Node& node : scene.nodes) {
    const bool borrows_name = node.name.empty() && node.parent != kNone;
    ids.nodes.push_back(
        node.geometry == kNone ? 0 : objects.add(borrows_name ? scene.nodes[node.parent].name : node.name));
  }
  for (const Material& material : scene.materials) ids.materials.push_back(materials.add(material.name));
  objects.describe("CryptoObject", notes);
  materials.describe("CryptoMaterial", notes);
  passes.merge(renderer.layers());
  passes.merge(renderer.mattes(ids));
}

std::vector<ImageLayer> exr_layers(const FloatImage& radiance, const Backdrop& backdrop,
                                   std::span<const FloatImage> light_parts, const PassImages& passes) {
  const bool has_alpha = backdrop.background == Background::Transparent;
  std::vector<ImageLayer> layers{{radiance, {"R", "G", "B", has_alpha ? "A" : nullptr}}};
  for (size_t part = 0; part < light_parts.size(); ++part)
    layers.push_back({light_parts[part], kLightPartChannels.at(part)});
  for (const auto& [id, image] : passes) {
    if (pass_info(id).is_layer()) layers.push_back({image, pass_info(id).channels});
  }
  return layers;
}

}  // namespace glimmer
