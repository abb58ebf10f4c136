#pragma once

#include <imgui.h>

#include "glimmer/math/image.h"
#include "viewer/display/gl.h"

namespace glimmer::viewer {

/// Draws Dear ImGui's triangles. An ImTextureID is the name of an OpenGL texture.
class GuiRenderer {
 public:
  /// Uploads the current ImGui context's fonts.
  GuiRenderer();

  void draw(const ImDrawData& frame) const;

 private:
  GlObject program_;
  GlObject vertex_array_ = make_gl_vertex_array();
  GlObject vertices_ = make_gl_buffer();
  GlObject indices_ = make_gl_buffer();
  GlObject font_ = make_gl_texture(GL_LINEAR);
};

/// An image that ImGui can draw. Its transparent parts are composited over a chequerboard.
class GuiImage {
 public:
  /// If video memory is full it stays blank, since a thumbnail is not worth the window.
  explicit GuiImage(ByteImage image);

  bool is_blank() const { return is_blank_; }

  ImTextureID id() const;
  ImageSize size() const { return size_; }

 private:
  GlObject texture_ = make_gl_texture(GL_LINEAR);
  ImageSize size_;
  bool is_blank_ = false;
};

}  // namespace glimmer::viewer
