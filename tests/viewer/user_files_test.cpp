// Preferences, autosaves, and the parts that opening and choosing a file rest on.
#include <future>

#include <gmock/gmock.h>

#include "glimmer/io/files.h"
#include "glimmer/io/import/parallel.h"
#include "glimmer/platform/desktop_dialog.h"
#include "glimmer/platform/file_watcher.h"
#include "program_support/program.h"
#include "viewer/app/autosave.h"
#include "viewer/app/preferences.h"
#include "viewer/system/tasks.h"

namespace glimmer::viewer {
namespace {

namespace fs = std::filesystem;
using test::ScratchFolder;
using testing::ElementsAre;

TEST(Preferences, TwoViewersKeepEachOthersChanges) {
  const ScratchFolder folder;
  StoredPreferences one(folder.path() / "new");
  StoredPreferences two(folder.path() / "new");
  one.change([](Preferences& preferences) { preferences.add_recent_file("/a b.glb"); });
  two.change([](Preferences& preferences) { preferences.add_recent_file("/c.glb"); });
  one.change([](Preferences& preferences) { preferences.zoom = 1.25f; });

  const StoredPreferences read(folder.path() / "new");
  EXPECT_THAT(read->recent_files, ElementsAre("/c.glb", "/a b.glb"));
  EXPECT_EQ(read->zoom, 1.25f);
}

TEST(Preferences, DamageCostsOnlyTheLinesThatHaveIt) {
  const ScratchFolder folder;
  folder.write("preferences",
               "zoom nan\npicture_width 1e30\n\xff\xff\nside_bar_width 400\r\nrecent\npicture_he");
  EXPECT_EQ(*StoredPreferences(folder.path()), Preferences{.side_bar_width = 400.0f});
}

TEST(Preferences, LastForTheRunIfTheyCannotBeWritten) {
  const ScratchFolder folder;
  StoredPreferences stored(folder.write("not a folder", ""));
  stored.change([](Preferences& preferences) { preferences.reload = false; });
  EXPECT_FALSE(stored->reload);
}

TEST(Autosave, IsOfferedOnlyOnceItsViewerHasGone) {
  const ScratchFolder folder;
  std::shared_ptr<Autosave> autosave = Autosave::create(folder.path());
  autosave->write({}, "/models/chair.glb");
  EXPECT_FALSE(Autosave::find_abandoned(folder.path()));
  autosave.reset();

  autosave = Autosave::find_abandoned(folder.path());
  ASSERT_TRUE(autosave);
  EXPECT_EQ(autosave->origin(), "/models/chair.glb");
  autosave->discard();
  autosave.reset();
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(Tasks, ACancelledOneHoldsUpNothingAndNeverFinishes) {
  std::promise<void> may_end;
  std::string finished;
  Tasks tasks([] {});
  const auto run_ready = [&] {
    if (const Tasks::Finish finish = tasks.take_ready()) finish();
  };
  const std::weak_ptr<Task> slow = tasks.start("slow", [&](Task&) {
    may_end.get_future().wait();
    return [&] { finished += "slow"; };
  });
  tasks.start("quick", [&](Task&) { return [&] { finished += "quick"; }; });
  cancel(slow);
  EXPECT_TRUE(test::eventually([&] { return run_ready(), tasks.running().empty(); }));
  may_end.set_value();
  EXPECT_TRUE(test::eventually([&] { return run_ready(), slow.expired(); }));
  EXPECT_EQ(finished, "quick");
}

TEST(Tasks, HearOfReadsOnAllThreadsAndStopALoadOnceCancelled) {
  const ScratchFolder folder;
  test::write_cards(folder);
  const auto read_often = [&] { run_jobs(500, [&](size_t) { read_file(folder.path() / "cards.mtl"); }); };
  EXPECT_EQ(files_read_by(read_often).size(), 500);

  Task task("load");
  const auto load = [&] { open_scene(folder.path() / "cards.obj"); };
  EXPECT_THAT(files_read_by(load, &task),
              ElementsAre(folder.path() / "cards.obj", folder.path() / "cards.mtl"));
  EXPECT_THAT(task.progress().detail, testing::HasSubstr("cards.mtl"));
  task.cancel();
  EXPECT_THROW(files_read_by(load, &task), std::runtime_error);
}

TEST(FileWatcher, SeesAFileRenamedOverTheTargetOfALink) {
  const ScratchFolder folder;
  const fs::path link = folder.path() / "link.obj";
  fs::create_symlink(folder.write("models/model.obj", "old"), link);
  FileWatcher watcher([] {});
  watcher.watch(link);
  fs::rename(folder.write("models/new.obj", "new"), folder.path() / "models/model.obj");
  std::set<std::string> changes;
  test::eventually([&] { return !(changes = watcher.take_changes()).empty(); });
  EXPECT_THAT(changes, ElementsAre(link));
}

/// PATH holds nothing but what the test installs.
class DesktopDialog : public testing::Test {
 protected:
  void SetUp() override {
    setenv("PATH", folder.path().c_str(), 1);
    unsetenv("GLIMMER_FILE_DIALOG");
  }
  void TearDown() override { setenv("PATH", usual_path.c_str(), 1); }

  void install(const char* program, const std::string& script) const {
    fs::permissions(folder.write(program, "#!/bin/sh\n" + script), fs::perms::owner_all);
  }

  std::optional<std::string> ask() const {
    return run_desktop_dialog({"Save", {".glb"}, "$HOME; *"}, "/a b", stop.get_token());
  }

  const ScratchFolder folder;
  const std::string usual_path = std::getenv("PATH");
  std::stop_source stop;
};

TEST_F(DesktopDialog, PassesNamesAsTheyAre) {
  install("kdialog", R"(echo "$4")");
  EXPECT_EQ(ask(), "/a b/$HOME; *");
  fs::remove(folder.path() / "kdialog");
  install("zenity", R"(echo "$3")");
  EXPECT_EQ(ask(), "--filename=/a b/$HOME; *");
}

TEST_F(DesktopDialog, IsAttachedToTheWindow) {
  const auto arguments = [&] { return run_desktop_dialog({.parent_window = 42}, "/", stop.get_token()); };
  install("kdialog", R"(echo "$*")");
  EXPECT_THAT(arguments().value_or(""), testing::HasSubstr("--attach 42"));
  fs::remove(folder.path() / "kdialog");
  install("zenity", R"(echo "$*")");
  EXPECT_THAT(arguments().value_or(""), testing::HasSubstr("--modal --attach=42"));
}

TEST_F(DesktopDialog, TellsCancellingFromFailing) {
  EXPECT_EQ(ask(), std::nullopt);
  install("zenity", "exit 1");
  EXPECT_EQ(ask(), "");
  install("zenity", "exit 127");
  EXPECT_EQ(ask(), std::nullopt);
}

TEST_F(DesktopDialog, ClosesWhenItIsStopped) {
  install("zenity", "exec /bin/sleep 1000");
  stop.request_stop();
  EXPECT_EQ(ask(), std::nullopt);
}

}  // namespace
}  // namespace glimmer::viewer
