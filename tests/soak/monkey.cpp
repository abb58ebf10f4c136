#include "monkey.h"

#include "feature_scenes.h"

namespace glimmer::test {
namespace {

constexpr std::array kShortcuts = {"h",      "shift+h",   "ctrl+h",  "ctrl+d",    "Delete", "u",     "m",
                                   "y",      "f",         "shift+f", "1",         "3",      "7",     "5",
                                   "l",      "0",         "b",       "Home",      "c",      "v",     "ctrl+c",
                                   "ctrl+v", "i",         "x",       "space",     "Left",   "Right", "ctrl+t",
                                   "ctrl+u", "BackSpace", "F1",      "ctrl+Right"};
constexpr std::array kNumbers = {"0", "1", "0.3", "-2", "7", "40", "1e-9", "nan"};
constexpr std::array kTabs = {kObjectsTab, kMaterialsTab, kMaterialsTab,
                              kCameraTab,  kLightingTab,  kRenderTab};
constexpr Point kHeatMapViews{60, 50};
constexpr const char* kSampleLimit = "4";
constexpr int kAttemptsToLoad = 3;
constexpr std::chrono::seconds kPatience{20};

}  // namespace

void Monkey::begin(uint32_t seed) {
  random_.seed(seed);
  write_feature_scenes(folder);
  start({kFeatureScenes[0], "--spp", kSampleLimit, "--device", device_to_use()});
  set_size(kUsualSize);
}

void Monkey::act() {
  struct Habit {
    void (Monkey::*run)();
    int weight;
  };
  static constexpr auto kHabits = std::to_array<Habit>({{&Monkey::press_shortcut, 10},
                                                        {&Monkey::undo_and_redo, 5},
                                                        {&Monkey::move_camera, 3},
                                                        {&Monkey::drag_gizmo, 4},
                                                        {&Monkey::add_object, 4},
                                                        {&Monkey::click_in_tab, 8},
                                                        {&Monkey::drag_number, 5},
                                                        {&Monkey::type_number, 5},
                                                        {&Monkey::use_timeline, 2},
                                                        {&Monkey::resize_window, 2},
                                                        {&Monkey::load_any, 1},
                                                        {&Monkey::interrupt_load, 1},
                                                        {&Monkey::add_file, 1},
                                                        {&Monkey::change_file, 1},
                                                        {&Monkey::write_file, 2}});
  std::array<int, kHabits.size()> weights{};
  std::ranges::transform(kHabits, weights.begin(), &Habit::weight);
  (this->*kHabits[std::discrete_distribution<size_t>(weights.begin(), weights.end())(random_)].run)();
  catch_up();
}

/// The monkey cannot see dialogs, and a late one could take the drop or the answer. So it tries again.
void Monkey::load(const std::string& scene) {
  const auto is_open = [&] { return desktop.title(window).starts_with(scene); };
  for (int attempt = 0; attempt < kAttemptsToLoad; ++attempt) {
    drop(scene);
    if (eventually(is_open, kPatience)) return;
    std::cout << "Dropping " << scene << " again\n";
  }
  throw std::runtime_error(scene + " did not open");
}

void Monkey::load_any() { load(any_of(kFeatureScenes)); }

void Monkey::set_size(ImageSize size) {
  resize(size_ = size);
  catch_up();
  move_to({0, -menu_height});
}

void Monkey::restore_sample_limit() {
  const Point field{picture_width() + 220, 106};
  open_tab(kRenderTab);
  desktop.xdotool(pointer_to(field) + Arguments{"click", "--delay", "0", "--repeat", "10", "4"});
  type_into(field, kSampleLimit);
}

void Monkey::open_tab(Point tab) const {
  click({tab.x - static_cast<int>(kPicture.width) + picture_width(), tab.y});
}

Point Monkey::in_picture() { return {between(4, picture_width() - 12), between(4, picture_height() - 4)}; }
Point Monkey::near_middle() { return near({picture_width() / 2, picture_height() / 2}, 40); }
Point Monkey::near(Point point, int reach) {
  return {point.x + between(-reach, reach), point.y + between(-reach, reach)};
}

/// Selects something and opens a tab, to give a place in it.
Point Monkey::in_tab() {
  click(near_middle());
  open_tab(any_of(kTabs));
  const Point place{picture_width() + between(16, 320), between(40, picture_height() - 4)};
  desktop.xdotool(pointer_to(place) + Arguments{"click", "--delay", "0", "--repeat",
                                                std::to_string(between(1, 4)), between(0, 1) ? "4" : "5"});
  return place;
}

std::string Monkey::new_name(const std::string& extension) {
  return "written-" + std::to_string(++files_written_) + extension;
}

void Monkey::drop(const std::string& file) {
  press("Escape");
  catch_up();
  desktop.drop(window, {at(file)});
  catch_up();
  press("Right", "Return");  // Answers "Don't save", if it asks.
}

void Monkey::catch_up() const {
  if (!desktop.catches_up(window)) throw std::runtime_error("the window does not answer");
}

void Monkey::press_shortcut() {
  if (between(0, 1)) click(near_middle());
  press(any_of(kShortcuts));
}

void Monkey::undo_and_redo() {
  desktop.press(Arguments(between(1, 5), "ctrl+z") + Arguments(between(0, 3), "ctrl+shift+z"));
}

void Monkey::move_camera() {
  const Point from = in_picture();
  drag(std::to_string(between(1, 3)), from, near(from, 30));
  desktop.xdotool({"click", between(0, 1) ? "4" : "5"});
}

void Monkey::drag_gizmo() {
  click(near_middle());
  catch_up();
  press("f", any_of(std::array{"g", "r", "t"}));
  const Point handle = near({picture_width() / 2, picture_height() / 2}, between(0, 1) ? 3 : 40);
  drag("1", handle, near(handle, 50));
}

void Monkey::add_object() {
  constexpr int kAddMenuX = 143;
  click({kAddMenuX, -menu_height / 2});
  click({kAddMenuX + 20, between(10, 260)});
  press("Escape");
}

void Monkey::click_in_tab() {
  const Point place = in_tab();
  drag(between(0, 9) > 0 ? "1" : "3", place, place);
  const Point in_its_list{place.x, std::min(place.y + between(15, 120), picture_height())};
  click(in_its_list);
  press("Escape");
}

void Monkey::drag_number() {
  const Point place = in_tab();
  drag("1", place, {place.x + between(-80, 80), place.y});
  press("Escape");
}

void Monkey::type_number() {
  const Point place = in_tab();
  type_into(place, any_of(kNumbers));
  press("Escape");
}

void Monkey::use_timeline() {
  const Point place{between(4, picture_width() - 12), picture_height() - between(4, 110)};
  drag("1", place, {place.x + between(-40, 40), place.y});
  press("Escape");
}

void Monkey::resize_window() {
  const auto size_within = [&](ImageSize least, ImageSize most) {
    const auto side = [&](uint32_t from, uint32_t to) { return from + random_() % (to - from); };
    return ImageSize{static_cast<uint32_t>(side(least.width, most.width)),
                     static_cast<uint32_t>(side(least.height, most.height))};
  };
  resize(size_within({1, 1}, {1280, 720}));
  if (between(0, 1)) catch_up();
  set_size(size_within({480, 300}, {800, 700}));
}

void Monkey::interrupt_load() {
  drop(any_of(kFeatureScenes));
  press(between(0, 1) ? "Escape" : "ctrl+z");
}

void Monkey::add_file() {
  press("Escape");
  switch (between(0, 2)) {
    case 0:
      return desktop.drop(window, {at("sky.exr")});
    case 1:
      return choose_file("ctrl+i", any_of(kFeatureScenes));
    default:
      load("map.glimmer");
      press("n");
      type_into(kHeatMapViews, "transforms.json");
  }
}

void Monkey::change_file() { write_feature_scenes(folder); }

void Monkey::write_file() {
  press("Escape");
  switch (between(0, 3)) {
    case 0:
      return choose_file("ctrl+e", new_name(".glb"));
    case 1:
      return choose_file("ctrl+r", new_name(".png"));
    case 2:
      return press("F12");
    default:
      choose_file("ctrl+shift+s", saved_.emplace_back(new_name(".glimmer")));
  }
}

}  // namespace glimmer::test
