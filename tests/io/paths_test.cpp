// Finding the files that a model names.
#include "glimmer/io/paths.h"

#include <sys/inotify.h>
#include <unistd.h>

#include "support/loading.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

class References : public Loading {
 protected:
  References() { folder.write("robot/meshes/arm.obj", ""); }

  /// As a path from the scratch folder.
  std::string resolve(const std::string& reference) const {
    return resolve_reference(home, reference).lexically_normal().lexically_relative(folder.path());
  }

  const fs::path home = folder.path() / "robot/meshes";
};

TEST_F(References, AnImageIsFoundInTheUsualFolders) {
  int count = 0;
  for (const std::string place : {"meshes/Textures/", "meshes/tex/", "meshes/maps/", "meshes/images/",
                                  "meshes/", "textures/", "sourceimages/", "materials/textures/"}) {
    const std::string name = std::to_string(++count) + ".png";
    const std::string path = std::string("robot/").append(place).append(name);
    folder.write(path, "");
    for (const std::string start : {"", R"(C:\\Work\\export\\)", "/home/me/", "../../old/", "model://robot/"})
      EXPECT_EQ(resolve(start + name), path) << start;
  }
}

TEST_F(References, TheLongestTailOfTheAuthorsPathWins) {
  for (const char* path : {"meshes/color.png", "textures/oak/color.png", "meshes/skins/ash/color.png"})
    folder.write(fs::path("robot") / path, "");
  EXPECT_EQ(resolve(R"(D:\job\Oak\color.png)"), "robot/textures/oak/color.png");
  EXPECT_EQ(resolve(R"(D:\job\skins\ash\color.png)"), "robot/meshes/skins/ash/color.png");
  EXPECT_EQ(resolve(R"(D:\job\elm\color.png)"), "robot/meshes/color.png");
}

TEST_F(References, OtherFoldersAndOtherKindsOfFileAreNotSearched) {
  folder.write("robot/private/a.png", "");
  folder.write("robot/textures/a.bin", "");
  folder.write("robot/meshes/images/1.png", "");
  EXPECT_EQ(resolve("a.png"), "robot/meshes/a.png");
  EXPECT_EQ(resolve("a.bin"), "robot/meshes/a.bin");
  EXPECT_EQ(resolve_in_place(home, "masks/1.png"), home / "masks/1.png");
}

TEST_F(References, AFolderIsListedOnceForAllItsNamesAndAgainWhenItChanges) {
  constexpr int kFiles = 200;
  for (int index = 0; index < kFiles; ++index)
    folder.write(home / ("T" + std::to_string(index) + ".PNG"), "");
  fs::last_write_time(home, fs::last_write_time(home) - std::chrono::hours(1));

  // Openings and closings take turns, so the kernel cannot merge them.
  const int watcher = inotify_init1(IN_NONBLOCK);
  ASSERT_GE(inotify_add_watch(watcher, home.c_str(), IN_OPEN | IN_CLOSE), 0);
  for (int index = 0; index < kFiles; ++index)
    ASSERT_EQ(resolve("t" + std::to_string(index) + ".png"),
              "robot/meshes/T" + std::to_string(index) + ".PNG");
  std::string events(1 << 16, '\0');
  EXPECT_EQ(read(watcher, events.data(), events.size()), static_cast<ssize_t>(2 * sizeof(inotify_event)));
  close(watcher);

  for (const std::string name : {"New.png", "Newer.png"}) {
    folder.write(home / name, "");
    EXPECT_EQ(resolve("n" + name.substr(1)), "robot/meshes/" + name);
  }
}

}  // namespace
}  // namespace glimmer
