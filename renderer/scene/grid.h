// A box of cells whose values scale the medium of the material that it is given.
#pragma once

#include <optional>
#include <variant>

#include "glimmer/math/transform.h"
#include "glimmer/scene/cells.h"

namespace glimmer {

/// One value inside, and one for the outermost cells along each axis. At edges x wins, then y.
struct FacedPattern {
  float interior = 1.0f;
  Vec3 faces{1.0f};

  bool operator==(const FacedPattern&) const = default;
};

/// A heap of billows on a flat base, with values from 0 to 1.
struct CloudPattern {
  static constexpr uint32_t kMostPuffs = 128;

  uint32_t seed = 0;
  uint32_t puffs = 24;
  float detail = 0.5f;  ///< From 0, which leaves the puffs smooth, to 1.

  bool operator==(const CloudPattern&) const = default;
};

/// Cells that are never stored on the host: a kernel fills them on the device.
struct DeclaredCells {
  static constexpr uint32_t kLongestSide = 1024;

  UVec3 size{1};
  std::variant<FacedPattern, CloudPattern> pattern;

  bool operator==(const DeclaredCells&) const = default;
};

/// Each block of cells fills the whole box, whatever its size. A value holds at its cell's centre, is blended
/// linearly between centres, and is held from the outermost centres to the faces.
struct Grid {
  std::variant<DeclaredCells, Cells> density;  ///< One channel.
  Transform placement;                         ///< Takes the cube from 0 to 1 to the box.
  std::optional<Cells> albedo;                 ///< Multiplies the material's.
  std::optional<Cells> emission;               ///< Multiplies the material's glow.

  UVec3 size() const;     ///< Of the density.
  float highest() const;  ///< No density is higher.
  const DeclaredCells* declared() const { return std::get_if<DeclaredCells>(&density); }
};

/// Throws std::invalid_argument if the grid could not be rendered.
void check_grid(const Grid& grid);

/// About the origin, with cubic cells and a longest side of 1.
Transform centered_placement(UVec3 size);

}  // namespace glimmer
