// OpenVDB and NanoVDB themselves, behind plain types that keep their headers out of the tests.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

namespace glimmer::test {

/// A cube of cells that have one value.
struct CellCube {
  std::array<int, 3> corner;
  int side;
  float value;
  bool active = true;
};

enum class VdbValues { Float, Double, Half, Vector, Fp4, Fp8, Fp16, FpN };

struct VdbGrid {
  std::string name;
  std::vector<CellCube> cubes;
  VdbValues values = VdbValues::Float;
  std::array<double, 16> to_world{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};  ///< By columns.
  float background = 0.0f;
  bool is_level_set = false;
  bool shares_first_tree = false;
};

/// The value of the cell that a point of the world is in.
using VdbSampler = std::function<float(double x, double y, double z)>;

/// `compression` is 1 for zip, plus 2 to leave out inactive values, plus 4 for Blosc.
void write_openvdb(const std::string& path, const std::vector<VdbGrid>& grids, unsigned compression = 6,
                   bool as_stream = false);
VdbSampler sample_openvdb(const std::string& path, const std::string& name);

/// `codec` is 0 for none, 1 for zip and 2 for Blosc. Each grid is a segment of its own.
void write_nanovdb(const std::string& path, const std::vector<VdbGrid>& grids, int codec = 1);
VdbSampler sample_nanovdb(const std::string& path, const std::string& name);

}  // namespace glimmer::test
