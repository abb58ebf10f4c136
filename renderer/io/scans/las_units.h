#pragma once

#include <optional>

#include "glimmer/io/import/byte_reader.h"

namespace glimmer {

/// What a LAS file's reference system says of its coordinates.
struct LasUnits {
  double across = 1.0;       ///< The metres in a unit of x and y, unless those are degrees.
  std::optional<double> up;  ///< The same for z, if it is stated apart.
  bool are_degrees = false;

  /// Takes in one of the file's records of the user "LASF_Projection".
  void read_record(uint16_t id, ByteReader content);
};

}  // namespace glimmer
