// Numbered frames, and the options that choose a moment.
#include "batch_fixture.h"
#include "glimmer/engine/batch/frame_files.h"

namespace glimmer::test {
namespace {

using Frames = BatchProgram;

const Arguments kTurningCards = {"cards.obj", "--spp", "2", "--turntable", "--turn-time", "1", "--fps", "4"};

/// "slide.gltf": a triangle that the clip "Right" takes 2 to the right in a second, and "Left" to the left.
void write_slide(const ScratchFolder& folder) {
  const std::vector<float> numbers = {-1, -1, 0, 1, -1, 0,      0, 1, 0,  /**/ 0, 1, /**/ 0,
                                      0,  0,  2, 0, 0,  /**/ 0, 0, 0, -2, 0,      0};
  folder.write("slide.bin", {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)});
  folder.write("slide.gltf",
               R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "buffers": [{"uri": "slide.bin", "byteLength": 92}], "bufferViews": [{"buffer": 0, "byteLength": 92}],
    "accessors": [
      {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
      {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2, "byteOffset": 36},
      {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 44},
      {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 68}],
    "animations": [
      {"name": "Right", "samplers": [{"input": 1, "output": 2}],
       "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
      {"name": "Left", "samplers": [{"input": 1, "output": 3}],
       "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
}

/// The x of the middle of what is opaque, in pixels.
float opaque_centre(const ByteImage& image) {
  float moment = 0.0f;
  float mass = 0.0f;
  for (size_t index = 0; index < image.pixels.size(); ++index) {
    moment += image.pixels[index].a * (static_cast<float>(index % image.size.width) + 0.5f);
    mass += image.pixels[index].a;
  }
  return moment / mass;
}

TEST(FrameNames, TakeTheNumberAndNothingElse) {
  EXPECT_EQ(frame_path("out_####.png", 12), "out_0012.png");
  EXPECT_EQ(frame_path("##.exr", 123), "123.exr");
  EXPECT_EQ(frame_path("a##/take#2.v1.jpg", 3), "a##/take#2.v1_0003.jpg");
  EXPECT_EQ(frame_path("a##b###c#.png", 3), "a##b003c#.png");
  EXPECT_EQ(frame_path("%s%n%04d{}.png", 3), "%s%n%04d{}_0003.png");
}

TEST_F(Frames, ATurntableLeavesOutTheFrameThatWouldRepeat) {
  render(kTurningCards + Arguments{"-o", "turn.png", "--stats", "stats.json"});
  EXPECT_THAT(files_in("", ".png"),
              ElementsAre("turn_0000.png", "turn_0001.png", "turn_0002.png", "turn_0003.png"));
  EXPECT_EQ(JsonValues(contents("stats.json")).number("/frames"), 4);
  EXPECT_GT(largest_difference(png("turn_0000.png"), png("turn_0002.png")), 100);
  render(kTurningCards + Arguments{"-o", "turn.png", "--frames", "4"});
  EXPECT_EQ(largest_difference(png("turn_0000.png"), png("turn_0004.png")), 0);
}

TEST_F(Frames, TheTurntablesKindMayBeLeftOutBeforeTheScene) {
  render({"--turntable", "cards.obj", "--time", "1", "--spp", "2", "-o", "implied.png"});
  render({"--turntable", "orbit", "cards.obj", "--time", "1", "--spp", "2", "-o", "orbit.png"});
  EXPECT_EQ(contents("implied.png"), contents("orbit.png"));
}

TEST_F(Frames, LiveOnesDrawOnEachOtherAndMayBeRenderedSmaller) {
  const Arguments job = {"cornell-box", "--turntable", "--turn-time",    "100", "--shutter", "0",
                         "--spp",       "1",           "--auto-exposure"};
  const Arguments live = job + Arguments{"--denoiser", "live"};
  render(job + Arguments{"--denoiser", "built-in", "-o", "alone##.png", "--frames", "0:3"});
  render(live + Arguments{"-o", "live##.png", "--frames", "0:3"});
  render(live + Arguments{"-o", "again##.png", "--frames", "0:3"});
  render(live + Arguments{"-o", "half##.png", "--frames", "0:3", "--render-scale", "0.5"});
  EXPECT_EQ(largest_difference(png("live00.png"), png("alone00.png")), 0);
  EXPECT_GT(largest_difference(png("live02.png"), png("alone02.png")), 0);
  EXPECT_EQ(largest_difference(png("live02.png"), png("again02.png")), 0);
  EXPECT_EQ(png("half02.png").size, png("live02.png").size);
  EXPECT_GT(largest_difference(png("half02.png"), png("live02.png")), 0);
}

TEST_F(Frames, EachIsTheStillOfItsTime) {
  for (const char* kind : {"orbit", "spin"}) {
    const Arguments job = {"cornell-box", "--turntable", kind,  "--fps",      "4",       "--spp",
                           "4",           "--shutter",   "0.5", "--denoiser", "built-in"};
    render(job + Arguments{"-o", "f##.exr", "--frames", "1:4"});
    render(job + Arguments{"-o", "still.exr", "--time", "0.75"});
    EXPECT_THAT(files_in("", ".exr"), ElementsAre("f01.exr", "f02.exr", "f03.exr", "still.exr"));
    EXPECT_EQ(exr_difference("f03.exr", "still.exr"), 0.0f) << kind;
    EXPECT_GT(exr_difference("f02.exr", "still.exr"), 0.01f) << kind;
  }
}

TEST_F(Frames, AClipIsWhereItsKeysSay) {
  write_slide(folder);
  // The picture is 4 high and 8 wide, so a unit is 4 pixels.
  const Arguments job = {"slide.gltf", "--eye", "0,0,2",        "--target",    "0,0,0", "--fov", "90",
                         "--spp",      "64",    "--background", "transparent", "--fps", "2"};
  render(job + Arguments{"-o", "right_##.png"});
  render(job + Arguments{"-o", "left.png", "--clip", "Left", "--time", "0.25"});
  render(job + Arguments{"-o", "blurred.png", "--clip", "1", "--shutter", "1"});
  EXPECT_NEAR(opaque_centre(png("right_00.png")), 16.0f, 0.1f);
  EXPECT_NEAR(opaque_centre(png("right_01.png")), 20.0f, 0.1f);
  EXPECT_NEAR(opaque_centre(png("right_02.png")), 24.0f, 0.1f);
  EXPECT_NEAR(opaque_centre(png("left.png")), 14.0f, 0.1f);
  EXPECT_NEAR(opaque_centre(png("blurred.png")), 14.0f, 0.1f);
  expect_one_line({"render", "slide.gltf", "-o", "a.png", "--clip", "Up"}, 1, "Left");
}

TEST_F(Frames, ASavedPathIsFollowedUnlessTheCameraIsPlaced) {
  write_flight();
  render({"flight.glimmer", "-o", "a##.png", "--frames", "12:"});
  render({"flight.glimmer", "-o", "end.png", "--path", "Pass", "--time", "3"});
  render({"flight.glimmer", "-o", "placed.png", "--eye", "30,0,5", "--target", "30,0,0", "--frames", "0"});
  render({"flight.glimmer", "-o", "none.png", "--path", "none", "--frames", "12"});
  EXPECT_THAT(files_in("", ".png"), ElementsAre("a12.png", "end.png", "none_0012.png", "placed_0000.png"));
  EXPECT_EQ(largest_difference(png("a12.png"), png("end.png")), 0);
  EXPECT_EQ(largest_difference(png("a12.png"), png("placed_0000.png")), 0);
  EXPECT_GT(largest_difference(png("a12.png"), png("none_0012.png")), 50);
}

TEST_F(Frames, AnExportedSceneKeepsItsMoment) {
  const Arguments moment = {"--turntable", "--time", "2", "--shutter", "1", "--fps", "5"};
  ASSERT_EQ(run(Arguments{"export", "cornell-box", "-o", "saved.glimmer"} + moment).status, 0);
  render(Arguments{"cornell-box", "-o", "direct.exr", "--spp", "2"} + moment);
  render({"saved.glimmer", "-o", "saved.exr", "--spp", "2"});
  EXPECT_EQ(exr_difference("direct.exr", "saved.exr"), 0.0f);
}

TEST_F(Frames, AutoExposureIsSteadyHoweverTheJobIsSplit) {
  write_flight();
  const Arguments job = {"flight.glimmer", "--auto-exposure", "--tone-map", "srgb", "--fps", "20"};
  const auto stops = [&](const std::string& name) {
    return std::log2(srgb_to_linear(png(name).pixels[0].g / 255.0f) / kSkyRadiance);
  };
  render(job + Arguments{"-o", "all##.png"});
  float largest_step = 0.0f;
  for (uint32_t frame = 0; frame < 60; ++frame) {
    const float step = stops(frame_path("all##.png", frame + 1)) - stops(frame_path("all##.png", frame));
    largest_step = std::max(largest_step, std::abs(step));
  }
  EXPECT_LT(largest_step, 0.2f);
  EXPECT_LT(stops("all60.png"), stops("all00.png") - 3.0f);

  // Stills, each metered alone, jump as the card comes in.
  render(job + Arguments{"-o", "before.png", "--path", "0", "--time", "1.45"});
  render(job + Arguments{"-o", "after.png", "--path", "0", "--time", "1.5"});
  EXPECT_GT(stops("before.png") - stops("after.png"), 0.4f);

  render(job + Arguments{"-o", "alone##.png", "--frames", "31:33"});
  EXPECT_EQ(contents("alone31.png"), contents("all31.png"));
  EXPECT_EQ(contents("alone32.png"), contents("all32.png"));
}

TEST_F(Frames, CtrlCKeepsOnlyWholeFramesAndResumeSkipsThem) {
  const Arguments job = kTurningCards + Arguments{"--spp", "128", "-o", "f######.png"};
  const Outcome stopped = interrupt(job + Arguments{"--frames", "0:9999"},
                                    [&](const Process&) { return exists(path("f000004.png")); });
  EXPECT_EQ(stopped.status, 1);
  EXPECT_THAT(stopped.errors, HasSubstr("--resume"));
  const auto kept = static_cast<uint32_t>(files_in("", ".png").size());
  const auto frame = [&](uint32_t number) { return png(frame_path("f######.png", number)); };
  EXPECT_EQ(largest_difference(frame(kept - 1), frame((kept - 1) % 4)), 0);

  const Outcome resumed =
      run(Arguments{"render", "--size", "32x16"} + job +
          Arguments{"--frames", "0:" + std::to_string(kept + 2), "--resume", "--stats", "stats.json"});
  EXPECT_EQ(resumed.status, 0);
  EXPECT_THAT(resumed.errors, HasSubstr("(" + std::to_string(kept) + " kept"));
  EXPECT_EQ(JsonValues(contents("stats.json")).number("/frames"), 2);
}

TEST_F(Frames, ResumeRendersAgainWhatAnotherJobWrote) {
  for (const std::string name : {"f.png", "f.jpg", "f.exr"}) {
    const auto rendered = [&](const Arguments& changes) {
      render(kTurningCards + Arguments{"-o", name, "--resume", "--stats", "stats.json"} + changes);
      return JsonValues(contents("stats.json")).number("/frames");
    };
    EXPECT_EQ(rendered({"--frames", "1:3"}), 2) << name;
    EXPECT_EQ(rendered({}), 2) << name;
    EXPECT_EQ(rendered({"--spp", "3"}), 4) << name;
    EXPECT_NO_THROW(read_image(frame_path(path(name), 0)));
  }
}

TEST_F(Frames, ResumeKeepsLargeMattesUnlessANameHasChanged) {
  const auto rendered = [&](const std::string& prefix) {
    std::string nodes = R"("Ball": {"shape": {"kind": "sphere"}})";
    for (int copy = 0; copy < 400; ++copy)
      nodes.append(", \"").append(prefix).append(std::to_string(copy)).append(R"(": {"shape": "Ball"})");
    folder.write("many.glimmer",
                 R"({"glimmer": 3, "output": {"size": [8, 8], "samples": 1}, "nodes": {)" + nodes + "}}");
    render(
        {"many.glimmer", "--frames", "0:2", "--layers", "--resume", "-o", "m.exr", "--stats", "stats.json"});
    return JsonValues(contents("stats.json")).number("/frames");
  };
  EXPECT_EQ(rendered("Pearl "), 2);
  EXPECT_EQ(rendered("Pearl "), 0);
  EXPECT_EQ(rendered("Bead "), 2);
}

TEST_F(Frames, AFrameThatCannotBeWrittenFailsTheRender) {
  create_directory(path("f_0001.png"));
  const Outcome outcome = run(Arguments{"render", "--size", "8x8", "-o", "f.png"} + kTurningCards);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("f_0001.png: cannot be written"));
}

TEST_F(Frames, MistakesGetOneLine) {
  write_flight();
  const Arguments job = {"render", "flight.glimmer", "-o", "f.png"};
  for (const char* range : {"3:3", "4:2", "-1:2", "1:2:3", ":", "1:2:", "a", "0:1000001", "1000000", ""}) {
    expect_one_line(job + Arguments{"--frames", range}, 2, "--frames");
  }
  expect_one_line(job + Arguments{"--frames", "13:"}, 2, "last is 12");
  expect_one_line(job + Arguments{"--frames", "0:2", "--time", "1"}, 2, "--time");
  expect_one_line(job + Arguments{"--frames", "0:2", "--time-limit", "1"}, 2, "--time-limit");
  expect_one_line(job + Arguments{"--resume"}, 2, "--resume");
  expect_one_line(job + Arguments{"--path", "Tour"}, 1, "Pass");
  expect_one_line(job + Arguments{"--path", "Pass", "--eye", "1,2,3"}, 2, "--eye");
  expect_one_line(job + Arguments{"--path", "Pass", "--turntable"}, 2, "--turntable");
  expect_one_line(job + Arguments{"--turntable=tumble"}, 2, "orbit|spin");
  expect_one_line(job + Arguments{"--turntable", "--turn-time", "1e6"}, 1, "at most");
  expect_one_line(job + Arguments{"--fps", "0"}, 2, "--fps");
  expect_one_line(job + Arguments{"--shutter", "nan"}, 2, "--shutter");
  expect_one_line({"render", "cards.obj", "-o", "f.mp4"}, 2, "nothing in the scene moves");
  EXPECT_THAT(files_in("", ".png"), ElementsAre());
}

}  // namespace
}  // namespace glimmer::test
