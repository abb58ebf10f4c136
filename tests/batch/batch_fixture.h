#pragma once

#include <csignal>
#include <set>

#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/scene/scene_builder.h"
#include "program_support/program_fixture.h"

namespace glimmer::test {

using testing::ElementsAre;
using testing::HasSubstr;

class BatchProgram : public Program {
 protected:
  static constexpr float kSkyRadiance = 0.25f;

  /// "flight.glimmer": under an even sky, the path "Pass" flies for 3 s at 4 frames a second, and a bright
  /// card sweeps into the picture from the right. The top left corner always sees the sky.
  void write_flight() const {
    Scene scene;
    SceneBuilder(scene, "flight")
        .add_rectangle_light("Card", {25, -4, 0}, {30, 0, 0}, {0, 10, 0}, Vec3(4.0f));
    scene.environment = {.kind = EnvironmentKind::Color, .color = Vec3(kSkyRadiance)};
    scene.output.samples = 2;
    scene.playback.fps = 4.0f;
    const auto key = [](float time, float x) {
      return CameraKey{time, {.eye = {x, 0, 5}, .target = {x, 0, 0}}};
    };
    scene.camera_paths.push_back({"Pass", {key(0.0f, -10.0f), key(3.0f, 30.0f)}});
    save_scene(path("flight.glimmer"), scene);
  }

  std::filesystem::path path(const std::string& name) const { return folder.path() / name; }
  ByteImage png(const std::string& name) const { return read_png(path(name)); }

  std::set<std::string> files_in(const std::string& subfolder, const std::string& extension) const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path(subfolder))) {
      if (entry.path().extension() == extension) names.insert(entry.path().filename());
    }
    return names;
  }

  /// Renders until `sign` holds, and then presses Ctrl-C.
  Outcome interrupt(const Arguments& arguments, const std::function<bool(const Process&)>& sign) const {
    Process process(glimmer_command(Arguments{"render", "--size", "32x16"} + arguments), setting);
    EXPECT_TRUE(eventually([&] { return sign(process) || !process.running(); }));
    process.signal(SIGINT);
    return process.wait();
  }

  /// The largest difference between two EXRs in these channels, relative to the value where that exceeds 1.
  float exr_difference(const std::string& a, const std::string& b,
                       const ChannelNames& channels = {"R", "G", "B"}) const {
    const FloatImage first = read_layers(path(a), {&channels, 1}).front();
    const FloatImage second = read_layers(path(b), {&channels, 1}).front();
    if (first.size != second.size) return kInfinity;
    float largest = 0.0f;
    for (size_t index = 0; index < first.pixels.size(); ++index) {
      for (int channel = 0; channel < 4 && channels[channel]; ++channel) {
        const float p = first.pixels[index][channel];
        const float q = second.pixels[index][channel];
        const float difference = p == q ? 0.0f : std::abs(p - q) / std::max(std::abs(p), 1.0f);
        largest = is_finite(difference) ? std::max(largest, difference) : kInfinity;
      }
    }
    return largest;
  }

  /// What ffprobe says of a video's stream, as lines of "name=value".
  std::string probe(const std::string& video) const {
    const Outcome outcome =
        Process({"ffprobe", "-v", "error", "-count_frames", "-show_streams", "file:" + video}, setting)
            .wait();
    EXPECT_EQ(outcome.errors, "");
    return outcome.output;
  }

  static bool has_ffmpeg() { return Process({"ffprobe", "-version"}).wait().status == 0; }

  /// Sums in another order differ by a few units in a float's last place.
  static constexpr float kRounding = 2e-6f;
};

}  // namespace glimmer::test
