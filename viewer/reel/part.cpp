#include "viewer/reel/part.h"

#include <fmt/core.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/text.h"
#include "viewer/reel/still.h"

namespace glimmer::viewer {
namespace {

constexpr const char* kDigestNote = "glimmer.digest";
constexpr const char* kSamplesNote = "glimmer.samples";
constexpr const char* kBackdropNote = "glimmer.backdrop";
constexpr const char* kLayersNote = "glimmer.layers";

/// Without a backdrop, the negative is the picture itself.
constexpr ChannelNames kPictureChannels = {"R", "G", "B"};
constexpr std::array<ChannelNames, Negative::kPlanesWithBackdrop> kPlaneChannels = {{
    {"part.light.R", "part.light.G", "part.light.B"},
    {"part.open.R", "part.open.G", "part.open.B"},
    {"part.ground.R", "part.ground.G", "part.ground.B"},
    {"part.environment.R", "part.environment.G", "part.environment.B"},
    {"part.unshadowed.R", "part.unshadowed.G", "part.unshadowed.B"},
    {"part.lit.R", "part.lit.G", "part.lit.B"},
}};

std::string format_backdrop(const Backdrop& backdrop) {
  if (backdrop.background == Background::Environment) return "environment";
  if (backdrop.background == Background::Transparent) return "transparent";
  return fmt::format("{} {} {}", backdrop.color.x, backdrop.color.y, backdrop.color.z);
}

std::optional<Backdrop> read_backdrop(std::string_view text) {
  if (text == "environment") return Backdrop{Background::Environment};
  if (text == "transparent") return Backdrop{Background::Transparent};
  Vec3 color;
  for (int channel = 0; channel < 3; ++channel)
    color[channel] = parse_number<float>(take_word(text)).value_or(kInfinity);
  return is_finite(color) ? std::optional(Backdrop{Background::Color, color}) : std::nullopt;
}

}  // namespace

Part take_part(const Renderer& renderer, const Scene& scene, std::string digest, Ranges samples) {
  Part part{{std::move(digest), std::move(samples), {}, scene.output.layers},
            renderer.negative(),
            wanted_layers(renderer, scene)};
  if (part.negative.planes.size() > 1) part.label.backdrop = scene.backdrop;
  return part;
}

void write_part(const std::filesystem::path& path, const Part& part, ImageNotes notes) {
  const PartLabel& label = part.label;
  const Backdrop backdrop = label.backdrop.value_or(Backdrop{});
  const FloatImage radiance = part.negative.radiance(backdrop);
  std::vector<ImageLayer> layers = exr_layers(radiance, backdrop, part.layers);
  notes[kDigestNote] = label.digest;
  notes[kSamplesNote] = format_ranges(label.samples);
  if (label.has_layers) notes[kLayersNote] = "yes";
  if (label.backdrop) {
    notes[kBackdropNote] = format_backdrop(backdrop);
    for (size_t plane = 0; plane < kPlaneChannels.size(); ++plane) {
      layers.push_back({part.negative.planes.at(plane), kPlaneChannels[plane]});
    }
  }
  write_layers(path, layers, notes);
}

PartLabel read_part_label(const std::filesystem::path& path) {
  ImageNotes notes = read_exr_notes(path);
  if (!notes.contains(kDigestNote)) {
    throw FileError(
        path, "it does not say which samples it holds; render parts with --sample-range, and no denoiser");
  }
  PartLabel label{
      notes[kDigestNote], read_ranges(notes[kSamplesNote], kMaxSamples), {}, notes.contains(kLayersNote)};
  if (label.samples.empty()) throw FileError(path, kSamplesNote, "expected ranges such as 0:64,128:192");
  if (notes.contains(kBackdropNote)) {
    label.backdrop = read_backdrop(notes[kBackdropNote]);
    if (!label.backdrop)
      throw FileError(path, kBackdropNote, "expected environment, transparent or a colour");
  }
  return label;
}

Part read_part(const std::filesystem::path& path, PartLabel label) {
  std::vector<ChannelNames> channels{kPictureChannels};
  if (label.backdrop) channels.assign(kPlaneChannels.begin(), kPlaneChannels.end());
  const size_t planes = channels.size();
  if (label.has_layers) channels.insert(channels.end(), kLayerChannels.begin(), kLayerChannels.end());

  Part part{std::move(label), {.planes = read_layers(path, channels)}};
  std::vector<FloatImage>& images = part.negative.planes;
  if (part.label.has_layers) {
    part.layers = {std::move(images[planes]), std::move(images[planes + 1]), std::move(images[planes + 2])};
  }
  images.resize(planes);
  for (const Range range : part.label.samples) part.negative.samples += range.size();
  return part;
}

}  // namespace glimmer::viewer
