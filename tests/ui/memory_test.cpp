// What the real window holds once a large piece of work is behind it, as the system sees it.
#include <sstream>

#include "footprint.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

/// Small meshes come from the heap. Large ones would be mapped, and go back to the system unasked.
std::string many_small_meshes() {
  std::ostringstream text;
  for (int mesh = 0; mesh < 2000; ++mesh) {
    text << "o " << mesh << "\nv 0 0 " << mesh << "\nv 1 0 " << mesh << '\n';
    for (int row = 1; row <= 200; ++row) text << "v 0 " << row << ' ' << mesh << "\nf -1 -2 -3\n";
  }
  return text.str();
}

class MemoryAtRest : public ViewerWindow {
 protected:
  Footprint footprint() const { return measure_footprint(viewer->id()); }

  bool opens(const std::string& scene) const {
    desktop.drop(window, {at(scene)});
    return is_titled(scene) && rests();
  }
};

TEST_F(MemoryAtRest, MostOfWhatAClosedSceneTookGoesBack) {
  folder.write("many.obj", many_small_meshes());
  open();
  // The first file that is dropped takes 50 MB for good, however small it is.
  std::filesystem::copy(at("cards.obj"), at("other.obj"));
  ASSERT_TRUE(opens("other.obj"));
  const double before = footprint().host_mb;
  ASSERT_TRUE(opens("many.obj"));
  const double taken = footprint().host_mb - before;
  ASSERT_GT(taken, 20.0);
  ASSERT_TRUE(opens("cards.obj"));
  double kept = taken;
  EXPECT_TRUE(eventually([&] { return (kept = footprint().host_mb - before) < taken / 2; }))
      << kept << " of " << taken << " MB";
}

TEST_F(MemoryAtRest, WhatALargeRenderTookOfTheGpuGoesBack) {
  constexpr double kKeptForEditsMb = 128.0;
  constexpr double kPoolsStepMb = 32.0;
  open_file("large.glimmer", R"({"glimmer": 1, "imports": {"cards": {"file": "cards.obj"}}, "camera": {},
    "environment": {"kind": "color"}, "output": {"size": [3840, 2160], "samples": 4}})");
  if (viewer->errors().find("using the CPU") != std::string::npos) GTEST_SKIP() << "there is no GPU";
  const double before = footprint().gpu_mb;
  choose_file("ctrl+r", "large");
  ASSERT_TRUE(says("Rendered"));
  double kept = 0.0;
  EXPECT_TRUE(eventually([&] {
    kept = footprint().gpu_mb - before;
    return kept <= kKeptForEditsMb + kPoolsStepMb;
  })) << kept
      << " MB";
}

}  // namespace
}  // namespace glimmer::test
