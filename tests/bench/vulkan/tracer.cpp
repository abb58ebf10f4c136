#include "../rival.h"
#include "../timing.h"
#include "glimmer/geometry/hit.h"
#include "pipeline.h"

namespace glimmer::bench {
namespace {

std::vector<Triangle> flatten(const Scene& scene) {
  std::vector<Triangle> triangles;
  const std::vector<Transform> transforms = world_transforms(scene);
  for (uint32_t node = 0; node < scene.nodes.size(); ++node) {
    if (scene.nodes[node].geometry == kNone) continue;
    const Mesh* mesh = scene.geometries[scene.nodes[node].geometry]->as<Mesh>();
    if (!mesh) throw std::runtime_error("the scene has shapes other than triangles");
    for (size_t index = 0; index < mesh->triangles.size(); ++index) {
      triangles.push_back(transform_triangle(transforms[node], mesh->triangle(index)));
    }
  }
  return triangles;
}

class VulkanRival final : public Rival {
 public:
  explicit VulkanRival(const Scene& scene)
      : triangles_(vulkan::build_triangles(context_, flatten(scene))),
        top_(vulkan::build_instance(context_, triangles_)) {
    build_ms = triangles_.build_ms;
    bytes = triangles_.storage.bytes;
  }

  Result trace(std::span<const Ray> rays, Query query) override {
    const vulkan::Pipeline pipeline(context_, top_, query);
    const vulkan::Buffer device_rays = context_.upload(as_bytes(rays));
    const vulkan::Buffer device_hits = context_.allocate(rays.size() * sizeof(Hit));
    const auto launch = [&] {
      return pipeline.trace(device_rays, device_hits, static_cast<uint32_t>(rays.size()));
    };
    launch();
    std::vector<double> times(kLaunchesOnGpu);
    std::ranges::generate(times, launch);

    std::vector<Hit> hits(rays.size());
    context_.download(device_hits, as_writable_bytes(std::span(hits)));
    Result result{std::vector<float>(hits.size()), static_cast<double>(rays.size()) / (1e3 * median(times))};
    std::ranges::transform(hits, result.distances.begin(), &Hit::t);
    return result;
  }

 private:
  vulkan::Context context_;
  vulkan::Structure triangles_;
  vulkan::Structure top_;
};

}  // namespace

std::unique_ptr<Rival> make_vulkan_rival(const Scene& scene) { return std::make_unique<VulkanRival>(scene); }

}  // namespace glimmer::bench
