#include "viewer/cli/options.h"

#include <gtest/gtest.h>

#include "glimmer/io/samples.h"
#include "glimmer/io/text.h"
#include "viewer/editor/session_stats.h"

namespace glimmer::viewer {
namespace {

using Settings = std::vector<std::pair<std::string, std::string>>;

Overrides read_options(const Settings& settings) {
  Overrides overrides;
  for (const OptionGroup& group : {picture_options(overrides), look_options(overrides),
                                   noise_options(overrides), camera_options(overrides)}) {
    for (const Option& option : group.options) {
      for (const auto& [name, value] : settings) {
        if (name == option.name) option.read(value);
      }
    }
  }
  return overrides;
}

Scene overridden(const Settings& settings, bool has_camera = true) {
  Scene scene = make_cornell_box();
  apply_overrides(read_options(settings), has_camera, scene);
  return scene;
}

TEST(Options, ReplaceTheScenesSettings) {
  const Scene scene = overridden({{"--size", "33x7"},
                                  {"--spp", "5"},
                                  {"--max-depth", "0"},
                                  {"--seed", "4294967295"},
                                  {"--exposure", "+1.5"},
                                  {"--tone-map", "aces"},
                                  {"--eye", "-3, 0, 4e0"},
                                  {"--target", "0,0,0"},
                                  {"--fov", "20"},
                                  {"--aperture", ".25"}});
  EXPECT_EQ(scene.output, (OutputSettings{{33, 7}, 5}));
  EXPECT_EQ(scene.paths.max_depth, 0u);
  EXPECT_EQ(scene.paths.seed, UINT32_MAX);
  EXPECT_EQ(scene.display, (DisplaySettings{1.5f, ToneMap::Aces}));
  EXPECT_EQ(scene.camera, (Camera{.eye = {-3, 0, 4}, .fov = 20, .aperture = 0.25f, .focus_distance = 5}));
}

TEST(Options, LeaveAloneWhatTheyDoNotName) {
  const Scene original = make_cornell_box();
  Scene scene = original;
  apply_overrides({}, true, scene);
  EXPECT_TRUE(scene == original);
}

TEST(Options, ChooseTheEnvironment) {
  EXPECT_EQ(overridden({{"--env", "sky"}}).environment.kind, EnvironmentKind::Sky);
  EXPECT_EQ(overridden({{"--env", "none"}}).environment.kind, EnvironmentKind::None);
  EXPECT_EQ(overridden({{"--env", "daylight"}}).environment.kind, EnvironmentKind::Daylight);
  EXPECT_EQ(overridden({{"--env", "daylight:5,-90,3"}}).environment.daylight, (Daylight{5, -90, 3}));
  EXPECT_THROW(read_options({{"--env", "daylight:95,0,3"}}), UsageError);
  EXPECT_EQ(overridden({{"--env", "studio"}}).environment.kind, EnvironmentKind::Studio);
  EXPECT_EQ(overridden({{"--env", "dark-studio"}}).environment.kind, EnvironmentKind::DarkStudio);
  const Environment bright = overridden({{"--env", "4,2,0.5"}}).environment;
  EXPECT_EQ(bright.kind, EnvironmentKind::Color);
  EXPECT_EQ(bright.color * bright.intensity, Vec3(4.0f, 2.0f, 0.5f));
  EXPECT_EQ(read_options({{"--env", "1,2,3.hdr"}}).environment->file, "1,2,3.hdr");
}

TEST(Options, RejectWhatMakesNoSense) {
  const Settings bad = {{"--size", "0x10"},      {"--size", "10"},      {"--size", "10x10x"},
                        {"--size", "99999x1"},   {"--spp", "0"},        {"--spp", "-1"},
                        {"--spp", "1.5"},        {"--spp", ""},         {"--spp", "99999999999"},
                        {"--max-depth", "9999"}, {"--fov", "nan"},      {"--fov", "180"},
                        {"--fov", "0"},          {"--exposure", "inf"}, {"--eye", "1,2"},
                        {"--eye", "1,2,nan"},    {"--eye", "1,2,3,"},   {"--target", "1e30,0,0"},
                        {"--aperture", "-1"},    {"--focus", "0"},      {"--tone-map", "srgb|neutral"},
                        {"--env", "-1,0,0"},     {"--env", "0.5,0.5"},  {"--env", "nan,0,0"}};
  for (const auto& setting : bad) {
    EXPECT_THROW(read_options({setting}), UsageError) << setting.first << ' ' << setting.second;
  }
  EXPECT_THROW(overridden({{"--eye", "1,2,3"}, {"--target", "1,2,3"}}), UsageError);
}

TEST(Options, ASceneWithNoCameraIsFramedForTheFinalSizeAndFov) {
  const Scene scene = overridden({{"--size", "100x400"}, {"--fov", "10"}}, false);
  const Camera refitted = frame_bounds(scene.camera, summarize(scene).bounds, 0.25f);
  EXPECT_EQ(scene.camera.fov, 10.0f);
  EXPECT_LT(distance(refitted.eye, scene.camera.eye), 1e-4f * refitted.focus_distance);
}

TEST(Progress, DurationsUseSuitableUnits) {
  EXPECT_EQ(format_duration(0.42), "0.4 s");
  EXPECT_EQ(format_duration(59.7), "1 min 0 s");
  EXPECT_EQ(format_duration(7500.0), "2 h 5 min");
}

TEST(SampleRate, LeavesOutRestartsAndRests) {
  SampleRate rate;
  rate.observe(0, 0.0);
  rate.observe(10, 5.0);
  rate.observe(30, 6.0);
  EXPECT_EQ(rate.value(), 20.0);
  rate.interrupt();
  rate.observe(40, 100.0);
  rate.observe(1, 101.0);
  rate.observe(51, 102.0);
  EXPECT_EQ(rate.value(), 50.0);
}

}  // namespace
}  // namespace glimmer::viewer
