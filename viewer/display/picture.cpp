#include "viewer/display/picture.h"

#include "viewer/embedded.h"

namespace glimmer::viewer {

Picture::Picture(const Device& device, DisplayChoice choice)
    : chosen_(choose_transfer(device, choice)),
      program_(make_gl_program(embedded::picture_vert(), embedded::picture_frag())) {}

void Picture::update(ImageSize size, const PixelWriter& write) {
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  chosen_.transfer->upload(size, write);
  size_ = {};  // If OpenGL has failed, there is no telling what the texture holds.
  check_gl("updating the picture");
  size_ = size;
}

void Picture::set_outline(const Image<uint8_t>* mask, float width) {
  outline_width_ = mask ? width : 0.0f;
  if (!mask) return;
  glBindTexture(GL_TEXTURE_2D, mask_.name());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, mask->size.width, mask->size.height, 0, GL_RED, GL_UNSIGNED_BYTE,
               mask->pixels.data());
  check_gl("updating the outline");
}

void Picture::draw(Vec2 corner, ImageSize area, ImageSize window) const {
  if (empty()) return;
  glViewport(static_cast<GLint>(corner.x), static_cast<GLint>(window.height - area.height - corner.y),
             area.width, area.height);
  glUseProgram(program_.name());
  glUniform1i(glGetUniformLocation(program_.name(), "mask"), 1);
  glUniform1f(glGetUniformLocation(program_.name(), "outline_width"), outline_width_);
  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, mask_.name());
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glBindVertexArray(no_vertices_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

ByteImage Picture::read() const {
  ByteImage image(size_);
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  check_gl("reading the picture");
  return image;
}

}  // namespace glimmer::viewer
