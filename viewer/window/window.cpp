#include "viewer/window/window.h"

#include <glad/gl.h>

#include <cstdlib>
#include <span>
#include <utility>

// GLFW's header for this brings in Xlib's, whose macros take names such as None. A GLFW without X11 lacks it.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] unsigned long glfwGetX11Window(GLFWwindow* window);

namespace glimmer::viewer {
namespace {

using Kind = InputEvent::Kind;

std::string with_glfw_error(const std::string& message) {
  const char* detail = nullptr;
  glfwGetError(&detail);
  return detail ? message + " (" + detail + ")" : message;
}

/// The monitor that holds this point of the desktop, or else the first.
GLFWmonitor* monitor_at(glm::ivec2 point) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    glm::ivec2 corner(0);
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    if (mode && glm::clamp(point, corner, corner + glm::ivec2(mode->width, mode->height)) == point)
      return monitor;
  }
  return glfwGetPrimaryMonitor();
}

Window& owner(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

}  // namespace

Window::Library::Library() {
#ifdef GLFW_PLATFORM_X11
  // GLFW 3.4 would try Wayland first, but PRIME offload is asked for through GLX.
  if (std::getenv("DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11))
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
  if (!glfwInit()) throw WindowError(with_glfw_error("there is no display to open a window on"), false);
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window(const std::string& title) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // A file dialog takes the focus from a full screen.
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Glimmer");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "glimmer");
  handle_.reset(glfwCreateWindow(640, 480, title.c_str(), nullptr, nullptr));
  if (!handle_) throw WindowError(with_glfw_error("this display has no OpenGL 3.3"), true);
  glfwMakeContextCurrent(handle_.get());
  if (!gladLoadGL(glfwGetProcAddress)) throw WindowError("OpenGL could not be loaded", true);
  glfwSwapInterval(1);
  measure_units();
  listen();
}

void Window::show(ImageSize wanted) {
  glm::ivec2 size = glm::round(Vec2(wanted.width, wanted.height) / pixels_per_unit_);
  glm::ivec2 corner(0);
  glm::ivec2 space(0);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, &corner.x, &corner.y, &space.x, &space.y);
  }
  if (space.x > 0 && space.y > 0) {
    size = glm::min(size, space);
    corner += (space - size) / 2;
  }
  glfwSetWindowSize(handle_.get(), size.x, size.y);
  glfwSetWindowPos(handle_.get(), corner.x, corner.y);
  glfwShowWindow(handle_.get());
}

void Window::hide() { glfwHideWindow(handle_.get()); }

bool Window::is_full_screen() const { return glfwGetWindowMonitor(handle_.get()) != nullptr; }

void Window::set_full_screen(bool full) {
  if (full == is_full_screen()) return;
  if (!full)
    return glfwSetWindowMonitor(handle_.get(), nullptr, windowed_.x, windowed_.y, windowed_.z, windowed_.w,
                                0);
  glfwGetWindowPos(handle_.get(), &windowed_.x, &windowed_.y);
  glfwGetWindowSize(handle_.get(), &windowed_.z, &windowed_.w);
  GLFWmonitor* monitor = monitor_at({windowed_.x + windowed_.z / 2, windowed_.y + windowed_.w / 2});
  if (const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr)
    glfwSetWindowMonitor(handle_.get(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

uint64_t Window::x11_id() const { return glfwGetX11Window ? glfwGetX11Window(handle_.get()) : 0; }

ImageSize Window::size() const {
  if (glfwGetWindowAttrib(handle_.get(), GLFW_ICONIFIED)) return {};
  glm::ivec2 pixels(0);
  glfwGetFramebufferSize(handle_.get(), &pixels.x, &pixels.y);
  return {static_cast<uint32_t>(pixels.x), static_cast<uint32_t>(pixels.y)};
}

float Window::ui_scale() const {
  const char* chosen = std::getenv("GLIMMER_UI_SCALE");
  float scale = chosen ? std::strtof(chosen, nullptr) : 0.0f;
  if (!(scale > 0.0f)) glfwGetWindowContentScale(handle_.get(), &scale, nullptr);
  return clamp(scale, 0.75f, 4.0f);
}

void Window::wait(double seconds) {
  if (seconds <= 0.0) {
    glfwPollEvents();
  } else if (std::isinf(seconds)) {
    glfwWaitEvents();
  } else {
    glfwWaitEventsTimeout(seconds);
  }
}

void Window::wake() { glfwPostEmptyEvent(); }

std::optional<InputEvent> Window::next_event() {
  if (events_.empty()) return std::nullopt;
  const InputEvent event = events_.front();
  events_.pop_front();
  return event;
}

int Window::key_as_labelled(int key) {
  const char* label = glfwGetKeyName(key, 0);
  return label && label[0] >= 'a' && label[0] <= 'z' ? GLFW_KEY_A + (label[0] - 'a') : key;
}

std::vector<std::string> Window::take_dropped_files() { return std::exchange(dropped_files_, {}); }

bool Window::take_close_request() {
  if (!glfwWindowShouldClose(handle_.get())) return false;
  glfwSetWindowShouldClose(handle_.get(), GLFW_FALSE);
  if (glfwGetWindowAttrib(handle_.get(), GLFW_ICONIFIED)) glfwRestoreWindow(handle_.get());
  return true;
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_.get(), title.c_str());
}

void Window::show_resize_cursor(bool shown) {
  if (std::exchange(resize_cursor_shown_, shown) == shown) return;
  if (!resize_cursor_) resize_cursor_ = glfwCreateStandardCursor(GLFW_HRESIZE_CURSOR);
  glfwSetCursor(handle_.get(), shown ? resize_cursor_ : nullptr);
}

void Window::swap_buffers() { glfwSwapBuffers(handle_.get()); }

void Window::listen() {
  glfwSetWindowUserPointer(handle_.get(), this);
  glfwSetFramebufferSizeCallback(handle_.get(),
                                 [](GLFWwindow* handle, int, int) { owner(handle).measure_units(); });
  glfwSetCursorPosCallback(handle_.get(), [](GLFWwindow* handle, double x, double y) {
    owner(handle).pointer_ = Vec2(x, y);
    owner(handle).push({.kind = Kind::Move});
  });
  glfwSetCursorEnterCallback(handle_.get(), [](GLFWwindow* handle, int entered) {
    if (!entered) owner(handle).push({.kind = Kind::Leave});
  });
  glfwSetScrollCallback(handle_.get(), [](GLFWwindow* handle, double, double notches) {
    owner(handle).push({.kind = Kind::Wheel, .notches = static_cast<float>(notches)});
  });
  glfwSetMouseButtonCallback(handle_.get(), [](GLFWwindow* handle, int button, int action, int) {
    owner(handle).push({.kind = action == GLFW_PRESS ? Kind::ButtonDown : Kind::ButtonUp, .code = button});
  });
  glfwSetKeyCallback(handle_.get(), [](GLFWwindow* handle, int key, int, int action, int) {
    if (action == GLFW_REPEAT || key == GLFW_KEY_UNKNOWN) return;
    owner(handle).push({.kind = action == GLFW_PRESS ? Kind::KeyDown : Kind::KeyUp, .code = key});
  });
  glfwSetDropCallback(handle_.get(), [](GLFWwindow* handle, int count, const char** paths) {
    owner(handle).dropped_files_.assign(paths, paths + count);
  });
  glfwSetCharCallback(handle_.get(), [](GLFWwindow* handle, unsigned code_point) {
    owner(handle).push({.kind = Kind::Text, .code = static_cast<int>(code_point)});
  });
}

void Window::push(InputEvent event) {
  const auto held = [&](int key) { return glfwGetKey(handle_.get(), key) == GLFW_PRESS; };
  event.pointer = pointer_ * pixels_per_unit_;
  event.shift = held(GLFW_KEY_LEFT_SHIFT) || held(GLFW_KEY_RIGHT_SHIFT);
  event.control = held(GLFW_KEY_LEFT_CONTROL) || held(GLFW_KEY_RIGHT_CONTROL);
  // Consecutive moves are merged, since only the last position matters.
  if (event.kind == Kind::Move && !events_.empty() && events_.back().kind == Kind::Move) events_.pop_back();
  events_.push_back(event);
}

/// X11 measures windows and the pointer in pixels. Wayland uses units that the desktop's scale enlarges.
void Window::measure_units() {
  glm::ivec2 units(0);
  glm::ivec2 pixels(0);
  glfwGetWindowSize(handle_.get(), &units.x, &units.y);
  glfwGetFramebufferSize(handle_.get(), &pixels.x, &pixels.y);
  if (units.x > 0 && pixels.x > 0) pixels_per_unit_ = static_cast<float>(pixels.x) / units.x;
}

}  // namespace glimmer::viewer
