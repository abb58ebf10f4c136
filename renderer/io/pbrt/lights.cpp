// LightSource statements. The fallback values are pbrt's defaults.
#include "glimmer/io/pbrt/convert.h"
#include "glimmer/io/pbrt/spectra.h"

namespace glimmer::pbrt {
namespace {

Vec3 point_of(const Statement& statement, std::string_view name, Vec3 fallback) {
  const std::vector<Vec3> points = statement.vectors<Vec3>("point3", name);
  return points.empty() ? fallback : points[0];
}

/// What a light's "power" is spread over. A smooth edge counts as half.
float solid_angle(const PunctualLight& light) {
  if (light.kind == LightKind::Point) return 4.0f * kPi;
  return kPi * (2.0f - std::cos(glm::radians(light.inner_angle)) - std::cos(glm::radians(light.outer_angle)));
}

PunctualLight to_light(const Statement& statement, LightKind kind, Import& import) {
  PunctualLight light{.name = statement.subject() + " light", .kind = kind};
  if (kind == LightKind::Spot) {
    light.outer_angle = statement.real("coneangle", 30.0f);
    light.inner_angle = light.outer_angle - statement.real("conedeltaangle", 5.0f);
    light.edge = SpotEdge::Smooth;
    light = clamp_light(light);
  }
  const bool is_distant = kind == LightKind::Directional;
  const Vec3 color =
      max(statement.real("scale", 1.0f) *
              color_of(statement, is_distant ? "L" : "I", SpectrumType::Illuminant, Vec3(1.0f), import),
          Vec3(0.0f));
  light.intensity = max_component(color);
  if (light.intensity > 0.0f) light.color = color / light.intensity;
  const float total = statement.real(is_distant ? "illuminance" : "power", 0.0f);
  if (total > 0.0f) light.intensity *= is_distant ? total : total / solid_angle(light);
  if (!is_finite(light.intensity)) statement.fail("its intensity is too great");
  return light;
}

void add_punctual(const Placed& source, LightKind kind, Import& import) {
  const Statement& statement = source.statement;
  const Transform& to_world = source.attributes.transform;
  const Vec3 from = point_of(statement, "from", Vec3(0.0f));
  const Vec3 along = kind == LightKind::Point ? Vec3(0, 0, 1) : point_of(statement, "to", {0, 0, 1}) - from;
  if (along == Vec3(0.0f)) statement.fail(R"("from" and "to" are the same point)");
  const Vec3 position = transform_point(to_world, from);
  if (!is_finite(position)) statement.fail("its position is not finite");
  import.builder().place_light(to_light(statement, kind, import), position, to_world.linear * along);
}

}  // namespace

void add_lights(const Description& description, Import& import) {
  const std::map<std::string, LightKind> punctual_kinds{
      {"point", LightKind::Point}, {"spot", LightKind::Spot}, {"distant", LightKind::Directional}};
  for (const Placed& light : description.lights) {
    const Statement& statement = light.statement;
    if (statement.subject() == "infinite") continue;
    if (!punctual_kinds.contains(statement.subject())) {
      report_substitute(statement, statement.subject(), "left out", import);
      continue;
    }
    add_punctual(light, punctual_kinds.at(statement.subject()), import);
    report_unread(statement, import);
  }
}

}  // namespace glimmer::pbrt
