#include <array>

#include "glimmer/io/pbrt/description.h"

namespace glimmer::pbrt {
namespace {

using Numbers = std::span<const double>;

DVec3 vector_at(Numbers numbers, size_t first) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

PreciseTransform from_columns(Numbers numbers) {
  return {glm::dmat3(vector_at(numbers, 0), vector_at(numbers, 4), vector_at(numbers, 8)),
          vector_at(numbers, 12)};
}

/// From the world to a camera that looks along +z.
PreciseTransform look_at(Numbers numbers) {
  const DVec3 eye = vector_at(numbers, 0);
  const DVec3 forward = normalize(vector_at(numbers, 3) - eye);
  const DVec3 right = normalize(cross(vector_at(numbers, 6), forward));
  return inverse(PreciseTransform{glm::dmat3(right, cross(forward, right), forward), eye});
}

struct Operation {
  std::string_view keyword;
  size_t argument_count;
  bool replaces;  ///< Otherwise it is applied before the current transform.
  PreciseTransform (*make)(Numbers);
};

constexpr auto kOperations = std::to_array<Operation>({
    {"Identity", 0, true, [](Numbers) { return PreciseTransform{}; }},
    {"Transform", 16, true, from_columns},
    {"ConcatTransform", 16, false, from_columns},
    {"LookAt", 9, false, look_at},
    {"Translate", 3, false, [](Numbers numbers) { return precise_translation(vector_at(numbers, 0)); }},
    {"Scale", 3, false, [](Numbers numbers) { return widen(scaling(vector_at(numbers, 0))); }},
    {"Rotate", 4, false,
     [](Numbers numbers) { return widen(rotation(vector_at(numbers, 1), static_cast<float>(numbers[0]))); }},
});

}  // namespace

std::optional<PreciseTransform> apply_transform(const Statement& statement, const PreciseTransform& current) {
  for (const Operation& operation : kOperations) {
    if (operation.keyword != statement.keyword) continue;
    if (statement.arguments.numbers.size() != operation.argument_count) {
      statement.fail("it needs " + std::to_string(operation.argument_count) + " numbers");
    }
    const PreciseTransform made = operation.make(statement.arguments.numbers);
    const PreciseTransform result = operation.replaces ? made : current * made;
    if (!is_finite(Mat3(result.linear)) || !is_finite(Vec3(result.translation)))
      statement.fail("the transform is degenerate");
    return result;
  }
  return std::nullopt;
}

}  // namespace glimmer::pbrt
