// Scenes that renderers stumble over. Each has the cards of write_cards(), and no camera unless it says so.
#pragma once

#include <string>

namespace glimmer::test {

/// The cards at this scale, under a white sky. `nodes` are further ones, as JSON.
inline std::string cards_scene(const std::string& scale, const std::string& nodes = "",
                               const std::string& file = "cards.obj") {
  return R"({"glimmer": 2, "environment": {"kind": "color"}, "display": {"denoise": false},
      "imports": {"cards": {"file": ")" +
         file + R"(", "transform": {"scale": )" + scale + R"(}}}, "nodes": {)" + nodes + "}}";
}

/// Lamps that are scaled to nothing, one of them far away.
inline constexpr const char* kVanishedNodes = R"(
    "Far": {"shape": {"kind": "box"}, "material": {"emission_strength": 9},
            "transform": {"scale": 0, "translate": [900, 0, 0]}},
    "Near": {"shape": {"kind": "sphere"}, "material": {"emission_strength": 9},
            "transform": {"scale": 0, "translate": [0, 0, 1]}})";

/// To go at the end of cards.obj: two triangles that are nowhere.
inline constexpr const char* kBrokenFaces = "v nan 0 1\nv 0 inf 1\nf 1 3 7\nf 4 6 8\n";

}  // namespace glimmer::test
