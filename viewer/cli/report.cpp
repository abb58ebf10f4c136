#include "viewer/cli/report.h"

#include "glimmer/io/json/json.h"

namespace glimmer::viewer {
namespace {

Json json_of(uint64_t count) { return count; }
Json json_of(double number) { return Json::real(number); }
Json json_of(const std::string& text) { return text; }

Json json_of(const TimedItem& item) {
  return Json().add("name", item.name).add("seconds", Json::real(item.seconds)).add("plays", item.plays);
}

Json json_of(const StatedBounds& stated) {
  const Bounds& bounds = stated.relative;
  if (bounds.empty()) return {};
  const auto corner = [&](Vec3 relative) {
    const DVec3 point = DVec3(relative) + stated.origin;
    return Json::array({Json::real(point.x), Json::real(point.y), Json::real(point.z)});
  };
  return Json().add("min", corner(bounds.lower)).add("max", corner(bounds.upper));
}

template <class Item>
Json json_of(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push(json_of(item));
  return list;
}

}  // namespace

std::string to_json(const Report& report) {
  Json object = Json::object();
  for (const ReportField& field : report)
    object.add(field.name, std::visit([](const auto& value) { return json_of(value); }, field.value));
  return print_json(object, JsonStyle::Report);
}

}  // namespace glimmer::viewer
