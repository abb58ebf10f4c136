// Drives the real window with real mouse and key events, and judges it by the pixels on the screen.
#include <csignal>
#include <ctime>
#include <thread>

#include <gmock/gmock.h>

#include "desktop.h"
#include "glimmer/io/image/write_image.h"

namespace glimmer::test {
namespace {

using testing::HasSubstr;

struct Point {
  uint32_t x = 0;
  uint32_t y = 0;
};

constexpr ImageSize kPicture{320, 240};
constexpr ImageSize kPanels{340, 28};

// Places in the window, at a UI scale of 1.
constexpr Point kRedCard{120, 120};
constexpr Point kBlueCard{200, 120};
constexpr Point kBackground{10, 10};
constexpr Point kFilterField{kPicture.width + 100, 53};
constexpr Point kBaseColorField{kPicture.width + 200, 213};
constexpr Point kEnvironmentTab{kPicture.width + 200, 20};
constexpr Point kMapPathField{kPicture.width + 100, 183};
constexpr Point kRenderTab{kPicture.width + 280, 20};
constexpr Point kExposureField{kPicture.width + 200, 157};

const Arguments kView = {"cards.obj", "--spp", "2", "--env", "1,1,1", "--eye", "0,0,5", "--target", "0,0,0"};

bool is_red(Rgba8 color) { return color.r > color.g + 60 && color.r > color.b + 60; }
bool is_green(Rgba8 color) { return color.g > color.r + 60 && color.g > color.b + 60; }
bool is_blue(Rgba8 color) { return color.b > color.r + 60 && color.b > color.g + 60; }
bool is_white(Rgba8 color) { return color.r > 200 && color.g > 200 && color.b > 200; }

std::string to_text(ImageSize size) { return std::to_string(size.width) + "x" + std::to_string(size.height); }

ByteImage top_left(const ByteImage& image, ImageSize size) {
  if (image.size.width < size.width || image.size.height < size.height) return {};
  ByteImage part(size);
  for (uint32_t y = 0; y < size.height; ++y) std::copy_n(&image.at(0, y), size.width, &part.at(0, y));
  return part;
}

double processor_seconds(pid_t process) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) return kInfinity;
  return used.tv_sec + 1e-9 * used.tv_nsec;
}

class ViewerWindow : public testing::Test {
 protected:
  ViewerWindow() { write_cards(folder); }

  void TearDown() override {
    if (HasFailure() && viewer) ADD_FAILURE() << "The viewer said:\n" << viewer->errors();
  }

  /// Returns once the window shows exactly what `glimmer render` makes of the same view.
  void open(const Arguments& options = {}) {
    const Arguments usual = {"--size", to_text(kPicture), "--stats", "stats.json"};
    viewer.emplace(glimmer_command(kView + usual + options), setting);
    eventually([&] { return desktop.window_of(viewer->id()) || !viewer->running(); });
    window = desktop.window_of(viewer->id()).value();
    move_to(kBackground);  // With no window manager, keys may go to whatever is under the pointer.
    if (!shows(rendered(kPicture))) throw std::runtime_error("the picture never appeared");
  }

  JsonValues quit() {
    desktop.xdotool({"key", "ctrl+q"});
    EXPECT_EQ(viewer->wait().status, 0);
    return JsonValues(read_whole_file(folder.path() / "stats.json"));
  }

  Outcome run(const Arguments& arguments) const {
    return Process(glimmer_command(arguments), setting).wait();
  }

  ByteImage rendered(ImageSize size, const Arguments& options = {}) const {
    run(Arguments{"render", "-o", "expected.png", "--size", to_text(size)} + kView + options);
    return read_png(folder.path() / "expected.png");
  }

  bool shows(const ByteImage& expected) const {
    return eventually(
        [&] { return largest_difference(top_left(desktop.capture(window), expected.size), expected) == 0; });
  }

  bool shows(Point point, bool (*is_expected)(Rgba8)) const {
    return eventually([&] {
      const ByteImage screen = desktop.capture(window);
      return !screen.pixels.empty() && is_expected(screen.at(point.x, point.y));
    });
  }

  bool says(const std::string& words) const {
    return eventually([&] { return viewer->errors().find(words) != std::string::npos; });
  }

  Arguments pointer_to(Point point) const {
    return {"mousemove", "--window", std::to_string(window), std::to_string(point.x),
            std::to_string(point.y)};
  }

  void move_to(Point point) const { desktop.xdotool(pointer_to(point)); }

  // These send their events with no pause at all, so several fall within one frame.
  void click(Point point) const {
    desktop.xdotool(pointer_to(point) + Arguments{"mousedown", "1", "mouseup", "1"});
  }

  void drag(const std::string& button, Point from, Point to) const {
    desktop.xdotool(pointer_to(from) + Arguments{"mousedown", button} + pointer_to(to) +
                    Arguments{"mouseup", button});
  }

  void type_into(Point field, const std::string& text) const {
    click(field);
    desktop.xdotool({"key", "--delay", "0", "ctrl+a"});
    desktop.xdotool({"type", "--delay", "0", "--", text});
    desktop.xdotool({"key", "--delay", "0", "Return"});
  }

  /// A pick is answered later, so this waits for the field's swatch to take the surface's colour.
  bool select(Point surface, bool (*is_its_color)(Rgba8)) const {
    constexpr Point kSwatch{kPicture.width + 305, kBaseColorField.y};
    click(surface);
    return shows(kSwatch, is_its_color);
  }

  void resize(ImageSize size) const {
    desktop.xdotool(
        {"windowsize", std::to_string(window), std::to_string(size.width), std::to_string(size.height)});
  }

  const Desktop desktop;
  const ScratchFolder folder;
  ProcessSetting setting{folder.path(),
                         {{"DISPLAY", desktop.name()}, {"WAYLAND_DISPLAY", {}}, {"GLIMMER_UI_SCALE", "1"}}};
  std::optional<Process> viewer;
  Desktop::WindowId window = 0;
};

TEST_F(ViewerWindow, ShowsTheSceneByTheBestPathAndLeavesNoLitter) {
  open();
  EXPECT_TRUE(shows(kRedCard, is_red));
  const JsonValues stats = quit();
  const bool both_on_nvidia =
      !stats.text("/device").starts_with("CPU") && stats.text("/gl_vendor").starts_with("NVIDIA");
  EXPECT_EQ(stats.text("/display"), both_on_nvidia ? "interop" : "copy") << stats.text("/display_reason");
  EXPECT_EQ(stats.number("/width"), kPicture.width);
  EXPECT_GE(stats.number("/frames"), 1);
  EXPECT_FALSE(exists(folder.path() / "imgui.ini"));
}

TEST_F(ViewerWindow, RestsOnceThePictureIsFinished) {
  open();
  EXPECT_TRUE(eventually([&] {
    const double before = processor_seconds(viewer->id());
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    return processor_seconds(viewer->id()) - before < 0.011;
  }));
}

TEST_F(ViewerWindow, TheCopyPathCanBeForcedAndResized) {
  open({"--display", "copy"});
  resize({kPanels.width + 401, kPanels.height + 251});
  EXPECT_TRUE(shows(rendered({401, 251})));
  EXPECT_EQ(quit().text("/display"), "copy");
}

TEST_F(ViewerWindow, InteropThatIsImpossibleFailsClearly) {
  const Outcome outcome = run({"cards.obj", "--device", "cpu", "--display", "interop"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("cannot use --display interop"));
}

TEST_F(ViewerWindow, ABadFileClosesItWithOneLine) {
  folder.write("cut.glb", "glTF");
  const Outcome outcome = run({"cut.glb"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, testing::MatchesRegex("glimmer: [^\n]*cut.glb[^\n]*\n"));
}

TEST_F(ViewerWindow, DraggingOrbitsAndHomeReturns) {
  open();
  drag("1", {10, 120}, {534, 120});  // Half a turn, ending over the panels.
  EXPECT_TRUE(shows(kRedCard, is_blue));
  EXPECT_TRUE(shows(kBlueCard, is_red));
  desktop.xdotool({"key", "Home"});
  EXPECT_TRUE(shows(rendered(kPicture)));
}

TEST_F(ViewerWindow, KeysFlyAndFramingBringsTheSceneBack) {
  open();
  desktop.xdotool({"keydown", "d"});
  EXPECT_TRUE(shows(kBlueCard, is_white));
  desktop.xdotool({"keyup", "d", "key", "--delay", "0", "f"});
  EXPECT_TRUE(shows({kBlueCard.x, 30}, is_blue));
}

TEST_F(ViewerWindow, AClickedSurfacesMaterialCanBeEdited) {
  open();
  ASSERT_TRUE(select(kBlueCard, is_blue));
  type_into(kBaseColorField, "10E010");
  EXPECT_TRUE(shows(kBlueCard, is_green));
  EXPECT_TRUE(shows(kRedCard, is_red));
  EXPECT_TRUE(select(kRedCard, is_red));
}

TEST_F(ViewerWindow, TypingNeverMovesTheCamera) {
  open();
  type_into(kFilterField, "wwdqfp");
  click(kRenderTab);
  type_into(kExposureField, "-1");
  EXPECT_TRUE(shows(rendered(kPicture, {"--exposure", "-1"})));
  EXPECT_FALSE(exists(folder.path() / "cards-001.png"));
}

TEST_F(ViewerWindow, LoadsAnEnvironmentAndSurvivesABadOne) {
  write_image(folder.path() / "green.exr", FloatImage({8, 4}, {0.0f, 1.0f, 0.0f, 1.0f}));
  open();
  click(kEnvironmentTab);
  type_into(kMapPathField, "%s%n.hdr");
  EXPECT_TRUE(says("%s%n.hdr"));
  type_into(kMapPathField, "green.exr");
  EXPECT_TRUE(shows(kBackground, is_green));
}

TEST_F(ViewerWindow, ThePictureFollowsTheWindowsSize) {
  open();
  resize({1, 1});
  EXPECT_TRUE(shows(rendered({1, 1})));
  desktop.xdotool(
      {"windowunmap", "--sync", std::to_string(window), "windowmap", "--sync", std::to_string(window)});
  resize({kPanels.width + 133, kPanels.height + 77});
  EXPECT_TRUE(shows(rendered({133, 77})));
  move_to(kBackground);
  desktop.xdotool({"key", "Tab"});
  EXPECT_TRUE(shows(rendered({kPanels.width + 133, kPanels.height + 77})));
}

TEST_F(ViewerWindow, PickingHoldsAtALargerScale) {
  setting.variables["GLIMMER_UI_SCALE"] = "1.5";
  open();
  desktop.xdotool({"windowmove", std::to_string(window), "0", "0"});
  resize({kPicture.width + kPanels.width * 3 / 2, 480 + kPanels.height * 3 / 2});
  ASSERT_TRUE(shows(rendered({kPicture.width, 480})));
  click({170, 240});
  EXPECT_TRUE(shows({kPicture.width + 305 * 3 / 2, kBaseColorField.y * 3 / 2}, is_blue));
}

TEST_F(ViewerWindow, SavesWhatRenderWouldWithoutOverwriting) {
  folder.write("cards-001.png", "precious");
  open();
  desktop.xdotool({"key", "--delay", "0", "F12"});
  ASSERT_TRUE(says("cards-002.png"));
  EXPECT_EQ(largest_difference(read_png(folder.path() / "cards-002.png"), rendered(kPicture)), 0);
  EXPECT_EQ(read_whole_file(folder.path() / "cards-001.png"), "precious");
}

TEST_F(ViewerWindow, AnInterruptClosesItInGoodOrder) {
  open();
  viewer->signal(SIGINT);
  EXPECT_EQ(viewer->wait().status, 0);
  EXPECT_TRUE(exists(folder.path() / "stats.json"));
}

}  // namespace
}  // namespace glimmer::test
