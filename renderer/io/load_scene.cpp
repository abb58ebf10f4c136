#include "glimmer/io/load_scene.h"

#include "glimmer/io/converters/convert.h"
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/dependencies.h"
#include "glimmer/io/glimmer/scene_file.h"
#include "glimmer/io/gltf/gltf.h"
#include "glimmer/io/import/decompress.h"
#include "glimmer/io/import/import.h"
#include "glimmer/io/import/load_options.h"
#include "glimmer/io/obj/obj.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/pbrt/pbrt.h"
#include "glimmer/io/ply/ply.h"
#include "glimmer/io/scans/scans.h"
#include "glimmer/io/stl/stl.h"
#include "glimmer/io/volumes/volumes.h"
#include "glimmer/io/voxels/best_side.h"
#include "glimmer/io/voxels/voxels.h"
#include "glimmer/scene/metering.h"
#include "glimmer/scene/shells.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

struct Format {
  std::string_view extension;
  void (*read)(std::string_view bytes, Import& import);
  bool is_model;            ///< A model is an object without surroundings, so it needs to be given light.
  UpAxis up = UpAxis::Y;    ///< If it is Usual, the reader decides.
  bool has_scenes = false;  ///< Whether the reader itself applies the `scene` option.
  bool has_variants = false;
};

constexpr auto kFormats = std::to_array<Format>({
    {".glb", read_gltf, true, UpAxis::Y, true, true},
    {".gltf", read_gltf, true, UpAxis::Y, true, true},
    {".obj", read_obj, true},
    {".pbrt", read_pbrt, false},
    {".ply", read_ply, true, UpAxis::Usual},
    {".splat", read_splat, true, UpAxis::NegativeY},
    {".spz", read_spz, true},
    {".las", read_las, true, UpAxis::Z},
    {".xyz", read_xyz, true, UpAxis::Z},
    {".pts", read_xyz, true, UpAxis::Z},
    {".stl", read_stl, true, UpAxis::Z},
    {".vox", read_vox, true, UpAxis::Z},
    {".bt", read_octomap, true, UpAxis::Z},
    {".ot", read_octomap, true, UpAxis::Z},
    {".vdb", read_openvdb, true, UpAxis::Y, true},
    {".nvdb", read_nanovdb, true, UpAxis::Y, true},
    {".nrrd", read_nrrd, true, UpAxis::Usual},
    {".nhdr", read_nrrd, true, UpAxis::Usual},
    {".vol", read_mitsuba_vol, true},
});

/// A format that only its own program reads well.
struct ClosedFormat {
  std::string_view extensions;  ///< Each is followed by a space.
  std::string_view name;
  std::string_view advice;
};

constexpr std::string_view kAsFbx = "export it as FBX, glTF (.glb) or OBJ";

constexpr auto kClosedFormats = std::to_array<ClosedFormat>({
    {".abc ", "Alembic", "import it into Blender, and export it as glTF 2.0 (.glb) or USD"},
    {".skp ", "SketchUp", "in SketchUp, export it as glTF (.glb), COLLADA or OBJ"},
    {".max ", "3ds Max", kAsFbx},
    {".ma .mb ", "Maya", kAsFbx},
    {".c4d ", "Cinema 4D", kAsFbx},
    {".3dm ", "Rhino", kAsFbx},
    {".laz ", "LAZ", "unpack it to .las with laszip, PDAL or CloudCompare"},
    {".e57 ", "E57", "convert it to .las or .ply with PDAL or CloudCompare"},
    {".wrl .vrml ", "VRML", "convert it to OBJ or PLY with MeshLab"},
    {".brep .fcstd .sldprt .sldasm .ipt .iam .f3d .x_t .dwg .rvt ", "A CAD program's own",
     "export it from that program as STEP, or as a mesh"},
});

void refuse_closed_format(const fs::path& path, const std::string& extension) {
  for (const auto [extensions, name, advice] : kClosedFormats) {
    if (extension.size() < 2 || extensions.find(extension + ' ') == std::string_view::npos) continue;
    throw FileError(path, std::string(name).append(" files cannot be read; ").append(advice));
  }
}

const Format& format_of(const fs::path& path) {
  const std::string extension = lowercase_extension(without_gzip_extension(path));
  refuse_closed_format(path, extension);
  const auto format = std::ranges::find(kFormats, extension, &Format::extension);
  if (format != kFormats.end()) return *format;
  std::string known;
  for (const std::string& readable : scene_extensions()) known.append(" ").append(readable);
  throw FileError(path, "unknown type of scene; these can be read:" + known);
}

LoadedScene read_as(const Format& format, std::string_view bytes, Import& import,
                    FileReferences& references) {
  if (format.is_model) import.scene().environment.kind = EnvironmentKind::Sky;  // The reader may change this.
  format.read(bytes, import);
  if (import.scene().environment.kind == EnvironmentKind::Sky) let_light_through_sky_dome(import.scene());
  references = import.references();
  const LoadOptions options = import.options();
  LoadedScene loaded = std::move(import).finish();
  // This throws if a scene or a variant was chosen in a format that has none.
  apply_load_options(loaded.scene, {.scene = format.has_scenes ? "" : options.scene,
                                    .variant = format.has_variants ? "" : options.variant});
  if (format.read == read_vox) view_from_best_side(loaded);
  if (loaded.scene.environment.kind == EnvironmentKind::Sky) light_model(loaded.scene);
  return loaded;
}

LoadedScene import_converted(const fs::path& path, const Converter& converter, LoadOptions options,
                             FileReferences& references) {
  auto [glb, report] = convert(path, converter, options);
  if (options.up == UpAxis::Usual) options.up = report.up;
  if (!options.scale) options.scale = report.metres;
  if (converter.has_variant_sets()) options.variant.clear();
  Import import(path, options);
  for (const std::string& warning : report.warnings) import.warn(warning);
  LoadedScene loaded = read_as(format_of("converted.glb"), glb, import, references);
  if (converter.has_fineness()) loaded.read_as.fineness = options.fineness;
  loaded.read_as.variant_sets = std::move(report.variant_sets);
  return loaded;
}

LoadedScene import_file(const fs::path& path, LoadOptions options, FileReferences& references) {
  if (lowercase_extension(path) == ".glimmer") {
    OpenedScene opened = open_scene(path, options);
    require_imports(opened.provenance);
    return {std::move(opened.scene), std::move(opened.warnings), opened.has_camera};
  }
  if (const Converter* converter = converter_for(path))
    return import_converted(path, *converter, std::move(options), references);
  const std::string bytes = read_decompressed(path);
  const Format& format = format_of(path);
  if (bytes.empty()) throw FileError(path, "the file is empty");

  if (options.up == UpAxis::Usual) options.up = format.up;
  Import import(path, options);
  return read_as(format, bytes, import, references);
}

}  // namespace

std::vector<std::string> scene_extensions() {
  std::vector<std::string> extensions{".glimmer"};
  for (const Format& format : kFormats) extensions.emplace_back(format.extension);
  for (const Converter& converter : all_converters()) {
    for (const std::string_view extension : split_choices(converter.extensions))
      extensions.emplace_back(extension);
  }
  return extensions;
}

LoadedScene load_scene(const fs::path& path, const LoadOptions& options) {
  FileReferences unwanted;
  return load_scene(path, options, unwanted);
}

LoadedScene load_scene(const fs::path& path, const LoadOptions& options, FileReferences& references) {
  try {
    return import_file(path, options, references);
  } catch (const FileError&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw FileError(path, "there is not enough memory to load it");
  } catch (const std::exception& error) {  // An error from the scene layer does not name the file.
    throw FileError(path, error.what());
  }
}

}  // namespace glimmer
