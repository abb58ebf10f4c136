// Small animated glTF files, and where their vertices are at a time.
#pragma once

#include "glb_bytes.h"
#include "glimmer/scene/posed_mesh.h"

namespace glimmer {

/// Every vertex that the scene shows, in the world, in the order of the nodes.
inline std::vector<Vec3> vertices_at(Scene scene, std::optional<float> time, const std::string& clip = "") {
  scene.playback.time = time;
  scene.playback.clip = clip;
  const std::vector<Transform> to_world = world_transforms(scene);
  std::vector<Vec3> vertices;
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].geometry == kNone) continue;
    const Geometry& geometry = *scene.geometries[scene.nodes[node].geometry];
    const Rig* rig = geometry.rig();
    const Mesh mesh =
        rig ? posed_mesh(*geometry.as<Mesh>(), *rig, pose_rig(*rig, scene.playback)) : *geometry.as<Mesh>();
    for (const Vec3 position : mesh.positions) vertices.push_back(transform_point(to_world[node], position));
  }
  return vertices;
}

inline float farthest_apart(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
  float farthest = a.size() == b.size() ? 0.0f : kInfinity;
  for (size_t index = 0; index < std::min(a.size(), b.size()); ++index) {
    const float gap = distance(a[index], b[index]);
    farthest = is_finite(gap) ? max(farthest, gap) : kInfinity;
  }
  return farthest;
}

/// Accessor 0 is a triangle: the origin, (1, 1, 0) and (0, 2, 0).
class AnimatedFile : public Loading {
 protected:
  static constexpr std::string_view kTriangle =
      R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}])";

  AnimatedFile() { floats("VEC3", {0, 0, 0, 1, 1, 0, 0, 2, 0}); }

  /// These return the index of what they add, as text.
  std::string view(const std::string& bytes) {
    views_.push_back(R"({"buffer": 0, "byteOffset": )" + std::to_string(binary_.size()) +
                     R"(, "byteLength": )" + std::to_string(bytes.size()) + "}");
    binary_ += bytes;
    binary_.resize((binary_.size() + 3) / 4 * 4);
    return std::to_string(views_.size() - 1);
  }

  std::string accessor(const std::string& type, size_t count, const std::string& members) {
    accessors_.push_back(R"({"type": ")" + type + R"(", "count": )" + std::to_string(count) + ", " + members +
                         "}");
    return std::to_string(accessors_.size() - 1);
  }

  std::string floats(const std::string& type, const std::vector<float>& numbers) {
    const size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type[3] - '0';
    std::string bytes;
    for (const float number : numbers) bytes += bytes_of(number);
    return accessor(type, numbers.size() / width, R"("componentType": 5126, "bufferView": )" + view(bytes));
  }

  /// An animation of one channel.
  std::string clip(int node, const std::string& path, const std::vector<float>& times,
                   const std::string& output, const std::string& interpolation = "LINEAR",
                   const std::string& name = "") {
    return R"({"name": ")" + name + R"(", "channels": [{"sampler": 0, "target": {"node": )" +
           std::to_string(node) + R"(, "path": ")" + path + R"("}}], "samplers": [{"input": )" +
           floats("SCALAR", times) + R"(, "output": )" + output + R"(, "interpolation": ")" + interpolation +
           R"("}]})";
  }

  /// Goes from the origin to `end` in two seconds.
  std::string slide(int node, Vec3 end, const std::string& name = "") {
    return clip(node, "translation", {0, 2}, floats("VEC3", {0, 0, 0, end.x, end.y, end.z}), "LINEAR", name);
  }

  /// Node 0 shows the triangle, skinned to joints 1 and 2. The second bends a quarter turn in a second. The
  /// middle vertex is shared between them, by two sets of influences.
  std::string bending_arm() {
    const std::string joints =
        accessor("VEC4", 3, R"("componentType": 5121, "bufferView": )" + view(bytes_of(0u, 0u, 1u)));
    const std::string more_joints =
        accessor("VEC4", 3, R"("componentType": 5121, "bufferView": )" + view(bytes_of(0u, 1u << 8, 0u)));
    const std::string weights = floats("VEC4", {1, 0, 0, 0, 0.5f, 0, 0, 0, 1, 0, 0, 0});
    const std::string more_weights = floats("VEC4", {0, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 0, 0});
    const std::string binds = floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,  //
                                              1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
    const std::string bend = clip(2, "rotation", {0, 1}, floats("VEC4", {0, 0, 0, 1, 0, 0, 1, 1}));
    return R"("nodes": [{"mesh": 0, "skin": 0, "translation": [50, 0, 0], "scale": [2, 3, 4]},
        {"children": [2]}, {"translation": [0, 1, 0]}],
      "skins": [{"joints": [1, 2], "inverseBindMatrices": )" +
           binds + R"(}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": )" + joints +
           R"(, "WEIGHTS_0": )" + weights + R"(, "JOINTS_1": )" + more_joints + R"(, "WEIGHTS_1": )" +
           more_weights + R"(}}]}], "animations": [)" + bend + "]";
  }

  /// The triangle with two morph targets, which move all of it by 1 along x and along z.
  std::string morphing_mesh() {
    const std::string along_x = floats("VEC3", {1, 0, 0, 1, 0, 0, 1, 0, 0});
    const std::string along_z = floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
    return R"("meshes": [{"weights": [0, 5], "primitives": [{"attributes": {"POSITION": 0},
              "targets": [{"POSITION": )" +
           along_x + R"(}, {"POSITION": )" + along_z + "}]}]}]";
  }

  std::string file_of(const std::string& members) const {
    return glb_bytes(R"({"asset": {"version": "2.0"}, )" + members + R"(, "accessors": )" +
                         listed(accessors_) + R"(, "bufferViews": )" + listed(views_) +
                         R"(, "buffers": [{"byteLength": )" + std::to_string(binary_.size()) + "}]}",
                     binary_);
  }

  LoadedScene open(const std::string& members, const LoadOptions& options = {}) {
    return load_scene(folder.write("a.glb", file_of(members)), options);
  }

  static std::string with_triangle(const std::string& nodes, const std::vector<std::string>& animations) {
    return std::string(kTriangle) + R"(, "nodes": [)" + nodes + R"(], "animations": )" + listed(animations);
  }

  Scene animate_triangle(const std::string& animation) {
    LoadedScene loaded = open(with_triangle(R"({"mesh": 0})", {animation}));
    EXPECT_THAT(loaded.warnings, IsEmpty());
    return std::move(loaded.scene);
  }

 private:
  static std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
    return "[" + text + "]";
  }

  std::string binary_;
  std::vector<std::string> views_;
  std::vector<std::string> accessors_;
};

}  // namespace glimmer
