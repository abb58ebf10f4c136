// Several MPI ranks on this machine, which talk through shared memory.
#include "glimmer/engine/batch/ranks.h"

#include "batch_fixture.h"

namespace glimmer::test {
namespace {

class Ranks : public BatchProgram {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(GLIMMER_MPIEXEC)) GTEST_SKIP() << "there is no MPI";
    setting.variables.insert({{"OMPI_ALLOW_RUN_AS_ROOT", "1"},
                              {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
                              {"OMPI_MCA_plm", "isolated"},
                              {"OMPI_MCA_pml", "ob1"},
                              {"OMPI_MCA_btl", "self,vader"},
                              {"OMPI_MCA_btl_vader_single_copy_mechanism", "none"},
                              {"TMPDIR", folder.path()}});
    // Open MPI 4's launcher can be held to the loopback interface. That of 5 then refuses to start.
    if (Process({GLIMMER_MPIEXEC, "--version"}, setting).wait().output.find("OpenRTE") != std::string::npos)
      setting.variables["OMPI_MCA_oob_tcp_if_include"] = "lo";
  }

  static Arguments ranks(int count, const Arguments& arguments) {
    return Arguments{"-n", std::to_string(count)} +
           glimmer_command(Arguments{"render", "--size", "32x16"} + arguments);
  }

  Outcome launch(const Arguments& programs) const {
    return Process(Arguments{GLIMMER_MPIEXEC, "--oversubscribe", "--bind-to", "none"} + programs, setting)
        .wait();
  }

  void share(int count, const Arguments& arguments) const {
    const Outcome outcome = launch(ranks(count, arguments));
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.errors, HasSubstr("as rank 1 of " + std::to_string(count)));
  }

  const Arguments turn = {"cards.obj", "--spp", "2", "--turntable",    "--turn-time",
                          "1",         "--fps", "5", "--auto-exposure"};
};

TEST_F(Ranks, TwoGiveTheSingleRendersImage) {
  const Arguments job = {"showcase", "--spp", "9", "--integrator", "plain"};
  render(job + Arguments{"-o", "one.exr"});
  share(2, job + Arguments{"-o", "two.exr", "--stats", "stats.json"});
  EXPECT_LT(exr_difference("one.exr", "two.exr"), kRounding);
  EXPECT_EQ(JsonValues(contents("stats.json")).number("/spp"), 9);
}

TEST_F(Ranks, TheirSamplesAreDenoisedAndExposedTogether) {
  const Arguments job = {"cards.obj",    "--spp",   "8",          "--env",    "studio",         "--ground",
                         "--background", "#ffffff", "--denoiser", "built-in", "--auto-exposure"};
  render(job + Arguments{"-o", "one.png"});
  share(2, job + Arguments{"-o", "two.png"});
  EXPECT_LE(largest_difference(png("one.png"), png("two.png")), 1);
}

TEST_F(Ranks, MayOutnumberTheSamplesOfAPart) {
  const Arguments job = {"cornell-box", "--sample-range", "5:7"};
  render(job + Arguments{"-o", "one.exr"});
  share(3, job + Arguments{"-o", "three.exr"});
  EXPECT_LT(exr_difference("one.exr", "three.exr"), kRounding);
  EXPECT_EQ(read_exr_notes(path("one.exr")), read_exr_notes(path("three.exr")));
}

TEST_F(Ranks, ShareFrames) {
  render(turn + Arguments{"-o", "one##.png"});
  share(2, turn + Arguments{"-o", "two##.png", "--stats", "stats.json"});
  for (const std::string number : {"00", "01", "02", "03", "04"}) {
    EXPECT_EQ(contents("one" + number + ".png"), contents("two" + number + ".png")) << number;
  }
  EXPECT_EQ(JsonValues(contents("stats.json")).number("/frames"), 3);
}

TEST_F(Ranks, ShareAVideo) {
  if (!has_ffmpeg()) GTEST_SKIP() << "there is no ffmpeg";
  render(turn + Arguments{"-o", "one.mp4"});
  share(2, turn + Arguments{"-o", "two.mp4"});
  EXPECT_EQ(contents("one.mp4"), contents("two.mp4"));
  EXPECT_FALSE(exists(path("two.mp4.frames")));
}

TEST_F(Ranks, OnesFailureEndsThemAll) {
  create_directory(path("f_0003.png"));
  const Outcome outcome = launch(ranks(2, turn + Arguments{"-o", "f.png", "--frames", "0:9999"}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("glimmer: rank 1: f_0003.png: cannot be written"));
}

TEST_F(Ranks, MustHaveTheSameJob) {
  // A shell tells the ranks apart, since Open MPI 5.0's launcher crashes if it is given two command lines.
  const Arguments with_own_seeds = {"-n", "2", "sh", "-c", R"(exec "$@" --seed "$OMPI_COMM_WORLD_RANK")",
                                    "sh"};
  const Outcome outcome =
      launch(with_own_seeds + glimmer_command({"render", "cornell-box", "--size", "32x16", "-o", "a.exr"}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("rank 1 has another scene or other options"));
  EXPECT_FALSE(exists(path("a.exr")));
}

using WithoutMpi = BatchProgram;

TEST_F(WithoutMpi, TheProgramRendersAloneButRefusesToBeARank) {
  const std::filesystem::path program = glimmer_command({}).front();
  if (!program.is_absolute()) GTEST_SKIP() << "the program's place is not known";
  copy_file(program, path("glimmer"));
  const Arguments job = {path("glimmer"), "render", "cards.obj", "--size", "8x8", "--spp", "1", "-o"};
  EXPECT_EQ(Process(job + Arguments{"alone.png"}, setting).wait().status, 0);
  setting.variables["OMPI_COMM_WORLD_SIZE"] = "2";
  const Outcome outcome = Process(job + Arguments{"raced.png"}, setting).wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("this build has no MPI"));
  EXPECT_FALSE(exists(path("raced.png")));
}

TEST(RankDevices, TakeTheGpusInTurn) {
  const auto gpu = [](int first, uint32_t local_rank, int count) {
    return device_for_rank({DeviceChoice::Kind::Cuda, first}, local_rank, count).ordinal;
  };
  EXPECT_EQ(gpu(0, 3, 4), 3);
  EXPECT_EQ(gpu(2, 3, 4), 1);
  EXPECT_EQ(gpu(0, 1, 0), 0);
  EXPECT_EQ(gpu(7, 1, 4), 7);  // Left for opening it to refuse.
}

}  // namespace
}  // namespace glimmer::test
