// The statements of an MTL file, as they are written. to_parameters() says what they mean.
#pragma once

#include "glimmer/io/import/pattern.h"

namespace glimmer::obj {

/// Exporters use the same statements for different things.
enum class Exporter : uint8_t {
  Other,
  Blender,          ///< From version 2.80, which writes the values of its Principled BSDF.
  BlenderInternal,  ///< Up to 2.79, which writes those of its former renderer.
  Max,              ///< 3ds Max.
  Maya,
  SketchUp,
};

/// An image, with those of its options that bear on the picture.
struct MtlMap {
  std::string file;              ///< Empty if the material has no such map.
  UvMapping mapping;             ///< -s and -o
  bool clamps = false;           ///< -clamp
  float bump_multiplier = 1.0f;  ///< -bm
  float base = 0.0f;             ///< -mm: a texel stands for base + gain * its value.
  float gain = 1.0f;
  char channel = '\0';  ///< -imfchan: r, g, b, m for alpha, or l for luminance.
};

struct Mtl {
  std::string name;
  Exporter exporter = Exporter::Other;

  std::optional<Vec3> ambient;   ///< Ka
  std::optional<Vec3> diffuse;   ///< Kd
  std::optional<Vec3> specular;  ///< Ks
  std::optional<Vec3> emission;  ///< Ke
  std::optional<Vec3> filter;    ///< Tf

  std::optional<float> illum;
  std::optional<float> exponent;      ///< Ns
  std::optional<float> ior;           ///< Ni
  std::optional<float> dissolve;      ///< d
  std::optional<float> transparency;  ///< Tr
  std::optional<float> roughness;     ///< Pr
  std::optional<float> metallic;      ///< Pm
  std::optional<float> sheen;         ///< Ps
  std::optional<float> clearcoat;     ///< Pc
  std::optional<float> clearcoat_roughness;
  std::optional<float> anisotropy;
  std::optional<float> anisotropy_rotation;

  MtlMap diffuse_map;
  MtlMap specular_map;
  MtlMap emission_map;
  MtlMap exponent_map;
  MtlMap dissolve_map;
  MtlMap roughness_map;
  MtlMap metallic_map;
  MtlMap sheen_map;
  MtlMap normal_map;
  MtlMap bump_map;
  MtlMap displacement_map;
  MtlMap reflection_map;  ///< Never read: a path tracer finds the real reflections.
};

/// The maps whose images are read.
inline constexpr std::array kMaps{&Mtl::diffuse_map,  &Mtl::specular_map,    &Mtl::emission_map,
                                  &Mtl::exponent_map, &Mtl::dissolve_map,    &Mtl::roughness_map,
                                  &Mtl::metallic_map, &Mtl::sheen_map,       &Mtl::normal_map,
                                  &Mtl::bump_map,     &Mtl::displacement_map};

/// A line that cannot be read is left out, with a warning. Throws FileError only if this is not MTL text.
std::vector<Mtl> parse_mtl(std::string_view text, const std::filesystem::path& path, Import& import);

/// A name without the comment after it. A # within a word or before a digit, as in "Material #25", starts
/// none.
std::string_view without_comment(std::string_view name);

/// What the material's exporter meant by its numbers. It has no textures yet.
MaterialParameters to_parameters(const Mtl& mtl);

/// A Phong exponent n gives the highlight of a microfacet alpha of sqrt(2 / (n + 2)) (Walter et al. 2007).
inline float phong_roughness(float exponent) { return std::pow(2.0f / (max(exponent, 0.0f) + 2.0f), 0.25f); }

}  // namespace glimmer::obj
