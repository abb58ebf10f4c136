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
  /// Sets the size of the space for the picture and the timeline.
  void set_size(ImageSize size);
  /// The limit belongs to the window, so loading a scene leaves it as the monkey set it.
  void restore_sample_limit();
  /// Stops any render to a file, which the monkey may have made very large.
  void cancel_tasks();

  static constexpr ImageSize kUsualSize{112, 256};

  /// Of the scenes that it has asked to save, which need not have been written yet.
  const std::vector<std::string>& saved() const { return saved_; }

 private:
  int between(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }

  template <class List>
  auto any_of(const List& list) {
    return list[random_() % list.size()];
  }

  /// Unlike locate(), this does not wait. Each act ends by catching up, and the widget must always be there.
  Point point_at(const Place& place) const { return place.within(widgets().find(place.widget).value()); }
  Point somewhere_in(const Rect& rect);
  /// A point in any widget whose name starts with `prefix`. If there is none, it is `otherwise`.
  Point in_any_widget(const std::string& prefix, Point otherwise);
  Point near(Point point, int reach);
  Point near_middle() { return near(point_at(kMiddle), 30); }
  Point in_tab();
  std::string new_name(const std::string& extension);
  void drop(const std::string& file);

  void press_shortcut();
  void undo_and_redo();
  void move_camera();
  void drag_gizmo();
  void add_object();
  void select_by_box();
  void use_context_menu();
  void apply_from_library();
  void click_in_tab();
  void drag_number();
  void type_number();
  void use_timeline();
  void resize_at_random();
  void interrupt_load();
  void add_file();
  void change_file();
  void write_file();

  std::mt19937 random_{0};  // NOLINT(bugprone-random-generator-seed): begin() seeds it.
  int files_written_ = 0;
  std::vector<std::string> saved_;
};

}  // namespace glimmer::test
