#include "glimmer/engine/batch/video.h"

#include <fmt/format.h>

#include "glimmer/engine/batch/frame_files.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/files.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"
#include "glimmer/platform/child_process.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

constexpr const char* kEncoder = "libx264";
constexpr uint32_t kLongestVideoSide = 16384;
constexpr const char* kDraftName = "draft.mp4";
constexpr const char* kUnfinishedName = "unfinished.mp4";

/// Colour at half resolution needs even sides, so an odd one repeats its last row or column. Unless it is
/// told, ffmpeg converts by BT.601's matrix whatever the tags say. The frames keep sRGB's curve, so the tag
/// names that: under BT.709's, players that manage colour would show other midtones than the stills have.
std::string video_filters(ImageSize size) {
  const uint32_t right = size.width % 2;
  const uint32_t bottom = size.height % 2;
  return fmt::format(
      "format=gbrp,pad={}:{},fillborders=right={}:bottom={}:mode=smear,"
      "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,format=yuv420p,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv",
      size.width + right, size.height + bottom, right, bottom);
}

/// With "file:" before it, no name can be taken for an option or a protocol.
std::vector<std::string> encoding_command(const Scene& scene, const fs::path& output) {
  std::vector<std::string> command = {"ffmpeg", "-nostdin", "-y", "-xerror", "-loglevel", "error"};
  command.insert(command.end(), {"-f", "image2pipe", "-c:v", "png", "-framerate",
                                 fmt::format("{}", scene.playback.fps), "-i", "pipe:0"});
  command.insert(command.end(), {"-vf", video_filters(scene.output.size), "-c:v", kEncoder, "-crf", "17"});
  command.insert(command.end(), {"-movflags", "+faststart", "-f", "mp4", "file:" + output.string()});
  return command;
}

/// Its first complaint is the cause, and the rest follow from that.
std::string ffmpeg_failure(const ProcessEnd& end) {
  if (end.signal != 0) return fmt::format("ffmpeg was ended by signal {}", end.signal);
  std::string_view errors = trim(end.errors);
  if (errors.empty()) return fmt::format("ffmpeg failed with status {}", end.status);
  return "ffmpeg failed: " + single_line(take_line(errors));
}

}  // namespace

void check_video_encoder() {
  ProcessEnd end;
  try {
    end = ChildProcess({"ffmpeg", "-hide_banner", "-encoders"}).finish();
  } catch (const std::system_error& error) {
    const bool is_missing = error.code() == std::errc::no_such_file_or_directory;
    throw std::runtime_error(
        "an .mp4 needs ffmpeg, which " +
        (is_missing ? "is not on PATH" : "cannot be started: " + error.code().message()) +
        "; install it, or render numbered .png frames");
  }
  if (end.status != 0 || end.signal != 0) throw std::runtime_error(ffmpeg_failure(end));
  if (end.output.find(fmt::format(" {} ", kEncoder)) == std::string::npos) {
    throw std::runtime_error(fmt::format(
        "this ffmpeg lacks the H.264 encoder {}; install one that has it, or render numbered .png frames",
        kEncoder));
  }
}

bool is_video(const fs::path& path) { return lowercase_extension(path) == ".mp4"; }

Video::Video(fs::path path) : path_(std::move(path)), folder_(path_.string() + ".frames") {}

void Video::check(const Scene& scene) const {
  if (scene.backdrop.background == Background::Transparent) {
    throw FileError(path_, "a video cannot have a transparent background; use numbered .png or .exr frames");
  }
  if (max(scene.output.size.width, scene.output.size.height) > kLongestVideoSide) {
    throw FileError(path_, fmt::format("a video's sides can be at most {}", kLongestVideoSide));
  }
  check_writable(path_);
  try {
    check_video_encoder();
  } catch (const std::runtime_error& error) {
    throw FileError(path_, error.what());
  }
}

fs::path Video::frame_pattern() const { return folder_ / "frame_######.png"; }

fs::path Video::encode(const Scene& scene, Range frames, bool is_whole,
                       const std::function<void(uint32_t)>& report) const {
  const fs::path draft = folder_ / kDraftName;
  ChildProcess ffmpeg(encoding_command(scene, draft));
  uint32_t frame = frames.first;
  while (frame < frames.end && ffmpeg.feed(read_file(frame_path(frame_pattern(), frame)))) report(frame++);
  const ProcessEnd end = ffmpeg.finish();
  if (end.status != 0 || end.signal != 0 || frame < frames.end) {
    throw FileError(path_,
                    fmt::format("{}; the frames are kept in {}", ffmpeg_failure(end), folder_.string()));
  }

  fs::path target = is_whole || !fs::exists(path_) ? path_ : folder_ / kUnfinishedName;
  write_file_atomically(target, read_file(draft));
  fs::remove(draft);
  return target;
}

void Video::remove_frames(Range frames) const {
  std::error_code ignored;
  for (uint32_t frame = frames.first; frame < frames.end; ++frame)
    fs::remove(frame_path(frame_pattern(), frame), ignored);
  fs::remove(folder_ / kUnfinishedName, ignored);
  fs::remove(folder_, ignored);
}

}  // namespace glimmer
