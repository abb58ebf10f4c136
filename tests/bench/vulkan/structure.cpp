#include "structure.h"

namespace glimmer::bench::vulkan {
namespace {

Structure allocate_structure(const Context& context, VkAccelerationStructureTypeKHR type, size_t bytes) {
  VkDevice device = context.device();
  Structure structure{context.allocate(bytes)};
  structure.handle = create(device, GLIMMER_VULKAN_EXTENSION(device, vkCreateAccelerationStructureKHR),
                            GLIMMER_VULKAN_EXTENSION(device, vkDestroyAccelerationStructureKHR),
                            {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
                             .buffer = structure.storage.handle.get(),
                             .size = bytes,
                             .type = type});
  return structure;
}

Structure build(const Context& context, VkAccelerationStructureTypeKHR type,
                const VkAccelerationStructureGeometryKHR& geometry, uint32_t count) {
  VkDevice device = context.device();
  VkAccelerationStructureBuildGeometryInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
      .type = type,
      .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR |
               VK_BUILD_ACCELERATION_STRUCTURE_ALLOW_COMPACTION_BIT_KHR,
      .geometryCount = 1,
      .pGeometries = &geometry};
  VkAccelerationStructureBuildSizesInfoKHR sizes{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
  const auto get_sizes = GLIMMER_VULKAN_EXTENSION(device, vkGetAccelerationStructureBuildSizesKHR);
  get_sizes(device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &info, &count, &sizes);

  Structure structure = allocate_structure(context, type, sizes.accelerationStructureSize);
  const Buffer scratch = context.allocate(sizes.buildScratchSize);
  info.dstAccelerationStructure = structure.handle.get();
  info.scratchData.deviceAddress = scratch.address;
  const VkAccelerationStructureBuildRangeInfoKHR range{.primitiveCount = count};
  const auto* ranges = &range;
  const auto record_build = GLIMMER_VULKAN_EXTENSION(device, vkCmdBuildAccelerationStructuresKHR);
  structure.build_ms = kInfinity;
  for (int attempt = 0; attempt < 5; ++attempt) {
    const double ms =
        context.run([&](VkCommandBuffer commands) { record_build(commands, 1, &info, &ranges); });
    structure.build_ms = std::min(structure.build_ms, ms);
  }
  return structure;
}

Structure compact(const Context& context, const Structure& loose) {
  VkDevice device = context.device();
  constexpr VkQueryType kSize = VK_QUERY_TYPE_ACCELERATION_STRUCTURE_COMPACTED_SIZE_KHR;
  const Owned<VkQueryPool> queries = context.make_queries(kSize, 1);
  VkAccelerationStructureKHR source = loose.handle.get();
  const auto record_query = GLIMMER_VULKAN_EXTENSION(device, vkCmdWriteAccelerationStructuresPropertiesKHR);
  context.run([&](VkCommandBuffer commands) {
    vkCmdResetQueryPool(commands, queries.get(), 0, 1);
    record_query(commands, 1, &source, kSize, queries.get(), 0);
  });

  Structure tight = allocate_structure(context, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR,
                                       context.read_query(queries.get(), 0));
  tight.build_ms = loose.build_ms;
  const VkCopyAccelerationStructureInfoKHR copy{
      .sType = VK_STRUCTURE_TYPE_COPY_ACCELERATION_STRUCTURE_INFO_KHR,
      .src = source,
      .dst = tight.handle.get(),
      .mode = VK_COPY_ACCELERATION_STRUCTURE_MODE_COMPACT_KHR};
  const auto record_copy = GLIMMER_VULKAN_EXTENSION(device, vkCmdCopyAccelerationStructureKHR);
  context.run([&](VkCommandBuffer commands) { record_copy(commands, &copy); });
  return tight;
}

}  // namespace

Structure build_triangles(const Context& context, std::span<const Triangle> triangles) {
  const Buffer vertices = context.upload(as_bytes(triangles));
  const auto count = static_cast<uint32_t>(triangles.size());
  const VkAccelerationStructureGeometryKHR geometry{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
      .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
      .geometry = {.triangles = {.sType =
                                     VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                                 .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                                 .vertexData = {vertices.address},
                                 .vertexStride = sizeof(Vec3),
                                 .maxVertex = 3 * count - 1,
                                 .indexType = VK_INDEX_TYPE_NONE_KHR}},
      .flags = VK_GEOMETRY_OPAQUE_BIT_KHR};
  return compact(context, build(context, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, geometry, count));
}

Structure build_instance(const Context& context, const Structure& triangles) {
  const VkAccelerationStructureDeviceAddressInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
      .accelerationStructure = triangles.handle.get()};
  const auto get_address =
      GLIMMER_VULKAN_EXTENSION(context.device(), vkGetAccelerationStructureDeviceAddressKHR);
  const VkAccelerationStructureInstanceKHR instance{
      .transform = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
      .mask = 0xFF,
      .accelerationStructureReference = get_address(context.device(), &info)};
  const Buffer instances = context.upload(as_bytes(std::span(&instance, 1)));
  const VkAccelerationStructureGeometryKHR geometry{
      .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
      .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
      .geometry = {
          .instances = {.sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                        .data = {instances.address}}}};
  return build(context, VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, geometry, 1);
}

}  // namespace glimmer::bench::vulkan
