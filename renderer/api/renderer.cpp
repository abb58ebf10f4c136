#include "glimmer/renderer.h"

#include "bridge.h"
#include "glimmer/engine/renderer.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/image/write_image.h"

namespace glimmer::api {
namespace {

template <class Channel, class Pixel>
Image<Channel> public_image(const glimmer::Image<Pixel>& image) {
  Image<Channel> result{image.size.width, image.size.height};
  result.pixels.reserve(image.pixels.size());
  for (const Pixel& pixel : image.pixels) result.pixels.push_back({pixel.r, pixel.g, pixel.b, pixel.a});
  return result;
}

}  // namespace

struct Renderer::State {
  explicit State(const glimmer::Device& device) : engine(device) {}

  /// The engine drops its scene if it cannot take a new one.
  glimmer::Renderer& ready_engine() {
    if (has_lapsed) engine.set_scene(scene);
    has_lapsed = false;
    return engine;
  }

  uint32_t samples() const { return has_lapsed ? 0 : engine.stats().samples; }

  const glimmer::Renderer& exposed_engine() const {
    require(samples() > 0, "nothing has been rendered yet");
    return engine;
  }

  glimmer::Renderer engine;
  glimmer::Scene scene;  ///< The last that it took.
  Provenance provenance;
  bool has_lapsed = false;
};

Renderer::Renderer(const Scene& scene, const Device& device)
    : state_(guarded([&] { return std::make_unique<State>(device.state_->new_queue()); })) {
  set_scene(scene);
}

Renderer::~Renderer() = default;

void Renderer::set_scene(const Scene& scene) {
  guarded([&] {
    require_imports(scene.state_->provenance);
    glimmer::Scene moment = scene.state_->moment();
    const bool has_too_many = moment.output.samples < state_->samples();
    state_->has_lapsed = true;
    if (has_too_many) state_->engine.clear();  // The image must be the one that the settings ask for.
    state_->engine.set_scene(moment);
    state_->scene = std::move(moment);
    state_->provenance = scene.state_->provenance;
    state_->has_lapsed = false;
  });
}

void Renderer::step() {
  guarded([&] {
    glimmer::Renderer& engine = state_->ready_engine();
    for (bool is_even = false; !is_even;) is_even = engine.step();
  });
}

void Renderer::render() {
  while (!finished()) step();
}

uint32_t Renderer::samples() const { return state_->samples(); }

bool Renderer::finished() const {
  return samples() >= state_->scene.output.samples || (!state_->has_lapsed && state_->engine.finished());
}

Image<float> Renderer::radiance() const {
  return guarded([&] { return public_image<float>(state_->exposed_engine().radiance()); });
}

Image<uint8_t> Renderer::picture() const {
  return guarded([&] { return public_image<uint8_t>(state_->exposed_engine().picture()); });
}

void Renderer::write(const std::filesystem::path& file) const {
  guarded([&] {
    input_files(state_->scene, state_->provenance).check_outputs({file});
    const std::optional<ImageFormat> format = image_format_of(file);
    if (format == ImageFormat::Png) {
      write_image(file, state_->exposed_engine().picture());
    } else if (format == ImageFormat::Exr) {
      const bool has_alpha = state_->scene.backdrop.background == Background::Transparent;
      const FloatImage radiance = state_->exposed_engine().radiance();
      write_layers(file, std::array{ImageLayer{radiance, {"R", "G", "B", has_alpha ? "A" : nullptr}}});
    } else {
      throw FileError(file, "expected a name that ends in .png or .exr");
    }
  });
}

}  // namespace glimmer::api
