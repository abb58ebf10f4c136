#include "viewer/gui/gui.h"

#include <array>
#include <cstdlib>

#include <imgui_internal.h>

#include "viewer/gui/theme.h"
#include "viewer/window/window.h"

namespace glimmer::viewer {
namespace {

using Kind = InputEvent::Kind;

struct EditingKey {
  int glfw;
  ImGuiKey imgui;
};

constexpr auto kEditingKeys = std::to_array<EditingKey>({{GLFW_KEY_TAB, ImGuiKey_Tab},
                                                         {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                                                         {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                                                         {GLFW_KEY_HOME, ImGuiKey_Home},
                                                         {GLFW_KEY_END, ImGuiKey_End},
                                                         {GLFW_KEY_DELETE, ImGuiKey_Delete},
                                                         {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                                                         {GLFW_KEY_ENTER, ImGuiKey_Enter},
                                                         {GLFW_KEY_KP_ENTER, ImGuiKey_Enter},
                                                         {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
                                                         {GLFW_KEY_A, ImGuiKey_A},
                                                         {GLFW_KEY_C, ImGuiKey_C},
                                                         {GLFW_KEY_V, ImGuiKey_V},
                                                         {GLFW_KEY_X, ImGuiKey_X},
                                                         {GLFW_KEY_Y, ImGuiKey_Y},
                                                         {GLFW_KEY_Z, ImGuiKey_Z}});

#if IMGUI_VERSION_NUM >= 18900

void set_pointer(ImGuiIO& io, Vec2 pointer) { io.AddMousePosEvent(pointer.x, pointer.y); }
void set_button(ImGuiIO& io, int button, bool down) { io.AddMouseButtonEvent(button, down); }
void turn_wheel(ImGuiIO& io, float notches) { io.AddMouseWheelEvent(0.0f, notches); }
void set_key(ImGuiIO& io, ImGuiKey key, bool down) { io.AddKeyEvent(key, down); }

void set_modifiers(ImGuiIO& io, const InputEvent& event) {
  io.ConfigInputTrickleEventQueue = false;  // Events already come one to a frame.
  io.AddKeyEvent(ImGuiMod_Shift, event.shift);
  io.AddKeyEvent(ImGuiMod_Ctrl, event.control);
}

#else

void set_pointer(ImGuiIO& io, Vec2 pointer) { io.MousePos = {pointer.x, pointer.y}; }
void set_button(ImGuiIO& io, int button, bool down) { io.MouseDown[button] = down; }
void turn_wheel(ImGuiIO& io, float notches) { io.MouseWheel += notches; }

void set_key(ImGuiIO& io, ImGuiKey key, bool down) {
  io.KeyMap[key] = key;
  io.KeysDown[key] = down;
}

void set_modifiers(ImGuiIO& io, const InputEvent& event) {
  io.KeyShift = event.shift;
  io.KeyCtrl = event.control;
}

#endif

ImGuiContext* create_context(float ui_scale) {
  ImGuiContext* context = ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // Blinking would keep an idle window awake.
  io.ConfigDragClickToInputText = true;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.GetClipboardTextFn = [](void*) { return glfwGetClipboardString(nullptr); };
  io.SetClipboardTextFn = [](void*, const char* text) { glfwSetClipboardString(nullptr, text); };
  apply_theme(ui_scale);
  return context;
}

}  // namespace

Gui::Gui(float ui_scale) : context_(create_context(ui_scale), ImGui::DestroyContext) {
  if (const char* file = std::getenv("GLIMMER_WIDGET_REPORT"); file && *file)
    ImGui::GetIO().UserData = &report_.emplace(file);
}

void Gui::feed(const InputEvent& event) {
  ImGuiIO& io = ImGui::GetIO();
  set_modifiers(io, event);
  switch (event.kind) {
    case Kind::Move:
      return set_pointer(io, event.pointer);
    case Kind::Leave:
      if (!ImGui::IsAnyMouseDown()) set_pointer(io, Vec2(-FLT_MAX));
      return;
    case Kind::Wheel:
      return turn_wheel(io, event.notches);
    case Kind::ButtonDown:
    case Kind::ButtonUp:
      if (event.code < ImGuiMouseButton_COUNT) set_button(io, event.code, event.kind == Kind::ButtonDown);
      return;
    case Kind::KeyDown:
    case Kind::KeyUp:
      return feed_key(event);
    case Kind::Text:
      return io.AddInputCharacter(event.code);
  }
}

void Gui::feed_key(const InputEvent& event) {
  // Outside a field, ImGui is not told of key presses, since it would take Tab to mean "start typing".
  const bool down = event.kind == Kind::KeyDown && (typing() || ImGui::IsAnyItemActive());
  const int key = Window::key_as_labelled(event.code);
  for (uint32_t index = 0; index < kEditingKeys.size(); ++index) {
    if (kEditingKeys[index].glfw != key) continue;
    set_key(ImGui::GetIO(), kEditingKeys[index].imgui, down);
    editing_keys_held_.set(index, down);
  }
}

void Gui::begin_frame(ImageSize window) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = ImVec2(window.width, window.height);
  io.DeltaTime = max(static_cast<float>(frame_clock_.lap()), 1e-6f);
  ImGui::NewFrame();
  if (report_) report_->begin_frame();
}

void Gui::end_frame() { ImGui::Render(); }

bool Gui::close_popups() {
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return false;
  ImGui::ClosePopupToLevel(0, true);
  return true;
}

void Gui::draw() const { renderer_.draw(*ImGui::GetDrawData()); }

void Gui::write_report() {
  if (report_) report_->write();
}

}  // namespace glimmer::viewer
