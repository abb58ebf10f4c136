#include "context.h"

#include <array>
#include <cstring>
#include <stdexcept>
#include <vector>

namespace glimmer::bench::vulkan {
namespace {

constexpr uint32_t kNvidia = 0x10DE;
/// On NVIDIA's GPUs the first family does everything.
constexpr uint32_t kQueueFamily = 0;
constexpr VkMemoryPropertyFlags kHostMemory = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                              VK_MEMORY_PROPERTY_HOST_COHERENT_BIT |
                                              VK_MEMORY_PROPERTY_HOST_CACHED_BIT;

void order_all_memory(VkCommandBuffer commands) {
  const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                       VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0,
                       nullptr, 0, nullptr);
}

}  // namespace

void check(VkResult result, const char* call) {
  if (result != VK_SUCCESS)
    throw std::runtime_error("Vulkan gave error " + std::to_string(result) + " on " + call);
}

Context::Context() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_2};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  .pApplicationInfo = &application};
  VkInstance instance = VK_NULL_HANDLE;
  check(vkCreateInstance(&info, nullptr, &instance), "vkCreateInstance");
  instance_ = {instance, [](VkInstance made) { vkDestroyInstance(made, nullptr); }};
  choose_gpu();
  open_device();

  command_pool_ = create(device(), vkCreateCommandPool, vkDestroyCommandPool,
                         {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                          .queueFamilyIndex = kQueueFamily});
  const VkCommandBufferAllocateInfo commands{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             .commandPool = command_pool_.get(),
                                             .commandBufferCount = 1};
  check(vkAllocateCommandBuffers(device(), &commands, &commands_), "vkAllocateCommandBuffers");
  timestamps_ = make_queries(VK_QUERY_TYPE_TIMESTAMP, 2);
}

void Context::choose_gpu() {
  uint32_t count = 0;
  check(vkEnumeratePhysicalDevices(instance_.get(), &count, nullptr), "vkEnumeratePhysicalDevices");
  std::vector<VkPhysicalDevice> gpus(count);
  check(vkEnumeratePhysicalDevices(instance_.get(), &count, gpus.data()), "vkEnumeratePhysicalDevices");
  for (VkPhysicalDevice gpu : gpus) {
    pipeline_limits_ = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_PROPERTIES_KHR};
    VkPhysicalDeviceProperties2 found{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                      .pNext = &pipeline_limits_};
    vkGetPhysicalDeviceProperties2(gpu, &found);
    if (found.properties.vendorID != kNvidia) continue;
    gpu_ = gpu;
    nanoseconds_per_tick_ = found.properties.limits.timestampPeriod;
    return;
  }
  throw std::runtime_error("Vulkan sees no NVIDIA GPU");
}

void Context::open_device() {
  VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipelines{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR,
      .rayTracingPipeline = VK_TRUE};
  VkPhysicalDeviceAccelerationStructureFeaturesKHR structures{
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR,
      .pNext = &pipelines,
      .accelerationStructure = VK_TRUE};
  const VkPhysicalDeviceVulkan12Features core{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                              .pNext = &structures,
                                              .bufferDeviceAddress = VK_TRUE};
  const std::array extensions{VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME,
                              VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME,
                              VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME};
  const float priority = 1.0f;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueFamilyIndex = kQueueFamily,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = &core,
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue,
                                .enabledExtensionCount = extensions.size(),
                                .ppEnabledExtensionNames = extensions.data()};
  VkDevice device = VK_NULL_HANDLE;
  check(vkCreateDevice(gpu_, &info, nullptr, &device), "vkCreateDevice");
  device_ = {device, [](VkDevice made) { vkDestroyDevice(made, nullptr); }};
  vkGetDeviceQueue(device, kQueueFamily, 0, &queue_);
}

Buffer Context::allocate(size_t bytes, VkMemoryPropertyFlags properties) const {
  constexpr VkBufferUsageFlags kAnyUse =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |
      VK_BUFFER_USAGE_SHADER_BINDING_TABLE_BIT_KHR | VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |
      VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR;
  Buffer buffer{.bytes = bytes};
  buffer.handle = create(device(), vkCreateBuffer, vkDestroyBuffer,
                         {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = kAnyUse});
  VkMemoryRequirements needs{};
  vkGetBufferMemoryRequirements(device(), buffer.handle.get(), &needs);
  VkPhysicalDeviceMemoryProperties memory{};
  vkGetPhysicalDeviceMemoryProperties(gpu_, &memory);
  uint32_t type = 0;
  while (!((needs.memoryTypeBits >> type) & 1u) ||
         (memory.memoryTypes[type].propertyFlags & properties) != properties) {
    if (++type == memory.memoryTypeCount) throw std::runtime_error("Vulkan has no suitable memory");
  }

  const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  buffer.memory = create(device(), vkAllocateMemory, vkFreeMemory,
                         {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size, type});
  check(vkBindBufferMemory(device(), buffer.handle.get(), buffer.memory.get(), 0), "vkBindBufferMemory");
  const VkBufferDeviceAddressInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                       .buffer = buffer.handle.get()};
  buffer.address = vkGetBufferDeviceAddress(device(), &info);
  return buffer;
}

/// Freeing the memory unmaps it.
void* Context::map(const Buffer& buffer) const {
  void* mapped = nullptr;
  check(vkMapMemory(device(), buffer.memory.get(), 0, VK_WHOLE_SIZE, 0, &mapped), "vkMapMemory");
  return mapped;
}

void Context::copy(const Buffer& from, const Buffer& to) const {
  const VkBufferCopy region{.size = to.bytes};
  run([&](VkCommandBuffer commands) {
    vkCmdCopyBuffer(commands, from.handle.get(), to.handle.get(), 1, &region);
  });
}

Buffer Context::upload(std::span<const std::byte> bytes) const {
  const Buffer staging = allocate(bytes.size(), kHostMemory);
  std::memcpy(map(staging), bytes.data(), bytes.size());
  Buffer buffer = allocate(bytes.size());
  copy(staging, buffer);
  return buffer;
}

void Context::download(const Buffer& buffer, std::span<std::byte> bytes) const {
  const Buffer staging = allocate(bytes.size(), kHostMemory);
  copy(buffer, staging);
  std::memcpy(bytes.data(), map(staging), bytes.size());
}

double Context::run(const std::function<void(VkCommandBuffer)>& record) const {
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands_, &begin), "vkBeginCommandBuffer");
  vkCmdResetQueryPool(commands_, timestamps_.get(), 0, 2);
  vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_.get(), 0);
  record(commands_);
  vkCmdWriteTimestamp(commands_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_.get(), 1);
  order_all_memory(commands_);
  check(vkEndCommandBuffer(commands_), "vkEndCommandBuffer");

  const VkSubmitInfo submit{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
  check(vkQueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE), "vkQueueSubmit");
  check(vkQueueWaitIdle(queue_), "vkQueueWaitIdle");
  const uint64_t ticks = read_query(timestamps_.get(), 1) - read_query(timestamps_.get(), 0);
  return 1e-6 * nanoseconds_per_tick_ * static_cast<double>(ticks);
}

Owned<VkQueryPool> Context::make_queries(VkQueryType type, uint32_t count) const {
  return create(device(), vkCreateQueryPool, vkDestroyQueryPool,
                {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = type, .queryCount = count});
}

uint64_t Context::read_query(VkQueryPool queries, uint32_t index) const {
  uint64_t value = 0;
  check(vkGetQueryPoolResults(device(), queries, index, 1, sizeof(value), &value, sizeof(value),
                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        "vkGetQueryPoolResults");
  return value;
}

}  // namespace glimmer::bench::vulkan
