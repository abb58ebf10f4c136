#include <csignal>
#include <cstdlib>

#include <gmock/gmock.h>

#include "glimmer/platform/child_process.h"
#include "glimmer/platform/files.h"
#include "glimmer/platform/forked_call.h"
#include "glimmer/platform/process.h"
#include "glimmer/platform/shared_library.h"
#include "glimmer/platform/system.h"
#include "support/files.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;
using test::ScratchFolder;

TEST(ForkedCall, OnlyACleanSuccessCountsAndNothingLeaksBack) {
  EXPECT_TRUE(succeeds_in_child_process([] { return setenv("GLIMMER_TRIED", "1", 1) == 0; }));
  EXPECT_EQ(std::getenv("GLIMMER_TRIED"), nullptr);
  EXPECT_FALSE(succeeds_in_child_process([] { return false; }));
  EXPECT_FALSE(succeeds_in_child_process([]() -> bool { throw std::runtime_error("refused"); }));
  EXPECT_FALSE(succeeds_in_child_process([] { return std::raise(SIGKILL) == 0; }));
}

TEST(ForkedCall, BringsBackAnyReplyButNoneFromAChildThatExitsOrHangs) {
  using namespace std::chrono_literals;
  for (const ChildReply& reply :
       {ChildReply{}, ChildReply{""}, ChildReply{"end", "", "%s\n", std::string(100'000, 'x')}})
    EXPECT_EQ(call_in_child_process([&] { return reply; }, 60s), reply);
  EXPECT_EQ(call_in_child_process([]() -> ChildReply { std::_Exit(0); }, 60s), std::nullopt);
  const auto hang = [] { return ChildReply{std::to_string(std::raise(SIGSTOP))}; };
  EXPECT_EQ(call_in_child_process(hang, 50ms), std::nullopt);
}

TEST(ChildProcess, EchoesMoreThanAPipeHoldsAndReportsItsStatus) {
  const std::string input(1 << 20, 'x');
  ChildProcess child({"sh", "-c", "cat; printf trouble >&2; exit 3"});
  EXPECT_TRUE(child.feed(input));
  const ProcessEnd end = child.finish();
  EXPECT_TRUE(end.output == input);
  EXPECT_EQ(end.errors, "trouble");
  EXPECT_EQ(end.status, 3);
  EXPECT_TRUE(is_installed("sh"));
  EXPECT_FALSE(is_installed("glimmer-no-such-program"));
  EXPECT_THROW(ChildProcess({"glimmer-no-such-program"}), std::system_error);
}

TEST(SharedLibrary, FindsFunctionsAndNamesAFileThatIsMissing) {
  const SharedLibrary library("libm.so.6");
  EXPECT_EQ(library.function<double(double, double)>("fdim")(5.0, 3.0), 2.0);
  EXPECT_EQ(library.function<void()>("no_such_function"), nullptr);
  EXPECT_THAT([] { SharedLibrary("libglimmer_absent.so"); },
              testing::ThrowsMessage<SharedLibraryError>(testing::HasSubstr("libglimmer_absent.so")));
}

TEST(FileId, IsSharedByLinksAndNotByCopies) {
  const ScratchFolder folder;
  const fs::path file = folder.write("a", "same");
  fs::create_hard_link(file, folder.path() / "hard");
  fs::create_symlink(file, folder.path() / "soft");
  ASSERT_TRUE(file_id(file));
  EXPECT_EQ(file_id(folder.path() / "hard"), file_id(file));
  EXPECT_EQ(file_id(folder.path() / "soft"), file_id(file));
  EXPECT_NE(file_id(folder.write("b", "same")), file_id(file));
  EXPECT_EQ(file_id(folder.path() / "absent"), std::nullopt);
}

TEST(UniqueFiles, AreNewEachTime) {
  const ScratchFolder folder;
  const fs::path first = create_unique_file(folder.path() / "work-", ".txt");
  EXPECT_THAT(first.filename().string(), testing::MatchesRegex("work-.+\\.txt"));
  EXPECT_TRUE(fs::is_regular_file(first));
  EXPECT_NE(create_unique_file(folder.path() / "work-", ".txt"), first);
  EXPECT_TRUE(fs::is_directory(create_unique_folder(folder.path() / "work-")));
  EXPECT_THROW(create_unique_folder(folder.path() / "absent/work-"), std::system_error);
}

TEST(FolderLock, HasOneHolderAtATime) {
  const ScratchFolder folder;
  {
    const FolderLock first(folder.path());
    EXPECT_TRUE(first.is_held());
    EXPECT_FALSE(FolderLock(folder.path()).is_held());
  }
  EXPECT_TRUE(FolderLock(folder.path()).is_held());
  EXPECT_FALSE(FolderLock(folder.path() / "absent").is_held());
}

TEST(UserFolders, FollowOnlyAnAbsoluteXdgVariable) {
  const auto folders = [] {
    set_environment_variable("HOME", "/home/ann");
    set_environment_variable("XDG_CONFIG_HOME", "/settings");
    set_environment_variable("XDG_STATE_HOME", "relative");
    return ChildReply{config_folder(), state_folder()};
  };
  EXPECT_EQ(call_in_child_process(folders, std::chrono::seconds(60)),
            (ChildReply{"/settings/glimmer", "/home/ann/.local/state/glimmer"}));
}

}  // namespace
}  // namespace glimmer
