// The spectra that pbrt knows by name, reduced to what an RGB renderer needs of them.
#pragma once

#include <array>
#include <string_view>

namespace glimmer::pbrt {

struct NamedIndex {
  std::string_view name;
  std::array<float, 3> rgb;
};

/// The first two are pbrt's defaults.
inline constexpr auto kMetals = std::to_array<NamedIndex>({
    {"metal-Cu-eta", {0.200f, 0.924f, 1.102f}},
    {"metal-Cu-k", {3.913f, 2.453f, 2.142f}},
    {"metal-Ag-eta", {0.155f, 0.117f, 0.138f}},
    {"metal-Ag-k", {4.828f, 3.122f, 2.147f}},
    {"metal-Al-eta", {1.657f, 0.880f, 0.521f}},
    {"metal-Al-k", {9.224f, 6.270f, 4.837f}},
    {"metal-Au-eta", {0.143f, 0.375f, 1.442f}},
    {"metal-Au-k", {3.983f, 2.386f, 1.603f}},
    {"metal-CuZn-eta", {0.444f, 0.527f, 1.094f}},
    {"metal-CuZn-k", {3.695f, 2.765f, 1.829f}},
    {"metal-MgO-eta", {1.734f, 1.741f, 1.755f}},
    {"metal-MgO-k", {0.0f, 0.0f, 0.0f}},
    {"metal-TiO2-eta", {2.869f, 2.954f, 3.196f}},
    {"metal-TiO2-k", {0.0f, 0.0f, 0.0f}},
});

struct NamedGlass {
  std::string_view name;
  float ior;  ///< At 587.6 nm.
  float abbe_number;
};

/// Schott's glasses. pbrt's F5, F10 and F11 are their SF5, SF10 and SF11.
inline constexpr auto kGlasses = std::to_array<NamedGlass>({
    {"glass-BK7", 1.5168f, 64.17f},
    {"glass-BAF10", 1.6700f, 47.11f},
    {"glass-FK51A", 1.4866f, 84.47f},
    {"glass-LASF9", 1.8503f, 32.17f},
    {"glass-F5", 1.6727f, 32.25f},
    {"glass-F10", 1.7283f, 28.53f},
    {"glass-F11", 1.7847f, 25.68f},
});

struct NamedIlluminant {
  std::string_view name;
  float x;  ///< CIE 1931 chromaticity.
  float y;
};

inline constexpr auto kIlluminants = std::to_array<NamedIlluminant>({
    {"stdillum-A", 0.4476f, 0.4075f},
    {"stdillum-D50", 0.3457f, 0.3585f},
    {"stdillum-D65", 0.3127f, 0.3290f},
    {"stdillum-F1", 0.3131f, 0.3373f},
    {"stdillum-F2", 0.3721f, 0.3753f},
    {"stdillum-F3", 0.4091f, 0.3943f},
    {"stdillum-F4", 0.4402f, 0.4033f},
    {"stdillum-F5", 0.3138f, 0.3453f},
    {"stdillum-F6", 0.3779f, 0.3884f},
    {"stdillum-F7", 0.3129f, 0.3293f},
    {"stdillum-F8", 0.3459f, 0.3588f},
    {"stdillum-F9", 0.3742f, 0.3728f},
    {"stdillum-F10", 0.3461f, 0.3599f},
    {"stdillum-F11", 0.3805f, 0.3771f},
    {"stdillum-F12", 0.4370f, 0.4044f},
    {"illum-acesD60", 0.3217f, 0.3377f},
});

}  // namespace glimmer::pbrt
