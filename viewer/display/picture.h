#pragma once

#include "viewer/display/gl.h"
#include "viewer/display/transfer.h"

namespace glimmer::viewer {

/// The rendered image as OpenGL holds it. It keeps the last frame, so the window can be redrawn at any time.
class Picture {
 public:
  Picture(const Device& device, DisplayChoice choice);

  const DisplayPath& path() const { return chosen_.path; }
  bool empty() const { return size_.pixel_count() == 0; }

  /// Takes frames from this device from now on. The last frame stays until there is a new one.
  void set_device(const Device& device) { chosen_ = choose_transfer(device, DisplayChoice::Auto); }

  /// Throws OutOfDeviceMemory or DeviceFailure.
  void update(ImageSize size, const PixelWriter& write);

  /// Makes draw() put a line of this many pixels around what the mask covers. A null mask removes it.
  void set_outline(const Image<uint8_t>* mask, float width);

  /// Stretches it over `area`, whose top left is at `corner` of the window.
  void draw(Vec2 corner, ImageSize area, ImageSize window) const;

  /// Returns the pixels that draw() shows, without the outline.
  ByteImage read() const;

 private:
  ChosenTransfer chosen_;
  GlObject texture_ = make_gl_texture(GL_NEAREST);
  GlObject mask_ = make_gl_texture(GL_LINEAR);
  float outline_width_ = 0.0f;
  GlObject program_;
  GlObject no_vertices_ = make_gl_vertex_array();  // The core profile will not draw without an array.
  ImageSize size_;
};

}  // namespace glimmer::viewer
