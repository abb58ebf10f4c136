#include <utility>

#include <fmt/format.h>

#include "glimmer/engine/batch/batch.h"
#include "glimmer/engine/batch/digest.h"
#include "glimmer/engine/batch/ranks.h"
#include "glimmer/engine/batch/still.h"
#include "glimmer/engine/batch/still_renderer.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/text.h"
#include "glimmer/platform/interrupt.h"
#include "viewer/cli/render_request.h"
#include "viewer/cli/report.h"
#include "viewer/cli/scene_source.h"
#include "viewer/system/console.h"
#include "viewer/system/progress.h"

namespace glimmer::viewer {
namespace {

/// One process's part in a render. Only the root rank reports, and writes a still or the statistics.
class RenderJob {
 public:
  RenderJob(const RenderRequest& request, const Communicator& communicator)
      : request_(request), communicator_(communicator), source_(request.scene, request.loading) {}

  BatchOutcome run() {
    if (communicator_.is_root()) check_writable(request_.output);
    if (communicator_.is_root() && !request_.stats.empty()) check_writable(request_.stats);
    const OpenedDevice opened = open_device(device_choice());
    load();

    const bool is_film = request_.is_film(document_.scene);
    std::vector<Shot> shots = plan();
    for (const Shot& shot : shots) check(shot, is_film);
    fallback_reason_ = opened.fallback_reason;
    BatchOutcome outcome;
    for (const Shot& shot : shots) {
      if (&shot != shots.data() && communicator_.is_root()) say(outcome.summary);
      outcome = render(opened.device, shot, is_film);
      if (stop_.stop_requested()) break;
    }
    return outcome;
  }

 private:
  BatchOutcome render(const Device& device, const Shot& shot, bool is_film) {
    BatchOutcome outcome = is_film ? render_film(device, shot) : render_still(device, shot);
    std::vector<std::string> warnings = outcome.stats.warnings();
    if (std::ranges::count(document_.warnings, kNoLightWarning) > 0)
      std::erase(warnings, outcome.stats.darkness);  // Loading has already warned that there is no light.
    if (communicator_.is_root() && !request_.stats.empty()) write_stats(device, outcome.stats, is_film);
    request_.loading.warn(warnings);
    return outcome;
  }

  DeviceChoice device_choice() const {
    if (communicator_.size() == 1 || request_.device.kind == DeviceChoice::Kind::Cpu) return request_.device;
    return device_for_rank(request_.device, communicator_.local_rank(), count_gpus());
  }

  void load() {
    document_ = source_.load_whole(request_.overrides);
    Scene& scene = document_.scene;
    if (request_.sample_range &&
        std::exchange(scene.output.denoiser, StillDenoiser::None) != StillDenoiser::None) {
      document_.warnings.emplace_back(
          "the scene's denoiser is left out, since denoised parts cannot be merged");
    }
    if (request_.sample_range && std::exchange(scene.output.noise, 0.0f) > 0.0f)
      document_.warnings.emplace_back(
          "the scene's noise level is left out, since a part has all of its samples");
    scene.output = crop_to_region(scene.output);
    const Range samples = request_.samples_of(scene);
    scene.output.first_sample = samples.first;
    scene.output.samples = samples.size();
  }

  std::vector<Shot> plan() const {
    try {
      std::vector<Shot> shots = plan_shots(document_.scene, request_.output, request_.shots);
      if (!request_.shots.every_camera) return shots;
      for (Shot& shot : shots) override_lens(request_.overrides, shot.scene.camera);
      return shots;
    } catch (const std::invalid_argument& error) {
      throw FileError(request_.scene, error.what());
    }
  }

  Batch batch_of(const Shot& shot) const {
    return {shot.output, request_.frames_of(shot.scene), request_.resume, request_.sample_range.has_value(),
            request_.live_coarseness()};
  }

  void check(const Shot& shot, bool is_film) const {
    is_film ? check_batch(shot.scene, batch_of(shot)) : check_still(shot.output, shot.scene);
    std::vector<std::filesystem::path> outputs =
        is_film ? files_written_by(shot.scene, batch_of(shot)) : std::vector{shot.output};
    outputs.emplace_back(request_.stats);
    input_files(document_.scene, document_.provenance).check_outputs(outputs);
    if (!is_film && communicator_.size() > 1)
      check_same_job(communicator_,
                     SceneDigest(shot.scene).of_file(shot.scene.playback.time) + shot.output.string());
  }

  /// Call it once the renderer exists, so that one that does not fit prints only its error.
  void announce(const Device& device) {
    if (communicator_.is_root() && !has_announced_) request_.loading.warn(document_.warnings);
    if (!has_announced_) say_why_on_cpu(fallback_reason_);
    has_announced_ = true;
    const ImageSize size = document_.scene.output.size;
    say(fmt::format("rendering {} at {}x{} on {}{}", source_.name(), size.width, size.height, device.name(),
                    communicator_.size() > 1
                        ? fmt::format(", as rank {} of {}", communicator_.rank(), communicator_.size())
                        : ""));
  }

  BatchOutcome render_film(const Device& device, const Shot& shot) {
    const Batch batch = batch_of(shot);
    const InterruptWatch watch([stop = stop_]() mutable { stop.request_stop(); });
    announce(device);
    Progress progress;
    const auto report = [&](const BatchProgress& now) {
      if (communicator_.is_root()) progress.update(now.fraction, now.detail);
    };
    const Stopwatch stopwatch;
    BatchOutcome outcome = render_batch(device, shot.scene, batch, report, stop_.get_token(), communicator_);
    if (outcome.finished) outcome.summary += " in " + format_duration(stopwatch.seconds());
    if (!outcome.finished && !batch.live_coarseness) outcome.summary += "; add --resume to go on";
    return outcome;
  }

  BatchOutcome render_still(const Device& device, const Shot& shot) {
    Still still{shot.output, request_.time_limit};
    if (request_.sample_range)
      still.part_digest = SceneDigest(shot.scene).of_samples(shot.scene.playback.time);
    StillRenderer renderer(device, current_moment(shot.scene), still, communicator_);

    const InterruptWatch watch([stop = stop_]() mutable { stop.request_stop(); });
    announce(device);
    Progress progress;
    const auto report = [&](const StillProgress& now) {
      if (communicator_.is_root()) progress.update(now.fraction, fmt::format("{} spp", now.samples));
    };
    return renderer.run(report, stop_.get_token());
  }

  void write_stats(const Device& device, const BatchStats& stats, bool is_film) const {
    const OutputSettings& goal = document_.scene.output;
    Report report{
        {"device", device.name()},
        {"width", goal.size.width},
        {"height", goal.size.height},
        {"load_ms", document_.load_ms},
        {"build_ms", stats.build_ms},
        {"spp", is_film && goal.noise == 0.0f ? goal.samples : stats.render.samples / max(stats.frames, 1u)},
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
  const Communicator& communicator_;
  SceneSource source_;
  Document document_;
  std::stop_source stop_;
  std::string fallback_reason_;
  bool has_announced_ = false;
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
    const std::unique_ptr<Communicator> communicator = join_ranks();
    const BatchOutcome outcome = take_part_in(*communicator);
    if (!communicator->is_root()) return;
    if (!outcome.finished) throw std::runtime_error("interrupted; " + outcome.summary);
    say(outcome.summary);
  }

 private:
  /// Ends all ranks if this one fails, since the others would wait for it for ever.
  BatchOutcome take_part_in(const Communicator& communicator) const {
    try {
      return RenderJob(request_, communicator).run();
    } catch (const std::exception& error) {
      if (communicator.size() > 1) say(fmt::format("rank {}: {}", communicator.rank(), describe(error)));
      communicator.abort();
      throw;
    }
  }

  RenderRequest request_;
};

}  // namespace

std::unique_ptr<Command> make_render_command() { return std::make_unique<RenderCommand>(); }

}  // namespace glimmer::viewer
