#include "glimmer/engine/batch/part.h"

#include <fmt/format.h>

#include "glimmer/engine/batch/compositing.h"
#include "glimmer/io/encodings.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/text.h"

namespace glimmer {
namespace {

constexpr const char* kDigestNote = "glimmer.digest";
constexpr const char* kSamplesNote = "glimmer.samples";
constexpr const char* kBackdropNote = "glimmer.backdrop";
constexpr const char* kLayersNote = "glimmer.layers";
constexpr const char* kBackplateNote = "glimmer.backplate";

/// Without a backdrop, the light is the picture itself, and is stored only once.
constexpr ChannelNames kPictureChannels = {"R", "G", "B"};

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

/// The corners of the crop, and then the file.
std::string format_backplate(const PartLabel& label) {
  const auto [lower, upper] = label.crop;
  return fmt::format("{} {} {} {} {}", lower.x, lower.y, upper.x, upper.y,
                     percent_encoded(label.backdrop->image_path));
}

void read_backplate(std::string_view text, const std::filesystem::path& path, PartLabel& label) {
  Vec4 corners;
  for (int index = 0; index < 4; ++index)
    corners[index] = parse_number<float>(take_word(text)).value_or(-1.0f);
  if (!label.backdrop ||
      !(corners.x >= 0.0f && corners.y >= 0.0f && corners.z > corners.x && corners.w > corners.y))
    throw FileError(path, kBackplateNote, "expected four numbers and a path");
  label.crop = {{corners.x, corners.y}, {corners.z, corners.w}};
  label.backdrop->background = Background::Image;
  label.backdrop->image_path = percent_decoded(trim(text));
}

bool holds_pass(const PartLabel& label, const PassInfo& pass) {
  if (pass.is_for_compositing()) return !label.matte_notes.empty();
  return pass.is_layer() ? label.has_layers : label.backdrop || pass.id == PassId::Light;
}

}  // namespace

Part take_part(const Renderer& renderer, const Scene& scene, std::string digest, Ranges samples) {
  Part part{{std::move(digest), std::move(samples), {}, scene.output.layers, scene.output.crop},
            renderer.snapshot()};
  part.label.matrices = camera_matrices(scene);
  if (scene.output.layers) add_layers(renderer, scene, part.film.passes, part.label.matte_notes);
  if (part.film.has_backdrop()) part.label.backdrop = scene.backdrop;
  return part;
}

void write_part(const std::filesystem::path& path, const Part& part, ImageNotes notes) {
  const PartLabel& label = part.label;
  Backdrop backdrop = label.backdrop.value_or(Backdrop{});
  if (backdrop.background == Background::Image && !backdrop.image_path.empty()) {
    if (!backdrop.image) load_backplate(backdrop, backdrop.image_path);
    notes[kBackplateNote] = format_backplate(label);
  }
  const FloatImage radiance = part.film.radiance(backdrop, label.crop);
  const std::vector<FloatImage> light_parts = part.film.light_parts(radiance, false);
  std::vector<ImageLayer> layers = exr_layers(radiance, backdrop, light_parts, part.film.passes);
  notes.insert(label.matte_notes.begin(), label.matte_notes.end());
  notes[kDigestNote] = label.digest;
  notes[kSamplesNote] = format_ranges(label.samples);
  if (label.has_layers) notes[kLayersNote] = "yes";
  if (label.backdrop) notes[kBackdropNote] = format_backdrop(backdrop);
  for (const auto& [id, image] : part.film.passes) {
    if (!pass_info(id).is_layer() && (label.backdrop || id != PassId::Light))
      layers.push_back({image, pass_info(id).channels});
  }
  write_layers(path, layers, notes, label.matrices);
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
  if (notes.contains(kBackplateNote)) read_backplate(notes[kBackplateNote], path, label);
  for (const auto& note : notes) {
    if (note.first.starts_with(kMatteNotePrefix)) label.matte_notes.insert(note);
  }
  return label;
}

Part read_part(const std::filesystem::path& path, PartLabel label) {
  std::vector<PassId> ids;
  std::vector<ChannelNames> channels;
  for (const PassInfo& pass : kPassTable) {
    if (!holds_pass(label, pass)) continue;
    ids.push_back(pass.id);
    channels.push_back(pass.id == PassId::Light && !label.backdrop ? kPictureChannels : pass.channels);
  }
  std::vector<FloatImage> images = read_layers(path, channels);

  Part part{std::move(label)};
  part.label.matrices = read_exr_matrices(path);
  for (size_t index = 0; index < ids.size(); ++index) part.film.passes[ids[index]] = std::move(images[index]);
  for (const Range range : part.label.samples) part.film.samples += range.size();
  part.film.end_sample = part.label.samples.back().end;
  return part;
}

}  // namespace glimmer
