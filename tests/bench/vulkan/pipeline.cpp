#include "pipeline.h"

#include <array>
#include <vector>

namespace glimmer::embedded {
std::string_view trace_rgen();
std::string_view trace_rmiss();
std::string_view trace_rchit();
}  // namespace glimmer::embedded

namespace glimmer::bench::vulkan {
namespace {

constexpr uint32_t kStageCount = 3;  // Ray generation, miss and closest hit, each a group of its own.
constexpr VkDescriptorType kSceneDescriptor = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
using BatchAddresses = std::array<VkDeviceAddress, 2>;

}  // namespace

Pipeline::Pipeline(const Context& context, const Structure& scene, Query query) : context_(context) {
  bind_scene(scene);
  compile(query);
  write_shader_table();
}

void Pipeline::bind_scene(const Structure& scene) {
  VkDevice device = context_.device();
  const VkDescriptorSetLayoutBinding binding{0, kSceneDescriptor, 1, VK_SHADER_STAGE_RAYGEN_BIT_KHR};
  set_layout_ = create(device, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                       {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                        .bindingCount = 1,
                        .pBindings = &binding});
  const VkDescriptorPoolSize size{kSceneDescriptor, 1};
  descriptor_pool_ = create(device, vkCreateDescriptorPool, vkDestroyDescriptorPool,
                            {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                             .maxSets = 1,
                             .poolSizeCount = 1,
                             .pPoolSizes = &size});
  VkDescriptorSetLayout set_layout = set_layout_.get();
  const VkDescriptorSetAllocateInfo allocation{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                               descriptor_pool_.get(), 1, &set_layout};
  check(vkAllocateDescriptorSets(device, &allocation, &set_), "vkAllocateDescriptorSets");

  VkAccelerationStructureKHR handle = scene.handle.get();
  const VkWriteDescriptorSetAccelerationStructureKHR structure{
      VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR, nullptr, 1, &handle};
  const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                   .pNext = &structure,
                                   .dstSet = set_,
                                   .descriptorCount = 1,
                                   .descriptorType = kSceneDescriptor};
  vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);

  const VkPushConstantRange constants{VK_SHADER_STAGE_RAYGEN_BIT_KHR, 0, sizeof(BatchAddresses)};
  layout_ =
      create(device, vkCreatePipelineLayout, vkDestroyPipelineLayout,
             {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout, 1, &constants});
}

void Pipeline::compile(Query query) {
  VkDevice device = context_.device();
  const VkBool32 any_hit = query == Query::Any;
  const VkSpecializationMapEntry entry{0, 0, sizeof(any_hit)};
  const VkSpecializationInfo specialization{1, &entry, sizeof(any_hit), &any_hit};
  const std::array codes{embedded::trace_rgen(), embedded::trace_rmiss(), embedded::trace_rchit()};
  const std::array kinds{VK_SHADER_STAGE_RAYGEN_BIT_KHR, VK_SHADER_STAGE_MISS_BIT_KHR,
                         VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR};

  std::array<Owned<VkShaderModule>, kStageCount> modules;
  std::vector<VkPipelineShaderStageCreateInfo> stages(kStageCount);
  std::array<VkRayTracingShaderGroupCreateInfoKHR, kStageCount> groups{};
  for (uint32_t i = 0; i < kStageCount; ++i) {
    modules[i] = create(device, vkCreateShaderModule, vkDestroyShaderModule,
                        {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                         .codeSize = codes[i].size(),
                         .pCode = reinterpret_cast<const uint32_t*>(codes[i].data())});
    stages[i] = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                 nullptr,
                 0,
                 kinds[i],
                 modules[i].get(),
                 "main",
                 &specialization};
    const bool is_hit = kinds[i] == VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR;
    groups[i] = {.sType = VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR,
                 .type = is_hit ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                                : VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
                 .generalShader = is_hit ? VK_SHADER_UNUSED_KHR : i,
                 .closestHitShader = is_hit ? i : VK_SHADER_UNUSED_KHR,
                 .anyHitShader = VK_SHADER_UNUSED_KHR,
                 .intersectionShader = VK_SHADER_UNUSED_KHR};
  }

  const VkRayTracingPipelineCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
      .stageCount = kStageCount,
      .pStages = stages.data(),
      .groupCount = kStageCount,
      .pGroups = groups.data(),
      .maxPipelineRayRecursionDepth = 1,
      .layout = layout_.get()};
  VkPipeline pipeline = VK_NULL_HANDLE;
  const auto make = GLIMMER_VULKAN_EXTENSION(device, vkCreateRayTracingPipelinesKHR);
  check(make(device, VK_NULL_HANDLE, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
        "vkCreateRayTracingPipelinesKHR");
  pipeline_ = {pipeline, [device](VkPipeline made) { vkDestroyPipeline(device, made, nullptr); }};
}

void Pipeline::write_shader_table() {
  const size_t stride = context_.pipeline_limits().shaderGroupBaseAlignment;
  const auto get_handles = GLIMMER_VULKAN_EXTENSION(context_.device(), vkGetRayTracingShaderGroupHandlesKHR);
  std::vector<std::byte> table(kStageCount * stride);
  for (uint32_t group = 0; group < kStageCount; ++group) {
    check(get_handles(context_.device(), pipeline_.get(), group, 1, stride, &table[group * stride]),
          "vkGetRayTracingShaderGroupHandlesKHR");
  }
  shader_table_ = context_.upload(table);
}

double Pipeline::trace(const Buffer& rays, const Buffer& hits, uint32_t count) const {
  const size_t stride = context_.pipeline_limits().shaderGroupBaseAlignment;
  // The last, of callables, is empty.
  std::array<VkStridedDeviceAddressRegionKHR, kStageCount + 1> regions{};
  for (uint32_t i = 0; i < kStageCount; ++i)
    regions[i] = {shader_table_.address + i * stride, stride, stride};
  const BatchAddresses batch{rays.address, hits.address};
  const auto record_trace = GLIMMER_VULKAN_EXTENSION(context_.device(), vkCmdTraceRaysKHR);
  return context_.run([&](VkCommandBuffer commands) {
    constexpr VkPipelineBindPoint kPoint = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
    vkCmdBindPipeline(commands, kPoint, pipeline_.get());
    vkCmdBindDescriptorSets(commands, kPoint, layout_.get(), 0, 1, &set_, 0, nullptr);
    vkCmdPushConstants(commands, layout_.get(), VK_SHADER_STAGE_RAYGEN_BIT_KHR, 0, sizeof(batch),
                       batch.data());
    record_trace(commands, regions.data(), &regions[1], &regions[2], &regions[3], count, 1, 1);
  });
}

}  // namespace glimmer::bench::vulkan
