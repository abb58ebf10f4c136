#pragma once

#include "glimmer/math/ray.h"
#include "structure.h"

namespace glimmer::bench::vulkan {

/// The three shaders beside this file, bound to a scene and specialised for one query.
class Pipeline {
 public:
  Pipeline(const Context& context, const Structure& scene, Query query);

  /// Traces `count` Rays into as many Hits, and returns the milliseconds that it took.
  double trace(const Buffer& rays, const Buffer& hits, uint32_t count) const;

 private:
  void bind_scene(const Structure& scene);
  void compile(Query query);
  void write_shader_table();

  const Context& context_;
  Owned<VkDescriptorSetLayout> set_layout_;
  Owned<VkDescriptorPool> descriptor_pool_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  Owned<VkPipelineLayout> layout_;
  Owned<VkPipeline> pipeline_;
  Buffer shader_table_;
};

}  // namespace glimmer::bench::vulkan
