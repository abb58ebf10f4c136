// MP4 files, decoded again to see what a player would get.
#include "batch_fixture.h"

namespace glimmer::test {
namespace {

class Mp4 : public BatchProgram {
 protected:
  void SetUp() override {
    if (!has_ffmpeg()) GTEST_SKIP() << "there is no ffmpeg";
  }

  /// The planes of every frame, with no conversion.
  std::string decode(const std::string& video) const {
    return Process({"ffmpeg", "-nostdin", "-v", "error", "-i", "file:" + video, "-f", "rawvideo", "-"},
                   setting)
        .wait()
        .output;
  }

  /// Puts a script on PATH in ffmpeg's place. It runs `encoding` first, unless it is only asked for its
  /// encoders.
  void wrap_ffmpeg(const std::string& encoding) {
    const std::string usual = std::getenv("PATH");
    const auto script = folder.write("bin/ffmpeg", "#!/bin/sh\nif [ \"$2\" != -encoders ]; then " + encoding +
                                                       "; fi\nPATH=$USUAL_PATH exec ffmpeg \"$@\"\n");
    permissions(script, std::filesystem::perms::owner_all);
    setting.variables["USUAL_PATH"] = usual;
    setting.variables["PATH"] = path("bin").string() + ":" + usual;
  }

  const Arguments turn = {"cards.obj", "--spp", "2", "--turntable", "--turn-time", "1", "--fps", "4"};
};

TEST_F(Mp4, FollowsTheSavedPathAndPlaysAnywhere) {
  write_flight();
  render({"flight.glimmer", "-o", "flight.mp4"});
  const std::string stream = probe("flight.mp4");
  for (const char* line :
       {"codec_name=h264", "pix_fmt=yuv420p", "width=32", "height=16", "color_range=tv", "color_space=bt709",
        "color_transfer=iec61966-2-1", "color_primaries=bt709", "r_frame_rate=4/1", "nb_read_frames=13"}) {
    EXPECT_THAT(stream, HasSubstr("\n" + std::string(line) + "\n"));
  }
  EXPECT_LT(contents("flight.mp4").find("moov"), contents("flight.mp4").find("mdat"));
  EXPECT_FALSE(exists(path("flight.mp4.frames")));

  constexpr size_t kFrameBytes = 32 * 16 * 3 / 2;
  constexpr size_t kLowInThePicture = 32 * 12 + 16;
  const std::string frames = decode("flight.mp4");
  ASSERT_EQ(frames.size(), 13 * kFrameBytes);
  EXPECT_LT(static_cast<uint8_t>(frames[kLowInThePicture]), 150);
  EXPECT_GT(static_cast<uint8_t>(frames[12 * kFrameBytes + kLowInThePicture]), 220);
}

TEST_F(Mp4, ColoursAreBt709sUpToTheEdgeOfAnOddSize) {
  constexpr size_t kPixels = size_t{34} * 18;
  for (const auto& [name, color] :
       {std::pair{"#ff0000", Vec3(1, 0, 0)}, {"#33cc66", Vec3(0.2f, 0.8f, 0.4f)}}) {
    render({"cards.obj", "--size", "33x17", "--spp", "1", "--eye", "0,0,5", "--target", "0,0,9",
            "--background", name, "--frames", "0", "-o", "flat.mp4"});
    const float luma = dot(color, Vec3(0.2126f, 0.7152f, 0.0722f));
    const Vec3 expected(16 + 219 * luma, 128 + 224 * (color.z - luma) / 1.8556f,
                        128 + 224 * (color.x - luma) / 1.5748f);
    const std::string planes = decode("flat.mp4");
    ASSERT_EQ(planes.size(), kPixels * 3 / 2);
    for (size_t index = 0; index < planes.size(); ++index) {
      const int plane = index < kPixels ? 0 : 1 + static_cast<int>((index - kPixels) / (kPixels / 4));
      ASSERT_NEAR(static_cast<uint8_t>(planes[index]), expected[plane], 1.5f) << name << " at " << index;
    }
  }
}

TEST_F(Mp4, AnyNameAndTheSmallestSizeWork) {
  for (const std::string name : {"-y.mp4", "pipe:1 %d##.mp4", "$(touch x);'\".MP4"}) {
    render(turn + Arguments{"--output=" + name, "--size", "1x1"});
    EXPECT_THAT(probe(name), HasSubstr("nb_read_frames=4\n")) << name;
  }
  EXPECT_FALSE(exists(path("x")));
}

TEST_F(Mp4, CtrlCLeavesOneThatPlaysAndResumeFinishesIt) {
  const Arguments job = turn + Arguments{"--spp", "128", "-o", "a.mp4"};
  const auto has_third_frame = [&](const Process&) { return exists(path("a.mp4.frames/frame_000002.png")); };
  EXPECT_EQ(interrupt(job + Arguments{"--frames", "0:9999"}, has_third_frame).status, 1);
  const size_t kept = files_in("a.mp4.frames", ".png").size();
  EXPECT_THAT(probe("a.mp4"), HasSubstr("nb_read_frames=" + std::to_string(kept) + "\n"));

  const Arguments longer = {"--frames", "0:" + std::to_string(kept + 2)};
  render(job + longer + Arguments{"--resume", "--stats", "stats.json"});
  EXPECT_EQ(JsonValues(contents("stats.json")).number("/frames"), 2);
  render(job + longer + Arguments{"-o", "straight.mp4"});
  EXPECT_EQ(contents("a.mp4"), contents("straight.mp4"));

  // Part of a film does not replace a whole one.
  const Outcome again = interrupt(job + Arguments{"--frames", "0:9999"}, has_third_frame);
  EXPECT_THAT(again.errors, HasSubstr("a.mp4.frames/unfinished.mp4"));
  EXPECT_THAT(probe("a.mp4.frames/unfinished.mp4"), HasSubstr("codec_name=h264"));
  EXPECT_EQ(contents("a.mp4"), contents("straight.mp4"));
}

TEST_F(Mp4, AShortOneLeavesTheOtherFramesOfALongerJob) {
  create_directory(path("a.mp4.frames"));
  render(turn + Arguments{"--frames", "0:4", "-o", "a.mp4.frames/frame_######.png"});
  render(turn + Arguments{"--frames", "0:2", "-o", "a.mp4"});
  EXPECT_EQ(files_in("a.mp4.frames", ".png").size(), 2);
  EXPECT_TRUE(exists(path("a.mp4.frames/frame_000003.png")));
}

TEST_F(Mp4, TheTerminalsCtrlCDoesNotReachFfmpeg) {
  wrap_ffmpeg("touch started; while [ -e started ]; do sleep 0.02; done");
  Process process(
      Arguments{"setsid"} + glimmer_command(Arguments{"render", "--size", "8x8", "-o", "a.mp4"} + turn),
      setting);
  ASSERT_TRUE(eventually([&] { return exists(path("started")); }));
  ASSERT_EQ(kill(-process.id(), SIGINT), 0);
  remove(path("started"));
  EXPECT_EQ(process.wait().status, 0);
  EXPECT_THAT(probe("a.mp4"), HasSubstr("nb_read_frames=4\n"));
}

TEST_F(Mp4, FfmpegsFailureIsReportedAndLosesNothing) {
  wrap_ffmpeg("echo 'No space left on device' >&2; echo 'Conversion failed' >&2; exit 1");
  folder.write("a.mp4", "precious");
  // More bytes than a socket holds, so that some are written after ffmpeg has gone.
  const Outcome outcome =
      run({"render", "cornell-box", "--size", "128x128", "--spp", "1", "--frames", "0:16", "-o", "a.mp4"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors,
              HasSubstr("a.mp4: ffmpeg failed: No space left on device; the frames are kept"));
  EXPECT_EQ(contents("a.mp4"), "precious");
  EXPECT_EQ(files_in("a.mp4.frames", ".png").size(), 16);
}

TEST_F(Mp4, WhatCannotWorkIsSaidBeforeRendering) {
  const Arguments job = Arguments{"render", "-o", "a.mp4"} + turn;
  expect_one_line(job + Arguments{"--background", "transparent"}, 1, "transparent");
  expect_one_line(job + Arguments{"--size", "20000x2"}, 1, "at most 16384");
  setting.variables["PATH"] = path("bin");
  expect_one_line(job, 1, "needs ffmpeg, which is not on PATH");
  permissions(folder.write("bin/ffmpeg", "#!/bin/sh\necho ' V..... libx264rgb '\n"),
              std::filesystem::perms::owner_all);
  expect_one_line(job, 1, "lacks the H.264 encoder");
  EXPECT_FALSE(exists(path("a.mp4.frames")));
}

}  // namespace
}  // namespace glimmer::test
