#include "glimmer/shading/bsdf/albedo_tables.h"

#include <string_view>

namespace glimmer {

namespace embedded {
std::string_view albedo_tables();
}

const AlbedoTables& albedo_tables() {
  return *reinterpret_cast<const AlbedoTables*>(embedded::albedo_tables().data());
}

}  // namespace glimmer
