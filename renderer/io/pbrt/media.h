#pragma once

#include <set>

#include "glimmer/io/import/import.h"
#include "glimmer/io/pbrt/geometry.h"
#include "glimmer/io/pbrt/statement.h"
#include "glimmer/scene/grid.h"

namespace glimmer::pbrt {

struct Medium {
  MaterialParameters parameters;
  std::shared_ptr<const Grid> grid;  ///< Null if the medium is homogeneous.
};

/// From a MakeNamedMedium statement. Throws FileError.
Medium to_medium(const Statement& statement, Import& import);

/// An index into Description::media, or kNone for the empty name. A name may be used before it is defined.
/// Until then, its first use holds its place.
uint32_t medium_slot(const std::string& name, const Statement& statement, Description& description);

/// In pbrt, a path changes its medium at a surface, which need not be closed. In Glimmer a medium fills a
/// solid, a closed shape or the box of a grid. This converts each medium to whichever of those fits best.
class Media {
 public:
  Media(const Description& description, Import& import);

  /// Gives a solid's material the homogeneous medium that is inside its shapes, if there is one.
  void fill_solid(const Attributes& attributes, MaterialParameters& surface) const;

  /// The fog that a shape encloses, if it does. `surface` is its node, whose material may be kNone.
  std::optional<Node> enclose(const Piece& piece, Node surface);

  void add_grids();

  /// Adds the fog that no one shape encloses. It follows the shapes and the camera.
  void add_open_fog();

 private:
  struct UsedMedium {
    Medium medium;
    uint32_t material = kNone;
    std::set<uint32_t> boundary_materials;
    Mesh open_walls;  ///< In the world, with the medium behind them.
    bool is_enclosed = false;
  };

  bool is_homogeneous(uint32_t medium) const { return medium != kNone && !used_.at(medium).medium.grid; }
  const std::string& name_of(uint32_t medium) const { return description_.media[medium].statement.subject(); }
  uint32_t material_of(uint32_t medium);
  void add_walls(const Mesh& mesh, const Transform& to_world, const Attributes& attributes);

  const Description& description_;
  Import& import_;
  uint32_t around_camera_ = kNone;
  std::map<uint32_t, UsedMedium> used_;
};

}  // namespace glimmer::pbrt
