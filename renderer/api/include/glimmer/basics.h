// What all of Glimmer's public headers share. y is up, angles are in degrees and colours are linear.
#pragma once

#include <array>
#include <functional>
#include <stdexcept>
#include <string>

#define GLIMMER_API [[gnu::visibility("default")]]

namespace glimmer::api {

/// The library's version, such as "0.2.0".
GLIMMER_API std::string version();

/// What every failure throws. what() is one line, fit to show to a user.
class GLIMMER_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  ~Error() override;
};

/// A value, a name, an index or an array is not one that the call can take.
class GLIMMER_API ArgumentError : public Error {
 public:
  using Error::Error;
  ~ArgumentError() override;
};

/// A file could not be read or written.
class GLIMMER_API FileError : public Error {
 public:
  using Error::Error;
  ~FileError() override;
};

/// A device could not be opened, has run out of memory or has failed.
class GLIMMER_API DeviceError : public Error {
 public:
  using Error::Error;
  ~DeviceError() override;
};

/// A StopCheck has ended the call.
class GLIMMER_API Interrupted : public Error {
 public:
  using Error::Error;
  ~Interrupted() override;
};

/// While one exists, this thread's renders, traces of arrays and conversions of files ask it now and then
/// whether to stop. They then throw Interrupted.
class GLIMMER_API StopCheck {
 public:
  explicit StopCheck(std::function<bool()> should_stop);
  StopCheck(const StopCheck&) = delete;
  StopCheck& operator=(const StopCheck&) = delete;
  ~StopCheck();

 private:
  std::function<bool()> outer_;
};

/// An affine map as 4 rows of 4, which multiplies columns. Its last row is 0, 0, 0, 1.
using Matrix = std::array<double, 16>;

inline constexpr Matrix kIdentity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// A point, a direction, or red, green and blue.
struct Vec3 {
  float x = 0.0f;
  float y = 0.0f;
  float z = 0.0f;

  bool operator==(const Vec3&) const = default;
};

}  // namespace glimmer::api
