#pragma once

#include "viewer/display/gl.h"

struct ImDrawData;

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

}  // namespace glimmer::viewer
