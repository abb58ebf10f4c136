#include "glimmer/io/converters/converter.h"

#include <array>

#include <fmt/format.h>

#include "glimmer/io/import/decompress.h"
#include "glimmer/io/paths.h"
#include "glimmer/io/text.h"
#include "glimmer/platform/child_process.h"
#include "glimmer/platform/process.h"
#include "glimmer/platform/system.h"

namespace glimmer {
namespace {

namespace fs = std::filesystem;

constexpr auto kConverters = std::to_array<Converter>({
    {ConverterKind::Assimp, "Assimp", "FBX, COLLADA, 3MF and 3DS",
     ".fbx|.dae|.zae|.3mf|.3ds|.ac|.amf|.ase|.b3d|.dxf|.ifc|.iqm|.lwo|.lxo|.md2|.md3|.md5mesh|.mdl|.ms3d|"
     ".off|.ogex|.pmx|.smd|.x|.x3d|.xgl"},
    {ConverterKind::Cad, "OpenCASCADE", "STEP and IGES", ".step|.stp|.iges|.igs", "cad"},
    {ConverterKind::Usd, "Pixar's USD", "USD", ".usd|.usda|.usdc|.usdz", "usd"},
    {ConverterKind::Blender, "Blender", ".blend", ".blend|.blend1"},
});

/// It is lib/glimmer, at the top of a build or of an installation. A program or a library is at most two
/// folders below that.
fs::path converter_folder() {
  fs::path top = module_path();
  for (int level = 0; level < 3; ++level) {
    top = top.parent_path();
    if (std::error_code ignored; exists(top / "lib/glimmer/usd", ignored)) break;
  }
  return top / "lib/glimmer";
}

fs::path users_usd_environment() { return data_folder() / "usd"; }

ConverterProgram usd_program(const fs::path& folder) {
  for (const fs::path& environment : {folder / "usd-python", users_usd_environment()}) {
    const fs::path python = environment / "bin/python";
    if (!is_installed(python)) continue;
    // With -E, no module from the user's own projects can take the place of one of these.
    ConverterProgram program{{python, "-B", "-E", folder / "usd"}, {environment / "pyvenv.cfg"}};
    std::error_code ignored;
    for (const fs::path& file : fs::directory_iterator(folder / "usd", ignored))
      program.files.push_back(file);
    std::ranges::sort(program.files);
    return program;
  }
  return {};
}

ConverterProgram blender_program(const fs::path& folder) {
  const std::string chosen = environment_variable("GLIMMER_BLENDER");
  const fs::path blender = find_on_path(chosen.empty() ? "blender" : chosen);
  const fs::path script = folder / "blender/export.py";
  if (blender.empty()) return {};
  // A distribution's Blender takes the first Python on the path, where the user may have put another.
  const std::string search = "PATH=" + blender.parent_path().string() + ':' + environment_variable("PATH");
  // A .blend file can hold scripts, which the user's own preferences might allow to run.
  return {{"env", search, blender, "--background", "--factory-startup", "--disable-autoexec",
           "--python-exit-code", "1", "--python", script, "--"},
          {blender, script}};
}

}  // namespace

std::span<const Converter> all_converters() { return kConverters; }

const Converter* converter_for(const fs::path& path) {
  const std::string extension = lowercase_extension(without_gzip_extension(path));
  for (const Converter& converter : kConverters) {
    if (std::ranges::count(split_choices(converter.extensions), extension) > 0) return &converter;
  }
  return nullptr;
}

ConverterProgram find_program(const Converter& converter) {
  const fs::path folder = converter_folder();
  if (converter.kind == ConverterKind::Usd) return usd_program(folder);
  if (converter.kind == ConverterKind::Blender) return blender_program(folder);
  const fs::path program = folder / (converter.kind == ConverterKind::Cad ? "convert-cad" : "convert-assimp");
  return is_installed(program) ? ConverterProgram{{program}, {program}} : ConverterProgram{};
}

std::string how_to_install(const Converter& converter) {
  if (converter.kind == ConverterKind::Blender)
    return "install Blender, or set GLIMMER_BLENDER to its program";
  const fs::path folder = converter_folder();
  if (std::error_code ignored; exists(folder / "../../CMakeCache.txt", ignored))
    return converter.group.empty() ? "run ./run build"
                                   : fmt::format("run ./run converter {}", converter.group);
  if (converter.kind != ConverterKind::Usd)
    return "install the packages that Glimmer's recommends, which 'apt depends glimmer' lists";
  return fmt::format("run python3 -m venv '{0}' && '{0}/bin/pip' install -r '{1}'",
                     users_usd_environment().string(), (folder / "usd/requirements.txt").string());
}

std::string converter_version(const Converter& converter) {
  auto [command, files] = find_program(converter);
  if (command.empty()) return "";
  if (converter.kind == ConverterKind::Blender) command = {files.front(), "--version"};
  const ProcessEnd end = ChildProcess(command).finish();
  std::string_view output = trim(end.output);
  return end.status == 0 && end.signal == 0 ? single_line(trim(take_line(output))) : "";
}

}  // namespace glimmer
