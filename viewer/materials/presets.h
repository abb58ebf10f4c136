// The library of materials: those that come with Glimmer, and the user's own.
#pragma once

#include <filesystem>
#include <span>

#include "viewer/materials/material_edits.h"

namespace glimmer::viewer {

/// A medium's density is given as its optical depth across an object.
struct Preset {
  std::string group;
  std::string name;
  MaterialParameters parameters;
  SharedVector<Texture> textures;
};

inline constexpr const char* kOwnPresetGroup = "My materials";

/// Those that come with Glimmer, ordered by group.
std::span<const Preset> material_presets();

struct OwnPresets {
  std::vector<Preset> presets;
  std::vector<std::string> warnings;
};

/// The materials of all the .glimmer files in a folder, which need not exist.
OwnPresets read_own_presets(const std::filesystem::path& folder);

/// Writes a material to a new file in that folder, with its images inside. Returns the file.
std::filesystem::path save_own_preset(const std::filesystem::path& folder, const Scene& scene,
                                      uint32_t material);

/// Returns the preset's parameters, with the normal map, the rounded edges and the cut-out of `material`.
MaterialParameters apply_preset(const MaterialParameters& material, const Preset& preset,
                                const MaterialUsers& users = {});

/// Dresses these nodes and all below them. If they alone wore their material it is replaced, and otherwise
/// they get a new one. Returns it, or kNone if they have no surface.
uint32_t dress_in_preset(Scene& scene, std::span<const uint32_t> nodes, const Preset& preset);

}  // namespace glimmer::viewer
