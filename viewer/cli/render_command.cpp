#include <utility>

#include <fmt/core.h>

#include "glimmer/io/files.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/platform/interrupt.h"
#include "viewer/cli/render_request.h"
#include "viewer/cli/report.h"
#include "viewer/cli/scene_source.h"
#include "viewer/reel/digest.h"
#include "viewer/reel/part.h"
#include "viewer/reel/reel.h"
#include "viewer/reel/still.h"
#include "viewer/reel/teamwork.h"
#include "viewer/system/console.h"
#include "viewer/system/progress.h"

namespace glimmer::viewer {
namespace {

void choose_samples(Range samples, Scene& scene) {
  scene.output.first_sample = samples.first;
  scene.output.samples = samples.size();
}

/// One process's part in a render. Only the leader reports, and writes a still or the statistics.
class RenderJob {
 public:
  RenderJob(const RenderRequest& request, const Crew& crew)
      : request_(request), crew_(crew), source_(request.scene, request.loading) {}

  ReelOutcome run() {
    if (crew_.leads()) check_writable(request_.output);
    if (crew_.leads() && !request_.stats.empty()) check_writable(request_.stats);
    const OpenedDevice opened = open_device(device_choice());
    load();

    const bool is_film = request_.is_film(document_.scene);
    ReelOutcome outcome = is_film ? render_film(opened) : render_still(opened);
    std::vector<std::string> warnings = outcome.stats.warnings();
    if (std::ranges::count(document_.warnings, kNoLightWarning) > 0)
      std::erase(warnings, outcome.stats.darkness);  // Loading has already warned that there is no light.
    warn(warnings);
    if (crew_.leads() && !request_.stats.empty()) write_stats(opened.device, outcome.stats, is_film);
    return outcome;
  }

 private:
  DeviceChoice device_choice() const {
    if (crew_.size() == 1 || request_.device.kind == DeviceChoice::Kind::Cpu) return request_.device;
    return device_for_rank(request_.device, crew_.local_rank(), count_gpus());
  }

  void load() {
    document_ = source_.load_whole(request_.overrides);
    Scene& scene = document_.scene;
    if (request_.sample_range &&
        std::exchange(scene.output.denoiser, StillDenoiser::None) != StillDenoiser::None) {
      document_.warnings.emplace_back(
          "the scene's denoiser is left out, since denoised parts cannot be merged");
    }
    choose_samples(request_.samples_of(scene), scene);
  }

  void check_outputs(std::vector<std::filesystem::path> outputs) const {
    outputs.emplace_back(request_.stats);
    input_files(document_.scene, document_.provenance).check_outputs(outputs);
  }

  /// Call it after the checks, so that a refused render prints only its error.
  void announce(const OpenedDevice& opened) const {
    const auto& [device, fallback_reason] = opened;
    if (crew_.leads()) warn(document_.warnings);
    if (!fallback_reason.empty()) say("using the CPU: " + fallback_reason);
    const ImageSize size = document_.scene.output.size;
    say(fmt::format("rendering {} at {}x{} on {}{}", source_.name(), size.width, size.height, device.name(),
                    crew_.size() > 1 ? fmt::format(", as rank {} of {}", crew_.rank(), crew_.size()) : ""));
  }

  ReelOutcome render_film(const OpenedDevice& opened) const {
    const Reel reel{request_.output, request_.frames_of(document_.scene), request_.resume,
                    request_.sample_range.has_value()};
    check_reel(document_.scene, reel);
    check_outputs(files_written_by(document_.scene, reel));
    const std::stop_source stop;
    const InterruptWatch watch([stop]() mutable { stop.request_stop(); });
    announce(opened);
    Progress progress;
    const auto report = [&](const ReelProgress& now) {
      if (crew_.leads()) progress.update(now.fraction, now.detail);
    };
    const Stopwatch stopwatch;
    ReelOutcome outcome = render_reel(opened.device, document_.scene, reel, report, stop.get_token(), crew_);
    outcome.summary +=
        outcome.finished ? " in " + format_duration(stopwatch.seconds()) : "; add --resume to go on";
    return outcome;
  }

  ReelOutcome render_still(const OpenedDevice& opened) const {
    const Scene& whole = document_.scene;
    check_still(request_.output, whole);
    check_outputs({request_.output});
    if (crew_.size() > 1)
      check_same_job(crew_, SceneDigest(whole).of_file(whole.playback.time) + request_.output);
    const uint32_t first = whole.output.first_sample;
    Scene scene = current_moment(whole);
    choose_samples(share_of({first, first + whole.output.samples}, crew_), scene);

    Renderer renderer(opened.device);
    const SceneUpdate update = renderer.set_scene(scene);
    const InterruptWatch watch;
    announce(opened);
    const Stopwatch stopwatch;
    add_samples(renderer, scene.output.samples, watch);
    const PooledSamples pooled = pool_samples(crew_, renderer, scene.output.first_sample);
    if (!crew_.leads()) return {};

    RenderStats stats = renderer.stats();
    stats.nonfinite_samples = pooled.nonfinite;
    std::string summary = fmt::format("wrote {}: {} spp in {}", request_.output, stats.samples,
                                      format_duration(stopwatch.seconds()));
    if (request_.sample_range) {
      const std::string digest = SceneDigest(whole).of_samples(whole.playback.time);
      write_part(request_.output, take_part(renderer, scene, digest, pooled.ranges));
      summary += ", the samples " + format_ranges(pooled.ranges);
    } else {
      write_still(request_.output, renderer, scene);
    }
    const bool finished =
        stats.samples == whole.output.samples || (request_.time_limit && !watch.interrupted());
    return {finished,
            summary,
            {.frames = 1,
             .render = stats,
             .build_ms = update.build_ms,
             .denoiser_failure = renderer.denoiser_failure(),
             .darkness = renderer.darkness()}};
  }

  /// Stops early only when every pixel has the same number of samples.
  void add_samples(Renderer& renderer, uint32_t sample_limit, const InterruptWatch& watch) const {
    Progress progress;
    const Stopwatch stopwatch;
    while (!renderer.finished()) {
      const bool even = renderer.step();
      const double time_used = stopwatch.seconds() / request_.time_limit.value_or(kInfinity);
      if (even && (time_used >= 1.0 || watch.interrupted())) return;
      if (!crew_.leads()) continue;
      const uint32_t samples = renderer.stats().samples;
      progress.update(std::max(time_used, static_cast<double>(samples) / sample_limit),
                      fmt::format("{} spp", samples * crew_.size()));
    }
  }

  void write_stats(const Device& device, const ReelStats& stats, bool is_film) const {
    const OutputSettings& goal = document_.scene.output;
    Report report{
        {"device", device.name()},
        {"width", goal.size.width},
        {"height", goal.size.height},
        {"load_ms", document_.load_ms},
        {"build_ms", stats.build_ms},
        {"spp", is_film ? goal.samples : stats.render.samples},
        {"ms_per_sample", stats.render.ms_per_sample()},
        {"rays_per_path", stats.render.rays_per_path()},
        {"denoiser", denoiser_name(stats.denoiser_failure.empty() ? goal.denoiser : StillDenoiser::BuiltIn)},
        {"nonfinite_samples", stats.render.nonfinite_samples},
        {"peak_memory_bytes", device.memory_use().peak}};
    if (is_film) {
      report.push_back({"frames", stats.frames});
      report.push_back({"update_ms", stats.frames > 1 ? stats.update_ms / (stats.frames - 1) : 0.0});
    }
    write_file_atomically(request_.stats, to_json(report));
  }

  const RenderRequest& request_;
  const Crew& crew_;
  SceneSource source_;
  Document document_;
};

class RenderCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"render",
            "Render a scene to an image, to numbered frames or to a video; needs no display",
            {"glimmer render showcase -o showcase.png",
             "glimmer render chair.glb -o chair.exr --env studio.hdr --size 3840x2160 --time-limit 60",
             "glimmer render chair.glb -o chair.mp4 --turntable --denoise",
             "glimmer render flight.glimmer -o flight_####.png --frames 0:120 --resume"}};
  }

  std::vector<OptionGroup> options() override { return request_.options(); }

  void run() override {
    request_.resolve();
    const std::unique_ptr<Crew> crew = join_crew();
    const ReelOutcome outcome = take_part_in(*crew);
    if (!crew->leads()) return;
    if (!outcome.finished) throw std::runtime_error("interrupted; " + outcome.summary);
    say(outcome.summary);
  }

 private:
  /// Ends all ranks if this one fails, since the others would wait for it for ever.
  ReelOutcome take_part_in(const Crew& crew) const {
    try {
      return RenderJob(request_, crew).run();
    } catch (const std::exception& error) {
      if (crew.size() > 1) say(fmt::format("rank {}: {}", crew.rank(), describe(error)));
      crew.abandon();
      throw;
    }
  }

  RenderRequest request_;
};

}  // namespace

std::unique_ptr<Command> make_render_command() { return std::make_unique<RenderCommand>(); }

}  // namespace glimmer::viewer
