#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include <vulkan/vulkan.h>

/// Looks up a function of an extension, which the loader does not export.
#define GLIMMER_VULKAN_EXTENSION(device, name) \
  reinterpret_cast<PFN_##name>(vkGetDeviceProcAddr(device, #name))

namespace glimmer::bench::vulkan {

/// Throws std::runtime_error unless `result` is success.
void check(VkResult result, const char* call);

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Makes an object with one of Vulkan's regular vkCreate functions, and ties it to its vkDestroy.
template <class Handle, class Info, class Destroy>
Owned<Handle> create(VkDevice device,
                     VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                     Destroy destroy, const std::type_identity_t<Info>& info) {
  Handle handle{};
  check(make(device, &info, nullptr, &handle), "creating an object");
  return {handle, [=](Handle made) { destroy(device, made, nullptr); }};
}

struct Buffer {
  Owned<VkDeviceMemory> memory;
  Owned<VkBuffer> handle;
  VkDeviceAddress address = 0;
  size_t bytes = 0;
};

/// An NVIDIA GPU with ray-tracing pipelines, and one queue that is waited for after each submission.
class Context {
 public:
  /// Throws std::runtime_error if there is no such GPU.
  Context();

  VkDevice device() const { return device_.get(); }
  const VkPhysicalDeviceRayTracingPipelinePropertiesKHR& pipeline_limits() const { return pipeline_limits_; }

  Buffer allocate(size_t bytes) const { return allocate(bytes, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT); }
  Buffer upload(std::span<const std::byte> bytes) const;
  void download(const Buffer& buffer, std::span<std::byte> bytes) const;

  /// Runs the commands that `record` gives, and returns the milliseconds that they took on the GPU.
  double run(const std::function<void(VkCommandBuffer)>& record) const;

  Owned<VkQueryPool> make_queries(VkQueryType type, uint32_t count) const;
  uint64_t read_query(VkQueryPool queries, uint32_t index) const;

 private:
  void choose_gpu();
  void open_device();
  Buffer allocate(size_t bytes, VkMemoryPropertyFlags properties) const;
  void* map(const Buffer& buffer) const;
  void copy(const Buffer& from, const Buffer& to) const;

  Owned<VkInstance> instance_;
  VkPhysicalDevice gpu_ = VK_NULL_HANDLE;
  VkPhysicalDeviceRayTracingPipelinePropertiesKHR pipeline_limits_{};
  double nanoseconds_per_tick_ = 0.0;
  Owned<VkDevice> device_;
  VkQueue queue_ = VK_NULL_HANDLE;
  Owned<VkCommandPool> command_pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
  Owned<VkQueryPool> timestamps_;
};

}  // namespace glimmer::bench::vulkan
