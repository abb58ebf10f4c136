#include "glimmer/integrator/projection/score_tally.h"

#include "glimmer/device/algorithms.h"

namespace glimmer {

ScoreTally::ScoreTally(Device device)
    : device_(std::move(device)), used_(zeroed_buffer<uint32_t>(device_, 1)) {}

double ScoreTally::add(const Tracer& tracer, const SceneView& scene, const PosedCamera& camera,
                       uint32_t width, std::span<const float> pixels) {
  // Every ray of a batch may find a new cell, so the table needs that much room to spare.
  const size_t most_rays = std::min(pixels.size(), size_t{1} << (device_.is_cuda() ? 21 : 17));
  Buffer<float> scores(device_, most_rays);
  const Buffer<Ray> rays(device_, most_rays);
  const Buffer<Hit> hits(device_, most_rays);
  const Buffer<uint32_t> instances(device_, most_rays);

  double milliseconds = 0.0;
  for (uint32_t first = 0; first < pixels.size(); first += most_rays) {
    const auto count = static_cast<uint32_t>(std::min(most_rays, pixels.size() - first));
    scores.upload(pixels.subspan(first, count));
    make_room(count);
    const Buffer cursor = zeroed_buffer<uint32_t>(device_, 1);
    const RayBatch batch{{count}, rays.data(), hits.data(), instances.data(), cursor.data()};
    milliseconds += time_milliseconds(device_, [&] {
      launch(device_, count, kernels::AimThroughPixels{camera, width, first, scores.span(), rays.span()});
      tracer.trace(device_, Query::Closest, batch, nullptr);
      launch(device_, (count - 1) / kernels::TallyHits::kRunLength + 1,
             kernels::TallyHits{scene, batch, scores.span(), table()});
    });
  }
  return milliseconds;
}

void ScoreTally::make_room(size_t new_cells) {
  const size_t most_cells = download_value(device_, used_.data()) + new_cells;
  const size_t wanted = std::bit_ceil(most_cells + most_cells / 2 + 1);
  if (wanted <= slots_.size()) return;
  const Buffer<CellTotal> old = std::exchange(slots_, zeroed_buffer<CellTotal>(device_, wanted));
  used_.fill_bytes(0);
  launch(device_, old.size(), kernels::MoveTotals{old.span(), table()});
}

std::vector<CellTotal> ScoreTally::download() const {
  std::vector<CellTotal> totals = slots_.download();
  std::erase_if(totals, [](const CellTotal& total) { return total.count == 0; });
  std::ranges::sort(totals, {}, [](const CellTotal& total) { return total.key.bits; });
  return totals;
}

}  // namespace glimmer
