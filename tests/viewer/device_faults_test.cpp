// The command line, when the device runs out of memory or fails. With a GPU, the failures are real.
#include "program_support/program_fixture.h"

namespace glimmer::test {
namespace {

using DeviceTrouble = Program;

/// After the lines that announce the render.
std::string last_line(const std::string& text) { return text.substr(text.rfind("glimmer: ")); }

TEST_F(DeviceTrouble, WhatDoesNotFitIsOneLineWithTheAmounts) {
  setting.variables["GLIMMER_DEVICE_MEMORY"] = "16M";
  const Arguments large = {"render", "cards.obj", "-o", "a.png", "--env", "1,1,1", "--size", "1024x1024"};
  expect_one_line(large, 1, "a picture of 1024x1024 does not fit");
  expect_one_line(large, 1, "32.0 MiB more were needed, with ");
  expect_one_line(large, 1, " in use of the 16.0 MiB allowed");
  EXPECT_FALSE(exists(folder.path() / "a.png"));

  setting.variables["GLIMMER_DEVICE_MEMORY"] = "plenty";
  expect_one_line(large, 1, "GLIMMER_DEVICE_MEMORY 'plenty': expected a size");
}

TEST_F(DeviceTrouble, ALimitThatCanBeKeptChangesNoPixel) {
  const Arguments options = {"cards.obj", "--env", "1,1,1",       "--size", "384x256",
                             "--spp",     "2",     "--max-depth", "1"};
  render(options + Arguments{"-o", "free.png"});
  setting.variables["GLIMMER_DEVICE_MEMORY"] = "8M";
  render(options + Arguments{"-o", "tight.png", "--stats", "stats.json"});
  EXPECT_EQ(contents("tight.png"), contents("free.png"));
  EXPECT_LE(JsonValues(contents("stats.json")).number("/peak_memory_bytes"), 8 << 20);
}

TEST_F(DeviceTrouble, AFailureNamesTheCpuWhichFinishesTheFramesThatAreLeft) {
  const Arguments film = {"render", "cards.obj", "-o",    "f_##.png", "--turntable", "--frames", "0:12",
                          "--size", "16x16",     "--spp", "1",        "--env",       "1,1,1"};
  setting.variables["GLIMMER_DEVICE_FAULT"] = "f_01.png";
  const Outcome failed = run(film);
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(last_line(failed.errors),
              testing::MatchesRegex("[^\n]*failed while[^\n]*--device cpu[^\n]*\n"));
  EXPECT_EQ(read_png(folder.path() / "f_01.png").size, (ImageSize{16, 16}));
  EXPECT_FALSE(exists(folder.path() / "f_11.png"));
  const auto written = last_write_time(folder.path() / "f_00.png");

  setting.variables.erase("GLIMMER_DEVICE_FAULT");
  EXPECT_EQ(run(film + Arguments{"--device", "cpu", "--resume"}).status, 0);
  EXPECT_TRUE(exists(folder.path() / "f_11.png"));
  EXPECT_TRUE(last_write_time(folder.path() / "f_00.png") == written);
}

TEST_F(DeviceTrouble, AGpuThatCannotBeUsedNamesTheCpu) {
  expect_one_line({"render", "cards.obj", "-o", "a.png", "--device", "cuda:99"}, 1, "--device cpu");
}

}  // namespace
}  // namespace glimmer::test
