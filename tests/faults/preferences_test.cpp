#include "viewer/app/preferences.h"

#include <csignal>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "support/files.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;
using test::read_whole_file;
using testing::HasSubstr;

class DamagedPreferences : public testing::Test {
 protected:
  /// Starts with the defaults, changes one, and returns what was said meanwhile.
  std::string use() const {
    testing::internal::CaptureStderr();
    StoredPreferences stored(folder.path());
    EXPECT_EQ(*stored, Preferences());
    stored.change([](Preferences& preferences) { preferences.zoom = 2.0f; });
    EXPECT_EQ(stored->zoom, 2.0f);
    return testing::internal::GetCapturedStderr();
  }

  const test::ScratchFolder folder;
  const fs::path file = folder.path() / "preferences";
};

TEST_F(DamagedPreferences, AreNamedAndCopiedBeforeTheyAreReplaced) {
  const std::vector<std::string> damages = {
      std::string("\xff\0\xfe", 3), "zoom large", "zoom -1",  "zoom nan",
      "picture_width 1e30",         "reload 7",   "recent 7", "zom 2"};
  for (const std::string& damage : damages) {
    folder.write("preferences", "reload yes\n\n" + damage);
    EXPECT_THAT(use(), HasSubstr("warning: " + file.string() + ": line 3: "));
    EXPECT_EQ(StoredPreferences(folder.path())->zoom, 2.0f);
  }
  for (size_t index = 0; index < damages.size(); ++index)
    EXPECT_EQ(read_whole_file(file.string() + ".damaged-" + std::to_string(index + 1)),
              "reload yes\n\n" + damages[index]);
}

TEST_F(DamagedPreferences, WhatCannotBeReadIsLeftAloneWithOneWarning) {
  const auto one_warning = testing::MatchesRegex("glimmer: warning: preferences will not be kept: [^\n]*\n");
  const fs::path inside = folder.write("preferences/notes", "precious");
  EXPECT_THAT(use(), one_warning);
  EXPECT_EQ(read_whole_file(inside), "precious");

  fs::remove_all(file);
  fs::create_symlink("preferences", file);  // Even root cannot read this.
  EXPECT_THAT(use(), one_warning);
  EXPECT_TRUE(fs::remove(file));

  folder.write("preferences", std::string(2'000'000, '\n'));
  EXPECT_THAT(use(), one_warning);
  EXPECT_EQ(fs::file_size(file), 2'000'000);
}

TEST_F(DamagedPreferences, AreNeverWhatTheViewerItselfWrote) {
  EXPECT_EQ(use(), "");
  StoredPreferences(folder.path()).change([](Preferences& preferences) {
    preferences = {.picture_size = {1.0f, 1e6f}};
  });
  testing::internal::CaptureStderr();
  EXPECT_EQ(StoredPreferences(folder.path())->picture_size, Vec2(64.0f, 16384.0f));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST_F(DamagedPreferences, AFullDiskLeavesTheOlderOnes) {
  folder.write("preferences", "reload no\n");
  const auto change_with_no_room = [&] {
    const rlimit limit{200, 200};  // Enough for the warning.
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, SIG_IGN);
    StoredPreferences(folder.path()).change([](Preferences& preferences) {
      preferences.add_recent_file(std::string(300, '/'));
    });
    std::_Exit(0);
  };
  EXPECT_EXIT(change_with_no_room(), testing::ExitedWithCode(0), "will not be kept");
  EXPECT_EQ(read_whole_file(file), "reload no\n");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace glimmer::viewer
