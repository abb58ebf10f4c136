// MP4 files, which ffmpeg makes from frames that wait as PNG files in a folder beside the video. So a render
// that is stopped, killed or let down by ffmpeg loses none of them.
#pragma once

#include <filesystem>
#include <functional>

#include "glimmer/engine/batch/range.h"
#include "glimmer/scene/scene.h"

namespace glimmer {

bool is_video(const std::filesystem::path& path);

/// Throws, saying why, unless there is an ffmpeg that can encode H.264.
void check_video_encoder();

class Video {
 public:
  explicit Video(std::filesystem::path path);

  /// Throws if it could not take this scene, or ffmpeg could not make it.
  void check(const Scene& scene) const;

  const std::filesystem::path& folder() const { return folder_; }
  /// For frame_path().
  std::filesystem::path frame_pattern() const;

  /// Encodes these frames, and returns the file that holds them. That is the video's own unless `is_whole` is
  /// false and there already is one. `report` is told each frame in turn.
  std::filesystem::path encode(const Scene& scene, Range frames, bool is_whole,
                               const std::function<void(uint32_t)>& report) const;

  /// Also removes the folder, unless it holds other files, such as the frames of a longer job.
  void remove_frames(Range frames) const;

 private:
  std::filesystem::path path_;
  std::filesystem::path folder_;
};

}  // namespace glimmer
