// Reads lights, the sun's clock and the backdrop.
#include "glimmer/io/file_error.h"
#include "glimmer/io/glimmer/reader/reader.h"
#include "glimmer/scene/color_temperature.h"
#include "glimmer/scene/sun_position.h"

namespace glimmer::native {
namespace {

void read_profile(const JsonView& entry, PunctualLight& light, ReadContext& context) {
  light.profile = nullptr;
  light.profile_path.clear();
  if (entry.is_null()) return;
  FieldReader fields(entry);
  const JsonView file = fields.require("file");
  fields.finish();
  light.profile_path = file.text();
  try {
    PunctualLight loaded = light;
    load_light_profile(loaded, file.text());
    light.profile = loaded.profile;
    light.intensity = loaded.intensity;
  } catch (const FileError& error) {
    context.warnings.push_back(file.warning(std::string("the profile is left out: ") + error.what()));
  }
}

}  // namespace

void read_light(const JsonView& entry, PunctualLight& light, ReadContext& context) {
  FieldReader fields(entry);
  visit_fields(fields, light);
  if (const auto kelvin = fields.take_instead_of("temperature", "color"))
    light.color = color_of_temperature(static_cast<float>(kelvin->number_in({kColdestLight, kHottestLight})));
  if (const auto profile = fields.take("profile")) {
    const float stated = light.intensity;
    read_profile(*profile, light, context);
    if (fields.take("intensity")) light.intensity = stated;
  }
  const bool is_directional = light.kind == LightKind::Directional;
  if (const auto output = fields.take_instead_of(is_directional ? "lux" : "lumens", "intensity")) {
    const float unit = is_directional ? kLumensPerUnit * luminance(light.color) : lumens_per_intensity(light);
    if (!(unit > 0.0f)) output->fail("a light that is black, or that has no cone, gives none");
    light.intensity = min(static_cast<float>(output->number_in({0.0, 1e18})) / unit, kMaxLightIntensity);
  }
  fields.finish();
}

void read_backdrop(const JsonView& entry, ReadContext& context) {
  Backdrop& backdrop = context.scene.backdrop;
  FieldReader fields(entry);
  if (const auto file = fields.take("file")) {
    backdrop = {.background = Background::Image, .image_path = file->text()};
    try {
      load_backplate(backdrop, file->text());
    } catch (const FileError& error) {
      context.warnings.push_back(file->warning(std::string("the backplate is left out: ") + error.what()));
    }
  }
  visit_fields(fields, backdrop);
  fields.finish();
}

void read_sun_clock(const JsonView& entry, Environment& environment) {
  SunClock clock;
  read_fields(entry, clock);
  if (!is_real_date(clock)) entry.fail("there is no such day; a date is [year, month, day]");
  environment.clock = clock;
  environment.daylight = with_sun_at(environment.daylight, clock);
}

}  // namespace glimmer::native
