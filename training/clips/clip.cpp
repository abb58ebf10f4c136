#include "clip.h"

#include "glimmer/film/denoise/learned/features.h"
#include "glimmer/film/processed_image.h"
#include "glimmer/io/files.h"
#include "glimmer/io/npy/array.h"

namespace glimmer::training {
namespace {

constexpr int kFrames = 3;
constexpr size_t kFeatures = 14;  ///< Those that are not recurrent.

constexpr std::string_view kFields =
    "[('features', '<f2', (14,)), ('estimate', '<f2', (3,)), ('fresh', '<f2', (3,)), ('brightness', '<f2', "
    "(1,)), "
    "('share', '<f2', (1,)), ('source', '<f2', (2,)), ('modulation', '<f2', (3,)), ('emission', '<f2', "
    "(3,)), "
    "('target', '<f2', (3,)), ('is_judged', '<f2', (1,))]";

}  // namespace

struct ClipRenderer::Pixel {
  Chunk features;
  bool is_usable = false;
  Vec3 estimate{0.0f};
  Vec3 fresh{0.0f};
  float brightness = 1.0f;  ///< Of its surroundings.
  float share = 0.0f;       ///< Of the past.
  Vec2 source{0.0f};
  Vec2 jitter{0.0f};
  GuidePixel guide;
  Vec3 target{0.0f};
  bool is_judged = false;

  /// As kFields has it. Half floats need the light to be near 1.
  void append_to(std::vector<HalfPair>& record, float exposure) const {
    record.insert(record.end(), features.pairs.begin(), features.pairs.begin() + kFeatures / 2);
    const Vec3 light = estimate / brightness;
    const Vec3 recent = fresh / brightness;
    const Vec3 scale = guide.modulation();
    const Vec3 glow = exposure * guide.emission;
    const Vec3 right = exposure * target;
    for (const Vec2 pair : {Vec2(light), Vec2(light.z, recent.x), Vec2(recent.y, recent.z),
                            Vec2(exposure * brightness, share), source, Vec2(scale), Vec2(scale.z, glow.x),
                            Vec2(glow.y, glow.z), Vec2(right), Vec2(right.z, is_judged ? 1.0f : 0.0f)})
      record.emplace_back(pair);
  }
};

ClipRenderer::ClipRenderer(const Device& device, uint32_t target_samples)
    : device_(device), target_samples_(target_samples), renderer_(device), target_renderer_(device) {}

bool ClipRenderer::render(const Shot& shot, Dice& dice, const std::filesystem::path& path) {
  const std::vector<Frame> frames =
      dice.chance(0.35f) ? render_stills(shot, dice) : render_flight(shot, dice);
  if (frames.empty()) return false;
  double log_sum = 0.0;
  size_t count = 0;
  for (const Pixel& pixel : frames.back()) {
    if (!pixel.is_judged || !(luminance(pixel.target) > 1e-6f)) continue;
    log_sum += std::log(luminance(pixel.target));
    ++count;
  }
  if (4 * count < frames.back().size()) return false;

  const auto exposure = static_cast<float>(std::exp(-log_sum / static_cast<double>(count)));
  std::vector<HalfPair> records;
  for (const Frame& frame : frames) {
    for (const Pixel& pixel : frame) pixel.append_to(records, exposure);
  }
  std::string bytes = npy::records_header(kFields, kFrames * frames.back().size());
  bytes.append(reinterpret_cast<const char*>(records.data()), std::span(records).size_bytes());
  write_file_atomically(path, bytes);
  return true;
}

/// It is empty if the view is nearly black, as it is from inside an object, or shows only one flat surface.
ClipRenderer::Frame ClipRenderer::record(const Scene& scene, bool is_still) {
  Frame frame(scene.output.size.pixel_count());
  size_t lit = 0;
  std::array<size_t, 8> facing{};  // How many normals point into each octant.
  renderer_.watch_filter([&](const FilterInput& input) {
    const ImageSize size = input.frame.size;
    Buffer<Vec4> squares;
    Surroundings surroundings = measure_surroundings(device_, input, squares);
    const Buffer<Chunk> chunks(device_, frame.size());
    Tensor features{chunks.data(), {size.width / 2, size.height / 2}, 4};
    describe_pixels(device_, input, surroundings, features);

    std::vector<Chunk> host_chunks = chunks.download();
    const std::vector<Vec4> host_squares = squares.download();
    features.data = host_chunks.data();
    surroundings.squares = host_squares;
    const auto surfaces = download<SurfaceKey>(device_, input.frame.surfaces);
    const auto estimates = download<Estimate>(device_, input.frame.estimates);
    const auto lineages = download<Lineage>(device_, input.frame.lineages);
    const auto fresh = download(device_, input.fresh);
    const auto guides = download(device_, input.guides);
    for (uint32_t index = 0; index < frame.size(); ++index) {
      if (surfaces[index].empty()) continue;
      const glm::uvec2 place = input.frame.position(index);
      const Lineage lineage = lineages[index];
      frame[index] = {features.at_double_size(place),
                      true,
                      estimates[index].mean,
                      fresh[index].mean,
                      surroundings.at(place).x,
                      lineage.source == kNone ? 0.0f : 1.0f - input.samples / lineage.samples,
                      input.frame.position(lineage.source == kNone ? index : lineage.source),
                      input.jitter,
                      guides[index]};
      const glm::uvec3 signs(glm::greaterThan(guides[index].normal, Vec3(0.01f)));
      ++facing[signs.x + 2 * signs.y + 4 * signs.z];
      lit += estimates[index].mean != Vec3(0.0f) ? 1 : 0;
    }
  });
  is_still ? renderer_.set_scene(scene) : renderer_.set_frame(scene, 1.0f, FramesFor::Video);
  renderer_.render();
  ProcessedImage image;
  while (!renderer_.post_process(image)) continue;
  renderer_.watch_filter({});
  const bool is_dull = 50 * lit < frame.size() || 100 * std::ranges::max(facing) > 99 * frame.size();
  return is_dull ? Frame() : frame;
}

/// A frame of one jittered sample is antialiased later, so its target is the light at those very points,
/// times the very albedo that they had.
void ClipRenderer::add_target(Scene scene, uint32_t samples, std::span<Frame> frames) {
  const auto usable = std::ranges::find_if(frames[0], &Pixel::is_usable);
  const bool is_jittered = scene.output.samples == 1 && usable->jitter != Vec2(0.0f);
  if (is_jittered) {
    scene.camera.shift +=
        Vec2(usable->jitter.x, -usable->jitter.y) / static_cast<float>(scene.output.size.height);
    scene.paths.filter = {FilterKind::Box, 0.01f};
    scene.output.denoiser = StillDenoiser::BuiltIn;
  }
  scene.paths.seed = hash(scene.paths.seed);
  scene.output.samples = samples;
  target_renderer_.set_scene(scene);
  target_renderer_.render();
  const std::vector<LightPixel> light = target_renderer_.film().light.pixels.download();
  const std::vector<GuidePixel> guides = target_renderer_.film().guides.pixels.download();
  for (Frame& frame : frames) {
    for (size_t index = 0; index < frame.size(); ++index) {
      Pixel& pixel = frame[index];
      pixel.target = is_jittered ? pixel.guide.modulate(guides[index].demodulate(light[index].mean()))
                                 : light[index].mean();
      pixel.is_judged = pixel.is_usable && !(is_jittered && guides[index].albedo == Vec3(0.0f));
    }
  }
}

std::vector<ClipRenderer::Frame> ClipRenderer::render_stills(const Shot& shot, Dice& dice) {
  Scene scene = shot.at(0);
  scene.output.denoiser = StillDenoiser::BuiltIn;
  std::vector<Frame> frames;
  for (const Vec2 range : {Vec2(1, 5), Vec2(3, 24), Vec2(24, target_samples_)}) {
    scene.output.samples = static_cast<uint32_t>(dice.scale(range.x, range.y));
    ++scene.paths.seed;
    if (frames.emplace_back(record(scene, true)).empty()) return {};
  }
  add_target(scene, 2 * target_samples_, frames);
  return frames;
}

/// The frames before the recorded ones fill the history. The first of those that are recorded only starts the
/// recurrence.
std::vector<ClipRenderer::Frame> ClipRenderer::render_flight(const Shot& shot, Dice& dice) {
  const uint32_t samples = dice.chance(0.8f) ? 1 : static_cast<uint32_t>(dice.scale(2.0f, 17.0f));
  const auto scene_at = [&](int frame) {
    Scene scene = shot.at(frame);
    scene.output.samples = samples;
    return scene;
  };
  if (record(scene_at(0), true).empty()) return {};
  ProcessedImage image;
  for (int frame = -static_cast<int>(dice.chance(0.6f) ? 26 : dice.below(8)) / static_cast<int>(samples) - 1;
       frame < -1; ++frame) {
    renderer_.set_frame(scene_at(frame), 1.0f, FramesFor::Video);
    renderer_.render();
    renderer_.post_process(image);
  }
  std::vector<Frame> frames;
  for (int frame = -1; frame < kFrames - 1; ++frame) {
    if (frames.emplace_back(record(scene_at(frame), false)).empty()) return {};
    if (frame >= 0) add_target(scene_at(frame), target_samples_, std::span(frames).last(1));
  }
  return frames;
}

}  // namespace glimmer::training
