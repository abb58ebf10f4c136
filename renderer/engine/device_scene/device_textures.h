#pragma once

#include <memory>
#include <string>
#include <vector>

#include "glimmer/device/buffer.h"
#include "glimmer/device/texture.h"
#include "glimmer/scene/changes.h"

namespace glimmer {

/// A scene's textures on the device. On a GPU, they take no more memory than the rest of the scene leaves.
class DeviceTextures {
 public:
  explicit DeviceTextures(Device device) : device_(std::move(device)) {}

  /// Call it before the geometry is uploaded. Only a first scene's textures are reduced to fit. For a later
  /// one it throws OutOfDeviceMemory, since starting anew frees memory and shares any loss among them all.
  void update(const Scene& scene, const SceneChanges& changes);

  std::span<const TextureView> views() const { return views_.span(); }

  /// A sentence on what they lost for want of memory. It is empty if they lost nothing.
  const std::string& loss() const { return loss_; }

 private:
  void make_room_for_picture(const Scene& scene);
  std::vector<TextureStorage> plan(const Scene& scene, const SceneChanges& changes, bool is_first) const;
  std::string describe_loss(const Scene& scene) const;

  Device device_;
  std::vector<std::unique_ptr<DeviceTexture>> textures_;
  Buffer<TextureView> views_;
  std::string loss_;
  size_t first_free_bytes_ = 0;  ///< Before the first scene.
  size_t pixels_ = 0;            ///< Of the largest picture that they leave room for; 0 without a scene.
};

}  // namespace glimmer
