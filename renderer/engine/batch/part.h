// Renders of some of a picture's samples, as EXR files that can be merged. Failures throw FileError.
#pragma once

#include <filesystem>

#include "glimmer/engine/batch/range.h"
#include "glimmer/engine/renderer.h"
#include "glimmer/film/snapshot.h"
#include "glimmer/io/image/write_image.h"

namespace glimmer {

/// What a part's header says.
struct PartLabel {
  std::string digest;  ///< SceneDigest::of_samples.
  Ranges samples;
  std::optional<Backdrop> backdrop;  ///< If the samples keep it apart from the light.
  bool has_layers = false;
  Region crop;             ///< Only a backplate depends on it.
  ImageNotes matte_notes;  ///< It is empty unless there are mattes, and parts of the light.
  ExrMatrices matrices;
};

struct Part {
  PartLabel label;
  FilmSnapshot film;
};

/// `samples` are those that the renderer holds.
Part take_part(const Renderer& renderer, const Scene& scene, std::string digest, Ranges samples);

/// Its R, G, B and A are the picture that these samples give, for any program to show.
void write_part(const std::filesystem::path& path, const Part& part, ImageNotes notes = {});

PartLabel read_part_label(const std::filesystem::path& path);
Part read_part(const std::filesystem::path& path, PartLabel label);

}  // namespace glimmer
