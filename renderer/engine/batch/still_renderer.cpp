#include "glimmer/engine/batch/still_renderer.h"

#include <utility>

#include <fmt/format.h>

#include "glimmer/engine/batch/part.h"
#include "glimmer/engine/batch/ranks.h"
#include "glimmer/engine/batch/still.h"
#include "glimmer/engine/stopwatch.h"
#include "glimmer/io/text.h"

namespace glimmer {

StillRenderer::StillRenderer(const Device& device, Scene scene, Still still, const Communicator& communicator)
    : scene_(std::move(scene)),
      still_(std::move(still)),
      communicator_(communicator),
      total_samples_(scene_.output.samples),
      renderer_(device) {
  OutputSettings& output = scene_.output;
  const Range share = share_of({output.first_sample, output.first_sample + output.samples}, communicator);
  output.first_sample = share.first;
  output.samples = share.size();
  // The noise of the ranks' images is independent, so their mean has less.
  output.noise *= std::sqrt(static_cast<float>(communicator.size()));
  build_ms_ = renderer_.set_scene(scene_).build_ms;
}

BatchOutcome StillRenderer::run(const std::function<void(const StillProgress&)>& report,
                                const std::stop_token& stop) {
  const Stopwatch stopwatch;
  add_samples(report, stop);
  if (stop.stop_requested() && !still_.write_if_stopped) return {};
  const PooledSamples pooled = pool_samples(communicator_, renderer_, scene_.output.first_sample);
  if (!communicator_.is_root()) return {};

  RenderStats stats = renderer_.stats();
  stats.nonfinite_samples = pooled.nonfinite;
  std::string summary = fmt::format("wrote {}: {} spp in {}", still_.output.string(), stats.samples,
                                    format_duration(stopwatch.seconds()));
  if (still_.part_digest) {
    write_part(still_.output, take_part(renderer_, scene_, *still_.part_digest, pooled.ranges));
    summary += ", the samples " + format_ranges(pooled.ranges);
  } else {
    write_still(still_.output, renderer_, scene_);
  }
  return {.finished = stats.samples == total_samples_ || !stop.stop_requested(),
          .summary = summary,
          .stats = {.frames = 1,
                    .render = stats,
                    .build_ms = build_ms_,
                    .denoiser_failure = renderer_.denoiser_failure(),
                    .darkness = renderer_.darkness(),
                    .texture_loss = renderer_.texture_loss()}};
}

/// A picture that will be written stops early only at the end of a sample.
void StillRenderer::add_samples(const std::function<void(const StillProgress&)>& report,
                                const std::stop_token& stop) {
  const Stopwatch stopwatch;
  while (!renderer_.finished()) {
    const bool is_even = renderer_.step();
    const double time_used = stopwatch.seconds() / still_.time_limit.value_or(kInfinity);
    if (stop.stop_requested() && (is_even || !still_.write_if_stopped)) return;
    if (is_even && time_used >= 1.0) return;
    report({std::max(time_used, renderer_.progress()), renderer_.stats().samples * communicator_.size()});
  }
}

}  // namespace glimmer
