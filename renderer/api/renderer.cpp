#include "glimmer/renderer.h"

#include "arrays.h"
#include "glimmer/engine/batch/still.h"

namespace glimmer::api {
namespace {

template <class Channel, class Pixel>
Image<Channel> public_image(const glimmer::Image<Pixel>& image) {
  Image<Channel> result{image.size.width, image.size.height};
  result.pixels.reserve(image.pixels.size());
  for (const Pixel& pixel : image.pixels) result.pixels.push_back({pixel.r, pixel.g, pixel.b, pixel.a});
  return result;
}

/// Makes the array for a pass, and notes it in `arrays`. `shape` is that of its pixels.
Array new_pass(const glimmer::Device& queue, Pass pass, const glimmer::Scene& scene,
               const std::vector<size_t>& shape, PassArrays& arrays) {
  const auto make = [&]<class Pixel>(Pixel*& pixels, Element element, size_t channels) {
    require(!pixels, "a pass is asked for twice");
    return new_output(queue, pixels, element, shape, channels);
  };
  arrays.color_channels = scene.backdrop.background == Background::Transparent ? 4 : 3;
  switch (pass) {
    case Pass::Color:
      return make(arrays.color, Element::Float32, arrays.color_channels);
    case Pass::Picture:
      return make(arrays.picture, Element::UInt8, 4);
    case Pass::Emission:
      return make(arrays.emission, Element::Float32, 3);
    case Pass::Direct:
      return make(arrays.direct, Element::Float32, 3);
    case Pass::Indirect:
      return make(arrays.indirect, Element::Float32, 3);
    case Pass::Depth:
      return make(arrays.depth, Element::Float32, 1);
    case Pass::Normal:
      return make(arrays.normal, Element::Float32, 3);
    case Pass::Albedo:
      return make(arrays.albedo, Element::Float32, 3);
    case Pass::NodeId:
      return make(arrays.node, Element::Int32, 1);
    case Pass::MaterialId:
      return make(arrays.material, Element::Int32, 1);
    case Pass::Flow:
      return make(arrays.flow, Element::Float32, 2);
  }
  throw ArgumentError("there is no such pass");
}

std::vector<glimmer::Camera> cameras_of(std::span<const View> views, const glimmer::Scene& scene) {
  if (views.empty()) return {scene.camera};
  std::vector<glimmer::Camera> cameras;
  cameras.reserve(views.size());
  for (const View& view : views) cameras.push_back(to_inner(view, scene));
  return cameras;
}

}  // namespace

struct Renderer::State {
  explicit State(const glimmer::Device& device) : queue(device), engine(device) {}

  /// The engine drops its scene if it cannot take a new one.
  glimmer::Renderer& ready_engine() {
    if (has_lapsed) engine.set_scene(scene);
    has_lapsed = false;
    return engine;
  }

  /// Notes the scene that the engine has taken. Its output is not yet cropped to its region.
  void keep(glimmer::Scene whole, const Provenance& source) {
    whole_output = std::exchange(whole.output, crop_to_region(whole.output));
    scene = std::move(whole);
    provenance = source;
  }

  uint32_t samples() const { return has_lapsed ? 0 : engine.stats().samples; }

  const glimmer::Renderer& exposed_engine() const {
    require(samples() > 0, "nothing has been rendered yet, or its samples have since been discarded");
    return engine;
  }

  glimmer::Device queue;
  MemoryReturn memory_return{queue};
  glimmer::Renderer engine;
  glimmer::Scene scene;         ///< The last that it took.
  OutputSettings whole_output;  ///< Its output before that was cropped to its region.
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
    const bool has_too_many = moment.output.samples < state_->engine.stats().samples ||
                              moment.output.noise > state_->scene.output.noise;
    state_->has_lapsed = true;
    if (has_too_many) state_->engine.restart();  // The image must be the one that the settings ask for.
    glimmer::Scene cropped = moment;
    cropped.output = crop_to_region(moment.output);
    state_->engine.set_scene(cropped);
    state_->keep(std::move(moment), scene.state_->provenance);
    state_->has_lapsed = false;
  });
}

std::vector<std::string> Renderer::warnings() const {
  const std::string loss = state_->engine.texture_loss();
  return loss.empty() ? std::vector<std::string>() : std::vector{loss};
}

void Renderer::step() {
  guarded([&] {
    glimmer::Renderer& engine = state_->ready_engine();
    for (bool is_even = false; !is_even;) is_even = engine.step();
  });
}

void Renderer::render() {
  while (!finished()) {
    stop_if_asked();
    step();
  }
}

std::vector<Array> Renderer::render_views(const ViewBatch& batch) {
  return guarded([&] {
    if (batch.scene) require_imports(batch.scene->state_->provenance);
    glimmer::Scene scene = batch.scene ? batch.scene->state_->moment() : state_->scene;
    if (!batch.scene) scene.output = state_->whole_output;
    std::optional<glimmer::Scene> flow_scene;
    if (batch.flow_scene) flow_scene = batch.flow_scene->state_->moment();
    const std::vector<glimmer::Camera> cameras = cameras_of(batch.views, scene);
    std::vector<glimmer::Camera> flow_cameras =
        batch.flow_views.empty() ? cameras : cameras_of(batch.flow_views, scene);
    // A camera that only frames its scene's content would follow what has moved, and hide its flow.
    if (flow_scene && batch.views.empty() && batch.flow_views.empty() &&
        !batch.flow_scene->state_->frames_content)
      flow_cameras = {flow_scene->camera};
    if (flow_cameras.size() != cameras.size())
      throw ArgumentError(
          fmt::format("there are {} cameras, but {} for their flow", cameras.size(), flow_cameras.size()));

    ViewJob job{.cameras = cameras, .poll = stop_if_asked};
    std::vector<Array> arrays;
    arrays.reserve(batch.passes.size());
    for (const Pass pass : batch.passes)
      arrays.push_back(new_pass(state_->queue, pass, scene,
                                {cameras.size(), scene.output.size.height, scene.output.size.width},
                                job.arrays));
    if (job.arrays.flow) {
      require(flow_scene || !batch.flow_views.empty(),
              "flow needs other cameras or another scene to lead to");
      job.flow_cameras = flow_cameras;
      job.flow_scene = flow_scene ? &*flow_scene : nullptr;
    }
    state_->has_lapsed = true;
    state_->engine.render_views(scene, job);
    if (batch.scene) state_->keep(std::move(scene), batch.scene->state_->provenance);
    return arrays;
  });
}

Array Renderer::pass(Pass pass) const {
  return guarded([&] {
    require(pass != Pass::Flow, "only render_views gives flow");
    const glimmer::Renderer& engine = pass >= Pass::Depth ? state_->ready_engine() : state_->exposed_engine();
    const ImageSize size = state_->scene.output.size;
    PassArrays arrays;
    const Array array = new_pass(state_->queue, pass, state_->scene, {size.height, size.width}, arrays);
    engine.export_passes(arrays);
    return array;
  });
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
    if (!image_format_of(file))
      throw glimmer::FileError(file, "expected a name that ends in .png, .jpg or .exr");
    check_still(file, state_->scene);
    write_still(file, state_->exposed_engine(), state_->scene);
  });
}

}  // namespace glimmer::api
