// Drives the real window with real mouse and key events, and judges it by the pixels on the screen.
#pragma once

#include <ctime>
#include <thread>

#include <gmock/gmock.h>

#include "desktop.h"

namespace glimmer::test {

/// From the picture's top left, which is below the menu bar.
struct Point {
  int x = 0;
  int y = 0;
};

inline constexpr ImageSize kPicture{320, 240};
inline constexpr ImageSize kPanels{340, 56};

// Places, at a UI scale of 1.
inline constexpr Point kRedCard{120, 120};
inline constexpr Point kBlueCard{200, 120};
inline constexpr Point kBackground{10, 10};
inline constexpr Point kObjectsTab{kPicture.width + 34, 16};
inline constexpr Point kMaterialsTab{kPicture.width + 102, 16};
inline constexpr Point kCameraTab{kPicture.width + 170, 16};
inline constexpr Point kLightingTab{kPicture.width + 238, 16};
inline constexpr Point kRenderTab{kPicture.width + 306, 16};

inline constexpr Point kFilterField{kPicture.width + 100, 53};
inline constexpr Point kBaseColorField{kPicture.width + 200, 213};

inline const Arguments kView = {"cards.obj", "--spp",    "2",     "--env",      "1,1,1", "--eye",
                                "0,0,5",     "--target", "0,0,0", "--denoiser", "none"};

inline bool is_red(Rgba8 color) { return color.r > color.g + 60 && color.r > color.b + 60; }
inline bool is_green(Rgba8 color) { return color.g > color.r + 60 && color.g > color.b + 60; }
inline bool is_blue(Rgba8 color) { return color.b > color.r + 60 && color.b > color.g + 60; }
inline bool is_white(Rgba8 color) { return color.r > 200 && color.g > 200 && color.b > 200; }

inline std::string to_text(ImageSize size) {
  return std::to_string(size.width) + "x" + std::to_string(size.height);
}

inline ByteImage crop(const ByteImage& image, ImageSize size, uint32_t top = 0) {
  if (image.size.width < size.width || image.size.height < top + size.height) return {};
  ByteImage part(size);
  for (uint32_t y = 0; y < size.height; ++y) std::copy_n(&image.at(0, top + y), size.width, &part.at(0, y));
  return part;
}

inline double processor_seconds(pid_t process) {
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

  /// Returns once the window is on screen.
  void start(const Arguments& arguments, ImageSize size = kPicture) {
    viewer.emplace(glimmer_command(arguments + Arguments{"--size", to_text(size)}), setting);
    eventually([&] { return desktop.window_of(viewer->id()) || !viewer->running(); });
    window = desktop.window_of(viewer->id()).value();
    // GLFW 3.4 centres it, and then it could grow off the screen.
    desktop.xdotool({"windowmove", std::to_string(window), "0", "0"});
    move_to(kBackground);  // With no window manager, keys may go to whatever is under the pointer.
  }

  void start_on(const std::string& scene) { start({scene, "--spp", "2"}); }

  /// Returns once the window shows exactly what `glimmer render` makes of the same view.
  void open(const Arguments& options = {}) {
    start(kView + Arguments{"--stats", "stats.json"} + options);
    if (!shows(rendered(kPicture))) throw std::runtime_error("the picture never appeared");
  }

  /// With the scene's own camera, which must see a white background.
  void open_file(const std::string& name, const std::string& contents) {
    folder.write(name, contents);
    start_on(name);
    if (!shows(kBackground, is_white)) throw std::runtime_error("the picture never appeared");
  }

  std::filesystem::path at(const std::string& name) const { return folder.path() / name; }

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

  /// The window below its menu bar.
  ByteImage screen() const {
    const ByteImage whole = desktop.capture(window);
    const auto top = static_cast<uint32_t>(menu_height);
    return whole.size.height > top ? crop(whole, {whole.size.width, whole.size.height - top}, top)
                                   : ByteImage();
  }

  bool shows(const ByteImage& expected) const {
    return eventually([&] { return largest_difference(crop(screen(), expected.size), expected) == 0; });
  }

  bool shows(Point point, bool (*is_expected)(Rgba8)) const {
    return eventually([&] {
      const ByteImage image = screen();
      return !image.pixels.empty() && is_expected(image.at(point.x, point.y));
    });
  }

  bool says(const std::string& words) const {
    return eventually([&] { return viewer->errors().find(words) != std::string::npos; });
  }

  bool is_titled(const std::string& caption) const {
    return eventually([&] { return desktop.title(window) == caption + " - Glimmer"; });
  }

  bool has_autosave() const {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(at("state/glimmer"), ignored)) {
      if (exists(entry.path() / "scene.glimmer", ignored)) return true;
    }
    return false;
  }

  /// Whether, in time, it uses next to none of the processor.
  bool rests() const {
    return eventually([&] {
      const double before = processor_seconds(viewer->id());
      std::this_thread::sleep_for(std::chrono::milliseconds(500));
      return processor_seconds(viewer->id()) - before < 0.011;
    });
  }

  Arguments pointer_to(Point point) const {
    return {"mousemove",
            "--window",
            std::to_string(window),
            "--",
            std::to_string(point.x),
            std::to_string(point.y + menu_height)};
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

  template <class... Keys>
  void press(const Keys&... keys) const {
    desktop.press({keys...});
  }

  /// Types into the field or the file dialog that has the keyboard, and presses Enter.
  void enter(const std::string& text) const {
    desktop.xdotool({"type", "--delay", "0", "--", text});
    press("Return");
  }

  void choose_file(const std::string& shortcut, const std::string& name) const {
    press(shortcut);
    enter(name);
  }

  void type_into(Point field, const std::string& text) const {
    click(field);
    press("ctrl+a");
    enter(text);
  }

  /// A pick is answered later, so this waits for the field's swatch to take the surface's colour.
  bool select(Point surface, bool (*is_its_color)(Rgba8)) const {
    constexpr Point kSwatch{kPicture.width + 281, kBaseColorField.y};
    click(surface);
    return shows(kSwatch, is_its_color);
  }

  bool paint_blue_card_green() const {
    if (!select(kBlueCard, is_blue)) return false;
    type_into(kBaseColorField, "10E010");
    return shows(kBlueCard, is_green);
  }

  void resize(ImageSize size) const {
    desktop.xdotool(
        {"windowmove", std::to_string(window), "0", "0"});  // What is off the screen cannot be captured.
    desktop.xdotool(
        {"windowsize", std::to_string(window), std::to_string(size.width), std::to_string(size.height)});
  }

  const Desktop desktop;
  const ScratchFolder folder;
  ProcessSetting setting{folder.path(),
                         {{"DISPLAY", desktop.name()},
                          {"WAYLAND_DISPLAY", {}},
                          {"GLIMMER_UI_SCALE", "1"},
                          {"GLIMMER_FILE_DIALOG", "built-in"},
                          {"XDG_CONFIG_HOME", folder.path() / "config"},
                          {"XDG_STATE_HOME", folder.path() / "state"}}};
  int menu_height = 28;
  std::optional<Process> viewer;
  Desktop::WindowId window = 0;
};

}  // namespace glimmer::test
