// What all of Glimmer's public headers share. y is up, angles are in degrees and colours are linear.
#pragma once

#include <stdexcept>
#include <string>

#define GLIMMER_API [[gnu::visibility("default")]]

namespace glimmer::api {

/// The library's version, such as "0.1.0".
GLIMMER_API std::string version();

/// What every failure throws. what() is one line, fit to show to a user.
class GLIMMER_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  ~Error() override;
};

/// A point, a direction, or red, green and blue.
struct Vec3 {
  float x = 0.0f;
  float y = 0.0f;
  float z = 0.0f;

  bool operator==(const Vec3&) const = default;
};

}  // namespace glimmer::api
