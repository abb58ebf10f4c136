#include "glimmer/integrator/views/first_hits.h"

#include <bit>
#include <numeric>

#include "glimmer/accel/hit_filter.h"
#include "glimmer/integrator/views/stages.h"

namespace glimmer {
namespace {

/// Room for a batch of camera rays and their hits.
struct CameraBatch {
  Buffer<Ray> rays;
  Buffer<Hit> hits;
  Buffer<uint32_t> instances;
  Buffer<uint32_t> cursor;

  /// It takes fewer rays at once if there are very many.
  CameraBatch(const Device& device, size_t count)
      : rays(device, std::min(count, size_t{1} << (device.is_cuda() ? 21 : 16))),
        hits(device, rays.size()),
        instances(device, rays.size()),
        cursor(device, 1) {}

  RayBatch trace(const Device& device, const Tracer& tracer, const World& world, uint32_t count,
                 SplatRule splats, const float* times = nullptr) {
    cursor.fill_bytes(0);
    const RayBatch batch{.size = {count},
                         .rays = rays.data(),
                         .hits = hits.data(),
                         .instances = instances.data(),
                         .cursor = cursor.data(),
                         .times = times,
                         .is_coherent = true,
                         .splats = splats};
    const HitFilter filter{world.scene, RayType::Camera, nullptr, world.has.culling};
    tracer.trace(device, Query::Closest, batch, &filter);
    return batch;
  }
};

void rank_ids(const MatteTally& tally, uint32_t samples, size_t pixel, Matte& matte) {
  std::array<uint32_t, MatteTally::kSlots> slots{};
  std::iota(slots.begin(), slots.end(), 0u);
  std::ranges::sort(slots, std::greater(),
                    [&](uint32_t slot) { return std::pair(tally.counts[slot], tally.ids[slot]); });
  const auto rank = [&](size_t number) {
    return Vec2(std::bit_cast<float>(tally.ids[slots[number]]),
                static_cast<float>(tally.counts[slots[number]]) / static_cast<float>(samples));
  };
  for (size_t image = 0; image < matte.size(); ++image)
    matte[image].pixels[pixel] = {rank(2 * image), rank(2 * image + 1)};
}

}  // namespace

void describe_views(const Device& device, const Tracer& tracer, const World& world, const CenterViews& views,
                    const PassArrays& arrays, const std::function<void()>& poll) {
  const Buffer<CameraRays> cameras(device, views.cameras);
  const Buffer<CameraRays> flow_cameras(device, views.flow_cameras);
  const Buffer<uint32_t> nodes(device, views.nodes);
  const size_t pixels_in_view = views.size.pixel_count();
  const size_t total = pixels_in_view * cameras.size();
  CameraBatch room(device, total);
  const Buffer<VolumeAov> volumes(device, world.media.empty() ? 0 : room.rays.size());
  for (size_t first = 0; first < total; first += room.rays.size()) {
    poll();
    const auto count = static_cast<uint32_t>(std::min(room.rays.size(), total - first));
    // Each batch counts from its first view, so that its numbers fit 32 bits.
    const size_t view = first / pixels_in_view;
    const ViewPixels pixels{views.size, static_cast<uint32_t>(first % pixels_in_view)};
    launch(device, count, kernels::AimThroughCenters{pixels, cameras.span().subspan(view), room.rays.span()});
    const RayBatch batch = room.trace(device, tracer, world, count, SplatRule::Solid);
    if (!volumes.empty())
      launch(device, count,
             kernels::MeasureVolumesAlongRays{world.media, world.scene, batch, volumes.span()});
    launch(device, count,
           kernels::DescribeCenters{world.scene, pixels, cameras.span().subspan(view),
                                    flow_cameras.span().subspan(arrays.flow ? view : 0), views.flow_scene,
                                    nodes.span(), batch, volumes.span(), arrays.from(view * pixels_in_view)});
  }
}

std::vector<Matte> render_mattes(const Device& device, const RenderSetup& setup, ImageSize size,
                                 uint32_t samples, std::span<const std::vector<uint32_t>> id_lists) {
  std::vector<Matte> mattes(id_lists.size(), {FloatImage(size), FloatImage(size), FloatImage(size)});
  CameraBatch room(device, size.pixel_count());
  const Buffer<float> times(device, room.rays.size());
  std::vector<Buffer<uint32_t>> ids;
  std::vector<Buffer<MatteTally>> tallies;
  for (const std::vector<uint32_t>& list : id_lists) {
    ids.emplace_back(device, list);
    tallies.emplace_back(device, room.rays.size());
  }
  for (uint32_t first = 0; first < size.pixel_count(); first += room.rays.size()) {
    const auto count = static_cast<uint32_t>(std::min(room.rays.size(), size.pixel_count() - first));
    for (Buffer<MatteTally>& tally : tallies) tally.fill_bytes(0);
    for (uint32_t sample = 0; sample < samples; ++sample) {
      launch(device, count,
             kernels::AimSamples{
                 {size, first, count, sample}, setup.settings, setup.camera, room.rays.span(), times.span()});
      room.trace(device, setup.tracer, setup.world, count, SplatRule::Chance,
                 setup.world.scene.keys ? times.data() : nullptr);
      for (size_t list = 0; list < ids.size(); ++list)
        launch(device, count,
               kernels::TallyMatte{room.instances.span(), ids[list].span(), tallies[list].span()});
    }
    for (size_t list = 0; list < ids.size(); ++list) {
      const std::vector<MatteTally> counted = tallies[list].download();
      for (uint32_t lane = 0; lane < count; ++lane)
        rank_ids(counted[lane], samples, film_index(size, first + lane), mattes[list]);
    }
  }
  return mattes;
}

}  // namespace glimmer
