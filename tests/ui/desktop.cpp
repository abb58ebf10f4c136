#include "desktop.h"

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <sstream>
#include <thread>

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <poll.h>
#include <sys/wait.h>

namespace glimmer::test {
namespace {

template <class T>
using XOwned = std::unique_ptr<T, decltype([](T* data) { XFree(data); })>;

std::string start_server(std::optional<Process>& server) {
  // The server picks a free number itself, and prints it once it is ready.
  server.emplace(
      Arguments{"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"});
  eventually([&] { return server->output().ends_with('\n') || !server->running(); });
  if (server->output().empty()) throw std::runtime_error("Xvfb did not start: " + server->errors());
  return ":" + std::to_string(std::stoi(server->output()));
}

bool belongs_to(Display* display, Window window, pid_t process) {
  Atom type = 0;
  int format = 0;
  unsigned long count = 0;
  unsigned long remaining = 0;
  unsigned char* data = nullptr;
  XGetWindowProperty(display, window, XInternAtom(display, "_NET_WM_PID", False), 0, 1, False, XA_CARDINAL,
                     &type, &format, &count, &remaining, &data);
  const XOwned<long> owner(reinterpret_cast<long*>(data));
  return owner && count == 1 && *owner == process;
}

std::optional<Window> find_window(Display* display, Window window, pid_t process) {
  XWindowAttributes attributes{};
  if (!XGetWindowAttributes(display, window, &attributes) || attributes.map_state != IsViewable) return {};
  if (belongs_to(display, window, process)) return window;

  Window root = 0;
  Window parent = 0;
  Window* first_child = nullptr;
  unsigned count = 0;
  if (!XQueryTree(display, window, &root, &parent, &first_child, &count)) return {};
  const XOwned<Window> children(first_child);
  for (const Window child : std::span(children.get(), count)) {
    if (const auto found = find_window(display, child, process)) return found;
  }
  return {};
}

void send_message(Display* display, Window window, const char* type,
                  const std::array<unsigned long, 5>& data) {
  XEvent event{};
  event.xclient = {.type = ClientMessage,
                   .window = window,
                   .message_type = XInternAtom(display, type, False),
                   .format = 32};
  std::copy(data.begin(), data.end(), event.xclient.data.l);
  XSendEvent(display, window, False, NoEventMask, &event);
  XFlush(display);
}

void hand_over(Display* display, const XSelectionRequestEvent& request, const std::string& text) {
  XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  XEvent reply{};
  reply.xselection = {.type = SelectionNotify,
                      .requestor = request.requestor,
                      .selection = request.selection,
                      .target = request.target,
                      .property = request.property,
                      .time = request.time};
  XSendEvent(display, request.requestor, False, NoEventMask, &reply);
  XFlush(display);
}

}  // namespace

struct Desktop::Connection {
  std::unique_ptr<Display, int (*)(Display*)> display;
};

Desktop::Desktop() {
  const char* existing = std::getenv("GLIMMER_TEST_DISPLAY");
  name_ = existing ? existing : start_server(server_);
  connection_ = std::make_unique<Connection>(Connection{{XOpenDisplay(name_.c_str()), XCloseDisplay}});
  if (!connection_->display) throw std::runtime_error("cannot open the display " + name_);
  // A window can go or shrink between two requests, which by default ends the program.
  XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });
}

Desktop::~Desktop() = default;

std::optional<Desktop::WindowId> Desktop::window_of(pid_t process) const {
  Display* display = connection_->display.get();
  return find_window(display, XDefaultRootWindow(display), process);
}

ByteImage Desktop::capture(WindowId window, const Rect& part) const {
  XImage* shot = XGetImage(connection_->display.get(), window, part.corner.x, part.corner.y, part.size.width,
                           part.size.height, AllPlanes, ZPixmap);
  if (!shot) return {};

  ByteImage image({static_cast<uint32_t>(shot->width), static_cast<uint32_t>(shot->height)});
  for (int y = 0; y < shot->height; ++y) {
    for (int x = 0; x < shot->width; ++x) {
      const unsigned long rgb = XGetPixel(shot, x, y);
      image.at(x, y) = {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8),
                        static_cast<uint8_t>(rgb)};
    }
  }
  XDestroyImage(shot);
  return image;
}

std::string Desktop::title(WindowId window) const {
  char* name = nullptr;
  XFetchName(connection_->display.get(), window, &name);
  const XOwned<char> owned(name);
  return name ? name : "";
}

void Desktop::drop(WindowId window, const std::vector<std::filesystem::path>& files) const {
  constexpr unsigned long kVersion = 5;
  Display* display = connection_->display.get();
  const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
  const Window source = XCreateSimpleWindow(display, XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
  send_message(display, window, "XdndEnter", {source, kVersion << 24, atom("text/uri-list")});
  send_message(display, window, "XdndPosition", {source, 0, 0, CurrentTime, atom("XdndActionCopy")});
  send_message(display, window, "XdndDrop", {source, 0, CurrentTime});

  XEvent request{};
  if (!eventually([&] { return XCheckTypedEvent(display, SelectionRequest, &request); })) {
    throw std::runtime_error("the window did not take the drop");
  }
  std::string list;
  for (const std::filesystem::path& file : files) list.append("file://").append(file).append("\r\n");
  hand_over(display, request.xselectionrequest, list);
}

void Desktop::ask_to_close(WindowId window) const {
  Display* display = connection_->display.get();
  send_message(display, window, "WM_PROTOCOLS", {XInternAtom(display, "WM_DELETE_WINDOW", False)});
}

bool Desktop::catches_up(WindowId window) const {
  Display* display = connection_->display.get();
  const Atom ping = XInternAtom(display, "_NET_WM_PING", False);
  XSelectInput(display, XDefaultRootWindow(display), SubstructureNotifyMask);  // Where answers are sent.
  // A window manager pings too, but with a real time in place of CurrentTime.
  const auto is_answered = [&] {
    pollfd connection{XConnectionNumber(display), POLLIN, 0};
    if (XPending(display) == 0) poll(&connection, 1, 1000);  // This ends as soon as an event comes.
    for (XEvent event{}; XPending(display) > 0;) {
      XNextEvent(display, &event);
      const long* data = event.xclient.data.l;
      if (event.type == ClientMessage && static_cast<Atom>(data[0]) == ping && data[1] == CurrentTime)
        return true;
    }
    return false;
  };
  const auto answers = [&] {
    send_message(display, window, "WM_PROTOCOLS", {ping, CurrentTime, window});
    return eventually(is_answered);
  };
  // GLFW answers as it queues the events. By its second answer, a frame has acted on them.
  const bool has_queued = answers();
  return has_queued && answers();
}

// GLFW drops a key's second press in one millisecond as an input method's echo, and one within 20 ms of its
// release as auto-repeat. So a key rests before it is used again, as it may have been by the last call.
void Desktop::press(const Arguments& chords) const {
  const Arguments rest = {"sleep", "0.03"};
  std::this_thread::sleep_until(last_keys_ + std::chrono::milliseconds(30));
  Arguments commands;
  std::set<std::string> used;
  for (const std::string& chord : chords) {
    std::istringstream keys(chord);
    bool repeats = false;
    for (std::string key; std::getline(keys, key, '+');) repeats |= !used.insert(key).second;
    commands = commands + (repeats ? rest : Arguments()) + Arguments{"key", "--delay", "0", chord};
  }
  xdotool(commands);
}

void Desktop::xdotool(const Arguments& commands) const {
  Process process(Arguments{"xdotool"} + commands, {.variables = {{"DISPLAY", name_}}});
  // Process::wait() alone polls at intervals that are longer than most of these runs.
  siginfo_t ignored{};
  waitid(P_PID, process.id(), &ignored, WEXITED | WNOWAIT);
  const Outcome outcome = process.wait();
  const auto sends_keys = [](const std::string& word) { return word.starts_with("key") || word == "type"; };
  if (std::ranges::any_of(commands, sends_keys)) last_keys_ = std::chrono::steady_clock::now();
  if (outcome.status != 0) throw std::runtime_error("xdotool failed: " + outcome.errors);
}

}  // namespace glimmer::test
