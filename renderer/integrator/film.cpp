#include "glimmer/integrator/film.h"

#include "glimmer/integrator/resize_buffer.h"

namespace glimmer {

void Film::reset(const Device& device, ImageSize new_size, bool with_backdrop) {
  size = {};  // Leaves a valid film if there is no room for the new one.
  resize_buffer(pixels, device, new_size.pixel_count());
  resize_buffer(backdrop, device, with_backdrop ? new_size.pixel_count() : 0);
  pixels.fill_bytes(0);
  backdrop.fill_bytes(0);
  size = new_size;
}

}  // namespace glimmer
