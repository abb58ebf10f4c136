// Embree 3 and 4, in Glimmer's types.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <vector>

#include "glimmer/accel/hit_filter.h"
#include "glimmer/accel/merged_pieces.h"
#include "glimmer/device/device.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace glimmer::embree {

/// An Embree device, whose memory counts as that of one of Glimmer's.
class Library {
 public:
  explicit Library(Device device);
  ~Library();
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;

  RTCDeviceTy* handle() const { return handle_; }
  size_t bytes() const { return charged_; }

  /// Throws DeviceError if any call has failed since the last check.
  void check() const;

  /// Enters what Embree holds in the device's ledger. Throws OutOfDeviceMemory if that is more than it
  /// allows.
  void charge_memory();

 private:
  Device device_;
  RTCDeviceTy* handle_;
  std::atomic<int64_t> held_ = 0;
  size_t charged_ = 0;
};

/// How many coherent rays go through a tree together.
inline constexpr uint32_t kPacketSize = 8;

/// One ray's way through the scenes.
struct Search {
  Query query = Query::Closest;
  const HitFilter* filter = nullptr;
  bool varies_ties = false;
  const MergedPiece* pieces = nullptr;
  const Instance* instances = nullptr;

  uint32_t ray_index = 0;
  Ray ray;
  uint32_t entered = kNone;  ///< The instance that the ray is in, or kNone in the merged scene.

  Hit hit;  ///< Until there is one, its t is the ray's end.
  uint32_t hit_instance = kNone;

  bool is_over() const { return query == Query::Any && hit_instance != kNone; }
};

class Scene;

struct SceneInstance {
  uint32_t instance;
  const Scene* scene;
  Bounds bounds;  ///< In the world.
};

/// One of Embree's trees. It holds copies of all that it is given.
class Scene {
 public:
  /// Over the primitives of these pieces, in the pieces' common space.
  Scene(const Library& library, std::span<const MergedPiece> pieces);

  /// A top level. Embree's own instances would lose precision far from the origin, so rays are taken into
  /// each instance's space here, just as Glimmer's BVH does it.
  Scene(const Library& library, std::vector<SceneInstance> instances);

  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  const Bounds& bounds() const { return bounds_; }

  /// Looks for a hit that is nearer than the search's own, along its ray as it is in this scene's space.
  void search(Search& search, Vec3 origin, Vec3 direction) const;
  /// The same for the closest hits of a packet, in a scene that is in the world's space. A search whose ray
  /// has no direction is left out. No result depends on the packet's other rays.
  void search(std::span<Search, kPacketSize> packet) const;

 private:
  void commit(const Library& library);

  std::deque<std::vector<Shape>> shapes_;
  std::vector<SceneInstance> instances_;
  std::shared_ptr<RTCSceneTy> handle_;
  Bounds bounds_;
};

}  // namespace glimmer::embree
