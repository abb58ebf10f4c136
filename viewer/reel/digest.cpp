#include "viewer/reel/digest.h"

#include <cstring>
#include <ranges>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "glimmer/scene/grid.h"
#include "glimmer/scene/rig.h"
#include "glimmer/scene/timeline.h"
#include "glimmer/scene/voxel_tree.h"

namespace glimmer::viewer {
namespace {

template <class T, class... Kinds>
concept OneOf = (std::is_same_v<T, Kinds> || ...);

/// Has no padding, so that its bytes are its value.
template <class T>
concept Packed = std::has_unique_object_representations_v<T> ||
                 OneOf<T, bool, float, Vec2, Vec3, Vec4, glm::mat3x2, Transform, Shape, Influence, Joint,
                       RampStop, CameraMotion, Daylight, FacedPattern, CloudPattern>;

class Hasher {
 public:
  template <class... Values>
  Hasher& operator()(const Values&... values) {
    (add(values), ...);
    return *this;
  }

  uint64_t value() const { return state_; }

 private:
  void add_bytes(std::span<const std::byte> bytes) {
    for (size_t offset = 0; offset < bytes.size(); offset += sizeof(uint64_t)) {
      uint64_t word = 0;
      std::memcpy(&word, &bytes[offset], std::min(sizeof(word), bytes.size() - offset));
      for (int round = 0; round < 2; ++round) {
        state_ = (state_ ^ word) * 0x9E3779B97F4A7C15u + 1;
        state_ ^= state_ >> 32;
      }
    }
  }

  template <class T>
  void add(const T& value) {
    if constexpr (std::ranges::range<T>) {
      add_each(value);
    } else {
      static_assert(Packed<T> && !std::is_pointer_v<T>, "list this type's members in an overload");
      add_bytes(std::as_bytes(std::span(&value, 1)));
    }
  }

  template <class List>
  void add_each(const List& list) {
    add(uint64_t{list.size()});
    if constexpr (std::ranges::contiguous_range<List> && Packed<std::ranges::range_value_t<List>>) {
      add_bytes(std::as_bytes(std::span(list)));
    } else {
      for (const auto& item : list) add(item);
    }
  }

  template <class T>
  void add(const std::optional<T>& value) {
    add(value.has_value());
    if (value) add(*value);
  }

  template <class... Kinds>
  void add(const std::variant<Kinds...>& value) {
    std::visit([&](const auto& held) { (*this)(value.index(), held); }, value);
  }

  template <class T>
  void add(const T* value) {
    add(value != nullptr);
    if (value) add(*value);
  }

  /// What is shared is read once.
  template <class T>
  void add(const std::shared_ptr<const T>& value) {
    if (!shared_.contains(value.get())) {
      const uint64_t outer = std::exchange(state_, 0);
      add(value.get());
      shared_[value.get()] = std::exchange(state_, outer);
    }
    add(shared_[value.get()]);
  }

  template <class Pixel>
  void add(const Image<Pixel>& x) {
    (*this)(x.size, x.pixels);
  }
  void add(const Texture& x) {
    (*this)(x.image, x.sampling.srgb, x.sampling.bilinear, x.sampling.wrap_u, x.sampling.wrap_v);
  }
  void add(const TextureBinding& x) { (*this)(x.texture, x.uv_set, x.channel, x.uv_transform); }
  void add(const Material& material) {
    const MaterialParameters& x = material.parameters;
    for (const MaterialField& field : material_fields()) {
      std::visit([&](auto member) { add(x.*member); }, field.member);
    }
    (*this)(x.textures, x.medium_ramp.count, x.medium_ramp.stops);
  }

  void add(const Mesh& x) { (*this)(x.positions, x.triangles, x.normals, x.tangents, x.colors, x.uvs); }
  void add(const Voxel& x) { (*this)(x.corner, x.level, x.color); }
  void add(const VoxelTree& x) { add(x.voxels()); }
  void add(const Cells& x) { (*this)(x.layout(), x.slots(), x.values()); }
  void add(const DeclaredCells& x) { (*this)(x.size, x.pattern); }
  void add(const Grid& x) { (*this)(x.density, x.placement, x.albedo, x.emission); }
  void add(const Geometry& x) {
    (*this)(x.mesh(), x.shapes(), x.shape_colors(), x.voxels(), x.grid(), x.rig());
  }

  void add(const Clip& x) { (*this)(x.name, x.duration, x.plays_by_default); }
  void add(const Curve& x) { (*this)(x.interpolation, x.times, x.values); }
  void add(const Track& x) { (*this)(x.clip, x.translation, x.rotation, x.scale, x.weights); }
  void add(const NodeAnimation& x) { (*this)(x.translation, x.rotation, x.scale, x.tracks, x.frame); }
  void add(const VertexFrames& x) { (*this)(x.positions, x.normals, x.tangents); }
  void add(const Bone& x) { (*this)(x.parent, x.transform, x.animation); }
  void add(const Rig& x) {
    (*this)(x.bind, x.displacements, x.weights, x.bones, x.mesh_bone, x.joints, x.influences);
  }

  void add(const Node& x) {
    (*this)(x.parent, x.transform, x.geometry, x.material, x.light, x.hidden, x.end_transform, x.animation);
  }
  void add(const PunctualLight& x) {
    (*this)(x.kind, x.color, x.intensity, x.range, x.inner_angle, x.outer_angle, x.edge);
  }
  void add(const Environment& x) { (*this)(x.kind, x.color, x.image, x.intensity, x.rotation, x.daylight); }
  void add(const Backdrop& x) { (*this)(x.background, x.color, x.ground, x.ground_offset); }

  void add(const Camera& x) {
    (*this)(x.eye, x.target, x.up, x.fov, x.aperture, x.focus_distance, x.mirrored, x.orthographic, x.shift,
            x.motion);
  }
  void add(const CameraKey& x) { (*this)(x.time, x.camera); }
  void add(const CameraPath& x) { (*this)(x.keys, x.pacing); }
  void add(const Playback& x) {
    (*this)(x.clip, x.turntable.kind, x.turntable.seconds, x.turntable.pivot, x.fps, x.shutter);
  }

  void add(const PathSettings& x) {
    (*this)(x.max_depth, x.seed, x.filter.kind, x.filter.radius, x.filter.sigma, x.light_picking,
            x.light_search, x.solid_panes, x.clamp);
  }
  void add(const DisplaySettings& x) {
    (*this)(x.exposure, x.tone_map, x.auto_exposure, x.temperature, x.tint, x.view);
  }
  void add(const OutputSettings& x) { (*this)(x.size, x.samples, x.denoiser, x.layers, x.first_sample); }

  uint64_t state_ = 0;
  std::unordered_map<const void*, uint64_t> shared_;
};

/// Another version may draw other samples.
uint64_t hash_samples(const Scene& scene) {
  Hasher hasher;
  hasher(std::string_view(GLIMMER_VERSION), scene.nodes, scene.geometries, scene.materials, scene.textures,
         scene.lights, scene.environment, scene.backdrop, scene.playback, scene.paths, scene.output.size);
  if (scene.playback.path < scene.camera_paths.size()) hasher(scene.camera_paths[scene.playback.path]);
  return hasher.value();
}

}  // namespace

SceneDigest::SceneDigest(const Scene& scene)
    : samples_(hash_samples(scene)),
      file_(Hasher()(samples_, scene.display, scene.output).value()),
      camera_(Hasher()(scene.camera).value()),
      follows_path_(followed_path(scene)) {}

std::string SceneDigest::of_samples(std::optional<float> time) const { return text_at(time, samples_); }

std::string SceneDigest::of_file(std::optional<float> time) const { return text_at(time, file_); }

/// A path takes the camera's place, so looking around or scrubbing does not outdate a flight's frames.
std::string SceneDigest::text_at(std::optional<float> time, uint64_t hash) const {
  return fmt::format("{:016x}", Hasher()(hash, time, time && follows_path_ ? 0 : camera_).value());
}

}  // namespace glimmer::viewer
