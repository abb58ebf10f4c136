// Analytic shapes as tagged plain data. To add one, give it the members that Sphere has and list it below.
#pragma once

#include <array>
#include <cstring>
#include <type_traits>

#include "glimmer/math/shapes/sphere.h"

namespace glimmer {

template <class... Kinds>
struct ShapeList {};

using AnalyticShapes = ShapeList<Sphere>;

/// Any one of the AnalyticShapes.
struct Shape {
  uint32_t kind = 0;  ///< Position in the list.
  std::array<float, 8> parameters{};

  bool operator==(const Shape&) const = default;
};

namespace detail {

template <class Wanted, class First, class... Rest>
constexpr uint32_t position_in(ShapeList<First, Rest...> /*list*/) {
  if constexpr (std::is_same_v<Wanted, First>) {
    return 0;
  } else {
    return 1 + position_in<Wanted>(ShapeList<Rest...>{});
  }
}

template <class Visitor, class First, class... Rest>
GLIMMER_HD auto visit_among(ShapeList<First, Rest...> /*list*/, const Shape& shape, Visitor visitor) {
  if constexpr (sizeof...(Rest) > 0) {
    if (shape.kind != position_in<First>(AnalyticShapes{})) {
      return visit_among(ShapeList<Rest...>{}, shape, visitor);
    }
  }
  First concrete;
  std::memcpy(static_cast<void*>(&concrete), shape.parameters.data(), sizeof(First));
  return visitor(concrete);
}

}  // namespace detail

template <class Kind>
GLIMMER_HD Shape make_shape(const Kind& concrete) {
  static_assert(std::is_trivially_copyable_v<Kind> && sizeof(Kind) <= sizeof(Shape::parameters));
  Shape shape{detail::position_in<Kind>(AnalyticShapes{})};
  std::memcpy(shape.parameters.data(), &concrete, sizeof(Kind));
  return shape;
}

/// Calls `visitor` with the shape as its own type.
template <class Visitor>
GLIMMER_HD auto visit_shape(const Shape& shape, Visitor visitor) {
  return detail::visit_among(AnalyticShapes{}, shape, visitor);
}

GLIMMER_HD Bounds shape_bounds(const Shape& shape) {
  return visit_shape(shape, [](const auto& concrete) { return concrete.bounds(); });
}

}  // namespace glimmer
