// The real window, when the display, the disk or the scene is not as it should be, or a signal ends it.
#include <csignal>

#include <sys/resource.h>

#include "glimmer/io/glimmer/scene_file.h"
#include "program_support/held_file.h"
#include "program_support/odd_scenes.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Mishaps : public ViewerWindow {
 protected:
  bool paint_card() const {
    if (!select(kBlueCard, is_blue)) return false;
    type_into(kBaseColor, "00FF00");
    return shows(kBlueCard, is_green);
  }

  static bool has_painted_card(const Scene& scene) {
    return std::ranges::any_of(scene.materials, [](const Material& material) {
      return distance(material.parameters.base_color, Vec3(0, 1, 0)) < 1e-3f;
    });
  }

  /// Once the viewer has ended.
  Scene autosaved() {
    const Outcome outcome = viewer->wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr("will be offered"));
    return open_scene(fs::directory_iterator(at("state/glimmer"))->path() / "scene.glimmer").scene;
  }

  /// Its messages go to a file too, so this must leave room for them.
  void limit_file_sizes(rlim_t bytes) const {
    rlimit limit{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = std::min(bytes, limit.rlim_max);
    ASSERT_EQ(prlimit(viewer->id(), RLIMIT_FSIZE, &limit, nullptr), 0);
  }

  /// Opens a scene that must look like the plain cards, which it frames by itself. Then picks and flies.
  void expect_plain_cards(const std::string& scene) {
    folder.write("plain.glimmer", cards_scene("1"));
    run({"render", "plain.glimmer", "-o", "plain.png", "--size", to_text(kPicture), "--spp", "2"});
    const ByteImage plain = read_png(at("plain.png"));
    folder.write("odd.glimmer", scene);
    start({"odd.glimmer", "--spp", "2", "--denoiser", "none"});
    const auto differs_only_at_edges = [&] {
      const ByteImage shown = capture();
      if (shown.size != plain.size) return false;
      size_t same = 0;
      for (size_t index = 0; index < shown.pixels.size(); ++index)
        same += std::abs(shown.pixels[index].g - plain.pixels[index].g) <= 1;
      return same > plain.pixels.size() * 99 / 100;
    };
    ASSERT_TRUE(eventually(differs_only_at_edges));

    desktop.xdotool({"keydown", "d"});
    EXPECT_TRUE(shows(kBlueCard, is_white));
    desktop.xdotool({"keyup", "d", "key", "--delay", "0", "f"});
    ASSERT_TRUE(eventually(differs_only_at_edges));
    EXPECT_TRUE(select(kBlueCard, is_blue));
  }
};

TEST_F(Mishaps, WithoutOpenGl33ItSaysSoAndTheDoctorAdvises) {
  const Outcome healthy = run({"doctor"});
  EXPECT_THAT(healthy.output,
              testing::ContainsRegex("OpenGL +[^\n]*, version [34]\\.[^\n]*, on " + desktop.name()));
  if (healthy.output.find("Mesa") == std::string::npos) GTEST_SKIP() << "only Mesa can pose as older";

  setting.variables["MESA_GL_VERSION_OVERRIDE"] = "2.1";
  const Outcome outcome = run({"cards.obj", "--device", "cpu"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors,
              testing::MatchesRegex("glimmer: [^\n]*no OpenGL 3.3[^\n]*glimmer doctor[^\n]*\n"));
  const Outcome doctor = run({"doctor"});
  EXPECT_EQ(doctor.status, 1);
  EXPECT_THAT(doctor.output,
              testing::ContainsRegex("PROBLEM[^\n]*no OpenGL 3.3[^\n]*\n[^\n]*graphics driver"));
}

TEST_F(Mishaps, TheDoctorAndTheViewerAgreeOnInterop) {
  const bool works = run({"doctor"}).output.find("works on GPU 0") != std::string::npos;
  open();
  EXPECT_EQ(quit().text("/display"), works ? "interop" : "copy");
}

TEST_F(Mishaps, AFolderThatCannotBeWrittenIsRefusedAtOnceAndCostsNoEdit) {
  folder.write("long.glimmer", R"({"glimmer": 2, "imports": {"cards": {"file": "cards.obj"}}, "camera": {},
      "environment": {"kind": "color"}, "output": {"samples": 16000000}})");
  start_on("long.glimmer");
  ASSERT_TRUE(shows(kBlueCard, is_blue));
  ASSERT_TRUE(paint_card());
  const std::vector<std::pair<std::string, std::string>> outputs = {
      {"ctrl+r", "/proc/a.png"}, {"ctrl+e", "/proc/a.glb"}, {"ctrl+shift+s", "/proc/a.glimmer"}};
  for (const auto& [shortcut, path] : outputs) {
    choose_file(shortcut, path);
    ASSERT_TRUE(says(path + ": cannot be written"));
  }
  EXPECT_TRUE(is_titled("long.glimmer (unsaved)"));
}

TEST_F(Mishaps, OnAFullDiskTheSceneStaysUnsavedUntilThereIsRoom) {
  const std::string older = R"({"glimmer": 2, "imports": {"cards": {"file": "cards.obj"}}, "camera": {},
      "environment": {"kind": "color"}, "nodes": {")" +
                            std::string(9000, 'x') + R"(": {}}})";
  open_file("big.glimmer", older);
  limit_file_sizes(8000);
  ASSERT_TRUE(paint_card());
  ASSERT_TRUE(says("scene.glimmer: cannot be written: File too large")) << "the autosave";
  press("ctrl+q", "Return");
  ASSERT_TRUE(says("big.glimmer: cannot be written: File too large"));
  EXPECT_TRUE(is_titled("big.glimmer (unsaved)"));
  EXPECT_TRUE(read_whole_file(at("big.glimmer")) == older);
  EXPECT_FALSE(has_autosave());

  limit_file_sizes(RLIM_INFINITY);
  press("ctrl+s");
  ASSERT_TRUE(is_titled("big.glimmer"));
  EXPECT_TRUE(has_painted_card(open_scene(at("big.glimmer")).scene));
}

TEST_F(Mishaps, WorkThatCannotBeAutosavedAtTheEndGoesBesideTheScene) {
  folder.write("state", "a file, where a folder should be");
  folder.write("config/glimmer/preferences/notes", "a folder, where a file should be");
  open();
  EXPECT_TRUE(says("preferences will not be kept"));
  ASSERT_TRUE(paint_card());
  viewer->signal(SIGTERM);
  const std::string errors = viewer->wait().errors;
  const size_t start = errors.find(at("cards-unsaved-").string());
  ASSERT_NE(start, std::string::npos);
  EXPECT_TRUE(has_painted_card(open_scene(errors.substr(start, errors.find('\n', start) - start)).scene));
}

TEST_F(Mishaps, AHangUpInMidDragKeepsWhatWasDragged) {
  std::signal(SIGHUP, SIG_DFL);  // The viewer would inherit nohup's setting.
  open();
  click("Tabs/Lighting");
  const Point intensity = locate("Lighting/Environment/Intensity");
  desktop.xdotool(pointer_to(intensity) + Arguments{"mousedown", "1"});
  move_to(intensity - Point(30, 0));
  ASSERT_TRUE(shows(kBackground, [](Rgba8 color) { return color.g < 220; }));
  viewer->signal(SIGHUP);
  EXPECT_LT(autosaved().environment.intensity, 0.9f);
  desktop.xdotool({"mouseup", "1"});
}

TEST_F(Mishaps, SigtermDuringALoadKeepsTheEditsToTheSceneBefore) {
  open();
  ASSERT_TRUE(paint_card());
  {
    const HeldFile other(folder.write("other.obj", read_whole_file(at("cards.obj"))));
    if (!other.holds()) GTEST_SKIP() << "this file system cannot make a load wait";
    choose_file("ctrl+i", "other.obj");
    ASSERT_TRUE(other.is_wanted());
    viewer->signal(SIGTERM);
    ASSERT_TRUE(says("will be offered"));
  }
  EXPECT_TRUE(has_painted_card(autosaved()));
}

TEST_F(Mishaps, AQuestionGoesWithItsScene) {
  open();
  ASSERT_TRUE(paint_blue_card_green());
  {
    const HeldFile other(folder.write("other.obj", read_whole_file(at("cards.obj"))));
    if (!other.holds()) GTEST_SKIP() << "this file system cannot make a load wait";
    choose_file("ctrl+o", "other.obj");
    click("Question/Don't save");
    ASSERT_TRUE(other.is_wanted());
    press("ctrl+q");
    ASSERT_TRUE(asks("cards.obj itself stays"));
  }
  ASSERT_TRUE(is_titled("other.obj"));
  EXPECT_TRUE(lacks("Question"));
  click("Tabs/Render");
  EXPECT_TRUE(has("Render/Sampling/Sample limit")) << "its popup has closed too";
}

class Recording : public Mishaps {
 protected:
  bool record_a_flight() {
    open();
    press("x");
    desktop.xdotool({"keydown", "d"});
    const bool has_flown = shows(kBlueCard, is_white) && shows(in_view(-0.417f, -0.2f), is_white);
    desktop.xdotool({"keyup", "d"});
    return has_flown;
  }
};

TEST_F(Recording, CtrlCKeepsTheFlightSoFar) {
  ASSERT_TRUE(record_a_flight());
  viewer->signal(SIGINT);
  EXPECT_EQ(autosaved().camera_paths.size(), 1u);
}

TEST_F(Recording, QuittingAsksToSaveTheFlight) {
  ASSERT_TRUE(record_a_flight());
  press("ctrl+q");
  ASSERT_TRUE(is_titled("cards.obj (unsaved)"));
  choose_file("Return", "flight");
  EXPECT_EQ(viewer->wait().status, 0);
  EXPECT_EQ(open_scene(at("flight.glimmer")).scene.camera_paths.size(), 1u);
}

TEST_F(Mishaps, ATinySceneIsFramedFlownAndPicked) { expect_plain_cards(cards_scene("1e-3")); }

TEST_F(Mishaps, AVastSceneIsFramedFlownAndPicked) { expect_plain_cards(cards_scene("1e5")); }

TEST_F(Mishaps, VanishedNodesAndNanCornersDisturbNoneOfThat) {
  folder.write("broken.obj", read_whole_file(at("cards.obj")) + kBrokenFaces);
  expect_plain_cards(cards_scene("1", kVanishedNodes, "broken.obj"));
}

TEST_F(Mishaps, AnEmptySceneCanBeFramedFlownClickedAndFilled) {
  open_file("empty.glimmer", R"({"glimmer": 2, "environment": {"kind": "color"}})");
  press("f", "w", "g", "h", "Delete");
  click(kBlueCard);
  drag(kBackground, in_picture(0.11f, 0.02f));
  choose_file("ctrl+i", "cards.obj");
  ASSERT_TRUE(is_titled("empty.glimmer (unsaved)"));
  press("Escape", "Home", "f");
  EXPECT_TRUE(shows(kBlueCard, is_blue));
  EXPECT_TRUE(shows(kRedCard, is_red));
}

TEST_F(Mishaps, PickingAndThePanelsHoldAtTwiceTheScale) {
  setting.variables["GLIMMER_UI_SCALE"] = "2";
  constexpr ImageSize kTall{kPicture.width, 2 * kPicture.height};
  start(kView, kTall);
  ASSERT_TRUE(shows(rendered(kTall)));
  EXPECT_EQ(panels(), (ImageSize{680, 112}));
  EXPECT_TRUE(select(in_view(0.007f, 0.0f), is_blue));  // This is 3 pixels from where the cards meet.
  EXPECT_TRUE(select(in_view(-0.006f, -0.21f), is_red));
}

}  // namespace
}  // namespace glimmer::test
