// A script stands in for Blender, so that a converter can be made to fail in each way.
#include <csignal>
#include <thread>

#include <sys/wait.h>

#include "converting.h"
#include "glimmer/io/gltf/write_glb.h"
#include "glimmer/io/observers.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

class Supervision : public Converting {
 protected:
  static constexpr std::string_view kSucceeds = R"(echo >> runs; cp result.glb "$output")";
  /// None of its helpers keeps its input open, which would hide a failure to end them.
  static constexpr std::string_view kWaits = R"(sleep 600 & echo $! > id.new; mv id.new id
    while true; do echo '{"step": "thinking", "fraction": 0.5}'; sleep 0.02 </dev/null; done)";

  Supervision() {
    write_glb(folder.path() / "result.glb", load("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").scene);
  }

  void act(std::string_view commands) const {
    folder.write("converter", "#!/bin/bash\ncd \"${0%/*}\"\noutput=${*: -3:1}\n" + std::string(commands));
    fs::permissions(folder.path() / "converter", fs::perms::owner_all);
  }

  std::string failure() const {
    return error_from([&] { load_scene(path); });
  }

  size_t runs() const { return test::read_whole_file(folder.path() / "runs").size(); }

  /// Whether the process that kWaits started goes. A zombie has gone.
  bool does_helper_end() const {
    const std::string id = test::read_whole_file(folder.path() / "id");
    for (int attempt = 0; attempt < 3000; ++attempt) {
      std::error_code gone;
      if (fs::read_symlink("/proc/" + id.substr(0, id.size() - 1) + "/exe", gone).empty()) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
  }

  const Setting program{"GLIMMER_BLENDER", folder.path() / "converter"};
  const fs::path path = folder.write("$(touch x); a.blend", "BLENDER");
};

TEST_F(Supervision, EachFailureIsOneLineThatNamesItsCause) {
  act("kill -SEGV $$");
  EXPECT_THAT(failure(), HasSubstr("a.blend: Blender crashed on it"));
  act("echo first >&2; echo last >&2; exit 3");
  EXPECT_THAT(failure(), testing::EndsWith("Blender failed on it: last"));
  act("true");
  EXPECT_THAT(failure(), HasSubstr("Blender made nothing of it"));
  act("exec sleep 600");
  const Setting patience("GLIMMER_CONVERTER_SECONDS", "0.2");
  EXPECT_THAT(failure(), HasSubstr("made no progress"));
  const Setting memory("GLIMMER_CONVERTER_MEGABYTES", "0.01");
  EXPECT_THAT(failure(), HasSubstr("MB of memory"));
  fs::remove(folder.path() / "converter");
  EXPECT_THAT(failure(), HasSubstr("not installed; install Blender"));
}

TEST_F(Supervision, ProgressIsReportedAndCancellingEndsAllThatItStarted) {
  act(kWaits);
  const ProgressObserver::Listener cancel = [](const LoadStep& step) {
    if (step.fraction == 0.5f) throw std::runtime_error("cancelled while " + step.text);
  };
  const ProgressObserver observer(&cancel);
  EXPECT_THAT(failure(), HasSubstr("cancelled while Blender: thinking"));
  EXPECT_TRUE(does_helper_end());
}

TEST_F(Supervision, AConverterDoesNotOutliveAProgramThatIsKilled) {
  act(kWaits);
  const Setting temporary("TMPDIR", folder.path());
  const pid_t child = fork();
  if (child == 0) _exit(failure().empty() ? 0 : 1);
  while (!exists(folder.path() / "id")) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  EXPECT_TRUE(does_helper_end());
}

TEST_F(Supervision, AResultIsUsedAgainUntilAFileThatItCameFromChanges) {
  const fs::path part = folder.write("part", "old");
  act(std::string(kSucceeds) + R"(; echo '{"warning": "odd"}'; echo '{"file": ")" + part.string() + R"("}')");
  for (int opening = 0; opening < 2; ++opening) EXPECT_THAT(load_scene(path).warnings, ElementsAre("odd"));
  EXPECT_EQ(runs(), 1u);
  const fs::file_time_type time = last_write_time(part);
  last_write_time(folder.write("part", "newer"), time);
  load_scene(path);
  EXPECT_EQ(runs(), 2u);
  folder.write(path.filename(), "BLENDER again");
  load_scene(path);
  EXPECT_EQ(runs(), 3u);
  EXPECT_FALSE(exists(folder.path() / "x"));
}

TEST_F(Supervision, ADamagedCacheIsPassedOver) {
  act(kSucceeds);
  load_scene(path);
  for (const fs::path& entry : fs::directory_iterator(folder.path() / "cache/glimmer/converted"))
    resize_file(entry, file_size(entry) - 10);
  EXPECT_EQ(failure(), "no error");
  EXPECT_EQ(runs(), 2u);
}

TEST_F(Supervision, TheCacheKeepsWithinItsSize) {
  const Setting size("GLIMMER_CACHE_MEGABYTES", "1");
  act(std::string(kSucceeds) + R"(; head -c 300000 /dev/zero >> "$output")");
  for (const char* name : {"1.blend", "2.blend", "3.blend", "4.blend", "5.blend"}) load(name, "BLENDER");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path() / "cache/glimmer/converted"), {}), 3);
  load_scene(folder.path() / "5.blend");
  EXPECT_EQ(runs(), 5u);
}

}  // namespace
}  // namespace glimmer
