#include "harness.h"

#include <stdexcept>

#include "glimmer/io/file_error.h"
#include "glimmer/io/ies/ies.h"
#include "glimmer/io/image/read_image.h"
#include "glimmer/io/image/write_image.h"
#include "glimmer/io/load_scene.h"
#include "glimmer/io/npy/ray_files.h"
#include "glimmer/io/text.h"
#include "support/files.h"

namespace glimmer::test {
namespace {

/// The files that the seeds refer to.
struct Surroundings {
  Surroundings() {
    ByteImage image({4, 4});
    image.at(1, 2) = {255, 128, 0, 128};
    write_image(folder.write("image.png", ""), image);
    folder.write("model.obj",
                 "mtllib input.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                 "usemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 3 2 1\n");
    folder.write("part.pbrt", R"(Shape "sphere")");
    folder.write("curve.spd", "400 1 700 2");
  }

  ScratchFolder folder;
};

/// A URI has escapes of its own, so any that does not hold its data counts.
bool may_have_file_uri(std::string_view gltf) {
  constexpr std::string_view kKey = R"("uri")";
  if (gltf.starts_with('\x1F') || gltf.find("\\u") != std::string_view::npos) return true;
  for (size_t at = gltf.find(kKey); at != std::string_view::npos; at = gltf.find(kKey, at + 1)) {
    if (!gltf.substr(at + kKey.size()).starts_with(R"(: "data:)")) return true;
  }
  return false;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// In any letter case, and with any spaces within it.
bool mentions(std::string_view bytes, std::string_view word) {
  std::string text = ascii_lowercase(std::string(bytes));
  std::erase(text, ' ');
  return text.find(word) != std::string::npos;
}

/// A mutated path must not lead out of the scratch folder.
bool may_name_outside_file(std::string_view extension, std::string_view bytes) {
  if (is_among(extension, {"stl", "npy", "ies", "hdr", "pfm", "dds", "ktx2", "tif", "las", "xyz", "splat",
                           "spz", "vox", "bt", "ot", "vol", "vdb", "nvdb"}))
    return false;
  if (extension == "gltf" || extension == "glb") return may_have_file_uri(bytes);
  if (extension == "ply" && !mentions(bytes, "texturefile")) return false;
  if (extension == "nrrd" && !bytes.starts_with('\x1F') && !mentions(bytes, "datafile")) return false;
  if (bytes.starts_with('\x1F') || bytes.find("..") != std::string_view::npos) return true;
  for (size_t index = 0; index < bytes.size(); ++index) {
    const char before = index == 0 ? ' ' : bytes[index - 1];
    const bool is_in_face = (before >= '0' && before <= '9') || before == '/';
    if (bytes[index] == '\\' || (bytes[index] == '/' && !is_in_face)) return true;
  }
  return false;
}

void check_scene(const LoadedScene& loaded) {
  const Scene& scene = loaded.scene;
  for (uint32_t index = 0; index < scene.nodes.size(); ++index) check_node(scene, index);
  for (uint32_t index = 0; index < scene.materials.size(); ++index) check_material(scene, index);
  for (const std::string& warning : loaded.warnings) {
    if (warning != single_line(warning)) throw std::logic_error("a warning is not one line: " + warning);
  }
  if (!is_finite(scene.display.exposure)) throw std::logic_error("the exposure is not finite");
}

bool read(const std::string& extension, std::string_view bytes) {
  static const Surroundings surroundings;
  const auto write = [&] { return surroundings.folder.write("input." + extension, bytes); };
  if (is_among(extension, {"hdr", "pfm", "dds", "ktx2", "tif"})) {
    // Any other beginning would reach the libraries that read the other formats.
    constexpr std::array kMarks{"#?", "PF\n", "Pf\n", "DDS ", "\xABKTX 20", "II*"};
    if (std::ranges::none_of(kMarks, [&](const char* mark) { return bytes.starts_with(mark); })) return false;
    decode_image(bytes, "input");
  } else if (extension == "ies") {
    parse_ies(bytes, "input");
  } else if (extension == "npy") {
    read_timed_rays(write());
  } else if (extension == "mtl") {
    check_scene(load_scene(write().replace_filename("model.obj")));
  } else if (is_among(extension, {"obj", "ply", "stl", "pbrt", "glimmer", "gltf", "glb", "vox", "bt", "ot",
                                  "vol", "vdb", "nvdb", "nrrd", "las", "xyz", "splat", "spz"})) {
    check_scene(load_scene(write()));
  } else {
    return false;
  }
  return true;
}

}  // namespace

Outcome feed_parser(std::string_view input) {
  const std::string extension(take_line(input));
  if (may_name_outside_file(extension, input)) return Outcome::Skipped;
  try {
    return read(extension, input) ? Outcome::Read : Outcome::Skipped;
  } catch (const FileError& error) {
    if (error.what() != single_line(error.what())) throw std::logic_error("an error is not one line");
    return Outcome::Refused;
  }
}

}  // namespace glimmer::test
