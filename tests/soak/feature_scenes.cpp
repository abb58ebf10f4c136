#include "feature_scenes.h"

#include <sstream>

#include "program_support/program.h"
#include "program_support/small_map.h"

namespace glimmer::embedded {
std::string_view skinned_seed();
}

namespace glimmer::test {
namespace {

constexpr std::string_view kTriangles = R"("environment": {"kind": "sky"},
  "imports": {"cards": {"file": "cards.obj"}},
  "nodes": {"Floor": {"shape": {"kind": "plane"}, "transform": {"scale": 9, "translate": [0, -1, 0]}},
            "Knot": {"shape": {"kind": "torus", "turns": [2, 3], "weave": [0.4, 0.4], "steps": [96, 12]}}})";

constexpr std::string_view kShapes = R"("environment": {"kind": "daylight"}, "backdrop": {"ground": true},
  "nodes": {"Box": {"shape": {"kind": "box"}, "material": {"metallic": 1, "roughness": 0.1}},
            "Balls": {"shape": {"kind": "spheres", "spheres": [[-1.2, 0, 0, 0.5], [1.2, 0, 0, 0.5]]},
                      "material": {"transmission": 1, "roughness": 0}}})";

constexpr std::string_view kInstances = R"("environment": {"kind": "studio"},
  "nodes": {"Ring": {"shape": {"kind": "torus", "radius": 0.6, "steps": [128, 48]}},
            "Mirrored": {"shape": "Ring", "transform": {"scale": [-1, 2, 1], "translate": [1.5, 0, 0]}},
            "Child": {"shape": "Ring", "parent": "Mirrored", "transform": {"translate": [3, 0, 0]}},
            "Egg": {"shape": {"kind": "sphere"}, "transform": {"scale": [0.2, 0.4, 0.2]}}})";

constexpr std::string_view kVoxels = R"("environment": {"kind": "color"},
  "backdrop": {"background": "transparent", "ground": true},
  "nodes": {"Wall": {"transform": {"scale": 0.2}, "material": {"color_by_height": true},
                     "shape": {"kind": "voxels", "palette": [[200, 190, 170], [180, 60, 40]],
                               "blocks": [[-8, -4, 0, 16, 8, 2, 0], [-2, -2, 0, 4, 4, 2, -1]]}},
            "Lamp": {"transform": {"scale": 0.1}, "material": {"emission_strength": 9},
                     "shape": {"kind": "voxels", "palette": [[255, 200, 90]], "blocks": [[0, 0, 9, 2, 2, 2, 0]]}}})";

constexpr std::string_view kSurfaces = R"("environment": {"file": "sky.exr"},
  "images": {"Veins": {"pattern": "marble"}},
  "materials": {
    "Coated": {"base_color_texture": {"image": "Veins"}, "normal_texture": {"file": "sky.exr"}, "clearcoat": 1,
               "sheen_color": 0.5, "iridescence": 1, "anisotropy": 0.7, "diffuse_transmission": 0.3},
    "Gold": {"metallic": 1, "complex_ior": true, "edge_radius": 0.1, "bump_texture": {"procedure": "leather"},
             "roughness_texture": {"image": "Veins", "wrap_u": "mirror"}},
    "Crystal": {"transmission": 1, "roughness": 0.1, "dispersion": 2, "attenuation_color": [1, 0.5, 0.5]},
    "Pane": {"transmission": 1, "roughness": 0, "thin_walled": true},
    "Lace": {"alpha_mode": "mask", "opacity_texture": {"image": "Veins", "bilinear": false}},
    "Veil": {"alpha_mode": "blend", "opacity": 0.5, "unlit": true}},
  "nodes": {
    "Coated": {"shape": {"kind": "sphere", "radius": 0.7}, "material": "Coated"},
    "Gold": {"shape": {"kind": "box"}, "material": "Gold", "transform": {"translate": [-1.5, 0, 0]}},
    "Cut": {"parent": "Gold", "shape": {"kind": "section", "wedge": true, "caps": "material"}},
    "Logo": {"parent": "Gold", "shape": {"kind": "label", "depth": 1}, "material": "Lace"},
    "Crystal": {"shape": {"kind": "box"}, "material": "Crystal", "transform": {"translate": [1.5, 0, 0]}},
    "Pane": {"shape": {"kind": "plane", "across": [3, 0, 0], "center": [0, 1, 0]}, "material": "Pane"},
    "Lace": {"shape": {"kind": "plane", "up": [0, 1, 0], "center": [-1, 0, 1]}, "material": "Lace"},
    "Veil": {"shape": {"kind": "plane", "up": [0, 1, 0], "center": [1, 0, 1]}, "material": "Veil"}})";

constexpr std::string_view kLights = R"(
  "imports": {"surfaces": {"file": "surfaces.glimmer"},
              "rings": {"file": "instances.glimmer", "transform": {"translate": [0, 0, -2]}}},
  "nodes": {
    "Point": {"light": {"range": 9}, "transform": {"translate": [0, 2, 1]}},
    "Spot": {"light": {"kind": "spot", "intensity": 20}, "transform": {"translate": [0, 0, 3]}},
    "Sun": {"light": {"kind": "directional"}, "transform": {"rotate": [-50, 20, 0]}},
    "Bulb": {"shape": {"kind": "sphere", "radius": 0.2}, "material": {"emission_strength": 9},
             "transform": {"translate": [1, -1, 1]}},
    "Sign": {"shape": {"kind": "plane", "center": [0, -1, 0]},
             "material": {"emission_strength": 3, "emission_color_texture": {"file": "sky.exr"}}}})";

constexpr std::string_view kMotion = R"("environment": {"kind": "sky"},
  "imports": {"skinned": {"file": "skinned.gltf"}, "surfaces": {"file": "surfaces.glimmer"}},
  "nodes": {"Die": {"shape": {"kind": "box", "size": 0.5}, "material": {"emission_strength": 2},
                    "end_transform": {"translate": [0.5, 1, 1], "rotate": [0, 0, 70]}}},
  "camera_paths": [{"name": "Past", "keys": [{"time": 0}, {"time": 1, "eye": [2, 1, 4], "aperture": 0.1}]}],
  "playback": {"path": "Past", "time": 0.25, "fps": 4, "shutter": 0.5})";

constexpr std::string_view kMedia = R"("environment": {"kind": "daylight"}, "backdrop": {"ground": true},
  "nodes": {
    "Fog": {"shape": {"kind": "box", "size": 12}, "material": {"medium_only": true, "medium_density": 0.05}},
    "Milk": {"shape": {"kind": "sphere", "radius": 0.5}, "material": {"transmission": 1, "medium_density": 4}},
    "Cloud": {"shape": {"kind": "cloud", "size": 17}, "transform": {"translate": [-1.2, 0, 0]},
              "material": {"medium_only": true, "medium_density": 9, "medium_anisotropy": 0.6}},
    "Block": {"shape": {"kind": "grid", "size": 9, "faces": [0.1, 0.2, 0.3]},
              "transform": {"translate": [1.2, 0, 0]},
              "material": {"medium_only": true, "medium_density": 3, "medium_emission_strength": 1,
                           "medium_ramp": [[0.1, 1, 0.2, 0.1, 1], [1, 1, 1, 1, 1]]}},
    "Lamp": {"light": {"intensity": 5}, "transform": {"translate": [0, 2, 1]}}})";

constexpr std::string_view kMap = R"("environment": {"kind": "sky"}, "imports": {"map": {"file": "map.bt"}})";

constexpr std::string_view kScans = R"("environment": {"kind": "sky"},
  "imports": {"splats": {"file": "splats.ply", "up": "y"},
              "points": {"file": "points.xyz", "up": "y", "transform": {"translate": [0, -1, 0]}}},
  "nodes": {"Chrome": {"shape": {"kind": "sphere", "radius": 0.4}, "material": {"metallic": 1, "roughness": 0},
                       "transform": {"translate": [0, 0.5, 0]}},
            "Crop": {"shape": {"kind": "section", "crop": true}, "transform": {"scale": [2.5, 9, 9]}}})";

constexpr std::string_view kStaged = R"(
  "environment": {"kind": "daylight", "sun_size": 3, "sun_at": {"latitude": 10, "date": [2024, 2, 29]}},
  "backdrop": {"file": "sky.exr", "ground": true, "reflection": 0.3},
  "display": {"contrast": 0.2, "bloom": 0.3, "vignette": 0.3},
  "materials": {"Oak": {"base_color_texture": {"procedure": "wood", "low": [0.2, 0.1, 0]}},
                "Print": {"base_color_texture": {"file": "sky.exr", "mapping": "triplanar"}}},
  "nodes": {"Block": {"shape": {"kind": "box"}, "material": "Oak"},
            "Ball": {"shape": {"kind": "sphere", "radius": 0.5}, "material": "Print",
                     "transform": {"translate": [1.2, 0, 0]}},
            "Downlight": {"light": {"profile": {"file": "down.ies"}, "size": 0.1},
                          "transform": {"translate": [0, 2, 1], "rotate": [-90, 0, 0]}}},
  "variants": [{"name": "Plain", "materials": {"Block": "Oak"}},
               {"name": "Printed", "materials": {"Block": "Print"}}])";

constexpr std::string_view kCaustics = R"("environment": {"kind": "none"},
  "nodes": {
    "Wall": {"shape": {"kind": "box", "size": [9, 9, 0.1]}, "transform": {"translate": [0, 0, -1.2]}},
    "Lens": {"shape": {"kind": "sphere", "radius": 0.7},
             "material": {"transmission": 1, "roughness": 0, "dispersion": 1}},
    "Haze": {"shape": {"kind": "box", "size": 2.2}, "material": {"medium_only": true, "medium_density": 0.2}},
    "Shade": {"shape": {"kind": "sphere", "radius": 0.2}, "material": {"transmission": 1, "roughness": 0},
              "transform": {"translate": [1.5, 1, 2]}},
    "Lamp": {"light": {"intensity": 20}, "parent": "Shade"}})";

constexpr std::array kContents = {kTriangles, kShapes, kInstances, kVoxels, kSurfaces, kLights,
                                  kMotion,    kMedia,  kMap,       kScans,  kStaged,   kCaustics};
static_assert(kContents.size() == kFeatureScenes.size());

void write_sky(const ScratchFolder& folder) {
  FloatImage sky({9, 5}, {0.5f, 0.6f, 1.0f, 1.0f});
  sky.at(2, 1) = {30.0f, 25.0f, 20.0f, 1.0f};
  write_image(folder.path() / "sky.exr", sky);
}

/// A sheet of splats with harmonics of degree 1, and the same places as a point cloud.
void write_scans(const ScratchFolder& folder) {
  constexpr int kSide = 13;
  std::ostringstream splats;
  std::ostringstream points;
  splats << "ply\nformat ascii 1.0\nelement vertex " << kSide * kSide << '\n';
  for (const char* name : {"x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2", "opacity", "scale_0", "scale_1",
                           "scale_2", "rot_0", "rot_1", "rot_2", "rot_3"})
    splats << "property float " << name << '\n';
  for (int term = 0; term < 9; ++term) splats << "property float f_rest_" << term << '\n';
  splats << "end_header\n";
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const double x = 0.25 * column - 1.5;
      const double z = 0.25 * row - 1.5;
      splats << x << ' ' << 0.3 * x * z << ' ' << z << ' ' << x << " 0 " << z << " 1 -2 -3 -2 1 0.2 0 " << z
             << " 0.1 0 0 0 0.1 0 0 0 0.1\n";
      points << x << " 0 " << z << ' ' << 20 * row << " 90 " << 20 * column << '\n';
    }
  }
  folder.write("splats.ply", splats.str());
  folder.write("points.xyz", points.str());
}

}  // namespace

void write_feature_scenes(const ScratchFolder& folder) {
  write_cards(folder);
  write_small_map(folder);
  write_sky(folder);
  write_scans(folder);
  folder.write("down.ies",
               "IESNA:LM-63-2002\nTILT=NONE\n1 -1 9 3 1 1 2 0 0 0\n1 1 10\n0 45 90\n0\n900 700 0\n");
  const std::string_view seed = embedded::skinned_seed();
  folder.write("skinned.gltf", seed.substr(seed.find('\n')));  // Its first line names its format.

  // No side of the output is a multiple of a block's.
  const std::string head = R"({"glimmer": 3, "camera": {}, "output": {"size": [45, 27], "samples": 3}, )";
  for (size_t scene = 0; scene < kFeatureScenes.size(); ++scene)
    folder.write(kFeatureScenes[scene], head + std::string(kContents[scene]) + "}");
}

}  // namespace glimmer::test
