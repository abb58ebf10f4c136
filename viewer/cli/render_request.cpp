#include "viewer/cli/render_request.h"

#include <fmt/format.h>

#include "glimmer/engine/batch/batch.h"
#include "glimmer/engine/batch/frame_files.h"
#include "glimmer/engine/batch/video.h"
#include "glimmer/io/image/write_image.h"
#include "glimmer/scene/timeline.h"
#include "viewer/cli/options.h"
#include "viewer/cli/values.h"

namespace glimmer::viewer {
namespace {

constexpr float kLongestTimeLimit = 1e7f;

void refuse_if(bool is_wrong, const std::string& message) {
  if (is_wrong) throw UsageError(message);
}

Range close_range(Range range, uint32_t count, const char* option) {
  if (range.end == kNone) range.end = count;
  refuse_if(range.first >= range.end,
            fmt::format("{} starts at {}, but the scene's last is {}", option, range.first, count - 1));
  return range;
}

}  // namespace

std::vector<OptionGroup> RenderRequest::options() {
  const auto set_output = [this](Text text) {
    refuse_if(!image_format_of(text) && !is_video(text),
              "expected a name that ends in .png, .jpg, .exr or .mp4");
    output = text;
  };
  return with_scene_options(
      {scene_argument(scene, true),
       {"-o,--output", "FILE", "A .png, .jpg, .exr or .mp4; #### in a name becomes each frame's number",
        set_output, true},
       {"--layers", "", "Add passes to an .exr: albedo, normal, depth, ids, mattes and the light's parts",
        [this](Text) { overrides.layers = true; }},
       stage_option(overrides),
       {"--every-variant", "", "Render each variant, to a file that has its name added",
        [this](Text) { shots.every_variant = true; }},
       {"--every-camera", "", "The same for each named camera", [this](Text) { shots.every_camera = true; }},
       {"--time-limit", "SECONDS", "Stop after this long; alone, it lifts the sample limit",
        [this](Text text) { time_limit = parse_number(text, 0.001f, kLongestTimeLimit); }},
       {"--noise", "LEVEL", "Stop at this relative error, such as 0.02; alone, it lifts the sample limit",
        [this](Text text) { overrides.noise = parse_number(text, 0.0001f, 1.0f); }},
       {"--frames", "A:B", "Render the frames from A up to, but without, B. The first is 0",
        [this](Text text) { frames = parse_range(text, kMostFrames); }},
       {"--resume", "", "Skip the frames that the same command has already written",
        [this](Text) { resume = true; }},
       {"--render-scale", "SHARE", "With --denoiser live, render this share of each side, from 0.34 to 1",
        [this](Text text) { render_scale = parse_number(text, 0.34f, 1.0f); }},
       {"--sample-range", "A:B",
        "Take the samples from A up to, but without, B, as an .exr for glimmer merge",
        [this](Text text) { sample_range = parse_range(text, kMaxSamples); }},
       device_option(device),
       stats_option(stats)},
      loading, overrides);
}

void RenderRequest::resolve() {
  check_conflicts();
  if ((time_limit || overrides.noise) && !overrides.samples) overrides.samples = kMaxSamples;
  overrides.playback.follows_any_path =
      demands_film() || (has_frame_marks(output) && !overrides.playback.time);
}

bool RenderRequest::is_film(const Scene& loaded) const {
  const bool film = demands_film() || (overrides.playback.follows_any_path && frame_count(loaded) > 1);
  refuse_if(film && time_limit,
            "--time-limit is for a still; frames need the same --spp, or they would flicker");
  refuse_if(!film && resume, "--resume is for numbered frames or an .mp4");
  refuse_if(!film && render_scale, "--render-scale is for numbered frames or an .mp4");
  return film;
}

std::optional<float> RenderRequest::live_coarseness() const {
  return overrides.denoiser == DenoiserChoice::Live ? std::optional(1.0f / render_scale.value_or(1.0f))
                                                    : std::nullopt;
}

Range RenderRequest::frames_of(const Scene& loaded) const {
  refuse_if(!frames && duration_of(loaded) == 0.0f,
            "nothing in the scene moves: it has no animation or camera path; try --turntable");
  return close_range(frames.value_or(Range{0, kNone}), frame_count(loaded), "--frames");
}

Range RenderRequest::samples_of(const Scene& loaded) const {
  return sample_range ? close_range(*sample_range, loaded.output.samples, "--sample-range")
                      : Range{0, loaded.output.samples};
}

bool RenderRequest::demands_film() const {
  return is_video(output) || frames || (overrides.playback.wants_turntable() && !overrides.playback.time);
}

/// Refuses any option that would otherwise be silently ignored.
void RenderRequest::check_conflicts() const {
  const bool is_exr = image_format_of(output) == ImageFormat::Exr;
  refuse_if(stats == output, "--stats would replace the picture");
  refuse_if(overrides.layers && !is_exr, "--layers needs an .exr");
  refuse_if(overrides.view.value_or(View::Light) != View::Light && is_exr,
            "--view needs a .png or .jpg; an .exr takes --layers");
  refuse_if(overrides.playback.time && demands_film(),
            "--time picks one still; choose a film's part with --frames");
  refuse_if(shots.every_variant && !loading.options.variant.empty(), "--every-variant takes no --variant");
  refuse_if(shots.every_camera && (!loading.camera.empty() || overrides.eye || overrides.target),
            "--every-camera takes no --camera, --eye or --target");
  refuse_if((shots.every_variant || shots.every_camera) && !stats.empty(), "--stats is for a single render");
  refuse_if(render_scale && !live_coarseness(), "--render-scale needs --denoiser live");
  if (!sample_range) return;
  refuse_if(!is_exr, "--sample-range needs an .exr, which glimmer merge can join with others");
  refuse_if(overrides.noise.has_value(),
            "--sample-range takes no --noise, since a part has all of its samples");
  refuse_if(overrides.denoiser.value_or(DenoiserChoice::None) != DenoiserChoice::None,
            "--sample-range takes no denoiser, since denoised parts cannot be merged");
  refuse_if(sample_range->end != kNone && sample_range->end > overrides.samples.value_or(kMaxSamples),
            "--sample-range ends past --spp");
}

}  // namespace glimmer::viewer
