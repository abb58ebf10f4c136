#include "glimmer/io/pbrt/transforms.h"

#include <array>

namespace glimmer::pbrt {
namespace {

using Numbers = std::span<const double>;

Vec3 vector_at(Numbers numbers, size_t first) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

Transform from_columns(Numbers numbers) {
  return {Mat3(vector_at(numbers, 0), vector_at(numbers, 4), vector_at(numbers, 8)), vector_at(numbers, 12)};
}

/// From the world to a camera that looks along +z.
Transform look_at(Numbers numbers) {
  const Vec3 eye = vector_at(numbers, 0);
  const Vec3 forward = normalize(vector_at(numbers, 3) - eye);
  const Vec3 right = normalize(cross(vector_at(numbers, 6), forward));
  return inverse(Transform{Mat3(right, cross(forward, right), forward), eye});
}

struct Operation {
  std::string_view keyword;
  size_t argument_count;
  bool replaces;  ///< Otherwise it is applied before the current transform.
  Transform (*make)(Numbers);
};

constexpr auto kOperations = std::to_array<Operation>({
    {"Identity", 0, true, [](Numbers) { return Transform{}; }},
    {"Transform", 16, true, from_columns},
    {"ConcatTransform", 16, false, from_columns},
    {"LookAt", 9, false, look_at},
    {"Translate", 3, false, [](Numbers numbers) { return translation(vector_at(numbers, 0)); }},
    {"Scale", 3, false, [](Numbers numbers) { return scaling(vector_at(numbers, 0)); }},
    {"Rotate", 4, false,
     [](Numbers numbers) { return rotation(vector_at(numbers, 1), static_cast<float>(numbers[0])); }},
});

}  // namespace

std::optional<Transform> apply_transform(const Statement& statement, const Transform& current) {
  for (const Operation& operation : kOperations) {
    if (operation.keyword != statement.keyword) continue;
    if (statement.arguments.numbers.size() != operation.argument_count) {
      statement.fail("it needs " + std::to_string(operation.argument_count) + " numbers");
    }
    const Transform made = operation.make(statement.arguments.numbers);
    const Transform result = operation.replaces ? made : current * made;
    if (!is_finite(result.linear) || !is_finite(result.translation))
      statement.fail("the transform is degenerate");
    return result;
  }
  return std::nullopt;
}

}  // namespace glimmer::pbrt
