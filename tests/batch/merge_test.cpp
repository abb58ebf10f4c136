// Sample ranges, and joining them.
#include "batch_fixture.h"

namespace glimmer::test {
namespace {

class Merging : public BatchProgram {
 protected:
  void part(const Arguments& job, const std::string& range, const std::string& name) const {
    render(job + Arguments{"--sample-range", range, "-o", name});
  }

  void merge(const Arguments& parts, const std::string& name) const {
    const Outcome outcome = run(Arguments{"merge", "-o", name} + parts);
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
  }

  /// Leaves whole.exr and merged.exr. The parts are unequal, and one is itself merged and has a gap.
  void render_both_ways(const Arguments& job) const {
    render(job + Arguments{"--spp", "12", "-o", "whole.exr"});
    part(job, "0:1", "a.exr");
    part(job, "1:8", "b.exr");
    part(job + Arguments{"--spp", "12"}, "8:", "c.exr");
    merge({"c.exr", "a.exr"}, "ac.exr");
    merge({"b.exr", "ac.exr"}, "merged.exr");
  }

  std::string samples_in(const std::string& name) const {
    return read_exr_notes(path(name)).at("glimmer.samples");
  }

  void expect_refusal(const Arguments& parts, const std::string& words) const {
    folder.write("old.exr", "precious");
    expect_one_line(Arguments{"merge", "-o", "old.exr"} + parts, 1, words);
    EXPECT_EQ(contents("old.exr"), "precious");
  }
};

TEST_F(Merging, RangesAddUpToTheSingleRender) {
  render_both_ways({"showcase", "--integrator", "plain"});
  EXPECT_LT(exr_difference("whole.exr", "merged.exr"), kRounding);
  EXPECT_GT(exr_difference("whole.exr", "b.exr"), 0.01f);
  EXPECT_EQ(samples_in("ac.exr"), "0:1,8:12");
  EXPECT_EQ(samples_in("merged.exr"), "0:12");
}

TEST_F(Merging, SoDoAlphaBackgroundsAndTheGroundsShadow) {
  for (const char* background : {"transparent", "0.2,0.4,0.9", "environment"}) {
    render_both_ways({"cards.obj", "--env", "studio", "--ground", "--background", background});
    const char* alpha = background == std::string("transparent") ? "A" : nullptr;
    EXPECT_LT(exr_difference("whole.exr", "merged.exr", {"R", "G", "B", alpha}), kRounding) << background;
  }
}

TEST_F(Merging, SoDoLayersAndMotionBlur) {
  render_both_ways(
      {"cornell-box", "--layers", "--turntable", "spin", "--time", "0.3", "--shutter", "1", "--fps", "4"});
  EXPECT_LT(exr_difference("whole.exr", "merged.exr"), kRounding);
  EXPECT_EQ(exr_difference("whole.exr", "merged.exr", {"albedo.R", "albedo.G", "albedo.B", "depth.Z"}), 0.0f);
  EXPECT_EQ(exr_difference("whole.exr", "merged.exr", {"normal.X", "normal.Y", "normal.Z", "id.V"}), 0.0f);
}

TEST_F(Merging, FramesAreMergedOneByOne) {
  const Arguments job = {"cornell-box", "--turntable", "--fps", "4"};
  part(job + Arguments{"--frames", "0:2"}, "0:2", "a##.exr");
  part(job + Arguments{"--time", "0.25"}, "2:5", "b.exr");
  render(job + Arguments{"--time", "0.25", "--spp", "5", "-o", "whole.exr"});
  merge({"a01.exr", "b.exr"}, "merged.exr");
  EXPECT_LT(exr_difference("whole.exr", "merged.exr"), kRounding);
  expect_refusal({"a00.exr", "b.exr"}, "b.exr: it is not of the same render as a00.exr");
}

TEST_F(Merging, AnInterruptedPartStatesTheSamplesThatItHas) {
  const Outcome outcome = interrupt(
      {"cornell-box", "--sample-range", "3:16000000", "-o", "a.exr"},
      [](const Process& process) { return process.errors().find("rendering") != std::string::npos; });
  EXPECT_EQ(outcome.status, 1);
  const std::string samples = samples_in("a.exr");
  ASSERT_THAT(samples, testing::StartsWith("3:"));
  part({"cornell-box"}, samples, "b.exr");
  EXPECT_EQ(exr_difference("a.exr", "b.exr"), 0.0f);
}

TEST_F(Merging, PathsAndTheLookDoNotMakeAStranger) {
  folder.write("elsewhere/renamed.obj", contents("cards.obj"));
  folder.write("elsewhere/cards.mtl", contents("cards.mtl"));
  part({"cards.obj"}, "0:2", "a.exr");
  part({"elsewhere/renamed.obj", "--exposure", "2", "--spp", "99", "--device", "cpu"}, "2:4", "b.exr");
  merge({"a.exr", "b.exr"}, "a.exr");
  EXPECT_EQ(samples_in("a.exr"), "0:4");
}

TEST_F(Merging, StrangersAreRefused) {
  part({"cards.obj"}, "0:2", "a.exr");
  const auto expect_stranger = [&](const Arguments& changes) {
    SCOPED_TRACE(testing::PrintToString(changes));
    part(Arguments{"cards.obj"} + changes, "2:3", "b.exr");
    expect_refusal({"a.exr", "b.exr"}, "b.exr: it is not of the same render as a.exr");
  };
  for (const Arguments& changes : std::vector<Arguments>{{"--seed", "1"},
                                                         {"--size", "16x32"},
                                                         {"--max-depth", "3"},
                                                         {"--fov", "30"},
                                                         {"--env", "studio"},
                                                         {"--ground"},
                                                         {"--clamp", "1"}}) {
    expect_stranger(changes);
  }
  folder.write("cards.mtl", "newmtl red %s%n\nKd 0.7 0.02 0.02\nnewmtl blue\nKd 0.02 0.02 0.8\n");
  expect_stranger({});
  write_cards(folder);
  std::string model = contents("cards.obj");
  folder.write("cards.obj", model.replace(model.find("v 0 1 0"), 7, "v 0 0 0"));
  expect_stranger({});
}

TEST_F(Merging, OverlapsAndWhatIsNoPartAreRefused) {
  part({"cards.obj"}, "0:4", "a.exr");
  part({"cards.obj"}, "3:5", "b.exr");
  part({"cards.obj", "--layers"}, "5:6", "layers.exr");
  render({"cards.obj", "--spp", "1", "-o", "plain.exr"});
  render({"cards.obj", "--spp", "1", "-o", "denoised.exr", "--denoiser", "built-in"});
  folder.write("cut.exr", contents("b.exr").substr(0, contents("b.exr").size() - 20));
  std::string forged = contents("a.exr");
  folder.write("forged.exr", forged.replace(forged.find("0:4"), 3, "4:0"));

  expect_refusal({"a.exr", "b.exr"}, "b.exr: it overlaps a.exr: both hold the samples 3:4");
  expect_refusal({"a.exr", "a.exr"}, "overlaps");
  expect_refusal({"a.exr", "layers.exr"}, "--layers");
  expect_refusal({"a.exr", "plain.exr"}, "plain.exr: it does not say which samples");
  expect_refusal({"denoised.exr", "a.exr"}, "denoised.exr: it does not say which samples");
  expect_refusal({"a.exr", "cards.obj"}, "cards.obj: it is not an EXR");
  expect_refusal({"a.exr", "missing.exr"}, "missing.exr");
  expect_refusal({"cut.exr"}, "cut.exr");
  expect_refusal({"forged.exr"}, "forged.exr: glimmer.samples");
}

TEST_F(Merging, MistakesGetOneLine) {
  const Arguments job = {"render", "cards.obj", "--sample-range", "2:4", "-o"};
  expect_one_line(job + Arguments{"a.png"}, 2, "needs an .exr");
  expect_one_line(job + Arguments{"a.exr", "--denoise"}, 2, "denoised parts cannot be merged");
  expect_one_line(job + Arguments{"a.exr", "--spp", "3"}, 2, "past --spp");
  expect_one_line({"merge", "-o", "a.exr"}, 2, "PARTS");
  expect_one_line({"merge", "a.exr", "-o", "a.png"}, 2, ".exr");
}

}  // namespace
}  // namespace glimmer::test
