// The real program, as a user or a script meets it where there is no display.
#include <csignal>

#include "glimmer/io/image/read_image.h"
#include "program_support/program_fixture.h"

namespace glimmer::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

TEST_F(Program, PrintsItsVersionAndHelp) {
  EXPECT_THAT(run({"--version"}).output, ContainsRegex("^glimmer [0-9]+\\.[0-9]+"));
  const Outcome help = run({"--help"});
  EXPECT_EQ(help.status, 0);
  for (const char* word : {"render", "info", "cornell-box", "--display"}) {
    EXPECT_THAT(help.output, HasSubstr(word));
  }
  EXPECT_THAT(run({"render", "--help"}).output, HasSubstr("--time-limit"));
}

TEST_F(Program, RendersEveryBuiltInSceneByName) {
  for (const char* name : {"showcase", "cornell-box", "spheres"}) {
    render({name, "-o", "out.png", "--spp", "2", "--stats", "stats.json"});
    const ByteImage picture = read_png(folder.path() / "out.png");
    EXPECT_EQ(picture.size, (ImageSize{32, 16}));
    EXPECT_GT(largest_difference(picture, ByteImage(picture.size)), 100) << name;

    const JsonValues stats(contents("stats.json"));
    EXPECT_NE(stats.text("/device"), "");
    EXPECT_EQ(stats.number("/spp"), 2);
    EXPECT_EQ(stats.number("/nonfinite_samples"), 0);
    for (const char* figure : {"/load_ms", "/build_ms", "/ms_per_sample", "/rays_per_path"}) {
      EXPECT_GT(stats.number(figure), 0.0) << figure;
    }
  }
}

TEST_F(Program, MakesProductShots) {
  render({"cards.obj", "-o", "white.png", "--spp", "4", "--background", "#fF8000", "--denoise",
          "--auto-exposure", "--tone-map", "agx", "--stats", "stats.json"});
  EXPECT_EQ(read_png(folder.path() / "white.png").at(0, 0), (Rgba8{255, 128, 0}));
  EXPECT_NE(JsonValues(contents("stats.json")).text("/denoiser"), "none");

  render({"cards.obj", "-o", "clear.png", "--spp", "4", "--background", "transparent"});
  const ByteImage clear = read_png(folder.path() / "clear.png");
  EXPECT_EQ(clear.at(0, 0).a, 0);
  EXPECT_EQ(clear.at(16, 8).a, 255);

  render({"cards.obj", "-o", "layers.exr", "--spp", "1", "--background", "transparent", "--layers"});
  EXPECT_EQ(std::get<FloatImage>(read_image(folder.path() / "layers.exr")).at(0, 0).a, 0.0f);
  for (const char* channel : {"albedo.R", "normal.Z", "depth.Z", "id.V", "cost.V"}) {
    EXPECT_THAT(contents("layers.exr"), HasSubstr(channel));
  }
}

TEST_F(Program, RefusesWhatAFormatCannotHold) {
  expect_one_line({"render", "cards.obj", "-o", "a.png", "--layers"}, 2, ".exr");
  expect_one_line({"render", "cards.obj", "-o", "a.exr", "--view", "normal"}, 2, "--layers");
  expect_one_line({"render", "cards.obj", "-o", "a.png", "--background", "#12345"}, 2, "six");
  expect_one_line({"render", "cards.obj", "-o", "a.jpg", "--background", "transparent"}, 1, "transparent");
}

TEST_F(Program, WritesRadianceToExrWhateverTheExposure) {
  render({"cards.obj", "-o", "out.exr", "--spp", "1", "--env", "4,2,0.5", "--exposure", "-3", "--eye",
          "-9,0,0", "--target", "-10,0,0"});
  const auto image = std::get<FloatImage>(read_image(folder.path() / "out.exr"));
  EXPECT_LT(distance(Vec3(image.at(5, 5)), Vec3(4.0f, 2.0f, 0.5f)), 1e-4f);
}

TEST_F(Program, RepeatsAnImageUnlessTheSeedChanges) {
  render({"cornell-box", "-o", "first.jpg", "--spp", "2"});
  render({"cornell-box", "-o", "again.jpg", "--spp", "2"});
  render({"cornell-box", "-o", "other.jpg", "--spp", "2", "--seed", "7"});
  EXPECT_TRUE(contents("first.jpg") == contents("again.jpg"));
  EXPECT_FALSE(contents("first.jpg") == contents("other.jpg"));
}

TEST_F(Program, ANoiseLevelLiftsTheSampleLimitAndStopsByItself) {
  const auto samples_for = [&](const Arguments& options) {
    render(Arguments{"cornell-box", "-o", "out.png", "--size", "16x16", "--stats", "stats.json"} + options);
    return JsonValues(contents("stats.json")).number("/spp");
  };
  const double coarse = samples_for({"--noise", "0.1"});
  const double fine = samples_for({"--noise", "0.05"});
  EXPECT_GT(fine, 256);
  EXPECT_NEAR(fine / coarse, 4.0, 1.5);
  EXPECT_EQ(samples_for({"--noise", "0.05", "--spp", "40"}), 40);
  expect_one_line({"render", "showcase", "-o", "out.exr", "--noise", "0.1", "--sample-range", "0:4"}, 2,
                  "--noise");
}

TEST_F(Program, ATimeLimitEndsARenderButNeverBeforeOneSample) {
  render({"cards.obj", "-o", "out.png", "--time-limit", "0.001", "--stats", "stats.json"});
  EXPECT_GE(JsonValues(contents("stats.json")).number("/spp"), 1);
  render({"cards.obj", "-o", "out.png", "--time-limit", "9999", "--spp", "3", "--stats", "stats.json"});
  EXPECT_EQ(JsonValues(contents("stats.json")).number("/spp"), 3);
}

TEST_F(Program, ALongRenderShowsProgressAndKeepsItsWorkWhenInterrupted) {
  Process process(
      glimmer_command({"render", "cards.obj", "-o", "out.png", "--size", "64x64", "--time-limit", "9999"}),
      setting);
  ASSERT_TRUE(eventually([&] { return process.errors().find(" left\n") != std::string::npos; }))
      << process.errors();
  process.signal(SIGINT);
  const Outcome outcome = process.wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("interrupted; wrote out.png"));
  EXPECT_EQ(read_png(folder.path() / "out.png").size, (ImageSize{64, 64}));
}

TEST_F(Program, InfoCountsWhatASceneHolds) {
  EXPECT_THAT(run({"info", "cards.obj"}).output, ContainsRegex("triangles +4\n"));
  const JsonValues info(run({"info", "--json", "cards.obj"}).output);
  EXPECT_EQ(info.number("/triangles"), 4);
  EXPECT_EQ(info.number("/instances"), 2);
  EXPECT_EQ(info.number("/materials"), 2);
  EXPECT_NEAR(info.number("/bounds/min/0"), -1.0, 1e-4);
  EXPECT_NEAR(info.number("/bounds/max/1"), 1.0, 1e-4);
}

TEST_F(Program, JsonSurvivesNamesThatAreNotUtf8) {
  folder.write("caf\xE9.obj", "mtllib \xFF\"lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  const JsonValues info(run({"info", "caf\xE9.obj", "--json"}).output);
  EXPECT_EQ(info.text("/scene"), "caf\uFFFD.obj");
  EXPECT_THAT(info.text("/warnings/0"), HasSubstr("lost.mtl"));
}

TEST_F(Program, AFileWinsOverABuiltInSceneButAFolderDoesNot) {
  folder.write("spheres", "not a scene");
  folder.write("cornell-box/readme", "");
  expect_one_line({"info", "spheres"}, 1, "spheres");
  EXPECT_EQ(run({"info", "cornell-box"}).status, 0);
}

TEST_F(Program, ABadFileGivesOneLineAndStatus1) {
  folder.write("cut.glb", std::string("glTF\2\0\0\0\xFF\xFF", 10));
  folder.write("notes.txt", "hello");
  for (const char* name : {"missing.obj", "cut.glb", "notes.txt"}) {
    expect_one_line({"info", name}, 1, name);
    expect_one_line({"render", name, "-o", "out.png"}, 1, name);
  }
  expect_one_line({"two\nlines.obj"}, 1, "lines.obj: no such file");
  expect_one_line({"cornel"}, 1, "showcase, cornell-box, spheres");
  expect_one_line({"render", "cards.obj", "-o", "out.png", "--env", "missing.hdr"}, 1, "missing.hdr");
  EXPECT_FALSE(exists(folder.path() / "out.png"));
}

TEST_F(Program, AnUnwritableOutputFailsBeforeRendering) {
  const Arguments endless = {"render", "showcase", "--time-limit", "9999"};
  expect_one_line(endless + Arguments{"-o", "nowhere/out.png"}, 1, "nowhere");
  expect_one_line(endless + Arguments{"-o", "out.png", "--stats", "nowhere/stats.json"}, 1, "nowhere");
}

TEST_F(Program, WrongUsageGivesOneLineAndStatus2) {
  expect_one_line({"--colour"}, 2, "--colour");
  expect_one_line({"--display", "fast"}, 2, "auto|interop|copy");
  expect_one_line({"info"}, 2, "SCENE");
  expect_one_line({"render", "showcase"}, 2, "--output");
  expect_one_line({"render", "showcase", "-o", "out.gif"}, 2, ".png");
  expect_one_line({"render", "showcase", "-o", "out.png", "--spp", "0"}, 2, "--spp '0'");
  expect_one_line({"render", "showcase", "-o", "out.png", "--time-limit", "nan"}, 2, "--time-limit");
  expect_one_line({"render", "showcase", "-o", "out.png", "--device", "tpu"}, 2, "--device");
}

TEST_F(Program, AGpuThatIsNotThereIsAnError) {
  expect_one_line({"render", "showcase", "-o", "out.png", "--device", "cuda:99"}, 1, "CUDA");
}

TEST_F(Program, WithNoDisplayTheViewerPointsToRender) { expect_one_line({}, 1, "glimmer render"); }

}  // namespace
}  // namespace glimmer::test
