// The window loses no work to odd names, moved files or its own outputs, and saves what it shows.
#include <csignal>

#include "glimmer/io/glimmer/scene_file.h"
#include "program_support/small_map.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr ImageSize kRoomForMenu{320, 420};

class Documents : public ViewerWindow {
 protected:
  bool stops_asking() const { return lacks("Question") && shows(kBackground, is_white); }

  void choose_from_file_menu(const std::string& item) const {
    click("Menu/File");
    click("Menu/File/" + item);
  }

  void move_cards(const std::string& from, const std::string& to) const {
    fs::create_directories(at(to));
    for (const char* name : {"cards.obj", "cards.mtl"}) fs::rename(at(from) / name, at(to) / name);
  }

  /// The blue card has been painted green.
  void write_room(const std::string& more = "") const {
    folder.write("room.glimmer",
                 R"({"glimmer": 2, "environment": {"kind": "color"}, "camera": {}, )" + more + R"(
        "imports": {"cards": {"file": "cards.obj", "materials": {"blue": {"base_color": [0, 0.8, 0]}}}}})");
  }

  /// The cards, in a folder of their own, with an image on the red one.
  void open_textured_cards(const std::string& image) {
    move_cards(".", "model");
    write_image(at("model") / image, ByteImage({2, 2}, {255, 0, 0}));
    folder.write("model/cards.mtl", "newmtl red %s%n\nKd 1 0 0\nmap_Kd " + image + "\n");
    start(Arguments{"model/cards.obj", "--stats", "stats.png"} + Arguments(kView.begin() + 1, kView.end()),
          kRoomForMenu);
    if (!shows(kRedCard, is_red)) throw std::runtime_error("the picture never appeared");
  }
};

TEST_F(Documents, AnyNameIsOpenedAutosavedSavedAndTyped) {
  const std::string stem = "caf\xE9/-d\xE9j\xE0\n\\%s##";
  move_cards(".", "caf\xE9");
  fs::rename(at("caf\xE9/cards.obj"), at(stem + ".obj"));
  start(Arguments{stem + ".obj"} + Arguments(kView.begin() + 1, kView.end()));
  ASSERT_TRUE(shows(kRedCard, is_red));
  ASSERT_TRUE(paint_blue_card_green());
  ASSERT_TRUE(eventually([&] { return has_autosave(); }));
  viewer->signal(SIGKILL);
  viewer->wait();

  start_on("spheres");
  ASSERT_TRUE(is_titled("spheres"));
  press("Return");
  ASSERT_TRUE(shows(kBlueCard, is_green));
  EXPECT_THAT(desktop.title(window), HasSubstr(" \\%s##.obj (unsaved)"));
  press("ctrl+s", "End", "x", "BackSpace", "Return");
  ASSERT_TRUE(says("Saved"));
  EXPECT_EQ(summarize(load_scene(at(stem + ".glimmer")).scene).triangles, 4);

  fs::copy(at(stem + ".obj"), at("caf\xE9/two\nlines.obj"));
  choose_file("ctrl+o", "two lines.obj");
  EXPECT_TRUE(is_titled("two lines.obj"));
  EXPECT_THAT(read_whole_file(at("config/glimmer/preferences")), HasSubstr("caf%E9/two%0Alines.obj"));
}

TEST_F(Documents, AMovedImportIsLocatedWithItsEdits) {
  write_room();
  move_cards(".", "far/away");
  start_on("room.glimmer");
  ASSERT_TRUE(says("cards.obj is missing") && is_titled("room.glimmer") && asks("cards.obj is missing"));
  choose_file("Return", "far/away/cards.obj");
  ASSERT_TRUE(says("No file is missing now"));
  EXPECT_TRUE(shows(kBlueCard, is_green));
  ASSERT_TRUE(is_titled("room.glimmer (unsaved)"));
  press("ctrl+s");
  ASSERT_TRUE(says("Saved"));
  EXPECT_THAT(open_scene(at("room.glimmer")).warnings, testing::IsEmpty());
}

TEST_F(Documents, AMissingImportCanWaitAndBeRemoved) {
  write_room();
  move_cards(".", "far/away");
  start({"room.glimmer", "--spp", "2"}, kRoomForMenu);
  ASSERT_TRUE(is_titled("room.glimmer") && asks("cards.obj is missing"));
  press("Escape");
  ASSERT_TRUE(stops_asking());
  choose_from_file_menu("Locate missing files…");
  ASSERT_TRUE(asks("cards.obj is missing"));
  press("Right", "Return");
  ASSERT_TRUE(is_titled("room.glimmer (unsaved)"));
  press("ctrl+s");
  ASSERT_TRUE(says("Saved"));
  EXPECT_THAT(read_whole_file(at("room.glimmer")), testing::Not(HasSubstr("cards")));
}

TEST_F(Documents, SavingAsksIfFilesHaveGone) {
  write_room();
  const std::string written = read_whole_file(at("room.glimmer"));
  start_on("room.glimmer");
  ASSERT_TRUE(shows(kBlueCard, is_green));
  move_cards(".", "far/away");
  press("ctrl+s");
  ASSERT_TRUE(asks("it would open incomplete"));
  press("Escape");
  ASSERT_TRUE(stops_asking());
  EXPECT_EQ(read_whole_file(at("room.glimmer")), written);

  press("ctrl+s");
  ASSERT_TRUE(asks("it would open incomplete"));
  choose_file("Return", "far/away/cards.obj");
  ASSERT_TRUE(says("Saved"));
  EXPECT_THAT(read_whole_file(at("room.glimmer")), HasSubstr("far/away/cards.obj"));

  fs::remove_all(at("far"));
  choose_file("ctrl+shift+s", (folder.path() / "anyway").string());
  ASSERT_TRUE(asks("it would open incomplete"));
  press("Right", "Return");
  ASSERT_TRUE(is_titled("anyway.glimmer"));
  EXPECT_THAT(read_whole_file(at("anyway.glimmer")), HasSubstr("base_color"));
}

TEST_F(Documents, NoOutputReplacesAnInputOrTheStatistics) {
  open_textured_cards("cards.png");
  const std::string texture = read_whole_file(at("model/cards.png"));
  press("ctrl+r", "Return");
  EXPECT_TRUE(says("cards.png: the scene is read from this file"));
  fs::create_hard_link(at("model/cards.png"), at("model/link.glb"));
  choose_file("ctrl+e", "link.glb");
  EXPECT_TRUE(says("link.glb: it is the same file as"));
  choose_file("ctrl+r", "../stats.png");
  EXPECT_TRUE(says("two outputs"));
  press("ctrl+q");
  EXPECT_EQ(viewer->wait().status, 0);

  const Outcome refused = run({"model/cards.obj", "--stats", "model/cards.png"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.errors, HasSubstr("the scene is read from this file"));
  EXPECT_EQ(read_whole_file(at("model/cards.png")), texture);
}

TEST_F(Documents, ExportingAndCollectingAskAboutAnOutsideImage) {
  open_textured_cards("../photo.png");
  choose_file("ctrl+e", "without.glb");
  ASSERT_TRUE(asks("photo.png"));
  press("Return");
  ASSERT_TRUE(says("without.glb"));
  EXPECT_TRUE(says("photo.png is left out"));
  EXPECT_EQ(load_scene(at("model/without.glb")).scene.textures.size(), 0);

  choose_from_file_menu("Collect files…");
  enter("../parcel/with");
  ASSERT_TRUE(asks("photo.png"));
  press("Right", "Return");
  ASSERT_TRUE(says("Collected"));
  fs::remove(at("photo.png"));
  EXPECT_EQ(load_scene(at("parcel/with.glimmer")).scene.textures.size(), 1);
}

TEST_F(Documents, AReorderedModelKeepsItsEditsWhenItIsReloaded) {
  const std::string corners = "mtllib cards.mtl\nv -1 -1 0\nv 0 -1 0\nv 1 -1 0\nv -1 1 0\nv 0 1 0\nv 1 1 0\n";
  const std::string left = "o Card\nusemtl red %s%n\nf 1 2 5 4\n";
  const std::string right = "o Card\nusemtl blue\nf 2 3 6 5\n";
  folder.write("pair.obj", corners + left + right);
  open_file("room.glimmer", R"({"glimmer": 2, "environment": {"kind": "color"}, "camera": {},
      "imports": {"pair": {"file": "pair.obj", "nodes": {"Card#2": {"material": {"base_color": [0, 0.8, 0]}}}}}})");
  ASSERT_TRUE(shows(kBlueCard, is_green));
  folder.write("pair.obj", corners + right + left);
  ASSERT_TRUE(says("Reloaded") && rests());
  EXPECT_TRUE(shows(kBlueCard, is_green));

  folder.write("pair.obj", corners + left);
  EXPECT_TRUE(says("Check your edits"));
}

TEST_F(Documents, AFileIsDenoisedIfTheWindowIs) {
  for (const std::string denoise : {"true", "false"}) {
    write_room(R"("output": {"size": [40, 30], "samples": 2}, "display": {"denoise": )" + denoise + "},");
    start_on("room.glimmer");
    ASSERT_TRUE(shows(kBlueCard, is_green));
    choose_file("ctrl+r", denoise + ".png");
    ASSERT_TRUE(says("Rendered"));
    run({"render", "room.glimmer", "-o", "expected.png", "--denoiser",
         denoise == "true" ? "built-in" : "none"});
    EXPECT_EQ(largest_difference(read_png(at(denoise + ".png")), read_png(at("expected.png"))), 0);
  }
  EXPECT_GT(largest_difference(read_png(at("true.png")), read_png(at("false.png"))), 0);
}

TEST_F(Documents, AHeatMapIsRenderedAsItIsShownAndItsScoresAreKept) {
  write_small_map(folder);
  run({"export", "map.bt", "-o", "map.glimmer", "--env", "1,1,1", "--size", "30x20", "--spp", "1", "--eye",
       "0.5,4,-0.49", "--target", "0.5,0,-0.5", "--fov", "20"});
  start({"map.glimmer", "--spp", "1"}, {600, 400});
  ASSERT_TRUE(shows(kBackground, is_white));
  press("n");
  ASSERT_TRUE(shows("Heat map/Views…", is_not_white));
  type_into("Heat map/Views…", "transforms.json");
  ASSERT_TRUE(shows(in_view(0.25f, -0.1f), is_red));
  choose_file("ctrl+r", "scores.exr");
  EXPECT_TRUE(says("one of the inputs"));
  choose_file("ctrl+r", "heat.png");
  ASSERT_TRUE(says("Rendered"));
  EXPECT_TRUE(is_red(read_png(at("heat.png")).at(20, 5)));
}

TEST_F(Documents, AModelIsFramedAlikeWhateverWasOpenBefore) {
  constexpr ImageSize kRoom{500, 400};
  folder.write("wide.obj", "v -9 -1 0\nv 9 -1 0\nv 9 1 0\nv -9 1 0\nf 1 2 3 4\n");
  folder.write("spin.glimmer", R"({"glimmer": 2, "imports": {"cards": {"file": "cards.obj"}},
      "playback": {"turntable": {"kind": "spin"}}, "output": {"size": [900, 200]}})");
  const auto view_after = [&](const std::string& scene, bool shows_frame) {
    start({scene, "--spp", "1"}, kRoom);
    EXPECT_TRUE(is_titled(scene) && has(scene == "spin.glimmer" ? "Timeline" : "Picture"));
    if (shows_frame) press("0");
    choose_file("ctrl+o", "wide.obj");
    EXPECT_TRUE(is_titled("wide.obj"));
    fs::remove(at("view.glimmer"));
    choose_file("ctrl+s", "view");
    EXPECT_TRUE(is_titled("view.glimmer"));
    return open_scene(at("view.glimmer")).scene.camera;
  };
  const Camera plain = view_after("cards.obj", false);
  EXPECT_EQ(view_after("spin.glimmer", false), plain);
  EXPECT_EQ(view_after("spin.glimmer", true), plain);
}

}  // namespace
}  // namespace glimmer::test
