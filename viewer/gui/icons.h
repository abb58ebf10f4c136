#pragma once

#include <array>

#include <imgui.h>

namespace glimmer::viewer {

/// Their code points in the Material Icons font.
enum class Icon : ImWchar {
  Open = 0xE2C8,
  Save = 0xE161,
  Undo = 0xE166,
  Redo = 0xE15A,
  Move = 0xE89F,
  Rotate = 0xE41A,
  Scale = 0xE85B,
  Drop = 0xE258,
  Label = 0xE892,
  Section = 0xE14E,
  Highlight = 0xE3E4,
  Measure = 0xE41C,
  Frame = 0xE3B4,
  Render = 0xE412,
  FullScreen = 0xE5D0,
};

inline constexpr std::array kIcons = {Icon::Open,  Icon::Save,    Icon::Undo,      Icon::Redo,
                                      Icon::Move,  Icon::Rotate,  Icon::Scale,     Icon::Drop,
                                      Icon::Label, Icon::Section, Icon::Highlight, Icon::Measure,
                                      Icon::Frame, Icon::Render,  Icon::FullScreen};

}  // namespace glimmer::viewer
