#include "glimmer/engine/batch/batch.h"

#include <fmt/format.h>

#include "glimmer/engine/batch/frame_files.h"
#include "glimmer/engine/batch/frame_renderer.h"
#include "glimmer/engine/batch/ranks.h"
#include "glimmer/engine/batch/video.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/text.h"
#include "glimmer/scene/timeline.h"

namespace glimmer {
namespace {

std::string frames_text(uint32_t count) { return fmt::format("{} frame{}", count, count == 1 ? "" : "s"); }

Range frames_of(const Scene& scene, const Batch& batch) {
  return batch.frames.value_or(Range{0, frame_count(scene)});
}

std::filesystem::path pattern_of(const Batch& batch) {
  return is_video(batch.output) ? Video(batch.output).frame_pattern() : batch.output;
}

class BatchRun {
 public:
  BatchRun(const Device& device, const Scene& scene, const Batch& batch,
           const std::function<void(const BatchProgress&)>& report, const Communicator& communicator)
      : scene_(scene),
        batch_(batch),
        report_(report),
        communicator_(communicator),
        frames_(frames_of(scene, batch)),
        renderer_(device, scene, pattern_of(batch), batch) {}

  BatchOutcome run(const std::stop_token& stop) {
    check_same_job(communicator_, fmt::format("{} {} {}", renderer_.job(), format_ranges({frames_}),
                                              batch_.output.string()));
    if (is_video(batch_.output)) make_folder();
    render_share(stop);
    gather_counts();
    if (!communicator_.is_root()) return {};
    std::string summary = is_video(batch_.output) ? finish_video() : describe_images();
    if (skipped_ > 0) summary += fmt::format(" ({} kept from an earlier run)", skipped_);
    return {is_finished(), summary, renderer_.stats()};
  }

 private:
  bool is_finished() const { return rendered_ + skipped_ == frames_.size(); }

  void make_folder() const {
    const std::filesystem::path folder = Video(batch_.output).folder();
    std::error_code error;
    create_directory(folder, error);
    if (error) throw FileError(folder, "cannot be made: " + error.message());
  }

  /// Ranks take frames in turn, so that slow stretches are shared, and what is finished has few gaps.
  void render_share(const std::stop_token& stop) {
    std::vector<uint32_t> wanted;
    for (uint32_t frame = frames_.first + communicator_.rank(); frame < frames_.end;
         frame += communicator_.size()) {
      if (batch_.resume && renderer_.is_written(frame)) {
        ++skipped_;
      } else {
        wanted.push_back(frame);
      }
    }
    for (const uint32_t frame : wanted) {
      const auto report = [&](double share) {
        report_({(rendered_ + share) / static_cast<double>(wanted.size()), place_of(frame)});
      };
      if (!renderer_.render(frame, report, stop)) break;
      ++rendered_;
    }
    renderer_.flush();
  }

  std::string place_of(uint32_t frame) const {
    return fmt::format("frame {} of {}", frame - frames_.first + 1, frames_.size());
  }

  void gather_counts() {
    communicator_.gather(fmt::format("{} {}", rendered_, skipped_), [&](std::string_view counts) {
      rendered_ += parse_number<uint32_t>(take_word(counts)).value();
      skipped_ += parse_number<uint32_t>(take_word(counts)).value();
    });
  }

  std::string describe_images() const {
    const uint32_t count = rendered_ + skipped_;
    if (count == 0) return "no frame was finished";
    const std::string first = frame_path(batch_.output, frames_.first);
    if (!is_finished())
      return fmt::format("wrote {} of {}, from {}", count, frames_text(frames_.size()), first);
    if (count == 1) return "wrote " + first;
    return fmt::format("wrote {} to {}: {}", first,
                       frame_path(batch_.output, frames_.end - 1).filename().string(), frames_text(count));
  }

  std::string finish_video() const {
    const Video video(batch_.output);
    Range ready{frames_.first, frames_.first};
    while (ready.end < frames_.end && renderer_.is_written(ready.end)) ++ready.end;
    if (is_finished() && ready != frames_) {
      throw FileError(frame_path(video.frame_pattern(), ready.end),
                      "the frame was rendered, but is not there; all ranks must share the video's folder");
    }
    if (ready.size() == 0) {
      std::error_code ignored;
      remove(video.folder(), ignored);  // Only if it is empty.
      return "the first frame was not finished";
    }
    const std::string written = video.encode(
        scene_, ready, is_finished(), [&](uint32_t frame) { report_({1.0, "encoding " + place_of(frame)}); });
    if (!is_finished())
      return fmt::format("wrote {}: {} of {}", written, ready.size(), frames_text(frames_.size()));
    video.remove_frames(ready);
    return fmt::format("wrote {}: {}", written, frames_text(ready.size()));
  }

  const Scene& scene_;
  const Batch& batch_;
  const std::function<void(const BatchProgress&)>& report_;
  const Communicator& communicator_;
  Range frames_;
  FrameRenderer renderer_;
  uint32_t rendered_ = 0;
  uint32_t skipped_ = 0;
};

}  // namespace

std::vector<std::string> BatchStats::warnings() const {
  std::vector<std::string> lines;
  if (!darkness.empty()) lines.push_back(darkness);
  if (!texture_loss.empty()) lines.push_back(texture_loss);
  if (!denoiser_failure.empty())
    lines.push_back(denoiser_failure + "; the built-in denoiser was used instead");
  return lines;
}

void check_batch(const Scene& scene, const Batch& batch) {
  const Range frames = frames_of(scene, batch);
  if (frames.first >= frames.end) throw FileError(batch.output, "there are no frames to render");
  if (frames.end > kMostFrames)
    throw FileError(batch.output, fmt::format("a film can have at most {} frames", kMostFrames));
  if (is_video(batch.output)) {
    Video(batch.output).check(scene);
  } else if (image_format_of(batch.output)) {
    check_writable(frame_path(batch.output, frames.first));
  } else {
    throw FileError(batch.output, "expected a name that ends in .mp4, .png, .jpg or .exr");
  }
  check_still(batch.output, scene);
  if (!batch.live_coarseness) return;
  if (batch.resume)
    throw FileError(batch.output, "live frames draw on each other, so they cannot be resumed");
  if (*batch.live_coarseness > 1.0f && (scene.output.layers || scene.display.view != View::Light))
    throw FileError(batch.output, "only the light can be rendered smaller than it is written");
}

std::vector<std::filesystem::path> files_written_by(const Scene& scene, const Batch& batch) {
  std::vector<std::filesystem::path> files;
  const Range frames = frames_of(scene, batch);
  const std::filesystem::path pattern = pattern_of(batch);
  for (uint32_t frame = frames.first; frame < frames.end; ++frame)
    files.push_back(frame_path(pattern, frame));
  if (!is_video(batch.output)) return files;

  const std::filesystem::path folder = Video(batch.output).folder();
  files.insert(files.end(), {batch.output, folder});
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (is_video(entry->path())) files.push_back(entry->path());  // The encoder keeps its drafts there.
  }
  return files;
}

BatchOutcome render_batch(const Device& device, const Scene& scene, const Batch& batch,
                          const std::function<void(const BatchProgress&)>& report,
                          const std::stop_token& stop, const Communicator& communicator) {
  check_batch(scene, batch);
  if (batch.live_coarseness && communicator.size() > 1)
    throw FileError(batch.output, "live frames draw on each other, so ranks cannot share them");
  return BatchRun(device, scene, batch, report, communicator).run(stop);
}

}  // namespace glimmer
