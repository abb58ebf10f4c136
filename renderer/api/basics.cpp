#include "glimmer/basics.h"

#include <utility>

#include "bridge.h"
#include "glimmer/engine/gpu_poses.h"

namespace glimmer::api {
namespace {

std::function<bool()>& stop_check() {
  thread_local std::function<bool()> check;
  return check;
}

}  // namespace

std::string version() { return GLIMMER_VERSION; }

Error::~Error() = default;
ArgumentError::~ArgumentError() = default;
FileError::~FileError() = default;
DeviceError::~DeviceError() = default;
Interrupted::~Interrupted() = default;

StopCheck::StopCheck(std::function<bool()> should_stop)
    : outer_(std::exchange(stop_check(), std::move(should_stop))) {}

StopCheck::~StopCheck() { stop_check() = std::move(outer_); }

void stop_if_asked() {
  if (stop_check() && stop_check()()) throw Interrupted("interrupted");
}

void rethrow_as_public() {
  try {
    throw;
  } catch (const Error&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw Error("there is not enough memory");
  } catch (const glimmer::FileError& error) {
    throw FileError(error.what());
  } catch (const glimmer::DeviceError& error) {
    throw DeviceError(error.what());
  } catch (const std::invalid_argument& error) {
    throw ArgumentError(error.what());
  } catch (const std::exception& error) {
    throw Error(error.what());
  }
}

PreciseTransform to_inner(const Matrix& m) {
  require(std::ranges::all_of(
              m, [](double number) { return std::abs(number) <= std::numeric_limits<float>::max(); }),
          "a matrix must be finite");
  require(length(glm::dvec4(m[12], m[13], m[14], m[15] - 1.0)) <= kAffineRounding,
          "a matrix's last row must be 0, 0, 0, 1; if its translation is there, transpose it");
  return {glm::dmat3(m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10]), {m[3], m[7], m[11]}};
}

Matrix to_public(const PreciseTransform& transform) {
  Matrix matrix = kIdentity;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column)
      matrix[4 * row + column] = column < 3 ? transform.linear[column][row] : transform.translation[row];
  }
  return matrix;
}

}  // namespace glimmer::api
