// A user who edits, loads, undoes and resizes at random. It keeps clear of the File menu and never clicks
// twice in a file dialog, so it writes only in its own folder.
#pragma once

#include <random>

#include "ui/viewer_window.h"

namespace glimmer::test {

class Monkey : public ViewerWindow {
 protected:
  /// Opens the window, among the feature scenes.
  void begin(uint32_t seed);

  /// Does one thing, and waits until the window has taken it.
  void act();

  /// Drops unsaved work. Returns once the scene has opened.
  void load(const std::string& scene);
  void load_any();
  void set_size(ImageSize size);
  /// The limit belongs to the window, so loading a scene leaves it as the monkey set it.
  void restore_sample_limit();

  static constexpr ImageSize kUsualSize{660, 560};

  /// Of the scenes that it has asked to save, which need not have been written yet.
  const std::vector<std::string>& saved() const { return saved_; }

 private:
  int between(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }

  template <class List>
  auto any_of(const List& list) {
    return list[random_() % list.size()];
  }

  int picture_width() const { return static_cast<int>(size_.width - kPanels.width); }
  int picture_height() const { return static_cast<int>(size_.height - kPanels.height); }
  void open_tab(Point tab) const;
  Point in_picture();
  Point near_middle();
  Point in_tab();
  Point near(Point point, int reach);
  std::string new_name(const std::string& extension);
  void drop(const std::string& file);
  void catch_up() const;

  void press_shortcut();
  void undo_and_redo();
  void move_camera();
  void drag_gizmo();
  void add_object();
  void click_in_tab();
  void drag_number();
  void type_number();
  void use_timeline();
  void resize_window();
  void interrupt_load();
  void add_file();
  void change_file();
  void write_file();

  std::mt19937 random_{0};  // NOLINT(cert-msc32-c,cert-msc51-cpp): begin() seeds it.
  ImageSize size_;
  int files_written_ = 0;
  std::vector<std::string> saved_;
};

}  // namespace glimmer::test
