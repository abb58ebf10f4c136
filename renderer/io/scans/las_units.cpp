#include "glimmer/io/scans/las_units.h"

#include <array>

#include "glimmer/io/text.h"

namespace glimmer {
namespace {

/// The number in the last UNIT["name", number] of some well-known text, which is that of its axes.
std::optional<double> last_unit(std::string_view text) {
  const size_t unit = text.rfind("UNIT[");
  const size_t comma = unit == std::string_view::npos ? unit : text.find(',', unit);
  if (comma == std::string_view::npos) return std::nullopt;
  text.remove_prefix(comma + 1);
  const std::optional<double> metres = parse_number<double>(trim(text.substr(0, text.find_first_of(",]"))));
  return metres > 1e-4 && metres < 1e4 ? metres : std::nullopt;
}

void read_well_known_text(std::string_view text, LasUnits& units) {
  const size_t vertical =
      std::min({text.find("VERT_CS["), text.find("VERTCS["), text.find("VERTCRS["), text.size()});
  const std::string_view level = text.substr(0, vertical);
  units.are_degrees =
      level.find("PROJ") == std::string_view::npos && level.find("GEOG") != std::string_view::npos;
  units.across = units.are_degrees ? 1.0 : last_unit(level).value_or(1.0);
  units.up = last_unit(text.substr(vertical));
}

/// GeoTIFF's keys have EPSG's codes.
void read_geo_keys(ByteReader keys, LasUnits& units) {
  enum : uint16_t {
    ModelType = 1024,
    LinearUnits = 3076,
    VerticalUnits = 4099,
    Foot = 9002,
    SurveyFoot = 9003
  };
  constexpr uint16_t kGeographic = 2;
  using Key = std::array<uint16_t, 4>;
  while (keys.rest().size() >= sizeof(Key)) {
    const auto [key, place, count, value] = keys.read<Key>();
    const double metres = value == Foot ? 0.3048 : value == SurveyFoot ? 1200.0 / 3937.0 : 1.0;
    if (key == ModelType) units.are_degrees = value == kGeographic;
    if (key == LinearUnits) units.across = metres;
    if (key == VerticalUnits) units.up = metres;
  }
}

}  // namespace

void LasUnits::read_record(uint16_t id, ByteReader content) {
  constexpr uint16_t kWellKnownText = 2112;
  constexpr uint16_t kGeoKeys = 34735;
  if (id == kWellKnownText) read_well_known_text(content.rest(), *this);
  if (id == kGeoKeys) read_geo_keys(content, *this);
}

}  // namespace glimmer
