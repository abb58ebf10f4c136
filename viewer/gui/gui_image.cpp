#include "viewer/gui/gui_image.h"

#include <bit>

namespace glimmer::viewer {
namespace {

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

GuiImage::GuiImage(ByteImage image) : size_(image.size) {
  put_on_chequerboard(image);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.width, size_.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.pixels.data());
  check_gl("preparing an image for the panels");
}

ImTextureID GuiImage::id() const { return std::bit_cast<ImTextureID>(uintptr_t{texture_.name()}); }

}  // namespace glimmer::viewer
