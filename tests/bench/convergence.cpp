#include "convergence.h"

#include "glimmer/io/image/write_image.h"
#include "support/scenes.h"

namespace glimmer::bench {

TimedImage render_for(Renderer& renderer, const Scene& scene, double milliseconds,
                      const std::filesystem::path& picture) {
  renderer.set_scene(scene);
  for (bool is_done = false; !is_done;)
    is_done = renderer.step() && renderer.stats().render_ms >= milliseconds;
  if (!picture.empty()) write_image(picture, renderer.picture());
  return {renderer.radiance(), renderer.stats()};
}

double error_by_time(const TimedImage& result, const Reference& reference, ErrorScale scale) {
  const float mean = average(test::mean_color(reference.first.image));
  double total = 0.0;
  for (size_t index = 0; index < result.image.pixels.size(); ++index) {
    const Vec3 pixel = result.image.pixels[index];
    const Vec3 first = reference.first.image.pixels[index];
    const Vec3 second = reference.second.image.pixels[index];
    const Vec3 unit = scale == ErrorScale::Pixel
                          ? 0.25f * (first + second) * (first + second) + 0.01f * square(mean)
                          : Vec3(square(mean));
    total += average((pixel - first) * (pixel - second) / unit);
  }
  return total / static_cast<double>(result.image.pixels.size()) * result.stats.render_ms;
}

}  // namespace glimmer::bench
