#include "glimmer/accel/embree/embree_tracer.h"

#include <algorithm>
#include <array>
#include <mutex>

#include "glimmer/accel/embree/embree_scene.h"
#include "glimmer/accel/instance_layout.h"

namespace glimmer {
namespace {

bool is_traceable(const Ray& ray) {
  return ray.direction != Vec3(0.0f) && ray.t_min <= ray.t_max && ray.t_max >= 0.0f;
}

class EmbreeTracer final : public Tracer {
 public:
  explicit EmbreeTracer(const Device& device) : device_(device), library_(device) {}

  TracerWork update(const TracerScene& scene, const TracerChanges& changes) override {
    counter_.reset();
    scene_ = scene;
    const BuildPlan plan = layout_.update(scene, changes);
    if (plan.top_level_changed) top_level_.reset();
    for (const uint32_t geometry : plan.dropped_trees) trees_[geometry].reset();
    if (plan.starts_anew) {
      trees_.clear();
      merged_.reset();
    }
    trees_.resize(scene.geometries.size());

    const bool builds_merged = plan.starts_anew && !layout_.pieces().empty();
    if (builds_merged) merged_.emplace(library_, layout_.pieces());
    for (const uint32_t geometry : plan.new_trees)
      trees_[geometry] =
          std::make_unique<embree::Scene>(library_, std::array{MergedPiece{scene.geometries[geometry]}});
    const bool builds_top_level = plan.top_level_changed && layout_.has_top_level();
    if (builds_top_level) top_level_.emplace(library_, top_level_instances());
    library_.charge_memory();
    return {static_cast<uint32_t>(plan.new_trees.size()) + (builds_merged ? 1 : 0), builds_top_level};
  }

  void trace(const Device& queue, Query query, const RayBatch& batch,
             const HitFilter* filter) const override {
    const embree::Search blank{
        .query = query,
        .filter = filter && filter->matters_for(layout_.most_filtering()) ? filter : nullptr,
        .varies_ties = batch.varies_ties,
        .pieces = layout_.pieces().data(),
        .instances = scene_.instances.data()};
    const bool in_packets = batch.is_coherent && query == Query::Closest && merged_;
    for_ranges(queue, batch.size.count(), [&](uint32_t begin, uint32_t end) {
      std::array<embree::Search, embree::kPacketSize> packet;
      packet.fill(blank);
      for (uint32_t first = begin; first < end; first += embree::kPacketSize) {
        const uint32_t count = min(end - first, embree::kPacketSize);
        for (uint32_t lane = 0; lane < embree::kPacketSize; ++lane)
          start(packet[lane], first + lane, lane < count ? batch.rays[first + lane] : Ray{});
        if (in_packets) merged_->search(packet);
        for (embree::Search& search : std::span(packet).first(count)) finish(search, !in_packets, batch);
      }
    });
  }

  /// Embree does not tell, so Glimmer's own BVH is built to answer.
  void count_tests(const Device& queue, const RayBatch& batch, const HitFilter& filter,
                   uint32_t* tests) override {
    const std::scoped_lock lock(counter_mutex_);
    if (!counter_) {
      std::unique_ptr<Tracer> bvh = make_tracer(device_, TracerKind::Bvh);
      bvh->update(scene_, {.kept_geometries = 0});
      counter_ = std::move(bvh);
    }
    counter_->count_tests(queue, batch, filter, tests);
  }

  Bounds bounds() const override {
    return merge(merged_ ? merged_->bounds() : Bounds{}, top_level_ ? top_level_->bounds() : Bounds{});
  }

  size_t bytes() const override { return library_.bytes(); }

 private:
  std::vector<embree::SceneInstance> top_level_instances() const {
    std::vector<embree::SceneInstance> listed;
    for (uint32_t index = 0; index < scene_.instances.size(); ++index) {
      const Instance& instance = scene_.instances[index];
      if (!layout_.in_top_level()[index] || !instance.has_inverse()) continue;
      const embree::Scene* tree = trees_[instance.geometry].get();
      listed.push_back({index, tree, transform_bounds(instance.to_world, tree->bounds())});
    }
    return listed;
  }

  static void start(embree::Search& search, uint32_t index, const Ray& ray) {
    search.ray_index = index;
    search.ray = ray;
    search.ray.t_min = max(ray.t_min, 0.0f);
    if (!is_traceable(ray)) search.ray.direction = Vec3(0.0f);
    search.entered = search.hit_instance = kNone;
    search.hit = {.t = ray.t_max};
  }

  [[gnu::flatten]] void finish(embree::Search& search, bool searches_merged, const RayBatch& batch) const {
    if (const Ray& ray = search.ray; ray.direction != Vec3(0.0f)) {
      if (merged_ && searches_merged) merged_->search(search, ray.origin, ray.direction);
      if (top_level_ && !search.is_over()) top_level_->search(search, ray.origin, ray.direction);
    }
    batch.store(search.ray_index, search.hit_instance, search.hit_instance == kNone ? Hit{} : search.hit);
  }

  Device device_;
  embree::Library library_;
  TracerScene scene_;
  InstanceLayout layout_;
  std::vector<std::unique_ptr<embree::Scene>> trees_;  ///< By geometry.
  std::optional<embree::Scene> merged_;
  std::optional<embree::Scene> top_level_;
  std::mutex counter_mutex_;
  std::unique_ptr<Tracer> counter_;
};

}  // namespace

std::unique_ptr<Tracer> make_embree_tracer(const Device& device) {
  return std::make_unique<EmbreeTracer>(device);
}

}  // namespace glimmer
