#include "glimmer/film/film.h"

namespace glimmer {

void Film::reset(const Device& device, ImageSize new_size, Options options) {
  size = {};  // This leaves a valid film if there is no room for the new one.
  for (const Aov aov : kAovs) {
    visit(aov, [&](auto& pass) {
      if (pass.rows != Strip(new_size)) pass = {};
      pass.samples = 0;
    });
  }
  const auto clear = [&](auto& pass, bool is_wanted) {
    pass.allocate(device, is_wanted ? Strip(new_size) : Strip());
    pass.pixels.fill_bytes(0);
  };
  clear(light, true);
  clear(splats, options.splats);
  clear(parts, options.parts);
  clear(backdrop, options.backdrop);
  size = new_size;
}

}  // namespace glimmer
