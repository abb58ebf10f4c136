#include "converting.h"

#include "glimmer/io/image/texels.h"
#include "glimmer/scene/posed_mesh.h"

namespace glimmer {
namespace {

bool is_within(const Scene& scene, uint32_t node, std::string_view name) {
  while (node != kNone && scene.nodes[node].name != name) node = scene.nodes[node].parent;
  return node != kNone || name.empty();
}

}  // namespace

Setting::Setting(const char* name, const std::string& value) : name_(name) {
  if (const char* before = std::getenv(name)) before_ = before;
  setenv(name, value.c_str(), 1);
}

Setting::~Setting() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

std::filesystem::path Converting::own_file(const std::string& name) {
  return GLIMMER_SOURCE_DIR "/tests/converters/files/" + name;
}

void Converting::expect_truncations_refused(const std::string& name, std::string_view bytes) {
  for (const size_t percent : {10, 50, 90}) {
    const std::string error = error_of(name, bytes.substr(0, bytes.size() * percent / 100));
    EXPECT_THAT(error, testing::ContainsRegex(name + ".*(truncated|damaged)")) << percent << "%";
    EXPECT_EQ(error.find('\n'), std::string::npos) << error;
  }
}

std::vector<Vec3> points_of(Scene scene, std::string_view name, std::optional<float> time,
                            const std::string& clip) {
  scene.playback.time = time;
  scene.playback.clip = clip;
  const std::vector<Transform> to_world = world_transforms(scene);
  std::vector<Vec3> points;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].geometry == kNone || !is_within(scene, node, name)) continue;
    const Geometry& geometry = *scene.geometries[scene.nodes[node].geometry];
    if (!geometry.as<Mesh>()) continue;
    const Rig* rig = geometry.rig();
    const Mesh mesh =
        rig ? posed_mesh(*geometry.as<Mesh>(), *rig, pose_rig(*rig, scene.playback)) : *geometry.as<Mesh>();
    for (const Vec3 position : mesh.positions) points.push_back(transform_point(to_world[node], position));
  }
  return points;
}

Bounds box_of(std::span<const Vec3> points) {
  Bounds box;
  for (const Vec3 point : points) box = merge(box, point);
  return box;
}

float hausdorff_distance(std::span<const Vec3> first, std::span<const Vec3> second) {
  std::vector<float> nearest(first.size() + second.size(), kInfinity);
  for (size_t a = 0; a < first.size(); ++a) {
    for (size_t b = 0; b < second.size(); ++b) {
      const float gap = square(first[a].x - second[b].x) + square(first[a].y - second[b].y) +
                        square(first[a].z - second[b].z);
      nearest[a] = std::min(nearest[a], gap);
      nearest[first.size() + b] = std::min(nearest[first.size() + b], gap);
    }
  }
  return nearest.empty() ? kInfinity : std::sqrt(std::ranges::max(nearest));
}

uint32_t node_called(const Scene& scene, std::string_view name) {
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].name == name) return node;
  }
  throw std::out_of_range("no node is called " + std::string(name));
}

uint32_t mesh_called(const Scene& scene, std::string_view name) {
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].geometry != kNone && is_within(scene, node, name)) return node;
  }
  throw std::out_of_range("no mesh is called " + std::string(name));
}

Vec4 texture_value(const Scene& scene, const TextureBinding& binding, Vec2 uv) {
  if (binding.texture == kNone) throw std::out_of_range("the slot has no image");
  const Texture& texture = scene.textures[binding.texture];
  return image_value(*texture.image, texture.sampling, binding.uv_transform * Vec3(uv, 1.0f));
}

}  // namespace glimmer
