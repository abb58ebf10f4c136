#include "viewer/gui/gui_renderer.h"

#include <bit>
#include <cstdint>

#include "glimmer/engine/render/shortage.h"
#include "viewer/embedded.h"

namespace glimmer::viewer {
namespace {

/// OpenGL takes offsets into a buffer as pointers.
const void* buffer_offset(size_t bytes) { return std::bit_cast<const void*>(bytes); }

void describe_attribute(GLuint location, GLint count, GLenum type, size_t offset) {
  glEnableVertexAttribArray(location);
  glVertexAttribPointer(location, count, type, type != GL_FLOAT, sizeof(ImDrawVert), buffer_offset(offset));
}

void draw_batch(const ImDrawCmd& batch, float window_height) {
  const ImVec4 clip = batch.ClipRect;
  if (clip.z <= clip.x || clip.w <= clip.y) return;
  glScissor(static_cast<GLint>(clip.x), static_cast<GLint>(window_height - clip.w),
            static_cast<GLsizei>(clip.z - clip.x), static_cast<GLsizei>(clip.w - clip.y));
  glBindTexture(GL_TEXTURE_2D, std::bit_cast<uintptr_t>(batch.GetTexID()));
  glDrawElementsBaseVertex(GL_TRIANGLES, batch.ElemCount,
                           sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                           buffer_offset(batch.IdxOffset * sizeof(ImDrawIdx)), batch.VtxOffset);
}

void put_on_chequerboard(ByteImage& image) {
  constexpr uint32_t kSquare = 12;
  for (uint32_t y = 0; y < image.size.height; ++y) {
    for (uint32_t x = 0; x < image.size.width; ++x) {
      Rgba8& pixel = image.at(x, y);
      if (pixel.a == 255) continue;
      const float grey = (x / kSquare + y / kSquare) % 2 == 0 ? 0.62f : 0.5f;
      const auto over = [&](uint8_t level) {
        return to_byte(glm::mix(grey, level / 255.0f, pixel.a / 255.0f));
      };
      pixel = {over(pixel.r), over(pixel.g), over(pixel.b), 255};
    }
  }
}

}  // namespace

GuiRenderer::GuiRenderer() : program_(make_gl_program(embedded::gui_vert(), embedded::gui_frag())) {
  glBindVertexArray(vertex_array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
  describe_attribute(0, 2, GL_FLOAT, offsetof(ImDrawVert, pos));
  describe_attribute(1, 2, GL_FLOAT, offsetof(ImDrawVert, uv));
  describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(ImDrawVert, col));

  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  unsigned char* texels = nullptr;
  int width = 0;
  int height = 0;
  fonts.GetTexDataAsRGBA32(&texels, &width, &height);
  glBindTexture(GL_TEXTURE_2D, font_.name());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
  fonts.SetTexID(std::bit_cast<ImTextureID>(uintptr_t{font_.name()}));
  check_gl("preparing the panels");
}

void GuiRenderer::draw(const ImDrawData& frame) const {
  const ImVec2 window = frame.DisplaySize;
  glViewport(0, 0, static_cast<GLsizei>(window.x), static_cast<GLsizei>(window.y));
  glUseProgram(program_.name());
  glUniform2f(glGetUniformLocation(program_.name(), "window_size"), window.x, window.y);
  glBindVertexArray(vertex_array_.name());
  glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_BLEND);
  // The window's own alpha stays at 1, or a compositor might let the desktop show through.
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);

  for (int index = 0; index < frame.CmdListsCount; ++index) {
    const ImDrawList& list = *frame.CmdLists[index];
    glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data,
                 GL_STREAM_DRAW);
    for (const ImDrawCmd& batch : list.CmdBuffer) draw_batch(batch, window.y);
  }

  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
}

GuiImage::GuiImage(ByteImage image) : size_(image.size) {
  put_on_chequerboard(image);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.width, size_.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.pixels.data());
  is_blank_ = shortage_in([] { check_gl("preparing an image for the panels"); }).has_value();
}

ImTextureID GuiImage::id() const { return std::bit_cast<ImTextureID>(uintptr_t{texture_.name()}); }

}  // namespace glimmer::viewer
