#include "glimmer/io/obj/mtl.h"

#include <set>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/spectrum.h"
#include "glimmer/io/text.h"

namespace glimmer::obj {
namespace {

/// Why one line is left out.
struct BadLine : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct MtlKeyword {
  std::string_view word;
  std::variant<std::monostate, std::optional<float> Mtl::*, std::optional<Vec3> Mtl::*, MtlMap Mtl::*> member;
};

constexpr auto kMtlKeywords = std::to_array<MtlKeyword>({
    {"Ka", &Mtl::ambient},
    {"Kd", &Mtl::diffuse},
    {"Ks", &Mtl::specular},
    {"Ke", &Mtl::emission},
    {"Tf", &Mtl::filter},
    {"Kt", &Mtl::filter},
    {"illum", &Mtl::illum},
    {"Ns", &Mtl::exponent},
    {"Ni", &Mtl::ior},
    {"d", &Mtl::dissolve},
    {"Tr", &Mtl::transparency},
    {"Pr", &Mtl::roughness},
    {"Pm", &Mtl::metallic},
    {"Ps", &Mtl::sheen},
    {"Pc", &Mtl::clearcoat},
    {"Pcr", &Mtl::clearcoat_roughness},
    {"aniso", &Mtl::anisotropy},
    {"anisor", &Mtl::anisotropy_rotation},
    {"map_Kd", &Mtl::diffuse_map},
    {"map_Ks", &Mtl::specular_map},
    {"map_Ke", &Mtl::emission_map},
    {"map_Ns", &Mtl::exponent_map},
    {"map_d", &Mtl::dissolve_map},
    {"map_opacity", &Mtl::dissolve_map},
    {"map_Pr", &Mtl::roughness_map},
    {"map_Pm", &Mtl::metallic_map},
    {"map_Ps", &Mtl::sheen_map},
    {"norm", &Mtl::normal_map},
    {"map_norm", &Mtl::normal_map},
    {"map_normal", &Mtl::normal_map},
    {"map_Kn", &Mtl::normal_map},
    {"bump", &Mtl::bump_map},
    {"map_bump", &Mtl::bump_map},
    {"disp", &Mtl::displacement_map},
    {"map_disp", &Mtl::displacement_map},
    {"refl", &Mtl::reflection_map},
    {"map_refl", &Mtl::reflection_map},
    // These are ignored. They imitate effects that a path tracer computes, or only tune a scanline renderer.
    {"map_Ka"},
    {"map_ao"},
    {"map_aat"},
    {"sharpness"},
    {"Km"},
});

std::optional<float> to_finite_float(std::string_view word) {
  const std::optional<double> number = parse_number<double>(word);  // Floats reject tiny values.
  if (!number || !(std::abs(*number) <= std::numeric_limits<float>::max())) return std::nullopt;
  return static_cast<float>(*number);
}

float take_mtl_number(std::string_view& line) {
  const std::string_view word = take_word(line);
  const std::optional<float> number = to_finite_float(word);
  if (!number) throw BadLine(word.empty() ? "it has no value" : excerpt(word) + " is not a number");
  return *number;
}

/// Overwrites as many of `values` as there are numbers, of which there must be one.
void take_mtl_numbers(std::string_view& line, std::initializer_list<float*> values) {
  for (float* value : values) {
    std::string_view rest = line;
    if (value != *values.begin() && !to_finite_float(take_word(rest))) return;
    *value = take_mtl_number(line);
  }
}

bool take_prefix_word(std::string_view& line, std::string_view word) {
  std::string_view rest = line;
  if (!equals_in_any_case(take_word(rest), word)) return false;
  line = rest;
  return true;
}

void parse_value(std::string_view line, std::optional<float>& value) {
  line = line.substr(0, line.find('#'));
  take_prefix_word(line, "-halo");
  value = take_mtl_number(line);
}

/// One number stands for a grey.
void parse_value(std::string_view line, std::optional<Vec3>& value) {
  line = line.substr(0, line.find('#'));
  if (take_prefix_word(line, "spectral")) throw BadLine("spectra are not read");
  const bool is_xyz = take_prefix_word(line, "xyz");
  Vec3 color(take_mtl_number(line));
  for (int channel = 1; channel < 3 && !trim(line).empty(); ++channel) color[channel] = take_mtl_number(line);
  value = is_xyz ? xyz_to_rgb(color) : color;
}

/// Takes an option and its values, if `line` starts with one.
bool take_map_option(std::string_view& line, MtlMap& map) {
  float unused = 0.0f;
  std::string_view rest = line;
  const std::string option = ascii_lowercase(std::string(take_word(rest)));
  if (option == "-s") {
    take_mtl_numbers(rest, {&map.mapping.scale.x, &map.mapping.scale.y, &unused});
  } else if (option == "-o") {
    take_mtl_numbers(rest, {&map.mapping.offset.x, &map.mapping.offset.y, &unused});
  } else if (option == "-mm") {
    take_mtl_numbers(rest, {&map.base, &map.gain});
  } else if (option == "-bm") {
    map.bump_multiplier = take_mtl_number(rest);
  } else if (option == "-clamp") {
    map.clamps = equals_in_any_case(take_word(rest), "on");
  } else if (option == "-imfchan") {
    map.channel = ascii_lowercase(std::string(take_word(rest)))[0];
  } else if (option == "-t") {
    float turbulence = 0.0f;
    take_mtl_numbers(rest, {&turbulence, &unused, &unused});
  } else if (constexpr auto kIgnored = std::to_array<std::string_view>(
                 {"-blendu", "-blendv", "-boost", "-cc", "-colorspace", "-texres", "-type"});
             std::ranges::count(kIgnored, option) > 0) {
    take_word(rest);
  } else {
    return false;
  }
  line = rest;
  return true;
}

/// A file's name may have spaces, with or without quotes. Maya writes options after it as well as before.
void parse_value(std::string_view line, MtlMap& value) {
  MtlMap map;
  while (take_map_option(line, map)) continue;
  line = trim(line);
  if (const size_t end = line.starts_with('"') ? line.find('"', 1) : 0;
      end != 0 && end != std::string_view::npos) {
    map.file = line.substr(1, end - 1);
    line.remove_prefix(end + 1);
  } else {
    line = without_comment(line);
    const char* first = line.data();
    const char* last = first;
    while (!trim(line).empty() && !take_map_option(line, map)) {
      take_word(line);
      last = line.data();
    }
    map.file.assign(first, last);
  }
  while (take_map_option(line, map)) continue;
  if (map.file.empty()) throw BadLine("it names no image");
  value = std::move(map);
}

/// Maya writes no header, but starts every material with the same four statements.
bool has_maya_preamble(std::string_view text) {
  for (const std::string_view start : {"illum 4", "Kd ", "Ka ", "Tf "}) {
    if (!trim(take_line(text)).starts_with(start)) return false;
  }
  return true;
}

/// Identifies the exporter from the comments before the first statement.
Exporter find_exporter(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (!line.empty() && !line.starts_with('#')) break;
    if (line.starts_with("# Blender")) return Exporter::Blender;
    if (line.starts_with("# 3ds Max")) return Exporter::Max;
    if (line.find("SketchUp") != std::string_view::npos) return Exporter::SketchUp;
  }
  return Exporter::Other;
}

/// Blender's older headers name no version. Its former renderer had a whole-numbered hardness, which it wrote
/// as Ns = (hardness - 1) / 0.51.
bool is_from_blender_internal(std::span<const Mtl> materials) {
  const auto is_whole = [](double number) { return std::abs(number - std::round(number)) < 1e-4; };
  int votes = 0;
  for (const Mtl& mtl : materials) {
    if (mtl.exponent && !is_whole(*mtl.exponent)) votes += is_whole(0.51 * *mtl.exponent) ? 1 : -1;
  }
  return votes > 0;
}

/// Moves the values that an exporter writes under the wrong statement to the right one.
void normalize_exporter_quirks(std::vector<Mtl>& materials) {
  const bool is_internal = is_from_blender_internal(materials);
  // Some exporters, such as older MeshLabs, write opacity as Tr. Nobody exports an invisible material, so "Tr
  // 1" identifies them.
  const bool tr_is_opacity = std::ranges::any_of(
      materials, [](const Mtl& mtl) { return !mtl.dissolve && mtl.transparency == 1.0f; });
  for (Mtl& mtl : materials) {
    if (mtl.exporter == Exporter::Blender && is_internal) mtl.exporter = Exporter::BlenderInternal;
    if (!mtl.dissolve && mtl.transparency)
      mtl.dissolve = tr_is_opacity ? *mtl.transparency : 1.0f - *mtl.transparency;
    if (mtl.exporter != Exporter::Blender) continue;
    if (mtl.roughness_map.file.empty()) mtl.roughness_map = std::exchange(mtl.exponent_map, {});
    if (mtl.metallic_map.file.empty()) mtl.metallic_map = std::exchange(mtl.reflection_map, {});
  }
}

void parse_statement(std::string_view keyword, std::string_view line, std::vector<Mtl>& materials) {
  const auto known = std::ranges::find_if(
      kMtlKeywords, [&](const MtlKeyword& each) { return equals_in_any_case(each.word, keyword); });
  if (known == kMtlKeywords.end()) throw BadLine("it is unknown");
  if (materials.empty()) throw BadLine("it comes before any newmtl");
  const auto parse = [&]<class Member>(Member member) {
    if constexpr (std::is_member_pointer_v<Member>) parse_value(line, materials.back().*member);
  };
  std::visit(parse, known->member);
}

}  // namespace

std::vector<Mtl> parse_mtl(std::string_view text, const std::filesystem::path& path, Import& import) {
  constexpr size_t kMaxWarnings = 10;
  text = without_byte_order_mark(text);
  // Some programs pad files.
  text = text.substr(0, text.find_last_not_of(std::string_view("\0\x1A", 2)) + 1);
  if (std::string_view start = text; take_line(start).find('\0') != std::string_view::npos)
    throw FileError(path, "this is not MTL text in ASCII or UTF-8");

  const Exporter exporter = find_exporter(text);
  std::vector<Mtl> materials;
  std::set<std::string_view> reported;  // An exporter repeats its odd line in every material.
  for (size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    const std::string_view keyword = take_word(line);
    if (keyword.empty() || keyword.starts_with('#')) continue;
    if (equals_in_any_case(keyword, "newmtl")) {
      const bool is_from_maya = exporter == Exporter::Other && has_maya_preamble(text);
      materials.push_back({std::string(trim(line)), is_from_maya ? Exporter::Maya : exporter});
      continue;
    }
    try {
      parse_statement(keyword, line, materials);
    } catch (const BadLine& error) {
      if (reported.size() == kMaxWarnings || !reported.insert(keyword).second) continue;
      import.warn(fmt::format("{}: line {}: {} is ignored: {}", path.filename().string(), number,
                              excerpt(keyword), error.what()));
    }
  }
  normalize_exporter_quirks(materials);
  return materials;
}

std::string_view without_comment(std::string_view name) {
  for (size_t at = name.find('#', 1); at != std::string_view::npos; at = name.find('#', at + 1)) {
    const bool is_number = at + 1 < name.size() && name[at + 1] >= '0' && name[at + 1] <= '9';
    if (is_space(name[at - 1]) && !is_number) return trim(name.substr(0, at));
  }
  return name;
}

}  // namespace glimmer::obj
