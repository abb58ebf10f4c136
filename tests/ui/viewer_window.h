// Drives the real window with real mouse and key events, and judges it by the pixels on the screen.
#pragma once

#include <gmock/gmock.h>

#include "widgets.h"

namespace glimmer::test {

inline constexpr ImageSize kPicture{320, 240};

/// Looks at the cards of write_cards() from the front, against white.
inline const Arguments kView = {"cards.obj", "--spp",    "2",     "--env",      "1,1,1", "--eye",
                                "0,0,5",     "--target", "0,0,0", "--denoiser", "none"};

// These two are near the top of the cards, where notices seldom cover them.
inline const Place kRedCard = in_view(-0.167f, -0.2f);
inline const Place kBlueCard = in_view(0.167f, -0.2f);
inline const Place kMiddle = in_view(0.0f, 0.0f);
inline const Place kBackground = in_picture(0.02f, 0.02f);

inline const std::string kBaseColor = "Materials/Surface/Base colour";

inline bool is_red(Rgba8 color) { return color.r > color.g + 60 && color.r > color.b + 60; }
inline bool is_green(Rgba8 color) { return color.g > color.r + 60 && color.g > color.b + 60; }
inline bool is_blue(Rgba8 color) { return color.b > color.r + 60 && color.b > color.g + 60; }
inline bool is_white(Rgba8 color) { return color.r > 200 && color.g > 200 && color.b > 200; }
inline bool is_not_white(Rgba8 color) { return !is_white(color); }
inline bool is_black(Rgba8 color) { return color.r < 30 && color.g < 30 && color.b < 30; }
/// Whether it is as dark as a panel.
inline bool is_dark(Rgba8 color) { return color.g < 80; }

inline std::string to_text(ImageSize size) {
  return std::to_string(size.width) + "x" + std::to_string(size.height);
}

/// Each function that returns a bool waits for its condition, and returns false if that never comes.
class ViewerWindow : public testing::Test {
 protected:
  ViewerWindow() { write_cards(folder); }
  void TearDown() override;

  // Running the program

  /// Returns once the window has drawn a frame. `size` is that of the picture.
  void start(const Arguments& arguments, ImageSize size = kPicture);
  void start_on(const std::string& scene) { start({scene, "--spp", "2"}); }
  /// Opens kView, and returns once the window shows exactly what `glimmer render` makes of it.
  void open(const Arguments& options = {});
  /// Writes a scene and opens it with its own camera, which must see a white background.
  void open_file(const std::string& name, const std::string& contents);
  /// Returns the statistics that it wrote.
  JsonValues quit();

  Outcome run(const Arguments& arguments) const;
  /// What `glimmer render` makes of kView.
  ByteImage rendered(ImageSize size, const Arguments& options = {}) const;
  std::filesystem::path at(const std::string& name) const { return folder.path() / name; }

  // Finding widgets

  Widgets widgets() const { return Widgets(report_folder_.path() / "widgets"); }
  /// Waits until the window has acted on all the input so far. Throws if it does not answer.
  void catch_up() const;
  /// Catches up, and waits for the widget. Throws if it never appears.
  Rect find(const std::string& name) const;
  Point locate(const Place& place) const { return place.within(find(place.widget)); }

  bool has(const std::string& name) const;
  bool lacks(const std::string& name) const;
  /// Whether this panel, such as "Notices", shows text that contains `words`.
  bool reads(const std::string& panel, const std::string& words) const;
  /// Whether a question that contains `words` is open, and shades the rest of the window.
  bool asks(const std::string& words) const;

  // Judging the window

  /// The screen's pixels in a widget's rectangle. It is empty if there is no such widget at the moment.
  ByteImage capture(const std::string& name = "Picture") const;
  /// Whether the picture has exactly this size and these pixels.
  bool shows(const ByteImage& expected) const;
  bool shows(const Place& place, const std::function<bool(Rgba8)>& is_expected) const;
  /// Whether it prints these words.
  bool says(const std::string& words) const;
  bool is_titled(const std::string& caption) const;
  /// Whether it uses next to none of the processor.
  bool rests() const;
  /// This one does not wait.
  bool has_autosave() const;

  // Input. The events of one call have no pause between them, so several fall within one frame.

  /// The xdotool command that moves the pointer there.
  Arguments pointer_to(Point point) const;
  void move_to(Point point) const { desktop.xdotool(pointer_to(point)); }
  void click(Point point) const;
  void click(const Place& place) const { click(locate(place)); }
  void drag(Point from, Point to, const std::string& button = "1") const;
  void drag(const Place& from, const Place& to) const { drag(locate(from), locate(to)); }
  /// Positive notches scroll down.
  void turn_wheel(Point point, int notches) const;
  /// Scrolls the side bar until it shows this widget, and returns the name. Throws if it has no such widget.
  std::string scroll_to(const std::string& name) const;

  template <class... Keys>
  void press(const Keys&... keys) const {
    desktop.press({keys...});
  }

  /// Types into the field or the file dialog that has the keyboard, and presses Enter.
  void enter(const std::string& text) const;
  void choose_file(const std::string& shortcut, const std::string& name) const;
  void type_into(Point field, const std::string& text) const;
  void type_into(const Place& field, const std::string& text) const { type_into(locate(field), text); }

  /// Returns without waiting for the viewer.
  void resize_window(ImageSize size) const;
  /// Makes the space for the picture and the timeline this large, and waits until the viewer has drawn that.
  void resize(ImageSize size) const;
  /// What the panels add to that space, as they were at the start.
  ImageSize panels() const { return panels_; }

  // Steps that many tests share

  /// Clicks a surface, and waits for the Materials tab to show its colour.
  bool select(const Place& surface, bool (*is_its_color)(Rgba8)) const;
  bool paint_blue_card_green() const;
  /// Drags the camera round to the back of the cards. The drag ends over the side bar.
  void orbit_half_a_turn() const;

  const Desktop desktop;
  const ScratchFolder folder;
  ProcessSetting setting{folder.path(),
                         {{"DISPLAY", desktop.name()},
                          {"WAYLAND_DISPLAY", {}},
                          {"GLIMMER_UI_SCALE", "1"},
                          {"GLIMMER_FILE_DIALOG", "built-in"},
                          {"XDG_CONFIG_HOME", folder.path() / "config"},
                          {"XDG_DATA_HOME", folder.path() / "data"},
                          {"XDG_STATE_HOME", folder.path() / "state"}}};

 private:
  // The report has a folder of its own because the viewer watches the other. It must outlive the viewer.
  const ScratchFolder report_folder_;
  ImageSize panels_;

 protected:
  std::optional<Process> viewer;
  Desktop::WindowId window = 0;
};

}  // namespace glimmer::test
