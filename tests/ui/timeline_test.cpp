// Camera paths, animation, turntables and films, in the real window.
#include <array>

#include "glimmer/io/glimmer/scene_file.h"
#include "viewer_window.h"

namespace glimmer::test {
namespace {

/// This is wide enough for the timeline to take only two lines.
constexpr ImageSize kWidePicture{880, kPicture.height};

constexpr uint32_t kTwoLines = 76;

// These are where the red and the blue card are when seen from the front.
const Place kLeftCard = in_view(-0.167f, 0.0f);
const Place kRightCard = in_view(0.167f, 0.0f);
const Place kTimelineMargin{"Timeline", {0.005f, 0.05f}};

/// The ruler's keys are in its lower half, and it scrubs in the upper. These assume that it spans five
/// seconds.
Place key_place(float seconds) { return {"Timeline/Ruler", {seconds / 5.0f, 0.75f}}; }
Place scrub_place(float seconds) { return {"Timeline/Ruler", {seconds / 5.0f, 0.2f}}; }

bool is_key(Rgba8 color) { return color.r > 200; }
bool is_no_key(Rgba8 color) { return !is_key(color); }

/// Its camera goes from the front of the cards to their back in two seconds.
std::string flight_scene(const std::string& output) {
  return R"({"glimmer": 2, "imports": {"cards": {"file": "cards.obj"}}, "environment": {"kind": "color"},
    "camera": {}, "display": {"denoise": false},
    "playback": {"path": "Round", "fps": 2}, "output": )" +
         output + R"(, "camera_paths": [{"name": "Round", "keys": [
      {"time": 0}, {"time": 1, "eye": [5, 0, 0]}, {"time": 2, "eye": [0, 0, -5]}]}]})";
}

/// A red triangle with two clips, which take it to where the right and the left card would be.
void write_slider(const ScratchFolder& folder) {
  const std::array numbers = {-0.5f, -1.0f, 0.0f, 0.5f, -1.0f, 0.0f, 0.0f, 1.0f, 0.0f,  0.0f, 1.0f, 0.0f,
                              0.0f,  0.0f,  0.6f, 0.0f, 0.0f,  0.0f, 0.0f, 0.0f, -0.6f, 0.0f, 0.0f};
  folder.write("slider.bin", std::string(reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)));
  folder.write("slider.gltf",
               R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}}],
    "buffers": [{"uri": "slider.bin", "byteLength": 92}], "bufferViews": [{"buffer": 0, "byteLength": 92}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"},
      {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 68, "componentType": 5126, "count": 2, "type": "VEC3"}],
    "animations": [
      {"name": "Right", "samplers": [{"input": 1, "output": 2}],
       "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
      {"name": "Left ##%s", "samplers": [{"input": 1, "output": 3}],
       "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})");
}

class Timeline : public ViewerWindow {
 protected:
  void widen() const {
    resize({kWidePicture.width, kWidePicture.height + kTwoLines});
    ASSERT_TRUE(eventually([&] { return find("Picture").size == kWidePicture; }));
    ASSERT_TRUE(shows(in_picture(0.99f, 0.04f), is_white));
    ASSERT_TRUE(shows(kTimelineMargin, is_dark));
  }

  void open_cards() {
    open();
    press("ctrl+t");
    widen();
  }

  /// From behind, the cards change places.
  bool shows_front() const { return shows(kLeftCard, is_red) && shows(kRightCard, is_blue); }
  bool shows_back() const { return shows(kLeftCard, is_blue) && shows(kRightCard, is_red); }

  Scene saved_as(const std::string& name) const {
    choose_file("ctrl+shift+s", name);
    EXPECT_TRUE(is_titled(name + ".glimmer"));
    return open_scene(at(name + ".glimmer")).scene;
  }
};

TEST_F(Timeline, KeysAreDroppedScrubbedMovedDeletedAndReopened) {
  open_cards();
  press("i", "ctrl+1", "shift+i");
  ASSERT_TRUE(shows_back());
  ASSERT_TRUE(shows(key_place(0.0f), is_key) && shows(key_place(2.0f), is_key));
  EXPECT_TRUE(is_titled("cards.obj (unsaved)"));
  drag(scrub_place(1.0f), scrub_place(0.0f));
  EXPECT_TRUE(shows_front());

  drag(key_place(2.0f), key_place(4.0f));
  EXPECT_TRUE(shows_back());
  EXPECT_TRUE(shows(key_place(4.0f), is_key) && shows(key_place(2.0f), is_no_key));
  click("Timeline/Delete");
  EXPECT_TRUE(shows_front());
  press("ctrl+z");
  EXPECT_TRUE(shows_back());
  press("ctrl+z");
  EXPECT_TRUE(shows(key_place(2.0f), is_key) && shows(key_place(4.0f), is_no_key));

  click(key_place(0.0f));
  press("7", "ctrl+u");
  write_cards(folder);
  ASSERT_TRUE(says("Reloaded"));
  const Scene scene = saved_as("flight");
  ASSERT_EQ(scene.camera_paths.size(), 1u);
  const CameraPath& path = scene.camera_paths[0];
  ASSERT_EQ(path.keys.size(), 2u);
  EXPECT_NEAR(path.keys[0].camera.eye.y, 5.0f, 1e-3f);
  EXPECT_EQ(path.keys[1].time, 2.0f);
  quit();

  start_on("flight.glimmer");
  widen();
  press("ctrl+Right");
  EXPECT_TRUE(shows_back());
}

TEST_F(Timeline, PlayingIsNoEditAndTheWindowRestsAtTheEnd) {
  open_file("flight.glimmer", flight_scene("{}"));
  widen();
  ASSERT_TRUE(shows_front());
  click("Timeline/Loop");
  click("Timeline/Play or pause");
  EXPECT_TRUE(shows_back());
  EXPECT_TRUE(rests());
  press("Left", "ctrl+Left", "Left", "ctrl+Left");
  EXPECT_TRUE(shows_front());
  EXPECT_TRUE(is_titled("flight.glimmer"));
  EXPECT_FALSE(has_autosave());
}

TEST_F(Timeline, AClipOrTheRestPoseIsChosen) {
  write_slider(folder);
  open_file("slide.glimmer", R"({"glimmer": 1, "imports": {"slider": {"file": "slider.gltf"}},
    "environment": {"kind": "color"}, "camera": {}})");
  widen();
  ASSERT_TRUE(shows(kMiddle, is_red));
  press("ctrl+Right");
  EXPECT_TRUE(shows(kRightCard, is_red));
  click("Timeline/Clip");
  click("Timeline/Clip/Left ##%s");
  press("ctrl+Right");
  EXPECT_TRUE(shows(kLeftCard, is_red));

  click("Timeline/Clip");
  click("Timeline/Clip/Rest pose");
  press("i", "i");  // A path gives it some time to play.
  EXPECT_TRUE(shows(kMiddle, is_red));
  EXPECT_EQ(saved_as("resting").playback.time, 2.0f);
  EXPECT_THAT(open_scene(at("resting.glimmer")).warnings, testing::IsEmpty());
}

TEST_F(Timeline, APathIsRenamedAndStretchedAndTheShutterBlursIt) {
  open_file("flight.glimmer", flight_scene("{}"));
  widen();
  click(scrub_place(0.0f));
  click("Timeline/Options");
  type_into("Timeline/Film/Shutter", "1");
  type_into("Timeline/Camera path/Name", "Tour ##%s");
  type_into("Timeline/Camera path/Length", "3");
  press("Escape");
  const Scene scene = saved_as("tour");
  ASSERT_EQ(scene.camera_paths.size(), 1u);
  EXPECT_EQ(scene.camera_paths[0].name, "Tour ##%s");
  EXPECT_EQ(scene.camera_paths[0].keys[1].time, 1.5f);
  EXPECT_EQ(scene.camera.motion, CameraMotion{});
  const std::string size = to_text(kWidePicture);
  run({"render", "tour.glimmer", "--size", size, "--spp", "2", "-o", "blurred.png"});
  run({"render", "tour.glimmer", "--size", size, "--spp", "2", "--shutter", "0", "-o", "sharp.png"});
  EXPECT_GT(largest_difference(read_png(at("blurred.png")), read_png(at("sharp.png"))), 50);
  EXPECT_TRUE(shows(read_png(at("blurred.png"))));
}

TEST_F(Timeline, InANarrowRoomItTakesTwoLinesAndKeepsTheRestBehindAButton) {
  open();
  press("ctrl+t");
  ASSERT_TRUE(shows(kTimelineMargin, is_dark) && shows(in_picture(0.01f, 0.98f), is_white));
  EXPECT_NEAR(find("Timeline").size.height, 86, 4) << "it has two lines of large buttons";
  EXPECT_TRUE(lacks("Timeline/Add key"));
  click("Timeline/More…");
  ASSERT_TRUE(shows("Timeline/Add key", is_not_white) && shows(in_picture(0.94f, 0.3f), is_dark));
  click("Timeline/Add key");
  EXPECT_TRUE(is_titled("cards.obj (unsaved)"));
}

TEST_F(Timeline, ItComesBackOnceALowRoomIsWideEnough) {
  constexpr uint32_t kLow = kTwoLines + 6;  // The narrow timeline is taller than this.
  open();
  press("ctrl+t");
  ASSERT_TRUE(shows(kTimelineMargin, is_dark));
  resize({kPicture.width, kLow});
  ASSERT_TRUE(lacks("Timeline"));
  EXPECT_EQ(find("Picture").size.height, kLow);
  ASSERT_TRUE(shows(in_picture(0.01f, 0.95f), is_white) && shows({"Status", {0.005f, 0.15f}}, is_dark));
  resize({kWidePicture.width, kLow});
  EXPECT_TRUE(shows(kTimelineMargin, is_dark) && shows(in_picture(0.01f, 0.3f), is_white));
}

TEST_F(Timeline, AFlightIsRecorded) {
  open_cards();
  press("x");
  desktop.xdotool({"keydown", "d"});
  EXPECT_TRUE(shows(kRightCard, is_white));
  desktop.xdotool({"keyup", "d"});
  press("x");
  const Scene scene = saved_as("recorded");
  ASSERT_EQ(scene.camera_paths.size(), 1u);
  EXPECT_GT(scene.camera_paths[0].keys.back().camera.eye.x, 0.3f);
  click(scrub_place(0.0f));
  EXPECT_TRUE(shows_front());
}

TEST_F(Timeline, TurntablesShowTheBackHalfwayRound) {
  open_cards();
  for (const char* button : {"Timeline/Spin", "Timeline/Orbit"}) {
    click(button);
    click(scrub_place(2.5f));  // The ruler spans the turn.
    EXPECT_TRUE(shows_back());
    press("ctrl+Left");
    EXPECT_TRUE(shows_front());
  }
  click(scrub_place(2.5f));
  ASSERT_TRUE(shows_back());
  const Scene scene = saved_as("orbit");
  EXPECT_EQ(scene.playback.turntable.kind, TurntableKind::Orbit);
  EXPECT_EQ(scene.camera.eye, Vec3(0, 0, 5)) << "an orbit is saved by its start";
}

TEST_F(Timeline, RendersTheFramesThatTheCommandLineWould) {
  open_file("flight.glimmer", flight_scene(R"({"size": [33, 21], "samples": 2})"));
  choose_file("ctrl+shift+r", "shot.png");
  ASSERT_TRUE(says("5 frames"));
  ASSERT_EQ(run({"render", "flight.glimmer", "-o", "expected_####.png"}).status, 0);
  for (const std::string number : {"0000", "0001", "0004"}) {
    EXPECT_EQ(largest_difference(read_png(at("shot_" + number + ".png")),
                                 read_png(at("expected_" + number + ".png"))),
              0);
  }
  EXPECT_TRUE(is_red(read_png(at("shot_0000.png")).at(13, 10)));
  EXPECT_TRUE(is_blue(read_png(at("shot_0004.png")).at(13, 10)));

  std::filesystem::remove(at("shot_0000.png"));
  choose_file("ctrl+shift+r", "shot.png");
  ASSERT_TRUE(asks("shot_0001.png exists already"));
  press("KP_Enter");
  EXPECT_TRUE(says("4 kept"));
}

TEST_F(Timeline, RendersAVideo) {
  if (Process({"ffmpeg", "-version"}).wait().status != 0) GTEST_SKIP() << "there is no ffmpeg";
  open_file("flight.glimmer", flight_scene(R"({"size": [33, 21], "samples": 2})"));
  press("ctrl+shift+r", "Return");
  EXPECT_TRUE(says("flight.mp4: 5 frames"));
  EXPECT_TRUE(exists(at("flight.mp4")));
}

TEST_F(Timeline, ACancelledFilmSaysWhatItKept) {
  open_file("flight.glimmer", flight_scene(R"({"samples": 16000000})"));
  widen();
  choose_file("ctrl+shift+r", "long.png");
  ASSERT_TRUE(shows(Place("Tasks", {0.5f, 0.05f}), is_dark) && shows(kBackground, is_white));
  click("Tasks/Rendering long.png at 1280×720/Cancel");
  EXPECT_TRUE(says("no frame was finished"));
}

}  // namespace
}  // namespace glimmer::test
