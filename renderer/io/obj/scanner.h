// Scans the numbers of an OBJ file, in parallel over chunks of its text.
#pragma once

#include "glimmer/io/obj/parser.h"

namespace glimmer::obj {

/// Consecutive faces of one kind, or else one statement that is neither a vertex nor a face.
struct Run {
  std::string_view keyword;  ///< Empty for faces.
  std::string_view arguments;
  PartKind kind = PartKind::FlatFaces;  ///< Never SmoothedFaces, which depends on what came before.
  uint32_t face_count = 0;
  uint32_t corner_count = 0;
};

/// One of ZBrush's #MRGB comments, which give colours to the vertices before them.
struct Polypaint {
  size_t vertices_before = 0;
  std::string_view digits;  ///< Eight for each vertex: its mask, red, green and blue in hexadecimal.
};

/// The runs of one chunk, with their faces one after another.
struct Chunk {
  std::vector<Run> runs;
  std::vector<Corner> corners;
  std::vector<uint32_t> face_sizes;
  std::vector<Polypaint> polypaint;
  std::vector<std::string> warnings;
};

/// Fills in the model's vertices, and returns all else in the file's order. Throws FileError.
std::vector<Chunk> scan(std::string_view text, const std::filesystem::path& path, Model& model);

}  // namespace glimmer::obj
