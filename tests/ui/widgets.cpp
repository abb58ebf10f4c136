#include "widgets.h"

#include <fstream>

namespace glimmer::test {

Point Place::within(const Rect& rect) const {
  const Vec2 size(rect.size.width, rect.size.height);
  return rect.corner + Point(glm::floor(fraction * size + offset * size.y));
}

Widgets::Widgets(const std::filesystem::path& report) {
  std::ifstream file(report);
  Rect rect;
  std::string name;
  while (file >> rect.corner.x >> rect.corner.y >> rect.size.width >> rect.size.height &&
         std::getline(file.ignore(), name))
    rects_[name] = rect;
}

std::optional<Rect> Widgets::find(const std::string& name) const {
  const auto found = rects_.find(name);
  return found == rects_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Widgets::names(const std::string& prefix) const {
  std::vector<std::string> found;
  for (const auto& [name, rect] : rects_) {
    if (name.starts_with(prefix)) found.push_back(name);
  }
  return found;
}

}  // namespace glimmer::test
