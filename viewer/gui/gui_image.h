#pragma once

#include <imgui.h>

#include "glimmer/math/image.h"
#include "viewer/display/gl.h"

namespace glimmer::viewer {

/// An image that ImGui can draw. It is opaque: a chequerboard shows where the pixels were not.
class GuiImage {
 public:
  explicit GuiImage(ByteImage image);

  ImTextureID id() const;
  ImageSize size() const { return size_; }

 private:
  GlObject texture_ = make_gl_texture(GL_LINEAR);
  ImageSize size_;
};

}  // namespace glimmer::viewer
