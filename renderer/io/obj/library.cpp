#include "glimmer/io/obj/library.h"

#include <set>
#include <sstream>

#include "glimmer/io/file_error.h"
#include "glimmer/io/read_file.h"
#include "glimmer/io/text.h"

namespace glimmer::obj {
namespace {

namespace fs = std::filesystem;

/// tinyobjloader cannot tell a missing value from zero, so each material starts with these.
constexpr std::string_view kDefaults = "Kd -1 -1 -1\nPr -1\nPm -1\nNi 1.5\nillum 2\n";

constexpr auto kNumberKeywords =
    std::to_array<std::string_view>({"Kd", "Ks", "Ke", "Tf", "Kt", "Ns", "Ni", "d", "Tr", "illum", "Pr", "Pm",
                                     "Ps", "Pc", "Pcr", "aniso", "anisor"});
constexpr auto kMapKeywords =
    std::to_array<std::string_view>({"map_Kd", "map_Ks", "map_Ke", "map_Ns", "map_d", "map_Pr", "map_Pm",
                                     "map_Ps", "map_bump", "bump", "norm", "disp"});

/// In the spelling that tinyobjloader knows. Empty if it is none of them.
std::string_view find_keyword(std::span<const std::string_view> keywords, std::string_view written) {
  const auto found =
      std::ranges::find_if(keywords, [&](auto known) { return equals_in_any_case(known, written); });
  return found == keywords.end() ? "" : *found;
}

/// Blender writes its roughness and metalness maps under the names of other things.
std::string_view map_keyword(std::string_view written, bool is_from_blender) {
  if (is_from_blender && written == "map_Ns") return "map_Pr";
  if (is_from_blender && (written == "map_refl" || written == "refl")) return "map_Pm";
  if (equals_in_any_case(written, "map_Kn") || equals_in_any_case(written, "map_norm")) return "norm";
  return find_keyword(kMapKeywords, written);
}

/// Checks the numbers, which tinyobjloader does not, and spells out a grey that is given as one number.
std::string three_numbers(std::string_view line, std::string_view text, const fs::path& path) {
  line = line.substr(0, line.find('#'));
  std::string numbers;
  std::string_view value = take_word(line);
  for (int channel = 0; channel < 3; ++channel) {
    const std::optional<double> number = parse_number<double>(value);
    if (!number || !is_finite(static_cast<float>(*number))) {
      throw FileError(path, line_of(value, text), excerpt(value) + " is not a number");
    }
    numbers.append(" ").append(value);
    if (!trim(line).empty()) value = take_word(line);
  }
  return numbers;
}

/// The statements that are of use, in the one form that tinyobjloader reads rightly. Some of its versions cut
/// a name at its first space, so each material is named by its place in `names`.
std::string normalized(std::string_view text, const fs::path& path, std::vector<std::string>& names,
                       Import& import) {
  if (text.find('\0') != std::string_view::npos)
    throw FileError(path, "this is not MTL text in ASCII or UTF-8");
  const bool is_from_blender = text.starts_with("# Blender");
  std::string result;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_line(rest);
    const std::string_view written = take_word(line);
    const std::string_view number = find_keyword(kNumberKeywords, written);
    const std::string_view map = map_keyword(written, is_from_blender);
    if (equals_in_any_case(written, "newmtl")) {
      result.append("newmtl ").append(std::to_string(names.size())).append("\n").append(kDefaults);
      names.emplace_back(trim(line));
    } else if (!map.empty()) {
      result.append(map).append(" ").append(trim(line)).append("\n");
    } else if (!number.empty() && (trim(line).starts_with("spectral") || trim(line).starts_with("xyz"))) {
      import.warn("MTL colours that are given as spectra or XYZ are ignored");
    } else if (!number.empty()) {
      result.append(number).append(three_numbers(line, text, path)).append("\n");
    }
  }
  return result;
}

void read_library(const std::string& reference, Library& library, Import& import) {
  std::vector<Mtl> materials;
  std::vector<std::string> names;
  try {
    const fs::path path = import.resolve(reference);
    std::istringstream stream(normalized(without_byte_order_mark(read_file(path)), path, names, import));
    std::map<std::string, int> indices;
    std::string ignored;
    tinyobj::LoadMtl(&indices, &materials, &stream, &ignored, &ignored);
  } catch (const FileError& error) {
    import.warn(std::string("a material file is left out: ") + error.what());
  }
  // An image's path starts from the folder of the material file, which need not be the model's.
  const std::string folder = reference.substr(0, reference.find_last_of("/\\") + 1);
  for (Mtl& material : materials) {
    for (const auto map : kMaps) {
      std::string& image = material.*map;
      if (image.size() > 2 && image.starts_with('"') && image.ends_with('"'))
        image = image.substr(1, image.size() - 2);
      const bool is_absolute = image.starts_with('/') || image.find(':') == 1;
      if (!image.empty() && !is_absolute) image.insert(0, folder);
    }
    if (!material.name.empty()) material.name = names.at(std::stoul(material.name));
    if (!material.name.empty()) library.emplace(material.name, material);
  }
}

}  // namespace

/// An mtllib line may list several files, or name one that has spaces in its name.
Library read_libraries(const Model& model, Import& import) {
  Library library;
  std::set<std::string> seen;
  for (const std::string& line : model.libraries) {
    std::string name;
    std::string_view rest = line;
    while (!rest.empty()) {
      const std::string_view before = rest;
      const std::string_view word = take_word(rest);
      name.append(before.substr(0, before.size() - rest.size()));
      if (!rest.empty() && !ascii_lowercase(std::string(word)).ends_with(".mtl")) continue;
      const auto [file, is_new] = seen.emplace(trim(name));
      if (is_new) read_library(*file, library, import);
      name.clear();
    }
  }
  return library;
}

}  // namespace glimmer::obj
