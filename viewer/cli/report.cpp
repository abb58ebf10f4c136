// The only file here that includes the JSON library, which is slow to compile.
#include "viewer/cli/report.h"

#include <nlohmann/json.hpp>

namespace glimmer::viewer {
namespace {

using Json = nlohmann::ordered_json;

template <class Value>
Json json_of(const Value& value) {
  return value;
}

Json json_of(const StatedBounds& stated) {
  const Bounds& bounds = stated.relative;
  if (bounds.empty()) return nullptr;
  const auto corner = [&](Vec3 relative) {
    const DVec3 point = DVec3(relative) + stated.origin;
    return Json{point.x, point.y, point.z};
  };
  return {{"min", corner(bounds.lower)}, {"max", corner(bounds.upper)}};
}

Json json_of(const std::vector<TimedItem>& items) {
  Json list = Json::array();
  for (const auto& [name, seconds, plays] : items)
    list.push_back({{"name", name}, {"seconds", seconds}, {"plays", plays}});
  return list;
}

}  // namespace

std::string to_json(const Report& report) {
  Json object = Json::object();
  for (const ReportField& field : report) {
    object[field.name] = std::visit([](const auto& value) { return json_of(value); }, field.value);
  }
  return object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace glimmer::viewer
