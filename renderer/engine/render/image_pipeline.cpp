#include "glimmer/engine/render/image_pipeline.h"

#include <utility>

#include "glimmer/engine/render/enclosure.h"
#include "glimmer/integrator/views/first_hits.h"
#include "glimmer/scene/subtrees.h"

namespace glimmer {
namespace {

/// The AOV that a window needs to show this.
std::optional<Aov> aov_for(const DisplaySettings& display) {
  if (display.view == View::Light) return display.denoise ? std::optional(Aov::Guides) : std::nullopt;
  return display.view == View::Albedo || display.view == View::Normal ? Aov::Surfaces : Aov::Centers;
}

}  // namespace

void ImagePipeline::begin_still() {
  begin_frame({}, std::nullopt);
  frame_size_.reset();
}

void ImagePipeline::begin_frame(ImageSize shown_size, std::optional<Sequel> sequel) {
  shown_samples_ = 0;
  enclosure_.reset();
  frame_size_ = shown_size;
  has_shown_frame_ = false;
  if (moving_picture_) sequel ? moving_picture_->next_frame() : moving_picture_->drop_history();
  sequel_ = std::move(sequel).value_or(Sequel{});
}

const FrameStep& ImagePipeline::await_step() {
  if (!sequel_.changes.valid()) return sequel_.step;
  if (const std::optional<LightChanges> changes = sequel_.changes.get()) {
    sequel_.step.changes = *changes;
  } else if (moving_picture_) {
    moving_picture_->drop_history();
  }
  return sequel_.step;
}

FloatImage ImagePipeline::radiance() {
  return accumulator_.with_room(
      [this] { return process_still(View::Light, false).radiance(accumulator_.device()); });
}

float ImagePipeline::metered_exposure() {
  return accumulator_.with_room([this] { return process_still(View::Light, true).metered_exposure; });
}

ByteImage ImagePipeline::picture() {
  return accumulator_.with_room([this] {
    const DisplaySettings& display = accumulator_.scene().display;
    const ProcessedImage image = process_still(display.view, display.is_metered());
    const Buffer<Rgba8> pixels(accumulator_.device(), image.size.pixel_count());
    image.present(accumulator_.device(), display, image.size, pixels.data());
    ByteImage picture;
    picture.size = image.size;
    picture.pixels = pixels.download();
    return picture;
  });
}

PassImages ImagePipeline::layers() {
  return accumulator_.with_room([this] {
    const Film& film = accumulator_.film();
    PassImages images;
    for (const PassId id : {PassId::Albedo, PassId::Normal, PassId::Center})
      images[id] = FloatImage(film.size);
    Vec4* albedo = images[PassId::Albedo].pixels.data();
    Vec4* normal = images[PassId::Normal].pixels.data();
    Vec4* center = images[PassId::Center].pixels.data();
    for (const Strip& strip : Strip::cut(film.size)) {
      accumulator_.provide(Aov::Surfaces, strip);
      for (const SurfacePixel& pixel :
           download<SurfacePixel>(accumulator_.device(), film.surfaces.part(strip))) {
        *albedo++ = {pixel.albedo, 1.0f};
        *normal++ = {pixel.normal, 1.0f};
      }
      accumulator_.provide(Aov::Centers, strip, 1, true);
      for (const CenterPixel& pixel : download<CenterPixel>(accumulator_.device(), film.centers.part(strip)))
        *center++ = Vec4(pixel.depth, static_cast<int32_t>(pixel.instance), pixel.tests, 1.0f);
    }
    accumulator_.release_unwanted_aovs();
    return images;
  });
}

/// Like the other layers, they count from sample 0.
PassImages ImagePipeline::mattes(const MatteIds& ids) {
  return accumulator_.with_room([&] {
    const InstanceTable& instances = accumulator_.device_scene().instances();
    std::array<std::vector<uint32_t>, 2> lists;
    for (uint32_t instance = 0; instance < instances.size(); ++instance) {
      lists[0].push_back(ids.nodes.at(instances.node(instance)));
      lists[1].push_back(ids.materials.at(instances.material(instance)));
    }
    const uint32_t samples = accumulator_.stats().samples + accumulator_.scene().output.first_sample;
    PassImages images;
    auto id = static_cast<uint8_t>(PassId::Objects0);
    for (Matte& matte :
         render_mattes(accumulator_.device(), accumulator_.render_setup(), accumulator_.film().size,
                       std::clamp(samples, 1u, kMostAovSamples), lists)) {
      for (FloatImage& image : matte) images[static_cast<PassId>(id++)] = std::move(image);
    }
    return images;
  });
}

void ImagePipeline::export_light(const PassArrays& arrays) {
  accumulator_.with_room([&] {
    const Device& device = accumulator_.device();
    const Scene& scene = accumulator_.scene();
    ProcessedImage image = process_still(View::Light, arrays.picture && scene.display.is_metered());
    if (arrays.has_radiance())
      image.export_radiance(device, accumulator_.film(), scene.output.denoiser != StillDenoiser::None,
                            arrays);
    if (arrays.picture && scene.display.view != View::Light) image = process_still(scene.display.view, false);
    if (arrays.picture) image.present(device, scene.display, image.size, arrays.picture);
    device.synchronize();
    return true;
  });
}

Image<uint8_t> ImagePipeline::mask(std::span<const uint32_t> nodes) {
  return accumulator_.with_room([&] {
    const InstanceTable& instances = accumulator_.device_scene().instances();
    const std::vector<bool> is_under = nodes_under(accumulator_.scene(), nodes);
    std::vector<uint8_t> values(instances.size());
    for (uint32_t instance = 0; instance < values.size(); ++instance)
      values[instance] = is_under[instances.node(instance)] ? 255 : 0;
    accumulator_.provide(Aov::Centers, Strip(accumulator_.film().size));
    Image<uint8_t> mask = mask_instances(accumulator_.device(), accumulator_.film(), values);
    accumulator_.release_unwanted_aovs();
    return mask;
  });
}

bool ImagePipeline::post_process(ProcessedImage& result) {
  // An AOV that starts late catches up a little at a time.
  constexpr uint32_t kCatchUp = 4;
  if (!accumulator_.has_scene()) return true;
  const DisplaySettings& display = accumulator_.scene().display;
  const std::optional<Aov> shown = aov_for(display);
  accumulator_.keep_recording(shown);
  const uint32_t samples = accumulator_.stats().samples;
  const uint32_t budget = samples - min(std::exchange(shown_samples_, samples), samples) + kCatchUp;
  PostSettings settings = settings_for(display.view);
  settings.denoiser = display.denoise ? StillDenoiser::BuiltIn : StillDenoiser::None;
  settings.meter = display.is_metered();
  settings.shown_size = frame_size_.value_or(accumulator_.film().size);
  settings.filter = accumulator_.scene().paths.filter;
  settings.step = await_step();
  const auto provide = [&](Aov aov, const Strip& rows) {
    accumulator_.provide(aov, rows, budget, display.view == View::Cost);
  };
  return accumulator_.with_room([&] {
    settings.indoors = indoor_share();
    if (!moving_picture_) moving_picture_.emplace(accumulator_.device());
    moving_picture_->run(accumulator_.film(), settings, provide, result);
    has_shown_frame_ = frame_size_.has_value();
    return !shown || samples == 0 || accumulator_.is_complete(*shown);
  });
}

/// The depth view's grey is at the scene's middle, unless the camera is so near it that the scene's size says
/// more.
PostSettings ImagePipeline::settings_for(View view) const {
  const CameraRays camera = accumulator_.camera();
  const Bounds bounds = accumulator_.device_scene().bounds();
  const DenoiseFilter filter = accumulator_.scene().display.denoise_filter;
  return {.view = view,
          .is_learned = filter == DenoiseFilter::Learned ||
                        (filter == DenoiseFilter::Auto && accumulator_.device().has_tensor_cores()),
          .watcher = watcher_,
          .backdrop = accumulator_.scene().backdrop,
          .crop = accumulator_.scene().output.crop,
          .camera = camera,
          .grey_depth =
              bounds.empty() ? 1.0f : max(camera.depth(bounds.center()), 0.25f * length(bounds.size()))};
}

/// From outside, an object fills at most half of all directions.
std::optional<float> ImagePipeline::indoor_share() {
  const Scene& scene = accumulator_.scene();
  if (scene.display.auto_exposure || !scene.display.brighten_interiors) return std::nullopt;
  if (!enclosure_)
    enclosure_ = measure_enclosure(accumulator_.device(), accumulator_.device_scene(), scene.camera.eye);
  return glm::smoothstep(0.55f, 0.85f, *enclosure_);
}

ProcessedImage ImagePipeline::process_still(View view, bool meter) {
  ProcessedImage result;
  if (frame_size_ && view == accumulator_.scene().display.view) {
    while (!post_process(result)) continue;
    return result;
  }
  PostSettings settings = settings_for(view);
  settings.denoiser = accumulator_.scene().output.denoiser;
  settings.meter = meter;
  settings.indoors = indoor_share();
  settings.in_strips = true;
  const auto provide = [&](Aov aov, const Strip& rows) {
    accumulator_.provide(aov, rows, kMostAovSamples, view == View::Cost);
  };
  PostProcessor(accumulator_.device()).run(accumulator_.film(), settings, provide, result);
  accumulator_.release_unwanted_aovs();
  denoiser_failure_ = result.denoiser_failure;
  return result;
}

}  // namespace glimmer
