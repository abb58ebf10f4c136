// What the stages hand to each other. A queue is a structure of arrays, and its count stays on the device.
#pragma once

#include <span>

#include "glimmer/device/atomic.h"
#include "glimmer/device/buffer.h"
#include "glimmer/device/streaming.h"
#include "glimmer/film/passes.h"
#include "glimmer/geometry/hit.h"
#include "glimmer/integrator/stages/mirror_chain.h"
#include "glimmer/math/packed_direction.h"
#include "glimmer/math/ray.h"
#include "glimmer/scene/visibility.h"
#include "glimmer/shading/caustics.h"
#include "glimmer/shading/interior.h"

namespace glimmer {

struct alignas(16) PathWeight {
  Vec3 throughput;
  float pdf;  ///< Of the ray's direction; zero if light sampling could not have found it.
};

/// What has happened to a path since it left the camera. It only ever moves down this list.
enum class PathType : uint8_t {
  Camera,    ///< It has at most passed through smooth glass, so it may still see the backdrop.
  Mirrored,  ///< The ground has just reflected it, and shows nothing of it unless it meets the scene.
  Specular,  ///< It has been reflected, but only sharply.
  Direct,    ///< It has just left its first rough surface, so the light that it finds is direct.
  Indirect,
};

enum class PathFlag : uint8_t {
  InSolid = 1,
  HasWavelength = 2,  ///< Dispersion has narrowed it to one.
  Diffuse = 4,        ///< It has scattered diffusely.
  SeeksGuide = 8,     ///< It has met only mirrors and smooth glass, so its next hit may guide the denoiser.
  GuideMayReflect = 16,  ///< The last of those was meant to reflect it.
  AfterReceiver = 32,    ///< It has met only casters since it gathered photons.
  InCaustic = 64,        ///< It has met at least one of those, so the light that it finds is a caustic.
  LeavesHalo = 128,      ///< It has just scattered in a medium, and not for the first time since the camera.
};

struct alignas(16) PathTag {
  uint32_t path;                      ///< Its number within the wave.
  float eta_scale;                    ///< Undoes what refraction did to the throughput, for Russian roulette.
  PackedDirection receiver_normal{};  ///< Of the Receiver that the ray left.
  PathType type = PathType::Camera;
  uint8_t flags = 0;
  uint8_t clear_bounces = 0;  ///< Those that were at surfaces which let light through. It stops at 255.
  /// The ray points back into the emitter that it left, whose light the path has gathered already.
  bool reenters_emitter = false;

  GLIMMER_HD bool has(PathFlag flag) const { return (flags & static_cast<uint8_t>(flag)) != 0; }
  GLIMMER_HD void set(PathFlag flag, bool value = true) {
    flags = value ? flags | static_cast<uint8_t>(flag) : flags & ~static_cast<uint8_t>(flag);
  }

  /// Gathering photons leaves out a receiver's mirror directions, so a path that takes one must find their
  /// light itself.
  GLIMMER_HD void leave(CausticRole role, bool is_sharp) {
    const bool goes_on = role == CausticRole::Caster && has(PathFlag::AfterReceiver);
    set(PathFlag::InCaustic, goes_on);
    set(PathFlag::AfterReceiver, goes_on || (role == CausticRole::Receiver && !is_sharp));
  }

  GLIMMER_HD void count_clear_bounce() {
    if (clear_bounces < UINT8_MAX) ++clear_bounces;
  }

  GLIMMER_HD RayType ray_type() const {
    if (type == PathType::Camera) return RayType::Camera;
    return has(PathFlag::Diffuse) ? RayType::Diffuse : RayType::Glossy;
  }
};

struct Path {
  Ray ray;
  PathWeight weight;
  PathTag tag;
};

struct PathQueue {
  std::span<Ray> rays;
  std::span<PathWeight> weights;
  std::span<PathTag> tags;
  uint32_t* count;

  GLIMMER_HD Path get(uint32_t index) const {
    return {load_streaming(rays[index]), load_streaming(weights[index]), load_streaming(tags[index])};
  }

  GLIMMER_HD void set(uint32_t index, const Path& path) const {
    store_streaming(rays[index], path.ray);
    store_streaming(weights[index], path.weight);
    store_streaming(tags[index], path.tag);
  }

  GLIMMER_HD void push(const Path& path) const { set(atomic_add(*count, 1), path); }
};

/// Owns the arrays of a PathQueue.
struct PathBuffers {
  Buffer<Ray> rays;
  Buffer<PathWeight> weights;
  Buffer<PathTag> tags;

  PathBuffers() = default;
  PathBuffers(const Device& device, size_t size)
      : rays(device, size), weights(device, size), tags(device, size) {}

  size_t size() const { return rays.size(); }

  /// Copies the first `count` paths of `source` to the places from `first` on.
  void copy(const PathBuffers& source, size_t count, size_t first = 0) {
    rays.upload(source.rays.span().first(count), first);
    weights.upload(source.weights.span().first(count), first);
    tags.upload(source.tags.span().first(count), first);
  }
};

/// Some of the entries of another queue.
struct IndexQueue {
  std::span<uint32_t> indices;
  uint32_t* count;

  GLIMMER_HD void push(uint32_t index) const { indices[atomic_add(*count, 1)] = index; }
};

/// Light that a path gains if its shadow ray gets through.
struct alignas(16) PendingLight {
  Vec3 radiance;
  uint32_t path;  ///< Or its Wave::ground_sum().
};

struct ShadowQueue {
  std::span<Ray> rays;
  std::span<PendingLight> lights;
  uint32_t* count;

  /// Returns its index.
  GLIMMER_HD uint32_t push(const Ray& ray, const PendingLight& light) const {
    const uint32_t index = atomic_add(*count, 1);
    store_streaming(rays[index], ray);
    store_streaming(lights[index], light);
    return index;
  }
};

/// Shadow rays that have met a pane. They stay in their places from round to round, and one that has ended is
/// left without a direction.
struct PaneQueue {
  ShadowQueue shadows;
  std::span<Interior> interiors;
  std::span<float> times;  ///< Empty if nothing moves.
};

/// What a path has gathered. No two threads of a stage have the same path, so it needs no atomics, and its
/// sum always runs in the same order.
struct alignas(16) PathRadiance {
  Vec3 value;
  /// One over the radiance that its pixel is expected to have. It is zero until a guide has estimated that.
  float importance;

  /// By way of a copy, so that a GPU moves the record in one piece.
  GLIMMER_HD void add(Vec3 light) {
    const PathRadiance before = *this;
    *this = {before.value + light, before.importance};
  }
};

/// A path's light by the way that it came.
struct SortedLight {
  LightPartsPixel parts;
  Vec3 total;  ///< Of its radiance, as far as that has been sorted.
};

/// The media along a camera ray, as they affect its guide sample.
struct alignas(16) VolumeSample {
  Vec3 albedo;
  float opacity;
  Vec3 position;
  float spread;
  Vec3 normal;
  float distance;
};

/// Where paths put their AOVs, by path. Those that are not being recorded are empty.
struct AovRecords {
  std::span<GuidePixel> guides;
  std::span<MirrorChain> mirrors;  ///< Valid only for the paths that seek a guide.
  std::span<VolumeSample> volumes;
  std::span<SurfacePixel> surfaces;
  std::span<CenterPixel> centers;
};

/// The counters of one bounce, which start at zero.
struct BounceCounters {
  uint32_t paths;
  uint32_t collisions;
  uint32_t placed_hits;
  uint32_t layered_hits;
  uint32_t shadow_rays;
  uint32_t pane_rays;
  uint32_t path_cursor;
  uint32_t shadow_cursor;
  uint32_t splat_cursor;
  uint32_t splat_shadow_cursor;
};

}  // namespace glimmer
