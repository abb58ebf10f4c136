#include "viewer/display/picture.h"

#include "viewer/embedded.h"

namespace glimmer::viewer {

Picture::Picture(const Device& device, DisplayChoice choice)
    : route_(choose_transfer(device, choice)),
      program_(make_gl_program(embedded::picture_vert(), embedded::picture_frag())) {}

void Picture::update(ImageSize size, const PixelWriter& write) {
  glBindTexture(GL_TEXTURE_2D, texture_.name());
  if (size != size_) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    check_gl("resizing the picture");
    size_ = size;
  }
  route_.transfer->upload(size, write);
  check_gl("updating the picture");
}

void Picture::draw(Vec2 corner, ImageSize area, ImageSize window) const {
  if (empty()) return;
  glViewport(static_cast<GLint>(corner.x), static_cast<GLint>(window.height - area.height - corner.y),
             area.width, area.height);
  glUseProgram(program_.name());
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
