#include "monkey.h"

#include "feature_scenes.h"

namespace glimmer::test {
namespace {

constexpr std::array kShortcuts = {
    "h",       "shift+h",    "ctrl+h",  "ctrl+d",     "Delete", "u",      "m",
    "y",       "f",          "shift+f", "1",          "3",      "7",      "5",
    "l",       "0",          "b",       "Home",       "c",      "v",      "ctrl+c",
    "ctrl+v",  "i",          "x",       "space",      "Left",   "Right",  "ctrl+t",
    "ctrl+u",  "BackSpace",  "F1",      "ctrl+Right", "ctrl+a", "ctrl+g", "ctrl+shift+g",
    "shift+m", "shift+Next", "shift+g", "shift+y",    "ctrl+m"};
constexpr std::array kNumbers = {"0", "1", "0.3", "-2", "7", "40", "1e-9", "nan"};
constexpr std::array kTabs = {"Objects", "Materials", "Materials", "Camera", "Lighting", "Render"};
constexpr const char* kSampleLimit = "2";

}  // namespace

void Monkey::begin(uint32_t seed) {
  random_.seed(seed);
  write_feature_scenes(folder);
  // Without a GPU, drawing and rendering take most of the time, so the window is as small as it can be.
  setting.variables["GLIMMER_UI_SCALE"] = "0.75";
  start({kFeatureScenes[0], "--spp", kSampleLimit, "--device", device_to_use()}, kUsualSize);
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
                                                        {&Monkey::select_by_box, 1},
                                                        {&Monkey::use_context_menu, 3},
                                                        {&Monkey::apply_from_library, 2},
                                                        {&Monkey::click_in_tab, 8},
                                                        {&Monkey::drag_number, 5},
                                                        {&Monkey::type_number, 5},
                                                        {&Monkey::use_timeline, 2},
                                                        {&Monkey::resize_at_random, 2},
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

/// A dialog that opens late can swallow the drop, so it drops the scene again if that is not loading.
void Monkey::load(const std::string& scene) {
  drop(scene);
  const bool has_opened = eventually([&] {
    catch_up();
    const Widgets now = widgets();
    if (now.has("Tasks/Loading " + scene + "/Cancel")) return false;
    if (!now.has("Question") && desktop.title(window).starts_with(scene)) return true;
    drop(scene);
    return false;
  });
  if (!has_opened) throw std::runtime_error(scene + " did not open");
}

void Monkey::load_any() { load(any_of(kFeatureScenes)); }

void Monkey::set_size(ImageSize size) {
  resize(size);
  move_to({0, 0});  // Keys go to the window under the pointer, which a smaller window may have left.
}

void Monkey::restore_sample_limit() {
  click("Tabs/Render");
  type_into(scroll_to("Render/Sampling/Sample limit"), kSampleLimit);
}

void Monkey::cancel_tasks() {
  for (const std::string& name : widgets().names("Tasks/")) {
    const std::optional<Rect> button = widgets().find(name);
    if (!name.ends_with("/Cancel") || !button) continue;
    click(Place(name).within(*button));
    catch_up();
  }
}

Point Monkey::somewhere_in(const Rect& rect) {
  return rect.corner + Point{between(0, std::max<int>(rect.size.width, 1) - 1),
                             between(0, std::max<int>(rect.size.height, 1) - 1)};
}

/// It draws as many random numbers whatever it finds, so that the window's timing does not change later acts.
Point Monkey::in_any_widget(const std::string& prefix, Point otherwise) {
  const Widgets now = widgets();
  const std::vector<std::string> names = now.names(prefix);
  const size_t choice = random_();
  return somewhere_in(names.empty() ? Rect{otherwise} : now.find(names[choice % names.size()]).value());
}

Point Monkey::near(Point point, int reach) {
  return point + Point{between(-reach, reach), between(-reach, reach)};
}

/// Selects something, opens and scrolls a tab, and returns a point in one of its widgets.
Point Monkey::in_tab() {
  const std::string tab = any_of(kTabs);
  click(near_middle());
  click("Tabs/" + tab);
  const Point margin = point_at({"Side bar", {0.025f, 0.5f}});
  const int notches = between(1, 4);
  turn_wheel(margin, between(0, 1) ? notches : -notches);
  catch_up();
  return in_any_widget(tab + '/', margin);
}

std::string Monkey::new_name(const std::string& extension) {
  return "written-" + std::to_string(++files_written_) + extension;
}

void Monkey::drop(const std::string& file) {
  press("Escape");
  catch_up();
  desktop.drop(window, {at(file)});
  catch_up();
  if (!widgets().has("Question/Don't save")) return;
  press("Right", "Return");
}

void Monkey::press_shortcut() {
  if (between(0, 1)) click(near_middle());
  press(any_of(kShortcuts));
}

void Monkey::undo_and_redo() {
  desktop.press(Arguments(between(1, 5), "ctrl+z") + Arguments(between(0, 3), "ctrl+shift+z"));
}

void Monkey::move_camera() {
  const Point from = somewhere_in(widgets().find("Picture").value());
  const Point to = near(from, 30);
  drag(from, to, std::to_string(between(1, 3)));
  turn_wheel(to, between(0, 1) ? 1 : -1);
}

void Monkey::drag_gizmo() {
  click(near_middle());
  catch_up();
  press("f", any_of(std::array{"g", "r", "t"}));
  const Point handle = near(point_at(kMiddle), between(0, 1) ? 3 : 30);
  drag(handle, near(handle, 50));
}

void Monkey::add_object() {
  const Point menu = point_at("Menu/Add");
  click(menu);
  catch_up();
  click(in_any_widget("Menu/Add/", menu));
  press("Escape");
}

void Monkey::select_by_box() {
  const Rect picture = widgets().find("Picture").value();
  const Point from = somewhere_in(picture);
  desktop.xdotool({"keydown", "ctrl"});
  drag(from, somewhere_in(picture));
  desktop.xdotool({"keyup", "ctrl"});
}

/// The second click is for the tools that ask for a place on a surface.
void Monkey::use_context_menu() {
  const Point place = near_middle();
  drag(place, place, "3");
  catch_up();
  click(in_any_widget("Context/", place));
  catch_up();
  if (!widgets().has("File dialog")) click(place);
  press("Escape");
}

void Monkey::apply_from_library() {
  const Point tab = point_at("Tabs/Library");
  click(tab);
  turn_wheel(point_at({"Side bar", {0.025f, 0.5f}}), any_of(std::array{-6, 3, 12}));
  catch_up();
  const Point material = in_any_widget("Library/", tab);
  drag(material, near_middle());
  press("Escape");
}

void Monkey::click_in_tab() {
  const Point place = in_tab();
  drag(place, place, between(0, 9) > 0 ? "1" : "3");
  // The second click is in the list or the popup that the first may have opened.
  click(Point(place.x, std::min(place.y + between(10, 90), point_at({"Status", Vec2(0.0f)}).y)));
  press("Escape");
}

void Monkey::drag_number() {
  const Point place = in_tab();
  drag(place, place + Point(between(-80, 80), 0));
  press("Escape");
}

void Monkey::type_number() {
  const Point place = in_tab();
  type_into(place, any_of(kNumbers));
  press("Escape");
}

void Monkey::use_timeline() {
  if (!widgets().has("Timeline")) press("ctrl+t");
  catch_up();
  const Point place = in_any_widget("Timeline/", point_at(kMiddle));
  const int distance = between(-40, 40);
  drag(place, place + Point(between(0, 1) ? distance : 0, 0));
  press("Escape");
}

void Monkey::resize_at_random() {
  const auto size_within = [&](ImageSize least, ImageSize most) {
    const auto side = [&](uint32_t from, uint32_t to) { return static_cast<uint32_t>(between(from, to)); };
    return ImageSize{side(least.width, most.width), side(least.height, most.height)};
  };
  resize_window(size_within({1, 1}, {1280, 720}));
  if (between(0, 1)) catch_up();
  set_size(size_within({100, 180}, {180, 340}));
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
      type_into("Heat map/Views…", "transforms.json");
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
