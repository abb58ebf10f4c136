// Each command, when what it writes has nowhere to go or it is told to stop.
#include <csignal>
#include <set>

#include "glimmer/math/ray.h"
#include "glimmer/platform/interrupt.h"
#include "program_support/held_file.h"
#include "program_support/program_fixture.h"
#include "program_support/small_map.h"
#include "support/npy_bytes.h"

namespace glimmer::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

struct Job {
  Arguments command;  ///< Its second word is its input.
  std::string output;

  Arguments writing_to(const std::string& path) const { return command + Arguments{"-o", path}; }
};

const Arguments kRender = {"render", "cards.obj", "--size", "8x8", "--spp", "1"};
const Job kTrace{{"trace", "cards.obj", "--rays", "rays.npy"}, "out.npy"};
const Job kProject{{"project", "map.bt", "--views", "transforms.json"}, "out.csv"};
const Job kVideo{kRender + Arguments{"--turntable", "--frames", "0:2"}, "out.mp4"};
const std::vector<Job> kJobs = {{kRender, "out.png"},
                                {kRender, "out.jpg"},
                                {kRender + Arguments{"--layers"}, "out.exr"},
                                {kRender + Arguments{"--sample-range", "0:1"}, "part.exr"},
                                {{"merge", "first.exr"}, "merged.exr"},
                                {{"export", "cards.obj"}, "out.glimmer"},
                                {{"export", "cards.obj"}, "out.glb"},
                                {{"export", "grid.nrrd"}, "out.nrrd"},
                                kTrace,
                                kProject,
                                {kProject.command, "out.ply"}};

class Outputs : public Program {
 protected:
  Outputs() {
    setting.variables["CUDA_VISIBLE_DEVICES"] = "";  // Its driver writes files of its own.
    write_small_map(folder);
    folder.write("rays.npy", npy_file(npy_header("<f4", "(1, 8)"), array_bytes(std::vector<Ray>(1))));
    folder.write("grid.nrrd", "NRRD0004\ntype: float\ndimension: 3\nsizes: 2 1 1\nencoding: text\n\n1 2\n");
    run(kRender + Arguments{"--sample-range", "0:1", "-o", "first.exr"});
  }

  /// Then a command that reads its input before it checks its output complains of the wrong one.
  void damage_inputs() const {
    for (const std::string& name : files()) folder.write(name, "f 1 2 3\n");
  }

  std::set<std::string> files() const {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder.path())) names.insert(entry.path().filename());
    return names;
  }

  /// In `script`, "$@" is the command.
  Outcome run_in_shell(const std::string& script, const Arguments& arguments) const {
    return Process(Arguments{"bash", "-o", "pipefail", "-c", script, "bash"} + glimmer_command(arguments),
                   setting)
        .wait();
  }

  /// No file can grow beyond `bytes`, so the messages leave through a pipe.
  Outcome run_with_room_for(int bytes, const Arguments& arguments) const {
    return run_in_shell("prlimit --fsize=" + std::to_string(bytes) + R"( "$@" 2>&1 | cat >&2)", arguments);
  }

  static void expect_failure(const Outcome& outcome, const std::string& ending) {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, testing::EndsWith(ending + "\n"));
  }
};

TEST_F(Outputs, AFolderThatCannotBeWrittenIsFoundBeforeAnythingIsRead) {
  damage_inputs();
  std::vector<Job> jobs = kJobs;
  jobs.insert(jobs.end(), {kVideo, {kVideo.command, "out_##.png"}});
  for (const Job& job : jobs) {
    for (const char* place : {"/proc/", "cards.mtl/"})
      expect_one_line(job.writing_to(place + job.output), 1, job.output + ": cannot be written");
  }
  for (const Arguments& command : {kJobs[0].writing_to("out.png"), kTrace.writing_to("out.npy"),
                                   kProject.writing_to("out.csv"), Arguments{"cards.obj"}})
    expect_one_line(command + Arguments{"--stats", "."}, 1, ".: cannot be written: Is a directory");
}

TEST_F(Outputs, SoIsADiskThatIsFullAlready) {
  damage_inputs();
  expect_failure(run_with_room_for(0, kJobs[0].writing_to("out.png")),
                 "out.png: cannot be written: File too large");
}

TEST_F(Outputs, ADiskThatFillsUpLeavesTheOlderFileWholeAndNoOther) {
  const auto expect_nothing_lost = [&](const Arguments& arguments, const std::string& output) {
    folder.write(output, "older");
    const std::set<std::string> before = files();
    expect_failure(run_with_room_for(20, arguments), output + ": cannot be written: File too large");
    EXPECT_EQ(contents(output), "older");
    EXPECT_EQ(files(), before);
  };
  for (const Job& job : kJobs) expect_nothing_lost(job.writing_to(job.output), job.output);
  expect_nothing_lost(kVideo.writing_to("frame_##.png"), "frame_00.png");
  expect_nothing_lost(kTrace.writing_to("/dev/null") + Arguments{"--stats", "stats.json"}, "stats.json");
}

TEST_F(Outputs, AVideoThatDoesNotFitKeepsItsFrames) {
  if (Process({"ffmpeg", "-version"}).wait().status != 0) GTEST_SKIP() << "there is no ffmpeg";
  fs::create_symlink("/dev/full", folder.path() / "out.mp4");
  expect_failure(run(kVideo.writing_to("out.mp4")), "out.mp4: cannot be written: No space left on device");
  fs::remove(folder.path() / "out.mp4");
  EXPECT_THAT(run(kVideo.writing_to("out.mp4") + Arguments{"--resume"}).errors, HasSubstr("2 kept"));
}

TEST_F(Outputs, AResultThatStandardOutputCannotTakeIsAFailure) {
  for (const Arguments& command : {Arguments{"info", "cards.obj"}, Arguments{"--version"},
                                   Arguments{"render", "--help"}, Arguments{"doctor"}}) {
    expect_failure(run_in_shell(R"("$@" >/dev/full)", command),
                   "output cannot be written: No space left on device");
    expect_failure(run_in_shell(R"("$@" >&-)", command), "output cannot be written: Bad file descriptor");
  }
}

TEST_F(Outputs, MessagesThatNobodyReadsStopNothing) {
  ASSERT_EQ(run(kJobs[0].writing_to("expected.png")).status, 0);
  const char* broken_pipe = R"(mkfifo pipe && exec 3<>pipe 4>pipe 3<&- && "$@" 2>&4)";
  for (const char* script : {R"("$@" <&- >&- 2>&-)", R"("$@" 2>/dev/full)", broken_pipe}) {
    folder.write("out.png", "older");
    EXPECT_EQ(run_in_shell(script, kJobs[0].writing_to("out.png")).status, 0) << script;
    EXPECT_TRUE(contents("out.png") == contents("expected.png")) << script;
  }
}

using Signals = Outputs;

const Arguments kEndless = {"render", "cards.obj", "-o", "out.png", "--size", "8x8", "--time-limit", "9999"};

bool has_begun(const Process& process) {
  return eventually([&] { return process.errors().find("rendering") != std::string::npos; });
}

TEST_F(Signals, ARenderKeepsItsPicture) {
  for (const int signal : {SIGTERM, SIGHUP}) {
    const fs::path picture = folder.write("out.png", "older");
    Process process(Arguments{"env", "--default-signal"} + glimmer_command(kEndless), setting);
    ASSERT_TRUE(has_begun(process));
    process.signal(signal);
    const Outcome outcome = process.wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("interrupted; wrote out.png"));
    EXPECT_EQ(read_png(picture).size, (ImageSize{8, 8}));
  }
}

TEST(InterruptWatch, OnlyCtrlCKillsWhenItComesTwice) {
  const auto raise_twice = [](int signal) {
    const InterruptWatch watch;
    std::raise(signal);
    std::raise(signal);
    std::_Exit(eventually([&] { return watch.interrupted(); }) ? 0 : 1);
  };
  EXPECT_EXIT(raise_twice(SIGTERM), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(raise_twice(SIGINT), testing::KilledBySignal(SIGINT), "");
}

TEST_F(Signals, ARenderUnderNohupOutlivesItsTerminal) {
  Process process(Arguments{"nohup"} + glimmer_command(kEndless), setting);
  ASSERT_TRUE(has_begun(process));
  process.signal(SIGHUP);
  const size_t said = process.errors().size();
  EXPECT_TRUE(eventually([&] { return process.errors().find(" left\n", said) != std::string::npos; }));
}

TEST_F(Signals, OneDuringALoadEndsEachCommandAndChangesNoFile) {
  for (const Job& job : kJobs) {
    folder.write(job.output, "older");
    const std::set<std::string> before = files();
    const HeldFile input(folder.path() / job.command[1]);
    if (!input.holds()) GTEST_SKIP() << "this file system cannot make a load wait";
    Process process(glimmer_command(job.writing_to(job.output)), setting);
    ASSERT_TRUE(input.is_wanted());
    process.signal(SIGTERM);
    EXPECT_EQ(process.wait().status, 128 + SIGTERM) << job.output;
    EXPECT_EQ(contents(job.output), "older");
    EXPECT_EQ(files(), before);
  }
}

}  // namespace
}  // namespace glimmer::test
