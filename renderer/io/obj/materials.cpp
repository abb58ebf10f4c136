#include "glimmer/io/obj/materials.h"

#include <sstream>

#include <tiny_obj_loader.h>

#include "glimmer/io/file_error.h"
#include "glimmer/io/import/texture_set.h"
#include "glimmer/io/read_file.h"
#include "glimmer/io/text.h"

namespace glimmer::obj {
namespace {

namespace fs = std::filesystem;
using Mtl = tinyobj::material_t;
using Library = std::map<std::string, Mtl>;

/// tinyobjloader cannot tell a missing value from zero, so each material starts with these.
constexpr std::string_view kDefaults = "Kd -1 -1 -1\nNi 1.5\nillum 2\n";

/// Checks the numbers, which tinyobjloader does not, and spells out a grey that is given as one number.
std::string normalized(std::string_view text, const fs::path& path) {
  constexpr auto kNumeric =
      std::to_array<std::string_view>({"Kd", "Ks", "Ke", "Ns", "Ni", "d", "Tr", "illum"});
  std::string result;
  for (std::string_view rest = without_byte_order_mark(text); !rest.empty();) {
    std::string_view line = take_line(rest);
    const std::string_view keyword = take_word(line);
    result.append(keyword).append(" ");
    if (std::ranges::count(kNumeric, keyword) == 0) {
      result.append(trim(line)).append("\n").append(keyword == "newmtl" ? kDefaults : "");
      continue;
    }
    line = line.substr(0, line.find('#'));
    std::string_view value = take_word(line);
    for (int channel = 0; channel < 3; ++channel) {
      if (!parse_number<double>(value))
        throw FileError(path, line_of(value, text), excerpt(value) + " is not a number");
      result.append(value).append(" ");
      if (!trim(line).empty()) value = take_word(line);
    }
    result.append("\n");
  }
  return result;
}

void read_library(const std::string& reference, Library& library, Import& import) {
  std::vector<Mtl> materials;
  try {
    const fs::path path = import.resolve(reference);
    std::istringstream stream(normalized(read_file(path), path));
    std::map<std::string, int> indices;
    std::string ignored;
    tinyobj::LoadMtl(&indices, &materials, &stream, &ignored, &ignored);
  } catch (const FileError& error) {
    import.warn(std::string("a material file is left out: ") + error.what());
  }
  // An image's path starts from the folder of the material file, which need not be the model's.
  const std::string folder = reference.substr(0, reference.find_last_of("/\\") + 1);
  for (Mtl& material : materials) {
    for (std::string* image :
         {&material.diffuse_texname, &material.alpha_texname, &material.emissive_texname}) {
      const bool is_absolute = image->starts_with('/') || image->find(':') == 1;
      if (!image->empty() && !is_absolute) image->insert(0, folder);
    }
    if (!material.name.empty()) library.emplace(material.name, material);
  }
}

/// An mtllib line may list several files, or name one that has spaces in its name.
Library read_libraries(const Model& model, Import& import) {
  Library library;
  for (const std::string& line : model.libraries) {
    std::string name;
    std::string_view rest = line;
    while (!rest.empty()) {
      const std::string_view before = rest;
      take_word(rest);
      name.append(before.substr(0, before.size() - rest.size()));
      if (!rest.empty() && !ascii_lowercase(name).ends_with(".mtl")) continue;
      read_library(std::string(trim(name)), library, import);
      name.clear();
    }
  }
  return library;
}

Vec3 to_color(std::span<const float, 3> rgb) { return {rgb[0], rgb[1], rgb[2]}; }

MaterialParameters to_surface(const Mtl& mtl) {
  // A Phong exponent n gives the highlight of a microfacet alpha of sqrt(2 / (n + 2)) (Walter et al. 2007).
  const float roughness = std::pow(2.0f / (max(mtl.shininess, 0.0f) + 2.0f), 0.25f);
  const Vec3 unstated_diffuse(mtl.diffuse_texname.empty() ? 0.7f : 1.0f);
  const Vec3 diffuse = mtl.diffuse[0] < 0.0f ? unstated_diffuse : to_color(mtl.diffuse);
  const Vec3 specular = to_color(mtl.specular);
  const float ior = mtl.ior > 1.0f ? mtl.ior : 1.5f;  // Exporters write 1 when they mean nothing by it.

  const bool refracts = mtl.illum == 6 || mtl.illum == 7 || mtl.illum == 9;
  // Some exporters give illum 3 or 4 to every material, so a clear diffuse colour speaks against them.
  const bool is_mostly_specular = max_component(diffuse) < 0.25f * max_component(specular);
  if (refracts || (mtl.illum == 4 && is_mostly_specular)) return glass(ior);
  if (mtl.illum == 5 || (mtl.illum == 3 && is_mostly_specular)) return metal(specular, 0.0f);

  MaterialParameters surface{.base_color = diffuse,
                             .roughness = roughness,
                             .specular = mtl.illum < 2 ? 0.0f : 2.0f * max_component(specular),
                             .ior = ior};
  // "Tr 1" means opaque to some exporters and invisible to others. Nobody exports the invisible.
  if (mtl.dissolve > 0.0f && mtl.dissolve < 1.0f) {
    surface.opacity = mtl.dissolve;
    surface.alpha_mode = AlphaMode::Blend;
  }
  return surface;
}

TextureBinding bind(const std::string& image, const tinyobj::texture_option_t& options, bool srgb,
                    TextureSet& textures) {
  const Wrap wrap = options.clamp ? Wrap::Clamp : Wrap::Repeat;
  return {.texture = textures.texture(image, {.srgb = srgb, .wrap_u = wrap, .wrap_v = wrap}),
          .uv_transform = flipped_uv_transform({options.scale[0], options.scale[1]},
                                               {options.origin_offset[0], options.origin_offset[1]})};
}

MaterialParameters to_material(const Mtl& mtl, TextureSet& textures, Import& import) {
  MaterialParameters material = to_surface(mtl);
  set_emission(material, to_color(mtl.emission));
  material.texture(TextureSlot::BaseColor) = bind(mtl.diffuse_texname, mtl.diffuse_texopt, true, textures);
  material.texture(TextureSlot::Emission) = bind(mtl.emissive_texname, mtl.emissive_texopt, true, textures);
  if (const AnyImage* mask = textures.image(mtl.alpha_texname)) {
    TextureBinding& opacity = material.texture(TextureSlot::Opacity);
    const uint8_t channel = mask_channel(*mask);
    // Alpha is linear either way, so a mask that is also the colour map can be the same texture.
    opacity = bind(mtl.alpha_texname, mtl.alpha_texopt, channel == 3, textures);
    opacity.channel = channel;
    if (material.alpha_mode == AlphaMode::Opaque) material.alpha_mode = AlphaMode::Mask;
  }

  const auto report = [&](bool is_used, std::string_view what) {
    if (is_used) import.warn(std::string(what) + " are ignored");
  };
  report(!(mtl.bump_texname + mtl.normal_texname + mtl.displacement_texname).empty(),
         "bump, normal and displacement maps");
  report(!(mtl.specular_texname + mtl.specular_highlight_texname).empty(), "specular maps");
  report(
      mtl.roughness > 0.0f || mtl.metallic > 0.0f || !(mtl.roughness_texname + mtl.metallic_texname).empty(),
      "the PBR fields Pr and Pm");
  return material;
}

std::vector<ImageSource> images_in_use(const Model& model, const Library& library) {
  std::vector<ImageSource> sources;
  for (const Part& part : model.parts) {
    if (!library.contains(part.material)) continue;
    const Mtl& mtl = library.at(part.material);
    for (const std::string& image : {mtl.diffuse_texname, mtl.alpha_texname, mtl.emissive_texname}) {
      if (!image.empty()) sources.push_back({image});
    }
  }
  return sources;
}

}  // namespace

std::vector<uint32_t> add_materials(const Model& model, Import& import) {
  const Library library = read_libraries(model, import);
  TextureSet textures(images_in_use(model, library), import);
  const auto add = [&](const std::string& name) {
    if (library.contains(name))
      return import.builder().add_material(name, to_material(library.at(name), textures, import));
    // If a library is missing altogether, that has been said already.
    if (!name.empty() && (!library.empty() || model.libraries.empty())) {
      import.warn("material " + excerpt(name) + " is not defined, and is shown as plain");
    }
    return import.builder().add_material(name.empty() ? "Default" : name,
                                         plain_material(!model.colors.empty()));
  };

  std::map<std::string, uint32_t> added;
  std::vector<uint32_t> indices;
  for (const Part& part : model.parts) {
    const auto [entry, is_new] = added.try_emplace(part.material);
    if (is_new) entry->second = add(part.material);
    indices.push_back(entry->second);
  }
  return indices;
}

}  // namespace glimmer::obj
