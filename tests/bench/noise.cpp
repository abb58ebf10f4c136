#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "convergence.h"
#include "glimmer/io/samples.h"
#include "measures.h"
#include "support/files.h"
#include "support/scenes.h"

namespace glimmer::bench {
namespace {

struct Noise {
  double trimmed;  ///< Without the worst 0.1% of the pixels.
  double whole;
};

/// The variance of two renders, relative to the square of a better one.
Noise noise_between(const FloatImage& a, const FloatImage& b, const FloatImage& reference) {
  std::vector<float> channels;
  for (const Vec4 pixel : reference.pixels) channels.insert(channels.end(), {pixel.x, pixel.y, pixel.z});
  const auto middle = channels.begin() + std::ssize(channels) / 2;
  std::ranges::nth_element(channels, middle);
  std::vector<double> noises;
  for (size_t index = 0; index < a.pixels.size(); ++index) {
    const Vec3 difference = a.pixels[index] - b.pixels[index];
    const Vec3 right = reference.pixels[index];
    noises.push_back(average(0.5f * difference * difference / (right * right + square(0.1f * *middle))));
  }
  std::ranges::sort(noises);
  const auto mean_of_first = [&](size_t count) {
    return std::accumulate(noises.begin(), noises.begin() + static_cast<ptrdiff_t>(count), 0.0) /
           static_cast<double>(count);
  };
  return {mean_of_first(noises.size() * 999 / 1000), mean_of_first(noises.size())};
}

void measure_scene_noise(const Device& device, const Workload& workload, double seconds,
                         const std::filesystem::path& pictures, Report& report) {
  Scene scene = workload.scene;
  scene.output = {device.is_cuda() ? ImageSize{1280, 720} : ImageSize{160, 90}, kMaxSamples};
  scene.paths.max_depth = 16;
  Renderer renderer(device);
  const auto render_next = [&](double duration, const std::filesystem::path& picture = {}) {
    ++scene.paths.seed;
    return render_for(renderer, scene, 1000.0 * duration, picture);
  };
  const FloatImage reference = render_next(6.0 * seconds).image;
  for (const auto& [integrator, name] :
       {std::pair(Integrator::Plain, "plain"), std::pair(Integrator::Auto, "auto")}) {
    scene.paths.integrator = integrator;
    const TimedImage first = render_next(
        seconds, pictures.empty() ? pictures : pictures / fmt::format("{}-{}.jpg", workload.name, name));
    const Noise noise = noise_between(first.image, render_next(seconds).image, reference);
    report.rows.push_back(
        {.workload = workload.name,
         .measure = fmt::format("noise, {}", name),
         .unit = "thousandths",
         .glimmer = 1000.0 * noise.trimmed,
         .note = fmt::format("{:.3g} untrimmed; {} samples; mean {:.4f} of the reference's",
                             1000.0 * noise.whole, first.stats.samples,
                             average(test::mean_color(first.image)) / average(test::mean_color(reference)))});
  }
}

}  // namespace

void measure_noise(const Device& device, double seconds, const std::filesystem::path& pictures,
                   Report& report) {
  const auto measure = [&](const Workload& workload) {
    measure_scene_noise(device, workload, seconds, pictures, report);
  };
  for (const char* name : {"kitchen", "sponza"}) measure(load_workload(name));
  for (const std::string name : {"dining-room", "veach-ajar"})
    measure({name, load_workload(test::data_path("pbrt/" + name + "/scene-v4.pbrt")).scene});
  for (const char* name : {"cornell-box", "spheres", "showcase"})
    measure({name, find_sample_scene(name)->make()});
  Workload product = load_workload(test::data_path("gltf/ToyCar/glTF/ToyCar.gltf"));
  product.scene.environment = {.kind = EnvironmentKind::Studio};
  measure(product);
}

}  // namespace glimmer::bench
