#include "glimmer/scene/sun_position.h"

#include <chrono>

namespace glimmer {
namespace {

std::chrono::year_month_day date_of(const SunClock& clock) {
  return {std::chrono::year(static_cast<int>(clock.date.x)), std::chrono::month(clock.date.y),
          std::chrono::day(clock.date.z)};
}

}  // namespace

bool is_real_date(const SunClock& clock) {
  return clock.date.x <= SunClock::kLastYear && clock.date.y <= 12 && clock.date.z <= 31 &&
         date_of(clock).ok();
}

/// By the Astronomical Almanac's formulas of low precision, which hold to 0.01 degrees from 1950 to 2050.
Daylight with_sun_at(Daylight day, const SunClock& clock) {
  using glm::radians;
  using std::chrono::sys_days;
  const sys_days epoch = std::chrono::year(2000) / 1 / 1;
  const double days = static_cast<double>((sys_days(date_of(clock)) - epoch).count()) +
                      (double{clock.hour} - clock.utc_offset - 12.0) / 24.0;
  const double anomaly = radians(357.528 + 0.9856003 * days);
  const double longitude =
      radians(280.460 + 0.9856474 * days + 1.915 * std::sin(anomaly) + 0.020 * std::sin(2.0 * anomaly));
  const double obliquity = radians(23.439 - 4e-7 * days);
  const double declination = std::asin(std::sin(obliquity) * std::sin(longitude));
  const double ascension = std::atan2(std::cos(obliquity) * std::sin(longitude), std::cos(longitude));
  const double hour_angle = radians(280.46061837 + 360.98564736629 * days + clock.longitude) - ascension;

  const double latitude = radians(double{clock.latitude});
  const double to_meridian = std::cos(declination) * std::cos(hour_angle);
  const double up = std::sin(latitude) * std::sin(declination) + std::cos(latitude) * to_meridian;
  const double north = std::cos(latitude) * std::sin(declination) - std::sin(latitude) * to_meridian;
  const double east = -std::cos(declination) * std::sin(hour_angle);
  day.elevation = max(static_cast<float>(glm::degrees(std::atan2(up, std::hypot(north, east)))),
                      Daylight::kLowestElevation);
  day.azimuth = static_cast<float>(glm::degrees(std::atan2(east, north)));
  return day;
}

}  // namespace glimmer
