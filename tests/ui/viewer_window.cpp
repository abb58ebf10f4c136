#include "viewer_window.h"

#include <ctime>
#include <thread>

namespace glimmer::test {
namespace {

double processor_seconds(pid_t process) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) return kInfinity;
  return used.tv_sec + 1e-9 * used.tv_nsec;
}

}  // namespace

void ViewerWindow::TearDown() {
  if (!HasFailure() || !viewer) return;
  std::string names;
  for (const std::string& name : widgets().names()) names.append("  ").append(name).append("\n");
  ADD_FAILURE() << "The viewer said:\n" << viewer->errors() << "Its widgets were:\n" << names;
}

void ViewerWindow::start(const Arguments& arguments, ImageSize size) {
  const std::filesystem::path report = report_folder_.path() / "widgets";
  viewer.reset();
  std::filesystem::remove(report);
  ProcessSetting reporting = setting;
  reporting.variables["GLIMMER_WIDGET_REPORT"] = report;
  viewer.emplace(glimmer_command(arguments + Arguments{"--size", to_text(size)}), reporting);
  eventually([&] { return desktop.window_of(viewer->id()) || !viewer->running(); });
  window = desktop.window_of(viewer->id()).value();
  // GLFW 3.4 centres the window, and then it could grow off the screen.
  desktop.xdotool({"windowmove", std::to_string(window), "0", "0"});
  move_to(locate(kBackground));  // With no window manager, keys may go to whatever is under the pointer.
  const Widgets first = widgets();
  const auto size_of = [&](const char* name) { return first.find(name).value().size; };
  panels_ = {size_of("Tabs").width, size_of("Menu").height + size_of("Status").height};
}

void ViewerWindow::open(const Arguments& options) {
  start(kView + Arguments{"--stats", "stats.json"} + options);
  if (!shows(rendered(kPicture))) throw std::runtime_error("the picture never appeared");
}

void ViewerWindow::open_file(const std::string& name, const std::string& contents) {
  folder.write(name, contents);
  start_on(name);
  if (!shows(kBackground, is_white)) throw std::runtime_error("the picture never appeared");
}

JsonValues ViewerWindow::quit() {
  desktop.xdotool({"key", "ctrl+q"});
  EXPECT_EQ(viewer->wait().status, 0);
  return JsonValues(read_whole_file(at("stats.json")));
}

Outcome ViewerWindow::run(const Arguments& arguments) const {
  return Process(glimmer_command(arguments), setting).wait();
}

ByteImage ViewerWindow::rendered(ImageSize size, const Arguments& options) const {
  run(Arguments{"render", "-o", "expected.png", "--size", to_text(size)} + kView + options);
  return read_png(at("expected.png"));
}

void ViewerWindow::catch_up() const {
  if (!desktop.catches_up(window)) throw std::runtime_error("the window does not answer");
}

Rect ViewerWindow::find(const std::string& name) const {
  catch_up();
  std::optional<Rect> rect;
  eventually([&] { return (rect = widgets().find(name)).has_value(); });
  if (!rect) throw std::runtime_error("there is no widget called " + name);
  return *rect;
}

bool ViewerWindow::has(const std::string& name) const {
  catch_up();
  return eventually([&] { return widgets().has(name); });
}

bool ViewerWindow::lacks(const std::string& name) const {
  catch_up();
  return eventually([&] { return !widgets().has(name); });
}

bool ViewerWindow::reads(const std::string& panel, const std::string& words) const {
  const auto has_words = [&](const std::string& name) { return name.find(words) != std::string::npos; };
  catch_up();
  return eventually([&] { return std::ranges::any_of(widgets().names(panel + '/'), has_words); });
}

bool ViewerWindow::asks(const std::string& words) const {
  const auto is_shaded = [](Rgba8 color) { return std::max({color.r, color.g, color.b}) < 160; };
  return reads("Question", words) && shows(kBackground, is_shaded);
}

ByteImage ViewerWindow::capture(const std::string& name) const {
  const std::optional<Rect> rect = widgets().find(name);
  return rect ? desktop.capture(window, *rect) : ByteImage();
}

bool ViewerWindow::shows(const ByteImage& expected) const {
  return eventually([&] { return largest_difference(capture(), expected) == 0; });
}

bool ViewerWindow::shows(const Place& place, const std::function<bool(Rgba8)>& is_expected) const {
  return eventually([&] {
    const std::optional<Rect> rect = widgets().find(place.widget);
    const ByteImage pixel = rect ? desktop.capture(window, {place.within(*rect), {1, 1}}) : ByteImage();
    return !pixel.pixels.empty() && is_expected(pixel.at(0, 0));
  });
}

bool ViewerWindow::says(const std::string& words) const {
  return eventually([&] { return viewer->errors().find(words) != std::string::npos; });
}

bool ViewerWindow::is_titled(const std::string& caption) const {
  return eventually([&] { return desktop.title(window) == caption + " - Glimmer"; });
}

bool ViewerWindow::rests() const {
  return eventually([&] {
    const double before = processor_seconds(viewer->id());
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
    return processor_seconds(viewer->id()) - before < 0.011;
  });
}

bool ViewerWindow::has_autosave() const {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(at("state/glimmer"), ignored)) {
    if (exists(entry.path() / "scene.glimmer", ignored)) return true;
  }
  return false;
}

Arguments ViewerWindow::pointer_to(Point point) const {
  return {"mousemove",
          "--window",
          std::to_string(window),
          "--",
          std::to_string(point.x),
          std::to_string(point.y)};
}

void ViewerWindow::click(Point point) const {
  desktop.xdotool(pointer_to(point) + Arguments{"mousedown", "1", "mouseup", "1"});
}

void ViewerWindow::drag(Point from, Point to, const std::string& button) const {
  desktop.xdotool(pointer_to(from) + Arguments{"mousedown", button} + pointer_to(to) +
                  Arguments{"mouseup", button});
}

void ViewerWindow::turn_wheel(Point point, int notches) const {
  desktop.xdotool(pointer_to(point) + Arguments{"click", "--delay", "0", "--repeat",
                                                std::to_string(std::abs(notches)), notches > 0 ? "5" : "4"});
}

std::string ViewerWindow::scroll_to(const std::string& name) const {
  constexpr int kLongestPanel = 20;                           // In notches of the wheel.
  const Point margin = locate({"Side bar", {0.025f, 0.5f}});  // No list is there to take the wheel.
  for (int notch = 0; !widgets().has(name); ++notch) {
    if (notch > kLongestPanel) throw std::runtime_error("the side bar has no widget called " + name);
    turn_wheel(margin, notch == 0 ? -kLongestPanel : 1);
    catch_up();
  }
  return name;
}

void ViewerWindow::enter(const std::string& text) const {
  desktop.xdotool({"type", "--delay", "0", "--", text});
  press("Return");
}

void ViewerWindow::choose_file(const std::string& shortcut, const std::string& name) const {
  press(shortcut);
  enter(name);
}

void ViewerWindow::type_into(Point field, const std::string& text) const {
  click(field);
  press("ctrl+a");
  enter(text);
}

void ViewerWindow::resize_window(ImageSize size) const {
  const std::string id = std::to_string(window);
  // It goes to the corner because what is off the screen cannot be captured.
  desktop.xdotool({"windowmove", id, "0", "0", "windowsize", id, std::to_string(size.width),
                   std::to_string(size.height)});
}

void ViewerWindow::resize(ImageSize size) const {
  const ImageSize whole{size.width + panels_.width, size.height + panels_.height};
  resize_window(whole);
  if (!eventually([&] { return find("Window").size == whole; }))
    throw std::runtime_error("the window did not become " + to_text(whole));
}

bool ViewerWindow::select(const Place& surface, bool (*is_its_color)(Rgba8)) const {
  click(surface);
  // The first material shows from the start, so its colour alone does not prove that the click was answered.
  return reads("Status", " selected") && shows(kBaseColor + "/Swatch", is_its_color);
}

bool ViewerWindow::paint_blue_card_green() const {
  if (!select(kBlueCard, is_blue)) return false;
  type_into(kBaseColor, "10E010");
  catch_up();  // The colour shows before Enter has been taken, and a dialog that opened next would take it.
  return shows(kBlueCard, is_green);
}

void ViewerWindow::orbit_half_a_turn() const {
  constexpr int kPixels = 524;  // A drag orbits by 0.006 radians for each pixel.
  const Point start = locate(kBackground);
  drag(start, start + Point(kPixels, 0));
}

}  // namespace glimmer::test
